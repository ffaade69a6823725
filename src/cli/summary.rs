//! A pattern's generation, population, bounds and rule in one line.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::Serialize;

use crate::analysis::json::{self, Integer};
use crate::geometry::Bounds;
use crate::pattern::Document;
use crate::rule::State;
use crate::text::{grouped, listed};

pub(super) fn plain(document: &Document) -> String {
    let size = document.cells.bounds().map(|bounds| {
        format!(", {}x{} at ({}, {})", bounds.width, bounds.height, bounds.x, bounds.y)
    });
    format!(
        "generation {}: population {}{}{}, rule {}",
        grouped(&document.generation),
        grouped(document.pattern().population()),
        states_in_words(document).map(|counts| format!(" ({counts})")).unwrap_or_default(),
        size.unwrap_or_default(),
        document.full_rule()
    )
}

/// Marks are set apart, so that the other counts add up to the population.
fn states_in_words(document: &Document) -> Option<String> {
    let is_mark = |(state, _): &(State, _)| document.rule.has_marks() && state % 2 == 0;
    let (marks, live): (Vec<_>, _) = states(document)?.into_iter().partition(is_mark);
    let [marks, live] = [marks, live].map(|counts| {
        let words = |(state, count)| format!("{} in state {state}", grouped(count));
        listed(counts.into_iter().map(words), "and")
    });
    let marks = marks.map(|counts| format!("dead but marked: {counts}"));
    live.into_iter().chain(marks).reduce(|live, marks| format!("{live}; {marks}"))
}

#[derive(Serialize)]
struct Summary<'a> {
    generation: Integer<&'a BigUint>,
    population: Integer<&'a BigUint>,
    bounds: Option<Bounds>,
    rule: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<State, Integer<&'a BigUint>>>,
}

pub(super) fn json(document: &Document) -> String {
    json::line(&Summary {
        generation: Integer(&document.generation),
        population: Integer(&document.pattern().population()),
        bounds: document.cells.bounds(),
        rule: document.full_rule(),
        states: (states(document).as_ref())
            .map(|states| states.iter().map(|(state, count)| (*state, Integer(count))).collect()),
    })
}

/// The count of each state in use but 0, if the rule has more than two.
fn states(document: &Document) -> Option<Vec<(State, BigUint)>> {
    let groups = (document.rule.states() > 2).then(|| document.cells.by_state())?;
    Some(groups.into_iter().map(|(state, cells)| (state, cells.population())).collect())
}
