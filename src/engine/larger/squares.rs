//! The cells as bytes, in squares that exist only where something is not empty.

use rustc_hash::FxHashMap;

use super::chunk::{CHUNK, copy};
use crate::rule::{Axis, State, Topology};

/// A square's column and row.
pub(super) type SquarePosition = (i64, i64);

/// Counted from the anchor.
pub(super) type Area = crate::geometry::Area<i64>;

/// Some of an area, as it lies on the board: within one square.
pub(super) struct Part {
    pub on_board: Area,
    /// Its top left, counted from that of the whole.
    pub x: usize,
    pub y: usize,
}

/// A square that is lent out, for the sake of one area in it.
pub(super) struct Square {
    /// Unless it is empty.
    cells: Option<Box<[State]>>,
    area: Area,
    /// The index of the area's top left.
    first: usize,
    side: usize,
}

impl Square {
    /// Replaces the area. The rows of `cells` are padded to whole chunks.
    pub(super) fn write(&mut self, cells: &[State]) {
        let (side, size) = (self.side, (self.area.width(), self.area.height()));
        let square = self.cells.get_or_insert_with(|| vec![0; side * side + CHUNK].into());
        copy((cells, size.0.next_multiple_of(CHUNK)), (&mut square[self.first..], side), size);
        let is_empty =
            |cells: &[State]| cells.as_chunks().0.iter().all(|cells| *cells == [0; CHUNK]);
        if is_empty(cells) && is_empty(square) {
            self.cells = None;
        }
    }
}

pub(super) struct Squares {
    /// A power of two.
    pub side: usize,
    topology: Topology,
    squares: FxHashMap<SquarePosition, Box<[State]>>,
}

impl Squares {
    pub(super) fn new(side: usize, topology: Topology) -> Self {
        Self { side, topology, squares: FxHashMap::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.squares.len()
    }

    pub(super) fn population(&self) -> usize {
        self.squares.values().flatten().filter(|&&state| state != 0).count()
    }

    /// The square that holds an area's top left, and that cell's index there.
    fn find(&self, area: Area) -> (SquarePosition, usize) {
        let (bits, mask) = (self.side.ilog2(), self.side - 1);
        let index = (area.top as usize & mask) * self.side + (area.left as usize & mask);
        ((area.left >> bits, area.top >> bits), index)
    }

    /// A square's cells from an area's top left on, unless the square is empty.
    pub(super) fn cells_from(&self, area: Area) -> Option<&[State]> {
        let (position, first) = self.find(area);
        Some(&self.squares.get(&position)?[first..])
    }

    /// The rows of an area within one square, or none if the square is empty.
    pub(super) fn rows(&self, area: Area) -> impl Iterator<Item = &[State]> {
        let rows = self.cells_from(area).unwrap_or_default().chunks(self.side);
        rows.take(area.height()).map(move |row| &row[..area.width()])
    }

    /// Every square that is not empty.
    pub(super) fn areas(&self) -> impl Iterator<Item = Area> {
        let side = self.side;
        let area = move |&(x, y): &SquarePosition| {
            Area::new((x * side as i64, y * side as i64), side, side)
        };
        self.squares.keys().map(area)
    }

    /// Makes the rectangle that `areas` has for a square take in one more.
    pub(super) fn widen(&self, areas: &mut FxHashMap<SquarePosition, Area>, area: Area) {
        let known = areas.entry(self.find(area).0).or_insert(area);
        *known = known.union(area);
    }

    /// Lends out the square that holds an area, so that threads can write to several at once.
    pub(super) fn take(&mut self, area: Area) -> Square {
        let ((position, first), side) = (self.find(area), self.side);
        Square { cells: self.squares.remove(&position), area, first, side }
    }

    pub(super) fn put_back(&mut self, square: Square) {
        let position = self.find(square.area).0;
        self.squares.extend(square.cells.map(|cells| (position, cells)));
    }

    /// Cuts an area that may reach beyond the board, and leaves out what a hard edge cuts off.
    pub(super) fn parts(&self, area: Area) -> Vec<Part> {
        let Topology { columns, rows, edges } = self.topology;
        // On a twisted or shifted board only single cells are sure to keep their shape.
        let side = if edges.is_plain() { self.side } else { 1 };
        let mut parts = Vec::new();
        for (top, height) in stretches(rows, side, area.top, area.bottom) {
            for (left, width) in stretches(columns, side, area.left, area.right) {
                let seen = self.topology.locate(columns.start + left, rows.start + top);
                parts.extend(seen.map(|(x, y)| Part {
                    on_board: Area::new((x - columns.start, y - rows.start), width, height),
                    x: (left - area.left) as usize,
                    y: (top - area.top) as usize,
                }));
            }
        }
        parts
    }
}

/// Cuts offsets wherever a square or the board ends, and gives each stretch's start and length.
fn stretches(axis: Axis, side: usize, mut at: i64, end: i64) -> impl Iterator<Item = (i64, usize)> {
    std::iter::from_fn(move || {
        let (side, length) = (side as i64, i64::from(axis.length));
        let offset = at.checked_rem_euclid(length).unwrap_or(at);
        let to_edge = if axis.is_endless() { side } else { length - offset };
        let size = (side - (offset & (side - 1))).min(to_edge).min(end - at);
        at += size;
        (size > 0).then_some((at - size, size as usize))
    })
}
