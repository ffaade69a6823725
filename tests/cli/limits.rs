//! The limits that a system sets: on addresses and on threads.

use crate::support::{life, life_after};

/// Between them, these start threads in every place and grow HashLife's tables.
const WORK: [&str; 7] = [
    "run --random --seed 1 --width 300 --height 300 -g 256 --engine hash --threads 64",
    "run acorn --rule LifeHistory -g 500",
    "run acorn -g 1e9 --threads 4",
    "run --random --seed 1 --width 1500 --height 1500 -g 40 --engine tile --threads 64",
    "run --random --seed 1 --width 600 --height 600 -g 1 --rule Bugs --threads 3",
    "identify glider pulsar block --threads 64",
    "search --seed k_abc --soups 4 --threads 64",
];

fn check_work_after(lines: &[String]) {
    for words in WORK.map(|words| format!("{words} --json")) {
        let expected = life(&words).stdout();
        for line in lines {
            assert_eq!(life_after(line, &words).stdout(), expected, "{line}: {words}");
        }
    }
}

#[test]
fn work_is_done_under_any_limit_on_addresses() {
    check_work_after(&Vec::from_iter((1..=18).map(|half| format!("ulimit -v {}", half * 500_000))));
}

#[test]
fn work_is_done_under_a_limit_on_data() {
    check_work_after(&[200_000, 1_000_000, 4_000_000].map(|kb| format!("ulimit -d {kb}")));
}

#[test]
fn work_is_done_where_no_thread_can_start() {
    // No system has room for such a stack.
    check_work_after(&[format!("export RUST_MIN_STACK={}", 1u64 << 60)]);
}

#[test]
fn macrocell_that_outgrows_the_addresses_is_an_error() {
    let words = "run --random --seed 1 --width 7000 --height 7000 --threads 1 --to mc";
    let end = life_after("ulimit -v 90000", words).outcome();
    assert!(end.status == Some(1) && end.stderr.contains("as macrocell"), "{}", end.stderr);
}

#[test]
fn work_that_outgrows_the_addresses_ends_with_an_error() {
    for engine in ["hash", "tile", "auto"] {
        let words = format!("run --random --width 30000 --height 30000 -g 1 --engine {engine}");
        life_after("ulimit -v 100000", &words).fails(1, "memory");
    }
}

#[test]
fn a_memory_limit_is_lowered_to_fit_the_addresses() {
    for ulimit in ["ulimit -v 102400", "ulimit -d 102400"] {
        for (engine, side) in [("tile", 20_000), ("sparse", 1500)] {
            let soup = format!("--random --seed 1 --width {side} --height {side}");
            let words = format!("run {soup} -g 1 --engine {engine} --max-memory 8G");
            life_after(ulimit, &words).fails(1, "--max-memory is lowered to 25M");
        }
        assert_eq!(life_after(ulimit, "run glider -g 4 --json --max-memory 25M").warnings(), "");
    }
}
