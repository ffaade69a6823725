//! Patterns against plain sets of cells.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::geometry::Bounds;
use crate::testing::{cell_sets, seeded};
use crate::view::Viewport;

fn listed(pattern: &Pattern) -> BTreeSet<(i32, i32)> {
    pattern.cells(usize::MAX).unwrap().into_iter().collect()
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
        prop_assert_eq!(ours == theirs, a == b);
        prop_assert!(theirs == Pattern::from_cells(b.iter().copied()));
        prop_assert_eq!(theirs == theirs.translated(&Point::new(1, 0)), b.is_empty());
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
