//! Where the pattern comes from and where it is put: the same for every command.

mod board;
mod input;
mod loaded;
mod missing;
mod random;
mod reading;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::Args;

use crate::document::Document;
use crate::format::{self, Options, Placement, ReadError, Reading};
use crate::geometry::Bounds;
use crate::pattern::{Budget, Pattern};
use crate::rule::RuleSpec;
use crate::system::Failure;
use crate::system::rule_files::RuleFiles;
use crate::system::streams::{self, Stream};
use board::Board;
use input::{Input, Origin};
use loaded::Anchoring;
pub(super) use loaded::Loaded;
use random::Soup;
use reading::{Hints, failure};

/// Loading may always take this much, so that a small limit is still one for the engines alone.
const LEAST_MEMORY: usize = 8 << 20;

pub(super) const PATTERN_HELP: &str = "A file, - for standard input, a built-in name or an apgcode";

/// A command that has these options calls its own positional argument `pattern`.
#[derive(Args, Clone)]
#[command(next_help_heading = "Pattern")]
pub(super) struct Source {
    /// The pattern itself: "x y, x y", RLE or any other text format
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["pattern", "random"])]
    cells: Option<OsString>,
    #[command(flatten)]
    hints: Hints,
    #[command(flatten)]
    soup: Soup,
    #[command(flatten)]
    board: Board,
    /// Such as B36/S23, BriansBrain, B3/S23:T64,64 or FILE.rule [default: the file's, else B3/S23]
    #[arg(long)]
    rule: Option<String>,
    #[arg(skip = usize::MAX)]
    max_memory: usize,
}

impl Source {
    /// The same source, which refuses a pattern that needs more memory than this.
    pub(super) fn within(&self, max_memory: usize) -> Self {
        Self { max_memory: max_memory.max(LEAST_MEMORY), ..self.clone() }
    }

    /// The same source, with this size if it is a random board that may have any.
    pub(super) fn filling(&self, size: (u32, u32)) -> Self {
        let is_free = self.soup.is_unseeded() && !self.is_size_given();
        Self { board: if is_free { self.board.sized(size) } else { self.board }, ..self.clone() }
    }

    /// A second pattern, where it lies. Of the first one's options, it takes only the rule.
    pub(super) fn named(&self, pattern: &OsStr) -> Result<Loaded, Failure> {
        let plain = Self { board: Board::default(), hints: Hints::default(), ..self.clone() };
        plain.peer(pattern)
    }

    /// A second pattern, read and put on a board just as the first one is.
    pub(super) fn peer(&self, pattern: &OsStr) -> Result<Loaded, Failure> {
        Self { cells: None, ..self.clone() }.require(Some(pattern))
    }

    /// For a command that cannot do without a pattern.
    pub(super) fn require(&self, pattern: Option<&OsStr>) -> Result<Loaded, Failure> {
        self.load(pattern)?.ok_or_else(no_pattern)
    }

    /// Each of the patterns in a file of several RLEs, or else the one pattern.
    pub(super) fn require_all(
        &self,
        pattern: Option<&OsStr>,
    ) -> Result<Vec<Result<Loaded, Failure>>, Failure> {
        let rule = self.rule(pattern)?;
        let Some(input) = self.input(pattern)? else {
            return Ok(vec![Ok(self.require(pattern)?)]);
        };
        let rule_files = RuleFiles::beside(input.path());
        let readings = format::read_all(&input.bytes, &self.options(&input, rule), &|rule| {
            rule_files.parse_named(rule)
        });
        let readings = readings.map_err(|error| failure(&input.label, &error))?;
        Ok(readings.into_iter().map(|reading| self.placed(&input, reading)).collect())
    }

    /// Gives `None` if no pattern was named or piped in.
    pub(super) fn load(&self, pattern: Option<&OsStr>) -> Result<Option<Loaded>, Failure> {
        self.load_unless(pattern, |_| false)
    }

    /// Also gives `None` for empty standard input, which is what a desktop's launcher provides.
    pub(super) fn load_if_any(&self, pattern: Option<&OsStr>) -> Result<Option<Loaded>, Failure> {
        self.load_unless(pattern, |input| {
            input.origin == Origin::Standard && input.bytes.is_empty()
        })
    }

    fn load_unless(
        &self,
        pattern: Option<&OsStr>,
        is_nothing: fn(&Input) -> bool,
    ) -> Result<Option<Loaded>, Failure> {
        let rule = self.rule(pattern)?;
        let Some(input) = self.input(pattern)?.filter(|input| !is_nothing(input)) else {
            return self.soup.random.then(|| self.random()).transpose();
        };
        self.read(&input, rule).map(Some)
    }

    /// A pattern that was pasted at the game's prompt.
    pub(super) fn pasted(&self, text: &str) -> Result<Loaded, Failure> {
        self.read(&Input::text("pasted text", text.as_bytes(), Origin::Standard), self.rule(None)?)
    }

    fn read(&self, input: &Input, rule: Option<RuleSpec>) -> Result<Loaded, Failure> {
        let rule_files = RuleFiles::beside(input.path());
        let reading = format::read(&input.bytes, &self.options(input, rule), &|rule| {
            rule_files.parse_named(rule)
        });
        self.placed(input, reading)
    }

    fn input(&self, pattern: Option<&OsStr>) -> Result<Option<Input>, Failure> {
        match (&self.cells, pattern) {
            (Some(cells), _) => {
                Ok(Some(Input::text("-c", cells.as_encoded_bytes(), Origin::Typed)))
            }
            (None, Some(pattern)) => Input::named(pattern, self.max_memory).map(Some),
            (None, None) if self.soup.random || streams::is_terminal(Stream::Stdin) => Ok(None),
            (None, None) => Input::standard(self.max_memory).map(Some),
        }
    }

    fn options(&self, input: &Input, rule: Option<RuleSpec>) -> Options {
        let hints = if input.is_a_name() { Options::default() } else { self.hints.options() };
        Options { rule, budget: Budget::of(self.max_memory), ..hints }
    }

    /// Puts what was read on its board.
    fn placed(
        &self,
        input: &Input,
        reading: Result<Reading, ReadError>,
    ) -> Result<Loaded, Failure> {
        let mut reading = reading.map_err(|error| failure(&input.label, &error))?;
        let warnings = reading
            .warnings
            .iter()
            .cloned()
            .chain(self.hints.warnings(&reading, input.is_a_name()))
            .chain(input.lost_dollars(reading.format));
        let notices =
            warnings.map(|warning| format!("warning: {}: {warning}", input.label)).collect();
        let mut anchoring = match reading.placement {
            _ if input.origin == Origin::BuiltIn => Anchoring::StaysIfItFits,
            Placement::Listed => Anchoring::Stays,
            _ => Anchoring::Centred,
        };
        let is_other_rule =
            |own: Document| own.rule.without_marks() != reading.document.rule.without_marks();
        if input.origin == Origin::BuiltIn && Document::read(&input.bytes).is_ok_and(is_other_rule)
        {
            // Its description says what it does in its own rule.
            reading.document.notes.comments.clear();
        }
        let chosen = self.board.topology()?;
        match chosen {
            Some(topology) if board::carry_over(&mut reading, topology) => {
                anchoring = Anchoring::Stays;
            }
            Some(topology) => reading.document.topology = topology,
            None => reading.place_on_board(),
        }
        let mut loaded = Loaded { document: reading.document, notices, anchoring };
        let topology = loaded.document.topology;
        if !topology.is_plane() && (chosen.is_some() || input.origin == Origin::BuiltIn) {
            loaded.place_in(&topology.extent(&self.view()));
        }
        loaded
            .document
            .check_board()
            .map_err(|cause| Failure::Failed(format!("{}: {cause}", input.label)))?;
        Ok(loaded)
    }

    /// These cells, under the rule and on the board that the options give.
    pub(super) fn with_cells(&self, pattern: Pattern) -> Result<Loaded, Failure> {
        let spec = self.rule(None)?.unwrap_or_default();
        let topology = self.board.topology()?.or(spec.board).unwrap_or_default();
        let document = Document { topology, ..Document::new(pattern, spec.rule) };
        document.check_board().map_err(Failure::Failed)?;
        Ok(Loaded { document, notices: Vec::new(), anchoring: Anchoring::Stays })
    }

    pub(super) fn random(&self) -> Result<Loaded, Failure> {
        let mut loaded = self.with_cells(Pattern::default())?;
        let topology = loaded.document.topology;
        let (cells, mut words) = self.soup.fill(&topology.extent(&self.view()), self.max_memory)?;
        loaded.document.cells = cells.into();
        if !words.is_empty() {
            words.extend(self.board.words(topology));
            words.extend(
                self.rule.iter().map(|rule| format!("--rule {}", reading::for_shell(rule))),
            );
            // The seed comes last, where scripts look for it.
            words.rotate_left(1);
            loaded.notices.push(format!("random board: repeat it with {}", words.join(" ")));
        }
        Ok(loaded)
    }

    pub(super) fn is_size_given(&self) -> bool {
        self.board.is_size_given()
    }

    pub(super) fn view(&self) -> Bounds {
        self.board.view()
    }

    /// A rule file may lie beside `pattern`.
    fn rule(&self, pattern: Option<&OsStr>) -> Result<Option<RuleSpec>, Failure> {
        let parse = |rule| RuleFiles::beside(pattern.map(Path::new)).parse(rule);
        self.rule
            .as_deref()
            .map(parse)
            .transpose()
            .map_err(|error| Failure::Failed(format!("--{error}")))
    }
}

fn no_pattern() -> Failure {
    Failure::Usage(
        "no pattern: name a file or a built-in pattern, use -c or --random, or pipe one in"
            .to_owned(),
    )
}
