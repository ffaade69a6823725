//! The one way to load a pattern: from a file, a name, a text or a seed, within a memory limit.

use std::ffi::OsStr;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;

use num_traits::ToPrimitive;

use super::input::Input;
use super::rule_files::RuleFiles;
use crate::engine::Limits;
use crate::format::{self, InputFormat, Options, ReadError, ReadErrorKind, Reading};
use crate::geometry::Bounds;
use crate::pattern::random::Random;
use crate::pattern::{Budget, Document};
use crate::rule::MAX_SIDE;

/// Loading may always take this much, so that a small limit is one for the engines alone.
const LEAST_MEMORY: usize = 8 << 20;

/// At the default density, this is the limit of 10^9 listed cells.
const MAX_RANDOM_AREA: u64 = 2_000_000_000;

/// A row or a column alone takes as long as some dozens of them side by side.
const MAX_RANDOM_SIDE: u32 = 100_000_000;

/// Loads patterns as the command line does, and looks for the rule files that they name.
///
/// ```
/// use life::{Limits, Loader, Point};
///
/// let loader = Loader::new(&Limits::default());
/// assert_eq!(loader.open("glider")?.document.name(), Some("glider"));
///
/// let wire = loader.rule("WireWorld", None)?.states(".Ht#").read(b"tH##")?.document;
/// assert_eq!(wire.state_at(&Point::new(3, 0)), 3);
/// # Ok::<(), life::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Loader {
    pub(crate) options: Options,
    max_memory: usize,
}

impl Loader {
    /// Each load keeps to the threads and the memory of `limits`, or to 8 MiB if that is more.
    /// It cannot be cancelled.
    pub fn new(limits: &Limits) -> Self {
        let options = Options { threads: limits.resources.threads, ..Options::default() };
        Self { options, max_memory: limits.resources.max_memory.max(LEAST_MEMORY) }
    }

    /// Replaces each pattern's rule, and its board if `rule` has one. `rule` may be the name or
    /// the path of a rule file, which is first looked for beside the pattern file `near`.
    pub fn rule(mut self, rule: &str, near: Option<&Path>) -> Result<Self, ReadError> {
        self.options.rule = Some(RuleFiles::beside(near).parse(rule)?);
        Ok(self)
    }

    /// Reads this format, and not the one that the content suggests.
    pub fn format(mut self, format: InputFormat) -> Self {
        self.options.format = Some(format);
        self
    }

    /// Names a grid's live symbols, as characters or as words with commas between them.
    pub fn alive(mut self, symbols: &str) -> Self {
        (self.options.alive, self.options.states) = (Some(symbols.to_owned()), None);
        self
    }

    /// Names a grid's character for each state, from 0 up.
    pub fn states(mut self, symbols: &str) -> Self {
        (self.options.alive, self.options.states) = (None, Some(symbols.to_owned()));
        self
    }

    /// Takes a square of so many pixels a side for each cell of an image.
    pub fn cell_size(mut self, pixels: NonZeroUsize) -> Self {
        self.options.cell_size = Some(pixels);
        self
    }

    /// Lets an image's light pixels live, and not its dark ones.
    pub fn invert(mut self) -> Self {
        self.options.invert = true;
        self
    }

    /// Loads a file, a soup such as `soup:k_abc0`, a built-in name or an apgcode, tried in that order.
    pub fn open(&self, name: impl AsRef<OsStr>) -> Result<Reading, ReadError> {
        self.parse(&self.fetch(name.as_ref())?)?.on_board()
    }

    /// Loads the contents of a file.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading, ReadError> {
        self.parse(&Input::stream(&mut &*bytes, bytes.len() as u64, self.max_memory)?)?.on_board()
    }

    /// Fills a rectangle with cells that each live with probability `density`. A seed gives the
    /// same cells in every release.
    pub fn random(&self, area: &Bounds, density: f64, seed: u64) -> Result<Document, ReadError> {
        if !(0.0..=1.0).contains(&density) || area.is_empty() {
            let cause = "a random board needs a width, a height, and a density from 0 to 1";
            return Err(ReadError::new(ReadErrorKind::Malformed, cause));
        }
        let [width, height] =
            [&area.width, &area.height].map(|side| side.to_u32().unwrap_or(MAX_SIDE));
        let over = |kind, limit: &str| {
            ReadError::new(kind, format!("a random board of {width}x{height} is over the {limit}"))
        };
        if u64::from(width) * u64::from(height) > MAX_RANDOM_AREA {
            return Err(over(ReadErrorKind::TooLarge, "limit of 2,000,000,000 cells"));
        }
        if width.max(height) > MAX_RANDOM_SIDE {
            return Err(over(ReadErrorKind::TooLarge, "limit of 100,000,000 cells a side"));
        }
        let cells = Random::new(seed).soup_within(width, height, density, self.max_memory);
        let cells = cells.ok_or_else(|| over(ReadErrorKind::OutOfMemory, "memory limit"))?;
        let spec = self.options.rule.unwrap_or_default();
        let document = Document::new(cells.translated(&area.corner()), spec.rule);
        let document = Document { topology: spec.board.unwrap_or_default(), ..document };
        document.check_board()?;
        Ok(document)
    }

    pub(crate) fn fetch(&self, name: &OsStr) -> Result<Input, ReadError> {
        Input::named(name, self.options.rule, self.max_memory)
    }

    pub(crate) fn fetch_stream(&self, stream: &mut dyn Read) -> Result<Input, ReadError> {
        Input::stream(stream, 0, self.max_memory)
    }

    /// Loads a file, even if its path is also the name of a pattern.
    pub(crate) fn open_file(&self, path: &Path) -> Result<Reading, ReadError> {
        self.parse(&Input::file(path, self.max_memory)?)?.on_board()
    }

    /// The first pattern of the input as it is written, not yet on its board.
    pub(crate) fn parse(&self, input: &Input) -> Result<Reading, ReadError> {
        let files = RuleFiles::beside(input.path());
        format::read(&input.bytes, &self.options_for(input), &|rule| files.parse_named(rule))
    }

    /// Likewise, each of its patterns.
    pub(crate) fn parse_all(
        &self,
        input: &Input,
    ) -> Result<Vec<Result<Reading, ReadError>>, ReadError> {
        let files = RuleFiles::beside(input.path());
        format::read_all(&input.bytes, &self.options_for(input), &|rule| files.parse_named(rule))
    }

    fn options_for(&self, input: &Input) -> Options {
        let Options { rule, threads, .. } = self.options;
        let hints = if input.is_a_name() { Options::default() } else { self.options.clone() };
        Options { rule: rule.or(input.rule), threads, budget: Budget::of(self.max_memory), ..hints }
    }
}
