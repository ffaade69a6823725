//! A grid as constraints on bits.
//!
//! A cell of two states is one bit. In a Generations rule it has a bit for being alive, and one
//! for each state from 1 that says whether it has reached it. A demand on many cells is a chain of
//! small constraints, which pass on a bit that says whether it is met so far.

use std::array;

use super::network::{Literal, Network, Relation};
use super::order::Sweep;
use super::trail::Trail;
use crate::rule::{State, Table};
use crate::solve::grid::{Cell, Grid, Transition};

pub struct Encoding {
    pub network: Network,
    last_state: State,
    /// For each variable: whether it is alive, and in Generations each state that it has reached.
    variables: Vec<Vec<Literal>>,
    /// Each bit, with the rank of the variable with which it is decided.
    ranked: Vec<(usize, Literal)>,
}

impl Encoding {
    pub fn new(grid: &Grid) -> Self {
        let sweep = Sweep::new(grid);
        let last_state = grid.last_state;
        let ranked = vec![(0, Literal::TRUE)];
        let mut this = Self { network: Network::new(), last_state, variables: Vec::new(), ranked };
        let bits = if last_state == 1 { 1 } else { 1 + usize::from(last_state) };
        for rank in sweep.ranks() {
            let literals = (0..bits).map(|_| this.bit(rank)).collect();
            this.variables.push(literals);
        }
        if last_state == 1 {
            this.follow_two_states(grid);
        } else {
            this.follow_generations(grid);
        }

        let differs = this.network.relation(|[before, a, b, after]| after == (before || a != b));
        let fronts = sweep.fronts().into_iter();
        let fronts = fronts.map(|cells| cells.into_iter().map(|cell| [cell, Cell::DEAD]).collect());
        for pairs in fronts.chain(grid.differences.iter().cloned()) {
            let pairs = pairs.iter().flat_map(|&pair| this.comparisons(pair)).collect();
            let some_differ = this.chain(differs, pairs);
            this.network.demand(some_differ);
        }
        // Of a solution and its image, the one that is alive where they first differ.
        let leads = this
            .network
            .relation(|[before, a, b, after]| after == (before || a != b) && (before || a >= b));
        for pairs in sweep.symmetries() {
            let pairs = pairs.iter().map(|pair| pair.map(|cell| this.alive(cell))).collect();
            this.chain(leads, pairs);
        }
        this
    }

    /// All bits, in the order in which they are decided.
    pub fn order(&self) -> Vec<Literal> {
        let mut ranked = self.ranked.clone();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, literal)| literal).collect()
    }

    /// Whether a cell is in this state, which is not 0, or a later one.
    pub fn reached(&self, cell: Cell, state: State) -> Literal {
        match cell {
            _ if self.last_state == 1 => self.alive(cell),
            Cell::Known(known) => Literal::TRUE.negated_if(known < state),
            Cell::Variable(index) | Cell::Negated(index) => {
                self.variables[index as usize][usize::from(state)]
            }
        }
    }

    /// The state of each variable, once all bits are known.
    pub fn states(&self, trail: &Trail) -> Vec<State> {
        let state = |index| {
            let is_reached =
                |&state: &State| trail.is_true(self.reached(Cell::Variable(index), state));
            (1..=self.last_state).rfind(is_reached).unwrap_or(0)
        };
        (0..self.variables.len() as u32).map(state).collect()
    }

    fn alive(&self, cell: Cell) -> Literal {
        match cell {
            Cell::Known(state) => Literal::TRUE.negated_if(state != 1),
            Cell::Variable(index) => self.variables[index as usize][0],
            Cell::Negated(index) => !self.variables[index as usize][0],
        }
    }

    fn bit(&mut self, rank: usize) -> Literal {
        let literal = self.network.bit();
        self.ranked.push((rank, literal));
        literal
    }

    fn follow_two_states(&mut self, grid: &Grid) {
        let relation =
            |table| self.network.relation(|bits: [bool; 10]| lives(table, &bits) == bits[9]);
        let relations: Vec<Relation> = grid.tables.iter().map(relation).collect();
        for transition in &grid.transitions {
            let literals = self.alive_in(transition);
            self.network.constrain(relations[usize::from(transition.table)], &literals);
        }
    }

    fn follow_generations(&mut self, grid: &Grid) {
        let network = &mut self.network;
        let occupies = network
            .relation(|[alive, dying, occupied]| occupied == (alive || dying) && !(alive && dying));
        let implies = network.relation(|[later, earlier]| earlier || !later);
        for literals in &self.variables {
            network.constrain(occupies, &[literals[0], literals[2], literals[1]]);
            for pair in literals[2..].windows(2) {
                network.constrain(implies, &[pair[1], pair[0]]);
            }
        }

        let relation = |table| {
            network.relation(|bits: [bool; 11]| (lives(table, &bits) && !bits[10]) == bits[9])
        };
        let relations: Vec<Relation> = grid.tables.iter().map(relation).collect();
        let ages = network.relation(|[reached, is_last, survives, next]| {
            next == (reached && !is_last && !survives)
        });
        for transition in &grid.transitions {
            let (middle, next) = (transition.middle(), transition.next);
            let literals = [&self.alive_in(transition)[..], &[self.reached(middle, 2)]].concat();
            self.network.constrain(relations[usize::from(transition.table)], &literals);
            let is_last = self.reached(middle, self.last_state);
            for state in 1..self.last_state {
                let survives = if state == 1 { self.alive(next) } else { Literal::FALSE };
                let [reached, next] = [self.reached(middle, state), self.reached(next, state + 1)];
                self.network.constrain(ages, &[reached, is_last, survives, next]);
            }
        }
    }

    /// The cells of the block, and then the next one.
    fn alive_in(&self, Transition { block, next, .. }: &Transition) -> [Literal; 10] {
        array::from_fn(|place| self.alive(*block.get(place).unwrap_or(next)))
    }

    /// Pairs of literals of which some differs just if the cells do.
    fn comparisons(&self, cells: [Cell; 2]) -> impl Iterator<Item = [Literal; 2]> {
        let last = if cells.contains(&Cell::DEAD) { 1 } else { self.last_state };
        (1..=last).map(move |state| cells.map(|cell| self.reached(cell, state)))
    }

    /// Relates a bit that starts false, each pair in turn, and the next bit. Returns the last.
    fn chain(&mut self, relation: Relation, pairs: Vec<[Literal; 2]>) -> Literal {
        let rank = |pair: [Literal; 2]| pair.map(|literal| self.ranked[literal.bit()].0);
        let mut links: Vec<_> = pairs.into_iter().map(|pair| (rank(pair), pair)).collect();
        links.sort_unstable();
        links.dedup();
        let mut before = Literal::FALSE;
        for ([rank, other_rank], [a, b]) in links {
            let after = self.bit(rank.max(other_rank).max(self.ranked[before.bit()].0));
            self.network.constrain(relation, &[before, a, b, after]);
            before = after;
        }
        before
    }
}

/// Whether the block in the first nine bits makes its middle alive.
fn lives(table: &Table, bits: &[bool]) -> bool {
    table.lives(bits[..9].iter().rfold(0, |block, &bit| block << 1 | u16::from(bit)))
}
