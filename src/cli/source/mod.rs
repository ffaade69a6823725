//! Where the pattern comes from and where it is put: the same for every command.

mod input;

use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};

use clap::{Args, ValueEnum};
use num_traits::ToPrimitive;

use super::values;
use crate::document::Document;
use crate::format::{self, Placement};
use crate::geometry::{Bounds, Point};
use crate::pattern::Pattern;
use crate::random::Random;
use crate::rule::RuleSpec;
use crate::system::Failure;
use crate::system::streams::{self, Stream};
use crate::topology::{MAX_SIDE, Topology};
use input::Input;

const DEFAULT_SIZE: (u32, u32) = (60, 20);

/// At the default density, this is the limit of 10^9 listed cells.
const MAX_RANDOM_AREA: u64 = 2_000_000_000;

pub(super) const PATTERN_HELP: &str = "A file, - for standard input, a built-in name or an apgcode";

/// A command that has these options calls its own positional argument `pattern`.
#[derive(Args, Clone)]
#[command(next_help_heading = "Pattern")]
pub(super) struct Source {
    /// The pattern itself: "x y, x y", RLE or any other text format
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["pattern", "random"])]
    cells: Option<OsString>,
    /// Fill the board, or the view, with random cells
    #[arg(long, conflicts_with = "pattern")]
    random: bool,
    /// The share of random cells that live
    #[arg(long, value_name = "D", default_value = "0.5", value_parser = values::density, conflicts_with_all = ["pattern", "cells"])]
    density: f64,
    /// Make the same random cells every time
    #[arg(long, value_name = "N", value_parser = values::count_in(0..=u64::MAX), conflicts_with_all = ["pattern", "cells"])]
    seed: Option<u64>,
    /// Columns of the view, and of a board with edges [default: 60]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=MAX_SIDE))]
    width: Option<u32>,
    /// Rows of the view, and of a board with edges [default: 20]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=MAX_SIDE))]
    height: Option<u32>,
    /// What lies beyond the board [default: infinite]
    #[arg(long)]
    edges: Option<Edges>,
    /// Such as B36/S23, HighLife or B3/S23:T64,64 [default: the file's, else B3/S23]
    #[arg(long)]
    rule: Option<String>,
    #[arg(skip = usize::MAX)]
    max_memory: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Edges {
    Infinite,
    Hard,
    Wrap,
}

/// A pattern in its place, ready to run.
pub(super) struct Loaded {
    pub document: Document,
    /// What to tell the user, each a whole line.
    pub notices: Vec<String>,
    anchoring: Anchoring,
}

/// Whether a pattern is centred when it is shown in a view or put on an `--edges` board.
#[derive(Clone, Copy)]
enum Anchoring {
    Stays,
    StaysIfItFits,
    Centred,
}

impl Loaded {
    /// Passes the notices on to standard error.
    pub(super) fn announced(self) -> Document {
        self.notices.iter().for_each(streams::tell);
        self.document
    }

    pub(super) fn place_in(&mut self, frame: &Bounds) {
        let pattern = &mut self.document.cells;
        match (self.anchoring, pattern.bounds()) {
            (Anchoring::Stays, _) | (_, None) => {}
            (Anchoring::StaysIfItFits, Some(bounds)) if frame.contains(&bounds) => {}
            (_, Some(bounds)) => *pattern = pattern.translated(&bounds.offset_to_centre_in(frame)),
        }
    }
}

impl Source {
    /// The same source, which refuses a pattern that needs more memory than this.
    pub(super) fn within(&self, max_memory: usize) -> Self {
        Self { max_memory, ..self.clone() }
    }

    /// A second pattern, where it lies: the options for the first one's cells and board do not apply.
    pub(super) fn named(&self, pattern: &OsStr) -> Result<Loaded, Failure> {
        Self { cells: None, edges: None, ..self.clone() }.require(Some(pattern))
    }

    /// A second pattern, read and put on a board just as the first one is.
    pub(super) fn peer(&self, pattern: &OsStr) -> Result<Loaded, Failure> {
        Self { cells: None, ..self.clone() }.require(Some(pattern))
    }

    /// For a command that cannot do without a pattern.
    pub(super) fn require(&self, pattern: Option<&OsStr>) -> Result<Loaded, Failure> {
        let missing = || {
            Failure::Usage(
                "no pattern: name a file or a built-in pattern, use -c or --random, or pipe one in"
                    .to_owned(),
            )
        };
        self.load(pattern)?.ok_or_else(missing)
    }

    /// Gives `None` if no pattern was named or piped in.
    pub(super) fn load(&self, pattern: Option<&OsStr>) -> Result<Option<Loaded>, Failure> {
        self.load_unless(pattern, |_| false)
    }

    /// Also gives `None` for empty standard input, which is what a desktop's launcher provides.
    pub(super) fn load_if_any(&self, pattern: Option<&OsStr>) -> Result<Option<Loaded>, Failure> {
        self.load_unless(pattern, <[u8]>::is_empty)
    }

    fn load_unless(
        &self,
        pattern: Option<&OsStr>,
        is_nothing: fn(&[u8]) -> bool,
    ) -> Result<Option<Loaded>, Failure> {
        let rule = self.rule()?;
        let input = match (&self.cells, pattern) {
            (Some(cells), _) => Input::text("-c", cells.as_encoded_bytes()),
            (None, Some(pattern)) => Input::named(pattern)?,
            (None, None) if self.random => return self.random().map(Some),
            (None, None) if streams::is_terminal(Stream::Stdin) => return Ok(None),
            (None, None) => match Input::standard()? {
                input if is_nothing(&input.bytes) => return Ok(None),
                input => input,
            },
        };
        let failure = |cause: String| Failure::Failed(format!("{}: {cause}", input.label));
        let reading =
            format::read(&input.bytes, rule).map_err(|error| failure(error.to_string()))?;
        let notices = reading
            .warnings
            .iter()
            .map(|warning| format!("warning: {}: {warning}", input.label))
            .collect();
        let anchoring = match reading.placement {
            _ if input.is_built_in => Anchoring::StaysIfItFits,
            Placement::Listed => Anchoring::Stays,
            _ => Anchoring::Centred,
        };
        let document = match self.edges {
            Some(_) => Document { topology: self.topology(None), ..reading.document },
            None => reading.into_document(),
        };
        let mut loaded = Loaded { document, notices, anchoring };
        if !loaded.document.topology.is_plane() && (self.edges.is_some() || input.is_built_in) {
            let board = loaded.document.topology.extent(&self.view());
            loaded.place_in(&board);
        }
        loaded.document.check_board().map_err(failure)?;
        Ok(Some(loaded))
    }

    /// These cells, under the rule and on the board that the options give.
    pub(super) fn with_cells(&self, pattern: Pattern) -> Result<Loaded, Failure> {
        let spec = self.rule()?.unwrap_or_default();
        let document =
            Document { topology: self.topology(spec.board), ..Document::new(pattern, spec.rule) };
        Ok(Loaded { document, notices: Vec::new(), anchoring: Anchoring::Stays })
    }

    pub(super) fn random(&self) -> Result<Loaded, Failure> {
        let mut loaded = self.with_cells(Pattern::default())?;
        let area = loaded.document.topology.extent(&self.view());
        let (width, height) =
            (area.width.to_u32().unwrap_or(MAX_SIDE), area.height.to_u32().unwrap_or(MAX_SIDE));
        if u64::from(width) * u64::from(height) > MAX_RANDOM_AREA {
            return Err(Failure::Failed(format!(
                "a random board of {width}x{height} is over the limit of 2,000,000,000 cells"
            )));
        }
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            loaded.notices.push(format!("random board: repeat it with --random --seed {seed}"));
            seed
        });
        let soup = Random::new(seed).soup_within(width, height, self.density, self.max_memory);
        let soup = soup.ok_or_else(|| {
            Failure::Failed(format!(
                "a random board of {width}x{height} is over the memory limit; raise --max-memory"
            ))
        })?;
        loaded.document.cells = soup.translated(&area.corner()).into();
        Ok(loaded)
    }

    pub(super) fn size(&self) -> (u32, u32) {
        (self.width.unwrap_or(DEFAULT_SIZE.0), self.height.unwrap_or(DEFAULT_SIZE.1))
    }

    pub(super) fn is_size_given(&self) -> bool {
        self.width.is_some() || self.height.is_some()
    }

    pub(super) fn view(&self) -> Bounds {
        Bounds::new(Point::new(1, 1), self.size().0, self.size().1)
    }

    fn rule(&self) -> Result<Option<RuleSpec>, Failure> {
        self.rule
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(|error| Failure::Failed(format!("--{error}")))
    }

    fn topology(&self, from_rule: Option<Topology>) -> Topology {
        match self.edges {
            None => from_rule.unwrap_or(Topology::PLANE),
            Some(Edges::Infinite) => Topology::PLANE,
            Some(edges) => Topology::board(self.size().0, self.size().1, edges == Edges::Wrap),
        }
    }
}
