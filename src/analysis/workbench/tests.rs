//! The workbench against plain sets of cells and the plain stepper.

use std::collections::{BTreeMap, BTreeSet};

use num_traits::ToPrimitive;
use proptest::prelude::*;

use super::*;
use crate::engine::{EngineKind, Limits, RunErrorKind, Simulation};
use crate::geometry::{Bounds, Cell, Orientation, Point};
use crate::pattern::tree::{LEAF_LEVEL, TreeBuilder};
use crate::pattern::{Document, Layers, Pattern};
use crate::rule::{RuleSpec, State};
use crate::testing::{document, seeded};

type Cells = BTreeMap<Cell, State>;

fn in_rule(rule: &str, cells: &Cells) -> Document {
    let RuleSpec { rule, board, .. } = rule.parse().unwrap();
    Document {
        cells: Layers::from_cells(cells.clone()),
        rule,
        topology: board.unwrap_or_default(),
        ..Document::default()
    }
}

fn listed(document: &Document) -> Cells {
    document.cells.cells(usize::MAX).unwrap().into_iter().collect()
}

fn run(document: &Document, generations: u64) -> Document {
    let mut simulation = Simulation::new(document.clone(), EngineKind::Sparse);
    simulation.advance(generations).unwrap();
    simulation.document()
}

fn corner(cells: &Cells) -> Cell {
    cells.keys().fold((i32::MAX, i32::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)))
}

/// Turned, and with the top left at `to`.
fn put(cells: &Cells, orientation: Orientation, to: Cell) -> Cells {
    let turned: Cells =
        cells.iter().map(|(&cell, &state)| (orientation.apply(cell), state)).collect();
    let from = corner(&turned);
    turned
        .into_iter()
        .map(|((x, y), state)| ((x - from.0 + to.0, y - from.1 + to.1), state))
        .collect()
}

fn around((x, y): Cell) -> impl Iterator<Item = Cell> {
    (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1))
}

fn shapes(
    reach: i32,
    states: State,
    count: std::ops::Range<usize>,
) -> impl Strategy<Value = Cells> {
    prop::collection::btree_map((-reach..reach, -reach..reach), 1..states, count)
}

fn orientations() -> impl Strategy<Value = Orientation> {
    prop::sample::select(Vec::from_iter(Orientation::all()))
}

/// The cells at each place found, made from the place's own account of them.
fn found(object: &Document, pattern: &Document, phases: Phases) -> Vec<Cells> {
    let places = find(object, pattern, phases, &Limits::default()).unwrap();
    let cells_at = |Occurrence { bounds, orientation, phase, .. }| {
        let to = (bounds.x.to_i32().unwrap(), bounds.y.to_i32().unwrap());
        let cells = put(&listed(&run(object, phase)), orientation, to);
        assert_eq!(Layers::from_cells(cells.clone()).bounds(), Some(bounds));
        cells
    };
    let mut found = Vec::from_iter(places.iter().map(cells_at));
    assert_eq!(places.count(), found.len().into());
    found.sort();
    found
}

/// Tries every orientation at every cell.
fn plain_find(object: &Cells, pattern: &Cells) -> Vec<Cells> {
    let mut places = BTreeSet::new();
    for (orientation, &(x, y)) in
        Orientation::all().flat_map(|turn| pattern.keys().map(move |cell| (turn, cell)))
    {
        let first = *put(object, orientation, (0, 0)).keys().next().unwrap();
        let cells = put(object, orientation, (x - first.0, y - first.1));
        if cells
            .keys()
            .flat_map(|&cell| around(cell))
            .all(|cell| cells.get(&cell) == pattern.get(&cell))
        {
            places.insert(cells);
        }
    }
    places.into_iter().collect()
}

/// Objects, with their rules and periods.
const OBJECTS: [(&str, u64); 6] = [
    ("bo$2bo$3o!", 4),
    ("2o$obo$2bo$2b2o!", 1),
    ("bo2bo$o$o3bo$4o!", 4),
    ("2bo4bo$2ob4ob2o$2bo4bo!", 15),
    ("x = 2, y = 2, rule = /2/3\n2A$2B!", 1),
    ("x = 4, y = 4, rule = B36/S23\n2o$2o$2b2o$2b2o!", 2),
];

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn combining_agrees_with_plain_maps(a in shapes(5, 4, 0..40), b in shapes(5, 4, 0..40)) {
        let (ours, theirs) = (in_rule("345/2/4", &a), in_rule("345/2/4", &b));
        let after = |step: fn(Document) -> Transform| listed(&ours.transformed([step(theirs.clone())]).unwrap());
        let select = |from: &Cells, mask: &Cells, is_covered| -> Cells {
            from.clone().into_iter().filter(|(cell, _)| mask.contains_key(cell) == is_covered).collect()
        };
        prop_assert_eq!(after(Transform::Add), Cells::from_iter(a.clone().into_iter().chain(b.clone())));
        prop_assert_eq!(after(Transform::Subtract), select(&a, &b, false));
        prop_assert_eq!(after(Transform::And), select(&a, &b, true));
        prop_assert_eq!(after(Transform::Xor), Cells::from_iter(select(&a, &b, false).into_iter().chain(select(&b, &a, false))));
    }

    #[test]
    fn turning_commutes_with_running_in_an_isotropic_rule(
        cells in shapes(4, 2, 5..40),
        rule in prop::sample::select(&["B3/S23", "B2-a/S12", "345/2/4", "LifeHistory"][..]),
        orientation in orientations(),
    ) {
        let (start, turn) = (in_rule(rule, &cells), [Transform::Orient(orientation), Transform::Place(Point::default())]);
        let turned_first = run(&start.transformed(turn.clone()).unwrap(), 9);
        let turned_last = run(&start, 9).transformed(turn).unwrap();
        prop_assert_eq!(turned_first.transformed([Transform::Place(Point::default())]).unwrap(), turned_last);
    }

    #[test]
    fn compare_recovers_the_move(
        cells in shapes(4, 2, 12..40),
        rule in prop::sample::select(&["B3/S23", "345/2/4"][..]),
        generations in prop_oneof![Just(0), 1..12u64],
        orientation in prop_oneof![Just(Orientation::IDENTITY), orientations()],
        to in (-99..99, -99..99),
    ) {
        let a = in_rule(rule, &cells);
        let b = in_rule(rule, &put(&listed(&run(&a, generations)), orientation, to));
        for (a, b) in [(&a, &b), (&b, &a)] {
            let Comparison { generations: time, orientation, shift } = compare(a, b, 12, &Limits::default()).unwrap().unwrap();
            prop_assert_eq!(time == 0, generations == 0);
            let (from, goal) = (listed(&run(a, time.max(0) as u64)), listed(&run(b, (-time).max(0) as u64)));
            let (left, top) = if from.is_empty() { (0, 0) } else { corner(&from) };
            prop_assert_eq!(put(&from, orientation, (left + shift.x.to_i32().unwrap(), top + shift.y.to_i32().unwrap())), goal);
        }
        let first = compare(&a, &b, 12, &Limits::default()).unwrap().unwrap();
        prop_assert!((0..=generations as i64).contains(&first.generations));
    }

    #[test]
    fn find_finds_exactly_what_was_planted(
        object in prop::sample::select(&OBJECTS[..]),
        plants in prop::collection::btree_map((-4..4, -4..4), (orientations(), 0..15u64, 0..9, 0..9, any::<bool>()), 0..12),
    ) {
        let (object, period) = (document(object.0), object.1);
        let (mut field, mut planted) = (Cells::new(), Vec::new());
        for ((column, row), (orientation, phase, x, y, is_spoiled)) in plants {
            let cells = put(&listed(&run(&object, phase % period)), orientation, (29 * column + x, 29 * row + y));
            field.extend(cells.clone());
            let mut touching = cells.keys().flat_map(|&cell| around(cell)).filter(|cell| !cells.contains_key(cell));
            match touching.nth(x as usize) {
                Some(cell) if is_spoiled => drop(field.insert(cell, 1)),
                _ => planted.push(cells.clone()),
            }
        }
        planted.sort();
        let pattern = Document { cells: Layers::from_cells(field), ..object.clone() };
        prop_assert_eq!(found(&object, &pattern, Phases::default()), planted);
    }

    #[test]
    fn find_agrees_with_trying_every_place(
        (object, noise) in prop_oneof![Just(2), Just(4)].prop_flat_map(|states| {
            (prop_oneof![shapes(2, states, 1..4), shapes(70, states, 1..4)], shapes(20, states, 0..200))
        }),
        copies in prop::collection::vec((orientations(), (-90..40, -90..40)), 0..4),
    ) {
        let mut field = noise;
        field.extend(copies.into_iter().flat_map(|(orientation, to)| put(&object, orientation, to)));
        let found = found(&in_rule("345/2/4", &object), &in_rule("345/2/4", &field), Phases::First(1));
        prop_assert_eq!(found, plain_find(&object, &field));
    }
}

#[test]
fn a_glider_is_found_once_all_the_way_round_a_board() {
    let glider = document("bo$2bo$3o!");
    for board in ["T9,7", "T12+5,9", "T9,12-4", "T0,7", "K10*,9", "K9,10*", "K10*+1,9"] {
        let mut now = glider.on(board.parse().unwrap()).unwrap();
        for generation in 0..64 {
            let places = find(&glider, &now, Phases::default(), &Limits::default()).unwrap();
            assert_eq!(places.count(), 1u8.into(), "{board} at {generation}");
            now = run(&now, 1);
        }
    }
}

#[test]
fn a_cell_beyond_a_seam_touches() {
    let cells =
        Cells::from_iter([(-4, 0), (-3, 0), (-4, 1), (-3, 1), (3, 2)].map(|cell| (cell, 1)));
    let count = |rule| found(&document("2o$2o!"), &in_rule(rule, &cells), Phases::default()).len();
    assert_eq!((count("B3/S23:P8,8"), count("B3/S23:T8,8")), (1, 0));
}

#[test]
fn places_are_counted_and_listed_in_a_pattern_of_2_to_the_80_cells() {
    let (mut tree, level) = (TreeBuilder::default(), 41);
    let leaf = tree.leaf(0x0000_3333_0000_3333);
    let root = (LEAF_LEVEL + 1..=level).fold(leaf, |node, level| tree.branch(level, [node; 4]));
    let blocks =
        Document::new(Pattern::from_tree(tree, root, level, Point::default()), Default::default());
    let cut = blocks
        .transformed([Transform::Erase(Bounds::new(Point::new(0, 0), 1, 1u64 << 41))])
        .unwrap();
    let places = find(&document("2o$2o!"), &cut, Phases::default(), &Limits::default()).unwrap();
    assert_eq!(places.count(), ((1u128 << 78) - (1 << 39)).into());
    assert_eq!(places.iter().next().unwrap().bounds, Bounds::new(Point::new(4, 0), 2, 2));
}

#[test]
fn comparing_can_be_cancelled_and_ends_by_itself_once_both_repeat() {
    let (glider, block) = (document("bo$2bo$3o!"), document("2o$2o!"));
    assert_eq!(compare(&glider, &block, u64::MAX, &Limits::default()), Ok(None));
    let cancelled = compare(&glider, &block, 9, &Limits::default().cancel_when(|| true));
    assert_eq!(cancelled.unwrap_err().kind(), RunErrorKind::Cancelled);
}
