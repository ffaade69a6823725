//! The cells that are cut out of an arena.

use crate::geometry::{Area, Cell, set_bits};

/// A few cells that keep apart from all others: a row a word, with the leftmost column lowest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cluster(pub(super) Vec<u64>);

impl Cluster {
    /// The cells of some rows, and the area that they take up in them.
    pub(super) fn trimmed(rows: &[u64]) -> Option<(Self, Area)> {
        let columns = rows.iter().fold(0, |all, row| all | row);
        let filled = rows.iter().rev().fold(0, |filled, &row| 2 * filled + u64::from(row != 0));
        let area = Area::around((0, 0), columns, filled)?;
        let rows = &rows[area.top as usize..area.bottom as usize];
        Some((Self(rows.iter().map(|row| row >> area.left).collect()), area))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.0).flat_map(|(y, &row)| set_bits(row).map(move |x| (x as i32, y)))
    }
}
