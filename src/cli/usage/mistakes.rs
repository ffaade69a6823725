//! What was probably meant by a command line that cannot be run.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::Command;
use clap::error::ErrorKind;

use super::words::{Role, commands, is_numeric, option_named, place_of_cells, places_of};
use crate::format::apgcode;
use crate::library;
use crate::rule::RuleSpec;
use crate::text::{counted, for_shell, listed, option_for_shell, printable, quoted};

/// What other programs call the commands.
const SYNONYMS: [(&str, &str); 7] = [
    ("list", "patterns"),
    ("convert", "run"),
    ("draw", "render"),
    ("show", "view"),
    ("edit", "view"),
    ("gui", "window"),
    ("diff", "compare"),
];

/// The first bare word, if it is no pattern and nearly a command. To clap it is the game's pattern.
pub(in crate::cli) fn mistyped_command(life: &Command, words: &[OsString]) -> Option<String> {
    let word = &words[*places_of(Role::Bare, life, words).first()?];
    if life.find_subcommand(word).is_some() || is_pattern(word) {
        return None;
    }
    let typed = word.to_str()?.to_lowercase();
    let slips = |name: &str| {
        let edits = strsim::osa_distance(&typed, name);
        let is_start = typed.len() >= 3 && name.starts_with(&typed);
        (is_start || edits <= name.len().div_ceil(5)).then_some(edits)
    };
    let names = life.get_subcommands().map(Command::get_name);
    let synonym = SYNONYMS.into_iter().find(|(other, _)| *other == typed).map(|(_, name)| name);
    let nearest =
        synonym.or(names.filter_map(|name| Some((slips(name)?, name))).min().map(|near| near.1));
    let option = life.get_arguments().find(|option| option.get_long() == Some(&typed));
    let meant = option.map(|_| format!("--{typed}")).or(nearest.map(str::to_owned))?;
    Some(format!("{} is not a command or a pattern; did you mean `life {meant}`?", shown(word)))
}

/// `--rule B3 S23`. To clap, the second half is a pattern.
pub(in crate::cli) fn split_rule(life: &Command, words: &[OsString]) -> Option<String> {
    let options = places_of(Role::Option, life, words);
    let (start, next) = options.into_iter().find_map(|place| match words[place].to_str()? {
        "--rule" => Some((words.get(place + 1)?.to_str()?, place + 2)),
        word => Some((word.strip_prefix("--rule=")?, place + 1)),
    })?;
    let word = words.get(next).filter(|word| !is_numeric(word) && !is_pattern(word))?;
    let end = word.to_str().filter(|end| !end.starts_with('-'))?;
    let joined = ["/", ""].map(|between| format!("{start}{between}{end}"));
    let rule = joined.into_iter().find(|rule| rule.parse::<RuleSpec>().is_ok())?;
    let option = option_for_shell("rule", &rule);
    Some(format!("--rule ends before {}; write it as one word: {option}", shown(word)))
}

/// A better message than clap's for a word that it could not place, if there is one.
pub(in crate::cli) fn explained(
    life: &Command,
    words: &[OsString],
    error: &clap::Error,
) -> Option<String> {
    if !matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::ArgumentConflict) {
        return None;
    }
    let (command, words) = match life.find_subcommand(words.first()?) {
        Some(command) => (command, &words[1..]),
        None => (life, words),
    };
    let line = Line { life, command, words, bare: places_of(Role::Bare, life, words) };
    match line.unknown_option() {
        Some(word) => line.owners_of(word),
        None => line.unquoted_cells().or_else(|| line.too_many_words()),
    }
}

/// The same error without control characters. clap repeats what it refuses, so it reads the line
/// again as a terminal may show it.
pub(in crate::cli) fn printable_error(
    life: Command,
    words: &[OsString],
    error: clap::Error,
) -> clap::Error {
    let shown = words.iter().map(|word| printable(&word.to_string_lossy()));
    life.try_get_matches_from(["life".to_owned()].into_iter().chain(shown)).err().unwrap_or(error)
}

struct Line<'a> {
    life: &'a Command,
    command: &'a Command,
    /// Those after the command's name.
    words: &'a [OsString],
    bare: Vec<usize>,
}

impl Line<'_> {
    fn title(&self, command: &Command) -> String {
        match command.get_name() {
            name if name == self.life.get_name() => "the game".to_owned(),
            name => format!("`life {name}`"),
        }
    }

    fn unknown_option(&self) -> Option<&OsString> {
        let options = places_of(Role::Option, self.life, self.words).into_iter();
        let is_known = |word: &OsStr| {
            // `-g5` is `-g`.
            let short = String::from_iter(word.to_string_lossy().chars().take(2));
            [word, short.as_ref()].iter().any(|word| option_named(self.command, word).is_some())
        };
        options.map(|place| &self.words[place]).find(|word| !is_known(word))
    }

    /// Gives `None` for an option that no command has; clap suggests the nearest.
    fn owners_of(&self, word: &OsStr) -> Option<String> {
        let owners = commands(self.life).filter(|other| option_named(other, word).is_some());
        let owners = listed(owners.map(|owner| self.title(owner)), "and")?;
        let (option, command) = (shown(word), self.title(self.command));
        Some(format!("{option} is not an option of {command}; it belongs to {owners}"))
    }

    fn unquoted_cells(&self) -> Option<String> {
        let next = place_of_cells(self.life, self.words)? + 1;
        let word = self.words.get(next).filter(|_| self.bare.contains(&next))?;
        (!is_pattern(word)).then(|| {
            let example = r#"-c "13 11, 13 12, 13 13""#;
            format!("-c ends before {}; put quotes around its text: {example}", shown(word))
        })
    }

    fn too_many_words(&self) -> Option<String> {
        let taken = self.command.get_positionals().count();
        let bare = Vec::from_iter(self.bare.iter().map(|&place| self.words[place].as_os_str()));
        let (&first, &extra) = (bare.first()?, bare.get(taken)?);
        let has = |option: &str| option_named(self.command, option.as_ref()).is_some();
        let takes_many =
            |option: &clap::Arg| matches!(option.get_action(), clap::ArgAction::Append);
        if !has("--cells") || self.command.get_positionals().any(takes_many) {
            return None;
        }
        let all = bare.join(" ".as_ref());
        let advice = if is_numeric(first) && is_numeric(extra) {
            "to give the cells themselves, put -c before them".to_owned()
        } else if is_pattern(&all) {
            format!("put quotes around a name with spaces: {}", for_shell(&all.to_string_lossy()))
        } else if self.command.has_subcommands() && !is_pattern(first) {
            let names = listed(self.life.get_subcommands().map(Command::get_name), "and")?;
            let what = "is not a command or a pattern; `life PATTERN` plays, and the commands are";
            return Some(format!("{} {what} {names}", shown(first)));
        } else if has("-g") && extra.to_str().is_some_and(|text| text.starts_with(char::is_numeric))
        {
            format!("for so many generations, write -g {}", for_shell(&extra.to_string_lossy()))
        } else if has("-o") && Path::new(extra).extension().is_some() {
            "to write that file, put -o before it".to_owned()
        } else {
            "`life transform A --add B` combines two".to_owned()
        };
        let (command, taken) = (self.title(self.command), counted(taken, "pattern"));
        Some(format!("{command} takes {taken}, so {} is one too many; {advice}", shown(extra)))
    }
}

fn is_pattern(word: &OsStr) -> bool {
    let is_name = |name| library::find(name).is_some() || apgcode::recognises(name);
    Path::new(word).metadata().is_ok_and(|found| !found.is_dir())
        || word.to_str().is_some_and(|word| word == "-" || word.contains(':') || is_name(word))
}

fn shown(word: &OsStr) -> String {
    quoted(&word.to_string_lossy())
}
