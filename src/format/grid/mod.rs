//! Grids: rows of a dead and a live symbol, as people keep them beside their own programs.
//!
//! Nothing marks such a file, so it is read in steps: `body` finds the rows, `survey` measures
//! them, and this file checks that they can mean only one thing before it draws them.

mod alphabet;
mod asides;
mod body;
mod labels;
mod row;
mod survey;
mod symbols;

use super::arrays::Table;
use super::error::ReadError;
use super::options::{Choice, InputFormat};
use super::reader::Reader;
use super::reading::Placement;
use crate::text::{counted, quoted};
use alphabet::size_in;
use body::Body;
use row::{Separator, value};
use survey::Survey;
pub(super) use symbols::is_drawn;

pub(super) struct Grid<'a> {
    body: Body<'a>,
    survey: Survey<'a>,
    /// The numbers of the size lines.
    size: Vec<usize>,
}

impl<'a> Grid<'a> {
    /// Gives `None` unless the text looks like a grid, or `is_certain` to be one.
    pub(super) fn find(
        reader: &Reader<'a>,
        table: Option<Table<'a>>,
        is_certain: bool,
    ) -> Result<Option<Self>, ReadError> {
        let Some(body) = Body::find(reader, table, is_certain)? else { return Ok(None) };
        let Some(&last) = body.rows.iter().rfind(|row| row::symbols(row).next().is_some()) else {
            return Ok(None);
        };
        let is_size = |line: &&&str| size_in(line).is_some() && table.is_none();
        let most = body.rows[..body.rows.len() - 1].iter().take(3).take_while(is_size).count();
        // `10 10` above zeros and ones may be a row; `12 12` may not.
        let may_be_row = |line: &str| {
            let is_as_long = row::symbols(line).count() == row::symbols(last).count();
            let is_binary = row::symbols(line).all(|symbol| ["0", "1"].contains(&symbol));
            match (last.contains(|c: char| c.is_ascii_digit()), &reader.options.alive) {
                (false, _) => is_as_long && is_binary,
                (true, Some(_)) => is_as_long,
                (true, None) => is_binary,
            }
        };
        let least =
            body.rows[..most].iter().rposition(|line| !may_be_row(line)).map_or(0, |last| last + 1);
        let split = |count: usize| {
            let size = Vec::from_iter(
                body.rows[..count].iter().filter_map(|line| size_in(line)).flatten(),
            );
            Survey::of(reader, &body.rows[count..]).map(|survey| (survey, size))
        };
        let fits = |(survey, size): &(Survey, Vec<usize>)| {
            (size.is_empty() || survey.agrees_with(size))
                && (survey.uneven_row.is_none() || survey.is_sparse())
        };
        let mut best = split(least)?;
        for count in least + 1..=most {
            if !fits(&best) {
                // Any size fits ones among blanks, which leave no sign of their extent.
                let is_exact =
                    |(survey, _): &(Survey, _)| !survey.is_sparse() || !survey.is_numeric();
                best = Some(split(count)?).filter(fits).filter(is_exact).unwrap_or(best);
            }
        }
        Ok(Some(Self { body, survey: best.0, size: best.1 }))
    }

    pub(super) fn width(&self) -> usize {
        self.survey.width
    }

    pub(super) fn height(&self) -> usize {
        self.survey.rows.len()
    }

    /// Whether it holds any number, so that it might be a list.
    pub(super) fn has_numbers(&self) -> bool {
        !self.size.is_empty()
            || self
                .survey
                .symbols
                .iter()
                .any(|symbol| symbol.first.contains(|c: char| c.is_ascii_digit()))
    }

    pub(super) fn is_binary(&self) -> bool {
        self.survey.symbols.iter().all(|symbol| ["0", "1"].contains(&symbol.value))
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.survey.is_numeric()
    }

    pub(super) fn is_separated(&self) -> bool {
        self.survey.separator != Separator::Nothing
    }

    /// Whether it has a size line that agrees with its rows.
    pub(super) fn has_size_line(&self) -> bool {
        !self.size.is_empty() && self.survey.agrees_with(&self.size)
    }

    pub(super) fn has_blank_cells(&self) -> bool {
        self.survey.blank_cell.is_some()
    }

    /// Whether its rows may all be a list's comments.
    pub(super) fn is_all_hashes(&self) -> bool {
        self.survey.symbols.iter().all(|symbol| symbol.value == "#")
    }

    pub(super) fn titles(&self) -> impl Iterator<Item = &'a str> {
        self.body.notes.iter().copied()
    }

    pub(super) fn read(&self, reader: &mut Reader<'a>) -> Result<(), ReadError> {
        self.body.fault.clone().map_or(Ok(()), Err)?;
        let live = self.live_symbols(reader)?;
        let step = self.check_shape(reader)?;
        self.body.notes.iter().try_for_each(|note| reader.read_heading(note.trim()))?;
        let Survey { rows, separator, .. } = &self.survey;
        let top = if self.survey.is_sparse() && !self.has_size_line() {
            self.body.spaces_above
        } else {
            0
        };
        let mut builder = reader.builder();
        for (row, y) in rows.iter().zip(top as i64..) {
            let cells =
                separator.cells(row).zip(0..).filter(|(cell, _)| live.contains(&value(cell)));
            cells.for_each(|(_, x)| builder.add_bits(x / step, y, 1));
        }
        let pattern = builder.finish();
        if pattern.is_empty() {
            reader.warn("no cell of the grid is alive");
        }
        reader.format = InputFormat::Grid;
        reader.set_cells(pattern, Placement::Loose(None));
        Ok(())
    }

    fn live_symbols(&self, reader: &Reader) -> Result<Vec<&'a str>, ReadError> {
        let found = &self.survey.symbols;
        let values = Vec::from_iter(found.iter().map(|symbol| symbol.value));
        if let Some(chosen) = &reader.options.alive {
            let all = values.into_iter().chain([row::BLANK]);
            return Ok(all.filter(|symbol| symbols::is_chosen(chosen, symbol)).collect());
        }
        let choice = |symbol: &survey::Symbol| Choice::Alive(symbol.first.to_owned());
        if let Some(live) = symbols::live(&values, self.survey.blank_cell.is_some()) {
            return Ok(live);
        }
        // No choice of symbols would keep such a column from moving the cells.
        if let Some(row) = labels::labelled_row(&self.survey) {
            let cause =
                "the first column holds row numbers or quote marks, and no cells; remove it";
            return Err(reader.error(row, cause));
        }
        Err(match &found[..] {
            [only] => reader
                .error(
                    only.first,
                    format!(
                        "it is unclear whether {} is a live cell or a dead one",
                        quoted(only.first)
                    ),
                )
                .settled_by([choice(only)]),
            [first, second] => {
                let both = format!("{} and {}", quoted(first.first), quoted(second.first));
                let cause = match values.iter().filter(|symbol| symbols::means_live(symbol)).count()
                {
                    2 => format!("{both} both mean a live cell; say which is"),
                    _ => format!("either of {both} may be the live cell; say which is"),
                };
                reader.error(second.first, cause).settled_by(found.iter().map(choice))
            }
            _ => {
                let mut by_count = Vec::from_iter(found);
                by_count.sort_by_key(|symbol| std::cmp::Reverse(symbol.count));
                let [first, second, third] = [0, 1, 2].map(|rank| by_count[rank].first);
                let others = values.iter().filter(|symbol| !symbols::means_dead(symbol)).take(8);
                let gap =
                    if values.iter().all(|symbol| symbol.chars().count() == 1) { "" } else { "," };
                let chosen = Vec::from_iter(others.copied()).join(gap);
                reader
                    .unexpected(
                        third,
                        &format!("{} or {}, the grid's two symbols", quoted(first), quoted(second)),
                    )
                    .settled_by([Choice::Alive(chosen)])
            }
        })
    }

    /// Refuses what would put cells in the wrong places. Gives the columns that one cell takes.
    fn check_shape(&self, reader: &mut Reader) -> Result<i64, ReadError> {
        let survey = &self.survey;
        let (width, height) = (self.width(), self.height());
        let disagrees = !self.size.is_empty() && !self.has_size_line();
        let size_line = || {
            format!(
                "the size line disagrees with the {} of {}",
                counted(height, "row"),
                counted(width, "cell")
            )
        };
        if let Some(format) = reader.options.format {
            if disagrees {
                reader.warn(&format!("{}, and is left out", size_line()));
            }
            return Ok(if format == InputFormat::Grid && self.may_be_spaced() { 2 } else { 1 });
        }
        let is_exact = !survey.is_sparse() && (self.is_numeric() || self.is_separated());
        let is_flattened =
            height == 1 && width >= 9 && width.isqrt().pow(2) == width && survey.symbols.len() > 1;
        let (as_grid, as_picture) =
            (Choice::Format(InputFormat::Grid), Choice::Format(InputFormat::Cells));
        let (place, cause, choices) = if let Some(row) =
            survey.uneven_row.filter(|_| is_exact && self.is_numeric())
        {
            (row, "this row is not as long as the one above it".to_owned(), vec![as_grid])
        } else if let Some(row) = survey.blank_row.filter(|_| is_exact) {
            (
                row,
                "a blank line may part two grids, or be a row of dead cells".to_owned(),
                vec![as_grid],
            )
        } else if let Some(cell) =
            survey.blank_cell.filter(|_| !self.is_separated() && survey.symbols.len() > 1)
        {
            (cell, "a space may be a slip here, or a dead cell".to_owned(), vec![as_picture])
        } else if disagrees {
            (self.body.rows[0], size_line(), vec![as_grid])
        } else if is_flattened && self.is_numeric() {
            (
                survey.rows[0],
                format!(
                    "these {width} cells may be one row, or a square that lost its line endings"
                ),
                vec![as_grid],
            )
        } else if self.may_be_spaced() {
            (survey.rows[0], "the spaces may stand between the cells of a grid, or be the dead cells of a picture".to_owned(), vec![as_grid, as_picture])
        } else {
            return Ok(1);
        };
        Err(reader.error(place, cause).settled_by(choices))
    }

    /// Whether the one symbol stands in every second column only, as in `* * *`.
    fn may_be_spaced(&self) -> bool {
        let Survey { rows, symbols, .. } = &self.survey;
        let columns = || {
            rows.iter()
                .flat_map(|row| row.chars().enumerate().filter(|&(_, c)| c != ' ').map(|(x, _)| x))
        };
        !self.is_separated()
            && symbols.len() == 1
            && columns().next().is_some_and(|first| {
                columns().all(|x| x % 2 == first % 2) && columns().any(|x| x != first)
            })
    }
}

#[cfg(test)]
mod tests;
