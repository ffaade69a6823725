//! The literals that are true so far, with all that they imply.

use super::network::{CONFLICT, Literal, Network, Use};

/// Uses are applied this many at a time, so that the loop over them is seldom mispredicted.
const BATCH: usize = 12;

/// A network laid out for propagation.
pub struct Wiring<'a> {
    network: &'a Network,
    batches: Vec<[Use; BATCH]>,
    /// For each literal, and one more.
    starts: Vec<u32>,
}

impl<'a> Wiring<'a> {
    pub fn new(network: &'a Network) -> Self {
        let (mut batches, mut starts) = (Vec::new(), vec![0]);
        for uses in &network.uses {
            for chunk in uses.chunks(BATCH) {
                let mut batch = [Use::NONE; BATCH];
                batch[..chunk.len()].copy_from_slice(chunk);
                batches.push(batch);
            }
            starts.push(batches.len() as u32);
        }
        Self { network, batches, starts }
    }

    fn uses(&self, literal: Literal) -> &[[Use; BATCH]] {
        &self.batches
            [self.starts[literal.index()] as usize..self.starts[literal.index() + 1] as usize]
    }
}

#[derive(Clone)]
pub struct Trail<'a> {
    wiring: &'a Wiring<'a>,
    /// For each literal.
    is_true: Vec<bool>,
    descriptors: Vec<u32>,
    /// In the order in which they became true.
    literals: Vec<Literal>,
    /// Room for the constraints that may imply something.
    queue: Vec<u32>,
}

impl<'a> Trail<'a> {
    pub fn new(wiring: &'a Wiring) -> Self {
        Self {
            wiring,
            is_true: vec![false; wiring.network.uses.len()],
            descriptors: wiring.network.descriptors.clone(),
            literals: Vec::new(),
            queue: vec![0; wiring.batches.len() * BATCH],
        }
    }

    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }

    pub fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    pub fn is_known(&self, literal: Literal) -> bool {
        self.is_true(literal) | self.is_true(!literal)
    }

    /// Makes an unknown literal true, with all that follows. Says whether no constraint broke.
    pub fn assume(&mut self, mut literal: Literal) -> bool {
        let network = self.wiring.network;
        let (table, descriptors) = (&network.implications[..], &mut self.descriptors[..]);
        let queue = &mut self.queue[..];
        let (mut head, mut tail) = (0, 0);
        loop {
            self.is_true[literal.index()] = true;
            self.literals.push(literal);
            let mut all = 0;
            for batch in self.wiring.uses(literal) {
                for used in batch {
                    let descriptor = &mut descriptors[used.constraint as usize];
                    *descriptor -= used.change;
                    let implications = table[*descriptor as usize];
                    all |= implications;
                    // Without a branch, which would often be mispredicted.
                    queue[tail] = used.constraint;
                    tail += usize::from(implications != 0);
                }
            }
            if all & CONFLICT != 0 {
                return false;
            }
            literal = loop {
                if head == tail {
                    return true;
                }
                let constraint = queue[head] as usize;
                head += 1;
                let implications = table[descriptors[constraint] as usize];
                // One is enough: if the constraint implies more, that queues it again.
                if implications != 0 {
                    let bit = implications.trailing_zeros() as usize;
                    break network.literals[constraint][bit / 2].negated_if(bit % 2 == 1);
                }
            };
        }
    }

    /// Forgets all but the first `length` literals.
    pub fn truncate(&mut self, length: usize) {
        let descriptors = &mut self.descriptors[..];
        for literal in self.literals.drain(length..) {
            self.is_true[literal.index()] = false;
            for batch in self.wiring.uses(literal) {
                for used in batch {
                    descriptors[used.constraint as usize] += used.change;
                }
            }
        }
    }
}
