//! An engine's own thread pool, started only once there is work for them.

use rayon::ThreadPool;

use crate::engine::cores;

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

    /// Whether it is known that there is only the caller's thread.
    pub(super) fn is_alone(&self) -> bool {
        self.is_alone
    }

    /// Whether the engine has had work for more than one since this was last asked.
    pub(super) fn were_wanted(&mut self) -> bool {
        std::mem::take(&mut self.were_wanted)
    }

    /// The pool, unless it would have one thread.
    pub(super) fn pool(&mut self) -> Option<&ThreadPool> {
        self.were_wanted = true;
        if self.pool.is_none() && !self.is_alone {
            self.pool = cores::pool(self.count);
            self.is_alone = self.pool.is_none();
        }
        self.pool.as_ref()
    }
}
