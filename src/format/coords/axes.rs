//! The names that people give to x and y.

use super::words::ends_word;

const X_NAMES: [&str; 3] = ["x", "col", "column"];
const Y_NAMES: [&str; 2] = ["y", "row"];

/// No pair of column names is longer.
const MAX_HEADER: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    X,
    Y,
}

impl Axis {
    pub(super) fn named(name: &str) -> Option<Self> {
        let is_in = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        is_in(&X_NAMES).then_some(Self::X).or(is_in(&Y_NAMES).then_some(Self::Y))
    }
}

/// Whether a line is two names that differ only in their axis, with y first: `y_pos,x_pos`.
pub(super) fn is_y_then_x(line: &str) -> bool {
    let names = line.rsplit(':').next().filter(|names| names.len() <= MAX_HEADER);
    let names = names.unwrap_or("").to_lowercase();
    let words = Vec::from_iter(names.split(ends_word).filter(|word| !word.is_empty()));
    let (first, second) = words.split_at(words.len() / 2);
    let (first, second) = (first.join(" "), second.join(" "));
    let is_renamed = |y: &str, x: &str| {
        let renamed = |at: usize| [&first[..at], x, &first[at + y.len()..]].concat();
        first.match_indices(y).any(|(at, _)| renamed(at) == second)
    };
    is_renamed("r", "c") || Y_NAMES.iter().any(|y| X_NAMES.iter().any(|x| is_renamed(y, x)))
}
