mod chaos;
mod details;
mod families;
mod growth;
mod long_steps;

use num_bigint::BigUint;
use proptest::prelude::*;
use rustc_hash::FxHashSet;

use super::run::MAX_POPULATION;
use super::*;
use crate::engine::{EngineKind, Resources, Simulation, plain};
use crate::geometry::{Cell, Orientation, Point};
use crate::pattern::Pattern;
use crate::pattern::random::Random;
use crate::rule::{Rule, Topology};
use crate::testing::{document, seeded};

fn words(text: &str) -> String {
    identify(&document(text), DEFAULT_MAX_GENERATIONS).unwrap().to_string()
}

fn built_in(name: &str) -> Document {
    document(&crate::format::library::find(name).unwrap().text())
}

fn periodic(document: &Document) -> Periodic {
    match identify(document, 10_000).unwrap() {
        Identity::Periodic(periodic) => periodic,
        other => panic!("{other}"),
    }
}

/// Patterns with their top left corners at these places.
fn arranged(parts: &[(&Document, Cell)]) -> Document {
    let placed = parts.iter().map(|(part, (x, y))| part.pattern().moved_to(&Point::new(*x, *y)));
    Document::new(placed.fold(Pattern::default(), |all, part| all.union(&part)), Rule::LIFE)
}

fn soup(seed: u64) -> Document {
    Document::new(Random::new(seed).soup(16, 16, 0.5), Rule::LIFE)
}

fn later(document: &Document, generations: impl Into<BigUint>) -> Document {
    let mut simulation = Simulation::new(document.clone(), EngineKind::Auto);
    simulation.advance(generations).unwrap();
    simulation.document()
}

#[test]
fn a_ship_on_its_way_to_the_ash_has_not_settled() {
    let aimed = document("bo$2bo$3o3000$3000b2o$3000b2o!");
    assert_eq!(identify(&aimed, 100_000).unwrap().to_string(), "dies at generation 11995");
    assert_eq!(
        identify(&aimed, 11_000).unwrap().to_string(),
        "undetermined: no answer by generation 11000, where it has 9 cells"
    );
}

#[test]
fn a_ship_that_misses_has_settled_from_the_start() {
    assert_eq!(
        words("bo$2bo$3o3000$3020b2o$3020b2o!"),
        "settles at generation 0 with 9 cells: 1 glider, 1 block"
    );
}

#[test]
fn ships_that_meet_beyond_the_budget_are_undetermined() {
    let head_on = "1 0, 2 1, 0 2, 1 2, 2 2, 1000000001 1000000002, 1000000000 1000000001, 1000000000 1000000000, 1000000001 1000000000, 1000000002 1000000000";
    assert!(matches!(identify(&document(head_on), 2000).unwrap(), Identity::Undetermined { .. }));
}

/// Every lane past a blinker and a block, from a hit through a brush to a clear miss.
#[test]
fn near_misses_agree_with_the_sparse_engine() {
    for (target, lane) in
        ["3o", "2o$2o"].into_iter().flat_map(|target| (30..52).map(move |lane| (target, lane)))
    {
        let (glider, target) = (
            document("bo$2bo$3o!"),
            document(&format!("{target}!")).pattern().translated(&Point::new(lane, 40)),
        );
        let both = Document::new(glider.pattern().union(&target), Rule::LIFE);
        let is_missed =
            *later(&both, 400u32).pattern() == later(&glider, 400u32).pattern().union(&target);
        let has_settled = matches!(identify(&both, 40).unwrap(), Identity::Settles { .. });
        assert_eq!(has_settled, is_missed, "lane {lane}");
    }
}

#[test]
fn neighbours_are_counted_apart_and_partners_as_one() {
    // A lone cell far away dies at once, which turns the question into one for the census.
    let census = |rle: &str| words(&format!("{rle}50$o!")).split_once(": ").unwrap().1.to_owned();
    assert_eq!(census("2ob2o$2ob2o"), "2 blocks");
    assert_eq!(census("2b3o2$o5bo$o5bo$o5bo2$2b3o"), "4 blinkers");
    assert_eq!(census("7o"), "4 beehives");
    assert_eq!(census("2o$o2bo$2b2o"), "1 aircraft carrier");
    assert_eq!(census("2o$o$3bo$2b2o"), "1 beacon");
    assert_eq!(census("2o$obo$b2o$3b2o$3bobo$4b2o"), "1 ship-tie");
    assert_eq!(
        census(
            "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o"
        ),
        "1 pulsar"
    );
    assert_eq!(census("3bo$bo3bo$o$o4bo$5o"), "1 middleweight spaceship");
    assert_eq!(census("o2bo$4o2$2o$2o"), "1 block on table");
}

#[test]
fn a_still_life_or_a_ship_of_several_objects_has_a_census() {
    assert_eq!(words("2o$2o9$2o$2o!"), "a still life: xs8_33y433, made of 2 blocks");
    let ships = periodic(&document("bo8bo$2bo8bo$3o6b3o!"));
    assert_eq!(
        ships.census.iter().map(|entry| (entry.name, entry.count)).collect::<Vec<_>>(),
        [(Some("glider"), 2)]
    );
    for name in ["pulsar", "queen-bee-shuttle", "hwss", "aircraft-carrier"] {
        assert_eq!(periodic(&built_in(name)).census, [], "{name}");
    }
}

/// Each glider is a lane away from a block, in a fleet of some depth.
#[test]
fn one_ship_in_a_fleet_that_is_off_its_lane_is_found() {
    let (glider, block) = (document("bo$2bo$3o!"), document("2o$2o!"));
    for stray in [None, Some(0), Some(57), Some(199)] {
        let pair = |row| {
            [
                (&glider, (0, 40 * row)),
                (&block, (1020 - 20 * i32::from(stray == Some(row)), 1000 + 40 * row)),
            ]
        };
        let identity = identify(&arranged(&Vec::from_iter((0..200).flat_map(pair))), 100).unwrap();
        assert_eq!(matches!(identity, Identity::Settles { .. }), stray.is_none(), "{stray:?}");
    }
}

#[test]
fn a_glider_on_a_torus_and_ash_across_its_seams_are_counted() {
    let on_torus = |cells: &[Cell]| Document {
        topology: Topology::board(20, 20, true),
        ..Document::new(Pattern::from_cells(cells.iter().copied()), Rule::LIFE)
    };
    let cells = [(20, 20), (1, 20), (20, 1), (1, 1), (20, 10), (1, 10), (2, 10), (10, 10)];
    assert_eq!(
        identify(&on_torus(&cells), 100).unwrap().to_string(),
        "cycles with period 2 from generation 1, where it has 7 cells: 1 blinker, 1 block"
    );
    let row = Vec::from_iter((1..=20).flat_map(|x| (1..=20).step_by(2).map(move |y| (x, y))));
    assert_eq!(identify(&on_torus(&row), 100).unwrap().to_string(), "a still life");
}

#[test]
fn oscillators_side_by_side_have_the_least_common_period() {
    let both = document("2bo4bo$2ob4ob2o$2bo4bo20$bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!");
    for budget in [100, 100_000] {
        assert!(matches!(
            identify(&both, budget).unwrap(),
            Identity::Periodic(Periodic { period: 210, .. })
        ));
    }
}

#[test]
fn a_gun_that_is_shot_down_later_does_not_grow() {
    let gun = Document::read(crate::format::library::find("gosper").unwrap().text().as_bytes())
        .unwrap()
        .pattern()
        .moved_to(&Point::default());
    let ship = document("bo2bo$o$o3bo$4o!").pattern().translated(&Point::new(5000, 2));
    let identity = identify(&Document::new(gun.union(&ship), Rule::LIFE), 100_000).unwrap();
    assert!(
        matches!(&identity, Identity::Settles { settles_at, .. } if *settles_at > 9900u32.into()),
        "{identity}"
    );
}

#[test]
fn other_rules_have_apgcodes_but_no_names() {
    assert_eq!(
        words("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"),
        "a spaceship: period 4, c/4 diagonal, xq4_153"
    );
    assert_eq!(
        words("x = 4, y = 2, rule = B2/S\no2bo$b2o!"),
        "a spaceship: period 1, c orthogonal, xq1_69"
    );
}

#[test]
fn speeds_are_in_lowest_terms() {
    let speed = |dx, dy, period| answer::speed((dx, dy), period);
    assert_eq!(speed(0, -2, 4).unwrap(), "c/2 orthogonal");
    assert_eq!(speed(2, 0, 7).unwrap(), "2c/7 orthogonal");
    assert_eq!(speed(-1, 2, 6).unwrap(), "(2,1)c/6");
    assert_eq!(speed(0, 0, 2), None);
}

#[test]
fn generations_count_from_the_files_own() {
    assert_eq!(words("#CXRLE Pos=0,0 Gen=100\nx = 2, y = 1\n2o!"), "dies at generation 101");
    assert_eq!(words("x = 0, y = 0\n!"), "dies at generation 0");
}

#[test]
fn a_glider_goes_round_a_torus() {
    assert_eq!(
        words("x = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!"),
        "an oscillator: period 96, made of 1 glider"
    );
}

#[test]
fn an_explosion_is_given_up_on() {
    let seeds = Document::new(Random::new(1).soup(64, 64, 0.2), "B2/S".parse().unwrap());
    assert!(
        matches!(identify(&seeds, 100_000).unwrap(), Identity::Undetermined { population, .. } if population > MAX_POPULATION.into())
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_census_of_a_soup_is_the_soup(seed: u64) {
        let soup = soup(seed);
        let identity = identify(&soup, 100_000).unwrap();
        let Identity::Settles { settles_at, population, census, .. } = identity else {
            prop_assert!(matches!(identity, Identity::Dies { .. } | Identity::Grows { .. }), "{identity}");
            return Ok(());
        };
        let (now, mut subject) = (u64::try_from(&settles_at).unwrap(), Subject::new(&soup, Question::within(0), Resources::default()));
        let objects = settle::objects_at(&mut subject, now + 1000, 30, 30).ok().flatten().unwrap();
        let alone: Vec<FxHashSet<Cell>> = objects.iter().map(|object| object.cells_at(now as i64).map(|(x, y)| (x as i32, y as i32)).collect()).collect();
        prop_assert_eq!(census.iter().map(|entry| entry.count).sum::<u64>(), objects.len() as u64);
        prop_assert_eq!(BigUint::from(alone.iter().map(|cells| cells.len()).sum::<usize>()), population.clone());
        prop_assert_eq!(later(subject.start(), settles_at.clone()).pattern().population(), population);

        let advanced = alone.into_iter().flat_map(|cells| later(&Document::new(Pattern::from_cells(cells), Rule::LIFE), 1000u32).pattern().cells(10_000).unwrap());
        prop_assert_eq!(later(subject.start(), settles_at + 1000u32).cells, Pattern::from_cells(advanced).into());
        for entry in census {
            let Identity::Periodic(found) = identify(&document(&entry.apgcode), 1000).unwrap() else { panic!("{}", entry.apgcode) };
            prop_assert_eq!(found.apgcode, Some(entry.apgcode));
        }
    }

    #[test]
    fn a_soup_has_one_fate_in_every_orientation(seed: u64, turn in 1..8usize) {
        let (soup, orientation) = (soup(seed), Orientation::all().nth(turn).unwrap());
        let turned = Pattern::from_cells(soup.pattern().cells(256).unwrap().into_iter().map(|cell| orientation.apply(cell)));
        let fate = |soup: &Document| identify(soup, 100_000).unwrap().to_string();
        prop_assert_eq!(fate(&Document::new(turned, Rule::LIFE)), fate(&soup));
    }

    #[test]
    fn a_board_cycles_where_the_sparse_engine_first_repeats(seed: u64, width in 1..14u32, height in 1..14u32, wraps: bool) {
        let topology = Topology::board(width, height, wraps);
        let pattern = Random::new(seed).soup(width, height, 0.4).translated(&Point::new(1, 1));
        let (mut seen, mut cells) = (Vec::new(), FxHashSet::from_iter(pattern.cells(usize::MAX).unwrap()));
        let start = loop {
            if let Some(start) = seen.iter().position(|earlier| *earlier == cells) {
                break start;
            }
            let next = plain::step_live(&cells, &Rule::LIFE, topology);
            seen.push(std::mem::replace(&mut cells, next));
        };
        let expected = (BigUint::from(start), (seen.len() - start) as u64, BigUint::from(cells.len()));
        let found = match identify(&Document { topology, ..Document::new(pattern.clone(), Rule::LIFE) }, 100_000).unwrap() {
            Identity::Periodic(periodic) => (BigUint::ZERO, periodic.period, pattern.population()),
            Identity::Dies { settles_at } => (settles_at, 1, BigUint::ZERO),
            Identity::Cycles { settles_at, period, population, .. } => (settles_at, period, population),
            other => panic!("{other}"),
        };
        prop_assert_eq!(found, expected);
    }
}
