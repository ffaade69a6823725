//! The neighbourhoods of a rule table, and the orders in which its neighbours may stand.

use super::line::Line;
use crate::geometry::Cell;
use crate::rule::error::Cause;
use crate::rule::table::{OFFSETS, place_of};

/// A neighbourhood's name, its places in the 3x3 block clockwise from north, and its symmetries.
#[rustfmt::skip]
const NEIGHBOURHOODS: [(&str, &[usize], &str); 4] = [
    ("Moore", &[1, 2, 5, 8, 7, 6, 3, 0],
        "none, rotate4, rotate8, rotate4reflect, rotate8reflect, reflect_horizontal, permute"),
    ("vonNeumann", &[1, 5, 7, 3], "none, rotate4, rotate4reflect, reflect_horizontal, permute"),
    ("hexagonal", &[1, 5, 8, 7, 3, 0], "none, rotate2, rotate3, rotate6, rotate6reflect, permute"),
    ("oneDimensional", &[3, 5], "none, reflect, permute"),
];

#[derive(Clone, Debug)]
pub(super) struct Symmetry {
    pub ring: &'static [usize],
    /// Each gives, for every neighbour, the one that takes its place. `None` allows all orders.
    orders: Option<Vec<Vec<usize>>>,
}

impl Symmetry {
    /// From the `neighborhood:` and the `symmetries:` line, each with its value.
    pub(super) fn parse(
        neighbourhood: (Line, &str),
        (line, name): (Line, &str),
    ) -> Result<Self, Cause> {
        let (_, ring, names) = NEIGHBOURHOODS
            .into_iter()
            .find(|known| known.0.eq_ignore_ascii_case(neighbourhood.1))
            .ok_or_else(|| {
                neighbourhood
                    .0
                    .unexpected(neighbourhood.1, "Moore, vonNeumann, hexagonal or oneDimensional")
            })?;
        if names.split(", ").all(|known| known != name) {
            return Err(line.unexpected(name, &format!("one of {names}")));
        }
        let size = ring.len();
        let turns = name.chars().find_map(|c| c.to_digit(10)).unwrap_or(if name == "reflect" {
            2
        } else {
            1
        });
        let mut orders = Vec::new();
        for start in (0..size).step_by(size / turns as usize) {
            orders.push((0..size).map(|step| (start + step) % size).collect());
            if name.contains("reflect") {
                orders.push((0..size).map(|step| (start + size - step) % size).collect());
            }
        }
        Ok(Self { ring, orders: (name != "permute").then_some(orders) })
    }

    /// Whether the neighbours' order makes no difference.
    pub(super) fn permutes(&self) -> bool {
        self.orders.is_none()
    }

    /// Visits each different way that these neighbours can stand.
    pub(super) fn for_each_arrangement(&self, neighbours: &[u32], mut visit: impl FnMut(&[u32])) {
        let Some(orders) = &self.orders else { return for_each_permutation(neighbours, visit) };
        let arranged = |order: &Vec<usize>| order.iter().map(|&from| neighbours[from]).collect();
        let mut all: Vec<Vec<u32>> = orders.iter().map(arranged).collect();
        all.sort_unstable();
        all.dedup();
        all.iter().for_each(|neighbours| visit(neighbours));
    }

    pub(super) fn includes(&self, map: impl Fn(Cell) -> Cell) -> bool {
        let moved = |&place: &usize| {
            let image = place_of(map(OFFSETS[place]))?;
            self.ring.iter().position(|&known| known == image)
        };
        let order: Option<Vec<usize>> = self.ring.iter().map(moved).collect();
        order.is_some_and(|order| self.orders.as_ref().is_none_or(|orders| orders.contains(&order)))
    }
}

/// Each different order once.
fn for_each_permutation(items: &[u32], mut visit: impl FnMut(&[u32])) {
    let mut items = items.to_vec();
    items.sort_unstable();
    visit(&items);
    while let Some(rise) = items.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let larger = items.iter().rposition(|&item| item > items[rise]).unwrap_or(rise);
        items.swap(rise, larger);
        items[rise + 1..].reverse();
        visit(&items);
    }
}
