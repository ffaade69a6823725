//! A two-state rule of range 1, applied to sorted lists of cells on the plane.

use num_integer::Integer;

use crate::document::Document;
use crate::rule::{Neighbourhood, Table};

pub(super) type Place = (i64, i64);

/// Generations are counted from the document's own.
#[derive(Clone, Copy)]
pub(super) struct Law {
    /// For even and for odd generations. They differ under B0.
    tables: [Table; 2],
    /// Every period is a multiple of this.
    pub beat: u64,
}

impl Law {
    pub(super) fn of(document: &Document) -> Option<Self> {
        let mut tables = document.rule.tables().filter(|_| document.rule.states() == 2)?;
        tables.rotate_left(document.generation.is_odd().into());
        Some(Self { tables, beat: 1 + u64::from(document.rule.alternates()) })
    }

    /// The table that makes the generation after this one.
    pub(super) fn at(&self, generation: i64) -> &Table {
        &self.tables[usize::from(generation.is_odd())]
    }

    pub(super) fn step(&self, cells: &[(Place, ())], generation: i64) -> Vec<(Place, ())> {
        let (table, mut next) = (self.at(generation), Vec::with_capacity(cells.len()));
        visit_blocks(cells, |block| {
            if table.lives(block.neighbourhood) {
                next.push((block.centre, ()));
            }
        });
        next
    }
}

/// Three by three places, of which some live. Each live cell carries a `T`.
pub(super) struct Block<'a, T> {
    pub centre: Place,
    pub neighbourhood: Neighbourhood,
    columns: [&'a [(Place, T)]; 3],
}

impl<T: Copy> Block<'_, T> {
    /// What each live cell carries, with its bit of the neighbourhood.
    pub(super) fn cells(&self) -> impl Iterator<Item = (T, Neighbourhood)> {
        self.columns.into_iter().flatten().map(|&(place, tag)| (tag, bit(self.centre, place)))
    }
}

#[inline]
fn bit(centre: Place, (x, y): Place) -> Neighbourhood {
    1 << ((y - centre.1 + 1) * 3 + x - centre.0 + 1)
}

/// Visits, in order, every block that holds one of `cells`. They must be sorted and distinct.
///
/// The block slides down each column in turn, with a cursor into `cells` for each of its own three.
pub(super) fn visit_blocks<T>(cells: &[(Place, T)], mut visit: impl FnMut(&Block<T>)) {
    const NOWHERE: Place = (i64::MAX, i64::MAX);
    let (mut cursors, mut centre) = ([cells; 3], (i64::MIN, i64::MIN));
    loop {
        let first_to_see = |column: usize| match cursors[column] {
            [((x, y), _), ..] => (x + 1 - column as i64, y - 1),
            [] => NOWHERE,
        };
        let next = first_to_see(0).min(first_to_see(1)).min(first_to_see(2));
        if next == NOWHERE {
            return;
        }
        centre = next.max((centre.0, centre.1 + 1));
        let mut block = Block { centre, neighbourhood: 0, columns: [&[]; 3] };
        for (column, cursor) in cursors.iter_mut().enumerate() {
            let (x, mut count) = (centre.0 - 1 + column as i64, 0);
            while count < cursor.len()
                && cursor[count].0.0 == x
                && cursor[count].0.1 <= centre.1 + 1
            {
                block.neighbourhood |= bit(centre, cursor[count].0);
                count += 1;
            }
            block.columns[column] = &cursor[..count];
            if count > 0 && cursor[0].0.1 < centre.1 {
                *cursor = &cursor[1..];
            }
        }
        visit(&block);
    }
}
