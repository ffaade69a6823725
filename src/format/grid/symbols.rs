//! What the symbols of a grid stand for.

use crate::format::reader::Reader;

/// A cell that holds nothing: a space, or an empty field.
pub(super) const BLANK: &str = "";

const DEAD: &str = "0.-_~·∙⋅◦○□▫☐░";
const LIVE: &str = "1*#XxOo@+•●■▪◼█▓▒";

/// Pairs of a dead and a live symbol that mean nothing apart.
const PAIRS: [[&str; 2]; 5] = [["b", "o"], ["F", "T"], ["f", "t"], ["N", "Y"], ["D", "A"]];

/// Pictures in Life's lexicons use these side by side, to tell parts of a pattern apart.
const LIVE_TOGETHER: [&str; 3] = ["O", "o", "*"];

/// The symbol that a cell stands for: `0` or `1` for what programs write in their place.
pub(in crate::format) fn value(cell: &str) -> &str {
    if cell.len() < 2 {
        return cell;
    }
    let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    let number = cell.parse::<f64>().ok().filter(|_| cell.find(['.', 'e', 'E']) == Some(1));
    if number == Some(0.0) || is_any(&["false", "off", "no", "dead", "null", "none", "nil"]) {
        "0"
    } else if number == Some(1.0) || is_any(&["true", "on", "yes", "alive", "live"]) {
        "1"
    } else {
        cell
    }
}

fn is_in(symbols: &str, symbol: &str) -> bool {
    symbol.chars().count() == 1 && symbols.contains(symbol)
}

pub(super) fn means_dead(symbol: &str) -> bool {
    is_in(DEAD, symbol)
}

pub(super) fn means_live(symbol: &str) -> bool {
    is_in(LIVE, symbol)
}

/// What the options and the rule say of the symbols.
#[derive(Clone, Copy)]
pub(super) enum Legend<'a> {
    /// Nothing: there is one dead symbol and one live.
    Usual,
    /// The live ones, as characters or as words with commas between.
    Alive(&'a str),
    /// A character for each state.
    States(&'a str),
    /// Numbers are states, of which the rule has so many.
    Numbers(usize),
}

impl<'a> Legend<'a> {
    pub(super) fn of(reader: &Reader<'a>) -> Self {
        match (&reader.options.alive, &reader.options.states, reader.rule_of_states().states()) {
            (Some(alive), ..) => Self::Alive(alive),
            (_, Some(states), _) => Self::States(states),
            (.., 2) => Self::Usual,
            (.., states) => Self::Numbers(states),
        }
    }

    /// The state that it gives a symbol, which the rule may lack.
    pub(super) fn state(self, symbol: &str) -> Option<usize> {
        let written = if symbol == BLANK { " " } else { symbol };
        match self {
            Self::Usual => None,
            Self::Alive(alive) => {
                let is_named = |word| word != BLANK && value(word) == symbol;
                (is_in(alive, written) || alive.split(',').any(is_named)).then_some(1)
            }
            Self::States(states) => states.chars().position(|state| written.chars().eq([state])),
            Self::Numbers(_) => symbol.strip_suffix(".0").unwrap_or(symbol).parse().ok(),
        }
    }

    pub(super) fn names(self, symbol: &str) -> bool {
        self.state(symbol)
            .is_some_and(|state| !matches!(self, Self::Numbers(states) if state >= states))
    }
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
