use super::*;
use crate::analysis::subject::Subject;

fn is_chaotic(document: &Document, now: u64, max_period: u64) -> bool {
    let mut subject = Subject::new(document, Question::within(now), Resources::default());
    crate::analysis::chaos::is_found(&mut subject, now, max_period).ok().unwrap()
}

#[test]
fn what_is_periodic_is_never_called_chaos() {
    for (name, period) in
        [("queen-bee-shuttle", 30), ("pentadecathlon", 15), ("copperhead", 10), ("loafer", 7)]
    {
        let objects = arranged(&[(&built_in(name), (0, 0)), (&built_in("glider"), (90, 90))]);
        for max_period in (period.max(17)..140).step_by(3) {
            assert!(!is_chaotic(&objects, max_period % 11, max_period), "{name} {max_period}");
        }
    }
}

#[test]
fn a_methuselah_in_its_prime_is_called_chaos() {
    assert!(is_chaotic(&built_in("r-pentomino"), 100, 64));
    assert!(!is_chaotic(&built_in("r-pentomino"), 1103, 64));
}
