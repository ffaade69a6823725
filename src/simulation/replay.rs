//! Any generation of a pattern that is edited along the way.

use std::sync::Arc;

use num_bigint::BigUint;

use super::snapshots::Snapshots;
use super::{RunError, Simulation};
use crate::document::Document;
use crate::engine::{EngineKind, Resources, Stop};

/// On the way to a generation, snapshots are taken 64, 64^2, ... before it, so that the first
/// steps back are quick however long the way was.
const CHECKPOINT_BITS: u64 = 6;

const MAX_SNAPSHOT_BYTES: usize = 256 << 20;

/// The start and each edited generation, in order. All others follow from the last one before them.
#[derive(Clone)]
pub(crate) struct EditLog(Vec<Arc<Document>>);

impl EditLog {
    pub(crate) fn new(start: Document) -> Self {
        Self(vec![Arc::new(start)])
    }

    /// Later edits no longer follow from this one, and are left out.
    pub(crate) fn with_edit(&self, edited: Document) -> Self {
        let earlier = self.0.iter().filter(|earlier| earlier.generation < edited.generation);
        Self(Vec::from_iter(earlier.cloned()).into_iter().chain([Arc::new(edited)]).collect())
    }

    pub(crate) fn first_generation(&self) -> &BigUint {
        &self.0[0].generation
    }

    pub(crate) fn last_edited_generation(&self) -> &BigUint {
        &self.0[self.0.len() - 1].generation
    }

    fn source_of(&self, generation: &BigUint) -> &Arc<Document> {
        self.0.iter().rfind(|source| source.generation <= *generation).unwrap_or(&self.0[0])
    }

    /// The first generation that may differ between two versions of a log.
    pub(crate) fn parts_from<'a>(&'a self, other: &'a Self) -> Option<&'a BigUint> {
        let shared = self.0.iter().zip(&other.0).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
        [self, other].into_iter().filter_map(|log| Some(&log.0.get(shared)?.generation)).min()
    }
}

pub(crate) struct Replay {
    log: EditLog,
    snapshots: Snapshots,
    /// With the part of the log that it comes from.
    running: Option<(Arc<Document>, Simulation)>,
    resources: Resources,
}

impl Replay {
    pub(crate) fn new(log: EditLog, mut resources: Resources) -> Self {
        let snapshot_bytes = (resources.max_memory / 4).min(MAX_SNAPSHOT_BYTES);
        resources.max_memory -= snapshot_bytes;
        Self { log, snapshots: Snapshots::new(snapshot_bytes), running: None, resources }
    }

    pub(crate) fn follow(&mut self, log: EditLog) {
        if let Some(generation) = self.log.parts_from(&log) {
            self.snapshots.forget_from(generation);
        }
        self.log = log;
    }

    /// Gives `None` if `stop` came first; the next call takes the work up again.
    pub(crate) fn seek(
        &mut self,
        target: &BigUint,
        keeps_checkpoints: bool,
        stop: Stop,
    ) -> Result<Option<Document>, RunError> {
        let source = self.log.source_of(target);
        let mut nearest = Document::clone(source);
        if let Some((generation, cells)) =
            self.snapshots.latest_up_to(target).filter(|kept| *kept.0 > source.generation)
        {
            (nearest.generation, nearest.cells) = (generation.clone(), cells.clone());
        }
        if nearest.generation == *target {
            return Ok(Some(nearest));
        }
        self.running.take_if(|(from, simulation)| {
            !Arc::ptr_eq(from, source)
                || !(&nearest.generation..=target).contains(&simulation.generation())
        });
        let (_, simulation) = self.running.get_or_insert_with(|| {
            (
                Arc::clone(source),
                Simulation::with_resources(nearest, EngineKind::Auto, self.resources),
            )
        });
        loop {
            let checkpoint_bits = (target - simulation.generation()).bits().saturating_sub(2)
                / CHECKPOINT_BITS
                * CHECKPOINT_BITS;
            let stage = if keeps_checkpoints && checkpoint_bits > 0 {
                target - (BigUint::ONE << checkpoint_bits)
            } else {
                target.clone()
            };
            if !simulation.advance_to(&stage, stop)? {
                return Ok(None);
            }
            let document = simulation.document();
            self.snapshots.record(&stage, document.cells.clone());
            if stage == *target {
                return Ok(Some(document));
            }
        }
    }

    /// How far an unfinished seek has come.
    pub(crate) fn generation_estimate(&self) -> BigUint {
        self.running
            .as_ref()
            .map(|(_, simulation)| simulation.generation_estimate())
            .unwrap_or_default()
    }
}
