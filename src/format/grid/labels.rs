//! Finds a first column that holds no cells: a table's row numbers, or the marks of a quoted mail.

use super::row::{self, Separator};
use super::survey::Survey;
use super::symbols::{means_dead, means_live};

/// The last row, if it and the others start with a label.
pub(super) fn labelled_row<'a>(survey: &Survey<'a>) -> Option<&'a str> {
    let [top, second, ..] = survey.rows[..] else { return None };
    let firsts = || survey.rows.iter().filter_map(|row| row::symbols(row).next());
    let has_names = row::symbols(top).count() < row::symbols(second).count();
    let counts_from = |first: usize| {
        let mut labels = firsts().skip(has_names.into()).zip(first..);
        labels.all(|(label, number)| label.parse() == Ok(number))
    };
    let is_numbered = survey.separator != Separator::Nothing
        && survey.rows.len() > 2
        && (counts_from(0) || counts_from(1));
    let mark = survey.symbols.first()?;
    let is_quoted = firsts().all(|first| first == mark.value)
        && mark.count == firsts().count()
        && mark.value.chars().all(|c| c.is_ascii_punctuation())
        && !means_dead(mark.value)
        && !means_live(mark.value);
    survey.rows.last().copied().filter(|_| is_numbered || is_quoted)
}
