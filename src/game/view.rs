//! The rectangle of the plane that the game shows.

use crate::geometry::{Area, Cell};

#[derive(Clone, Copy)]
pub(crate) struct View(pub Area<i64>);

impl View {
    pub(super) fn shows(self, cell: Cell) -> bool {
        self.column_and_row(cell).is_some()
    }

    fn column_and_row(self, (x, y): Cell) -> Option<(usize, usize)> {
        let (Area { left, top, right, bottom }, x, y) = (self.0, i64::from(x), i64::from(y));
        let is_inside = (left..right).contains(&x) && (top..bottom).contains(&y);
        is_inside.then(|| ((x - left) as usize, (y - top) as usize))
    }

    /// The top left part that fits so many columns and rows.
    pub(super) fn cut_to(self, columns: usize, rows: usize) -> Self {
        Self(Area::new(self.0.corner(), self.0.width().min(columns), self.0.height().min(rows)))
    }

    /// Rows of `.`, with these characters at these cells.
    pub(super) fn frame(self, symbols: Vec<(Cell, u8)>, line_end: &str) -> String {
        let row = ".".repeat(self.0.width()) + line_end;
        let mut frame = row.repeat(self.0.height()).into_bytes();
        for (cell, symbol) in symbols {
            if let Some((x, y)) = self.column_and_row(cell) {
                frame[y * row.len() + x] = symbol;
            }
        }
        String::from_utf8_lossy(&frame).into_owned()
    }
}
