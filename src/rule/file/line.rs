//! A line of a rule file, which can say what is wrong with it.

use std::ops::RangeInclusive;

use crate::rule::error::{Cause, RuleErrorKind};
use crate::text::{grouped, quoted};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// 0 for a heading that the file itself lacks.
    pub number: usize,
    /// Trimmed, and without its comment.
    pub text: &'a str,
}

pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim());
    (1..)
        .zip(lines)
        .map(|(number, text)| Line { number, text })
        .filter(|line| !line.text.is_empty())
}

pub(super) fn bad_file(message: impl Into<String>) -> Cause {
    Cause { kind: RuleErrorKind::BadFile, message: message.into() }
}

impl Line<'_> {
    pub(super) fn error(self, message: &str) -> Cause {
        bad_file(if self.number == 0 {
            message.to_owned()
        } else {
            format!("line {}: {message}", self.number)
        })
    }

    pub(super) fn unexpected(self, found: &str, expected: &str) -> Cause {
        self.error(&format!("found {}, expected {expected}", quoted(found)))
    }

    /// The number that `word` starts with. As in Golly, what follows the digits is passed over.
    pub(super) fn value(
        self,
        word: &str,
        range: RangeInclusive<usize>,
        what: &str,
    ) -> Result<usize, Cause> {
        let unsigned = word.trim().trim_start_matches('+');
        let digits = unsigned.split(|c: char| !c.is_ascii_digit()).next().unwrap_or(unsigned);
        digits.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.unexpected(
                word.trim(),
                &format!("{what} from {} to {}", range.start(), grouped(range.end())),
            )
        })
    }
}
