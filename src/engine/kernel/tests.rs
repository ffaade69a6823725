use std::sync::Arc;

use super::circuit::{CELLS, Circuit};
use super::interpreter::Interpreter;
use super::synthesis::synthesise;
use super::*;
use crate::pattern::random::Random;
use crate::rule::{Neighbourhood, OFFSETS, Rule};

fn table(rule: &str) -> Table {
    rule.parse::<Rule>().unwrap().tables().unwrap()[0]
}

/// Tables that need no gate or nearly none, and so many each of totalistic, isotropic and any others.
fn tables(seed: u64, count: usize) -> Vec<Table> {
    let mut tables = vec![
        Table::from_fn(|_| false),
        Table::from_fn(|cells| cells != 0),
        Table::from_fn(|cells| cells == 0o777),
        Table::from_fn(|cells| cells.count_ones() % 2 == 1),
    ];
    tables.extend((0..CELLS).map(|cell| Table::from_fn(|cells| cells >> cell & 1 == 1)));
    tables.extend(["B2/S34H", "B13/S024V"].map(table));
    let mut random = Random::new(seed);
    for share in [0.5, 0.03, 0.2, 0.9].into_iter().cycle().take(count) {
        for is_totalistic in [true, false] {
            tables.push(Rule::random(&mut random, is_totalistic, share).tables().unwrap()[0]);
        }
        tables.push(Table::from_fn(|cells| cells != 0 && random.chance(share)));
    }
    tables
}

fn lives(circuit: &Circuit, cells: Neighbourhood) -> bool {
    let mut wires = Vec::from_iter((0..CELLS).map(|cell| cells >> cell & 1 == 1));
    for gate in &circuit.gates {
        wires.push(gate.op.apply(wires[gate.inputs[0]], wires[gate.inputs[1]]));
    }
    wires[circuit.output]
}

/// A generation, cell by cell, of all but the block's rim.
fn plain_step(table: &Table, block: &Block) -> Block {
    let mut next = Block::default();
    for (x, y) in (1..63).flat_map(|y| (1..63).map(move |x| (x, y))) {
        let cell = |(dx, dy): (i32, i32)| block.row((y + dy) as usize) >> (x + dx) & 1;
        let cells = OFFSETS.into_iter().rev().fold(0, |cells, offset| 2 * cells + cell(offset));
        *next.row_mut(y as usize) |= u64::from(table.lives(cells as Neighbourhood)) << x;
    }
    next
}

/// What so many generations leave unspoilt.
fn middle(block: &Block, margin: usize) -> Vec<u64> {
    (margin..SIDE - margin).map(|y| block.row(y) << margin >> (2 * margin)).collect()
}

#[test]
fn a_circuit_agrees_with_its_table_on_every_neighbourhood() {
    for table in tables(1, 60) {
        let circuit = synthesise(&table);
        assert_eq!(Table::from_fn(|cells| lives(&circuit, cells)), table);
    }
}

#[test]
fn circuits_are_small() {
    // Adding up eight neighbours takes 26 gates, and a decision diagram up to 141 decisions of three.
    for (rule, most) in [("B36/S23", 36), ("B3678/S34678", 40), ("B3/S2-i34q", 45)] {
        let gates = synthesise(&table(rule)).gates.len();
        assert!(gates <= most, "{rule}: {gates}");
    }
    for table in tables(2, 4) {
        let gates = synthesise(&table).gates.len();
        assert!(gates <= 200, "{table:?}: {gates}");
    }
}

#[test]
fn every_way_to_run_a_table_agrees_with_a_plain_stepper() {
    let mut random = Random::new(3);
    for table in tables(4, 16) {
        let soup = Block([(); 8].map(|()| [(); 8].map(|()| random.next())));
        let circuit = synthesise(&table);
        let interpreted = Compiled::Interpreted(Arc::new(Interpreter::new(&circuit)));
        let mut expected = soup;
        for generations in 0..4 {
            for (name, vectors) in VectorLevel::available() {
                for compiled in [&interpreted, &Compiled::of(&table, vectors)] {
                    let mut block = soup;
                    compiled.step(vectors, &mut block, generations as u32);
                    let (found, expected) =
                        (middle(&block, generations), middle(&expected, generations));
                    assert_eq!(found, expected, "{table:?} on {name} for {generations}");
                }
            }
            expected = plain_step(&table, &expected);
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_gets_native_code_for_any_table() {
    for (_, vectors) in VectorLevel::available().filter(|(name, _)| *name == "avx2") {
        for table in tables(5, 4) {
            assert!(matches!(Compiled::of(&table, vectors), Compiled::Native(_)), "{table:?}");
        }
    }
}
