//! One generation of boards that lie on top of each other: a byte is a cell, and each of its bits
//! belongs to another board. A cell's neighbours are then loads at other offsets, and no shifts.

use std::sync::Arc;

use super::circuit::{CELLS, Circuit};
use super::compiled::Recent;
use super::logic::{FromSums, Life, Sum, Totalistic};
use super::synthesis::synthesise;
use super::vector::Wide;
use super::{Job, Vector};
use crate::rule::Table;

const VECTOR_BYTES: usize = 64;

/// The vectors that go through a gate together, to pay for choosing its operation.
const GATE_VECTORS: usize = 4;

/// A step reads and writes up to so many bytes past the end of its cells.
pub(crate) const OVERRUN: usize = GATE_VECTORS * VECTOR_BYTES;

#[derive(Clone)]
pub(crate) struct SlicedRule(Way);

#[derive(Clone)]
enum Way {
    Life,
    Totalistic(Totalistic),
    Gates(Arc<Circuit>),
}

impl SlicedRule {
    pub(crate) fn new(table: &Table) -> Self {
        static KNOWN: Recent<Table, Arc<Circuit>> = Recent::new();

        Self(match table {
            _ if *table == Table::LIFE => Way::Life,
            _ if table.is_totalistic() => Way::Totalistic(Totalistic::new(table)),
            _ => Way::Gates(KNOWN.get_or_make(*table, || Arc::new(synthesise(table)))),
        })
    }
}

pub(crate) struct SlicedStep<'a> {
    pub rule: &'a SlicedRule,
    /// From the top left neighbour of the first cell on.
    pub from: &'a [u8],
    /// From the first cell on.
    pub to: &'a mut [u8],
    /// The bytes from a row to the next.
    pub stride: usize,
    /// The bytes to step.
    pub length: usize,
}

impl Job for SlicedStep<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        match &self.rule.0 {
            Way::Life => self.through_adders::<V>(&Life),
            Way::Totalistic(rule) => self.through_adders::<V>(&rule),
            Way::Gates(circuit) => self.through_gates::<V>(circuit),
        }
    }
}

impl SlicedStep<'_> {
    #[inline(always)]
    fn through_adders<V: Vector>(self, rule: &impl FromSums) {
        for at in (0..self.length).step_by(VECTOR_BYTES) {
            let above = &self.from[at..];
            let (middle, below) = (&above[self.stride..], &above[2 * self.stride..]);
            let sums = [sum_across(above), sum_across(middle), sum_across(below)];
            store(rule.next(load::<V>(&middle[1..]), sums), &mut self.to[at..]);
        }
    }

    #[inline(always)]
    fn through_gates<V: Vector>(self, circuit: &Circuit) {
        let mut wires = vec![Wide([V::splat(0); GATE_VECTORS]); CELLS + circuit.gates.len()];
        for at in (0..self.length).step_by(OVERRUN) {
            for (place, wire) in wires[..CELLS].iter_mut().enumerate() {
                let cells = &self.from[at + place / 3 * self.stride + place % 3..];
                for (index, vector) in wire.0.iter_mut().enumerate() {
                    *vector = load(&cells[index * VECTOR_BYTES..]);
                }
            }
            for (wire, gate) in (CELLS..).zip(&circuit.gates) {
                wires[wire] = gate.op.apply(wires[gate.inputs[0]], wires[gate.inputs[1]]);
            }
            for (index, &vector) in wires[circuit.output].0.iter().enumerate() {
                store(vector, &mut self.to[at + index * VECTOR_BYTES..]);
            }
        }
    }
}

#[inline(always)]
fn sum_across<V: Vector>(row: &[u8]) -> Sum<V> {
    let row = &row[..VECTOR_BYTES + 2];
    V::add(load(row), load(&row[1..]), load(&row[2..]))
}

#[inline(always)]
fn load<V: Vector>(cells: &[u8]) -> V {
    let (bytes, mut lanes) = (cells[..VECTOR_BYTES].as_chunks().0, [0; 8]);
    for lane in 0..8 {
        lanes[lane] = u64::from_ne_bytes(bytes[lane]);
    }
    V::load(&lanes)
}

#[inline(always)]
fn store<V: Vector>(vector: V, cells: &mut [u8]) {
    let (bytes, lanes) = (cells[..VECTOR_BYTES].as_chunks_mut().0, vector.lanes());
    for lane in 0..8 {
        bytes[lane] = lanes[lane].to_ne_bytes();
    }
}
