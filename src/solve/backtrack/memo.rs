//! What came of the parts of the search that are done.
//!
//! When the first bits of the order are decided, the rest depends only on their border: those of
//! them that share a constraint with a later bit.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::network::{Literal, Network};
use super::trail::Trail;

/// A border of more bits would hardly ever recur, and a key has no room for it.
const MAX_BORDER: usize = 96;
/// With the spare slots of the table, and the old table while it grows.
const BYTES_PER_ENTRY: usize = 128;

/// Bounds on a population. They cross if there is none.
#[derive(Clone, Copy)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

impl Span {
    pub const EMPTY: Self = Self { least: i64::MAX / 2, most: i64::MIN / 2 };

    pub fn union(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn meets(self, other: Self) -> bool {
        self.least.max(other.least) <= self.most.min(other.most)
    }

    pub fn moved(self, by: i64) -> Self {
        Self { least: self.least + by, most: self.most + by }
    }
}

/// The border before each place in the order, where it is short.
pub struct Borders(Vec<Option<Box<[Literal]>>>);

impl Borders {
    pub fn new(network: &Network, order: &[Literal]) -> Self {
        let mut places = vec![0; network.uses.len() / 2];
        for (place, literal) in order.iter().enumerate() {
            places[literal.bit()] = place;
        }
        let mut leaving = vec![Vec::new(); order.len()];
        for &literal in order {
            let uses = network.uses[literal.index()].iter();
            let others = uses.flat_map(|used| network.literals[used.constraint as usize]);
            let last = others.map(|other| places[other.bit()]).max();
            leaving[last.unwrap_or(places[literal.bit()])].push(literal);
        }
        let (mut borders, mut border) = (Vec::new(), BTreeSet::new());
        for (&literal, leaving) in order.iter().zip(leaving) {
            borders.push((border.len() <= MAX_BORDER).then(|| border.iter().copied().collect()));
            border.insert(literal);
            for literal in &leaving {
                border.remove(literal);
            }
        }
        Self(borders)
    }
}

/// A place in the order, and the values on its border.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([u64; 2]);

/// For each key, the live cells that its solutions add to those that are known.
pub struct Memo<'a> {
    borders: &'a Borders,
    spans: FxHashMap<Key, Span>,
    capacity: usize,
}

impl<'a> Memo<'a> {
    pub fn new(borders: &'a Borders, bytes: usize) -> Self {
        Self { borders, spans: FxHashMap::default(), capacity: bytes / BYTES_PER_ENTRY }
    }

    pub fn key(&self, place: usize, trail: &Trail) -> Option<Key> {
        let border = self.borders.0.get(place)?.as_ref()?;
        let values = border.iter().fold(0, |bits, &it| bits << 1 | u128::from(trail.is_true(it)));
        Some(Key([values as u64, (values >> 64) as u64 | (place as u64) << 32]))
    }

    pub fn get(&self, key: Key) -> Option<Span> {
        self.spans.get(&key).copied()
    }

    pub fn insert(&mut self, key: Key, span: Span) {
        if self.spans.len() >= self.capacity {
            self.spans.clear();
        }
        self.spans.insert(key, span);
    }
}
