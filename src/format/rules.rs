//! A file's rule lines, the rule that replaces them, and the states that each allows.

use super::error::{ReadError, ReadErrorKind};
use super::reader::{FileRule, Reader};
use super::{embedded, rule_text};
use crate::pattern::{Layers, Notes};
use crate::rule::{Rule, RuleSpec, State, Topology};
use crate::text::quoted;

impl<'a> Reader<'a> {
    /// Takes the rule that `piece` starts with, in place of any earlier one.
    pub(super) fn take_rule(&mut self, piece: &str) -> Result<(), ReadError> {
        let (rule, rest) = rule_text::split(piece.trim());
        if !rest.is_empty() && !rest.contains('=') {
            self.warn(&format!("the rule is read as {}, without {}", quoted(rule), quoted(rest)));
        }
        let spec = inside(self.text, rule).unwrap_or_else(|| (self.parse_rule)(rule));
        let board = match (spec, self.options.rule) {
            (Ok(spec), _) => {
                (self.file_rule, self.document.rule) = (FileRule::Known(spec.rule), spec.rule);
                Ok(spec.board)
            }
            // Its board must still be understood, unless that is replaced too.
            (Err(_), Some(chosen)) => {
                self.file_rule = FileRule::Unknown;
                chosen.board.map_or_else(|| board_in(rule), |board| Ok(Some(board)))
            }
            (Err(error), None) => Err(error),
        };
        let board = board.map_err(|error| error.at(self.text, self.offset(rule)))?;
        self.document.topology = board.unwrap_or(self.document.topology);
        Ok(())
    }

    /// Takes a rule unless an earlier line gave one.
    pub(super) fn offer_rule(&mut self, piece: &str) -> Result<(), ReadError> {
        let is_same = |rule| {
            RuleSpec::recognise(rule_text::split(piece).0).is_some_and(|other| other.rule == rule)
        };
        match self.file_rule {
            FileRule::Unnamed => self.take_rule(piece)?,
            FileRule::Known(rule) if self.options.rule.is_none() && !is_same(rule) => {
                self.warn(&format!(
                    "there are two rule lines; {rule:#} is used, not {}",
                    quoted(piece)
                ));
            }
            _ => {}
        }
        Ok(())
    }

    /// The rule in a line that can only be meant to give one. `tag` is the format's own mark for it.
    pub(super) fn rule_in(&self, line: &'a str, tag: Option<&str>) -> Option<&'a str> {
        let rule = rule_text::in_line(line).filter(|rule| !rule.is_empty())?;
        let label = line[..line.trim_end().len() - rule.len()].trim_end();
        let is_marked = Some(label) == tag && label.len() + rule.len() < line.len()
            || label.ends_with([':', '=']) && !rule.contains(' ');
        let is_rule = || {
            rule.contains(char::is_alphabetic)
                && RuleSpec::may_start(rule)
                && RuleSpec::recognise(rule_text::split(rule).0).is_some()
        };
        (is_marked || rule_text::is_notation(rule) || is_rule()).then_some(rule)
    }

    /// Takes a title or a comment of a grid or a list, which may be a rule line.
    pub(super) fn read_heading(&mut self, line: &'a str) -> Result<(), ReadError> {
        match self.rule_in(line, None) {
            Some(rule) => self.offer_rule(rule)?,
            None => self.note(
                Notes::add_labelled,
                ["#", "!", "//"].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line),
            ),
        }
        Ok(())
    }

    /// Whether letters stand for states, and not all for a live cell.
    pub(super) fn has_states(&self) -> bool {
        self.file_rule == FileRule::Unknown
            || self.document.rule.states() > 2
            || self.rule_of_states().states() > 2
    }

    /// The caller's rule, if it takes the place of the file's.
    fn replacement(&self) -> Option<RuleSpec> {
        self.options.rule.filter(|_| !(self.options.keeps_marks && self.document.rule.has_marks()))
    }

    /// The rule that the file's states must belong to.
    pub(super) fn rule_of_states(&self) -> Rule {
        match (self.file_rule, self.replacement()) {
            (FileRule::Known(own), Some(chosen))
                if own.has_marks() && chosen.rule.states() == 2 =>
            {
                own
            }
            (_, chosen) => chosen.map_or(self.document.rule, |chosen| chosen.rule),
        }
    }

    pub(super) fn lacks_state(&self, piece: &str, state: usize) -> ReadError {
        let rule = self.rule_of_states();
        let states = match rule.states() {
            2 => "0 and 1".to_owned(),
            count => format!("0 to {}", count - 1),
        };
        let cause = format!(
            "{} is state {state}, but {rule:#} has only the states {states}",
            quoted(piece)
        );
        self.error(piece, cause).of_kind(ReadErrorKind::Rule)
    }

    /// The number of bit planes that the states can fill.
    pub(super) fn planes(&self) -> usize {
        (State::BITS - ((self.rule_of_states().states() - 1) as State).leading_zeros()) as usize
    }

    /// Once the cells are read: applies the caller's rule, and says what it leaves out.
    pub(super) fn settle_rule(&mut self) {
        if let Some(chosen) = self.replacement() {
            if chosen.rule.states() == 2 && self.document.cells.planes().len() > 1 {
                self.warn(&format!(
                    "only the live cells are kept, without the marks of {}",
                    self.document.rule
                ));
                self.document.cells = Layers::from(self.document.pattern().clone());
            }
            self.document.rule = chosen.rule;
            self.document.topology = chosen.board.unwrap_or(self.document.topology);
        } else if self.file_rule == FileRule::Unnamed {
            let comments = self.document.notes.comments.iter();
            let other = comments
                .filter_map(|comment| rule_text::mentioned(comment.trim()))
                .find(|&rule| rule != Rule::LIFE);
            other.inspect(|rule| {
                self.warn(&format!(
                    "a title or a comment names the rule {rule:#}, but no rule line does, so B3/S23 is used"
                ))
            });
        }
        if let Some(warning) = self.document.rule.warning() {
            self.warn(&warning);
        }
    }
}

/// The rule, if its file is in the text. That comes before any other rule of its name.
pub(super) fn inside(text: &str, rule: &str) -> Option<Result<RuleSpec, ReadError>> {
    let name = rule.split(':').next().filter(|name| !name.contains('/'))?;
    let found = embedded::find(text, name)?.map_err(ReadError::from);
    Some(found.and_then(|found| Ok(RuleSpec { rule: found, board: board_in(rule)? })))
}

/// The board after the colon of a rule, whatever stands before it.
fn board_in(rule: &str) -> Result<Option<Topology>, ReadError> {
    let Some((_, board)) = rule.split_once(':') else { return Ok(None) };
    Ok(format!("{}:{board}", Rule::LIFE).parse::<RuleSpec>()?.board)
}
