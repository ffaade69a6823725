//! Slips that can only mean one thing.

use std::ffi::OsString;
use std::path::Path;

use clap::Command;

use super::words::{Role, commands, is_numeric, option_named, place_of_cells, places_of, roles};

/// `words` are those after the program's name.
pub(in crate::cli) fn mended(life: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    add_second_dashes(life, &mut words);
    join_cells(life, &mut words);
    put_command_first(life, &mut words);
    words
}

/// `-width 80` is `--width 80`.
fn add_second_dashes(life: &Command, words: &mut [OsString]) {
    for place in places_of(Role::Option, life, words) {
        let Some(word) = words[place].to_str() else { continue };
        let is_long = word.split('=').next().is_some_and(|name| name.len() > 2);
        let is_known = commands(life).any(|command| option_named(command, &words[place]).is_some());
        if is_long && is_known && !word.starts_with("--") {
            words[place] = format!("-{word}").into();
        }
    }
}

/// `-c 13 11, 13 12` is `-c "13 11, 13 12"`. A typo among the numbers goes with them, so that the
/// reader of coordinates can point at it.
fn join_cells(life: &Command, words: &mut Vec<OsString>) {
    let Some(first) = place_of_cells(life, words) else { return };
    let roles = roles(life, words);
    let bare = (first + 1..words.len()).take_while(|&place| roles[place] == Role::Bare);
    let Some(last) = bare.filter(|&place| is_numeric(&words[place])).last() else { return };
    words[first] = words[first..=last].join(" ".as_ref());
    words.drain(first + 1..=last);
}

/// `--rule HighLife run glider` and `glider run` start with `run`.
fn put_command_first(life: &Command, words: &mut [OsString]) {
    let bare = places_of(Role::Bare, life, words);
    let is_command = |&&place: &&usize| life.find_subcommand(&words[place]).is_some();
    let Some(&place) = bare.iter().find(is_command) else { return };
    // After options, a lone file that is named like a command is the game's pattern.
    if bare.len() > 1 || !Path::new(&words[place]).is_file() {
        words[..=place].rotate_right(1);
    }
}
