//! Work sharing: an idle worker opens its mailbox, and a busy one leaves some nodes there.
//!
//! A mailbox is a one-message channel with one receiver, its owner, and many senders:
//!
//! | from | to | by | ordering |
//! |---|---|---|---|
//! | `BUSY` | open | the owner asks | release: it has finished reading the last message |
//! | open | `BUSY` | the owner withdraws | relaxed: nothing is passed |
//! | open | `FILLING` | one sender wins a compare-and-swap | acquire, before it writes |
//! | `FILLING` | `FILLED` | that sender | release, after it has written |
//! | `FILLED` | `BUSY` | the owner receives | acquire, before it reads |
//!
//! So only one thread at a time touches the message, and each sees what the one before did.

use super::atomic::Ordering::{Acquire, Relaxed, Release};
use super::atomic::{AtomicBool, AtomicU32};
use super::memory::PAGE;
use super::node::Id;

/// With its three other words, a mailbox fills two pages.
const CAPACITY: usize = 2 * PAGE / size_of::<Id>() - 3;

// The states of a mailbox. Any other means open, and is the highest level of node that its owner takes.
const BUSY: u32 = 0;
const FILLING: u32 = 1;
const FILLED: u32 = 2;

/// A short message lies in the same cache line as the state.
#[repr(C, align(128))]
pub(super) struct Mailbox {
    state: AtomicU32,
    level: AtomicU32,
    count: AtomicU32,
    nodes: [AtomicU32; CAPACITY],
}

impl Default for Mailbox {
    fn default() -> Self {
        let zero = || AtomicU32::new(0);
        Self { state: zero(), level: zero(), count: zero(), nodes: std::array::from_fn(|_| zero()) }
    }
}

impl Mailbox {
    /// Asks for nodes of up to this level, unless a message is here or on its way.
    pub(super) fn ask(&self, level: u32) {
        if self.state.load(Relaxed) == BUSY {
            self.state.store(level, Release);
        }
    }

    /// Takes the request back. It is too late if a message is here or on its way.
    pub(super) fn withdraw(&self, level: u32) -> bool {
        self.state.compare_exchange(level, BUSY, Relaxed, Relaxed).is_ok()
    }

    /// Moves the nodes to `stack`, if any have come, and gives their level.
    pub(super) fn receive(&self, stack: &mut Vec<Id>) -> Option<u32> {
        if self.state.load(Acquire) != FILLED {
            return None;
        }
        let nodes = &self.nodes[..self.count.load(Relaxed) as usize];
        stack.extend(nodes.iter().map(|node| node.load(Relaxed)));
        self.state.store(BUSY, Relaxed);
        Some(self.level.load(Relaxed))
    }

    /// Once no thread is at work.
    pub(super) fn clear(&mut self) {
        self.state.store(BUSY, Relaxed);
    }
}

/// What the workers of one attempt share.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Mailboxes<'a> {
    all: &'a [Mailbox],
    is_over: AtomicBool,
    /// No thread times out, so work goes to a helper however seldom that runs.
    #[cfg(test)]
    is_forced: AtomicBool,
}

impl<'a> Mailboxes<'a> {
    pub(super) fn new(all: &'a [Mailbox]) -> Self {
        Self { all, ..Self::default() }
    }

    pub(super) fn size(&self) -> usize {
        self.all.len().max(1)
    }

    /// Sends these nodes, or as many of the last as fit, to an idle worker. Says how many went.
    #[inline]
    pub(super) fn send(&self, nodes: &[Id], level: u32) -> usize {
        let is_won = |mailbox: &&Mailbox| {
            let state = mailbox.state.load(Relaxed);
            state >= level
                && mailbox.state.compare_exchange(state, FILLING, Acquire, Relaxed).is_ok()
        };
        let Some(mailbox) = self.all.iter().find(is_won) else { return 0 };
        let sent = &nodes[nodes.len().saturating_sub(CAPACITY)..];
        mailbox.nodes.iter().zip(sent).for_each(|(at, &node)| at.store(node, Relaxed));
        mailbox.level.store(level, Relaxed);
        mailbox.count.store(sent.len() as u32, Relaxed);
        mailbox.state.store(FILLED, Release);
        sent.len()
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }
}

#[cfg(test)]
impl Mailboxes<'_> {
    /// Has every helper ask for work from the start, and all threads wait until one has done some.
    pub(super) fn force_hand_over(&self, level: u32) {
        self.all[1..].iter().for_each(|mailbox| mailbox.ask(level));
        self.is_forced.store(true, Relaxed);
    }

    pub(super) fn note_work(&self, mailbox: Option<&Mailbox>) {
        if mailbox.is_some_and(|mailbox| !std::ptr::eq(mailbox, &self.all[0])) {
            self.is_forced.store(false, Relaxed);
        }
    }

    pub(super) fn is_forced(&self) -> bool {
        self.is_forced.load(Relaxed)
    }
}

/// Ends the attempt for all when one thread leaves it, even by a panic.
pub(super) struct EndOnDrop<'a>(pub &'a Mailboxes<'a>);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
    }
}
