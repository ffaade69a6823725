//! A drawing of which some cells are unknown.

use super::error::{MAX_CELLS, SolveError};
use crate::geometry::{Bounds, Point};
use crate::pattern::Document;
use crate::rule::{Rule, State};
use crate::text::quoted;

/// The state of a History rule that stands for an unknown cell.
const UNKNOWN: State = 2;

/// Generation 0 of a still life, an oscillator or a ship, with cells to be filled in.
#[derive(Clone, Debug)]
pub struct Partial {
    pub(super) rule: Rule,
    pub(super) corner: Point,
    pub(super) width: usize,
    /// Row by row, with `None` where a cell is unknown.
    pub(super) cells: Vec<Option<State>>,
}

impl Partial {
    /// Reads a picture in which `?` is unknown, `.` is dead, `O`, `*` or `#` lives, and a digit is
    /// that state. All of it is the box, and its rule is Life.
    pub fn from_picture(text: &str) -> Result<Self, SolveError> {
        let mut rows = Vec::new();
        for (line, row) in rows_of(text) {
            let cell = |symbol| {
                let found = quoted(&String::from(symbol));
                let cause = format!("found {found}, expected `.`, `O`, `?` or a digit");
                meaning(symbol).ok_or(SolveError::Malformed { line, cause })
            };
            rows.push(symbols(row).map(cell).collect::<Result<Vec<_>, _>>()?);
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if width * rows.len() > MAX_CELLS {
            return Err(SolveError::TooLarge);
        }
        rows.iter_mut().for_each(|row| row.resize(width, Some(0)));
        Ok(Self { rule: Rule::LIFE, corner: Point::default(), width, cells: rows.concat() })
    }

    /// Takes a pattern whose bounds are the box. In a History rule, state 2 is unknown.
    pub fn from_document(document: &Document) -> Result<Self, SolveError> {
        if !document.topology.is_plane() {
            return Err(SolveError::Contradiction("only parents are solved on a board"));
        }
        let bounds = document.bounds().unwrap_or_else(|| Bounds::new(Point::default(), 0, 0));
        let is_small = &bounds.width * &bounds.height <= MAX_CELLS.into();
        let states = is_small.then(|| document.to_array(&bounds)).flatten();
        let rule = document.rule;
        let cell = |state| match state {
            _ if !rule.has_marks() => Some(state),
            UNKNOWN => None,
            _ => Some(rule.is_live(state).into()),
        };
        let cells = states.ok_or(SolveError::TooLarge)?.into_iter().map(cell).collect();
        let width = (&bounds.width).try_into().map_err(|_| SolveError::TooLarge)?;
        Ok(Self { rule, corner: bounds.corner(), width, cells })
    }

    /// Whether a text is for [`Partial::from_picture`], and not in another format.
    pub(crate) fn is_picture(text: &str) -> bool {
        rows_of(text).next().is_some_and(|(_, row)| is_drawn(row))
            && rows_of(text).any(|(_, row)| row.contains('?'))
    }

    pub(super) fn height(&self) -> usize {
        self.cells.len().checked_div(self.width).unwrap_or(0)
    }
}

/// The rows with their lines' numbers, without comments and the empty lines around them.
fn rows_of(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_comment = |row: &str| row.starts_with('!') || row.starts_with('#') && !is_drawn(row);
    let rows = (1..).zip(text.trim_end().lines()).filter(move |(_, row)| !is_comment(row));
    rows.skip_while(|(_, row)| row.trim().is_empty())
}

fn symbols(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != ',')
}

fn is_drawn(row: &str) -> bool {
    symbols(row).all(|symbol| meaning(symbol).is_some())
}

fn meaning(symbol: char) -> Option<Option<State>> {
    match symbol {
        '?' => Some(None),
        '.' | '-' | '_' => Some(Some(0)),
        'O' | 'o' | '*' | '#' | 'X' | 'x' | '@' => Some(Some(1)),
        _ => Some(Some(symbol.to_digit(10)? as State)),
    }
}
