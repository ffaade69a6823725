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
    let names = line.rsplit(':').next().filter(|names| names.len() <= MAX_HEADER).unwrap_or("");
    let words = || names.split(ends_word).filter(|word| !word.is_empty());
    // The halves differ in one word, which rules out nearly all prose before anything is copied.
    let count = words().count();
    let mut changed = words()
        .zip(words().skip(count / 2))
        .filter(|(first, second)| !first.eq_ignore_ascii_case(second));
    let (0, Some((first, second)), None) = (count % 2, changed.next(), changed.next()) else {
        return false;
    };
    let (first, second) = (first.to_lowercase(), second.to_lowercase());
    let is_renamed = |y: &str, x: &str| {
        let renamed = |at: usize| [&first[..at], x, &first[at + y.len()..]].concat();
        first.match_indices(y).any(|(at, _)| renamed(at) == second)
    };
    is_renamed("r", "c") || Y_NAMES.iter().any(|y| X_NAMES.iter().any(|x| is_renamed(y, x)))
}
