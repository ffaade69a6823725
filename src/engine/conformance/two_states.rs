//! Life and its near kin, on the plane and on plain boards; and the engines' own machinery.

use num_bigint::BigInt;

use super::*;
use crate::engine::hash::{BitLeaf, HashLife};
use crate::engine::kernel::Kernel;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Table;
use crate::testing::pattern;

fn after(kind: EngineKind, pattern: &Pattern, settings: Settings, generations: u64) -> Pattern {
    let mut engine = start(kind, &pattern.clone().into(), BigUint::ZERO, settings).unwrap();
    run(&mut *engine, generations, NEVER);
    engine.snapshot().occupied().clone()
}

fn check(pattern: &Pattern, settings: Settings, pieces: &[u64]) {
    compare(&pattern.clone().into(), 7, settings, pieces);
}

fn random_rule(random: &mut Random) -> Rule {
    match random.between(0, 2) {
        0 => Rule::LIFE,
        kind => Rule::random(random, kind == 1, 0.3),
    }
}

#[test]
fn random_rules_on_the_plane_in_uneven_pieces() {
    let mut random = Random::new(1);
    for _ in 0..45 {
        let place = Point::new(random.between(-200, 200), random.between(-200, 200));
        let soup = random.soup(70, 60, 0.4).translated(&place);
        check(
            &soup,
            settings(random_rule(&mut random), Topology::PLANE),
            &uneven_pieces(&mut random, 5, 17),
        );
    }
}

#[test]
fn boards_of_awkward_sizes() {
    let mut random = Random::new(2);
    let widths = [1, 2, 3, 5, 56, 57, 59, 63, 64, 65, 113, 170];
    let heights = [1, 2, 3, 5, 56, 118, 119, 120, 121, 123, 125, 242];
    for (width, height) in
        widths.into_iter().flat_map(|width| heights.map(|height| (width, height)))
    {
        for wraps in [false, true] {
            let soup = random.soup(width, height, 0.45).translated(&Point::new(1, 1));
            check(
                &soup,
                settings(random_rule(&mut random), Topology::board(width, height, wraps)),
                &uneven_pieces(&mut random, 3, 11),
            );
        }
    }
}

#[test]
fn a_small_pattern_spreads_over_the_seams_of_a_board_or_a_strip() {
    let mut random = Random::new(3);
    for (width, height) in [(0, 1), (0, 30), (58, 0), (2, 0), (114, 171), (2_000_000_000, 57)] {
        for wraps in [false, true] {
            let topology = Topology::centred(width, height, wraps);
            let side = |length| if length == 0 { 12 } else { u32::min(length, 12) };
            let soup = random.soup(side(width), side(height), 0.5).translated(&topology.corner());
            for rule in ["B3/S23", "B2/S"] {
                check(&soup, settings(rule.parse().unwrap(), topology), &[3, 64, 41]);
            }
        }
    }
}

#[test]
fn gliders_cross_tile_corners_in_every_direction() {
    let glider = pattern("bo$2bo$3o!").cells(5).unwrap();
    for orientation in crate::geometry::Orientation::all() {
        for offset in [0, 3, 5] {
            let cells = glider.iter().map(|&(x, y)| orientation.apply((x + offset, y)));
            check(
                &Pattern::from_cells(cells),
                settings(Rule::LIFE, Topology::PLANE),
                &[1, 230, 4, 4, 4, 771],
            );
        }
    }
}

#[test]
fn sleeping_ash_is_woken_and_stays_in_phase() {
    check(
        &pattern("b2o$2o$bo!"),
        settings(Rule::LIFE, Topology::PLANE),
        &[1200, 1, 1, 2, 2, 2, 3, 3, 3, 101],
    );
    check(&pattern("bo$2bo$3o298$300b3o!"), settings(Rule::LIFE, Topology::PLANE), &[1101, 300]);
    // Here every tile sleeps, and the count is skipped.
    let blinker =
        after(EngineKind::Tile, &pattern("3o!"), settings(Rule::LIFE, Topology::PLANE), u64::MAX);
    assert_eq!(blinker, Pattern::from_cells([(1, -1), (1, 0), (1, 1)]));
}

#[test]
fn a_soup_large_enough_for_threads() {
    let mut random = Random::new(4);
    // Small soups far enough apart to keep hundreds of tiles awake, and few enough cells for the oracle.
    let places = (0..400).map(|index| Point::new(1 + index % 20 * 57, 1 + index / 20 * 57));
    let soups = places.fold(Pattern::default(), |all, place| {
        all.union(&random.soup(9, 9, 0.5).translated(&place))
    });
    for topology in [Topology::PLANE, Topology::board(1140, 1140, true)] {
        check(&soups, settings(Rule::LIFE, topology), &[61, 54]);
    }
}

#[test]
fn a_change_of_engine_in_mid_run() {
    let (acorn, settings) = (pattern("bo$3bo$2o2b3o!"), settings(Rule::LIFE, Topology::PLANE));
    let legs = [
        (EngineKind::Hash, 301),
        (EngineKind::Tile, 203),
        (EngineKind::Sparse, 5),
        (EngineKind::Hash, 512),
        (EngineKind::Tile, 79),
    ];
    let relayed = legs.into_iter().fold(acorn.clone(), |state, (kind, generations)| {
        after(kind, &state, settings, generations)
    });
    assert_eq!(relayed, after(EngineKind::Sparse, &acorn, settings, 1100));
}

#[test]
fn a_run_that_is_stopped_at_every_chance_still_arrives() {
    let (soup, settings) =
        (Random::new(5).soup(100, 100, 0.4), settings(Rule::LIFE, Topology::PLANE));
    let expected = after(EngineKind::Sparse, &soup, settings, 777);
    for (kind, settings) in contenders(settings) {
        let mut engine = start(kind, &soup.clone().into(), BigUint::ZERO, settings).unwrap();
        run(&mut *engine, 777, &|| true);
        assert_eq!(engine.snapshot().occupied().clone(), expected, "{kind:?}");
    }
}

#[test]
fn hashlife_under_so_little_memory_that_it_collects_again_and_again() {
    let (soup, mut settings) =
        (Random::new(6).soup(200, 200, 0.4), settings(Rule::LIFE, Topology::PLANE));
    let expected = after(EngineKind::Sparse, &soup, settings, 2049);
    settings.resources.max_memory = 150_000;
    let kernel = Kernel::new([Table::LIFE; 2], VectorLevel::best());
    let mut engine =
        HashLife::<BitLeaf>::new(&soup.into(), BigUint::ZERO, kernel, settings).unwrap();
    run(&mut engine, 2049, NEVER);
    assert!(engine.collections() > 20, "{}", engine.collections());
    assert_eq!(engine.snapshot().occupied().clone(), expected);
}

#[test]
fn memory_that_cannot_suffice_is_an_error() {
    let (seeds, mut settings) =
        (Random::new(7).soup(20, 20, 0.4), settings("B2/S".parse().unwrap(), Topology::PLANE));
    settings.resources.max_memory = 200_000;
    let kinds = [EngineKind::Auto, EngineKind::Sparse, EngineKind::Tile, EngineKind::Hash];
    for (kind, threads) in kinds.into_iter().flat_map(|kind| [1, 2, 3].map(|count| (kind, count))) {
        let settings = settings.with_threads(threads);
        let mut engine = start(kind, &seeds.clone().into(), BigUint::ZERO, settings).unwrap();
        let error = std::iter::repeat_with(|| engine.advance(&100_000u32.into(), NEVER))
            .take(100_000)
            .find_map(Result::err);
        assert_eq!(error, Some(EngineError::OutOfMemory));
        let reached = u64::try_from(engine.generation()).unwrap();
        assert_eq!(
            engine.snapshot().occupied().clone(),
            after(
                EngineKind::Tile,
                &seeds,
                self::settings(settings.rule, Topology::PLANE),
                reached
            ),
            "{kind:?}"
        );
    }
}

#[test]
fn a_glider_is_exactly_in_place_after_a_huge_count() {
    let (glider, quarter) = (pattern("bo$2bo$3o!"), BigUint::from(7u8).pow(120));
    for kind in [EngineKind::Auto, EngineKind::Hash] {
        let mut engine = start(
            kind,
            &glider.clone().into(),
            BigUint::ZERO,
            settings(Rule::LIFE, Topology::PLANE),
        )
        .unwrap();
        while *engine.generation() != &quarter * 4u8 {
            engine.advance(&(&quarter * 4u8), NEVER).unwrap();
        }
        assert_eq!(
            engine.snapshot().occupied().clone(),
            glider.translated(&Point::new(BigInt::from(quarter.clone()), quarter.clone()))
        );
    }
}
