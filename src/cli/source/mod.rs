//! Where the pattern comes from and where it is put: the same for every command.

mod board;
mod loaded;
mod missing;
mod random;
mod reading;
mod unknowns;

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;

use crate::engine::{Limits, Resources};
use crate::format::input::{Input, Origin};
use crate::format::{Loader, Placement, ReadError, ReadErrorKind, Reading};
use crate::game::WayIn;
use crate::geometry::Bounds;
use crate::pattern::{Document, Pattern};
use crate::system::Failure;
use crate::text::option_for_shell;
use board::BoardOptions;
use loaded::Anchoring;
pub(super) use loaded::Loaded;
use random::RandomOptions;
use reading::{ReadOptions, failure};

pub(super) const PATTERN_HELP: &str =
    "A file, - for standard input, a built-in name, an apgcode or soup:ID";

/// A command that has these options calls its own positional argument `pattern`.
#[derive(Args, Clone)]
#[command(next_help_heading = "Pattern")]
pub(super) struct SourceOptions {
    /// The pattern itself: "x y, x y", RLE or any other text format
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["pattern", "random"])]
    cells: Option<OsString>,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    soup: RandomOptions,
    #[command(flatten)]
    board: BoardOptions,
    /// Such as B36/S23, BriansBrain, B3/S23:T64,64 or FILE.rule [default: the file's, else B3/S23]
    #[arg(long)]
    pub rule: Option<String>,
}

/// The options with the limits that loading keeps to. Only this can load.
pub(super) struct Source {
    given: SourceOptions,
    limits: Limits,
}

/// An input, with its name in messages and the loader that reads it.
struct Fetched {
    label: String,
    input: Input,
    loader: Loader,
}

impl SourceOptions {
    pub(super) fn within(&self, resources: Resources) -> Source {
        Source { given: self.clone(), limits: Limits::of(resources) }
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
        let (board, reading) = Default::default();
        SourceOptions { board, reading, ..self.given.clone() }
            .within(self.limits.resources)
            .peer(pattern)
    }

    /// A second pattern, read and put on a board just as the first one is.
    pub(super) fn peer(&self, pattern: &OsStr) -> Result<Loaded, Failure> {
        SourceOptions { cells: None, ..self.given.clone() }
            .within(self.limits.resources)
            .require(Some(pattern))
    }

    /// For a command that cannot do without a pattern.
    pub(super) fn require(&self, pattern: Option<&OsStr>) -> Result<Loaded, Failure> {
        let advice =
            "no pattern: name a file or a built-in pattern, use -c or --random, or pipe one in";
        self.load(pattern)?.ok_or_else(|| Failure::Usage(advice.to_owned()))
    }

    /// Each of the patterns in a file of several RLEs, or else the one pattern.
    pub(super) fn require_all(
        &self,
        pattern: Option<&OsStr>,
    ) -> Result<Vec<Result<Loaded, Failure>>, Failure> {
        let Some(fetched) = self.fetch(pattern)? else {
            return Ok(vec![Ok(self.require(pattern)?)]);
        };
        let readings = fetched.loader.parse_all(&fetched.input);
        let readings = readings.map_err(|error| failure(&fetched.label, &error))?;
        Ok(readings.into_iter().map(|reading| self.placed(&fetched, reading)).collect())
    }

    /// Gives `None` if no pattern was named or piped in.
    pub(super) fn load(&self, pattern: Option<&OsStr>) -> Result<Option<Loaded>, Failure> {
        self.read(self.fetch(pattern)?)
    }

    /// Also gives `None` for empty standard input, which is what a desktop's launcher provides.
    pub(super) fn load_if_any(&self, pattern: Option<&OsStr>) -> Result<Option<Loaded>, Failure> {
        let is_something = |fetched: &Fetched| {
            fetched.input.origin != Origin::Stream || !fetched.input.bytes.is_empty()
        };
        self.read(self.fetch(pattern)?.filter(is_something))
    }

    /// A pattern that was pasted at the game's prompt.
    pub(super) fn pasted(&self, text: &str) -> Result<Loaded, Failure> {
        let (input, loader) = (Input::new(text, Origin::Pasted), self.loader(None)?);
        let reading = loader.parse(&input);
        self.placed(&Fetched { label: "pasted text".to_owned(), input, loader }, reading)
    }

    fn read(&self, fetched: Option<Fetched>) -> Result<Option<Loaded>, Failure> {
        match fetched {
            Some(fetched) => self.placed(&fetched, fetched.loader.parse(&fetched.input)).map(Some),
            None => self.given.soup.random.then(|| self.random()).transpose(),
        }
    }

    /// A rule file may lie beside `pattern`.
    fn loader(&self, pattern: Option<&OsStr>) -> Result<Loader, Failure> {
        let loader = self.given.reading.added_to(Loader::new(&self.limits));
        let Some(rule) = &self.given.rule else { return Ok(loader) };
        let file = pattern.map(Path::new).filter(|path| path.exists());
        loader.rule(rule, file).map_err(|error| Failure::Failed(format!("--{error}")))
    }

    fn fetch(&self, pattern: Option<&OsStr>) -> Result<Option<Fetched>, Failure> {
        static IS_PIPE_TAKEN: AtomicBool = AtomicBool::new(false);
        if pattern.is_none() && self.given.cells.is_none() && self.given.soup.random {
            return Ok(None);
        }
        let loader = self.loader(pattern)?;
        let (label, input) = match WayIn::choose(self.given.cells.as_deref(), pattern) {
            WayIn::Argument(cells) => {
                ("-c".into(), Ok(Input::new(cells.as_encoded_bytes(), Origin::Typed)))
            }
            WayIn::Name(name) => (name.to_string_lossy(), loader.fetch(name)),
            WayIn::Prompt => return Ok(None),
            WayIn::Pipe if IS_PIPE_TAKEN.swap(true, Ordering::Relaxed) => {
                let cause =
                    "two patterns cannot both come from standard input; name a file for one";
                return Err(Failure::Usage(cause.to_owned()));
            }
            WayIn::Pipe => ("standard input".into(), loader.fetch_stream(&mut io::stdin())),
        };
        let input = input.map_err(|error| match pattern.map(Path::new) {
            Some(path) if error.kind() == ReadErrorKind::NotFound && !path.is_dir() => {
                Failure::Failed(format!("{label}: {}", missing::explain(path)))
            }
            _ => failure(&label, &error),
        })?;
        Ok(Some(Fetched { label: label.into_owned(), input, loader }))
    }

    /// Puts what was read on its board.
    fn placed(
        &self,
        fetched: &Fetched,
        reading: Result<Reading, ReadError>,
    ) -> Result<Loaded, Failure> {
        let Fetched { label, input, .. } = fetched;
        let mut reading = reading.map_err(|error| failure(label, &error))?;
        let lost_dollars = (input.origin == Origin::Typed)
            .then(|| reading::lost_dollars(&input.bytes, reading.format));
        let warnings = reading::warnings_of(&reading)
            .into_iter()
            .chain(self.given.reading.warnings(&reading, input.is_a_name()))
            .chain(lost_dollars.flatten());
        let notices = warnings.map(|warning| format!("warning: {label}: {warning}")).collect();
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
                anchoring = Anchoring::Stays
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
        loaded.document.check_board().map_err(|error| failure(label, &error.into()))?;
        Ok(loaded)
    }

    /// These cells, under the rule and on the board that the options give.
    pub(super) fn with_cells(&self, pattern: Pattern) -> Result<Loaded, Failure> {
        let spec = self.loader(None)?.options.rule.unwrap_or_default();
        let topology = self.given.board.topology()?.or(spec.board).unwrap_or_default();
        let document = Document { topology, ..Document::new(pattern, spec.rule) };
        document.check_board().map_err(|error| Failure::Failed(error.to_string()))?;
        Ok(Loaded {
            document,
            notices: Vec::from_iter(
                spec.rule.warning().map(|warning| format!("warning: {warning}")),
            ),
            recipe: None,
            apgcode: None,
            anchoring: Anchoring::Stays,
        })
    }

    pub(super) fn random(&self) -> Result<Loaded, Failure> {
        let mut loaded = self.with_cells(Pattern::default())?;
        let topology = loaded.document.topology;
        let (soup, drawn) =
            self.given.soup.fill(&topology.extent(&self.view()), &Loader::new(&self.limits))?;
        loaded.document.cells = soup.cells;
        loaded.recipe = drawn.map(|drawn| {
            let rule = self.given.rule.iter().map(|rule| option_for_shell("rule", rule));
            // The seed comes last, where scripts look for it.
            let words = self.given.board.words(topology).into_iter().chain(rule).chain([drawn]);
            format!("random board: repeat it with {}", Vec::from_iter(words).join(" "))
        });
        Ok(loaded)
    }

    pub(super) fn is_size_given(&self) -> bool {
        self.given.board.is_size_given()
    }

    pub(super) fn view(&self) -> Bounds {
        self.given.board.view()
    }
}
