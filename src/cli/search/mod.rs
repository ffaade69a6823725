//! `life search`: run random soups and count what they leave.

mod outputs;
mod reporter;
mod saved;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint};

use super::{machine, values};
use crate::analysis::DEFAULT_MAX_GENERATIONS;
use crate::cores;
use crate::engine::VectorLevel;
use crate::search::report::ViewCommands;
use crate::search::{Census, Parameters, Ranges, Rounds, SoupRange};
use crate::soup::{Hand, Symmetry};
use crate::system::interrupt::Catch;
use crate::system::rule_files::RuleFiles;
use crate::system::{Failure, streams};
use crate::text::{counted, listed, option_for_shell};
use outputs::Outputs;
use reporter::Reporter;

/// With the time that the last soups and a save take, this stays within a minute.
const ROUND: Duration = Duration::from_secs(40);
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
    #[arg(long, value_name = "ROOT", value_parser = SoupRange::parse_seed)]
    seed: Option<String>,

    /// How many soups to run [default: until stopped]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=SoupRange::MAX_END), allow_negative_numbers = true)]
    soups: Option<u64>,

    /// The number of the first soup
    #[arg(long, value_name = "K", default_value = "0", value_parser = values::count_in(0..=SoupRange::MAX_END - 1), allow_negative_numbers = true)]
    first: u64,

    /// Run only the I-th of N equal parts, from 0
    #[arg(long, value_name = "I/N", value_parser = shard, requires_all = ["seed", "soups"])]
    shard: Option<(u64, u64)>,

    /// Catagolue's kind of soup, such as C1, C2_4, D8_1 or 8x32
    #[arg(long, default_value = "C1")]
    symmetry: Symmetry,

    /// Any two-state rule
    #[arg(long, default_value = "B3/S23")]
    rule: String,

    /// List a soup as unresolved after so many generations
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GENERATIONS, value_parser = values::count_in(1..=10u64.pow(15)))]
    max_generations: u64,

    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=1024usize))]
    threads: Option<usize>,

    /// Add up these censuses, and run no soups
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = ValueHint::FilePath,
        conflicts_with_all = ["seed", "soups", "first", "shard", "symmetry", "rule", "max_generations", "threads"])]
    merge: Vec<PathBuf>,

    #[command(flatten)]
    outputs: Outputs,
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let count = values::count_in(0..=u64::MAX);
    let (index, parts) =
        text.split_once('/').ok_or("expected a part and the number of parts, such as 7/100")?;
    match (count(index)?, count(parts)?) {
        (_, 0) => Err("expected at least one part".to_owned()),
        (index, parts) if index >= parts => {
            Err(format!("the parts count from 0, so the last is {}/{parts}", parts - 1))
        }
        shard => Ok(shard),
    }
}

pub(super) fn search(arguments: Arguments) -> Result<(), Failure> {
    let saved = arguments.outputs.open()?;
    if arguments.merge.is_empty() { arguments.run(saved) } else { arguments.merge(saved) }
}

fn draw_seed() -> String {
    let mut bits = RandomState::new().hash_one(());
    let letters = std::iter::repeat_with(|| {
        let letter = char::from(b'a' + (bits % 26) as u8);
        bits /= 26;
        letter
    });
    format!("k_{}", String::from_iter(letters.take(10)))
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
        let (rule, symmetry) = (spec.rule, self.symmetry);
        let earlier =
            saved.map(|saved| saved.parameters).filter(|parameters| parameters.rule == rule);
        let hand = earlier.map_or_else(|| Hand::for_rule(&rule), |parameters| parameters.hand);
        let cause = if rule.states() > 2 {
            format!("a search takes two-state rules, and {rule} has {} states", rule.states())
        } else if spec.board.is_some_and(|board| !board.is_plane()) {
            "a search runs on the infinite plane; leave the board out of --rule".to_owned()
        } else if !symmetry.is_kept_by(&rule, hand) {
            format!("{rule} lacks the symmetry {symmetry}, so its soups would not keep it")
        } else {
            return Ok(Parameters { rule, symmetry, hand, max_generations: self.max_generations });
        };
        Err(Failure::Failed(cause))
    }

    /// The soups of the whole search, and this process's share of them.
    fn soups(&self, saved: Option<&Census>) -> Result<(SoupRange, SoupRange), Failure> {
        let saved_seed =
            saved.and_then(|census| census.ranges.iter().chain(census.planned.iter()).next());
        let seed = self
            .seed
            .clone()
            .or(saved_seed.map(|range| range.seed.clone()))
            .unwrap_or_else(draw_seed);
        let end = self.soups.map_or(SoupRange::MAX_END, |soups| self.first + soups);
        if end > SoupRange::MAX_END {
            return Err(Failure::Usage("soups are numbered below 10^18".to_owned()));
        }
        let (whole, (index, parts)) =
            (SoupRange { seed, first: self.first, end }, self.shard.unwrap_or((0, 1)));
        let share = whole.shard(index, parts);
        Ok((whole, share))
    }

    fn check_covers(
        &self,
        saved: &Census,
        parameters: Parameters,
        soups: &Ranges,
    ) -> Result<(), Failure> {
        self.outputs
            .output
            .as_deref()
            .map_or(Ok(()), |path| saved::check_covers(path, saved, parameters, soups))
    }

    fn run(&self, saved: Option<Census>) -> Result<(), Failure> {
        let (parameters, (whole, share)) =
            (self.parameters(saved.as_ref())?, self.soups(saved.as_ref())?);
        let mut census = saved.unwrap_or_else(|| Census::new(parameters));
        self.check_covers(&census, parameters, &Ranges::from_iter([share.clone()]))?;
        census.planned = Ranges::from_iter(self.soups.map(|_| whole));
        let (seed, commands) =
            (option_for_shell("seed", &share.seed), ViewCommands::new(parameters, &self.rule));
        streams::tell(match census.ranges.soups() {
            0 => format!("searching {} in {} with {seed}", parameters.rule, parameters.symmetry),
            done => format!("going on with {seed}, after {}", counted(done, "soup")),
        });
        warn_of_mirrored_soups(parameters);

        let threads = cores::count(self.threads);
        let vectors = machine::chosen_vectors()?.unwrap_or_else(VectorLevel::best);
        let (interrupt, mut reporter) =
            (Catch::new(), Reporter::new(&census, self.soups.map(|_| share.len())));
        let mut search = Rounds::new(census, share, threads, vectors);
        // Saved at once, the seed outlives even a run that is killed in its first round.
        self.outputs.save(&search.census)?;
        while !search.is_done() && !interrupt.has_come() {
            let see = |census: &Census, part: &Census| reporter.see(census, part, &commands);
            search.round(ROUND, &|| interrupt.has_come(), see);
            if interrupt.has_come() {
                interrupt.forget_ctrl_c();
                self.outputs.save(&search.census)?;
                break;
            }
            self.outputs.save(&search.census)?;
            reporter.log(&search.census, search.is_done());
        }
        if !search.is_done() {
            reporter.report_stop(&search.census, self.outputs.output.as_deref());
        }
        drop(reporter);
        let finished = self.outputs.finish(&search.census, &commands);
        if search.is_done() { finished } else { finished.and(Err(Failure::Interrupted)) }
    }

    fn merge(&self, saved: Option<Census>) -> Result<(), Failure> {
        let parts: Vec<(&Path, Census)> = self
            .merge
            .iter()
            .map(|path| Ok((&**path, saved::read(path)?)))
            .collect::<Result<_, Failure>>()?;
        let (first_path, parameters) = (parts[0].0.display(), parts[0].1.parameters);
        if let Some((path, odd)) = parts.iter().find(|(_, part)| part.parameters != parameters) {
            return Err(Failure::Failed(format!(
                "{} is of {}, but {first_path} of {parameters}",
                path.display(),
                odd.parameters
            )));
        }
        let ranges =
            parts.iter().flat_map(|(path, part)| part.ranges.iter().map(|range| (range, *path)));
        if let Some((soup, one, other)) = SoupRange::shared(ranges) {
            return Err(Failure::Failed(format!(
                "the soup {} is in both {} and {}",
                soup.0,
                one.display(),
                other.display()
            )));
        }

        let mut census = Census::new(parameters);
        parts.into_iter().for_each(|(_, part)| census.add(part));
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
