//! Random rules of every family, on every kind of board.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::*;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::{RuleSpec, State};

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.next() as usize % choices.len()]
}

/// Random conditions without B0, as `B…/S…` with perhaps a neighbourhood's letter.
fn conditions(random: &mut Random) -> String {
    let (most, letter) = pick(random, &[(8, ""), (8, ""), (6, "H"), (4, "V"), (0, "")]);
    if most == 0 {
        return Rule::random(random, false, 0.3).to_string();
    }
    let mut digits = |first| -> String {
        (first..=most).filter(|_| random.chance(0.35)).map(|count: u8| count.to_string()).collect()
    };
    format!("B{}/S{}{letter}", digits(1), digits(0))
}

/// A `@TREE` with four nodes at each depth, the first of which leaves empty space empty.
fn tree(random: &mut Random, states: i64, neighbours: i64) -> Rule {
    let mut text = format!("@RULE Tree\n@TREE\nnum_states={states}\nnum_neighbors={neighbours}\n");
    text += &format!("num_nodes={}\n", 4 * neighbours + 1);
    for node in 0..=4 * neighbours {
        let (least, most) =
            if node < 4 { (0, states - 1) } else { (node / 4 * 4 - 4, node / 4 * 4 - 1) };
        text += &(node / 4 + 1).to_string();
        for state in 0..states {
            let is_quiet = (node % 4, state) == (0, 0) || random.chance(0.4);
            text += &format!(" {}", if is_quiet { least } else { random.between(least, most) });
        }
        text += "\n";
    }
    Rule::from_file(&text).unwrap()
}

fn hexagonal_table(random: &mut Random) -> Rule {
    let mut text =
        "@RULE Hex\n@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:rotate6\n".to_owned();
    for _ in 0..150 {
        let states = [0, 1, 0, 0, 0, 0, 0, 0].map(|least| random.between(least, 2).to_string());
        text += &(states.join(",") + "\n");
    }
    Rule::from_file(&text).unwrap()
}

pub(super) const FAMILIES: usize = 12;

/// A rule on the nearest neighbours; each of the `FAMILIES` has its turn.
pub(super) fn near_rule(random: &mut Random, turn: usize) -> Rule {
    let name = match turn % FAMILIES {
        0 => conditions(random),
        1 => conditions(random).replacen('B', "B0", 1),
        2 => {
            let bytes =
                Vec::from_iter((0..pick(random, &[4, 16, 64])).map(|_| random.next() as u8));
            format!("MAP{}", STANDARD_NO_PAD.encode(bytes))
        }
        3 => format!("W{}", 2 * random.between(1, 127)),
        4 | 5 => format!("g{}{}", pick(random, &[3, 4, 5, 8, 9, 21, 256]), conditions(random)),
        6 => conditions(random) + "History",
        7 => conditions(random) + "Super",
        8 => pick(random, &["WireWorld", "LifeSuper", "LifeHistory", "B03/S238History"]).into(),
        9 | 10 => {
            let (states, neighbours) = (pick(random, &[2, 3, 9, 200]), pick(random, &[4, 8]));
            return tree(random, states, neighbours);
        }
        _ => return hexagonal_table(random),
    };
    name.parse().unwrap()
}

/// Mostly states 0 and 1, so that there is life to watch.
pub(super) fn soup(random: &mut Random, rule: &Rule, width: u32, height: u32) -> Layers {
    let places = (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y)));
    Layers::from_cells(places.map(|cell| {
        let most = if random.chance(0.3) { rule.states() - 1 } else { 1 };
        (cell, random.between(0, most as i64) as State)
    }))
}

pub(super) fn board(suffix: &str) -> Topology {
    format!("Life:{suffix}").parse::<RuleSpec>().unwrap().board.unwrap_or_default()
}

/// Every kind of board with these sides.
pub(super) fn boards(width: u32, height: u32) -> [Topology; 10] {
    let sides =
        ["P#,%", "T#,%", "T#+7,%", "T#,%-2", "K#*,%", "K#,%*", "K#*+1,%", "K#,%*+1", "C#,%", "S#"];
    sides
        .map(|kind| board(&kind.replace('#', &width.to_string()).replace('%', &height.to_string())))
}

#[test]
fn every_family_on_the_plane_from_odd_and_even_generations() {
    let mut random = Random::new(11);
    for turn in 0..6 * FAMILIES {
        let rule = near_rule(&mut random, turn);
        let place = Point::new(random.between(-99, 99), random.between(-99, 99));
        let cells = soup(&mut random, &rule, 59, 14).translated(&place);
        let pieces = uneven_pieces(&mut random, 3, 17);
        compare(&cells, random.next() % 2, settings(rule, Topology::PLANE), &pieces);
    }
}

#[test]
fn every_family_on_every_board_down_to_one_cell() {
    let mut random = Random::new(12);
    let small = [(1, 1), (1, 2), (2, 1), (2, 3), (3, 3), (4, 4), (4, 6), (5, 2), (6, 5), (8, 7)];
    for (width, height) in
        small.into_iter().cycle().take(30).chain([(58, 10), (9, 116), (64, 60), (6, 122), (4, 246)])
    {
        for topology in boards(width, height) {
            let turn = random.next() as usize;
            let rule = near_rule(&mut random, turn);
            let cells = soup(&mut random, &rule, width, topology.rows.length);
            let pieces = uneven_pieces(&mut random, 2, 11);
            let cells = cells.translated(&topology.corner());
            compare(&cells, random.next() % 2, settings(rule, topology), &pieces);
        }
    }
}

#[test]
fn super_rules_from_soups_of_a_few_states_which_are_then_inherited() {
    let mut random = Random::new(19);
    for turn in 0..60 {
        let base = if turn % 2 == 0 { "Life".into() } else { conditions(&mut random) };
        let topology = board(pick(&mut random, &["T0,0", "P30,20", "T30,20"]));
        let states = [0, 0, 1, 1].map(|live| random.between(0, 25) as State | live);
        let places = (0..20).flat_map(|y| (0..30).map(move |x| (x, y)));
        let cells = Layers::from_cells(places.map(|cell| (cell, pick(&mut random, &states))));
        let settings = settings((base + "Super").parse().unwrap(), topology);
        compare(&cells.translated(&topology.corner()), 0, settings, &[1, 2, 9]);
    }
}

#[test]
fn every_state_of_super_beside_any_three_others() {
    // The state lies under each three in turn, in a 3x3 block of its own.
    for state in 0..26 {
        let threes =
            (0..26).flat_map(|a| (0..=a).flat_map(move |b| (0..=b).map(move |c| [a, b, c])));
        let cells = Layers::from_cells(threes.zip(0..).flat_map(|([a, b, c], number)| {
            let (x, y) = (number % 60 * 3, number / 60 * 3);
            [((x, y), a), ((x + 1, y), b), ((x + 2, y), c), ((x + 1, y + 1), state)]
        }));
        // In one of these, a cell with a live neighbour lives, and in the other none does.
        for name in ["B123/S0123Super", "B/SSuper"] {
            let settings = settings(name.parse().unwrap(), board("P400,400"));
            compare(&cells, 0, settings, &[1]);
        }
    }
}

#[test]
fn life_spreads_from_a_corner_and_an_edge_over_the_seams_of_a_huge_board() {
    let mut random = Random::new(13);
    for topology in boards(2_000_000_000, 1_999_999_998).into_iter().chain(boards(170, 226)) {
        for rule in ["B3/S23", "/2/3", "B2/S34H"].map(|name| name.parse().unwrap()) {
            let places = [(0, 0), (i64::from(topology.columns.length) - 6, 53)];
            let soups =
                places.map(|(x, y)| soup(&mut random, &rule, 6, 6).translated(&Point::new(x, y)));
            let cells = soups[0].overlaid(&soups[1]).translated(&topology.corner());
            compare(&cells, 0, settings(rule, topology), &[5, 66]);
        }
    }
}

#[test]
fn long_runs_put_tiles_to_sleep_and_give_hashlife_long_steps() {
    let mut random = Random::new(14);
    for name in
        ["LifeHistory", "LifeSuper", "WireWorld", "23/3/3", "B017/S01", "B0123478/S01234678"]
    {
        let rule = name.parse().unwrap();
        let cells = soup(&mut random, &rule, 24, 24);
        compare(&cells, 1, settings(rule, Topology::PLANE), &[129, 1, 3, 256, 2]);
    }
}

#[test]
fn hashlife_collects_with_more_states_too() {
    let rule = "/2/3".parse().unwrap();
    let (cells, roomy) =
        (soup(&mut Random::new(15), &rule, 20, 20), settings(rule, Topology::PLANE));
    let tight =
        Settings { resources: Resources { max_memory: 400_000, ..roomy.resources }, ..roomy };
    let [found, expected] =
        [(EngineKind::Hash, tight), (EngineKind::Sparse, roomy)].map(|(kind, settings)| {
            let mut engine = start(kind, &cells, BigUint::ZERO, settings).unwrap();
            run(&mut *engine, 200, &|| true);
            engine.snapshot()
        });
    assert_eq!(found, expected);
}

/// Its limits lie around the count in a half-full soup, or are those of a B0 rule.
pub(super) fn larger_rule(random: &mut Random, shape: char, range: i64) -> Rule {
    let (states, places) = (pick(random, &[2, 2, 3, 6]), (2 * range + 1).pow(2));
    let mut digits = |count, most| -> String {
        (0..count).map(|_| format!("{:X}", random.between(0, most))).collect()
    };
    let shape = match shape {
        '@' => format!("@{}", digits(places / 4, 15)),
        'W' => format!("W{}", digits(places, 10)),
        'w' => format!("W{},{}L", digits(places, 3), digits(states, 3)),
        letter => letter.into(),
    };
    let bare: Rule = format!("R{range},C{states},S,B,N{shape}").parse().unwrap();
    let Family::Larger(bare) = bare.family() else { panic!("{bare} is Larger than Life") };
    let most = i64::from(bare.weights(false).into_iter().filter(|&weight| weight > 0).sum::<i32>());
    let mut counts = |low| {
        let low = random.between(low, most / 2 + low);
        format!("{low}-{},{}", random.between(low, most), random.between(low, most))
    };
    let b0 = if states == 2 && counts(0).len() % 2 == 0 { "0," } else { "" };
    let name = format!("R{range},C{states},S{},B{b0}{},N{shape}", counts(0), counts(1));
    // State weights can put the counts out of range, or make it a B0 rule with too many states.
    name.parse().unwrap_or_else(|_| larger_rule(random, 'w', range))
}

#[test]
fn larger_than_life_in_every_neighbourhood() {
    let mut random = Random::new(16);
    for shape in "MNC2BD+X*#HA3LG@Ww".chars() {
        for suffix in ["T0,0", "T131,21", "P20,19", "T0,17"] {
            let (range, topology) = (random.between(1, 4), board(suffix));
            let rule = larger_rule(&mut random, shape, range);
            let place = if topology.is_plane() {
                Point::new(random.between(-9, 9), 0)
            } else {
                topology.corner()
            };
            let cells = soup(&mut random, &rule, 17, 16).translated(&place);
            compare(&cells, random.next() % 2, settings(rule, topology), &[1, 2, 1]);
        }
    }
}

#[test]
fn larger_than_life_with_a_wide_range_far_apart_and_on_threads() {
    let mut random = Random::new(17);
    let wide = "R130,C3,S2-5,B5,NN".parse().unwrap();
    let cells = Pattern::from_cells([(0, 0), (125, 3), (-9, -120), (-128, 0), (4, 127)]);
    compare(&cells.into(), 0, settings(wide, Topology::PLANE), &[1]);

    let rule = "R2,C0,M1,S7..12,B7..10,NM".parse().unwrap();
    let corners =
        (0..60).map(|index| Point::new(index * 128 * 40_001 + index % 2 * 110, index % 2 * 110));
    let cells = corners.fold(Layers::default(), |all, corner| {
        let pair = [corner.clone(), &corner + &Point::new(110, 110)];
        pair.iter()
            .fold(all, |all, place| all.overlaid(&soup(&mut random, &rule, 6, 6).translated(place)))
    });
    compare(&cells, 0, settings(rule, Topology::PLANE), &[7, 2]);
}

#[test]
fn larger_than_life_on_a_crowded_board() {
    let (rule, topology) = ("R2,C0,M1,S7..12,B7..10,NM".parse().unwrap(), board("T530,515"));
    let cells = soup(&mut Random::new(18), &rule, 530, 515).translated(&topology.corner());
    compare(&cells, 0, settings(rule, topology), &[2]);
}

#[test]
fn every_family_stops_where_its_memory_ends() {
    for name in ["/2/3", "B2/SHistory", "B2/SSuper", "R3,C0,S3-20,B3-9"] {
        let rule = name.parse().unwrap();
        let (cells, roomy) =
            (soup(&mut Random::new(18), &rule, 20, 20), settings(rule, Topology::PLANE));
        let tight =
            Settings { resources: Resources { max_memory: 100_000, ..roomy.resources }, ..roomy };
        let mut engine = start(EngineKind::Tile, &cells, BigUint::ZERO, tight).unwrap();
        let error = (0..10_000).find_map(|_| engine.advance(&10_000u32.into(), NEVER).err());
        assert_eq!(error, Some(EngineError::OutOfMemory), "{name}");
        let mut unlimited = start(EngineKind::Tile, &cells, BigUint::ZERO, roomy).unwrap();
        run(&mut *unlimited, engine.generation().try_into().unwrap(), &|| true);
        assert_eq!(engine.snapshot(), unlimited.snapshot(), "{name}");
    }
}

#[test]
fn hashlife_says_what_it_does_not_take() {
    let refusal = |rule: &str, suffix| {
        let settings = settings(rule.parse().unwrap(), board(suffix));
        start(EngineKind::Hash, &Layers::default(), BigUint::ZERO, settings).err()
    };
    assert_eq!(refusal("WireWorld", "T0,0"), None);
    assert_eq!(refusal("WireWorld", "S9"), Some(EngineError::NeedsPlane));
    assert_eq!(refusal("R2,C0,S3,B4", "T0,0"), Some(EngineError::NeedsNearestNeighbours));
}
