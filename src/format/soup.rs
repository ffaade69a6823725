//! Catagolue's soups: 256 cells from the SHA-256 of an id, and their images under a symmetry.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::geometry::{Cell, set_bits};
use crate::rule::Rule;
use crate::text::quoted;

type Map = fn(Cell) -> Cell;

const HALF_TURN: Map = |(x, y)| (-x, -y);
const QUARTER_TURN: Map = |(x, y)| (-y, x);
const FLIP_X: Map = |(x, y)| (-x, y);
const FLIP_Y: Map = |(x, y)| (x, -y);
const DIAGONAL: Map = |(x, y)| (y, x);

/// The name, the width of the hashed cells, the maps that each double them, and how many half
/// cells the centre of those maps lies to the left of the first cell's middle and above it.
const SYMMETRIES: [(&str, i32, &[Map], Cell); 20] = [
    ("C1", 16, &[], (0, 0)),
    ("8x32", 32, &[], (0, 0)),
    ("4x64", 64, &[], (0, 0)),
    ("2x128", 128, &[], (0, 0)),
    ("1x256", 256, &[], (0, 0)),
    ("C2_1", 16, &[HALF_TURN], (0, 0)),
    ("C2_2", 16, &[HALF_TURN], (1, 0)),
    ("C2_4", 16, &[HALF_TURN], (1, 1)),
    ("C4_1", 16, &[HALF_TURN, QUARTER_TURN], (0, 0)),
    ("C4_4", 16, &[HALF_TURN, QUARTER_TURN], (1, 1)),
    ("D2_+1", 16, &[FLIP_Y], (0, 0)),
    ("D2_+2", 16, &[FLIP_Y], (1, 1)),
    ("D2_x", 16, &[DIAGONAL], (0, 0)),
    ("D4_+1", 16, &[FLIP_Y, FLIP_X], (0, 0)),
    ("D4_+2", 16, &[FLIP_Y, FLIP_X], (1, 0)),
    ("D4_+4", 16, &[FLIP_Y, FLIP_X], (1, 1)),
    ("D4_x1", 16, &[DIAGONAL, HALF_TURN], (0, 0)),
    ("D4_x4", 16, &[DIAGONAL, HALF_TURN], (1, 1)),
    ("D8_1", 16, &[DIAGONAL, FLIP_Y, FLIP_X], (0, 0)),
    ("D8_4", 16, &[DIAGONAL, FLIP_Y, FLIP_X], (1, 1)),
];

/// Which way round a soup lies. Each is the other's mirror image, left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hand {
    /// As Catagolue shows it.
    Shown,
    /// As lifelib, and so apgsearch, runs it.
    Searched,
}

impl Hand {
    /// The soup that gives apgsearch's census: the shown one, unless the rule can tell them apart.
    pub(crate) fn for_rule(rule: &Rule) -> Self {
        if rule.is_symmetric_under(FLIP_X) { Self::Shown } else { Self::Searched }
    }

    fn apply(self, cell: Cell) -> Cell {
        if self == Self::Shown { cell } else { FLIP_X(cell) }
    }
}

/// A kind of soup, by its place in [`SYMMETRIES`]. The default is `C1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry(usize);

impl Symmetry {
    pub(crate) fn name(self) -> &'static str {
        SYMMETRIES[self.0].0
    }

    /// Whether a soup keeps this symmetry as it runs.
    pub(crate) fn is_kept_by(self, rule: &Rule, hand: Hand) -> bool {
        let is_kept = |map: &Map| rule.is_symmetric_under(|cell| hand.apply(map(hand.apply(cell))));
        SYMMETRIES[self.0].2.iter().all(is_kept)
    }

    /// A cell on an axis comes more than once.
    pub(crate) fn soup(self, id: &str, hand: Hand) -> Vec<Cell> {
        let (name, width, maps, (left, above)) = SYMMETRIES[self.0];
        let hash = Sha256::digest(id);
        let hashed = (0..).step_by(64).zip(hash.as_chunks().0).flat_map(|(first, &bytes)| {
            set_bits(u64::from_be_bytes(bytes).reverse_bits()).map(move |bit| first + bit as i32)
        });
        // Counted in half cells from the centre, every map is a plain turn or mirror.
        let doubled = |(x, y): Cell| (2 * x + left, 2 * y + above);
        let mut cells = Vec::with_capacity(256 << maps.len());
        // Every width is a power of two, which spares a division.
        for (x, y) in hashed.map(|bit| (bit & (width - 1), bit >> width.ilog2())) {
            match name {
                // Catagolue keeps both forms of this one, for the sake of old searches.
                "C2_2" if !id.starts_with("l_") => cells.push(doubled((y, x))),
                // What lies below the diagonal fills the other two quarters, or is left out.
                "D4_x1" | "D4_x4" => {
                    cells.extend((x >= y).then_some(doubled((x, y))));
                    cells.extend((x <= y).then_some(FLIP_Y(doubled((x, y)))));
                }
                "D2_x" | "D8_1" | "D8_4" if x < y => {}
                _ => cells.push(doubled((x, y))),
            }
        }
        for map in maps {
            (0..cells.len()).for_each(|index| cells.push(map(cells[index])));
        }
        let column = |x| if hand == Hand::Shown { x } else { width - 1 - x };
        cells.into_iter().map(|(x, y)| (column(x >> 1), y >> 1)).collect()
    }

    /// The pattern's name for a soup, as [`Name::parse`] reads it.
    pub(crate) fn pattern_name(self, id: &str) -> String {
        if self == Self::default() { format!("soup:{id}") } else { format!("soup:{self}/{id}") }
    }
}

/// `soup:ID`, with `SYMMETRY/` before the id and `/RULE` after it if need be.
pub(crate) struct Name<'a> {
    pub symmetry: Symmetry,
    pub id: &'a str,
    pub rule: Option<&'a str>,
}

impl<'a> Name<'a> {
    /// Gives `None` for a name of another form.
    pub(crate) fn parse(name: &'a str) -> Option<Self> {
        let name = name.strip_prefix("soup:")?;
        let (symmetry, rest) = (name.split_once('/'))
            .and_then(|(symmetry, rest)| Some((symmetry.parse().ok()?, rest)))
            .unwrap_or((Symmetry::default(), name));
        let (id, rule) = rest.split_once('/').map_or((rest, None), |(id, rule)| (id, Some(rule)));
        Some(Self { symmetry, id, rule })
    }
}

impl FromStr for Symmetry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names = SYMMETRIES.map(|symmetry| symmetry.0);
        (names.iter().position(|name| name.eq_ignore_ascii_case(text)).map(Self)).ok_or_else(|| {
            format!("found the symmetry {}, expected one of {}", quoted(text), names.join(", "))
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
