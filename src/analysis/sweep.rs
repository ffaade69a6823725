//! A two-state rule of range 1, applied by a sweep line to sorted lists of cells on the plane.
//!
//! The engines give only the next generation. Separating objects also needs to know which cells
//! make each neighbourhood, and the sweep shows that.

use std::hint::select_unpredictable;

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
    /// A short cut: all its live cells carry this. `None` says nothing.
    pub common: Option<T>,
    all: &'a [(Position, T)],
    /// For each of its columns, the index of the first cell that comes after it.
    ends: [usize; 3],
}

impl<T: Copy> Stencil<'_, T> {
    /// What each live cell carries, with its bit of the neighbourhood.
    pub(super) fn cells(&self) -> impl Iterator<Item = (T, Neighbourhood)> {
        let column = |(column, end): (usize, usize)| {
            &self.all[end - (self.neighbourhood & 0o111 << column).count_ones() as usize..end]
        };
        let (left, top) = (self.centre.0 - 1, self.centre.1 - 1);
        (self.ends.into_iter().enumerate().flat_map(column))
            .map(move |&((x, y), tag)| (tag, 1 << ((y - top) * 3 + x - left)))
    }
}

/// Visits, in order, every stencil that holds one of `cells`. They must be sorted and distinct.
///
/// The stencil slides down one column after another, and jumps where it would be empty. Each of its
/// three columns has a cursor into `cells`. Sliding takes no branch that is hard to predict.
pub(super) fn visit_stencils<T: Copy + PartialEq>(
    cells: &[(Position, T)],
    mut visit: impl FnMut(&Stencil<T>),
) {
    const NOWHERE: Position = (i64::MAX - 1, i64::MAX);
    let mut ends = [0; 3];
    // The left column is the last to see a cell.
    while let Some(&(_, mut last)) = cells.get(ends[0]) {
        let beyond = (NOWHERE, last);
        let next = |end: usize| *cells.get(end).unwrap_or(&beyond);
        let first_to_see = |column: usize| {
            let ((x, y), _) = next(ends[column]);
            (x + 1 - column as i64, y - 1)
        };
        let (x, mut y) = first_to_see(0).min(first_to_see(1)).min(first_to_see(2));
        // `changes` has a bit for each row with a cell that carries another thing than the one before.
        let (mut neighbourhood, mut changes) = (0, 0u8);
        loop {
            (neighbourhood, changes) = (neighbourhood >> 3, changes >> 1);
            for (column, end) in ends.iter_mut().enumerate() {
                let (position, tag) = next(*end);
                let lives = (position.0 == x - 1 + column as i64) & (position.1 == y + 1);
                changes |= u8::from(lives & (neighbourhood != 0) & (tag != last)) << 2;
                neighbourhood |= Neighbourhood::from(lives) << (6 + column);
                last = select_unpredictable(lives, tag, last);
                *end += usize::from(lives);
            }
            if neighbourhood == 0 {
                break;
            }
            let common = (changes == 0).then_some(last);
            visit(&Stencil { centre: (x, y), neighbourhood, common, all: cells, ends });
            y += 1;
        }
    }
}
