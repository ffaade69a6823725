//! Gives each symbol of a grid its state, or says why that is in doubt.

use std::cmp::Reverse;

use super::layout::{Layout, Symbol};
use super::symbols::{self, BLANK, Legend, means_dead, means_live};
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::options::Choice;
use crate::format::reader::Reader;
use crate::text::quoted;

/// The symbols that are not in state 0, with their states.
pub(super) fn states<'a>(
    reader: &Reader,
    layout: &Layout<'a>,
) -> Result<Vec<(&'a str, usize)>, ReadError> {
    let legend = Legend::of(reader);
    let values = Vec::from_iter(layout.symbols.iter().map(|symbol| symbol.value));
    let unnamed = layout.symbols.iter().find(|symbol| legend.state(symbol.value).is_none());
    let is_number = |value: &&str| legend.state(value).is_some();
    let is_named = match legend {
        Legend::Usual => false,
        Legend::Alive(_) => true,
        Legend::States(states) => match unnamed {
            Some(symbol) => {
                let expected = format!("one of the symbols {}", quoted(states));
                return Err(reader.unexpected(symbol.first, &expected));
            }
            None => true,
        },
        Legend::Numbers(_) => {
            unnamed.is_none()
                || values.iter().filter(|value| !is_number(value)).eq([&"."])
                    && !values.contains(&"0")
        }
    };
    if !is_named {
        let live = symbols::live(&values, layout.blank_cell.is_some());
        let live = live.ok_or_else(|| doubt(reader, layout, legend))?;
        return Ok(Vec::from_iter(live.into_iter().map(|symbol| (symbol, 1))));
    }
    let written = layout.symbols.iter().map(|symbol| (symbol.value, symbol.first));
    let blank = layout.blank_cell.or(layout.rows.first().map(|row| &row[..0]));
    let mut states = Vec::new();
    for (value, first) in written.chain(blank.map(|cell| (BLANK, cell))) {
        match legend.state(value) {
            Some(state) if state >= reader.rule_of_states().states() => {
                let mut error = reader.lacks_state(first, state);
                error
                    .choices
                    .extend(matches!(legend, Legend::Numbers(_)).then(|| all_but_dead(&values)));
                return Err(error);
            }
            Some(state @ 1..) => states.push((value, state)),
            _ => {}
        }
    }
    Ok(states)
}

/// Why the symbols are not simply a dead and a live one.
fn doubt(reader: &Reader, layout: &Layout, legend: Legend) -> ReadError {
    // No choice of symbols would keep such a column from moving the cells.
    if let Some(row) = layout.rows.last().filter(|_| layout.has_labels()) {
        let cause = "the first column holds row numbers or quote marks, and no cells; remove it";
        return reader.error(row, cause);
    }
    let alive = |symbol: &Symbol| Choice::Alive(symbol.first.to_owned());
    let found = &layout.symbols;
    match &found[..] {
        [only] => {
            let cause = format!(
                "it is unclear whether {} is a live cell or a dead one",
                quoted(only.first)
            );
            reader.error(only.first, cause).settled_by([alive(only)])
        }
        [first, second] => {
            let both = format!("{} and {}", quoted(first.first), quoted(second.first));
            let cause = if means_live(first.value) && means_live(second.value) {
                format!("{both} both mean a live cell; say which is")
            } else {
                format!("either of {both} may be the live cell; say which is")
            };
            let states = matches!(legend, Legend::Numbers(_)).then_some(Choice::States);
            reader.error(second.first, cause).settled_by(found.iter().map(alive).chain(states))
        }
        _ => {
            let mut by_count = Vec::from_iter(found);
            by_count.sort_by_key(|symbol| Reverse(symbol.count));
            let [first, second, third] = [0, 1, 2].map(|rank| by_count[rank].first);
            let expected =
                format!("{} or {}, the grid's two symbols", quoted(first), quoted(second));
            let values = Vec::from_iter(found.iter().map(|symbol| symbol.value));
            // A symbol that comes once is a typo, and one with a separator in it is no symbol.
            let are_meant =
                by_count[2].count > 1 && !values.iter().any(|value| value.contains([' ', ',']));
            let error = reader.unexpected(third, &expected);
            match legend {
                Legend::Numbers(_) => error.settled_by([Choice::States]),
                _ if are_meant => error.settled_by([all_but_dead(&values)]),
                _ => error.of_kind(ReadErrorKind::Ambiguous),
            }
        }
    }
}

fn all_but_dead(symbols: &[&str]) -> Choice {
    let gap = if symbols.iter().all(|symbol| symbol.chars().count() == 1) { "" } else { "," };
    let others = symbols.iter().copied().filter(|symbol| !means_dead(symbol)).take(8);
    Choice::Alive(Vec::from_iter(others).join(gap))
}
