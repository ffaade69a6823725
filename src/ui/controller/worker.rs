//! The threads that do whatever can take long, so that keys are always answered.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::saving::Saved;
use crate::document::Document;
use crate::engine::{Resources, STACK_BYTES};
use crate::geometry::Bounds;
use crate::simulation::replay::{EditLog, Replay};

pub(super) const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Tells the thread that draws that there is news.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// A generation, measured and ready to draw.
#[derive(Clone)]
pub(super) struct Frame {
    pub document: Document,
    pub population: BigUint,
    pub bounds: Option<Bounds>,
}

impl Frame {
    pub(super) fn new(document: Document) -> Self {
        document.pattern().prepare_to_paint();
        Self {
            population: document.pattern().population(),
            bounds: document.pattern().bounds(),
            document,
        }
    }
}

pub(super) enum News {
    Jump(Ticket, JumpNews),
    /// How the search for what the pattern is stands, or how it ended.
    Identity(Ticket, String),
    Saved(Result<Box<Saved>, String>),
    Copied(Result<String, String>),
}

pub(super) enum JumpNews {
    Passing(BigUint),
    Arrived(Box<Frame>),
    Failed(String),
}

/// The right to go on with a job, until the next ticket of its series is issued.
#[derive(Clone, Default)]
pub(super) struct Ticket {
    number: u64,
    latest: Arc<AtomicU64>,
}

impl Ticket {
    pub(super) fn next(&self) -> Self {
        Self { number: self.latest.fetch_add(1, Relaxed) + 1, latest: Arc::clone(&self.latest) }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.latest.load(Relaxed) == self.number
    }
}

struct Order {
    ticket: Ticket,
    log: EditLog,
    target: BigUint,
    keeps_checkpoints: bool,
}

#[derive(Clone)]
pub(super) struct Reporter {
    sender: Sender<News>,
    wake: Wake,
}

impl Reporter {
    pub(super) fn report(&self, news: News) {
        if self.sender.send(news).is_ok() {
            (self.wake)();
        }
    }

    /// Runs a job on a thread of its own.
    pub(super) fn spawn(&self, job: impl FnOnce(&Self) + Send + 'static) -> io::Result<()> {
        let reporter = self.clone();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || job(&reporter)).map(drop)
    }
}

pub(super) struct Worker {
    orders: Sender<Order>,
    jumps: Ticket,
    pub reporter: Reporter,
    pub news: Receiver<News>,
}

impl Worker {
    pub(super) fn start(log: EditLog, resources: Resources, wake: Wake) -> io::Result<Self> {
        let ((orders, inbox), (sender, news)) = (mpsc::channel(), mpsc::channel());
        let reporter = Reporter { sender, wake };
        reporter.spawn(move |reporter| {
            let mut replay = Replay::new(log, resources);
            inbox.iter().for_each(|order| carry_out(&mut replay, order, reporter));
        })?;
        Ok(Self { orders, jumps: Ticket::default(), reporter, news })
    }

    /// Replaces the jump under way, if there is one.
    pub(super) fn send_to(&self, log: &EditLog, target: BigUint, keeps_checkpoints: bool) {
        let _ = self.orders.send(Order {
            ticket: self.jumps.next(),
            log: log.clone(),
            target,
            keeps_checkpoints,
        });
    }

    pub(super) fn cancel(&self) {
        self.jumps.next();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn carry_out(replay: &mut Replay, order: Order, reporter: &Reporter) {
    let Order { ticket, log, target, keeps_checkpoints } = order;
    replay.follow(log);
    while ticket.is_valid() {
        let deadline = Instant::now() + PROGRESS_INTERVAL;
        let news = match replay
            .seek(&target, keeps_checkpoints, &|| !ticket.is_valid() || Instant::now() >= deadline)
        {
            Ok(None) => JumpNews::Passing(replay.generation_estimate()),
            Ok(Some(document)) => JumpNews::Arrived(Box::new(Frame::new(document))),
            Err(error) => JumpNews::Failed(error.to_string()),
        };
        let is_over = !matches!(news, JumpNews::Passing(_));
        reporter.report(News::Jump(ticket.clone(), news));
        if is_over {
            break;
        }
    }
}
