//! What every reader works with and leaves behind.

use num_bigint::{BigInt, BigUint};

use super::lines::{filled_lines, find_line};
use super::{ReadError, numbers};
use crate::document::Document;
use crate::geometry::{Bounds, Point};
use crate::pattern::Pattern;
use crate::rule::RuleSpec;
use crate::text::quoted;

/// How much a file says about where its cells are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    /// A coordinate list, which stays where it is written, even in the game.
    Listed,
    /// Another format with positions.
    Positioned,
    /// No position: the top left is at (0, 0). The file may state a width and a height.
    Loose(Option<(BigInt, BigInt)>),
}

#[derive(Debug)]
pub(crate) struct Reading {
    pub document: Document,
    pub placement: Placement,
    pub warnings: Vec<String>,
}

impl Reading {
    /// The document, with a loose pattern put on its rule's board where Golly would put it.
    pub(crate) fn into_document(self) -> Document {
        let Self { mut document, placement, .. } = self;
        let topology = document.topology;
        if let (Placement::Loose(stated), Some(bounds), false) =
            (placement, document.cells.bounds(), topology.is_plane())
        {
            let centred =
                |width: &BigInt, height: &BigInt| Point::new(-(width >> 1u8), -(height >> 1u8));
            let end = bounds.end();
            let (width, height) = stated.unwrap_or((end.x, end.y));
            let frame = Bounds::new(centred(&width, &height), width, height);
            let is_usable =
                frame.width > BigInt::ZERO && frame.height > BigInt::ZERO && topology.holds(&frame);
            document.cells = document.cells.translated(&if is_usable {
                frame.corner()
            } else {
                topology.corner()
            });
        }
        document
    }
}

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub document: Document,
    pub placement: Placement,
    /// Cells carry the marks of LifeHistory.
    pub history: bool,
    warnings: Vec<String>,
    chosen_rule: Option<RuleSpec>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str, chosen_rule: Option<RuleSpec>) -> Self {
        let document = Document::default();
        Self {
            text,
            document,
            placement: Placement::Positioned,
            history: false,
            warnings: Vec::new(),
            chosen_rule,
        }
    }

    pub(super) fn finish(mut self) -> Reading {
        if let Some(chosen) = self.chosen_rule {
            self.apply(chosen);
        }
        Reading { document: self.document, placement: self.placement, warnings: self.warnings }
    }

    pub(super) fn set_pattern(&mut self, pattern: Pattern, placement: Placement) {
        (self.document.cells, self.placement) = (pattern.into(), placement);
    }

    /// Where `piece`, a slice of the text, starts.
    pub(super) fn offset(&self, piece: &str) -> usize {
        piece.as_ptr() as usize - self.text.as_ptr() as usize
    }

    pub(super) fn error(&self, piece: &str, cause: impl Into<String>) -> ReadError {
        ReadError::at(self.text, self.offset(piece), cause)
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
        if self.warnings.iter().all(|known| known != warning) {
            self.warnings.push(warning.to_owned());
        }
    }

    /// Keeps the text above a signature line as comments, and gives the trimmed lines below it.
    pub(super) fn lines_below(
        &mut self,
        signature: &str,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        let (above, rest) = self.text.split_at(find_line(self.text, signature).unwrap_or(0));
        filled_lines(above).for_each(|line| self.document.notes.add_tagged(line));
        filled_lines(rest).skip(1)
    }

    pub(super) fn take_rule(&mut self, piece: &str) -> Result<(), ReadError> {
        match piece.parse::<RuleSpec>() {
            Ok(spec) => {
                self.history = spec.rule.has_marks();
                self.apply(spec);
            }
            // A board must still be understood, as a chosen rule may leave it in force.
            Err(_)
                if self
                    .chosen_rule
                    .is_some_and(|chosen| chosen.board.is_some() || !piece.contains(':')) => {}
            Err(error) => return Err(self.error(piece, error.to_string())),
        }
        Ok(())
    }

    fn apply(&mut self, spec: RuleSpec) {
        self.document.rule = spec.rule;
        self.document.topology = spec.board.unwrap_or(self.document.topology);
    }

    pub(super) fn integer(&self, piece: &str) -> Result<BigInt, ReadError> {
        numbers::integer(piece).map_err(|expected| self.unexpected(piece, expected))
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

    /// Whether a cell in a numbered state, where 1 is Golly's `A`, is alive.
    pub(super) fn state_lives(&self, piece: &str, state: u8) -> Result<bool, ReadError> {
        match state {
            0 | 1 => Ok(state == 1),
            2..=5 if self.history => Ok(state % 2 == 1),
            2..=24 if self.history => Err(self.error(
                piece,
                format!("state {} has no equivalent in Life", char::from(b'A' + state - 1)),
            )),
            _ => Err(self.error(
                piece,
                format!("found state {state}; rules with more than two states are not supported"),
            )),
        }
    }
}
