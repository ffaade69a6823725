//! The two sets of colours for pictures and the window, and the arithmetic of colours.

pub(crate) type Rgb = [u8; 3];

/// An index of a palette.
pub(crate) type ColourIndex = u8;

pub(crate) const BACKGROUND: ColourIndex = 0;
pub(crate) const GRID: ColourIndex = 1;
pub(crate) const OFF_BOARD: ColourIndex = 2;
pub(crate) const EDGE: ColourIndex = 3;
pub(crate) const ACCENT: ColourIndex = 4;
pub(crate) const BOLD_GRID: ColourIndex = 5;
/// The background within a selection.
pub(crate) const SELECTED: ColourIndex = 6;

/// A background, and the colours that suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    /// The colours that the constants above name. Every palette starts with them.
    pub(super) plain: [Rgb; 7],
    pub(crate) live: Rgb,
    /// A dot in which few cells live.
    pub(crate) sparse: Rgb,
    /// From a newborn cell to an old one.
    pub(super) ages: [Rgb; 5],
    /// From a cell that has just died to one that is nearly forgotten.
    pub(super) trails: [Rgb; 3],
    /// The states of a Generations rule after the first.
    pub(super) dying: [Rgb; 4],
    /// The states of History and Super after the first, in the hues that people know them by.
    pub(super) marks: [Rgb; 24],
}

const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

const fn all<const N: usize>(hexes: [u32; N]) -> [Rgb; N] {
    let (mut colours, mut index) = ([[0; 3]; N], 0);
    while index < N {
        colours[index] = rgb(hexes[index]);
        index += 1;
    }
    colours
}

impl Theme {
    /// Light cells on a dark background.
    pub const DARK: Self = Self {
        plain: all([0x10151c, 0x1c242f, 0x07090d, 0x52657d, 0xffb454, 0x334052, 0x2e2a22]),
        live: rgb(0x8ff5cf),
        sparse: rgb(0x2a7f98),
        ages: all([0xfff2b3, 0xffab5e, 0xf2629b, 0x9f7bff, 0x4fb0f5]),
        trails: all([0x2f8fae, 0x2b4a94, 0x1a1c3a]),
        dying: all([0x3b8fe8, 0x6a55d8, 0x8a3596, 0x4a1f4d]),
        marks: all([
            0x1f3a78, 0xffffff, 0xc23b4a, 0xffdf5e, 0x6b7380, 0xff6fc0, 0x6a35a0, 0x7cc4ff,
            0x3a506e, 0x35e0e0, 0x175a5e, 0xe6ebf5, 0xb8482e, 0xffa08c, 0x94565c, 0xffa033,
            0x8c7a52, 0x9df0ff, 0x858b94, 0xc4e84a, 0x96707f, 0x4cf05c, 0x222a36, 0xff4d8d,
        ]),
    };

    /// Dark cells on a light background.
    pub const LIGHT: Self = Self {
        plain: all([0xfcfbf7, 0xe9e6dd, 0xdfdbd0, 0x8f8a7c, 0xd9590b, 0xc9c4b5, 0xfdeed8]),
        live: rgb(0x143452),
        sparse: rgb(0x7fb0c9),
        ages: all([0xf0a014, 0xe8562e, 0xbd2a74, 0x6535a8, 0x143452]),
        trails: all([0x62b0cc, 0xadc4ee, 0xf0eef7]),
        dying: all([0x4b9ade, 0x9c8ce6, 0xdda0d8, 0xf3d5de]),
        marks: all([
            0xbfd6f5, 0x8a1f6a, 0xf59a9a, 0xb88300, 0x9a9a96, 0xe0218a, 0xcdaaf0, 0x1c6fd1,
            0xc3cbd9, 0x008c8c, 0xace0d8, 0x4a4f59, 0xff9473, 0xc9503c, 0xf5c6c6, 0xdb6d00,
            0xe8d5a3, 0x0a94bf, 0xc4c4c4, 0x6f8f00, 0xf7cfe3, 0x14992b, 0xefede6, 0xc40d4e,
        ]),
    };

    /// Each theme with its name.
    pub const NAMED: &[(&str, Self)] = &[("dark", Self::DARK), ("light", Self::LIGHT)];

    pub(crate) fn colour(&self, named: ColourIndex) -> Rgb {
        self.plain[usize::from(named)]
    }

    pub(crate) fn is_dark(&self) -> bool {
        is_dark(self.colour(BACKGROUND))
    }

    pub(crate) fn text(&self) -> Rgb {
        mixed(self.colour(EDGE), opposite(self.colour(BACKGROUND)), 200)
    }
}

/// `from` with `share` / 255 of `to` mixed in.
pub(crate) fn mixed(from: Rgb, to: Rgb, share: u8) -> Rgb {
    let share = u32::from(share);
    [0, 1, 2].map(|part| {
        ((u32::from(from[part]) * (255 - share) + u32::from(to[part]) * share) / 255) as u8
    })
}

/// The colour at step `index` of `count` even steps from the first of `stops` to the last.
pub(super) fn gradient(stops: &[Rgb], index: usize, count: usize) -> Rgb {
    let place = index * (stops.len() - 1) * 255 / (count - 1).max(1);
    let (before, after) = (place / 255, place.div_ceil(255));
    mixed(stops[before], stops[after], (place % 255) as u8)
}

/// The square of the Euclidean distance.
pub(crate) fn distance(one: Rgb, other: Rgb) -> u32 {
    one.iter().zip(other).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// Black or white, whichever stands out more from `colour`.
pub(crate) fn opposite(colour: Rgb) -> Rgb {
    [if is_dark(colour) { 255 } else { 0 }; 3]
}

fn luminance(colour: Rgb) -> f32 {
    let [red, green, blue] = colour.map(|part| (f32::from(part) / 255.0).powf(2.2));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

pub(crate) fn is_dark(colour: Rgb) -> bool {
    luminance(colour) < 0.2
}

/// WCAG's contrast ratio: from 1 for none to 21 for black on white.
pub(super) fn contrast(one: Rgb, other: Rgb) -> f32 {
    let ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    ratio.max(1.0 / ratio)
}

/// `#rrggbb`.
pub(crate) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
