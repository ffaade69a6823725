//! Huge counts where the cells repeat. The plain stepper finds the period, and arithmetic the rest.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::families::{FAMILIES, board, boards, larger_rule, near_rule, soup};
use super::*;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::testing::{document, pattern};

/// The cells at the end of each stage, from generation `first`.
fn skip(cells: &Layers, first: u64, settings: Settings, ends: &[BigUint]) -> Vec<Layers> {
    let mut engine = start(EngineKind::Auto, cells, first.into(), settings).unwrap();
    let stage = |end: &BigUint| {
        let target = end + first;
        while *engine.generation() < target {
            engine.advance(&target, NEVER).unwrap();
        }
        let cells = engine.snapshot();
        assert_eq!(*engine.generation(), target);
        assert_eq!(engine.population(), cells.live(&settings.rule).population());
        cells
    };
    ends.iter().map(stage).collect()
}

/// Says whether the cells repeat soon enough for the plain stepper, and so were checked.
fn check(cells: &Layers, first: u64, settings: Settings) -> bool {
    let mut plain = plain::Plain::new(cells, first.into(), settings).unwrap();
    let (mut history, mut seen) = (Vec::new(), FxHashMap::default());
    let cycle_start = (0..600usize).find_map(|age| {
        history.push(plain.snapshot());
        run(&mut plain, 1, NEVER);
        seen.insert((history[age].cells(usize::MAX), age % 2), age)
    });
    let Some(cycle_start) = cycle_start else { return false };
    let period = history.len() - 1 - cycle_start;
    let far = BigUint::from(10u8).pow(30);
    let ends = [701u32.into(), far.clone(), &far + 1u8, &far + 7u8, &far * &far + 2u8];
    for (end, found) in ends.iter().zip(skip(cells, first, settings, &ends)) {
        let phase = usize::try_from((end - cycle_start) % period).unwrap();
        assert_eq!(found, history[cycle_start + phase], "{settings:?} from {first} after {end}");
    }
    true
}

#[test]
fn every_family_on_every_board() {
    let (mut random, mut checked) = (Random::new(21), [0; FAMILIES]);
    for (width, height) in [(1, 5), (3, 3), (4, 3), (5, 4), (6, 5)] {
        for (topology, turn) in boards(width, height).into_iter().cycle().zip(0..3 * FAMILIES) {
            let rule = near_rule(&mut random, turn);
            let cells = soup(&mut random, &rule, width, topology.rows.length);
            let cells = cells.translated(&topology.corner());
            checked[turn % FAMILIES] +=
                usize::from(check(&cells, random.next() % 2, settings(rule, topology)));
        }
    }
    assert!(checked.iter().all(|&count| count >= 5), "{checked:?}");
}

#[test]
fn larger_than_life_on_boards() {
    let (mut random, mut checked) = (Random::new(22), 0);
    for shape in "MNBD+L3Ww".chars() {
        for topology in ["T5,4", "T6,5", "T6,4", "P6,5"].map(board) {
            let rule = larger_rule(&mut random, shape, 1);
            let cells = soup(&mut random, &rule, 5, 4).translated(&topology.corner());
            checked += usize::from(check(&cells, random.next() % 2, settings(rule, topology)));
        }
    }
    assert!(checked > 25, "{checked}");
}

#[test]
fn a_glider_goes_round_every_board_that_lets_it() {
    for suffix in ["T9,6", "T8+3,7", "K9*,6", "K8,7*", "K8*+1,6"] {
        let (glider, topology) = (pattern("bo$2bo$3o!").into(), board(suffix));
        assert!(check(&glider, 0, settings(Rule::LIFE, topology)), "{suffix}");
    }
}

#[test]
fn a_glider_is_where_arithmetic_puts_it_on_a_huge_torus_and_on_a_strip() {
    let glider = pattern("bo$2bo$3o!");
    for (width, height) in [(1000, 999), (2_000_000_000, 1_999_999_999), (0, 17), (23, 0)] {
        let topology = Topology::centred(width, height, true);
        // The second leaves it across the seams.
        let laps = BigUint::from(width.max(1)) * height.max(1) * 7u32.pow(11);
        let moves = [laps.clone() + 3u8, laps.pow(3) + (width.max(height) - 1) / 2];
        let ends = moves.clone().map(|moves| moves * 4u8);
        let stages = skip(&glider.clone().into(), 0, settings(Rule::LIFE, topology), &ends);
        for (moves, found) in moves.map(BigInt::from).into_iter().zip(stages) {
            let moved = |start: i32, length: u32| match length {
                0 => &moves + start,
                _ => (&moves + start + length / 2) % length - length / 2,
            };
            let cell = |(x, y)| {
                Pattern::from_cells([(0, 0)])
                    .translated(&Point::new(moved(x, width), moved(y, height)))
            };
            let cells = glider.cells(5).unwrap().into_iter().map(cell);
            assert_eq!(found, cells.reduce(|all, cell| all.union(&cell)).unwrap().into());
        }
    }
}

#[test]
fn a_glider_among_oscillators_has_to_go_all_the_way_round() {
    // It is back after 4 times 200 generations, and passes far from the pentadecathlon.
    let cells = pattern("bo$2bo$3o$102bo4bo$100b2ob4ob2o$102bo4bo!").translated(&Point::new(1, 1));
    let (cells, settings) = (cells.into(), settings(Rule::LIFE, Topology::board(200, 200, true)));
    let mut plain = start(EngineKind::Sparse, &cells, BigUint::ZERO, settings).unwrap();
    run(&mut *plain, 1234, NEVER);
    let end = BigUint::from(7u8).pow(40) * 2400u32 + 1234u32;
    assert_eq!(skip(&cells, 0, settings, &[end]), [plain.snapshot()]);
}

#[test]
fn a_ship_of_larger_than_life_crosses_the_plane() {
    let ship = document(include_str!("../../../patterns/boscos-rule.rle"));
    let settings = settings(ship.rule, Topology::PLANE);
    let mut plain = start(EngineKind::Sparse, &ship.cells, BigUint::ZERO, settings).unwrap();
    run(&mut *plain, 12, NEVER);
    let (step, periods) =
        (ship.cells.offset_to(&plain.snapshot()).unwrap(), BigUint::from(7u8).pow(40));
    let [x, y] = [step.x, step.y].map(|step| step * BigInt::from(periods.clone()));
    let expected = ship.cells.translated(&Point::new(x, y));
    assert_eq!(skip(&ship.cells, 0, settings, &[periods * 12u8]), [expected]);
}
