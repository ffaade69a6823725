use super::*;
use crate::engine::plain;
use crate::pattern::Layers;
use crate::rule::RuleSpec;

fn in_rule(rule: &str, cells: impl IntoIterator<Item = (Cell, u8)>) -> Document {
    let RuleSpec { rule, board } = rule.parse().unwrap();
    let topology = board.unwrap_or_default();
    Document {
        cells: Layers::from_cells(cells),
        topology,
        ..Document::new(Pattern::default(), rule)
    }
}

fn alive(rle: &str) -> impl Iterator<Item = (Cell, u8)> + use<> {
    let cells = document(rle).pattern().moved_to(&Point::default()).cells(1000).unwrap();
    cells.into_iter().map(|cell| (cell, 1))
}

fn said(document: &Document) -> String {
    identify(document, 5000).unwrap().to_string()
}

#[test]
fn a_ship_of_brians_brain_has_its_speed() {
    let ship = [((0, 0), 1), ((1, 0), 1), ((0, 1), 2), ((1, 1), 2)];
    assert_eq!(said(&in_rule("/2/3", ship)), "a spaceship: period 1, c orthogonal");
    assert_eq!(
        said(&in_rule("/2/3", ship.into_iter().chain([((20, 0), 1)]))),
        "cycles with period 1, c orthogonal, from generation 2, where it has 4 cells"
    );
    assert_eq!(said(&in_rule("/2/3", [((0, 0), 1)])), "dies at generation 2");
}

/// Its population never changes, and neither do the cells that it fills.
#[test]
fn an_electron_goes_round_a_loop_of_wire() {
    let wire = [(1, 0), (2, 0), (3, 1), (2, 2), (1, 2), (0, 1)];
    let found = periodic(&in_rule("WireWorld", wire.into_iter().zip([2, 1, 3, 3, 3, 3])));
    assert_eq!((found.period, found.heat(), &found.apgcode), (6, Some(3.0), &None));
}

#[test]
fn marks_are_left_out_and_a_wall_counts_only_where_it_is_met() {
    for rule in ["LifeHistory", "LifeSuper"] {
        let glider_and =
            |cell, state| said(&in_rule(rule, alive("bo$2bo$3o!").chain([(cell, state)])));
        let glider = "a spaceship: period 4, c/4 diagonal, xq4_153 (glider)";
        assert_eq!(glider_and((20, 20), 4), glider);
        assert_eq!(glider_and((40, 20), 6), glider);
        let hit = glider_and((20, 20), 6);
        assert!(hit.starts_with("dies") || hit.starts_with("cycles"), "{hit}");
    }
}

#[test]
fn a_hexagonal_object_has_one_apgcode_in_twelve_orientations() {
    let mut objects = 0;
    for seed in 0..10 {
        let rule = "B2/S34H".parse().unwrap();
        let Identity::Settles { census, .. } =
            identify(&Document { rule, ..soup(seed) }, 5000).unwrap()
        else {
            continue;
        };
        for entry in census {
            let mut cells = document(&entry.apgcode).pattern().cells(1000).unwrap();
            for turn in 0..12 {
                let next = |(x, y): Cell| if turn == 5 { (y, x) } else { (x - y, x) };
                cells = cells.into_iter().map(next).collect();
                let turned = Document::new(Pattern::from_cells(cells.clone()), rule);
                assert_eq!(periodic(&turned).apgcode.as_ref(), Some(&entry.apgcode));
            }
            objects += 1;
        }
    }
    assert!(objects > 10);
}

/// In W0 no cell is ever born. In W128 one is, below three in a row.
#[test]
fn an_apgcode_is_not_turned_in_a_rule_that_has_a_direction() {
    let apgcode = |rule, rle| periodic(&in_rule(rule, alive(rle))).apgcode.unwrap();
    assert_eq!([apgcode("W0", "2o!"), apgcode("W0", "o$o!")], ["xs2_3", "xs2_3"]);
    assert_eq!(apgcode("W128", "2o!"), "xs2_11");
    assert_eq!(apgcode("W128", "o$o!"), "xs2_3");
}

#[test]
fn under_b0_an_object_of_the_census_is_itself_at_generation_0() {
    let mut objects = 0;
    for (seed, generation) in (0..16).zip([0u8, 1].into_iter().cycle()) {
        let rule = "B017/S01".parse().unwrap();
        let cells = Random::new(seed).soup(16, 16, 0.35);
        let soup = Document { generation: generation.into(), ..Document::new(cells, rule) };
        let Identity::Settles { census, .. } = identify(&soup, 100).unwrap() else { continue };
        for entry in census {
            let found = periodic(&Document { rule, ..document(&entry.apgcode) });
            assert_eq!((found.apgcode, found.period % 2), (Some(entry.apgcode), 0));
            objects += 1;
        }
    }
    assert!(objects > 4);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_family_cycles_where_the_plain_stepper_first_repeats(
        seed: u64,
        rule in prop::sample::select(&["B3/S23", "B017/S01", "B2/S34H", "B2/S013V", "345/2/4", "/2/3", "WireWorld"]),
        board in prop::sample::select(&["P6,6", "T6,6", "T6+2,6", "K6*,6", "C6,6", "S6"]),
    ) {
        let (name, mut random) = (format!("{rule}:{board}"), Random::new(seed));
        let states = in_rule(&name, []).rule.states();
        let state = |cell| (cell, (1..states).filter(|_| random.chance(0.4)).count() as u8);
        let cells = (-3..3).flat_map(|x| (-3..3).map(move |y| (x, y))).map(state);
        let start = in_rule(&name, cells.filter(|cell| cell.1 != 0));

        let (mut seen, mut cells) = (Vec::new(), plain::states_of(&start.cells).unwrap());
        let first = loop {
            let is_odd = start.rule.alternates() && seen.len() % 2 == 1;
            let next = plain::step(&cells, &start.rule, start.topology, is_odd).unwrap();
            let now = (is_odd && !cells.is_empty(), std::mem::replace(&mut cells, next));
            if let Some(first) = seen.iter().position(|earlier| *earlier == now) {
                break first;
            }
            seen.push(now);
        };
        let found = match identify(&start, 100_000).unwrap() {
            Identity::Periodic(periodic) => (BigUint::ZERO, periodic.period),
            Identity::Dies { settles_at } => (settles_at, 1),
            Identity::Cycles { settles_at, period, .. } => (settles_at, period),
            other => panic!("{other}"),
        };
        prop_assert_eq!(found, (first.into(), (seen.len() - first) as u64));
    }
}
