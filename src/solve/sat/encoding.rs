//! Turns transitions and differences into clauses.

use rustc_hash::FxHashMap;

use super::formula::{FALSE, Formula, Literal, TRUE};
use super::template::{Group, Template};
use crate::geometry::set_bits;
use crate::rule::State;
use crate::solve::grid::{Cell, Grid, Transition};

/// For each count below 3, whether more than so many of a group's cells live.
type Sum = [Literal; 3];

/// The literals of cells. With two states a variable has one, and else one for each state. They
/// come first in a formula.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    last_state: State,
}

impl Cells {
    pub(super) fn is(self, cell: Cell, state: State) -> Literal {
        let sign = if state == 1 { 1 } else { -1 };
        match cell {
            Cell::Known(known) if known == state => TRUE,
            Cell::Known(_) => FALSE,
            Cell::Negated(index) => -self.is(Cell::Variable(index), state),
            Cell::Variable(index) if self.last_state == 1 => sign * (index as Literal + 1),
            Cell::Variable(index) => {
                index as Literal * self.each() as Literal + Literal::from(state) + 1
            }
        }
    }

    pub(super) fn states(self) -> impl Iterator<Item = State> {
        0..=self.last_state
    }

    fn each(self) -> usize {
        if self.last_state == 1 { 1 } else { usize::from(self.last_state) + 1 }
    }
}

/// A grid's rule, ready for any number of formulas.
pub(super) struct Encoding {
    pub cells: Cells,
    templates: Vec<Template>,
}

impl Encoding {
    pub(super) fn new(grid: &Grid) -> Self {
        let cells = Cells { last_state: grid.last_state };
        Self { cells, templates: grid.tables.iter().map(Template::of).collect() }
    }

    /// Gives `None` if it is stopped, or needs more than `memory`.
    pub(super) fn formula(
        &self,
        variables: usize,
        transitions: &[Transition],
        differences: &[Vec<[Cell; 2]>],
        memory: usize,
        is_stopped: impl Fn() -> bool,
    ) -> Option<Formula> {
        let Self { cells, templates } = self;
        let goes_on = |formula: &Formula| formula.is_whole() && !is_stopped();
        let mut encoder =
            Encoder { cells: *cells, formula: Formula::within(memory), sums: FxHashMap::default() };
        for _ in 0..variables * cells.each() {
            encoder.formula.variable();
        }
        for index in (0..variables as u32).filter(|_| cells.each() > 1) {
            goes_on(&encoder.formula).then(|| encoder.one_state(Cell::Variable(index)))?;
        }
        for transition in transitions {
            let template = &templates[usize::from(transition.table)];
            goes_on(&encoder.formula).then(|| encoder.transition(transition, template))?;
        }
        for pairs in differences {
            let mut any = Vec::new();
            for &pair in pairs {
                any.push(goes_on(&encoder.formula).then(|| encoder.difference(pair))?);
            }
            encoder.formula.clause(any);
        }
        Some(encoder.formula).filter(Formula::is_whole)
    }
}

struct Encoder {
    cells: Cells,
    formula: Formula,
    /// By their inputs in order, with [`FALSE`] for those that they lack.
    sums: FxHashMap<[Literal; 3], Sum>,
}

impl Encoder {
    /// Exactly one state, by a sequential counter.
    fn one_state(&mut self, cell: Cell) {
        let cells = self.cells;
        self.formula.clause(cells.states().map(|state| cells.is(cell, state)));
        let mut is_lower = FALSE;
        for state in cells.states() {
            let (is_this, is_either) = (cells.is(cell, state), self.formula.variable());
            self.formula.clause([-is_lower, -is_this]);
            self.formula.clause([-is_lower, is_either]);
            self.formula.clause([-is_this, is_either]);
            is_lower = is_either;
        }
    }

    fn transition(&mut self, transition: &Transition, template: &Template) {
        let Transition { block, next, .. } = *transition;
        let lives = match self.cells.last_state {
            1 => self.cells.is(next, 1),
            _ => self.fading(transition.middle(), next),
        };
        let alive: [Literal; 10] = std::array::from_fn(|place| {
            block.get(place).map_or(lives, |&cell| self.cells.is(cell, 1))
        });
        let sums = Vec::from_iter(template.groups.iter().map(|&group| self.sum(group, &alive)));
        for terms in &template.clauses {
            self.formula.clause(terms.iter().map(|term| {
                let is_more = sums[term.group][term.count];
                if term.is_more { is_more } else { -is_more }
            }));
        }
    }

    /// The next state in a Generations rule, by the literal that it gives for the table's verdict.
    fn fading(&mut self, cell: Cell, next: Cell) -> Literal {
        let (cells, lives) = (self.cells, self.formula.variable());
        for state in cells.states() {
            let faded = if state == 0 || state == cells.last_state { 0 } else { state + 1 };
            let (is_now, is_faded) = (cells.is(cell, state), cells.is(next, faded));
            if state < 2 {
                self.formula.clause([-is_now, -lives, cells.is(next, 1)]);
            }
            self.formula.clause([-is_now, if state < 2 { lives } else { FALSE }, is_faded]);
            if faded > 0 {
                self.formula.clause([-is_faded, is_now]);
            }
        }
        self.formula.clause([-cells.is(next, 1), lives]);
        lives
    }

    fn sum(&mut self, group: Group, alive: &[Literal; 10]) -> Sum {
        let mut inputs = [FALSE; 3];
        let (mut known, mut unknown) = (0, 0);
        for place in set_bits(group.into()) {
            match alive[place as usize] {
                TRUE => known += 1,
                FALSE => {}
                literal => (inputs[unknown], unknown) = (literal, unknown + 1),
            }
        }
        let sum = if unknown < 2 { inputs } else { self.sum_of_unknown(inputs, unknown) };
        std::array::from_fn(|count| count.checked_sub(known).map_or(TRUE, |rest| sum[rest]))
    }

    /// Any k live inputs set the first k outputs, and any k dead ones clear the last k.
    fn sum_of_unknown(&mut self, mut inputs: [Literal; 3], size: usize) -> Sum {
        inputs[..size].sort_unstable();
        let formula = &mut self.formula;
        *self.sums.entry(inputs).or_insert_with(|| {
            let sum: Sum =
                std::array::from_fn(|count| if count < size { formula.variable() } else { FALSE });
            for subset in 1..1u64 << size {
                let chosen = || set_bits(subset).map(|input| inputs[input as usize]);
                let count = subset.count_ones() as usize;
                formula.clause(chosen().map(|input| -input).chain([sum[count - 1]]));
                formula.clause(chosen().chain([-sum[size - count]]));
            }
            sum[..size].windows(2).for_each(|pair| formula.clause([pair[0], -pair[1]]));
            sum
        })
    }

    /// A literal that can be true just where the two cells differ.
    fn difference(&mut self, [one, other]: [Cell; 2]) -> Literal {
        let cells = self.cells;
        if let Cell::Known(state) = other {
            return -cells.is(one, state);
        }
        let differs = self.formula.variable();
        for state in cells.states() {
            self.formula.clause([-differs, -cells.is(one, state), -cells.is(other, state)]);
        }
        differs
    }
}
