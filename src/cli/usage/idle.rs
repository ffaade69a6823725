//! Options that a command takes but that will do nothing, given the rest of the line.

use std::path::Path;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use crate::system::files::has_extension;
use crate::system::streams::{self, Stream};

struct Idle {
    options: &'static [&'static str],
    /// Completes "--option does nothing".
    reason: &'static str,
    when: fn(&Given) -> bool,
}

const IDLE: &[Idle] = &[
    Idle {
        options: &["width", "height"],
        reason: "here without --random, or --edges to make a board",
        when: |given| !given.is("life") && !given.has("random") && !given.has_edges(),
    },
    Idle {
        options: &["seed", "density"],
        reason: "without --random",
        // The game's prompt offers a random board too.
        when: |given| {
            !(given.has("random")
                || given.is("search")
                || given.is("life") && streams::is_terminal(Stream::Stdin))
        },
    },
    Idle {
        options: &["from", "alive", "states", "cell_size", "invert"],
        reason: "with --random, which reads no file",
        when: |given| given.has("random"),
    },
    Idle {
        options: &["every", "engine"],
        reason: "without -g or --until",
        when: |given| given.is("run") && !given.has("generations") && !given.has("until"),
    },
    Idle {
        options: &["delay"],
        reason: "for a picture of one frame; write a .gif",
        when: |given| given.is_still_picture(),
    },
    Idle {
        options: &["step"],
        reason: "for a picture of one frame; write a .gif, or use -g",
        // Ages and trails are counted in steps.
        when: |given| {
            given.is_still_picture() && given.value("colours").is_none_or(|name| name == "plain")
        },
    },
    Idle {
        options: &["theme"],
        reason: "for a plot in the terminal",
        when: |given| given.value("plot") == Some("-"),
    },
    Idle {
        options: &["details"],
        reason: "with --json, which has every field",
        when: |given| given.has("json"),
    },
];

/// A line for each such option. They are no errors, since scripts pass one set to every command.
pub(in crate::cli) fn warnings(life: &Command, matches: &ArgMatches) -> Vec<String> {
    let chosen = matches
        .subcommand()
        .and_then(|(name, matches)| Some((life.find_subcommand(name)?, matches)));
    let (command, matches) = chosen.unwrap_or((life, matches));
    let given = Given { command, matches };
    let warning = |option: &str| {
        let idle =
            IDLE.iter().find(|idle| idle.options.contains(&option) && (idle.when)(&given))?;
        Some(format!("warning: --{option} does nothing {}", idle.reason))
    };
    let options = command.get_arguments().filter_map(|option| option.get_long());
    options.filter(|option| given.has(option)).filter_map(warning).collect()
}

/// The options on the command line, by their long names.
struct Given<'a> {
    command: &'a Command,
    matches: &'a ArgMatches,
}

impl Given<'_> {
    fn is(&self, command: &str) -> bool {
        self.command.get_name() == command
    }

    fn id(&self, option: &str) -> Option<&str> {
        let id = self.command.get_arguments().find(|its| its.get_long() == Some(option))?.get_id();
        Some(id.as_str())
            .filter(|id| self.matches.value_source(id) == Some(ValueSource::CommandLine))
    }

    fn has(&self, option: &str) -> bool {
        self.id(option).is_some()
    }

    fn value(&self, option: &str) -> Option<&str> {
        self.matches.get_raw(self.id(option)?)?.next()?.to_str()
    }

    fn is_still_picture(&self) -> bool {
        let is_still = |path: &str| !has_extension(Path::new(path), "gif");
        self.is("render") && self.value("output").is_some_and(is_still)
    }

    fn has_edges(&self) -> bool {
        self.value("edges").is_some_and(|edges| edges != "infinite")
    }
}
