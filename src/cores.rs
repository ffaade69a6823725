//! Starts threads on cores of their own.
//!
//! In a virtual machine, Linux often starts a thread on the core of its parent, and takes 10 ms and
//! more to move one of them. Many runs are over by then.

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// Enough for a thread that walks a tree of the deepest level that a file may have.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// The core of a thread that is about to start others.
#[derive(Clone, Copy)]
pub(crate) struct Home(#[cfg(target_os = "linux")] usize);

impl Home {
    pub(crate) fn here() -> Self {
        Self(
            #[cfg(target_os = "linux")]
            rustix::thread::sched_getcpu(),
        )
    }

    /// Moves the calling thread to another core, if it may use one. It stays free to move again.
    pub(crate) fn leave(self) {
        #[cfg(target_os = "linux")]
        if let Ok(allowed) = rustix::thread::sched_getaffinity(None)
            && self.0 < rustix::thread::CpuSet::MAX_CPU
        {
            let mut others = allowed;
            others.unset(self.0);
            for cores in [others, allowed] {
                let _only_a_hint = rustix::thread::sched_setaffinity(None, &cores);
            }
        }
    }
}

/// So many threads, or one for each core.
pub(crate) fn pool(count: Option<usize>) -> Result<ThreadPool, ThreadPoolBuildError> {
    let home = Home::here();
    let builder = ThreadPoolBuilder::new().num_threads(count.unwrap_or(0)).stack_size(STACK_BYTES);
    // The last stays, to use the core while the caller waits.
    let spread = move |index| {
        if index + 1 < rayon::current_num_threads() {
            home.leave();
        }
    };
    let pool = builder.start_handler(spread).build();
    // A thread can leave only once it has run.
    std::thread::yield_now();
    pool
}
