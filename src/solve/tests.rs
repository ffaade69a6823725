//! Each method against brute force with the plain stepper, on small random problems.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::engine::Limits;
use crate::engine::plain::{self, States};
use crate::geometry::{Bounds, Cell, Orientation, Point};
use crate::pattern::{Document, Layers};
use crate::rule::{Edges, Rule, State, Topology};
use crate::testing::seeded;

type Cells = BTreeMap<Cell, State>;

const METHODS: [Method; 2] = [Method::Sat, Method::Backtrack];

/// Totalistic, isotropic, hexagonal, one-sided, with B0, and Generations.
const RULES: [&str; 12] = [
    "B3/S23",
    "B36/S125",
    "B2/S",
    "B2/S0",
    "B2-a3/S12",
    "B2ae3i/S01e",
    "B2/S34H",
    "W22",
    "B013/S2",
    "B0123478/S01234678",
    "/2/3",
    "12/23/4",
];

fn rules() -> impl Strategy<Value = Rule> {
    prop::sample::select(&RULES).prop_map(|rule| rule.parse().unwrap())
}

/// Every way to fill a box at the origin.
fn fillings(width: i32, height: i32, rule: Rule) -> impl Iterator<Item = Cells> {
    let states = rule.states();
    (0..states.pow((width * height) as u32)).map(move |number| {
        let state = |place: i32| (number / states.pow(place as u32) % states) as State;
        let cells = (0..width * height).map(|place| ((place % width, place / width), state(place)));
        cells.filter(|cell| cell.1 != 0).collect()
    })
}

/// The largest of some boxes that has a few thousand fillings.
fn small_box(rule: Rule) -> (i32, i32) {
    [(4, 3), (2, 4), (3, 2)][rule.states() - 2]
}

fn step(cells: &Cells, rule: Rule, topology: Topology, time: u32) -> Cells {
    let cells = States::from_iter(cells.clone());
    plain::step(&cells, &rule, topology, time % 2 == 1).unwrap().into_iter().collect()
}

fn is_inside(cells: &Cells, (width, height): (i32, i32)) -> bool {
    cells.keys().all(|(x, y)| (0..width).contains(x) && (0..height).contains(y))
}

fn mapped(cells: &Cells, map: impl Fn(Cell) -> Cell) -> Cells {
    cells.iter().map(|(&cell, &state)| (map(cell), state)).collect()
}

/// The first cell, and all cells as seen from it.
fn shape(cells: &Cells) -> (Cell, Cells) {
    let (left, top) = cells.keys().next().copied().unwrap_or_default();
    ((left, top), mapped(cells, |(x, y)| (x - left, y - top)))
}

/// The least period up to 4 and its move, if every phase stays in the box.
fn motion(first: &Cells, rule: Rule, size: (i32, i32)) -> Option<(u32, Cell)> {
    let ((start, wanted), mut cells) = (shape(first), first.clone());
    for period in 1..=4 {
        cells = step(&cells, rule, Topology::PLANE, period - 1);
        let (end, found) = shape(&cells);
        if found == wanted && !found.is_empty() && (period % 2 == 0 || !rule.alternates()) {
            return Some((period, (end.0 - start.0, end.1 - start.1)));
        }
        is_inside(&cells, size).then_some(())?;
    }
    None
}

/// The least shape over phases and orientations.
fn canonical(first: &Cells, rule: Rule, period: u32) -> Cells {
    let (mut cells, mut shapes) = (first.clone(), BTreeSet::new());
    for time in 0..period {
        for it in Orientation::all().filter(|_| time % 2 == 0 || !rule.alternates()) {
            if rule.is_symmetric_under(|cell| it.apply(cell)) {
                shapes.insert(shape(&mapped(&cells, |cell| it.apply(cell))).1);
            }
        }
        cells = step(&cells, rule, Topology::PLANE, time);
    }
    shapes.pop_first().unwrap()
}

fn document(cells: &Cells, rule: Rule, topology: Topology) -> Document {
    Document { cells: Layers::from_cells(cells.clone()), rule, topology, ..Document::default() }
}

fn solutions(problem: &Problem, threads: usize) -> Vec<Cells> {
    let answer = problem.solve(&Limits::default().threads(threads)).unwrap();
    assert!(answer.is_complete() && answer.count == answer.solutions.len() as u64, "{problem}");
    let cells = |it: &Solution| it.document.cells(usize::MAX).unwrap().into_iter().collect();
    answer.solutions.iter().map(cells).collect()
}

/// Every way to ask gives just what brute force does. `key` is equal for what counts as one.
fn agrees(problem: &Problem, expected: &[Cells], seed: u64, key: impl Fn(&Cells) -> Cells) {
    let keys = |list: &[Cells]| BTreeSet::from_iter(list.iter().map(&key));
    let (wanted, sizes) = (keys(expected), || expected.iter().map(Cells::len));
    for method in METHODS {
        let problem = || problem.clone().method(method).seed(seed);
        let (all, name) = (problem().listing(Listing::All), format!("{method:?}: {}", problem()));
        for threads in [1, 3] {
            let found = solutions(&all, threads);
            assert_eq!((found.len(), &keys(&found)), (wanted.len(), &wanted), "{name}");
        }
        let shards =
            (0..3).map(|index| solutions(&all.clone().shard(index, 3), 1 + index as usize));
        assert_eq!(keys(&Vec::from_iter(shards.flatten())), wanted, "{name}");
        assert_eq!(solutions(&problem(), 2).len(), wanted.len().min(1), "{name}");
        for (best, size) in [(Best::Fewest, sizes().min()), (Best::Most, sizes().max())] {
            let found = solutions(&problem().best(Some(best)), 2);
            assert_eq!(found.first().map(Cells::len), size, "{name}");
            let ties = Vec::from_iter(expected.iter().filter(|it| Some(it.len()) == size).cloned());
            assert_eq!(keys(&solutions(&all.clone().best(Some(best)), 1)), keys(&ties), "{name}");
        }
    }
}

/// The periodic fillings of a box, by their period and move.
fn periodic(rule: Rule, size: (i32, i32)) -> BTreeMap<(u32, Cell), Vec<Cells>> {
    let mut classes = BTreeMap::from([((2, (0, 0)), vec![]), ((2, (0, 1)), vec![])]);
    for cells in fillings(size.0, size.1, rule) {
        if let Some(motion) = motion(&cells, rule, size) {
            classes.entry(motion).or_default().push(cells);
        }
    }
    classes
}

fn with_motion((period, (x, y)): (u32, Cell), space: Space, rule: Rule) -> Problem {
    let problem = match format!("({x},{y})c/{period}").parse() {
        Ok(speed) => Problem::ship(speed, space),
        Err(_) => Problem::oscillator(period, space),
    };
    problem.rule(rule)
}

#[test]
fn every_periodic_pattern_of_a_small_box_is_found_once() {
    let mut ships = 0;
    for rule in RULES.map(|rule| rule.parse().unwrap()) {
        let size = small_box(rule);
        for (motion, expected) in periodic(rule, size) {
            let problem = with_motion(motion, Space::Box(size.0 as u32, size.1 as u32), rule);
            agrees(&problem, &expected, 0, |cells| canonical(cells, rule, motion.0));
            ships += usize::from(motion.1 != (0, 0) && !expected.is_empty());
        }
    }
    assert!(ships >= 10, "{ships}");
}

#[test]
fn each_symmetry_gives_the_patterns_that_have_it() {
    type Image = fn(Cell) -> Cell;
    let images: [(&str, &[Image]); 9] = [
        ("mirror", &[|(x, y)| (3 - x, y)]),
        ("D2-", &[|(x, y)| (x, 3 - y)]),
        ("diagonal", &[|(x, y)| (y, x)]),
        ("D2/", &[|(x, y)| (3 - y, 3 - x)]),
        ("half-turn", &[|(x, y)| (3 - x, 3 - y)]),
        ("quarter-turn", &[|(x, y)| (3 - y, x)]),
        ("both-mirrors", &[|(x, y)| (3 - x, y), |(x, y)| (x, 3 - y)]),
        ("both-diagonals", &[|(x, y)| (y, x), |(x, y)| (3 - y, 3 - x)]),
        ("all", &[|(x, y)| (y, x), |(x, y)| (3 - x, y)]),
    ];
    let rule = "B36/S125".parse().unwrap();
    for (motion, all) in periodic(rule, (4, 4)).into_iter().filter(|class| class.0.1 == (0, 0)) {
        for (name, images) in images {
            let is_kept =
                |cells: &&Cells| images.iter().all(|image| mapped(cells, image) == **cells);
            let expected = Vec::from_iter(all.iter().filter(is_kept).cloned());
            let problem =
                with_motion(motion, Space::Box(4, 4), rule).symmetry(name.parse().unwrap());
            agrees(&problem, &expected, 0, |cells| canonical(cells, rule, motion.0));
        }
    }
}

#[test]
fn loose_parents_are_all_that_match_within_the_bounds() {
    let (rule, mut tube) = (Rule::LIFE, Topology::board(2, 0, Edges::TORUS));
    tube.columns.start = 0;
    for (topology, generations, size) in [(Topology::PLANE, 1, (3, 3)), (tube, 2, (2, 5))] {
        let middle = (size.0 / 2, size.1 / 2);
        let run = |first: &Cells| {
            (0..generations).fold(first.clone(), |cells, time| step(&cells, rule, topology, time))
        };
        let parents = fillings(size.0, size.1, rule).filter(|it| run(it).contains_key(&middle));
        let child = document(&[(middle, 1)].into(), rule, topology);
        let problem = Problem::parent(&child, generations, Region::Loose);
        agrees(&problem, &Vec::from_iter(parents), 0, Cells::clone);
    }
}

#[test]
fn windows_prove_that_a_large_region_holds_no_parent() {
    // Nothing is born beyond a corner of the region, where it would have one neighbour.
    let region = Region::Within(Bounds::new(Point::default(), 20, 20));
    let child = document(&[((20, 20), 1)].into(), Rule::LIFE, Topology::PLANE);
    assert_eq!(solutions(&Problem::parent(&child, 1, region), 1), []);
}

#[test]
fn each_shard_finishes_its_list_of_the_best() {
    let problem = Problem::oscillator(2, Space::Box(6, 6)).best(Some(Best::Fewest));
    let shard = |index| solutions(&problem.clone().listing(Listing::All).shard(index, 40), 1);
    assert_eq!((0..40).flat_map(shard).map(|cells| cells.len()).min(), Some(3));
}

#[test]
fn a_formula_is_refused_what_it_cannot_say() {
    let still = || Problem::still(Space::Box(4, 4));
    for problem in [still().single(true), still().best(Some(Best::Most)), still().shard(0, 2)] {
        assert!(problem.write_cnf(&Limits::default(), Vec::new()).is_err(), "{problem}");
    }
}

fn boards() -> impl Strategy<Value = Option<Edges>> {
    prop::sample::select(vec![
        None,
        None,
        Some(Edges::Hard),
        Some(Edges::TORUS),
        Some(Edges::KLEIN),
    ])
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_drawing_and_a_population_leave_the_patterns_that_fit(
        rule in rules(), known in 0..1 << 12, pick: prop::sample::Index, least in 0..5usize, seed: u64,
    ) {
        let (width, height) = small_box(rule);
        let classes = Vec::from_iter(periodic(rule, (width, height)));
        let (motion, all) = pick.get(&classes);
        let model = all.get(seed as usize % all.len().max(1)).cloned().unwrap_or_default();
        let symbol = |cells: &Cells, (x, y)| match (known & known >> 1) >> (y * width + x) & 1 {
            0 => '?',
            _ => char::from(b'0' + cells.get(&(x, y)).unwrap_or(&0)),
        };
        let picture = |cells: &Cells| {
            let row = |y| (0..width).map(move |x| symbol(cells, (x, y))).chain(['\n']);
            String::from_iter((0..height).flat_map(row))
        };
        let (drawn, sizes) = (picture(&model), least..=least + 4);
        let fits = |cells: &&Cells| picture(cells) == drawn && sizes.contains(&cells.len());
        let expected = Vec::from_iter(all.iter().filter(fits).cloned());
        let space = Space::Partial(Partial::from_picture(&drawn).unwrap());
        let problem = with_motion(*motion, space, rule).population(sizes);
        agrees(&problem, &expected, seed, |cells| canonical(cells, rule, motion.0));
    }

    #[test]
    fn the_parents_in_a_region_are_those_of_brute_force(
        rule in rules(), edges in boards(), generations in 1..=2u32, pick: prop::sample::Index, seed: u64,
    ) {
        let size = small_box(rule);
        let mut topology = edges.map_or(Topology::PLANE, |it| Topology::board(4, 4, it));
        (topology.columns.start, topology.rows.start) = (0, 0);
        // The child is of generation 0, so under B0 an odd number back is an odd generation.
        let run = |first: &Cells| {
            (generations..2 * generations).try_fold(first.clone(), |cells, time| {
                is_inside(&cells, size).then(|| step(&cells, rule, topology, time))
            })
        };
        let runs = fillings(size.0, size.1, rule).filter_map(|first| Some((run(&first)?, first)));
        let runs = Vec::from_iter(runs);
        let child = &pick.get(&runs).0;
        let expected = Vec::from_iter(runs.iter().filter(|run| run.0 == *child).map(|run| run.1.clone()));
        let region = Region::Within(Bounds::new(Point::default(), size.0, size.1));
        let problem = Problem::parent(&document(child, rule, topology), generations, region);
        agrees(&problem, &expected, seed, Cells::clone);
    }

    #[test]
    fn a_pattern_that_was_run_has_a_parent_in_its_old_region(
        rule in prop::sample::select(&["B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H", "345/2/4"]),
        side in 10..24, is_torus: bool, seed: u64,
    ) {
        let (rule, mut random) = (rule.parse().unwrap(), crate::pattern::random::Random::new(seed));
        let cells = (1..=side).flat_map(|y| (1..=side).map(move |x| ((x, y), 1)));
        let soup = Cells::from_iter(cells.filter(|_| random.chance(0.3)));
        let side = side as u32;
        let topology = if is_torus && side < 19 { Topology::board(side, side, true) } else { Topology::PLANE };
        let child = step(&soup, rule, topology, 0);
        let region = Region::Within(Bounds::new(Point::new(1, 1), side, side));
        let found = solutions(&Problem::parent(&document(&child, rule, topology), 1, region), 2);
        prop_assert_eq!(step(&found[0], rule, topology, 0), child);
    }

    #[test]
    fn a_grid_gives_the_first_generations_that_fit(
        words in prop::collection::vec(prop::sample::select(&["*", "*", "*", "*", "a", "-a", "b", "0", "1", "0'"]), 18),
        seed: u64,
    ) {
        let rows = Vec::from_iter(words.chunks(3).map(|row| row.join(", ")));
        let text = format!("{}\n\n{}", rows[..3].join("\n"), rows[3..].join("\n"));
        let fits = |first: &Cells| {
            let both = [first.clone(), step(first, Rule::LIFE, Topology::PLANE, 0)];
            let holds = |a: bool, b: bool| (0..).zip(&words).all(|(at, &word)| {
                let is_alive = both[at as usize / 9].contains_key(&(at % 3, at / 3 % 3));
                match word {
                    "a" | "-a" => is_alive == (a == (word == "a")),
                    "b" => is_alive == b,
                    "0" | "1" => is_alive == (word == "1"),
                    _ => word == "*" || at >= 9 || !is_alive,
                }
            });
            is_inside(&both[1], (3, 3)) && (0..4).any(|bits| holds(bits & 1 == 1, bits > 1))
        };
        let expected = Vec::from_iter(fillings(3, 3, Rule::LIFE).filter(fits));
        agrees(&Problem::grid(&text).unwrap(), &expected, seed, Cells::clone);
    }
}

#[test]
fn speeds_read_back_as_they_are_written() {
    for text in ["c/3", "2c/4", "c/4d", "3c/12d", "(2,-1)c/6"] {
        assert_eq!(text.parse::<Speed>().unwrap().to_string(), text);
    }
    assert_eq!("c/4 diagonal".parse::<Speed>(), "c/4d".parse());
    let errors =
        ["c/", "(1,2)c/4d", "0c/4", "4c/3", "c/0"].map(|text| text.parse::<Speed>().unwrap_err());
    use SpeedError::*;
    assert_eq!(errors, [Malformed, Malformed, Zero, PastLight, PastLight]);
}
