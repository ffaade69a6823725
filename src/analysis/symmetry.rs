//! The turns and mirror images that a rule cannot tell apart, and those that a shape has.

use num_traits::Signed;

use super::sweep::Position;
use crate::geometry::Orientation;
use crate::rule::{Rule, State};

/// A turn or a mirror image about the origin: where it takes (1, 0) and (0, 1).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Isometry {
    east: (i8, i8),
    south: (i8, i8),
}

impl Isometry {
    const IDENTITY: Self = Self { east: (1, 0), south: (0, 1) };
    const HALF_TURN: Self = Self { east: (-1, 0), south: (0, -1) };

    /// A hexagonal grid is the square one sheared, so that (1, 1) is a neighbour and (1, -1) is not.
    const SIXTH_TURN: Self = Self { east: (1, 1), south: (-1, 0) };

    pub(super) fn all_of(rule: &Rule) -> Vec<Self> {
        let mut all: Vec<Self> = if rule.is_hexagonal() {
            let turned = |Self { east, south }: &Self| {
                Some(Self {
                    east: Self::SIXTH_TURN.apply(*east),
                    south: Self::SIXTH_TURN.apply(*south),
                })
            };
            let turns = std::iter::successors(Some(Self::IDENTITY), turned).take(6);
            turns.flat_map(|turn| [turn, Self { east: turn.south, south: turn.east }]).collect()
        } else {
            let of =
                |turn: Orientation| Self { east: turn.apply((1, 0)), south: turn.apply((0, 1)) };
            Orientation::all().map(of).collect()
        };
        if rule.life_like().is_none() {
            all.retain(|&symmetry| {
                symmetry == Self::IDENTITY || rule.is_symmetric_under(|cell| symmetry.apply(cell))
            });
        }
        all
    }

    pub(super) fn apply<T: Signed + Copy + From<i8>>(self, (x, y): (T, T)) -> (T, T) {
        let along = |east: i8, south: i8| x * east.into() + y * south.into();
        (along(self.east.0, self.south.0), along(self.east.1, self.south.1))
    }

    fn is_mirror(self) -> bool {
        self.east.0 * self.south.1 < self.east.1 * self.south.0
    }

    /// The image of some cells, in order and with its first cell at the origin.
    pub(super) fn image(
        self,
        cells: impl Iterator<Item = (Position, State)>,
    ) -> Vec<(Position, State)> {
        let mut image =
            Vec::from_iter(cells.map(|(position, state)| (self.apply(position), state)));
        image.sort_unstable();
        let (left, top) = image.first().map_or((0, 0), |cell| cell.0);
        image.iter_mut().for_each(|((x, y), _)| (*x, *y) = (*x - left, *y - top));
        image
    }
}

impl Default for Isometry {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Catagolue's name for the symmetries of a shape of this size. The last digit is the number of
/// cells that its centre lies on or between.
pub(super) fn name(
    group: &[Isometry],
    (width, height): (usize, usize),
    is_hexagonal: bool,
) -> &'static str {
    let mirror = group.iter().find(|symmetry| symmetry.is_mirror());
    if is_hexagonal {
        return match (group.len(), mirror) {
            (2, None) => "C2",
            (3, None) => "C3",
            (6, None) => "C6",
            (2, Some(_)) => "D2",
            (4, Some(_)) => "D4",
            (6, Some(_)) => "D6",
            (12, Some(_)) => "D12",
            _ => "C1",
        };
    }
    let is_even = |side: usize| 1 - side % 2;
    let centre = is_even(width) + is_even(height);
    match (group.len(), mirror.map(|mirror| mirror.east)) {
        (8, _) => ["D8_1", "D8_4"][is_even(width)],
        (4, None) => ["C4_1", "C4_4"][is_even(width)],
        (4, Some((0, _))) => ["D4_x1", "D4_x4"][is_even(width)],
        (4, Some(_)) => ["D4_+1", "D4_+2", "D4_+4"][centre],
        (_, Some((0, _))) => "D2_x",
        (_, Some((-1, _))) => ["D2_+1", "D2_+2"][is_even(width)],
        (_, Some(_)) => ["D2_+1", "D2_+2"][is_even(height)],
        _ if group.contains(&Isometry::HALF_TURN) => ["C2_1", "C2_2", "C2_4"][centre],
        _ => "C1",
    }
}
