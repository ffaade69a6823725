//! A census for people to read, and in the layout of apgsearch's log.

use std::cmp::Reverse;
use std::io::{self, Write};

use md5::{Digest, Md5};

use super::census::{Census, Tally};
use super::entries::{kind_and_number, speed};
use super::ids::SoupId;
use super::parameters::Parameters;
use crate::format::library;
use crate::format::rule_files::RuleFiles;
use crate::rule::Rule;
use crate::text::{counted, for_shell, grouped, option_for_shell, printable, shortened};

/// The rows of a summary at each end, where there are too many kinds of object for all.
const ROWS: usize = 12;
/// An object that first comes after so many soups is a find.
const SOUPS_BEFORE_A_FIND: u128 = 5000;
/// Still lifes with fewer cells are rare too, but there are thousands of them.
const NOTABLE_STILL_LIFE: u64 = 20;

/// Writes the commands that show a search's soups.
pub(crate) struct ViewCommands {
    parameters: Parameters,
    /// What `--rule` takes for it. A census may hold a rule file that lies nowhere.
    rule: Option<String>,
}

impl ViewCommands {
    /// A rule file goes by its name if that finds it, and else as it was `typed`.
    pub(crate) fn new(parameters: Parameters, typed: &str) -> Self {
        let files = RuleFiles::beside(None);
        let finds_it =
            |text: &String| files.parse(text).is_ok_and(|spec| spec.rule == parameters.rule);
        let spellings = [&parameters.rule.to_string(), typed].map(printable);
        Self { parameters, rule: spellings.into_iter().find(finds_it) }
    }

    fn command(&self, soup: &SoupId) -> String {
        let Some(symmetry) = self.parameters.symmetry else { return soup.0.clone() };
        let name = for_shell(&symmetry.pattern_name(&soup.0));
        match self.rule.as_ref().map(|rule| option_for_shell("rule", rule)) {
            _ if self.parameters.rule == Rule::LIFE => format!("life view {name}"),
            // In Life, a soup has the hand of format 1.
            Some(rule) if self.parameters.has_mirrored_soups() => {
                format!("life run {name} --to rle | life view {rule}")
            }
            Some(rule) => format!("life view {name} {rule}"),
            None => format!("{name}, in the rule that the census holds as `rule_file`"),
        }
    }
}

impl Parameters {
    fn label(&self, apgcode: &str) -> String {
        let name = library::name_of(apgcode, &self.rule).map(|name| format!(" ({name})"));
        let speed = speed(apgcode, self.rule).map(|speed| format!(", {speed}"));
        shortened(apgcode, 44) + &name.unwrap_or_default() + &speed.unwrap_or_default()
    }
}

/// Whether an object that `census` lacks is worth a mention, unasked.
pub(crate) fn is_rare(apgcode: &str, census: &Census) -> bool {
    match kind_and_number(apgcode) {
        Some(("yl", _)) => true,
        Some(("xs", ..NOTABLE_STILL_LIFE)) => false,
        _ => census.soups() >= SOUPS_BEFORE_A_FIND,
    }
}

/// A line for each wanted object that `part` has and `census` does not.
pub(crate) fn finds<'a>(
    census: &'a Census,
    part: &'a Census,
    commands: &'a ViewCommands,
    is_wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = String> {
    (part.objects.iter())
        .filter(move |(apgcode, _)| !census.objects.contains_key(*apgcode) && is_wanted(apgcode))
        .filter_map(|(apgcode, tally)| {
            Some(format!(
                "found {}: {}",
                census.parameters.label(apgcode),
                commands.command(tally.samples.first()?)
            ))
        })
}

pub(crate) fn summary(
    census: &Census,
    commands: &ViewCommands,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (parameters, ranked) = (census.parameters, census.ranked());
    let (soups, objects) = (counted(census.soups(), "soup"), counted(census.total(), "object"));
    writeln!(
        out,
        "{soups} of {} in {} left {objects} of {}",
        parameters.rule,
        parameters.symmetry_name(),
        counted(ranked.len(), "kind")
    )?;

    let width =
        ranked.first().map_or(0, |(_, tally)| grouped(tally.count).len()).max("count".len());
    let hidden = if ranked.len() > 3 * ROWS { ROWS..ranked.len() - ROWS } else { 0..0 };
    let id_width = ranked
        .iter()
        .filter_map(|(_, tally)| Some(tally.samples.first()?.0.len()))
        .fold(10, usize::max);
    if !ranked.is_empty() {
        writeln!(out, "\n{:>width$}  {:id_width$}  object", "count", "first soup")?;
    }
    for (rank, (apgcode, Tally { count, samples })) in ranked.iter().enumerate() {
        if !hidden.contains(&rank) {
            let first = samples.first().map_or("", |soup| &soup.0);
            writeln!(
                out,
                "{:>width$}  {first:id_width$}  {}",
                grouped(count),
                parameters.label(apgcode)
            )?;
        } else if rank == hidden.start {
            writeln!(out, "{:>width$}  {} more", "...", hidden.len())?;
        }
    }

    if let Some((Reverse(settles_at), soup)) = census.longest.first() {
        writeln!(
            out,
            "\nThe longest-lived settles at generation {}: {}",
            grouped(settles_at),
            commands.command(soup)
        )?;
    }
    if let Some(soup) = census.unresolved.first() {
        writeln!(
            out,
            "{} unresolved; the first: {}",
            counted(census.unresolved_count, "soup"),
            commands.command(soup)
        )?;
    }
    Ok(())
}

pub(super) fn md5(text: &str) -> String {
    Md5::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A haul is apgsearch's log. It has one seed, the `root`, and names its soups by their numbers.
pub(crate) fn haul(census: &Census, root: &str, out: &mut dyn Write) -> io::Result<()> {
    let (rule, symmetry) = (census.parameters.rule.to_string(), census.parameters.symmetry_name());
    let rule = if rule.starts_with('B') && rule.contains("/S") {
        rule.to_lowercase().replace('/', "")
    } else {
        rule
    };
    writeln!(out, "@VERSION life-{}\n@MD5 {}\n@ROOT {root}", env!("CARGO_PKG_VERSION"), md5(root))?;
    writeln!(out, "@RULE {rule}\n@SYMMETRY {symmetry}")?;
    writeln!(out, "@NUM_SOUPS {}\n@NUM_OBJECTS {}", census.soups(), census.total())?;
    let ranked = census.ranked();
    writeln!(out, "\n@CENSUS TABLE")?;
    ranked.iter().try_for_each(|(apgcode, tally)| writeln!(out, "{apgcode} {}", tally.count))?;
    writeln!(out, "\n@SAMPLE_SOUPIDS")?;
    ranked.iter().try_for_each(|(apgcode, tally)| {
        let numbers = tally.samples.iter().map(|soup| soup.0.strip_prefix(root).unwrap_or(&soup.0));
        writeln!(out, "{apgcode} {}", Vec::from_iter(numbers).join(" "))
    })
}
