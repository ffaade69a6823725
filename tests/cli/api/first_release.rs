//! All of the Rust API of release 0.1.0, used as another crate would. A break does not compile.
//! Nothing here is ever changed or removed.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

use life::{
    BigInt, BigUint, Bounds, CensusEntry, Document, EngineKind, Format, Identity, Pattern,
    Periodic, ReadError, Rule, RuleError, RunError, Simulation, WriteError, identify,
};

implement!(
    Bounds, CensusEntry, Document, EngineKind, Format, Identity, Pattern, Periodic, ReadError, Rule,
    RuleError, RunError:
    Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
implement!(EngineKind, Format, Rule: Copy);
implement!(Document, EngineKind, Pattern, Rule: Default);
implement!(Identity, Rule: Display);
implement!(Rule: FromStr<Err = RuleError>);
implement!(ReadError, RuleError, RunError, WriteError: Error + Send + Sync + Unpin + 'static);
implement!(WriteError: From<io::Error>);
implement!(Simulation: Send + Unpin + 'static);

const _: fn() -> ExitCode = life::main;
const _: fn(num_bigint::BigInt, num_bigint::BigUint) -> (BigInt, BigUint) = |a, b| (a, b);
const LIFE: Rule = Rule::LIFE;

const GLIDER: [(i32, i32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn read(text: &str) -> Document {
    let read: Result<Document, ReadError> = Document::read(text.as_bytes());
    read.unwrap()
}

#[test]
fn patterns_are_made_and_measured() {
    let glider: Pattern = Pattern::from_cells(GLIDER);
    let cells: Option<Vec<(i32, i32)>> = glider.cells(5usize);
    assert_eq!((cells, glider.cells(4)), (Some(GLIDER.to_vec()), None));
    assert_eq!(glider.population(), BigUint::from(5u8));
    let [x, y, width, height] = [0, 0, 3, 3].map(BigInt::from);
    assert_eq!(glider.bounds(), Some(Bounds { x, y, width, height }));
    assert!(!glider.is_empty() && Pattern::default().is_empty());
}

#[test]
fn rules_are_parsed_shown_and_matched() {
    assert!(matches!("23/3".parse(), Ok(LIFE)));
    assert_eq!((Rule::default(), LIFE.to_string().as_str()), (LIFE, "B3/S23"));
    assert!(Rule::from_str("B9").unwrap_err().to_string().contains("B9"));
}

#[test]
fn documents_are_read_and_written_in_every_format() {
    let document = read("#N Ant\n#CXRLE Pos=0,0 Gen=7\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    let parts: (&Pattern, Rule, &BigUint, Option<&str>) =
        (document.pattern(), document.rule(), document.generation(), document.name());
    let glider = Pattern::from_cells(GLIDER);
    assert_eq!(parts, (&glider, "B36/S23".parse().unwrap(), &7u8.into(), Some("Ant")));

    use Format::{Cells, Coords, Life105, Life106, Macrocell, Rle};
    for (number, format) in [Coords, Rle, Cells, Life105, Life106, Macrocell].iter().enumerate() {
        let mut bytes = Vec::new();
        let written: Result<(), WriteError> =
            Document::new(glider.clone(), LIFE).write(*format, &mut bytes);
        written.unwrap();
        assert_eq!(Document::read(&bytes).unwrap().pattern(), &glider);
        assert_eq!(*format as usize, number);
    }
}

#[test]
fn errors_can_be_told_apart() {
    assert!(Document::read(b"1 1, 2 x").unwrap_err().to_string().starts_with("line 1, column "));
    let full = Document::default().write(Format::Rle, &mut [0u8; 0][..]);
    assert!(matches!(full, Err(WriteError::Io(error)) if error.kind() == io::ErrorKind::WriteZero));
    let vast = read("0 0, 100000 100000").write(Format::Cells, io::sink());
    assert!(matches!(vast, Err(WriteError::TooLarge(text)) if String::len(&text) > 0));
    assert_eq!(WriteError::TooLarge("text".to_owned()).to_string(), "text");
}

#[test]
fn every_engine_runs() {
    let moved = Pattern::from_cells(GLIDER.map(|(x, y)| (x + 2, y + 2)));
    for engine in [EngineKind::Auto, EngineKind::Sparse, EngineKind::Tile, EngineKind::Hash] {
        let mut simulation = Simulation::new(read("bo$2bo$3o!"), engine);
        let advanced: Result<(), RunError> = simulation.advance(4u32);
        advanced.and(simulation.advance(BigUint::from(4u8))).unwrap();
        let document: Document = Simulation::document(&simulation);
        assert_eq!((document.pattern(), document.generation()), (&moved, &8u8.into()));
    }
    assert_eq!(EngineKind::default(), EngineKind::Auto);
}

fn identity(text: &str, max_generations: u64) -> Identity {
    let identity: Result<Identity, RunError> = identify(&read(text), max_generations);
    identity.unwrap()
}

#[test]
fn periodic_patterns_are_identified() {
    let Identity::Periodic(glider) = identity("bo$2bo$3o!", 100) else { panic!() };
    let speed: Option<String> = glider.speed();
    let Periodic { period, dx, dy, apgcode, name, .. } = glider;
    let fields: (u64, i64, i64, Option<String>, Option<&'static str>) =
        (period, dx, dy, apgcode, name);
    assert_eq!(fields, (4, 1, 1, Some("xq4_153".to_owned()), Some("glider")));
    assert!(speed.unwrap().starts_with("c/4"));
}

#[test]
fn every_other_answer_has_its_fields() {
    let big = BigUint::from;
    let Identity::Dies { settles_at, .. } = identity("o!", 100) else { panic!() };
    assert_eq!(settles_at, big(1u8));

    let Identity::Settles { settles_at, population, census, .. } = identity("2o$o!", 100) else {
        panic!()
    };
    let census: Vec<CensusEntry> = census;
    let CensusEntry { apgcode, name, count, .. } = census[0].clone();
    let fields: (String, Option<&'static str>, u64) = (apgcode, name, count);
    assert_eq!((settles_at, population), (big(1), big(4)));
    assert_eq!(fields, ("xs4_33".to_owned(), Some("block"), 1));

    let on_torus = identity("x = 3, y = 2, rule = B3/S23:T16,16\n3o$bo!", 1000);
    let Identity::Cycles { settles_at, period, population, .. } = on_torus else { panic!() };
    assert_eq!((settles_at, period, population), (big(9), 2u64, big(12)));

    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
               10bo5bo7bo$11bo3bo$12b2o!";
    let Identity::Grows { period, growth, observed_until, .. } = identity(gun, 100_000) else {
        panic!()
    };
    assert_eq!((period, growth), (30u64, 5u64));
    assert!(observed_until > big(30));

    let Identity::Undetermined { observed_until, population, .. } = identity("b2o$2o$bo!", 1)
    else {
        panic!()
    };
    assert_eq!((observed_until, population), (big(1), big(6)));
}
