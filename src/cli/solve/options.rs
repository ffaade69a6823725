//! The options of `life solve`, and the problem that they put.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, Args, ValueEnum, ValueHint};

use crate::cli::machine::Machine;
use crate::cli::output::Output;
use crate::cli::source::{Source, SourceOptions};
use crate::cli::values;
use crate::geometry::Bounds;
use crate::solve::{Best, Listing, Method, Problem, Region, Space, Speed, Symmetry};
use crate::system::Failure;
use crate::text::listed;

const EXAMPLES: &str = "Examples:
  life solve parent heart | life view
  life solve parent eden.rle --loose
  life solve still partial.txt --fewest
  life solve oscillator --period 3 --box 9x9
  life solve ship --speed c/10 --breadth 10 --symmetry mirror
  life solve grid problem.csv --all

The verdict is found, none (proved) or unknown (stopped first; exit status 3).";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Cells that become PATTERN
    Parent,
    /// A still life
    Still,
    /// An oscillator of a --period
    Oscillator,
    /// A ship of a --speed
    Ship,
    /// Any constraints, in Logic Life Search's format
    Grid,
}

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("seed", seed))]
pub(in crate::cli) struct Arguments {
    /// What to look for
    problem: Kind,
    /// A parent's child, a drawing with ? for unknown cells, or a grid's file
    #[arg(value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,

    /// For a parent: how many generations back [default: 1]
    #[arg(short, long, value_name = "N", value_parser = values::count_in(1..=u32::MAX))]
    generations: Option<u32>,
    /// For a parent: how far it may reach beyond the pattern [default: 2, or a finite board]
    #[arg(long, value_name = "N", group = "place", value_parser = values::count_in(0..=u32::MAX))]
    margin: Option<u32>,
    /// For a parent: where it lies
    #[arg(long, value_name = "X,Y,W,H", group = "place", allow_hyphen_values = true, value_parser = values::rectangle)]
    region: Option<Bounds>,
    /// For a parent: match only within the pattern's bounds, so that none proves a Garden of Eden
    #[arg(long, group = "place")]
    loose: bool,
    /// Where all phases lie
    #[arg(long = "box", value_name = "WxH", group = "place", value_parser = size_of_box)]
    size: Option<(u32, u32)>,
    /// For a ship of any length: the cells across
    #[arg(long, value_name = "W", group = "place", value_parser = values::count_in(1..=u32::MAX))]
    breadth: Option<u32>,
    /// An oscillator's least period
    #[arg(long, value_name = "P", required_if_eq("problem", "oscillator"), value_parser = values::count_in(1..=u32::MAX))]
    period: Option<u32>,
    /// A ship's speed, with its least period: c/3 or 2c/4 (up or down), c/4d or (2,1)c/6
    #[arg(long, required_if_eq("problem", "ship"))]
    speed: Option<Speed>,

    /// mirror, flip, diagonal, antidiagonal, half-turn, quarter-turn, both-mirrors, both-diagonals, all, gutter or glide
    #[arg(long, value_name = "NAME")]
    symmetry: Option<Symmetry>,
    /// Of the first generation: N, A..B, A.. or ..B
    #[arg(long, value_name = "RANGE", value_parser = range)]
    population: Option<RangeInclusive<usize>>,
    /// Prove the least population
    #[arg(long, conflicts_with = "most")]
    fewest: bool,
    /// Prove the greatest population
    #[arg(long)]
    most: bool,
    /// Give every solution
    #[arg(long)]
    all: bool,
    /// Give only the number of solutions
    #[arg(long, conflicts_with_all = ["output", "to"])]
    count: bool,
    /// Pass over groups of separate objects
    #[arg(long)]
    single: bool,
    /// Force a way to search [default: auto]
    #[arg(long, value_name = "NAME", value_parser = values::one_of(Method::NAMED))]
    method: Option<Method>,
    /// Stop after so long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time: Option<Duration>,
    /// Search only part I of N, from 0
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    shard: Option<(u64, u64)>,
    /// Write the problem as DIMACS, and stop
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fewest", "most", "single", "shard", "output", "to"])]
    pub(super) cnf: Option<PathBuf>,
    #[command(flatten)]
    pub(super) output: Output,
    #[command(flatten)]
    pub(super) source: SourceOptions,
    #[command(flatten)]
    pub(super) machine: Machine,
}

/// Here a seed goes with any pattern.
fn seed(_: Arg) -> Arg {
    (Arg::new("seed").long("seed").value_name("N"))
        .value_parser(values::count_in(0..=u64::MAX))
        .help("Search in another order; also makes the same --random cells")
}

impl Arguments {
    pub(super) fn problem(&self, source: &Source) -> Result<Problem, Failure> {
        self.check_kind()?;
        let pattern = self.pattern.as_deref();
        let rule = if self.problem == Kind::Parent { None } else { source.rule()? };
        let mut problem = match (self.problem, self.speed) {
            (Kind::Parent, _) => {
                let child = source.require(pattern)?.announced();
                Problem::parent(&child, self.generations.unwrap_or(1), self.region())
            }
            (Kind::Grid, _) => source.grid(pattern)?,
            (_, Some(speed)) => Problem::ship(speed, self.space(source)?),
            (_, None) => Problem::oscillator(self.period.unwrap_or(1), self.space(source)?),
        };
        if let Some(rule) = rule {
            problem = problem.rule(rule);
        }
        let (index, count) = self.shard.unwrap_or((0, 1));
        Ok((problem.symmetry(self.symmetry.unwrap_or_default()))
            .population(self.population.clone().unwrap_or(0..=usize::MAX))
            .best(self.fewest.then_some(Best::Fewest).or(self.most.then_some(Best::Most)))
            .listing(self.listing())
            .single(self.single)
            .method(self.method.unwrap_or_default())
            .seed(source.seed().unwrap_or(0))
            .shard(index, count))
    }

    pub(super) fn listing(&self) -> Listing {
        match (self.count, self.all) {
            (true, _) => Listing::Count,
            (_, true) => Listing::All,
            _ => Listing::One,
        }
    }

    fn check_kind(&self) -> Result<(), Failure> {
        use Kind::{Oscillator, Parent, Ship, Still};
        let options: [(_, _, &[Kind]); 8] = [
            ("generations", self.generations.is_some(), &[Parent]),
            ("margin", self.margin.is_some(), &[Parent]),
            ("region", self.region.is_some(), &[Parent]),
            ("loose", self.loose, &[Parent]),
            ("box", self.size.is_some(), &[Still, Oscillator, Ship]),
            ("breadth", self.breadth.is_some(), &[Ship]),
            ("period", self.period.is_some(), &[Oscillator]),
            ("speed", self.speed.is_some(), &[Ship]),
        ];
        let mut given = options.into_iter().filter(|option| option.1);
        let Some((option, _, kinds)) = given.find(|option| !option.2.contains(&self.problem))
        else {
            return Ok(());
        };
        let names =
            kinds.iter().filter_map(|kind| Some(kind.to_possible_value()?.get_name().to_owned()));
        let names = listed(names, "or").unwrap_or_default();
        Err(Failure::Usage(format!("--{option} goes only with the problem {names}")))
    }

    fn region(&self) -> Region {
        match (self.margin, &self.region) {
            (Some(margin), _) => Region::Margin(margin),
            (_, Some(bounds)) => Region::Within(bounds.clone()),
            _ if self.loose => Region::Loose,
            _ => Region::Usual,
        }
    }

    fn space(&self, source: &Source) -> Result<Space, Failure> {
        let size = self.size.map(|(width, height)| Space::Box(width, height));
        match size.or(self.breadth.map(Space::Breadth)) {
            Some(_) if self.pattern.is_some() || source.has_cells() => Err(Failure::Usage(
                "a drawing's bounds are the box, so it takes no --box or --breadth".to_owned(),
            )),
            Some(space) => Ok(space),
            None => source.partial(self.pattern.as_deref()).map(Space::Partial),
        }
    }
}

fn size_of_box(text: &str) -> Result<(u32, u32), String> {
    let side = values::count_in(1..=u32::MAX);
    let sides = text.split_once(['x', 'X']).ok_or("expected a width and a height, such as 9x12")?;
    Ok((side(sides.0)?, side(sides.1)?))
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str, open| match end {
        "" if !text.is_empty() => Some(open),
        _ => values::count_in(0..=usize::MAX)(end).ok(),
    };
    let ends = end(least, 0).zip(end(most, usize::MAX));
    ends.map(|(least, most)| least..=most).ok_or("expected a count or a range, such as 20 or 8..12")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 60 or 0.5")
}
