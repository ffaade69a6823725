//! How a call is made: without the GIL, with room on the stack, within limits, and open to Ctrl-C.
//!
//! Only Python's main thread can learn of a signal. So the crate's question whether to cancel is
//! where the calling thread looks for one, and any other thread sees what that has found.

use std::cell::Cell;
use std::hint::black_box;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use life::Limits;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::within;
use crate::errors::{Error, Result};

/// Twice what the crate needs.
const STACK_BYTES: usize = 512 << 10;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    /// `None` on a thread that is not Python's.
    static NEXT_LOOK_FOR_SIGNALS: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Does work that cannot be interrupted. A panic becomes an error.
pub fn released<T: Send>(py: Python, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let caught = || panic::catch_unwind(AssertUnwindSafe(work));
    py.detach(|| stacker::maybe_grow(STACK_BYTES, 2 * STACK_BYTES, caught)).unwrap_or_else(
        |panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Err(Error::Other(format!("a bug in life: {text}")))
        },
    )
}

/// The name and the value of a keyword argument.
type Keyword<'py> = (String, Bound<'py, PyAny>);

/// The `threads` and the `max_memory` of a long call.
pub struct Work {
    limits: Limits,
    interrupt: Arc<Interrupt>,
}

impl Work {
    pub fn new(threads: Option<i128>, max_memory: Option<i128>) -> Result<Self> {
        // It asks the system for the process's limits.
        static DEFAULT: LazyLock<Limits> = LazyLock::new(Limits::default);

        let interrupt = Arc::<Interrupt>::default();
        let watched = Arc::clone(&interrupt);
        let mut limits = DEFAULT.clone().cancel_when(move || watched.has_come());
        if let Some(threads) = threads {
            limits = limits.threads(within("threads", threads, 1..=Limits::MAX_THREADS)?);
        }
        if let Some(bytes) = max_memory {
            limits = limits.max_memory(within("max_memory", bytes, 1..=usize::MAX)?);
        }
        Ok(Self { limits, interrupt })
    }

    /// Takes the two out of some keyword arguments, and gives the rest, but for those that are `None`.
    pub fn among(options: Option<Bound<PyDict>>) -> Result<(Self, Vec<Keyword>)> {
        let (mut threads, mut max_memory, mut rest) = (None, None, Vec::new());
        for (name, value) in options.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
            let name = name.extract()?;
            let number = || {
                value.extract().map_err(|error| Error::Python(error).in_argument(value.py(), name))
            };
            match name {
                "threads" => threads = number()?,
                "max_memory" => max_memory = number()?,
                name => rest.push((name.to_owned(), value)),
            }
        }
        Ok((Self::new(threads, max_memory)?, rest))
    }

    /// Also calls the work off once `time` has passed, which is no error.
    pub fn for_at_most(self, time: Duration) -> Self {
        let (watched, start) = (Arc::clone(&self.interrupt), Instant::now());
        let cancel = move || watched.has_come() || start.elapsed() >= time;
        Self { limits: self.limits.cancel_when(cancel), ..self }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Fails unless the limit and the system have room for so many items, of so many bytes each.
    pub fn check_room(&self, count: &life::BigUint, bytes: usize, items: &str) -> Result<()> {
        let total =
            usize::try_from(count * bytes).ok().filter(|&total| total <= self.limits.memory());
        let Some(total) = total else {
            return Err(Error::out_of_memory(format!("{count} {items} are over the memory limit")));
        };
        // An allocation that failed later would end the interpreter.
        let mut room = Vec::<u8>::new();
        let outcome = room.try_reserve_exact(total);
        black_box(room);
        outcome.map_err(|_| Error::no_room(format!("{count} {items}")))
    }

    /// A writer to `bytes` that keeps to the memory limit, and fails on Ctrl-C.
    pub fn writer<'a>(&'a self, bytes: &'a mut Vec<u8>) -> impl Write + 'a {
        Writer { work: self, bytes }
    }

    /// Does work that comes back to the calling thread every so often.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Limits) -> Result<T> + Send,
    ) -> Result<T> {
        NEXT_LOOK_FOR_SIGNALS.set(Some(Instant::now() + SIGNAL_INTERVAL));
        let outcome = released(py, || work(&self.limits));
        self.interrupt.take().map_or(outcome, |error| Err(error.into()))
    }

    /// Does work that waits for other threads. It gets one more, so that the caller can watch for signals.
    pub fn run_aside<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Limits) -> Result<T> + Send,
    ) -> Result<T> {
        self.run(py, |limits| {
            thread::scope(|scope| {
                let (running, end) = mpsc::channel::<()>();
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    let _until_the_end = running;
                    work(limits)
                });
                let worker = worker
                    .map_err(|cause| Error::Other(format!("no thread can start: {cause}")))?;
                while end.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    self.interrupt.has_come();
                }
                worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
            })
        })
    }

    /// One of the two, for work that is not always worth a thread.
    pub fn run_aside_if<T: Send>(
        &self,
        is_long: bool,
        py: Python,
        work: impl FnOnce(&Limits) -> Result<T> + Send,
    ) -> Result<T> {
        if is_long { self.run_aside(py, work) } else { self.run(py, work) }
    }
}

struct Writer<'a> {
    work: &'a Work,
    bytes: &'a mut Vec<u8>,
}

impl Write for Writer<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if self.work.interrupt.has_come() {
            return Err(io::Error::other("cancelled"));
        }
        if self.bytes.len() + more.len() > self.work.limits.memory() {
            let text = "the output is over the memory limit; raise max_memory";
            return Err(io::Error::new(io::ErrorKind::OutOfMemory, text));
        }
        self.bytes.try_reserve(more.len())?;
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What a signal's handler has raised.
#[derive(Default)]
struct Interrupt {
    has_come: AtomicBool,
    error: Mutex<Option<PyErr>>,
}

impl Interrupt {
    fn has_come(&self) -> bool {
        if NEXT_LOOK_FOR_SIGNALS.get().is_some_and(|next| next <= Instant::now()) {
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals())
                && let Ok(mut raised) = self.error.lock()
            {
                *raised = Some(error);
                self.has_come.store(true, Relaxed);
            }
            NEXT_LOOK_FOR_SIGNALS.set(Some(Instant::now() + SIGNAL_INTERVAL));
        }
        self.has_come.load(Relaxed)
    }

    fn take(&self) -> Option<PyErr> {
        self.has_come.swap(false, Relaxed).then(|| self.error.lock().ok()?.take())?
    }
}
