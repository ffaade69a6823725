//! Any generation of a pattern that is edited along the way.

use std::sync::Arc;

use num_bigint::BigUint;

use super::snapshots::Snapshots;
use super::{RunError, Simulation};
use crate::engine::{EngineKind, Resources, Stop};
use crate::pattern::Document;

/// On the way to a generation, snapshots are taken 64, 64^2, ... before it, so that the first
/// steps back are quick however long the way was.
const CHECKPOINT_BITS: u64 = 6;

const MAX_SNAPSHOT_BYTES: usize = 256 << 20;

/// The start and each edited generation. All others follow from the last one before them.
///
/// It is a list from the latest backward, so versions share their past and an edit costs the same
/// however many came before it.
#[derive(Clone)]
pub(crate) struct EditLog {
    latest: Arc<Entry>,
}

struct Entry {
    document: Document,
    earlier: Option<Arc<Entry>>,
}

/// One at a time, since a long list would overflow the stack.
impl Drop for Entry {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

impl EditLog {
    pub(crate) fn new(start: Document) -> Self {
        Self { latest: Arc::new(Entry { document: start, earlier: None }) }
    }

    fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        std::iter::successors(Some(&self.latest), |entry| entry.earlier.as_ref())
    }

    /// Later edits no longer follow from this one, and are left out.
    pub(crate) fn with_edit(&self, document: Document) -> Self {
        let earlier = self.entries().find(|entry| entry.document.generation < document.generation);
        Self { latest: Arc::new(Entry { earlier: earlier.cloned(), document }) }
    }

    /// The last generation that was edited, or else the start.
    pub(crate) fn latest(&self) -> &Document {
        &self.latest.document
    }

    fn source_of(&self, generation: &BigUint) -> &Arc<Entry> {
        let is_source = |entry: &&Arc<Entry>| {
            entry.document.generation <= *generation || entry.earlier.is_none()
        };
        self.entries().find(is_source).unwrap_or(&self.latest)
    }

    /// The first generation that may differ between two versions of a log.
    pub(crate) fn parts_from<'a>(&'a self, other: &'a Self) -> Option<&'a BigUint> {
        let generation = |entry: Option<&'a Arc<Entry>>| Some(&entry?.document.generation);
        let (mut sides, mut first) = ([Some(&self.latest), Some(&other.latest)], None);
        while sides[0].map(Arc::as_ptr) != sides[1].map(Arc::as_ptr) {
            let later = usize::from(generation(sides[0]) < generation(sides[1]));
            first = generation(sides[later]);
            sides[later] = sides[later]?.earlier.as_ref();
        }
        first
    }
}

/// Whether two logs are the same version.
impl PartialEq for EditLog {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.latest, &other.latest)
    }
}

pub(crate) struct Replay {
    log: EditLog,
    snapshots: Snapshots,
    /// With the part of the log that it comes from.
    running: Option<(Arc<Entry>, Simulation)>,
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
        let mut nearest = source.document.clone();
        if let Some((generation, cells)) =
            self.snapshots.latest_up_to(target).filter(|kept| *kept.0 > nearest.generation)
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
