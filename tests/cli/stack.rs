//! The deepest trees on a small stack.

use std::fs;

use life::{
    BigInt, BigUint, Document, EngineKind, Format, Limits, Orientation, Phases, Point, Simulation,
    Transform, compare, find, identify,
};
use tempfile::TempDir;

use crate::support::Call;

/// Unoptimised, the kernel alone takes more than 256 KiB.
fn small_stack_kib() -> usize {
    if env!("OPT_LEVEL") == "0" { 1024 } else { 256 }
}

#[cfg(unix)]
fn on_a_small_stack(words: &str) -> Call {
    crate::support::life_after(&format!("ulimit -s {}", small_stack_kib()), words)
}

/// The linker sets the main thread's, at 1 MiB.
#[cfg(windows)]
fn on_a_small_stack(words: &str) -> Call {
    crate::support::life(words)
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
        let output = on_a_small_stack(words).inside(folder.path()).stdout();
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
