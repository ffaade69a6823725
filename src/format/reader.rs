//! What every reader works with: the text, its places, and the document so far.

use num_bigint::{BigInt, BigUint};

use super::error::ReadError;
use super::lines::{filled_lines, find_line, offset_in};
use super::options::{Choice, InputFormat, Options};
use super::reading::{Placement, Reading};
use super::{decode, numbers, script};
use crate::geometry::Point;
use crate::pattern::{Document, Layers, Notes, PatternBuilder};
use crate::rule::{Rule, RuleSpec};
use crate::text::quoted;

/// Reads a rule that a file names, looking for a rule file if it must.
pub(crate) type RuleParser<'a> = &'a dyn Fn(&str) -> Result<RuleSpec, ReadError>;

/// What a file has said about its rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileRule {
    Unnamed,
    Known(Rule),
    /// One that cannot be run, which the caller replaces.
    Unknown,
}

#[derive(Clone)]
pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub options: &'a Options,
    pub parse_rule: RuleParser<'a>,
    pub file_rule: FileRule,
    pub document: Document,
    pub format: InputFormat,
    placement: Placement,
    warnings: Vec<String>,
    remedy: Option<Choice>,
}

/// Past this many, more warnings would only hide the first.
const MAX_WARNINGS: usize = 8;

impl<'a> Reader<'a> {
    pub(super) fn new(
        text: &'a str,
        format: InputFormat,
        options: &'a Options,
        parse_rule: RuleParser<'a>,
    ) -> Self {
        Self {
            text,
            options,
            parse_rule,
            file_rule: FileRule::Unnamed,
            document: Document::default(),
            format,
            placement: Placement::Positioned,
            warnings: Vec::new(),
            remedy: None,
        }
    }

    pub(super) fn finish(mut self) -> Result<Reading, ReadError> {
        self.spend(0)?;
        if let Some(command) = script::first_edit(&self.document.notes.comments) {
            self.warn(&format!(
                "LifeViewer's script is not run; its {command} would change the cells"
            ));
        }
        let Self { document, format, placement, warnings, remedy, file_rule, .. } = self;
        Ok(Reading {
            document,
            format,
            placement,
            warnings,
            remedy,
            names_rule: file_rule != FileRule::Unnamed,
        })
    }

    /// What it builds is whole only if [`Reader::finish`] succeeds.
    pub(super) fn builder(&self) -> PatternBuilder {
        PatternBuilder::within(&self.options.budget)
    }

    pub(super) fn spend(&self, bytes: usize) -> Result<(), ReadError> {
        decode::spend(&self.options.budget, bytes)
    }

    pub(super) fn set_cells(&mut self, cells: impl Into<Layers>, placement: Placement) {
        (self.document.cells, self.placement) = (cells.into(), placement);
    }

    /// Keeps a comment, with [`Notes::add_tagged`] or [`Notes::add_labelled`].
    pub(super) fn note(&mut self, add: fn(&mut Notes, &str), comment: &str) {
        if self.options.budget.spend(2 * size_of::<String>() + comment.len()) {
            add(&mut self.document.notes, comment);
        }
    }

    /// Where `piece`, a slice of the text, starts.
    pub(super) fn offset(&self, piece: &str) -> usize {
        offset_in(self.text, piece)
    }

    pub(super) fn error(&self, piece: &str, cause: impl Into<String>) -> ReadError {
        ReadError::malformed(cause).at(self.text, self.offset(piece))
    }

    pub(super) fn unexpected(&self, piece: &str, expected: &str) -> ReadError {
        let found = if piece.is_empty() { "nothing".to_owned() } else { quoted(piece) };
        self.error(piece, format!("found {found}, expected {expected}"))
    }

    /// An error for the one character that `rest` starts with.
    pub(super) fn unexpected_char(&self, rest: &str, expected: &str) -> ReadError {
        self.unexpected(&rest[..rest.chars().next().map_or(0, char::len_utf8)], expected)
    }

    pub(super) fn warn(&mut self, warning: &str) {
        if self.warnings.len() < MAX_WARNINGS && self.warnings.iter().all(|known| known != warning)
        {
            self.warnings.push(warning.to_owned());
        }
    }

    /// Warns of something that `choice` would read otherwise.
    pub(super) fn advise(&mut self, warning: &str, choice: Choice) {
        self.warnings.insert(0, warning.to_owned());
        self.remedy = Some(choice);
    }

    /// Keeps the text above a signature line as comments, and gives the trimmed lines below it.
    pub(super) fn lines_below(
        &mut self,
        signature: &str,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        let start = find_line(self.text, signature);
        let (above, rest) = self.text.split_at(start.unwrap_or(0));
        filled_lines(above).for_each(|line| self.note(Notes::add_tagged, line));
        filled_lines(rest).skip(start.is_some().into())
    }

    pub(super) fn integer(&self, piece: &str) -> Result<BigInt, ReadError> {
        numbers::integer(piece).map_err(|fault| self.bad_number(piece, fault))
    }

    pub(super) fn bad_number(&self, piece: &str, fault: numbers::Fault) -> ReadError {
        self.unexpected(piece, fault.expected).of_kind(fault.kind)
    }

    pub(super) fn count(&self, piece: &str) -> Result<BigUint, ReadError> {
        self.integer(piece)?.try_into().map_err(|_| self.unexpected(piece, "a number from 0 up"))
    }

    /// Reads `x y` or `x,y`.
    pub(super) fn point(&self, piece: &str) -> Result<Point, ReadError> {
        let mut fields = piece.split([' ', '\t', ',']).filter(|field| !field.is_empty());
        match (fields.next(), fields.next(), fields.next()) {
            (Some(x), Some(y), None) => Ok(Point::new(self.integer(x)?, self.integer(y)?)),
            _ => Err(self.unexpected(piece, "two numbers, x and y")),
        }
    }
}
