//! Which symbols stand for live cells.

use super::row::{self, BLANK, value};

const DEAD: &str = "0.-_~·∙⋅◦○□▫☐░";
const LIVE: &str = "1*#XxOo@+•●■▪◼█▓▒";

/// Pairs of a dead and a live symbol that mean nothing apart.
const PAIRS: [[&str; 2]; 5] = [["b", "o"], ["F", "T"], ["f", "t"], ["N", "Y"], ["D", "A"]];

/// Pictures in Life's lexicons use these side by side, to tell parts of a pattern apart.
const LIVE_TOGETHER: [&str; 3] = ["O", "o", "*"];

fn is_in(symbols: &str, symbol: &str) -> bool {
    symbol.chars().count() == 1 && symbols.contains(symbol)
}

pub(super) fn means_dead(symbol: &str) -> bool {
    is_in(DEAD, symbol)
}

pub(super) fn means_live(symbol: &str) -> bool {
    is_in(LIVE, symbol)
}

/// Whether a line is a row of both dead and live cells.
pub(in crate::format) fn is_drawn(line: &str) -> bool {
    let symbols = || row::symbols(line);
    symbols().all(|symbol| means_dead(symbol) || means_live(symbol))
        && symbols().any(means_dead)
        && symbols().any(means_live)
}

/// Whether `chosen`, which is characters or words with commas between, names this symbol.
pub(super) fn is_chosen(chosen: &str, symbol: &str) -> bool {
    is_in(chosen, if symbol == BLANK { " " } else { symbol })
        || chosen.split(',').any(|word| word != BLANK && value(word) == symbol)
}

/// The live ones among the visible `symbols` of a grid, if there can be no doubt.
pub(super) fn live<'a>(symbols: &[&'a str], has_blanks: bool) -> Option<Vec<&'a str>> {
    let (dead, others): (Vec<&str>, Vec<&str>) =
        symbols.iter().partition(|symbol| means_dead(symbol));
    let is_number = |symbol: &str| symbol.parse::<i32>().is_ok();
    let is_clear = match (&dead[..], &others[..]) {
        // Zeros among spaces may be the live cells.
        (_, []) => dead.len() <= 1 && !has_blanks,
        ([], [only]) => means_live(only) || has_blanks && !is_number(only),
        ([_], [other]) => means_live(other) || !is_number(other) && *other != "\u{fffd}",
        ([], &[first, second]) => {
            return PAIRS
                .iter()
                .find(|pair| **pair == [first, second] || **pair == [second, first])
                .map(|pair| vec![pair[1]]);
        }
        (["."], _) => others.iter().all(|symbol| LIVE_TOGETHER.contains(symbol)),
        _ => false,
    };
    is_clear.then_some(others)
}
