//! A two-state rule of range 1, applied by a sweep line to sorted lists of cells on the plane.
//!
//! The engines give only the next generation. Separating objects also needs to know which cells
//! make each neighbourhood, and the sweep shows that.

use num_integer::Integer;

use crate::pattern::Document;
use crate::rule::{Neighbourhood, Table};

pub(super) type Position = (i64, i64);

/// A rule as look-up tables. Generations are counted from the document's own.
#[derive(Clone, Copy)]
pub(super) struct Tables {
    /// For even and for odd generations. They differ under B0.
    tables: [Table; 2],
    /// 2 if the tables differ, and else 1. Every period of a pattern is a multiple of it.
    pub rule_period: u64,
}

impl Tables {
    pub(super) fn of(document: &Document) -> Option<Self> {
        let mut tables = document.rule.tables().filter(|_| document.rule.states() == 2)?;
        tables.rotate_left(document.generation.is_odd().into());
        Some(Self { tables, rule_period: 1 + u64::from(document.rule.alternates()) })
    }

    /// The table that makes the generation after this one.
    pub(super) fn at(&self, generation: i64) -> &Table {
        &self.tables[usize::from(generation.is_odd())]
    }

    /// The plain stepper would do, but takes 370,000 instructions for a pulsar where this takes 64,000.
    pub(super) fn step(&self, cells: &[(Position, ())], generation: i64) -> Vec<(Position, ())> {
        let (table, mut next) = (self.at(generation), Vec::with_capacity(cells.len()));
        visit_stencils(cells, |stencil| {
            if table.lives(stencil.neighbourhood) {
                next.push((stencil.centre, ()));
            }
        });
        next
    }
}

/// Three by three positions, of which some live. Each live cell carries a `T`.
pub(super) struct Stencil<'a, T> {
    pub centre: Position,
    pub neighbourhood: Neighbourhood,
    columns: [&'a [(Position, T)]; 3],
}

impl<T: Copy> Stencil<'_, T> {
    /// What each live cell carries, with its bit of the neighbourhood.
    pub(super) fn cells(&self) -> impl Iterator<Item = (T, Neighbourhood)> {
        self.columns.into_iter().flatten().map(|&(position, tag)| (tag, bit(self.centre, position)))
    }
}

#[inline]
fn bit(centre: Position, (x, y): Position) -> Neighbourhood {
    1 << ((y - centre.1 + 1) * 3 + x - centre.0 + 1)
}

/// Visits, in order, every stencil that holds one of `cells`. They must be sorted and distinct.
///
/// The stencil slides down one column after another. Each of its three columns has a cursor into
/// `cells`.
pub(super) fn visit_stencils<T>(cells: &[(Position, T)], mut visit: impl FnMut(&Stencil<T>)) {
    const NOWHERE: Position = (i64::MAX, i64::MAX);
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
        let mut stencil = Stencil { centre, neighbourhood: 0, columns: [&[]; 3] };
        for (column, cursor) in cursors.iter_mut().enumerate() {
            let (x, mut count) = (centre.0 - 1 + column as i64, 0);
            while count < cursor.len()
                && cursor[count].0.0 == x
                && cursor[count].0.1 <= centre.1 + 1
            {
                stencil.neighbourhood |= bit(centre, cursor[count].0);
                count += 1;
            }
            stencil.columns[column] = &cursor[..count];
            if count > 0 && cursor[0].0.1 < centre.1 {
                *cursor = &cursor[1..];
            }
        }
        visit(&stencil);
    }
}
