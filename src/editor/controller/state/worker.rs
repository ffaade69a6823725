//! The thread that goes to whichever generation is asked for.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::time::Instant;

use num_bigint::BigUint;

use super::frame::Frame;
use super::jobs::{CancelToken, JobEvent, Jobs, JumpEvent, PROGRESS_INTERVAL, Reporter};
use crate::engine::simulation::replay::{EditLog, Replay};

struct Request {
    token: CancelToken,
    log: EditLog,
    target: BigUint,
    keeps_checkpoints: bool,
}

pub(super) struct Worker {
    requests: Sender<Request>,
    jumps: CancelToken,
}

impl Worker {
    pub(super) fn start(log: EditLog, jobs: &Jobs) -> io::Result<Self> {
        let ((requests, inbox), resources) = (mpsc::channel(), jobs.resources);
        jobs.spawn(move |reporter| {
            let mut replay = Replay::new(log, resources);
            inbox.iter().for_each(|request| run_jump(&mut replay, request, reporter));
        })?;
        Ok(Self { requests, jumps: CancelToken::default() })
    }

    /// Replaces the jump under way, if there is one.
    pub(super) fn send_to(&self, log: &EditLog, target: BigUint, keeps_checkpoints: bool) {
        let _ = self.requests.send(Request {
            token: self.jumps.renew(),
            log: log.clone(),
            target,
            keeps_checkpoints,
        });
    }

    pub(super) fn cancel(&self) {
        self.jumps.renew();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn run_jump(replay: &mut Replay, request: Request, reporter: &Reporter) {
    let Request { token, log, target, keeps_checkpoints } = request;
    replay.follow(log);
    while token.is_current() {
        let deadline = Instant::now() + PROGRESS_INTERVAL;
        let event = match replay
            .seek(&target, keeps_checkpoints, &|| !token.is_current() || Instant::now() >= deadline)
        {
            Ok(None) => JumpEvent::Passing(replay.generation_estimate()),
            Ok(Some(document)) => JumpEvent::Arrived(Box::new(Frame::new(document))),
            Err(error) => JumpEvent::Failed(error),
        };
        let is_over = !matches!(event, JumpEvent::Passing(_));
        reporter.report(JobEvent::Jump(token.clone(), event));
        if is_over {
            break;
        }
    }
}
