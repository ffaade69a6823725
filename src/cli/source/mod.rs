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
use crate::engine::Resources;
use crate::format::{self, Options, Placement, ReadError, Reading};
use crate::geometry::Bounds;
use crate::pattern::Pattern;
use crate::rule::RuleSpec;
use crate::system::rule_files::RuleFiles;
use crate::system::streams::{self, Stream};
use crate::system::{Failure, open};
use crate::text::option_for_shell;
use board::Board;
use input::{Input, Origin};
use loaded::Anchoring;
pub(super) use loaded::Loaded;
use random::Soup;
use reading::{Hints, failure};

pub(super) const PATTERN_HELP: &str = "A file, - for standard input, a built-in name or an apgcode";

/// A command that has these options calls its own positional argument `pattern`.
#[derive(Args, Clone)]
#[command(next_help_heading = "Pattern")]
pub(super) struct SourceOptions {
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
}

/// The options with the resources that loading may use. Only this can load.
pub(super) struct Source {
    given: SourceOptions,
    resources: Resources,
}

impl SourceOptions {
    pub(super) fn within(&self, resources: Resources) -> Source {
        Source { given: self.clone(), resources }
    }
}

impl Source {
    /// The same source, with this size if it is a random board that may have any.
    pub(super) fn filling(mut self, size: (u32, u32)) -> Self {
        if self.given.soup.is_unseeded() && !self.is_size_given() {
            self.given.board = self.given.board.sized(size);
        }
        self
    }

    /// A second pattern, where it lies. Of the first one's options, it takes only the rule.
    pub(super) fn named(&self, pattern: &OsStr) -> Result<Loaded, Failure> {
        let (board, hints) = (Board::default(), Hints::default());
        SourceOptions { board, hints, ..self.given.clone() }.within(self.resources).peer(pattern)
    }

    /// A second pattern, read and put on a board just as the first one is.
    pub(super) fn peer(&self, pattern: &OsStr) -> Result<Loaded, Failure> {
        SourceOptions { cells: None, ..self.given.clone() }
            .within(self.resources)
            .require(Some(pattern))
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
        let Some(input) = self.input(pattern, rule)? else {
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
        let Some(input) = self.input(pattern, rule)?.filter(|input| !is_nothing(input)) else {
            return self.given.soup.random.then(|| self.random()).transpose();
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

    fn input(
        &self,
        pattern: Option<&OsStr>,
        rule: Option<RuleSpec>,
    ) -> Result<Option<Input>, Failure> {
        match (&self.given.cells, pattern) {
            (Some(cells), _) => {
                Ok(Some(Input::text("-c", cells.as_encoded_bytes(), Origin::Typed)))
            }
            (None, Some(pattern)) => {
                Input::named(pattern, rule, open::memory(&self.resources)).map(Some)
            }
            (None, None) if self.given.soup.random || streams::is_terminal(Stream::Stdin) => {
                Ok(None)
            }
            (None, None) => Input::standard(open::memory(&self.resources)).map(Some),
        }
    }

    fn options(&self, input: &Input, rule: Option<RuleSpec>) -> Options {
        let options = Options { rule: rule.or(input.rule), ..open::options(&self.resources) };
        if input.is_a_name() { options } else { self.given.hints.added_to(options) }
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
            .chain(self.given.hints.warnings(&reading, input.is_a_name()))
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
        let chosen = self.given.board.topology()?;
        match chosen {
            Some(topology) if board::carry_over(&mut reading, topology) => {
                anchoring = Anchoring::Stays;
            }
            Some(topology) => reading.document.topology = topology,
            None => reading.place_on_board(),
        }
        let (document, apgcode) = (reading.document, input.apgcode().map(str::to_owned));
        let mut loaded = Loaded { document, notices, recipe: None, apgcode, anchoring };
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
        let topology = self.given.board.topology()?.or(spec.board).unwrap_or_default();
        let document = Document { topology, ..Document::new(pattern, spec.rule) };
        document.check_board().map_err(Failure::Failed)?;
        Ok(Loaded {
            document,
            notices: Vec::new(),
            recipe: None,
            apgcode: None,
            anchoring: Anchoring::Stays,
        })
    }

    pub(super) fn random(&self) -> Result<Loaded, Failure> {
        let mut loaded = self.with_cells(Pattern::default())?;
        let topology = loaded.document.topology;
        let (cells, mut words) =
            self.given.soup.fill(&topology.extent(&self.view()), open::memory(&self.resources))?;
        loaded.document.cells = cells.into();
        if !words.is_empty() {
            words.extend(self.given.board.words(topology));
            words.extend(self.given.rule.iter().map(|rule| option_for_shell("rule", rule)));
            // The seed comes last, where scripts look for it.
            words.rotate_left(1);
            loaded.recipe = Some(format!("random board: repeat it with {}", words.join(" ")));
        }
        Ok(loaded)
    }

    pub(super) fn is_size_given(&self) -> bool {
        self.given.board.is_size_given()
    }

    pub(super) fn view(&self) -> Bounds {
        self.given.board.view()
    }

    /// A rule file may lie beside `pattern`.
    fn rule(&self, pattern: Option<&OsStr>) -> Result<Option<RuleSpec>, Failure> {
        let file = pattern.map(Path::new).filter(|path| path.exists());
        let parse = |rule| RuleFiles::beside(file).parse(rule);
        self.given
            .rule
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
