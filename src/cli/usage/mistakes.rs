//! What was probably meant by a command line that cannot be run.

use std::ffi::OsStr;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};

use super::line::{CommandLine, Role, is_numeric, option_named};
use super::synonyms;
use crate::format::{apgcode, library};
use crate::rule::RuleSpec;
use crate::text::{counted, for_shell, listed, option_for_shell, printable, quoted};

impl CommandLine {
    /// A mistake that clap would let through, by taking a word for a pattern.
    pub(in crate::cli) fn hidden_mistake(&self) -> Option<String> {
        self.split_rule().or_else(|| self.mistyped_command())
    }

    /// A better message than clap's for a word that it could not place, if there is one.
    pub(in crate::cli) fn explain(&self, error: &clap::Error) -> Option<String> {
        if !matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::ArgumentConflict) {
            return None;
        }
        let command = self.life.find_subcommand(&self.words.first()?.0).unwrap_or(&self.life);
        let is_known = |word: &OsStr| {
            // `-g5` is `-g`.
            let short = String::from_iter(word.to_string_lossy().chars().take(2));
            [word, short.as_ref()].iter().any(|word| option_named(command, word).is_some())
        };
        let Some((_, word)) = self.with_role(Role::Option).find(|(_, word)| !is_known(word)) else {
            return self.unquoted_cells().or_else(|| self.too_many_words(command));
        };
        // For an option that means nothing to any command, clap suggests the nearest in spelling.
        let advice = self.option_meant(command, word)?;
        Some(format!("{} is not an option of {}; {advice}", shown(word), title(command)))
    }

    /// The same error without control characters. clap repeats what it refuses, so it is given
    /// the line again as a terminal may show it.
    pub(in crate::cli) fn printable_error(self, error: clap::Error) -> clap::Error {
        let words = self.arguments().into_iter().map(|word| printable(&word.to_string_lossy()));
        let mut error = self.life.try_get_matches_from(words).err().unwrap_or(error);
        // This is the tip to put `--` first, which would turn an unknown option into a file's name.
        error.remove(ContextKind::Suggested);
        error
    }

    /// Where to find what a word asks for, which `command` does not have as an option.
    fn option_meant(&self, command: &Command, word: &OsStr) -> Option<String> {
        let owners = |word| listed(self.owners(word).map(|(owner, _)| title(owner)), "and");
        let name = word.to_str()?.trim_start_matches('-').split('=').next()?.to_lowercase();
        if let Some(meant) = synonyms::option(&name) {
            let option = meant.split(' ').next()?.as_ref();
            return Some(match option_named(command, option) {
                Some(_) => format!("did you mean `{meant}`?"),
                None if option == "--delay"
                    && option_named(command, "--play".as_ref()).is_some() =>
                {
                    "there, + and - change the speed".to_owned()
                }
                None => format!("`{meant}` belongs to {}", owners(option)?),
            });
        }
        owners(word).map(|owners| format!("it belongs to {owners}")).or_else(|| {
            let meant = self.life.find_subcommand(synonyms::command(&name).unwrap_or(&name))?;
            Some(format!("did you mean {}?", title(meant)))
        })
    }

    /// `--rule B3 S23`.
    fn split_rule(&self) -> Option<String> {
        let word = |index: usize| self.words.get(index)?.0.to_str();
        let (start, next) = self.with_role(Role::Option).find_map(|(at, _)| match word(at)? {
            "--rule" => Some((word(at + 1)?, at + 2)),
            option => Some((option.strip_prefix("--rule=")?, at + 1)),
        })?;
        let end = word(next).filter(|end| !end.starts_with('-') && !is_numeric(end.as_ref()))?;
        if is_pattern(end.as_ref()) {
            return None;
        }
        let joined = ["/", ""].map(|between| format!("{start}{between}{end}"));
        let rule = joined.into_iter().find(|rule| rule.parse::<RuleSpec>().is_ok())?;
        let option = option_for_shell("rule", &rule);
        Some(format!("--rule ends before {}; write it as one word: {option}", quoted(end)))
    }

    /// The first positional word, if it is no pattern and nearly a command.
    fn mistyped_command(&self) -> Option<String> {
        let (_, word) = self.with_role(Role::Positional).next()?;
        if self.life.find_subcommand(word).is_some() || is_pattern(word) {
            return None;
        }
        let typed = word.to_str()?.to_lowercase();
        let near = self.life.get_subcommands().map(Command::get_name).filter_map(|name| {
            let edits = strsim::osa_distance(&typed, name);
            let is_start = typed.len() >= 3 && name.starts_with(&typed);
            (is_start || edits <= name.len().div_ceil(5)).then_some((edits, name))
        });
        let meant = match synonyms::command(&typed) {
            _ if self.life.get_arguments().any(|option| option.get_long() == Some(&typed)) => {
                &format!("--{typed}")
            }
            Some(name) => name,
            None => near.min()?.1,
        };
        Some(format!("{} is not a command or a pattern; did you mean `life {meant}`?", shown(word)))
    }

    fn unquoted_cells(&self) -> Option<String> {
        let (word, role) = self.words.get(self.index_of_cells()? + 1)?;
        let example = r#"-c "13 11, 13 12, 13 13""#;
        (*role == Role::Positional && !is_pattern(word)).then(|| {
            format!("-c ends before {}; put quotes around its text: {example}", shown(word))
        })
    }

    fn too_many_words(&self, command: &Command) -> Option<String> {
        let (taken, is_game) = (command.get_positionals().count(), command.has_subcommands());
        let words = self.with_role(Role::Positional).skip(usize::from(!is_game));
        let words = Vec::from_iter(words.map(|(_, word)| word));
        let (&first, &extra) = (words.first()?, words.get(taken)?);
        let has = |option: &str| option_named(command, option.as_ref()).is_some();
        let takes_many = |option: &Arg| matches!(option.get_action(), ArgAction::Append);
        if !has("--cells") || command.get_positionals().any(takes_many) {
            return None;
        }
        let all = words.join(" ".as_ref());
        let advice = if is_numeric(first) && is_numeric(extra) {
            "to give the cells themselves, put -c before them".to_owned()
        } else if is_pattern(&all) {
            format!("put quotes around a name with spaces: {}", for_shell(&all.to_string_lossy()))
        } else if is_game && !is_pattern(first) {
            let names = listed(self.life.get_subcommands().map(Command::get_name), "and")?;
            let what = "is not a command or a pattern; `life PATTERN` plays, and the commands are";
            return Some(format!("{} {what} {names}", shown(first)));
        } else if let [_, x, y] = words[..]
            && is_numeric(x)
            && is_numeric(y)
        {
            let [name, x, y] = [first, x, y].map(|word| for_shell(&word.to_string_lossy()));
            let place = format!("{},{y}", x.trim_end_matches(','));
            format!("to place it, pipe in `life transform {name} --place {place}`")
        } else if has("-g") && extra.to_str().is_some_and(|text| text.starts_with(char::is_numeric))
        {
            format!("for so many generations, write -g {}", for_shell(&extra.to_string_lossy()))
        } else if has("-o") && Path::new(extra).extension().is_some() {
            "to write that file, put -o before it".to_owned()
        } else {
            "`life transform A --add B` combines two".to_owned()
        };
        let (command, taken) = (title(command), counted(taken, "pattern"));
        Some(format!("{command} takes {taken}, so {} is one too many; {advice}", shown(extra)))
    }
}

fn title(command: &Command) -> String {
    match command.get_name() {
        "life" => "the game".to_owned(),
        name => format!("`life {name}`"),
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
