//! Seeing across the joined edges of a board.

use crate::geometry::{Bounds, Orientation, Point};
use crate::pattern::Layers;
use crate::rule::{Edges, Topology};

/// A board whose opposite edges meet.
pub(super) struct Seams {
    board: Topology,
    /// Whether what crosses the top or bottom edge is mirrored, and likewise the left or right.
    twists: (bool, bool),
}

impl Seams {
    pub(super) fn of(board: Topology) -> Option<Self> {
        let twists = match board.edges {
            Edges::Joined { top, left } => (top.is_twisted, left.is_twisted),
            Edges::Cross => (true, true),
            Edges::Hard | Edges::Sphere => return None,
        };
        Some(Self { board, twists })
    }

    /// Of the views of an object that lies across an edge, the one that counts begins on the board.
    pub(super) fn owns(&self, bounds: &Bounds) -> bool {
        self.board.holds(&Bounds::of_cell(bounds.corner()))
    }

    /// The cells, with what is seen beyond the edges: as much as an object that begins on the board
    /// and is up to `side` across can cover or touch.
    pub(super) fn unrolled(&self, cells: &Layers, side: i64) -> Layers {
        let Some(bounds) = cells.bounds() else { return cells.clone() };
        let board = self.board.extent(&bounds);
        let corner = &board.corner() - &Point::new(1, 1);
        let view = Bounds::new(corner, &board.width + side + 1, &board.height + side + 1);
        let laps = |length: u32| if length == 0 { 0..=0 } else { -1..=1 };
        let copies = laps(self.board.columns.length)
            .flat_map(|across| laps(self.board.rows.length).map(move |down| (across, down)));
        (copies.filter(|&laps| laps != (0, 0)))
            .flat_map(|laps| self.pieces(cells, &board, laps, &view))
            .fold(cells.clone(), |all, piece| all.overlaid(&piece))
    }

    /// What `view` shows of the copy of the board that lies so many widths across and heights down.
    /// A shifted seam cuts a copy into pieces.
    fn pieces(
        &self,
        cells: &Layers,
        board: &Bounds,
        (across, down): (i64, i64),
        view: &Bounds,
    ) -> Vec<Layers> {
        let Topology { columns, rows, .. } = self.board;
        let (width, height) = (i64::from(columns.length), i64::from(rows.length));
        let (left, top) = (columns.start + across * width, rows.start + down * height);
        let copy =
            Bounds { x: &board.x + across * width, y: &board.y + down * height, ..board.clone() };
        let mirror_if = |is_due, mirror| if is_due { mirror } else { Orientation::IDENTITY };
        let mirror = mirror_if(self.twists.0 && down != 0, Orientation::MIRROR)
            .then(mirror_if(self.twists.1 && across != 0, Orientation::FLIP));
        let Some((x, y)) = self.board.locate(left, top).map(|cell| mirror.apply(cell)) else {
            return Vec::new();
        };
        let piece = |(dx, dy): (i64, i64)| {
            let (offset, shown) =
                (Point::new(left - x + dx, top - y + dy), copy.intersection(view));
            let source = Bounds::new(&shown.corner() - &offset, shown.width, shown.height);
            let part = cells.cropped(&source.oriented_about_origin(mirror));
            part.map(|plane| plane.oriented_about_origin(mirror)).translated(&offset)
        };
        [(0, 0), (width, 0), (0, height), (width, height)].map(piece).into()
    }
}
