//! A pattern with all that a file says about it.

use std::hash::{Hash, Hasher};

use num_bigint::{BigInt, BigUint};
use thiserror::Error;

use crate::geometry::{Bounds, Point};
use crate::pattern::{Layers, Pattern};
use crate::rule::{Rule, RuleError, Topology};
use crate::text::printable;

/// A pattern with its rule, board, generation, name and comments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    pub(crate) cells: Layers,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: BigUint,
    pub(crate) notes: Notes,
}

impl Document {
    /// A pattern on the infinite plane at generation 0.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self { cells: pattern.into(), rule, ..Self::default() }
    }

    /// The live cells: those not in state 0 or, in a History or Super rule, those in an odd state.
    pub fn pattern(&self) -> &Pattern {
        self.cells.live(&self.rule)
    }

    /// The smallest rectangle around the cells that are not in state 0, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds()
    }

    /// The state of a cell: 0 if it is dead and, with two states, 1 if it lives.
    ///
    /// ```
    /// use life::{Document, Point};
    ///
    /// let ship = Document::read(b"#CXRLE Pos=0,0\nx = 2, y = 2, rule = BriansBrain\n2A$2B!")?;
    /// assert_eq!([0, 1, 2].map(|y| ship.state_at(&Point::new(0, y))), [1, 2, 0]);
    /// # Ok::<(), life::ReadError>(())
    /// ```
    pub fn state_at(&self, cell: &Point) -> u8 {
        self.cells.state_at(cell)
    }

    /// Each cell that is not in state 0 with its state, row by row; `None` if there are more than
    /// `limit`, or one lies beyond the range of `i32`.
    pub fn cells(&self, limit: usize) -> Option<Vec<((i32, i32), u8)>> {
        self.cells.cells(limit)
    }

    /// The states in a rectangle, row by row; `None` if there is no memory for so many.
    pub fn to_array(&self, region: &Bounds) -> Option<Vec<u8>> {
        self.cells.to_array(region)
    }

    /// The rule that the pattern runs in.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The generation that the cells belong to.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The cells, the rule and the board alone, at generation 0. Two of these are equal, and hash
    /// alike, if they hold the same pattern.
    #[must_use]
    pub fn bare(&self) -> Self {
        Self {
            cells: self.cells.clone(),
            rule: self.rule,
            topology: self.topology,
            ..Self::default()
        }
    }

    /// The pattern's name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.notes.name.as_deref()
    }

    /// This document with other cells. Unless they are the same, it loses its name and comments.
    pub(crate) fn edited(&self, cells: Layers) -> Self {
        let notes = if cells == self.cells { self.notes.clone() } else { self.notes.credit() };
        Self { cells, notes, ..self.clone() }
    }

    /// The rule with its board, as in `B3/S23:T30,20`.
    pub(crate) fn full_rule(&self) -> String {
        format!("{}{}", self.rule, self.topology.suffix())
    }

    /// The same for a message, as in `BriansBrain:T30,20`.
    pub(crate) fn rule_in_words(&self) -> String {
        format!("{:#}{}", self.rule, self.topology.suffix())
    }

    /// The cells, moved with their board to where Golly puts a board of that size.
    pub(crate) fn cells_at_golly_origin(&self) -> Layers {
        let Topology { columns, rows, edges } = self.topology;
        self.cells.translated(
            &(&Topology::centred(columns.length, rows.length, edges).corner()
                - &self.topology.corner()),
        )
    }

    /// Says which cells lie off the board, if any do, or that the rule cannot run on it.
    pub(crate) fn check_board(&self) -> Result<(), BoardError> {
        self.rule.check_board(self.topology)?;
        let Some(cells) = self.cells.bounds().filter(|bounds| !self.topology.holds(bounds)) else {
            return Ok(());
        };
        let board = self.topology.extent(&cells);
        Err(if cells.width > board.width || cells.height > board.height {
            BoardError::TooSmall(Box::new(cells), self.topology)
        } else {
            BoardError::OffBoard(Box::new([cells, board]))
        })
    }
}

impl Hash for Document {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.cells.fingerprint(), &self.generation).hash(hasher);
    }
}

/// Why a pattern does not go with its board.
#[derive(Debug, Error)]
pub(crate) enum BoardError {
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("a pattern of {}x{} does not fit a board of {}x{}", .0.width, .0.height, .1.columns.length, .1.rows.length)]
    TooSmall(Box<Bounds>, Topology),
    #[error("a cell is off the board: the cells run {}, the board {}", span(&.0[0]), span(&.0[1]))]
    OffBoard(Box<[Bounds; 2]>),
}

fn span(bounds: &Bounds) -> String {
    let last = &bounds.end() - &Point::new(BigInt::ONE, BigInt::ONE);
    format!("from ({}, {}) to ({}, {})", bounds.x, bounds.y, last.x, last.y)
}

/// What a file says in words. All of it is safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

impl Notes {
    /// What stays true when the cells change: the author, but no name, description or apgcode.
    pub(crate) fn credit(&self) -> Self {
        Self { author: self.author.clone(), ..Self::default() }
    }

    /// Takes a line of a format that tags its notes: `#N name`, `#O author`, `#C comment`.
    pub(crate) fn add_tagged(&mut self, line: &str) {
        let Some(tagged) = line.strip_prefix('#') else { return self.add_comment(line) };
        match tagged.split_once(' ').unwrap_or((tagged, "")) {
            ("N", name) if self.name.is_none() => self.name = filled(name),
            ("O", author) if self.author.is_none() => self.author = filled(author),
            ("N" | "O" | "C" | "c" | "D" | "", comment) => self.add_comment(comment),
            _ => self.add_comment(tagged),
        }
    }

    /// Takes a comment of a format that labels its notes: `Name: ...`, `Author: ...`.
    pub(crate) fn add_labelled(&mut self, comment: &str) {
        match comment.trim_start().split_once(':') {
            Some(("Name", name)) if self.name.is_none() => self.name = filled(name),
            Some(("Author", author)) if self.author.is_none() => self.author = filled(author),
            _ => self.add_comment(comment.strip_prefix(' ').unwrap_or(comment)),
        }
    }

    pub(crate) fn add_comment(&mut self, comment: &str) {
        self.comments.push(printable(comment.trim_end()));
    }

    pub(crate) fn tagged(&self) -> impl Iterator<Item = String> {
        self.lines(["#N ", "#O ", "#C "])
    }

    pub(crate) fn labelled(&self) -> impl Iterator<Item = String> {
        self.lines(["Name: ", "Author: ", ""])
    }

    fn lines(&self, [name, author, comment]: [&'static str; 3]) -> impl Iterator<Item = String> {
        (self.name.iter().map(move |text| (name, text)))
            .chain(self.author.iter().map(move |text| (author, text)))
            .chain(self.comments.iter().map(move |text| (comment, text)))
            .map(|(prefix, text)| format!("{prefix}{text}").trim_end().to_owned())
    }
}

fn filled(text: &str) -> Option<String> {
    Some(printable(text.trim())).filter(|text| !text.is_empty())
}
