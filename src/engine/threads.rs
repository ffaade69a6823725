//! An engine's own threads, started only once there is work for them.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::EngineError;

pub(super) struct Threads {
    /// `None` for all cores.
    count: Option<usize>,
    pool: Option<ThreadPool>,
}

impl Threads {
    pub(super) fn new(count: Option<usize>) -> Self {
        Self { count, pool: None }
    }

    /// Whether it is known that there is only the caller's.
    pub(super) fn is_alone(&self) -> bool {
        self.count == Some(1)
    }

    /// The pool, unless it would have one thread.
    pub(super) fn pool(&mut self) -> Result<Option<&ThreadPool>, EngineError> {
        if self.pool.is_none() && !self.is_alone() {
            let pool = ThreadPoolBuilder::new().num_threads(self.count.unwrap_or(0)).build();
            let pool = pool.map_err(|error| EngineError::Threads(error.to_string()))?;
            self.count = Some(pool.current_num_threads());
            self.pool = Some(pool).filter(|_| !self.is_alone());
        }
        Ok(self.pool.as_ref())
    }
}
