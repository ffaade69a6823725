//! The part that each word of a command line plays, as far as that shows before the command is known.

use std::ffi::{OsStr, OsString};

use clap::{Arg, Command};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Option,
    /// It belongs to the option before it.
    Value,
    /// A command or a pattern.
    Bare,
    /// `--`, or a word after it.
    Literal,
}

pub(super) fn roles(life: &Command, words: &[OsString]) -> Vec<Role> {
    let mut forced = None;
    let role = |word: &OsString| {
        let role = match forced.take() {
            Some(role) => role,
            None if word == "--" => Role::Literal,
            None if is_option(&word.to_string_lossy()) => Role::Option,
            None => Role::Bare,
        };
        let takes_value = |option: &Arg| option.get_action().takes_values();
        forced = match role {
            Role::Literal => Some(Role::Literal),
            Role::Option if !word.to_string_lossy().contains('=') => (commands(life))
                .any(|command| option_named(command, word).is_some_and(takes_value))
                .then_some(Role::Value),
            _ => None,
        };
        role
    };
    words.iter().map(role).collect()
}

/// The places of the words that have this role.
pub(super) fn places_of(role: Role, life: &Command, words: &[OsString]) -> Vec<usize> {
    let roles = roles(life, words);
    (0..words.len()).filter(|&place| roles[place] == role).collect()
}

/// The game, and then the others.
pub(super) fn commands(life: &Command) -> impl Iterator<Item = &Command> {
    [life].into_iter().chain(life.get_subcommands())
}

/// The option that `-g`, `--generations`, `--generations=5` or `-generations` names.
pub(super) fn option_named<'a>(command: &'a Command, word: &OsStr) -> Option<&'a Arg> {
    let word = word.to_str()?.split('=').next()?.strip_prefix('-')?;
    command.get_arguments().find(|option| {
        option.get_long() == Some(word.strip_prefix('-').unwrap_or(word))
            || option.get_short().is_some_and(|short| word.chars().eq([short]))
    })
}

/// The place of the word that holds the text of `-c`.
pub(super) fn place_of_cells(life: &Command, words: &[OsString]) -> Option<usize> {
    places_of(Role::Option, life, words).into_iter().find_map(|place| {
        match words[place].to_str()? {
            "-c" | "--cells" => Some(place + 1),
            word => (word.starts_with("-c") || word.starts_with("--cells=")).then_some(place),
        }
    })
}

/// Whether a word could be a piece of a coordinate list: `13`, `-2,`, `(1,2)`, `;`.
pub(super) fn is_numeric(word: &OsStr) -> bool {
    word.to_str().is_some_and(|word| word != "-" && !word.contains(char::is_alphabetic))
}

fn is_option(word: &str) -> bool {
    word.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| !c.is_ascii_digit()))
}
