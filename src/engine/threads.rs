//! An engine's own threads, started only once there is work for them.

use rayon::ThreadPool;

use super::EngineError;
use crate::cores;

pub(crate) struct Threads {
    /// `None` for all cores.
    count: Option<usize>,
    pool: Option<ThreadPool>,
    is_alone: bool,
    were_wanted: bool,
}

impl Threads {
    pub(super) fn new(count: Option<usize>) -> Self {
        Self { count, pool: None, is_alone: count == Some(1), were_wanted: false }
    }

    pub(super) fn set_count(&mut self, count: Option<usize>) {
        if count != self.count {
            *self = Self::new(count);
        }
    }

    /// Whether it is known that there is only the caller's.
    pub(super) fn is_alone(&self) -> bool {
        self.is_alone
    }

    /// Whether the engine has had work for more than one since this was last asked.
    pub(super) fn were_wanted(&mut self) -> bool {
        std::mem::take(&mut self.were_wanted)
    }

    /// The pool, unless it would have one thread.
    pub(super) fn pool(&mut self) -> Result<Option<&ThreadPool>, EngineError> {
        self.were_wanted = true;
        if self.pool.is_none() && !self.is_alone {
            let pool =
                cores::pool(self.count).map_err(|error| EngineError::Threads(error.to_string()))?;
            self.is_alone = pool.current_num_threads() == 1;
            self.pool = Some(pool).filter(|_| !self.is_alone);
        }
        Ok(self.pool.as_ref())
    }
}
