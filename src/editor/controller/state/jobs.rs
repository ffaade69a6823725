//! The threads that do whatever can take long, so that keys are always answered.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use num_bigint::BigUint;

use super::cutout::Cutout;
use super::error::{ClipboardError, EditorError};
use super::files::Save;
use super::frame::Frame;
use crate::engine::{Resources, RunError};
use crate::geometry::Bounds;

pub(crate) const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Tells the thread that draws that there is an event.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

pub(crate) enum JobEvent {
    Jump(CancelToken, JumpEvent),
    /// The progress of `identify`, or its answer.
    Identity(CancelToken, String),
    /// The end of a task that the user is waiting for.
    Finished(CancelToken, Result<Box<Finished>, EditorError>),
    Saved(Result<Box<Save>, EditorError>),
    Copied(CancelToken, CopiedText),
}

/// A copy as text for other programs, and the words to report it with.
pub(crate) struct CopiedText {
    pub text: Result<String, ClipboardError>,
    pub verb: &'static str,
    pub cells: String,
}

pub(crate) enum JumpEvent {
    Passing(BigUint),
    Arrived(Box<Frame>),
    Failed(RunError),
}

pub(crate) enum Finished {
    Opened {
        frame: Frame,
        path: Option<PathBuf>,
        warnings: Vec<String>,
    },
    Edited {
        frame: Frame,
        selection: Bounds,
    },
    /// What is to float in the place of what does.
    Stepped(Cutout),
    PictureSaved {
        path: PathBuf,
        warning: Option<String>,
    },
}

/// A job goes on while its token is current. Renewing any token of a series cancels all the
/// earlier ones, so only the latest job of a kind survives.
#[derive(Clone, Default)]
pub(crate) struct CancelToken {
    number: u64,
    latest: Arc<AtomicU64>,
}

impl CancelToken {
    pub(crate) fn renew(&self) -> Self {
        Self { number: self.latest.fetch_add(1, Relaxed) + 1, latest: Arc::clone(&self.latest) }
    }

    pub(crate) fn is_current(&self) -> bool {
        self.latest.load(Relaxed) == self.number
    }
}

#[derive(Clone)]
pub(crate) struct Reporter {
    sender: Sender<JobEvent>,
    wake: Wake,
}

impl Reporter {
    pub(crate) fn report(&self, event: JobEvent) {
        if self.sender.send(event).is_ok() {
            (self.wake)();
        }
    }
}

pub(crate) struct Jobs {
    reporter: Reporter,
    pub events: Receiver<JobEvent>,
    pub resources: Resources,
    pub explain: fn(&RunError) -> String,
    /// The series of the jobs that a dialog waits for.
    pub awaited: CancelToken,
}

impl Jobs {
    pub(crate) fn new(resources: Resources, explain: fn(&RunError) -> String, wake: Wake) -> Self {
        let (sender, events) = mpsc::channel();
        Self {
            reporter: Reporter { sender, wake },
            events,
            resources,
            explain,
            awaited: CancelToken::default(),
        }
    }

    /// Runs a job on a thread of its own.
    pub(crate) fn spawn(&self, job: impl FnOnce(&Reporter) + Send + 'static) -> io::Result<()> {
        let reporter = self.reporter.clone();
        thread::Builder::new().spawn(move || job(&reporter)).map(drop)
    }
}
