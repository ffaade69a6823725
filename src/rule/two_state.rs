//! Two-state rules on the 3x3 block: `B3/S23`, `B2-a/S12`, `B2/S34H`, `MAP...` and `W110`.
//!
//! With B0, empty space comes alive. Such a rule is run as Golly runs it: whenever the background
//! is alive, live and dead cells swap their names. The background then always looks empty.

use std::fmt;

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::conditions;
use super::error::Cause;
use super::table::{CENTRE, FULL, Neighbourhood, Neighbours, Table};
use crate::geometry::set_bits;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TwoState {
    /// As it is written, B0 and all.
    pub(super) written: Table,
    pub(super) neighbours: Neighbours,
    pub(super) notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Counts,
    /// Counts with Hensel's letters.
    Letters,
    Map,
    Wolfram(u8),
}

impl TwoState {
    pub(super) const LIFE: Self =
        Self { written: Table::LIFE, neighbours: Neighbours::Moore, notation: Notation::Counts };

    /// Reads conditions in small letters, in either order, with `h` or `v` after them.
    pub(super) fn parse(text: &str) -> Result<Self, Cause> {
        let (text, neighbours) = match text.split_at_checked(text.len().saturating_sub(1)) {
            Some((text, "h")) => (text, Neighbours::Hexagonal),
            Some((text, "v")) => (text, Neighbours::VonNeumann),
            _ if text.contains('l') => return Err(Cause::unsupported("triangular B/S rules")),
            _ => (text, Neighbours::Moore),
        };
        let (births, survivals) =
            split_conditions(text).ok_or(Cause::malformed(conditions::EXPECTED))?;
        let written = conditions::parse(births, survivals, neighbours)?;
        let has_letters = neighbours == Neighbours::Moore && !written.is_totalistic();
        let notation = if has_letters { Notation::Letters } else { Notation::Counts };
        Ok(Self { written, neighbours, notation })
    }

    /// Reads what follows `MAP`: a bit for each neighbourhood, whose number tells which they are.
    pub(super) fn parse_map(text: &str) -> Result<Self, Cause> {
        let bad = || Cause::malformed("expected 86, 22 or 6 characters of base64 after MAP");
        let bytes = BASE64.decode(text).map_err(|_| bad())?;
        let neighbours = match bytes.len() {
            64 => Neighbours::Moore,
            16 => Neighbours::Hexagonal,
            4 => Neighbours::VonNeumann,
            _ => return Err(bad()),
        };
        let written = Table::from_fn(|block| {
            let index = map_index(block, neighbours);
            bytes[index / 8] << (index % 8) & 0x80 != 0
        });
        Ok(Self { written, neighbours, notation: Notation::Map })
    }

    /// Each row of the plane is a generation of the line: it is born from the row above, and stays.
    pub(super) fn parse_wolfram(text: &str) -> Result<Self, Cause> {
        let number: u8 =
            text.parse().map_err(|_| Cause::malformed("expected a Wolfram number up to 254"))?;
        if number % 2 == 1 {
            return Err(Cause::unsupported("odd Wolfram numbers"));
        }
        let written = Table::from_fn(|block| {
            block & CENTRE != 0 || number >> (map_index(block, Neighbours::Moore) >> 6) & 1 == 1
        });
        Ok(Self { written, neighbours: Neighbours::Moore, notation: Notation::Wolfram(number) })
    }

    /// Golly reads a hexagonal MAP from its bottom row to its top one, unless it has more states
    /// or marks. This goes from either order to the other.
    pub(super) fn in_other_map_order(self) -> Self {
        if (self.notation, self.neighbours) != (Notation::Map, Neighbours::Hexagonal) {
            return self;
        }
        let swapped = |block| block & 0o070 | (block & 0o003) << 7 | (block & 0o600) >> 7;
        Self { written: Table::from_fn(|block| self.written.lives(swapped(block))), ..self }
    }

    pub(super) fn has_b0(&self) -> bool {
        self.written.lives(0)
    }

    /// Whether the background is alive in every other generation.
    pub(super) fn alternates(&self) -> bool {
        self.has_b0() && !self.written.lives(FULL)
    }

    pub(super) fn lives(&self, block: Neighbourhood, is_odd: bool) -> bool {
        let [before, after] = swaps(self.has_b0(), self.alternates(), is_odd);
        self.written.lives(if before { block ^ FULL } else { block }) != after
    }

    /// The births, the survivals, and the letter for the neighbours; `None` for MAP and Wolfram.
    pub(super) fn conditions(&self) -> Option<([String; 2], &'static str)> {
        let suffix = match self.neighbours {
            Neighbours::Moore => "",
            Neighbours::Hexagonal => "H",
            Neighbours::VonNeumann => "V",
        };
        matches!(self.notation, Notation::Counts | Notation::Letters)
            .then(|| (conditions::spell(&self.written, self.neighbours), suffix))
    }

    fn map_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; (2 << self.neighbours.ring().count_ones()) / 8];
        for block in (0..=FULL).filter(|&block| self.written.lives(block)) {
            let index = map_index(block, self.neighbours);
            bytes[index / 8] |= 0x80 >> (index % 8);
        }
        bytes
    }
}

/// Whether live and dead have swapped names before a step, and whether they have after it.
pub(super) fn swaps(has_b0: bool, alternates: bool, is_odd: bool) -> [bool; 2] {
    if alternates { [is_odd, !is_odd] } else { [has_b0; 2] }
}

/// The cells that matter, as a number whose highest bit is the top left one.
fn map_index(block: Neighbourhood, neighbours: Neighbours) -> usize {
    set_bits((neighbours.ring() | CENTRE).into())
        .fold(0, |index, bit| 2 * index + usize::from(block >> bit & 1))
}

/// The birth and the survival conditions, whichever way round they are written.
fn split_conditions(text: &str) -> Option<(&str, &str)> {
    fn split_at(text: &str, letter: char) -> (&str, &str) {
        // The second letter may be left out, as in `B36/23`.
        let halves = text.split_once(letter).or_else(|| text.split_once('/'));
        let (first, second) = halves.unwrap_or((text, ""));
        (first.strip_suffix(['/', '_']).unwrap_or(first), second)
    }
    if let Some(rest) = text.strip_prefix('b') {
        Some(split_at(rest, 's'))
    } else {
        let (survivals, births) = match text.strip_prefix('s') {
            Some(rest) => split_at(rest, 'b'),
            None => text.split_once(['/', '_'])?,
        };
        Some((births, survivals))
    }
}

impl fmt::Display for TwoState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.conditions(), self.notation) {
            (Some(([births, survivals], suffix)), _) => write!(f, "B{births}/S{survivals}{suffix}"),
            (None, Notation::Wolfram(number)) => write!(f, "W{number}"),
            (None, _) => write!(f, "MAP{}", BASE64.encode(self.map_bytes())),
        }
    }
}
