//! A limit on the memory that a job's parts take between them.

use std::sync::Arc;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

/// Bytes that all clones spend from. The default has no limit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget(Option<Arc<AtomicIsize>>);

impl Budget {
    pub(crate) fn of(bytes: usize) -> Self {
        Self(Some(Arc::new(signed(bytes).into())))
    }

    /// Says whether there was enough. Once there was not, the budget stays overdrawn.
    pub(crate) fn spend(&self, bytes: usize) -> bool {
        let Some(left) = &self.0 else { return true };
        let less = |left: isize| Some(left.saturating_sub(signed(bytes)));
        left.fetch_update(Relaxed, Relaxed, less).is_ok_and(|left| left >= signed(bytes))
    }

    /// Says whether so many bytes can be held for a while. If not, the budget is overdrawn.
    #[inline]
    pub(crate) fn require(&self, bytes: usize) -> bool {
        self.0.as_ref().is_none_or(|left| left.load(Relaxed) >= signed(bytes) || self.spend(bytes))
    }

    pub(crate) fn is_overdrawn(&self) -> bool {
        self.0.as_ref().is_some_and(|left| left.load(Relaxed) < 0)
    }
}

/// The most that a hash table of so many entries takes: it is held twice while it grows.
pub(crate) fn table_bytes<Entry>(entries: usize) -> usize {
    3 * entries * size_of::<Entry>()
}

fn signed(bytes: usize) -> isize {
    bytes.try_into().unwrap_or(isize::MAX)
}
