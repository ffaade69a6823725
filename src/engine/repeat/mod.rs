//! Skips through a pattern that repeats, where HashLife cannot: on boards, and in Larger than Life.
//!
//! It wraps another engine, and goes through three stages. `fingerprints` hashes the cells now
//! and then, until two hashes are equal. That is only a hint, so `trial` keeps the cells and runs
//! on until they come again, cell for cell. From then on whole periods are counted instead of run.
//!
//! On a torus or along an endless axis, the cells may come again in another place, as a ship's do.

mod fingerprints;

mod trial;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::{Engine, EngineError, Settings, Stop};
use crate::geometry::Point;
use crate::pattern::Layers;
use crate::rule::{Axis, Topology};
use fingerprints::Fingerprints;
use trial::{Cycle, Trial};

/// The engine is stopped only after whole strides, as a shorter pass would wake every tile. A
/// stride is even, so a rule that alternates is in the same phase after it.
const STRIDE: u64 = 4;

pub(super) struct Skipping {
    engine: Box<dyn Engine>,
    topology: Topology,
    fingerprints: Fingerprints,
    trial: Option<Trial>,
    skipped: Option<Skipped>,
}

/// How the run differs from that of the engine, which is some whole periods behind.
struct Skipped {
    cycle: Cycle,
    generation: BigUint,
    offset: Point,
}

impl Skipping {
    pub(super) fn new(engine: Box<dyn Engine>, settings: Settings) -> Self {
        let fingerprints = Fingerprints::new(engine.generation().clone(), settings);
        Self { engine, topology: settings.topology, fingerprints, trial: None, skipped: None }
    }
}

impl Skipped {
    fn advance(
        &mut self,
        engine: &mut dyn Engine,
        target: &BigUint,
        stop: Stop,
    ) -> Result<(), EngineError> {
        let Cycle { period, shift } = &self.cycle;
        let periods = (target - &self.generation) / period;
        let lag = &self.generation - engine.generation() + &periods * period;
        let periods = BigInt::from(periods);
        self.offset = &self.offset + &Point::new(&shift.x * &periods, &shift.y * &periods);
        let rest = target - &lag;
        let outcome =
            if *engine.generation() < rest { engine.advance(&rest, stop) } else { Ok(()) };
        self.generation = engine.generation() + lag;
        outcome
    }
}

impl Engine for Skipping {
    fn advance(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        let engine = &mut *self.engine;
        if let Some(skipped) = &mut self.skipped {
            skipped.advance(engine, target, stop)?;
        } else if let Some(trial) = &mut self.trial {
            self.skipped = trial.advance(engine, target, stop)?.map(|cycle| Skipped {
                cycle,
                generation: engine.generation().clone(),
                offset: Point::default(),
            });
            self.trial.take_if(|trial| trial.is_over());
        } else {
            self.trial = self.fingerprints.advance(engine, target, stop)?;
        }
        Ok(())
    }

    fn generation(&self) -> &BigUint {
        self.skipped.as_ref().map_or(self.engine.generation(), |skipped| &skipped.generation)
    }

    fn snapshot(&self) -> Layers {
        let cells = self.engine.snapshot();
        match &self.skipped {
            Some(skipped) => shifted(&cells, &skipped.offset, self.topology),
            None => cells,
        }
    }

    fn population(&mut self) -> BigUint {
        self.engine.population()
    }

    fn squares(&self) -> f64 {
        self.engine.squares()
    }
}

/// The cells moved by `offset`. What leaves a torus comes in at the other side.
fn shifted(cells: &Layers, offset: &Point, topology: Topology) -> Layers {
    let Topology { columns, rows, .. } = topology;
    let along = |axis: Axis, offset: &BigInt| {
        if axis.is_endless() { offset.clone() } else { offset.mod_floor(&axis.length.into()) }
    };
    let cells = cells.translated(&Point::new(along(columns, &offset.x), along(rows, &offset.y)));
    let Some(bounds) = cells.bounds().filter(|bounds| !topology.holds(bounds)) else {
        return cells;
    };
    let (left, up) = (-i64::from(columns.length), -i64::from(rows.length));
    let part = |(x, y)| cells.translated(&Point::new(x, y)).cropped(&topology.extent(&bounds));
    let parts = [(0, 0), (left, 0), (0, up), (left, up)].map(part);
    parts.iter().fold(Layers::default(), |all, part| all.overlaid(part))
}
