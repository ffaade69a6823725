//! Bounds that move at a steady speed.

use super::sweep::Position;

/// The directions of an octagon's sides. The diagonals keep streams of gliders narrow.
pub(super) const AXES: [Position; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// An octagon that moves by `shift` in `scale` generations.
#[derive(Clone, Copy)]
pub(super) struct Octagon {
    /// Where it starts and ends along each axis at generation 0, times `scale`.
    pub extents: [(i128, i128); 4],
    pub shift: Position,
    pub scale: i64,
}

pub(super) fn along((dx, dy): Position, (x, y): Position) -> i128 {
    (dx * x + dy * y).into()
}

impl Octagon {
    /// The least of that velocity that holds each cell in its generation.
    pub(super) fn holding<I: Iterator<Item = (i64, Position)>>(
        cells: impl Fn() -> I,
        (shift, scale): (Position, i64),
    ) -> Self {
        let extents = AXES.map(|axis| {
            let at_generation_zero = |(generation, position)| {
                along(axis, position) * i128::from(scale)
                    - along(axis, shift) * i128::from(generation)
            };
            (cells().map(at_generation_zero))
                .fold((i128::MAX, i128::MIN), |(low, high), at| (low.min(at), high.max(at)))
        });
        Self { extents, shift, scale }
    }

    /// The same, for cells that lie `by` further on and come `delay` generations later.
    pub(super) fn moved(mut self, by: Position, delay: i64) -> Self {
        for (extent, axis) in self.extents.iter_mut().zip(AXES) {
            let offset = along(axis, by) * i128::from(self.scale)
                - along(axis, self.shift) * i128::from(delay);
            *extent = (extent.0 + offset, extent.1 + offset);
        }
        self
    }

    /// The octagon that holds this and another of the same velocity.
    pub(super) fn around(mut self, other: &Self) -> Self {
        for (ours, theirs) in self.extents.iter_mut().zip(other.extents) {
            *ours = (ours.0.min(theirs.0), ours.1.max(theirs.1));
        }
        self
    }
}
