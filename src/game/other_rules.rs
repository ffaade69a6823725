//! Any rule and any board, for the game: the plain stepper behind a [`World`].

use super::World;
use crate::engine::{EngineError, RunError, plain};
use crate::geometry::Cell;
use crate::pattern::Document;
use crate::rule::{Rule, State, Topology};

/// The characters for the states from 0 up. Any later state is `?`.
const SYMBOLS: &[u8] = b".#+-:~=^!;abcdefghijklmnopqrstuvwxyz";

pub(crate) fn world_of(document: &Document) -> Result<Box<dyn World>, RunError> {
    let &Document { rule, topology, ref generation, .. } = document;
    let cells = plain::states_of(&document.cells)
        .map_err(|cause| RunError { generation: generation.clone(), cause })?;
    Ok(if rule == Rule::LIFE && topology.is_plane() {
        Box::new(super::life::Cells::from_iter(cells.into_keys()))
    } else {
        Box::new(AnyRule { cells, rule, topology, is_odd: generation.bit(0), was_quiet: false })
    })
}

struct AnyRule {
    cells: plain::States,
    rule: Rule,
    topology: Topology,
    is_odd: bool,
    /// Whether the last step changed nothing.
    was_quiet: bool,
}

impl World for AnyRule {
    fn step(&mut self) -> Result<bool, EngineError> {
        let next = plain::step(&self.cells, &self.rule, self.topology, self.is_odd)?;
        let is_quiet = next == self.cells;
        // Where odd and even generations follow different rules, both must leave the cells alone.
        let is_final = is_quiet && (self.was_quiet || !self.rule.alternates());
        (self.cells, self.is_odd, self.was_quiet) = (next, !self.is_odd, is_quiet);
        Ok(!is_final)
    }

    fn live(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        let live = self.cells.iter().filter(|(_, state)| self.rule.is_live(**state));
        Box::new(live.map(|(&cell, _)| cell))
    }

    fn symbols(&self) -> Vec<(Cell, u8)> {
        let symbol = |state: State| match self.rule.has_marks() && self.rule.is_live(state) {
            true => b'#',
            false => SYMBOLS.get(usize::from(state)).copied().unwrap_or(b'?'),
        };
        self.cells.iter().map(|(&cell, &state)| (cell, symbol(state))).collect()
    }
}
