//! The steps of `life transform`: options that count in the order given.

use std::ffi::OsString;
use std::path::Path;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use num_bigint::BigUint;

use super::values;
use crate::analysis::MAX_REWIND;
use crate::analysis::workbench::Transform;
use crate::geometry::{Orientation, Point};
use crate::pattern::Document;

#[derive(Clone)]
pub(super) enum Step {
    Ready(Box<Transform>),
    /// Its other pattern has still to be loaded.
    Combine(fn(Document) -> Transform, Operand),
    Advance(BigUint),
    Rewind(u64),
}

/// `P`, or `P@X,Y`.
#[derive(Clone)]
pub(super) struct Operand {
    pub name: OsString,
    pub corner: Option<Point>,
}

/// Each step, with the words that gave it.
pub(super) struct Steps(pub Vec<(Step, String)>);

fn options() -> [Arg; 12] {
    let combine = |transform: fn(Document) -> Transform| {
        OsStringValueParser::new()
            .try_map(move |text| operand(text).map(|with| Step::Combine(transform, with)))
    };
    let ready = |transform| Step::Ready(Box::new(transform));
    let orient = move |orientation| ready(Transform::Orient(orientation));
    let mirrors = values::one_of([("x", Orientation::MIRROR), ("y", Orientation::FLIP)]);
    let with_numbers = |name, value, help| option(name, value, help).allow_hyphen_values(true);
    let with_pattern = |name, help| {
        option(name, "P", help).allow_hyphen_values(true).value_hint(ValueHint::FilePath)
    };
    [
        with_numbers("crop", "X,Y,W,H", "Keep a rectangle")
            .value_parser(values::rectangle.map(Transform::Crop).map(ready)),
        with_numbers("erase", "X,Y,W,H", "Remove a rectangle")
            .value_parser(values::rectangle.map(Transform::Erase).map(ready)),
        with_numbers("turn", "90|180|270", "Turn clockwise; the top left of the bounds stays")
            .alias("rotate")
            .value_parser(turn.map(orient)),
        option("mirror", "x|y", "x swaps left and right, y top and bottom; the bounds stay")
            .alias("flip")
            .value_parser(mirrors.map(orient))
            .ignore_case(true)
            .hide_possible_values(true),
        with_numbers("shift", "DX,DY", "Move right and down")
            .value_parser(values::point.map(Transform::Shift).map(ready)),
        with_numbers("place", "X,Y", "Move the top left of the bounds there")
            .value_parser(values::point.map(Transform::Place).map(ready)),
        with_pattern("add", "Lay P on top: where it lies or, as P@X,Y, with its top left there")
            .value_parser(combine(Transform::Add)),
        with_pattern("subtract", "Remove the cells that P covers")
            .value_parser(combine(Transform::Subtract)),
        with_pattern("and", "Keep the cells that P covers").value_parser(combine(Transform::And)),
        with_pattern("xor", "Keep the cells that only one of the two has")
            .value_parser(combine(Transform::Xor)),
        with_numbers("advance", "N", "Run N generations")
            .value_parser(values::big_count.map(Step::Advance)),
        with_numbers("rewind", "N", "Take each still life, oscillator and ship N generations back")
            .value_parser(values::count_in(0..=MAX_REWIND).map(Step::Rewind)),
    ]
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    let option = Arg::new(name).long(name).value_name(value).help(help);
    option.action(ArgAction::Append).help_heading("Steps, in the order given")
}

fn turn(text: &str) -> Result<Orientation, &'static str> {
    match text.trim() {
        "0" | "360" => Ok(Orientation::IDENTITY),
        "90" | "-270" => Ok(Orientation::TURN_CLOCKWISE),
        "180" | "-180" => Ok(Orientation::HALF_TURN),
        "270" | "-90" => Ok(Orientation::TURN_ANTICLOCKWISE),
        _ => Err("expected 90, 180 or 270, in degrees clockwise"),
    }
}

/// A file that has an `@` in its name stays that file.
fn operand(text: OsString) -> Result<Operand, String> {
    match text.to_str().and_then(|text| text.rsplit_once('@')) {
        Some((name, corner)) if !Path::new(&text).exists() => {
            let explained = |cause| format!("no file has this name, and after the @ {cause}");
            Ok(Operand {
                name: name.into(),
                corner: Some(values::point(corner).map_err(explained)?),
            })
        }
        _ => Ok(Operand { name: text, corner: None }),
    }
}

/// The options that give an orientation, each with a space before it.
pub(super) fn for_orientation(orientation: Orientation) -> String {
    let name = orientation.to_string();
    let words = Vec::from_iter(name.split('-'));
    words.chunks_exact(2).map(|pair| format!(" --{} {}", pair[0], pair[1])).collect()
}

impl Args for Steps {
    fn augment_args(command: Command) -> Command {
        command.args(options())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Steps {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut steps = Vec::new();
        for option in options() {
            let name = option.get_id().as_str();
            let places = matches.indices_of(name).into_iter().flatten();
            let parsed = matches.get_many::<Step>(name).into_iter().flatten().cloned();
            let typed = matches.get_raw(name).into_iter().flatten();
            steps.extend(
                places.zip(parsed.zip(typed.map(|value| format!("--{name} {}", value.display())))),
            );
        }
        steps.sort_by_key(|(place, _)| *place);
        Ok(Self(steps.into_iter().map(|(_, step)| step).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|steps| *self = steps)
    }
}
