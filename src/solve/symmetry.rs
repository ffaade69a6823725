//! The symmetries that a solution can be asked to have.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::geometry::{Area, Cell, Orientation};
use crate::text::listed;

/// A symmetry about the middle of the box. It is read from the name that it displays as, such as
/// `both-mirrors`, or from Logic Life Search's, such as `D4+`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// None is demanded.
    #[default]
    None,
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    /// About the diagonal from the top left.
    Diagonal,
    /// About the diagonal from the top right.
    Antidiagonal,
    /// A turn of 180 degrees.
    HalfTurn,
    /// A turn of 90 degrees.
    QuarterTurn,
    /// Left to right, and top to bottom.
    BothMirrors,
    /// About both diagonals.
    BothDiagonals,
    /// All eight of the square.
    All,
    /// For a ship: left to right, about a column that stays empty.
    Gutter,
    /// For a ship: half a period on, it is its own mirror image.
    Glide,
}

const NAMES: [(Symmetry, &[&str]); 12] = [
    (Symmetry::None, &["none", "C1", "RO0"]),
    (Symmetry::Mirror, &["mirror", "D2|", "RE|"]),
    (Symmetry::Flip, &["flip", "D2-", "RE-"]),
    (Symmetry::Diagonal, &["diagonal", "D2\\", "RE\\"]),
    (Symmetry::Antidiagonal, &["antidiagonal", "D2/", "RE/"]),
    (Symmetry::HalfTurn, &["half-turn", "C2", "RO2"]),
    (Symmetry::QuarterTurn, &["quarter-turn", "C4", "RO1", "RO3"]),
    (Symmetry::BothMirrors, &["both-mirrors", "D4+"]),
    (Symmetry::BothDiagonals, &["both-diagonals", "D4x"]),
    (Symmetry::All, &["all", "D8"]),
    (Symmetry::Gutter, &["gutter"]),
    (Symmetry::Glide, &["glide"]),
];

/// A text that names no [`Symmetry`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("expected {}", listed(NAMES.map(|(_, names)| names[0]), "or").unwrap_or_default())]
#[non_exhaustive]
pub struct SymmetryError;

impl Symmetry {
    /// The orientations that leave each generation as it is, the identity among them.
    pub(super) fn group(self) -> Vec<Orientation> {
        use Orientation as O;
        let [antidiagonal, diagonal] = [O::MIRROR, O::FLIP].map(|it| it.then(O::TURN_CLOCKWISE));
        let others = match self {
            Self::None | Self::Glide => vec![],
            Self::Mirror | Self::Gutter => vec![O::MIRROR],
            Self::Flip => vec![O::FLIP],
            Self::Diagonal => vec![diagonal],
            Self::Antidiagonal => vec![antidiagonal],
            Self::HalfTurn => vec![O::HALF_TURN],
            Self::QuarterTurn => vec![O::TURN_CLOCKWISE, O::HALF_TURN, O::TURN_ANTICLOCKWISE],
            Self::BothMirrors => vec![O::MIRROR, O::FLIP, O::HALF_TURN],
            Self::BothDiagonals => vec![diagonal, antidiagonal, O::HALF_TURN],
            Self::All => return O::all().collect(),
        };
        [vec![O::IDENTITY], others].concat()
    }
}

/// Where a cell goes when a box is turned or mirrored onto itself.
pub(super) fn about_middle(orientation: Orientation, area: Area, (x, y): Cell) -> Cell {
    // In half cells, since the middle may lie between two.
    let (middle_x, middle_y) = (area.left + area.right - 1, area.top + area.bottom - 1);
    let (x, y) = orientation.apply((2 * x - middle_x, 2 * y - middle_y));
    ((x + middle_x) / 2, (y + middle_y) / 2)
}

impl FromStr for Symmetry {
    type Err = SymmetryError;

    fn from_str(text: &str) -> Result<Self, SymmetryError> {
        let is_named = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
        NAMES.iter().find(|known| is_named(known.1)).map(|known| known.0).ok_or(SymmetryError)
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().filter(|known| known.0 == *self).try_for_each(|known| f.pad(known.1[0]))
    }
}
