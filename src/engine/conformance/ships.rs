//! The ships that the tile engine takes off its tiles, and puts back in time.

use super::*;
use crate::engine::tile::Tiles;
use crate::geometry::{Orientation, Point};
use crate::pattern::Pattern;
use crate::testing::pattern;

const GLIDER: &str = "bo$2bo$3o!";
const LIGHTWEIGHT: &str = "bo2bo$o$o3bo$4o!";

/// So many of these objects, turned at random and strewn over a square.
fn strewn(random: &mut Random, objects: &[&str], count: usize, side: i64) -> Pattern {
    let turns = Vec::from_iter(Orientation::all());
    (0..count).fold(Pattern::default(), |all, _| {
        let object = pattern(objects[random.between(0, objects.len() as i64 - 1) as usize]);
        let turn = turns[random.between(0, 7) as usize];
        let cells = object.cells(100).unwrap().into_iter().map(|cell| turn.apply(cell));
        let place = Point::new(random.between(0, side), random.between(0, side));
        all.union(&Pattern::from_cells(cells).translated(&place))
    })
}

/// Compares tiles with the sparse engine after each piece. Gives how often ships left and came back.
fn fly(cells: Pattern, rule: &str, pieces: &[u64]) -> (usize, usize) {
    let (cells, settings) = (cells.into(), settings(rule.parse().unwrap(), Topology::PLANE));
    let mut oracle = start(EngineKind::Sparse, &cells, 1u8.into(), settings).unwrap();
    let mut tiles = Tiles::new(&cells, 1u8.into(), settings).unwrap();
    let (mut left, mut came_back) = (0, 0);
    for &piece in pieces {
        let before = tiles.ships();
        run(&mut *oracle, piece, NEVER);
        run(&mut tiles, piece, NEVER);
        assert_eq!(tiles.snapshot(), oracle.snapshot(), "{rule} at {}", oracle.generation());
        assert_eq!(tiles.population(), oracle.population());
        left += tiles.ships().saturating_sub(before);
        came_back += before.saturating_sub(tiles.ships());
    }
    (left, came_back)
}

#[test]
fn ships_meet_each_other_and_ash_and_chaos() {
    let mut random = Random::new(1);
    let (mut left, mut came_back) = (0, 0);
    for round in 0..24 {
        let objects = [GLIDER, LIGHTWEIGHT, GLIDER, "2o$2o!", "3o!", "b2o$2o$bo!"];
        let cells = strewn(&mut random, &objects[..2 + round % 5], 30, 500);
        let pieces = if round % 2 == 0 { vec![48; 16] } else { uneven_pieces(&mut random, 16, 95) };
        let counts = fly(cells, ["B3/S23", "B3/S23", "B36/S23"][round % 3], &pieces);
        (left, came_back) = (left + counts.0, came_back + counts.1);
    }
    assert!(left > 100 && came_back > 30, "{left} {came_back}");
}

#[test]
fn two_ships_pass_or_collide_at_every_distance() {
    let (east, west) = (pattern("o2bo$4bo$o3bo$b4o!"), pattern(LIGHTWEIGHT));
    // The block only fixes where the tiles lie, so that the two pass along a border between them.
    for (north, gap) in (104..124).step_by(4).flat_map(|north| (3..9).map(move |gap| (north, gap)))
    {
        let cells = pattern("2o$2o!")
            .union(&east.translated(&Point::new(20, north)))
            .union(&west.translated(&Point::new(420 + gap, north + gap)));
        fly(cells, "B3/S23", &[380, 120]);
    }
}

#[test]
fn a_front_at_the_speed_of_light_finds_a_ship_that_comes_toward_it() {
    let photon = pattern("b2o$o2bo!").translated(&Point::new(24, 400));
    let (left, came_back) = fly(pattern("2o$2o!").union(&photon), "B2/S", &[1, 99, 110]);
    assert_eq!((left, came_back), (1, 1));
}

#[test]
fn ships_fly_in_a_rule_whose_generations_alternate() {
    let mut random = Random::new(2);
    let soups = (0..100)
        .map(|n| random.soup(4, 4, 0.5).translated(&Point::new(n % 10 * 130, n / 10 * 130)));
    let soups = soups.fold(Pattern::default(), |all, soup| all.union(&soup));
    let (left, _) = fly(soups, "B013468/S02", &[131, 3, 200, 1, 150]);
    assert!(left > 0);
}
