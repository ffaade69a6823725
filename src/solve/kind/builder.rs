//! Puts a [`Grid`] together. Cells that must be equal are joined in a union-find with signs.

use std::ops::Range;

use crate::geometry::{Area, Cell as Position};
use crate::rule::{OFFSETS, Rule, State, Topology};
use crate::solve::error::{MAX_CELLS, SolveError};
use crate::solve::grid::{Cell, Freedom, Grid, Transition};
use crate::solve::symmetry::{Symmetry, about_middle};

/// The cells of a box with the ring round it, in so many generations, if that is within the limit.
pub(super) fn size(area: Area, generations: usize) -> Result<usize, SolveError> {
    let cells = |area: Area| area.width().saturating_mul(area.height()).saturating_mul(generations);
    (cells(area) <= MAX_CELLS).then(|| cells(area.grown(1))).ok_or(SolveError::TooLarge)
}

pub(super) fn check_symmetry(rule: Rule, symmetry: Symmetry, area: Area) -> Result<(), SolveError> {
    let group = symmetry.group();
    if !group.iter().all(|it| rule.is_symmetric_under(|cell| it.apply(cell))) {
        Err(SolveError::AsymmetricRule(rule, symmetry))
    } else if area.width() != area.height() && group.iter().any(|it| it.swaps_axes()) {
        Err(SolveError::NoSquare(symmetry, area.width(), area.height()))
    } else {
        Ok(())
    }
}

/// Row by row.
pub(super) fn positions(area: Area) -> impl Iterator<Item = Position> {
    area.cast::<i64>().points().map(|(x, y)| (x as i32, y as i32))
}

pub(super) struct Builder {
    area: Area,
    topology: Topology,
    rule: Rule,
    generations: Vec<Vec<Cell>>,
    /// What each variable is equal to: itself, a constant or an earlier variable.
    links: Vec<Cell>,
    transitions: Vec<Transition>,
    differences: Vec<Vec<[Cell; 2]>>,
}

impl Builder {
    pub(super) fn new(rule: Rule, area: Area, topology: Topology) -> Self {
        let (generations, links, transitions, differences) = Default::default();
        Self { area, topology, rule, generations, links, transitions, differences }
    }

    pub(super) fn variable(&mut self) -> Cell {
        let cell = Cell::Variable(self.links.len() as u32);
        self.links.push(cell);
        cell
    }

    /// Adds a generation, with a new variable wherever `cell` gives `None`.
    pub(super) fn push_generation(&mut self, mut cell: impl FnMut(Position) -> Option<Cell>) {
        let cells = positions(self.area).map(|at| cell(at).unwrap_or_else(|| self.variable()));
        let cells = cells.collect();
        self.generations.push(cells);
    }

    /// The cell that is seen at a position, which is dead outside the box.
    pub(super) fn at(&self, generation: usize, (x, y): Position) -> Cell {
        let area = self.area.cast::<i64>();
        match self.topology.locate(x.into(), y.into()).filter(|&seen| area.contains(seen)) {
            Some((x, y)) => {
                let index = (y - area.top) as usize * area.width() + (x - area.left) as usize;
                self.generations[generation][index]
            }
            None => Cell::DEAD,
        }
    }

    fn root(&self, mut cell: Cell) -> Cell {
        while let Some(index) = cell.variable() {
            let link = self.links[index];
            let next = if matches!(cell, Cell::Negated(_)) { link.negated() } else { link };
            if next == cell {
                break;
            }
            cell = next;
        }
        cell
    }

    pub(super) fn equate(&mut self, one: Cell, other: Cell) {
        let mut roots = [self.root(one), self.root(other)];
        roots.sort_by_key(|root| root.variable());
        match roots {
            [earlier, later] if earlier == later => {}
            // No pair differs in an empty list.
            [earlier, later] if earlier.variable() == later.variable() => {
                self.differences = vec![Vec::new()];
            }
            [earlier, Cell::Variable(index)] => self.links[index as usize] = earlier,
            [earlier, Cell::Negated(index)] => self.links[index as usize] = earlier.negated(),
            [_, Cell::Known(_)] => unreachable!("constants are sorted first"),
        }
    }

    pub(super) fn impose(&mut self, symmetry: Symmetry, generations: Range<usize>) {
        for orientation in symmetry.group().into_iter().skip(1) {
            for generation in generations.clone() {
                for position in positions(self.area) {
                    let image = about_middle(orientation, self.area, position);
                    self.equate(self.at(generation, position), self.at(generation, image));
                }
            }
        }
    }

    /// Demands that a cell becomes `next`. `time` says which of the rule's tables holds.
    pub(super) fn follow(&mut self, generation: usize, time: usize, (x, y): Position, next: Cell) {
        let block = OFFSETS.map(|(dx, dy)| self.root(self.at(generation, (x + dx, y + dy))));
        let table = u8::from(self.rule.alternates() && time % 2 == 1);
        let transition = Transition { block, next, table };
        match self.result(&transition) {
            Some(result) => self.equate(next, result),
            None => self.transitions.push(transition),
        }
    }

    /// What the middle of a block becomes, if all of it is known.
    fn result(&self, &Transition { block, table, .. }: &Transition) -> Option<Cell> {
        let is_known = block.iter().all(|cell| cell.variable().is_none());
        is_known.then(|| Cell::Known(self.rule.next(&block.map(|it| it.state(&[])), table == 1)))
    }

    pub(super) fn some_differ(&mut self, pairs: Vec<[Cell; 2]>) {
        self.differences.push(pairs);
    }

    /// Numbers the variables that are left. Gives `None` if the cells contradict each other.
    pub(super) fn finish(mut self, shift: Option<[i32; 2]>, freedom: Freedom) -> Option<Grid> {
        let mut generations = std::mem::take(&mut self.generations);
        let mut transitions = std::mem::take(&mut self.transitions);
        let mut differences = std::mem::take(&mut self.differences);
        let (mut numbers, mut variables) = (vec![None; self.links.len()], 0);
        let mut renumber = |cell: &mut Cell| {
            *cell = self.root(*cell);
            if let Cell::Variable(index) | Cell::Negated(index) = cell {
                *index = *numbers[*index as usize].get_or_insert_with(|| {
                    variables += 1;
                    variables as u32 - 1
                });
            }
        };
        generations.iter_mut().flatten().for_each(&mut renumber);
        for Transition { block, next, .. } in &mut transitions {
            block.iter_mut().chain([next]).for_each(&mut renumber);
        }
        for pairs in &mut differences {
            pairs.iter_mut().flatten().for_each(&mut renumber);
            pairs.retain(|[one, other]| one != other);
            pairs.sort_unstable();
            pairs.dedup();
        }
        let is_settled =
            |it: &mut Transition| it.next.variable().is_none() && self.result(it).is_some();
        let is_broken =
            transitions.extract_if(.., is_settled).any(|it| self.result(&it) != Some(it.next));
        let Self { area, rule, .. } = self;
        let tables = rule.tables().expect("the plan refuses other rules");
        let (width, height) = (area.width(), area.height());
        (!is_broken && !differences.iter().any(Vec::is_empty)).then_some(Grid {
            tables: tables[..=usize::from(rule.alternates())].to_vec(),
            last_state: (rule.states() - 1) as State,
            width,
            height,
            generations,
            variables,
            transitions,
            differences,
            shift,
            freedom,
        })
    }
}
