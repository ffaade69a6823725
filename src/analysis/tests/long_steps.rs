use std::ops::ControlFlow::Break;

use super::*;
use crate::analysis::long_steps::Lookahead;
use crate::testing::ticking;

fn jumped(document: &Document, period: u64) -> Identity {
    examine(document, Question::of_period(period), &Limits::default()).unwrap().identity
}

#[test]
fn a_multiple_of_the_period_gives_the_answer_of_a_search() {
    for name in
        ["block", "pulsar", "koks-galaxy", "glider", "copperhead", "b0-ship", "klein-bottle"]
    {
        let pattern = built_in(name);
        let searched = periodic(&pattern);
        let most = if pattern.topology.is_plane() { 210 << 20 } else { 6 };
        for times in [1, 5, most] {
            let found = jumped(&pattern, times * searched.period);
            assert_eq!(found, Identity::Periodic(searched.clone()), "{name}, {times}");
        }
    }
}

#[test]
fn any_other_jump_proves_no_period() {
    for (name, period) in [("pulsar", 100), ("glider", 2), ("b0-ship", 3), ("plus", 2)] {
        let found = jumped(&built_in(name), period);
        assert!(matches!(found, Identity::Undetermined { exponent: None, .. }), "{name}: {found}");
    }
    assert_eq!(jumped(&built_in("diehard"), 1000).to_string(), "dies at generation 130");
}

#[test]
fn a_large_pattern_shows_a_round_period_in_long_steps() {
    let pulsar = built_in("pulsar");
    for (name, expected) in [("figure-eight", Some(24)), ("pentadecathlon", None)] {
        let other = built_in(name);
        let pulsars = (0..256).map(|at| (&pulsar, (at % 16 * 32, at / 16 * 32)));
        let field = arranged(&Vec::from_iter(pulsars.chain([(&other, (-50, 0))])));
        let resources = Resources { clock: ticking, threads: Some(1), ..Resources::default() };
        let mut subject = Subject::new(&field, Question::within(200), resources);
        let mut lookahead = Lookahead::new(&mut subject).ok().flatten().unwrap();
        let found = loop {
            if let Break(found) = lookahead.take_turn(&mut subject) {
                break found;
            }
        };
        assert_eq!(found.map(|found| found.period), expected, "{name}");
    }
}
