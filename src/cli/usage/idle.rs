//! Options that a command takes but that will do nothing, given the rest of the line.

use std::ffi::OsStr;
use std::path::Path;

use clap::ArgMatches;
use clap::parser::ValueSource;

use super::line::CommandLine;
use crate::format::has_extension;
use crate::system::streams::{self, Stream};

/// Each option that was given, by its long name, with its first value.
type Given<'a> = [(&'a str, &'a OsStr)];

impl CommandLine {
    /// A line for each such option. They are no errors, as scripts pass one set to every command.
    pub(in crate::cli) fn warnings(&self, matches: &ArgMatches) -> Vec<String> {
        let (name, matches) = matches.subcommand().unwrap_or(("life", matches));
        let options = self.life.find_subcommand(name).unwrap_or(&self.life).get_arguments();
        let typed = options.filter(|option| {
            matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        });
        let given = Vec::from_iter(typed.filter_map(|option| {
            let value = matches.get_raw(option.get_id().as_str()).and_then(|mut raw| raw.next());
            Some((option.get_long()?, value.unwrap_or_default()))
        }));
        let warning = |option| {
            Some(format!("warning: --{option} does nothing {}", reason(name, option, &given)?))
        };
        given.iter().filter_map(|&(option, _)| warning(option)).collect()
    }
}

/// Completes "--option does nothing", if it does.
fn reason(command: &str, option: &str, given: &Given) -> Option<&'static str> {
    let value = |option| given.iter().find(|(name, _)| *name == option).map(|&(_, value)| value);
    let has = |option| value(option).is_some();
    let is_plane = value("edges").is_none_or(|edges| edges == "infinite");
    let is_still = command == "render"
        && value("output").is_some_and(|path| !has_extension(Path::new(path), "gif"));
    // The game's prompt offers a random board too.
    let can_prompt = command == "life" && streams::is_terminal(Stream::Stdin);
    Some(match option {
        "width" | "height" if command != "life" && !has("random") && is_plane => {
            "here without --random, or --edges to make a board"
        }
        "seed" if command == "solve" => return None,
        "seed" | "density" if command != "search" && !has("random") && !can_prompt => {
            "without --random"
        }
        "from" | "alive" | "states" | "cell-size" | "invert" if has("random") => {
            "with --random, which reads no file"
        }
        "every" | "engine" if command == "run" && !has("generations") && !has("until") => {
            "without -g or --until"
        }
        "delay" if is_still => "for a picture of one frame; write a .gif",
        // Ages and trails are counted in steps.
        "step" if is_still && value("colours").is_none_or(|name| name == "plain") => {
            "for a picture of one frame; write a .gif, or use -g"
        }
        "theme" if value("plot").is_some_and(|path| path == "-") => "for a plot in the terminal",
        "details" if has("json") => "with --json, which has every field",
        _ => return None,
    })
}
