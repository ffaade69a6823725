//! The game's cells: for Life and its like a plain set, and for the other rules a map to states.

use crate::document::Document;
use crate::engine::{EngineError, plain, sparse};
use crate::geometry::Cell;
use crate::rule::{Rule, State};
use crate::topology::Topology;

#[derive(PartialEq)]
pub(super) enum Cells {
    Live(sparse::Cells),
    States(plain::States),
}

impl Cells {
    pub(super) fn of(document: &Document) -> Result<Self, EngineError> {
        Ok(if document.rule.table().is_some() {
            Self::Live(sparse::cells_of(document.pattern())?)
        } else {
            Self::States(plain::states_of(&document.cells)?)
        })
    }

    pub(super) fn next(
        &self,
        rule: &Rule,
        topology: Topology,
        is_odd: bool,
    ) -> Result<Self, EngineError> {
        Ok(match self {
            Self::Live(live) => Self::Live(sparse::step(live, rule, topology)?),
            Self::States(states) => Self::States(plain::step(states, rule, topology, is_odd)?),
        })
    }

    /// All that are not in state 0.
    pub(super) fn iter(&self) -> Box<dyn Iterator<Item = (Cell, State)> + '_> {
        match self {
            Self::Live(live) => Box::new(live.iter().map(|&cell| (cell, 1))),
            Self::States(states) => Box::new(states.iter().map(|(&cell, &state)| (cell, state))),
        }
    }
}
