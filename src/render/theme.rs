//! The colours of pictures and of the window.

use crate::view::{Bitmap, Ink};

pub(crate) type Rgb = [u8; 3];

/// An index of a theme's palette.
pub(crate) type Colour = u8;

pub(crate) const GROUND: Colour = 0;
pub(crate) const GRID: Colour = 1;
pub(crate) const BEYOND: Colour = 2;
pub(crate) const EDGE: Colour = 3;
pub(crate) const ACCENT: Colour = 4;

/// Live dots take the colours from here to the end of the palette, by density.
const SPARSEST: Colour = 5;
pub(crate) const COLOURS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Theme {
    plain: [Rgb; SPARSEST as usize],
    sparse: Rgb,
    live: Rgb,
}

const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// `from` with `share` / 255 of `to` mixed in.
pub(crate) fn mixed(from: Rgb, to: Rgb, share: u8) -> Rgb {
    let share = u32::from(share);
    [0, 1, 2].map(|part| {
        ((u32::from(from[part]) * (255 - share) + u32::from(to[part]) * share) / 255) as u8
    })
}

impl Theme {
    pub(crate) const DARK: Self = Self {
        plain: [rgb(0x10151c), rgb(0x1c242f), rgb(0x07090d), rgb(0x52657d), rgb(0xffb454)],
        sparse: rgb(0x2a7f98),
        live: rgb(0x8ff5cf),
    };

    pub(crate) const LIGHT: Self = Self {
        plain: [rgb(0xfcfbf7), rgb(0xe9e6dd), rgb(0xdfdbd0), rgb(0x8f8a7c), rgb(0xd9590b)],
        sparse: rgb(0x7fb0c9),
        live: rgb(0x143452),
    };

    pub(crate) const NAMED: [(&str, Self); 2] = [("dark", Self::DARK), ("light", Self::LIGHT)];

    pub(crate) fn palette(&self) -> [Rgb; COLOURS] {
        let steps = COLOURS - 1 - self.plain.len();
        std::array::from_fn(|colour| match colour.checked_sub(self.plain.len()) {
            None => self.plain[colour],
            Some(step) => mixed(self.sparse, self.live, (step * 255 / steps) as u8),
        })
    }
}

pub(crate) fn colour_of(ink: Ink) -> Colour {
    match ink {
        Ink::Dead => GROUND,
        Ink::Beyond => BEYOND,
        Ink::Floating => ACCENT,
        Ink::Live(shade) => {
            SPARSEST
                + (usize::from(shade) * (COLOURS - 1 - usize::from(SPARSEST))
                    / usize::from(Bitmap::FULL)) as u8
        }
    }
}
