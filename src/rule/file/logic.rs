//! A rule file in the form that gives a cell's next state. That can take far more memory than the
//! file, so it is compiled when it is needed, and dropped when it is not.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::transitions::Transitions;
use super::tree::Tree;
use crate::rule::State;

/// Unused logic is kept for its next use, until more is compiled beside so many bytes of it.
const SPARE_BYTES: usize = 4 << 20;

static RECENT: Mutex<Vec<Arc<Logic>>> = Mutex::new(Vec::new());

#[derive(Debug)]
pub(crate) enum Logic {
    Tree(Tree),
    /// A table whose tree would be too large.
    Transitions(Transitions),
}

impl Logic {
    /// Every state must be one of the rule's.
    #[inline]
    pub(crate) fn next(&self, around: &[State; 9]) -> State {
        match self {
            Self::Tree(tree) => tree.next(around),
            Self::Transitions(transitions) => transitions.next(around),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Tree(tree) => tree.bytes(),
            Self::Transitions(transitions) => transitions.bytes(),
        }
    }
}

/// The logic of one file, for as long as it is in use or recent.
#[derive(Debug, Default)]
pub(super) struct Cache(Mutex<Weak<Logic>>);

impl Cache {
    pub(super) fn get_or_compile(&self, compile: impl FnOnce() -> Logic) -> Arc<Logic> {
        let mut cached = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        cached.upgrade().unwrap_or_else(|| {
            let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
            if recent.iter().map(|logic| logic.bytes()).sum::<usize>() > SPARE_BYTES {
                recent.clear();
            }
            let logic = Arc::new(compile());
            recent.push(logic.clone());
            *cached = Arc::downgrade(&logic);
            logic
        })
    }
}
