//! What a caller allows long work to use, and how it calls the work off.

use std::fmt;
use std::sync::Arc;

use crate::engine::{Resources, cores};
use crate::pattern::Document;

/// Bounds on long work. By default it has all cores and 2 GiB of memory, and runs to its end.
/// Under `ulimit -v` or `ulimit -d`, the memory is at most a quarter of that limit.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use life::{Document, EngineKind, Limits, RunErrorKind, Simulation};
///
/// let deadline = Instant::now() + Duration::from_millis(50);
/// let limits = Limits::default().threads(1).max_memory(100 << 20).cancel_when(move || Instant::now() > deadline);
/// let mut simulation = Simulation::with_limits(Document::read(b"bo$2bo$3o!")?, EngineKind::Tile, &limits);
/// assert_eq!(simulation.advance(u64::MAX).unwrap_err().kind(), RunErrorKind::Cancelled);
/// assert_eq!(simulation.document().pattern().population(), 5u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Limits {
    pub(crate) resources: Resources,
    is_memory_set: bool,
    cancel: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Limits {
    /// The most threads that any work is given.
    pub const MAX_THREADS: usize = 1024;

    pub(crate) fn of(resources: Resources) -> Self {
        Self { resources, is_memory_set: false, cancel: None }
    }

    /// Uses at most so many threads, and never more than [`Limits::MAX_THREADS`]; 0 stands for all cores.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.resources.threads = (threads > 0).then_some(threads.min(Self::MAX_THREADS));
        self
    }

    /// Lets the work use at most so many bytes.
    #[must_use]
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.resources.max_memory = cores::addressable(bytes);
        self.is_memory_set = true;
        self
    }

    /// The bytes that the work may use.
    pub fn memory(&self) -> usize {
        self.resources.max_memory
    }

    /// Asks `cancel` many times a second, from any thread, and ends the work once it says `true`.
    #[must_use]
    pub fn cancel_when(self, cancel: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { cancel: Some(Arc::new(cancel)), ..self }
    }

    /// Half of the memory that is left while the caller holds on to these documents.
    pub(crate) fn half_beside(&self, documents: &[&Document]) -> Self {
        let held: usize = documents.iter().map(|document| document.cells.bytes()).sum();
        self.lowered_to(self.memory().saturating_sub(held) / 2)
    }

    /// What each of so many workers gets.
    pub(crate) fn shared_by(&self, workers: usize) -> Self {
        let threads = (cores::count(self.resources.threads) / workers).max(1);
        self.lowered_to(self.memory() / workers).threads(threads)
    }

    /// The same with a part of the memory.
    pub(crate) fn lowered_to(&self, max_memory: usize) -> Self {
        Self { resources: Resources { max_memory, ..self.resources }, ..self.clone() }
    }

    /// No more threads of so many bytes than the memory allows, if a caller has set that.
    pub(crate) fn for_threads_of(&self, bytes: usize) -> Resources {
        let most = if self.is_memory_set { self.resources.max_memory / bytes } else { usize::MAX };
        Resources {
            threads: Some(cores::count(self.resources.threads).min(most).max(1)),
            ..self.resources
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|cancel| cancel())
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Limits"))
            .field("threads", &self.resources.threads)
            .field("max_memory", &self.resources.max_memory)
            .finish_non_exhaustive()
    }
}
