//! Stands in for an engine that has failed, and holds its cells while the other starts: two full
//! engines would not fit the memory together.

use num_bigint::BigUint;

use crate::engine::{Engine, EngineError, Stop};
use crate::pattern::Layers;
use crate::rule::Rule;

pub(super) struct Failed {
    pub cells: Layers,
    pub rule: Rule,
    pub generation: BigUint,
    /// Why the last engine could not go on.
    pub error: EngineError,
}

impl Engine for Failed {
    fn advance(&mut self, _: &BigUint, _: Stop) -> Result<(), EngineError> {
        Err(self.error.clone())
    }

    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn snapshot(&self) -> Layers {
        self.cells.clone()
    }

    fn population(&mut self) -> BigUint {
        self.cells.live(&self.rule).population()
    }
}
