//! Starts threads: as many as the process's limits allow, and on cores of their own.
//!
//! In a virtual machine, Linux often starts a thread on the core of its parent, and takes 10 ms and
//! more to move one of them. Many runs are over by then.

use std::sync::mpsc;
use std::thread::{self, Scope};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The address space that glibc reserves for the heap of a thread. Its stack is small beside them.
const BYTES_PER_THREAD: usize = 64 << 20;

/// What a memory limit may be under `ulimit -v` and `ulimit -d`: a quarter of the lesser.
/// Arrays that grow reserve up to twice their use, and threads get the last quarter.
fn address_share() -> Option<usize> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
        usize::try_from(limits.into_iter().flatten().min()? / 4).ok()
    }
    #[cfg(not(unix))]
    None
}

/// A memory limit, cut to its share of the addresses. Past that, an allocation would fail and
/// abort the program.
pub(crate) fn addressable(bytes: usize) -> usize {
    address_share().map_or(bytes, |share| share.min(bytes))
}

/// The threads that there is address space for, if that is limited.
pub(crate) fn most_threads() -> Option<usize> {
    address_share().map(|bytes| (bytes / BYTES_PER_THREAD).max(1))
}

/// The threads to use: those that are wanted, or one for each core, up to [`most_threads`].
pub(crate) fn count(wanted: Option<usize>) -> usize {
    let all = || thread::available_parallelism().map_or(1, usize::from);
    wanted.unwrap_or_else(all).min(most_threads().unwrap_or(usize::MAX))
}

/// Starts a thread for each of these jobs, which take their work from one queue, until one cannot
/// start. If none can, the caller does the first job.
pub(crate) fn spawn_all<'scope, Job: FnOnce() + Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    jobs: impl IntoIterator<Item = Job>,
) {
    for (started, job) in jobs.into_iter().enumerate() {
        // A thread that fails to start would drop its job, so it is sent the job once it runs.
        let (sender, receiver) = mpsc::channel::<Job>();
        let work = move || receiver.into_iter().for_each(|job| job());
        match thread::Builder::new().spawn_scoped(scope, work) {
            Ok(_) => sender.send(job).expect("the thread waits for its job"),
            Err(_) if started == 0 => return job(),
            Err(_) => return,
        }
    }
}

/// The core of a thread that is about to start others.
#[derive(Clone, Copy)]
pub(crate) struct ParentCore(#[cfg(target_os = "linux")] usize);

impl ParentCore {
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

/// A pool of [`count`] threads, or of fewer if they cannot start; none if it would have only one.
pub(crate) fn pool(wanted: Option<usize>) -> Option<ThreadPool> {
    let parent_core = ParentCore::here();
    let start = |count: usize| {
        // The last stays on the parent's core, to use it while the caller waits.
        let spread = move |index| {
            if index + 1 < count {
                parent_core.leave();
            }
        };
        ThreadPoolBuilder::new().num_threads(count).start_handler(spread).build().ok()
    };
    let counts = std::iter::successors(Some(count(wanted)), |count| Some(count / 2));
    let pool = counts.take_while(|&count| count > 1).find_map(start)?;
    // A thread can leave only once it has run.
    thread::yield_now();
    Some(pool)
}
