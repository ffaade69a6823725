use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::analysis::workbench::Transform;
use crate::engine::{RunErrorKind, plain};
use crate::format::library;
use crate::geometry::{Cell, Orientation, Point};
use crate::pattern::{Layers, Pattern};
use crate::testing::{document, seeded};

type Cells = BTreeSet<Cell>;

fn built_in(name: &str) -> Document {
    document(&library::find(name).unwrap().text())
}

fn reaction(document: &Document) -> Reaction {
    react(document, 10_000, &Limits::default()).unwrap()
}

fn rewound(document: &Document, generations: u64) -> Result<Document, ObjectError> {
    document.rewound(generations, &Limits::default())
}

/// By the plain stepper.
fn later(document: &Document, generations: u64) -> Document {
    let Document { rule, topology, generation, .. } = document;
    let step = |cells, age: u64| plain::step(&cells, rule, *topology, (generation + age).bit(0));
    let cells = (0..generations).try_fold(plain::states_of(&document.cells).unwrap(), step);
    let cells = Layers::from_cells(cells.unwrap());
    Document { cells, generation: generation + generations, ..document.clone() }
}

fn cells(document: &Document) -> Cells {
    document.cells(usize::MAX).unwrap().into_iter().map(|(cell, _)| cell).collect()
}

fn placed(document: &Document, orientation: Orientation, (x, y): Cell) -> Document {
    let steps = [Transform::Orient(orientation), Transform::Place(Point::new(x, y))];
    document.transformed(steps).unwrap()
}

fn at(name: &str, corner: Cell) -> Document {
    placed(&built_in(name), Orientation::IDENTITY, corner)
}

fn together(parts: &[Document]) -> Document {
    parts[0].transformed(parts[1..].iter().cloned().map(Transform::Add)).unwrap()
}

fn orientations() -> impl Strategy<Value = Orientation> {
    prop::sample::select(Vec::from_iter(Orientation::all()))
}

/// The inputs alone, so many generations behind: moved back by whole periods, and run forward.
fn behind(pattern: &Document, reaction: &Reaction, spacing: u64) -> Document {
    let set_back = |Ship { object, period }: &Ship| {
        let periods = spacing.div_ceil(*period);
        let back = Point::new(-object.dx * periods as i64, -object.dy * periods as i64);
        let ship = pattern.edited(object.pattern().translated(&back).into());
        later(&ship, periods * period - spacing).pattern().clone()
    };
    let ships = reaction.inputs.iter().map(set_back);
    pattern.edited(ships.fold(Pattern::default(), |all, ship| all.union(&ship)).into())
}

/// Whether the plain stepper ends with what the pattern leaves, and the same again so much later.
fn ends_twice(pattern: &Document, reaction: &Reaction, spacing: u64) -> bool {
    let both = together(&[pattern.clone(), behind(pattern, reaction, spacing)]);
    let end = u64::try_from(reaction.settles_at.as_ref().unwrap()).unwrap() + 100;
    let once = later(pattern, end);
    cells(&later(&both, end + spacing)) == &cells(&once) | &cells(&later(&once, spacing))
}

/// Whether both sets of inputs, with nothing to run into, fly as each would alone.
fn sets_keep_apart(pattern: &Document, reaction: &Reaction, spacing: u64, time: u64) -> bool {
    let sets = [0, spacing].map(|spacing| behind(pattern, reaction, spacing));
    let alone = sets.each_ref().map(|set| later(set, time));
    let whole = cells(&later(&together(&sets), time));
    whole == cells(&together(&alone)) && whole.len() == 2 * cells(&alone[0]).len()
}

#[test]
fn the_snark_recovers_at_55_with_repeat_time_43_in_every_orientation() {
    for orientation in Orientation::all() {
        assert_eq!(
            reaction(&placed(&built_in("snark"), orientation, (-5, 9))).to_string(),
            "a reflector: 1 glider in, 1 glider out turned 90°; recovers at 55; repeat time 43"
        );
    }
}

/// Each with the period of its catalysts.
const PARTS: [(&str, u64); 8] = [
    ("snark", 1),
    ("eater-1-with-glider", 1),
    ("eater-2-with-glider", 1),
    ("eater-3-with-glider", 1),
    ("p4-bumper", 4),
    ("p5-bumper", 5),
    ("p6-bouncer", 6),
    ("p8-bouncer", 8),
];

const OBJECTS: [&str; 9] =
    ["glider", "lwss", "mwss", "hwss", "loafer", "block", "beacon", "pulsar", "pentadecathlon"];

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_plain_stepper_confirms_the_repeat_time_and_the_recovery(
        (name, period) in prop::sample::select(&PARTS[..]),
        orientation in orientations(),
        back in 0..40u64,
        more in 1..200u64,
    ) {
        let pattern = rewound(&placed(&built_in(name), orientation, (0, 0)), back).unwrap();
        let reaction = reaction(&pattern);
        let works = |spacing| {
            sets_keep_apart(&pattern, &reaction, spacing, 8) && ends_twice(&pattern, &reaction, spacing)
        };
        let least = reaction.repeat_time.unwrap();
        prop_assert!(least.is_multiple_of(period));
        prop_assert!(works(least) && works(least + more / period * period) && !works(least - period));
        prop_assert!(reaction.also_at.iter().all(|&spacing| works(spacing)));

        let rest = pattern.edited(pattern.pattern().without(&reaction.inputs[0].object.pattern()).into());
        let is_back = |generation| {
            let [rest, all] = [&rest, &pattern].map(|start| cells(&later(start, generation)));
            let touches = |&(x, y): &Cell| rest.iter().any(|cell| (cell.0 - x).abs().max((cell.1 - y).abs()) < 2);
            rest.is_subset(&all) && !all.difference(&rest).any(touches)
        };
        let recovers_at = u64::try_from(reaction.recovers_at.as_ref().unwrap()).unwrap();
        prop_assert!(!is_back(recovers_at - 1) && (recovers_at..recovers_at + 5).all(is_back));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn rewinding_and_running_gives_the_pattern_again(
        objects in prop::collection::vec((prop::sample::select(&OBJECTS[..]), 0..15u64, orientations(), (0..4, 0..4)), 1..6),
        generations in 1..200u64,
    ) {
        let part = |(index, (name, phase, orientation, (x, y)))| {
            let corner = (index % 3 * 22 + x, index / 3 * 22 + y);
            placed(&later(&built_in(name), phase), orientation, corner).bare()
        };
        let parts = Vec::from_iter((0..).zip(objects).map(part));
        let pattern = together(&parts);
        let generations = match rewound(&pattern, generations) {
            Err(ObjectError::Meeting { generations: back, objects }) => {
                prop_assert!(back <= generations && objects.len() > 1);
                let earlier = Vec::from_iter(parts.iter().map(|part| rewound(part, back).unwrap()));
                let alone = Vec::from_iter(earlier.iter().map(|part| later(part, 1)));
                prop_assert_ne!(cells(&later(&together(&earlier), 1)), cells(&together(&alone)));
                back - 1
            }
            _ => generations,
        };
        let earlier = rewound(&pattern, generations).unwrap();
        prop_assert_eq!(cells(&later(&earlier, generations)), cells(&pattern));
    }
}

/// Two gliders cross paths on their way to an eater each. Some spacings destroy a glider of each
/// set without a trace, and so leave the eaters as success does.
#[test]
fn inputs_that_destroy_each_other_are_no_spacing_that_works() {
    let far = rewound(&built_in("eater-1-with-glider"), 160).unwrap();
    let pattern = together(&[
        placed(&far, Orientation::IDENTITY, (0, 0)),
        placed(&rewound(&far, 40).unwrap(), Orientation::MIRROR, (-10, -10)),
    ]);
    let reaction = reaction(&pattern);
    assert_eq!((reaction.kind, reaction.inputs.len()), (Some(ReactionKind::Eater), 2));
    let (least, mut deceptive) = (reaction.repeat_time.unwrap(), 0);
    for spacing in 14..least + 4 {
        let is_listed = spacing >= least || reaction.also_at.contains(&spacing);
        assert_eq!(is_listed, sets_keep_apart(&pattern, &reaction, spacing, 300), "{spacing}");
        deceptive += usize::from(!is_listed && ends_twice(&pattern, &reaction, spacing));
    }
    assert!(deceptive > 0 && !reaction.also_at.is_empty());
}

/// A Snark's output flies up beside the lane of an eater's input, which the first set has left by then.
#[test]
fn there_is_no_repeat_time_where_outputs_meet_inputs_however_far_behind() {
    let snark = at("snark", (0, 0));
    let output = reaction(&snark).outputs.remove(0).object;
    let faces_it = |eater: &Document| {
        let input = &reaction(eater).inputs[0].object;
        (input.dx, input.dy) == (-output.dx, -output.dy)
    };
    let eaters =
        Orientation::all().map(|turn| placed(&built_in("eater-1-with-glider"), turn, (0, 0)));
    let eater = eaters.into_iter().find(faces_it).unwrap();
    let mut without_repeat_time = 0;
    for lane in -9..=9 {
        let ahead = Point::new(30 * output.dx + lane, 30 * output.dy);
        let eater = eater.transformed([Transform::Place(&output.corner + &ahead)]).unwrap();
        let pattern = together(&[snark.clone(), eater]);
        let reaction = reaction(&pattern);
        if reaction.kind == Some(ReactionKind::Reflector) && reaction.rewindable == Some(true) {
            let all_work = (600..608).all(|spacing| ends_twice(&pattern, &reaction, spacing));
            assert_eq!(reaction.repeat_time.is_some(), all_work, "lane {lane}");
            without_repeat_time += usize::from(!all_work);
        }
    }
    assert!(without_repeat_time > 0);
}

#[test]
fn a_ship_is_one_input_in_every_phase_with_its_sparks_and_its_escorts() {
    for (name, period) in [("mwss", 4), ("loafer", 7), ("copperhead", 10), ("schick-engine", 12)] {
        for phase in 0..period {
            let ship = placed(&later(&built_in(name), phase), Orientation::IDENTITY, (0, 0)).bare();
            let side = i32::try_from(ship.bounds().unwrap().longer_side()).unwrap();
            let mut around = [(-5, 0), (0, -5), (side + 3, 0), (0, side + 3)]
                .map(|(x, y)| {
                    Document::new(
                        Pattern::from_cells([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]),
                        ship.rule,
                    )
                })
                .to_vec();
            around.push(ship.clone());
            let inputs = react(&together(&around), 200, &Limits::default()).unwrap().inputs;
            let found = Vec::from_iter(inputs.iter().map(|input| input.object.pattern()));
            assert_eq!(found, [ship.pattern().clone()], "{name} {phase}");
        }
    }
}

#[test]
fn a_ship_that_passes_by_is_neither_an_input_nor_an_output() {
    let eater = at("eater-1-with-glider", (0, 0));
    let passing = at("loafer", (200, 100));
    assert_eq!(
        reaction(&together(&[eater.clone(), passing])).to_string(),
        reaction(&eater).to_string()
    );
    assert_eq!(reaction(&eater).kind, Some(ReactionKind::Eater));
}

#[test]
fn what_plays_no_part_makes_no_eater_and_is_not_made() {
    let mirrored = placed(&later(&built_in("glider"), 1), Orientation::MIRROR, (11, 0));
    let gliders = together(&[at("glider", (0, 0)), mirrored]);
    for pattern in [gliders, together(&[at("glider", (0, 0)), at("block", (14, 10))])] {
        let alone = reaction(&pattern).to_string();
        let watched = reaction(&together(&[pattern, at("pulsar", (500, -300))])).to_string();
        let summary = alone.split(';').next().unwrap();
        assert!(watched.starts_with(&format!("{summary}; unchanged: 1 pulsar")), "{watched}");
    }
}

#[test]
fn an_answer_that_the_limit_cut_short_says_so() {
    let within = |limit| react(&built_in("snark"), limit, &Limits::default()).unwrap();
    assert!(within(4).to_string().starts_with("no ship has met anything within the limit"));
    let words = within(100).to_string();
    let (_, needed) = words.split_once("the repeat time needs a limit of ").unwrap();
    assert_eq!(within(needed.split(' ').next().unwrap().parse().unwrap()).repeat_time, Some(43));
}

#[test]
fn a_reflector_that_is_shown_at_work_is_said_to_be_changing() {
    let snark = built_in("snark");
    let stream = together(&[snark.clone(), behind(&snark, &reaction(&snark), 100)]);
    let words = reaction(&later(&stream, 40)).to_string();
    assert!(words.contains("; the rest is already changing at the start, at ("), "{words}");
    assert!(reaction(&later(&snark, 30)).to_string().contains("changing"));
    assert!(!reaction(&later(&stream, 60)).to_string().contains("changing"));
}

#[test]
fn ships_meet_and_are_rewound_in_other_rules() {
    for rule in ["B36/S23", "B3/S238", "B3/S234c", "LifeHistory"] {
        let pattern = built_in("eater-1-with-glider").with_rule(rule.parse().unwrap()).unwrap();
        let reaction = reaction(&pattern);
        assert_eq!(reaction.kind, Some(ReactionKind::Eater), "{rule}");
        assert_eq!(later(&rewound(&pattern, 9).unwrap(), 9).pattern(), pattern.pattern());
    }
    // Under B0 the parity of the generation counts.
    let ship = built_in("b0-ship");
    let meeting = [(-40, 0), (0, -40), (40, 0), (0, 40)].map(|corner| {
        let facing = placed(&ship, Orientation::HALF_TURN, (0, 0));
        together(&[facing, placed(&ship, Orientation::IDENTITY, corner)])
    });
    let pattern = meeting.iter().find(|both| !reaction(both).inputs.is_empty()).unwrap();
    for back in 0..4 {
        let earlier = rewound(pattern, back + 1).unwrap();
        assert_eq!(cells(&later(&earlier, back + 1)), cells(pattern));
        assert_eq!(
            (reaction(&earlier).inputs.len(), reaction(&earlier).rewindable),
            (2, Some(true))
        );
    }
}

#[test]
fn what_is_periodic_as_a_whole_is_rewound_in_any_rule_and_on_any_board() {
    let torus = built_in("glider").on(":T8,8".parse().unwrap()).unwrap();
    for pattern in [torus, document("x = 2, y = 2, rule = BriansBrain\n2A$2B!")] {
        assert_eq!(later(&rewound(&pattern, 45).unwrap(), 45).cells, pattern.cells);
    }
}

#[test]
fn the_gliders_inside_an_oscillator_are_part_of_it() {
    let gun_and_eater = together(&[at("gosper", (0, 0)), at("eater-1", (50, 36))]);
    let pattern = together(&[later(&gun_and_eater, 300), at("loafer", (0, -90))]);
    assert!(reaction(&pattern).inputs.is_empty());
    assert_eq!(later(&rewound(&pattern, 200).unwrap(), 200).cells, pattern.cells);
}

#[test]
fn the_furthest_rewind_is_exact() {
    let (pattern, limits) = (built_in("snark"), Limits::default());
    let earlier = rewound(&pattern, MAX_REWIND).unwrap();
    assert_eq!(earlier.advanced(MAX_REWIND, &limits).unwrap().cells, pattern.cells);
    assert_eq!(rewound(&pattern, MAX_REWIND + 1), Err(ObjectError::TooLong));
}

#[test]
fn cancelled_work_gives_no_answer() {
    let limits = Limits::default().cancel_when(|| true);
    let errors = [
        react(&built_in("snark"), 1000, &limits).unwrap_err(),
        built_in("snark").rewound(5, &limits).unwrap_err(),
    ];
    for error in errors {
        assert!(
            matches!(error, ObjectError::Run(error) if error.kind() == RunErrorKind::Cancelled)
        );
    }
}
