//! Reads the problem files of Logic Life Search.

use rustc_hash::FxHashMap;

use super::error::{MAX_CELLS, SolveError};
use super::grid::Cell;
use crate::text::{counted, quoted};

/// The generations of a file, in reading order.
#[derive(Clone, Debug)]
pub(super) struct File {
    pub width: usize,
    pub height: usize,
    pub generations: Vec<Vec<Entry>>,
    pub variables: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub cell: Cell,
    /// A `'` after a cell says that it need not follow from the generation before.
    pub is_exempt: bool,
}

/// The words of a row, and the number of its line.
type Row<'a> = (usize, Vec<&'a str>);

impl File {
    pub(super) fn read(text: &str) -> Result<Self, SolveError> {
        if words(text).count() > MAX_CELLS {
            return Err(SolveError::TooLarge);
        }
        let uncommented = |line| str::split(line, '#').next().unwrap_or(line);
        let rows = text.lines().map(|line| words(uncommented(line)).collect());
        let rows: Vec<Row> = (1..).zip(rows).collect();
        let mut generations =
            rows.split(|row| row.1.is_empty()).filter(|rows| !rows.is_empty()).peekable();
        let malformed = |line, cause| Err(SolveError::Malformed { line, cause });
        let Some(first) = generations.peek() else {
            return malformed(1, "found nothing, expected rows of 0, 1, * or variables".into());
        };
        let (width, height) = (first[0].1.len(), first.len());
        let mut file = Self { width, height, generations: Vec::new(), variables: 0 };
        let mut names = FxHashMap::default();
        for rows in generations {
            if rows.len() != height {
                let found = counted(rows.len(), "row");
                return malformed(
                    rows[0].0,
                    format!("this generation has {found}, the first {height}"),
                );
            }
            let mut entries = Vec::new();
            for (line, words) in rows {
                if words.len() != width {
                    let found = counted(words.len(), "cell");
                    return malformed(*line, format!("this row has {found}, the first {width}"));
                }
                for word in words {
                    let Some(entry) = file.entry(word, &mut names) else {
                        let found = quoted(word);
                        return malformed(
                            *line,
                            format!("found {found}, expected 0, 1, * or a name"),
                        );
                    };
                    entries.push(entry);
                }
            }
            file.generations.push(entries);
        }
        Ok(file)
    }

    fn entry<'a>(&mut self, word: &'a str, names: &mut FxHashMap<&'a str, u32>) -> Option<Entry> {
        let signed = word.trim_end_matches(['\'', '’']);
        let name = signed.trim_start_matches('-');
        let mut fresh = || {
            self.variables += 1;
            self.variables - 1
        };
        let cell = match name {
            "0" => Cell::DEAD,
            "1" => Cell::Known(1),
            "*" => Cell::Variable(fresh()),
            _ if !name.starts_with(|c: char| c.is_alphanumeric() || c == '_') => return None,
            _ => Cell::Variable(*names.entry(name).or_insert_with(fresh)),
        };
        let is_negated = (signed.len() - name.len()) % 2 == 1;
        Some(Entry {
            cell: if is_negated { cell.negated() } else { cell },
            is_exempt: signed != word,
        })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}
