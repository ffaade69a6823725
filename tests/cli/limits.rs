//! The limits that a system sets: on addresses, on threads and on the stack.

use std::fs;
use std::path::Path;
use std::process::Command;

use life::{
    BigInt, BigUint, Document, EngineKind, Format, Limits, Orientation, Phases, Point, Simulation,
    Transform, compare, find, identify,
};
use tempfile::TempDir;

use crate::support::{LIFE, life};

/// What `life` prints after a line of shell. It must succeed.
#[track_caller]
fn output_after(before: &str, words: &str, folder: &Path) -> String {
    let script = format!(r#"{before} && exec "$0" {words}"#);
    let end = Command::new("sh").args(["-c", &script, LIFE]).current_dir(folder).output().unwrap();
    let message = String::from_utf8_lossy(&end.stderr);
    assert!(end.status.success(), "{script}: {}: {message}", end.status);
    String::from_utf8(end.stdout).unwrap()
}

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
            assert_eq!(output_after(line, &words, Path::new(".")), expected, "{line}: {words}");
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
    let script = format!(r#"ulimit -v 90000 && exec "$0" {words}"#);
    let end = Command::new("sh").args(["-c", &script, LIFE]).output().unwrap();
    let message = String::from_utf8_lossy(&end.stderr);
    assert!(end.status.code() == Some(1) && message.contains("as macrocell"), "{message}");
}

#[test]
fn work_that_outgrows_the_addresses_ends_with_an_error() {
    for engine in ["hash", "tile", "auto"] {
        let words = format!("run --random --width 30000 --height 30000 -g 1 --engine {engine}");
        let script = format!(r#"ulimit -v 100000 && exec "$0" {words}"#);
        let end = Command::new("sh").args(["-c", &script, LIFE]).output().unwrap();
        assert_eq!(end.status.code(), Some(1), "{engine}");
        assert!(String::from_utf8_lossy(&end.stderr).contains("memory"), "{engine}");
    }
}

/// Unoptimised, the kernel alone takes more than 256 KiB.
fn small_stack_kib() -> usize {
    if env!("OPT_LEVEL") == "0" { 1024 } else { 256 }
}

/// Two blocks, 2^4095 cells apart each way, in a tree of the deepest level.
fn deepest_macrocell() -> String {
    let branches = (4..4096).map(|level| format!("{level} {} 0 0 0\n", level - 3));
    format!("[M2]\n$.**$.**$\n{}4096 4093 0 0 4093\n", String::from_iter(branches))
}

#[test]
fn every_command_works_on_a_small_stack() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("deep.mc"), deepest_macrocell()).unwrap();
    // Cells that part at each level, for a tree that is built from a list.
    let far = (0..3300).step_by(10).map(|bit| format!("{} 0\n", BigInt::ONE << bit));
    fs::write(folder.path().join("far.txt"), String::from_iter(far)).unwrap();
    for (words, said) in [
        ("run glider -g 1e999 --json", r#""population":5,"#),
        ("run far.txt --json", r#""population":330,"#),
        ("run deep.mc -g 3 --json", r#""population":8,"#),
        ("run deep.mc --rule LifeHistory -g 1 --to mc", "\n4096 "),
        ("find block deep.mc --count", "2\n"),
        ("transform deep.mc --shift 3,1 --xor deep.mc --turn 90 --json", r#""population":16,"#),
        ("transform deep.mc --mirror x --to mc -o mirrored.mc", ""),
        ("compare deep.mc mirrored.mc --json", r#""same":"turned""#),
        ("identify deep.mc", "still life"),
        ("render deep.mc -o deep.png", ""),
        ("run deep.mc -g 4 --plot deep.svg", ""),
        ("search --seed k_abc --soups 2 --json", r#""soups":2"#),
        ("blinker -g 1 --delay 0", "###"),
        ("man", ".TH"),
    ] {
        let output =
            output_after(&format!("ulimit -s {}", small_stack_kib()), words, folder.path());
        assert!(output.contains(said), "{words}: {output}");
    }
}

#[test]
fn the_library_works_on_a_small_stack() {
    let work = || {
        let deep = Document::read(deepest_macrocell().as_bytes()).unwrap();
        let (block, limits) = (Document::read(b"2o$2o!").unwrap(), Limits::default());
        assert!(format!("{deep:?}").contains("8 cells"));
        assert_eq!(find(&block, &deep, Phases::default(), &limits).unwrap().iter().count(), 2);
        assert!(identify(&deep, 10).unwrap().to_string().contains("still life"));

        let mut file = Vec::new();
        deep.write(Format::Macrocell, &mut file).unwrap();
        assert_eq!(Document::read(&file).unwrap(), deep);
        let turned = deep.transformed([Transform::Orient(Orientation::TURN_CLOCKWISE)]).unwrap();
        assert!(compare(&deep, &turned, 0, &limits).unwrap().is_some());
        let moved = deep.transformed([Transform::Shift(Point::new(5, 3)), Transform::Add(block)]);
        assert_eq!(moved.unwrap().pattern().population(), 12u8.into());

        let glider = Document::read(b"bo$2bo$3o!").unwrap();
        let mut simulation = Simulation::new(glider.clone(), EngineKind::Auto);
        simulation.advance(BigUint::ONE << 3300).unwrap();
        let way = BigInt::ONE << 3298u32;
        let flown = glider.transformed([Transform::Shift(Point::new(way.clone(), way))]).unwrap();
        assert_eq!(simulation.document().pattern(), flown.pattern());
    };
    std::thread::Builder::new()
        .stack_size(small_stack_kib() << 10)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}
