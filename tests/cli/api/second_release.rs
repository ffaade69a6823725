//! All that the second release, commit 67508bd, added to the Rust API. A break does not compile.
//! Nothing here is ever changed or removed.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use life::{
    BigInt, BigUint, Board, Bounds, CensusEntry, Comparison, Details, Document, EngineKind,
    Exponent, FindError, Format, Identity, Limits, Mechanism, MechanismKind, Orientation,
    Oscillation, Periodic, Phases, Place, Places, Point, ReadErrorKind, Rule, RuleError,
    RuleErrorKind, RunError, RunErrorKind, Sameness, Simulation, Transform, TransformError,
    WriteError, compare, find, identify_within,
};

implement!(
    Board, Comparison, Details, Exponent, FindError, Mechanism, MechanismKind, Orientation,
    Oscillation, Phases, Place, Point, ReadErrorKind, RuleErrorKind, RunErrorKind, Sameness,
    Transform, TransformError:
    Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
implement!(
    Board, Exponent, MechanismKind, Orientation, Phases, ReadErrorKind, RuleErrorKind,
    RunErrorKind, Sameness: Copy
);
implement!(Board, Limits, Phases, Point: Default);
implement!(Board, Bounds, MechanismKind, Orientation: Display);
implement!(Orientation, Point, RunErrorKind: Hash);
implement!(Exponent, Point: Ord);
implement!(Board: FromStr<Err = RuleError>);
implement!(FindError, TransformError: Error);
implement!(FindError: From<TransformError> + From<RunError>);
implement!(Limits: Clone + Debug + Send + Sync + Unpin + 'static);
implement!(Places: Debug + Send + Unpin + 'static);

const GLIDER: &str = "bo$2bo$3o!";

fn read(text: &str) -> Document {
    Document::read(text.as_bytes()).unwrap()
}

fn identity(text: &str, max_generations: u64) -> Identity {
    let identity: Result<Identity, RunError> =
        identify_within(&read(text), max_generations, &Limits::default());
    identity.unwrap()
}

#[test]
fn points_bounds_and_orientations_are_values() {
    let (a, b) = (Point::new(1, 2u8), Point { x: BigInt::from(3), y: BigInt::from(5) });
    assert_eq!((&a + &b, &b - &a), (Point::new(4, 7), Point::new(2, 3)));
    assert_eq!(Bounds::new(a, 3u8, 4).to_string(), "1,2,3,4");
    let turn = Orientation::TURN_CLOCKWISE;
    assert_eq!(
        (turn.then(turn), turn.inverse()),
        (Orientation::HALF_TURN, Orientation::TURN_ANTICLOCKWISE)
    );
    let names = [Orientation::IDENTITY, Orientation::MIRROR, Orientation::FLIP]
        .map(|each| each.to_string());
    assert_eq!(names, ["identity", "mirror-x", "mirror-y"]);
}

#[test]
fn documents_have_states_and_boards() {
    let ship = read("x = 2, y = 2, rule = BriansBrain\n2A$2B!");
    let parts: (u8, usize, Option<Bounds>) =
        (ship.state_at(&Point::new(0, 1)), ship.rule().states(), ship.bounds());
    assert_eq!(parts, (2, 3, Some(Bounds::new(Point::default(), 2, 2))));
    let torus: Board = ":T8,8".parse().unwrap();
    let placed: Result<Document, TransformError> = ship.on(torus);
    assert_eq!(
        (placed.unwrap().board().to_string(), ship.board()),
        (":T8,8".into(), Board::default())
    );
    let written = ship.write(Format::Cells, Vec::new());
    assert!(matches!(written, Err(WriteError::TooManyStates(rule)) if String::len(&rule) > 0));
    let file =
        "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2";
    assert_eq!(Rule::from_file(file).map(|rule| rule.states()), Ok::<_, RuleError>(3));
}

#[test]
fn errors_have_kinds() {
    use ReadErrorKind::{Ambiguous, Io, Malformed, OffBoard, OutOfMemory, TooLarge};
    let kinds = [Malformed, Ambiguous, TooLarge, OutOfMemory, ReadErrorKind::Rule, OffBoard, Io];
    assert_eq!(kinds.map(|kind| kind as usize), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(Document::read(b"o*\n*o").unwrap_err().kind(), Ambiguous);

    let errors = [
        "B9/S".parse(),
        "NoSuchRule".parse(),
        "W31".parse(),
        Rule::from_file("@RULE Mine\n@TABLE\n?"),
    ];
    use RuleErrorKind::{BadFile, UnknownName, Unsupported};
    assert_eq!(
        errors.map(|rule| rule.unwrap_err().kind()),
        [RuleErrorKind::Malformed, UnknownName, Unsupported, BadFile]
    );

    use RunErrorKind::{Cancelled, SparseLimit, Threads, TooFarApart};
    let kinds = [
        RunErrorKind::Unsupported,
        RunErrorKind::OutOfMemory,
        TooFarApart,
        SparseLimit,
        Threads,
        Cancelled,
    ];
    assert_eq!(kinds.map(|kind| kind as usize), [0, 1, 2, 3, 4, 5]);
    let limits = Limits::default().threads(1usize).max_memory(100usize << 20).cancel_when(|| true);
    let mut simulation = Simulation::with_limits(read(GLIDER), EngineKind::Auto, &limits);
    assert_eq!(simulation.advance(4u8).unwrap_err().kind(), Cancelled);
}

#[test]
fn every_transform_is_a_step() {
    let (block, corner) = (read("2o$2o!"), || Bounds::new(Point::default(), 1, 1));
    let changed: Result<Document, TransformError> = read("3o$3o!").transformed([
        Transform::Crop(Bounds::new(Point::default(), 3, 1)),
        Transform::Orient(Orientation::TURN_CLOCKWISE),
        Transform::Xor(block.clone()),
        Transform::Subtract(block.clone()),
        Transform::Add(block.clone()),
        Transform::And(block.clone()),
        Transform::Erase(corner()),
        Transform::Place(Point::new(4, 4)),
        Transform::Shift(Point::new(1, 0)),
    ]);
    assert_eq!(changed.unwrap().pattern().cells(9), Some(vec![(6, 4), (5, 5), (6, 5)]));
    assert!(
        matches!(block.on(":P1,1".parse().unwrap()), Err(TransformError::OffBoard(text)) if String::len(&text) > 0)
    );
    let added = block.transformed([Transform::Add(read("x = 1, y = 1, rule = /2/3\nB!"))]);
    assert!(matches!(added, Err(TransformError::NoSuchState { state: 2u8, rule: Rule::LIFE, .. })));
}

#[test]
fn patterns_are_compared_and_found() {
    let (glider, limits) = (read(GLIDER), Limits::default());
    let compared = |other: &Document| -> Option<Comparison> {
        compare(&glider, other, 4u64, &limits).unwrap()
    };
    let shifted = glider.transformed([Transform::Shift(Point::new(2, 0))]).unwrap();
    let Comparison { generations, orientation, shift, .. } = compared(&shifted).unwrap();
    assert_eq!((generations, orientation, shift), (0i64, Orientation::IDENTITY, Point::new(2, 0)));
    let others = [GLIDER, "#CXRLE Pos=2,0\nx = 3, y = 3\nbo$2bo$3o!", "3o$2bo$bo!", "obo$b2o$bo!"];
    assert_eq!(
        others.map(|other| compared(&read(other)).unwrap().sameness()),
        [Sameness::Exactly, Sameness::Shifted, Sameness::Turned, Sameness::Later]
    );

    assert_eq!(Phases::default(), Phases::Cycle(1000u64));
    let places: Places = find(&glider, &shifted, Phases::First(1u64), &limits).unwrap();
    let Place { bounds, orientation, phase, .. } = places.iter().next().unwrap();
    assert_eq!(
        (places.count(), Some(bounds), orientation, phase),
        (BigUint::from(1u8), shifted.bounds(), Orientation::IDENTITY, 0u64)
    );
    let failure =
        |object: &str| find(&read(object), &glider, Phases::First(1), &limits).unwrap_err();
    assert_eq!(
        [failure("b!"), failure("0 0, 2000000000 0")],
        [FindError::Empty, FindError::TooLarge]
    );
    assert!(matches!(
        failure("x = 1, y = 1, rule = /2/3\nB!"),
        FindError::Rule(_) | FindError::Run(_)
    ));
}

#[test]
fn an_oscillator_has_its_details() {
    let Identity::Periodic(blinker) = identity("3o!", 100) else { panic!() };
    assert_eq!(blinker.heat(), Some(4.0f64));
    let Periodic { census, details, .. } = blinker;
    let (_, details): (Vec<CensusEntry>, Option<Box<Details>>) = (census, details);
    let Details {
        changes,
        population_min,
        population_max,
        modulus,
        symmetry,
        rules,
        oscillation,
        ..
    } = *details.unwrap();
    assert_eq!((changes, population_min, population_max, modulus), (8u64, 3u64, 3u64, Some(1u64)));
    let (symmetry, rules): (Option<&'static str>, Option<(Rule, Rule)>) = (symmetry, rules);
    assert_eq!((symmetry.is_some(), rules.unwrap().0.to_string()), (true, "B3/S2".to_owned()));
    let oscillation = oscillation.unwrap();
    assert_eq!(oscillation.volatility(), 0.8f64);
    let Oscillation { rotor, stator, envelope, .. } = oscillation;
    assert_eq!((rotor, stator, envelope), (4u64, 1u64, Bounds::new(Point::new(0, -1), 3, 3)));
}

#[test]
fn every_other_answer_has_its_added_fields() {
    let Identity::Settles { census, period, .. } = identity("3o$bo!", 100) else { panic!() };
    let CensusEntry { period: own_period, speed, .. } = census[0].clone();
    assert_eq!((period, own_period, speed), (Some(2u64), 2u64, None::<String>));

    let Identity::Cycles { dx, dy, census, .. } =
        identity("x = 3, y = 2, rule = B3/S23:T16,16\n3o$bo!", 1000)
    else {
        panic!()
    };
    assert_eq!((dx, dy, Vec::<CensusEntry>::len(&census)), (0i64, 0i64, 1));

    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
               10bo5bo7bo$11bo3bo$12b2o!";
    let Identity::Grows { mechanism: Some(mechanism), .. } = identity(gun, 100_000) else {
        panic!()
    };
    let Mechanism { kind, period, dx, dy, emits, .. } = mechanism;
    assert_eq!(
        (kind, period, dx, dy, emits[0].name),
        (MechanismKind::Gun, 30u64, 0i64, 0i64, Some("glider"))
    );
    let others = [MechanismKind::Rake, MechanismKind::Puffer, MechanismKind::Wickstretcher];
    assert_eq!(others.map(|kind| kind.to_string()), ["rake", "puffer", "wickstretcher"]);

    let Identity::Undetermined { exponent, .. } = identity("b2o$2o$bo!", 1) else { panic!() };
    assert_eq!(exponent.map(Exponent::value), None::<f64>);
    assert!(identity(GLIDER, 100).speed().is_some_and(|speed: String| speed.starts_with("c/4")));
}
