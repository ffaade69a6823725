//! A table whose header names the columns x and y, beside others.

use super::axes::Axis;
use super::words::ends_word;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::grid;
use crate::format::reader::Reader;
use crate::text::{counted, quoted};

const MARKS: [char; 4] = [',', ';', '\t', '|'];

/// Columns that say which cells live, or when, so that leaving them out would add cells.
const TELLING: [&str; 18] = [
    "alive",
    "live",
    "living",
    "dead",
    "active",
    "on",
    "state",
    "status",
    "value",
    "val",
    "cell",
    "generation",
    "gen",
    "step",
    "frame",
    "time",
    "t",
    "z",
];

pub(super) struct Columns<'a> {
    names: Vec<&'a str>,
    /// What parts the fields, if not spaces.
    mark: Option<char>,
    pub x: usize,
    pub y: usize,
}

impl<'a> Columns<'a> {
    /// Gives `None` unless the header names both axes.
    pub(super) fn of(header: &'a str) -> Option<Self> {
        let mark = MARKS.into_iter().find(|&mark| header.contains(mark));
        let names = Vec::from_iter(fields(header, mark));
        let column = |axis| names.iter().position(|name| Axis::named(name) == Some(axis));
        let (x, y) = (column(Axis::X)?, column(Axis::Y)?);
        Some(Self { names, mark, x, y })
    }

    /// Whether any column is neither an axis nor an empty margin.
    pub(super) fn has_others(&self) -> bool {
        let is_axis = |name: &str| {
            [self.x, self.y].iter().any(|&axis| name.eq_ignore_ascii_case(self.names[axis]))
        };
        // pandas gives its row numbers no name.
        let has_index = self.mark == Some(',') && self.names[0].is_empty();
        has_index || self.names.iter().any(|name| !name.is_empty() && !is_axis(name))
    }

    /// Refuses a column that may say which cells live, and warns of any other that is more than labels.
    pub(super) fn check(&self, reader: &mut Reader, body: &str) -> Result<(), ReadError> {
        // The first three different values of each column.
        let mut columns = vec![Vec::new(); self.names.len()];
        for row in body.lines().filter(|row| self.is_row(row)) {
            for (values, field) in columns.iter_mut().zip(fields(row, self.mark).map(grid::value)) {
                if values.len() < 3 && !field.is_empty() && !values.contains(&field) {
                    values.push(field);
                }
            }
        }
        for (column, (&name, values)) in self.names.iter().zip(columns).enumerate() {
            let last_word = name.rsplit(['_', ' ']).next().unwrap_or(name);
            let is_in =
                |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(last_word));
            if column == self.x || column == self.y || is_in(&["", "id", "index"]) {
            } else if is_in(&TELLING) || matches!(values[..], ["0", "1"] | ["1", "0"]) {
                let cause = format!(
                    "the column {} may say which cells live; keep only their rows, and remove it",
                    quoted(name)
                );
                return Err(reader.error(name, cause).of_kind(ReadErrorKind::Ambiguous));
            } else if values.len() == 2 || values.iter().any(|value| value.parse::<f64>().is_ok()) {
                reader.warn(&format!("the column {} is left out", quoted(name)));
            }
        }
        Ok(())
    }

    /// A field with a decimal comma, which a list would read as two numbers.
    pub(super) fn decimal_comma<'b>(&self, body: &'b str) -> Option<&'b str> {
        let mark = self.mark.filter(|&mark| mark != ',' && self.names.len() == 2)?;
        let rows =
            body.lines().filter(|row| !row.starts_with('#') && row.matches(mark).count() == 1);
        rows.flat_map(|row| fields(row, Some(mark))).find(|field| field.contains(','))
    }

    /// Whether a line has numbers under x and y, and so is a row even if it starts with `#`.
    pub(super) fn is_row(&self, line: &str) -> bool {
        let is_number = |column| {
            fields(line, self.mark).nth(column).is_some_and(|field| field.parse::<f64>().is_ok())
        };
        is_number(self.x) && is_number(self.y)
    }

    /// The x and y of a row, or `None` if all its fields are empty.
    pub(super) fn pair(
        &self,
        reader: &Reader,
        row: &'a str,
    ) -> Result<Option<[&'a str; 2]>, ReadError> {
        if row.matches('"').count() % 2 == 1 {
            return Err(reader.error(row, "a quoted field is not closed on its line"));
        }
        let fields = Vec::from_iter(fields(row, self.mark));
        let filled = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        // Without a mark, a missing field would shift those after it.
        let least = if self.mark.is_some() { self.x.max(self.y) + 1 } else { self.names.len() };
        match filled {
            0 => Ok(None),
            _ if fields.len() >= least && filled <= self.names.len() => {
                Ok(Some([fields[self.x], fields[self.y]]))
            }
            _ => {
                let expected = format!("{}, as in the header", counted(self.names.len(), "field"));
                Err(reader.unexpected(row.trim(), &expected))
            }
        }
    }
}

/// A mark between double quotes parts nothing.
fn fields(line: &str, mark: Option<char>) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let parts = move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && c == mark.unwrap_or(' ')
    };
    let fields = line.split(parts).map(|field| field.trim_matches(|c| c != '#' && ends_word(c)));
    fields.filter(move |field| mark.is_some() || !field.is_empty())
}
