//! The words of a command line, each with its role as far as that shows before clap has run.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::{Arg, Command};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Option,
    /// It belongs to the option before it.
    Value,
    /// A command or a pattern.
    Positional,
    /// `--`, or a word after it.
    Literal,
}

pub(in crate::cli) struct CommandLine {
    pub life: Command,
    /// Without the program's name.
    pub(super) words: Vec<(OsString, Role)>,
}

impl CommandLine {
    pub(in crate::cli) fn mended(mut life: Command, words: impl Iterator<Item = OsString>) -> Self {
        life.build();
        let mut line = Self { life, words: Vec::new() };
        words.for_each(|word| line.push(word));
        line.join_cells();
        line.put_command_first();
        line
    }

    /// With the program's name, as clap takes them.
    pub(in crate::cli) fn arguments(&self) -> Vec<OsString> {
        ["life".into()].into_iter().chain(self.words.iter().map(|(word, _)| word.clone())).collect()
    }

    /// `-width 80` becomes `--width 80`.
    fn push(&mut self, mut word: OsString) {
        let takes_value = |word: &OsStr| {
            self.owners(word).any(|(_, option)| option.get_action().takes_values())
                && !word.to_string_lossy().contains('=')
        };
        let role = match (self.words.last(), word.as_encoded_bytes()) {
            (Some((_, Role::Literal)), _) => Role::Literal,
            (Some((last, Role::Option)), _) if takes_value(last) => Role::Value,
            (_, b"--") => Role::Literal,
            (_, [b'-', next, ..]) if !next.is_ascii_digit() => Role::Option,
            _ => Role::Positional,
        };
        let text = word.to_string_lossy();
        let lacks_dash = !text.starts_with("--") && text.find('=').unwrap_or(text.len()) > 2;
        if role == Role::Option && lacks_dash && self.owners(&word).next().is_some() {
            word = format!("-{text}").into();
        }
        self.words.push((word, role));
    }

    /// `-c 13 11, 13 12` becomes `-c "13 11, 13 12"`. A typo among the numbers goes with them, so
    /// that the reader of coordinates can point at it.
    fn join_cells(&mut self) {
        let Some(first) = self.index_of_cells() else { return };
        let (start, rest) = self.words.split_at_mut(first + 1);
        let run = rest.iter().take_while(|word| word.1 == Role::Positional).count();
        let Some(last) = rest[..run].iter().rposition(|word| is_numeric(&word.0)) else { return };
        start[first].0.extend(rest[..=last].iter().flat_map(|word| [" ".as_ref(), &*word.0]));
        self.words.drain(first + 1..=first + 1 + last);
    }

    /// `--rule HighLife run glider` and `glider run` come to start with `run`.
    fn put_command_first(&mut self) {
        let is_command = |word| self.life.find_subcommand(word).is_some();
        let found = self.with_role(Role::Positional).find(|(_, word)| is_command(*word));
        let Some((index, word)) = found else { return };
        // After options, a lone file that is named like a command is the game's pattern.
        if self.with_role(Role::Positional).count() > 1 || !Path::new(word).is_file() {
            self.words[..=index].rotate_right(1);
        }
    }

    /// The words that have this role, with their indices.
    pub(super) fn with_role(&self, role: Role) -> impl Iterator<Item = (usize, &OsStr)> {
        let words = self.words.iter().enumerate();
        words.filter_map(move |(index, word)| (word.1 == role).then_some((index, &*word.0)))
    }

    /// The commands that have this option, the game first.
    pub(super) fn owners(&self, word: &OsStr) -> impl Iterator<Item = (&Command, &Arg)> {
        let commands = [&self.life].into_iter().chain(self.life.get_subcommands());
        commands.filter_map(move |command| Some((command, option_named(command, word)?)))
    }

    /// The index of the word that holds the text of `-c`.
    pub(super) fn index_of_cells(&self) -> Option<usize> {
        self.with_role(Role::Option).find_map(|(index, word)| match word.to_str()? {
            "-c" | "--cells" => self.words.get(index + 1).map(|_| index + 1),
            word => (word.starts_with("-c") || word.starts_with("--cells=")).then_some(index),
        })
    }
}

/// The option that `-g`, `--generations`, `--generations=5` or `-generations` names.
pub(super) fn option_named<'a>(command: &'a Command, word: &OsStr) -> Option<&'a Arg> {
    let word = word.to_str()?.split('=').next()?.strip_prefix('-')?;
    command.get_arguments().find(|option| {
        let mut names =
            option.get_long().into_iter().chain(option.get_all_aliases().unwrap_or_default());
        names.any(|name| name == word.strip_prefix('-').unwrap_or(word))
            || option.get_short().is_some_and(|short| word.chars().eq([short]))
    })
}

/// Whether a word could be a piece of a coordinate list: `13`, `-2,`, `(1,2)`, `;`.
pub(super) fn is_numeric(word: &OsStr) -> bool {
    word.to_str().is_some_and(|word| word != "-" && !word.contains(char::is_alphabetic))
}
