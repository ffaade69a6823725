//! A problem in a box: cells in space and time, each a constant or a variable.

use crate::rule::{State, Table};

/// A cell of one generation. Cells that a symmetry or a period makes equal share a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    Known(State),
    Variable(u32),
    /// Alive where the variable is dead. Only rules of two states have these.
    Negated(u32),
}

impl Cell {
    pub const DEAD: Cell = Cell::Known(0);

    /// The cell's state, given that of every variable.
    pub fn state(self, values: &[State]) -> State {
        match self {
            Cell::Known(state) => state,
            Cell::Variable(index) => values[index as usize],
            Cell::Negated(index) => 1 - values[index as usize],
        }
    }

    /// In a rule of two states.
    pub fn negated(self) -> Self {
        match self {
            Cell::Known(state) => Cell::Known(1 - state),
            Cell::Variable(index) => Cell::Negated(index),
            Cell::Negated(index) => Cell::Variable(index),
        }
    }

    pub fn variable(self) -> Option<usize> {
        match self {
            Cell::Known(_) => None,
            Cell::Variable(index) | Cell::Negated(index) => Some(index as usize),
        }
    }
}

/// The rule takes the middle of `block`, which is in reading order, to `next`. One variable may
/// stand in several of the ten places, or none in any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transition {
    pub block: [Cell; 9],
    pub next: Cell,
    /// An index into the grid's `tables`.
    pub table: u8,
}

impl Transition {
    pub fn middle(&self) -> Cell {
        self.block[4]
    }
}

/// Moves that take a solution to one that counts as the same, provided that it still fits the
/// box. A method needs to report only one of the solutions that they join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Freedom {
    /// Moving all generations along x, and along y.
    pub slide: [bool; 2],
    /// Reversing x, and reversing y, about the middle of the box.
    pub flip: [bool; 2],
    /// Starting from another generation.
    pub phase: bool,
}

/// A solution gives each variable a state, so that `transitions` and `differences` hold and the
/// population is one that the monitor wants.
#[derive(Clone, Debug)]
pub struct Grid {
    /// One, or those of even and of odd generations where B0 makes them differ.
    pub tables: Vec<Table>,
    /// The highest state: 1, or more in a Generations rule.
    pub last_state: State,
    pub width: usize,
    pub height: usize,
    /// The box in each generation, in reading order. Every variable is in it at least once. The
    /// population is the number of cells of the first generation that are not in state 0.
    pub generations: Vec<Vec<Cell>>,
    pub variables: usize,
    /// All that the rule demands, in the box and around it.
    pub transitions: Vec<Transition>,
    /// In each list some pair differs. These rule out the empty pattern and shorter periods.
    pub differences: Vec<Vec<[Cell; 2]>>,
    /// Where the generation after the last is the first again, how far it has moved in x and y.
    pub shift: Option<[i32; 2]>,
    pub freedom: Freedom,
}

impl Grid {
    pub fn is_moving(&self) -> bool {
        self.shift.is_some_and(|shift| shift != [0, 0])
    }
}
