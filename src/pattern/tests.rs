//! Patterns against plain sets of cells.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::geometry::{Bounds, Cell, Orientation};
use crate::pattern::Viewport;
use crate::rule::State;
use crate::testing::{cell_sets, seeded};

/// Shorthands for the tests that deal in two states.
impl Pattern {
    pub(crate) fn oriented(&self, orientation: Orientation) -> Self {
        Layers::from(self.clone()).oriented(orientation).occupied().clone()
    }

    pub(crate) fn offset_to(&self, other: &Self) -> Option<Point> {
        Layers::from(self.clone()).offset_to(&other.clone().into())
    }
}

fn listed(pattern: &Pattern) -> BTreeSet<(i32, i32)> {
    pattern.cells(usize::MAX).unwrap().into_iter().collect()
}

fn states(layers: &Layers) -> BTreeMap<Cell, State> {
    layers.cells(usize::MAX).unwrap().into_iter().collect()
}

fn state_maps() -> impl Strategy<Value = BTreeMap<Cell, State>> {
    let state = || prop_oneof![1..4u8, 1..=255u8];
    prop_oneof![Just(3), Just(12), Just(200)].prop_flat_map(move |reach| {
        prop::collection::btree_map((-reach..reach, -reach..reach), state(), 0..30)
    })
}

fn top_left<'a>(cells: impl Iterator<Item = &'a Cell>) -> Cell {
    cells.fold((i32::MAX, i32::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)))
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn cells_population_and_bounds_are_those_put_in(cells in cell_sets()) {
        let pattern = Pattern::from_cells(cells.iter().copied());
        prop_assert_eq!(&listed(&pattern), &cells);
        prop_assert_eq!(pattern.population(), cells.len().into());
        let bounds = cells.iter().map(|&(x, y)| Bounds::new(Point::new(x, y), 1, 1)).reduce(|a, b| a.union(&b));
        prop_assert_eq!(pattern.bounds(), bounds);
    }

    #[test]
    fn set_operations_work_across_grids(a in cell_sets(), b in cell_sets(), dx in -20..20, dy in -20..20) {
        let ours = Pattern::from_cells(a.iter().copied());
        let theirs = Pattern::from_cells(b.iter().map(|&(x, y)| (x - dx, y - dy))).translated(&Point::new(dx, dy));
        prop_assert_eq!(listed(&ours.union(&theirs)), &a | &b);
        prop_assert_eq!(listed(&ours.without(&theirs)), &a - &b);
        prop_assert_eq!(listed(&ours.intersection(&theirs)), &a & &b);
        prop_assert_eq!(listed(&ours.xor(&theirs)), &a ^ &b);
        prop_assert_eq!(ours == theirs, a == b);
        prop_assert!(theirs == Pattern::from_cells(b.iter().copied()));
        prop_assert_eq!(theirs == theirs.translated(&Point::new(1, 0)), b.is_empty());
    }

    #[test]
    fn small_edits_of_a_large_pattern_match_a_plain_set(edits in prop::collection::vec((-150..150, -150..150), 1..8)) {
        let mut cells: BTreeSet<Cell> = (0..3000).map(|n| (n * n % 199 - 99, n * 7 % 193 - 96)).collect();
        let mut pattern = Pattern::from_cells(cells.iter().copied());
        for cell in edits {
            let edited = pattern.xor(&Pattern::from_cells([cell]));
            prop_assert!(edited != pattern);
            pattern = edited;
            cells = &cells ^ &BTreeSet::from([cell]);
        }
        prop_assert_eq!(pattern.population(), cells.len().into());
        prop_assert_eq!(listed(&pattern), cells);
    }

    #[test]
    fn a_rectangle_is_kept_or_removed(cells in state_maps(), x in -20..9, y in -20..9, width in 0..90, height in 0..90) {
        let (layers, area) = (Layers::from_cells(cells.clone()), Bounds::new(Point::new(x, y), width, height));
        let (inside, outside): (BTreeMap<_, _>, _) =
            cells.into_iter().partition(|(cell, _)| (x..x + width).contains(&cell.0) && (y..y + height).contains(&cell.1));
        prop_assert_eq!(states(&layers.cropped(&area)), inside);
        prop_assert_eq!(states(&layers.erased(&area)), outside);
    }

    #[test]
    fn turning_keeps_states_and_the_top_left(cells in state_maps()) {
        let layers = Layers::from_cells(cells.clone());
        for orientation in Orientation::all() {
            let turned: BTreeMap<_, _> = cells.iter().map(|(&cell, &state)| (orientation.apply(cell), state)).collect();
            let (from, to) = (top_left(turned.keys()), top_left(cells.keys()));
            let moved = turned.into_iter().map(|((x, y), state)| ((x - from.0 + to.0, y - from.1 + to.1), state));
            prop_assert_eq!(states(&layers.oriented(orientation)), BTreeMap::from_iter(moved));
        }
    }

    #[test]
    fn layers_combine_state_for_state(a in state_maps(), b in state_maps(), dx in -20..20, dy in -20..20) {
        let (ours, theirs) = (Layers::from_cells(a.clone()), Layers::from_cells(b.clone()));
        prop_assert_eq!(states(&ours.overlaid(&theirs)), BTreeMap::from_iter(a.clone().into_iter().chain(b.clone())));
        let (shared, alone): (BTreeMap<_, _>, _) = a.clone().into_iter().partition(|(cell, _)| b.contains_key(cell));
        prop_assert_eq!(states(&ours.within(theirs.occupied())), shared);
        prop_assert_eq!(states(&ours.without(theirs.occupied())), alone);
        for &(x, y) in a.keys().chain(b.keys()) {
            prop_assert_eq!(ours.state_at(&Point::new(x, y)), a.get(&(x, y)).copied().unwrap_or(0));
        }
        prop_assume!(!a.is_empty());
        let moved = Layers::from_cells(a.iter().map(|(&(x, y), &state)| ((x + dx, y + dy), state)));
        prop_assert_eq!(ours.offset_to(&moved), Some(Point::new(dx, dy)));
        let plain = Layers::of_state(moved.occupied().clone(), 2);
        prop_assert_eq!(ours.offset_to(&plain).is_some(), a.values().all(|&state| state == 2));
    }

    #[test]
    fn painting_lights_the_dots_that_hold_cells(cells in cell_sets(), x in -40..0, y in -40..0, shrink in 0..7u32) {
        let (left, top) = (x << shrink, y << shrink);
        let viewport = Viewport { corner: Point::new(left, top), width: 70, height: 50, shrink };
        let bitmap = Pattern::from_cells(cells.iter().copied()).paint(&viewport);
        let lit: BTreeSet<_> = cells.iter().map(|&(x, y)| ((x - left) >> shrink, (y - top) >> shrink)).collect();
        for (x, y) in (0..70).flat_map(|x| (0..50).map(move |y| (x, y))) {
            prop_assert_eq!(bitmap.shade(x as usize, y as usize) > 0, lit.contains(&(x, y)));
        }
    }
}

#[test]
fn cells_may_lie_further_apart_than_any_machine_integer() {
    let far = BigInt::from(10).pow(200);
    let mut builder = PatternBuilder::default();
    builder.add_cell(&-&far, &BigInt::from(3));
    builder.add_cell(&far, &far);
    let pattern = builder.finish();
    assert_eq!(pattern.population(), 2u8.into());
    assert_eq!(pattern.bounds(), Some(Bounds::new(Point::new(-&far, 3), 2 * &far + 1, &far - 2)));
    assert!(pattern.contains(&Point::new(far.clone(), far)));
    assert_eq!(pattern.cells(10), None);
}

#[test]
fn a_pattern_of_2_to_the_80_cells_stays_small_off_its_grid() {
    // Blocks, four cells apart each way.
    let (mut tree, level) = (TreeBuilder::default(), 41);
    let leaf = tree.leaf(0x0000_3333_0000_3333);
    let root = (LEAF_LEVEL + 1..=level).fold(leaf, |node, level| tree.branch(level, [node; 4]));
    let blocks = Pattern::from_tree(tree, root, level, Point::default());
    assert_eq!(blocks.population(), (1u128 << 80).into());

    let (columns, rows) = (123_456_789_012u128, 98_765_432_109u128);
    let part = blocks.cropped(&Bounds::new(Point::new(1_000_003, 77), 4 * columns, 4 * rows));
    assert_eq!(part.population(), (4 * columns * rows).into());
    let mut mixed = part.clone();
    for step in 1..=8 {
        let turned = mixed.oriented(Orientation::TURN_CLOCKWISE);
        mixed = turned.xor(&blocks.translated(&Point::new(12_345 * step, -7 * step)));
    }
    assert!(mixed.bytes() < 1 << 20, "{} bytes", mixed.bytes());
    assert_eq!(blocks.without(&part).union(&part), blocks);
}
