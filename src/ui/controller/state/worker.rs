//! The thread that goes to whichever generation is asked for.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::time::Instant;

use num_bigint::BigUint;

use super::frame::Frame;
use super::jobs::{Jobs, JumpNews, News, PROGRESS_INTERVAL, Reporter, Ticket};
use crate::simulation::replay::{EditLog, Replay};

struct Order {
    ticket: Ticket,
    log: EditLog,
    target: BigUint,
    keeps_checkpoints: bool,
}

pub(super) struct Worker {
    orders: Sender<Order>,
    jumps: Ticket,
}

impl Worker {
    pub(super) fn start(log: EditLog, jobs: &Jobs) -> io::Result<Self> {
        let ((orders, inbox), resources) = (mpsc::channel(), jobs.resources);
        jobs.spawn(move |reporter| {
            let mut replay = Replay::new(log, resources);
            inbox.iter().for_each(|order| carry_out(&mut replay, order, reporter));
        })?;
        Ok(Self { orders, jumps: Ticket::default() })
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
            Err(error) => JumpNews::Failed(error),
        };
        let is_over = !matches!(news, JumpNews::Passing(_));
        reporter.report(News::Jump(ticket.clone(), news));
        if is_over {
            break;
        }
    }
}
