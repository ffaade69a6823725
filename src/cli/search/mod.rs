//! `life search`: run random soups and count what they leave.

mod finds;
mod outputs;
mod reporter;
mod saved;

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{machine, values};
use crate::analysis::{DEFAULT_MAX_GENERATIONS, MAX_GENERATIONS};
use crate::engine::{Limits, Resources};
use crate::format::rule_files::RuleFiles;
use crate::format::soup::{Hand, Symmetry};
use crate::search::report::ViewCommands;
use crate::search::{Census, CensusError, Parameters, Ranges, Rounds, SoupRange};
use crate::system::interrupt::Catch;
use crate::system::{Failure, streams};
use crate::text::{counted, listed, option_for_shell};
use finds::Kind;
use outputs::Outputs;
use reporter::Reporter;

const MAX_NAMED_GAPS: usize = 20;

const EXAMPLES: &str = "Examples:
  life search --soups 1e6 -o census.json --sheet finds.png
  life search --rule HighLife --symmetry D8_1
  life search --seed k_abc --soups 1e9 --shard 7/100 -o part7.json
  life search --merge part*.json -o census.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Soup number i has the id ROOT followed by i [default: drawn, or that of the -o file]
    #[arg(long, value_name = "ROOT", value_parser = seed)]
    seed: Option<String>,

    /// How many soups to run [default: until stopped]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=SoupRange::MAX_END), allow_negative_numbers = true)]
    soups: Option<u64>,

    /// The number of the first soup
    #[arg(long, value_name = "K", default_value = "0", value_parser = values::count_in(0..=SoupRange::MAX_END - 1), allow_negative_numbers = true)]
    first: u64,

    /// Run only the I-th of N equal parts, from 0
    #[arg(long, value_name = "I/N", value_parser = values::shard, requires_all = ["seed", "soups"])]
    shard: Option<(u64, u64)>,

    /// Catagolue's kind of soup, such as C1, C2_4, D8_1 or 8x32
    #[arg(long, default_value = "C1")]
    symmetry: Symmetry,

    /// Any two-state rule
    #[arg(long, default_value = "B3/S23")]
    rule: String,

    /// List a soup as unresolved after so many generations
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GENERATIONS, value_parser = values::count_in(1..=MAX_GENERATIONS))]
    max_generations: u64,

    /// Announce the first of each such object, as in xq,yl,p4 [default: what is rare]
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    report: Vec<Kind>,

    /// End the search if most soups do not settle
    #[arg(long)]
    stop_if_exploding: bool,

    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=Limits::MAX_THREADS))]
    threads: Option<usize>,

    /// Add up these censuses, and run no soups
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = ValueHint::FilePath,
        conflicts_with_all = ["seed", "soups", "first", "shard", "symmetry", "rule", "max_generations", "report", "stop_if_exploding", "threads"])]
    merge: Vec<PathBuf>,

    #[command(flatten)]
    outputs: Outputs,
}

fn seed(text: &str) -> Result<String, &'static str> {
    SoupRange::is_seed(text)
        .then(|| text.to_owned())
        .ok_or("expected up to 200 letters, digits and `_-.+`")
}

pub(super) fn search(arguments: Arguments) -> Result<(), Failure> {
    let saved = arguments.outputs.open()?;
    if arguments.merge.is_empty() { arguments.run(saved) } else { arguments.merge(saved) }
}

fn warn_of_mirrored_soups(parameters: Parameters) {
    if parameters.has_mirrored_soups() {
        streams::tell(format!(
            "warning: the soups of format 1 are the mirror images of apgsearch's, and in {} their census differs; a new file gets apgsearch's",
            parameters.rule
        ));
    }
}

impl Arguments {
    /// A saved census goes on with soups of its own hand.
    fn parameters(&self, saved: Option<&Census>) -> Result<Parameters, Failure> {
        let spec = RuleFiles::beside(None)
            .parse(&self.rule)
            .map_err(|error| Failure::Failed(format!("--{error}")))?;
        spec.rule.warning().inspect(|warning| streams::tell(format!("warning: {warning}")));
        let (rule, symmetry) = (spec.rule, Some(self.symmetry));
        if rule.states() == 2 && spec.board.is_some_and(|board| !board.is_plane()) {
            let cause = "a search runs on the infinite plane; leave the board out of --rule";
            return Err(Failure::Failed(cause.to_owned()));
        }
        let earlier =
            saved.map(|saved| saved.parameters).filter(|parameters| parameters.rule == rule);
        let hand = earlier.map_or_else(|| Hand::for_rule(&rule), |parameters| parameters.hand);
        let parameters = Parameters { rule, symmetry, hand, max_generations: self.max_generations };
        parameters.check().map_err(|error| Failure::Failed(error.to_string()))
    }

    /// The soups of the whole search, and this process's share of them.
    fn soups(&self, saved: Option<&Census>) -> Result<(SoupRange, SoupRange), Failure> {
        let saved_seed =
            saved.and_then(|census| census.ranges.iter().chain(census.planned.iter()).next());
        let seed = self
            .seed
            .clone()
            .or(saved_seed.map(|range| range.seed.clone()))
            .unwrap_or_else(SoupRange::random_seed);
        let end = self.soups.map_or(SoupRange::MAX_END, |soups| self.first + soups);
        let whole = SoupRange::new(seed, self.first..end)
            .map_err(|error| Failure::Usage(error.to_string()))?;
        let (index, parts) = self.shard.unwrap_or((0, 1));
        let share = whole.shard(index, parts);
        Ok((whole, share))
    }

    /// Fails unless a census of these parameters and soups may take the place of the `saved` one.
    fn check_covers(
        &self,
        saved: &Census,
        parameters: Parameters,
        soups: &Ranges,
    ) -> Result<(), Failure> {
        let Some((path, lost)) = self.outputs.output.as_ref().zip(saved.beyond(parameters, soups))
        else {
            return Ok(());
        };
        Err(Failure::Failed(format!(
            "{} is from another search, and is left as it is: it holds {lost}; repeat that search's options, or give -o another file",
            path.display()
        )))
    }

    fn run(&self, saved: Option<Census>) -> Result<(), Failure> {
        let (parameters, (whole, share)) =
            (self.parameters(saved.as_ref())?, self.soups(saved.as_ref())?);
        let mut census = saved.unwrap_or_else(|| Census::new(parameters));
        self.check_covers(&census, parameters, &Ranges::from_iter([share.clone()]))?;
        census.planned = Ranges::from_iter(self.soups.map(|_| whole));
        let (seed, commands) =
            (option_for_shell("seed", &share.seed), ViewCommands::new(parameters, &self.rule));
        streams::tell(match census.soups() {
            0 => format!("searching {} in {} with {seed}", parameters.rule, self.symmetry),
            done => format!("going on with {seed}, after {}", counted(done, "soup")),
        });
        warn_of_mirrored_soups(parameters);

        let vectors = machine::vectors()?;
        let resources = Resources { threads: self.threads, vectors, ..Resources::default() };
        let (interrupt, mut reporter) = (
            Catch::new(),
            Reporter::new(&census, self.soups.map(|_| share.len()), self.report.clone()),
        );
        let mut search = Rounds::new(census, share, &[], resources);
        search.stops_if_exploding = self.stop_if_exploding;
        // Saved at once, the seed outlives even a run that is killed in its first round.
        self.outputs.save(&search.census)?;
        while !search.is_done() && !interrupt.has_come() {
            let see = &mut |census: &Census, part: &Census| reporter.see(census, part, &commands);
            search.run_one(&|| interrupt.has_come(), see);
            if interrupt.has_come() {
                interrupt.forget_ctrl_c();
                self.outputs.save(&search.census)?;
                break;
            }
            self.outputs.save(&search.census)?;
            if search.has_exploded() {
                break;
            }
            reporter.log(&search.census, search.is_done());
        }
        if !search.is_done() {
            let file_to_go_on = self.outputs.output.as_deref().filter(|_| !search.has_exploded());
            reporter.report_stop(&search.census, file_to_go_on);
        }
        drop(reporter);
        let finished = self.outputs.finish(&search.census, &commands);
        if search.is_done() || search.has_exploded() {
            finished
        } else {
            finished.and(Err(Failure::Interrupted))
        }
    }

    fn merge(&self, saved: Option<Census>) -> Result<(), Failure> {
        let first = saved::read(&self.merge[0])?;
        let others =
            self.merge[1..].iter().map(|path| saved::read(path)).collect::<Result<_, _>>()?;
        let path = |part: usize| self.merge[part].display();
        let census = first.merge(others).map_err(|error| {
            Failure::Failed(match error {
                CensusError::Mismatch { part, found, expected } => {
                    format!("{} is of {found}, but {} of {expected}", path(part), path(0))
                }
                CensusError::SharedSoup { soup, parts: [one, other] } => {
                    format!("the soup {soup} is in both {} and {}", path(one), path(other))
                }
                error => error.to_string(),
            })
        })?;
        let parameters = census.parameters;
        saved.map_or(Ok(()), |saved| self.check_covers(&saved, parameters, &census.ranges))?;
        let missing = census.missing();
        let more = missing.iter().count().checked_sub(MAX_NAMED_GAPS).filter(|&more| more > 0);
        let named = missing.iter().take(MAX_NAMED_GAPS).map(ToString::to_string);
        if let Some(gaps) = listed(named.chain(more.map(|more| counted(more, "more range"))), "and")
        {
            streams::tell(format!("warning: missing are {gaps}"));
        }
        warn_of_mirrored_soups(parameters);
        self.outputs.save(&census)?;
        self.outputs.finish(&census, &ViewCommands::new(parameters, &self.rule))
    }
}
