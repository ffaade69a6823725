//! An answer in words: one line, and with `{:#}` more lines for its details.

use std::fmt;

use super::answer::{
    CensusEntry, Details, Identity, LocatedObject, Mechanism, MechanismKind, Oscillation, Periodic,
};
use crate::format::library;
use crate::geometry::Bounds;
use crate::text::counted;

/// Without the details, a longer apgcode is cut short, and more kinds of output are only counted.
const MAX_APGCODE: usize = 60;
const MAX_KINDS: usize = 3;

/// Without the details, a lower power is not worth a mention.
const NOTABLE_POWER: f64 = 0.4;

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wording = Wording { is_full: f.alternate() };
        f.write_str(&wording.summary(self))?;
        let lines = if wording.is_full { details(self) } else { Vec::new() };
        lines.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl fmt::Display for MechanismKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gun => "gun",
            Self::Rake => "rake",
            Self::Puffer => "puffer",
            Self::Wickstretcher => "wickstretcher",
        })
    }
}

impl fmt::Display for LocatedObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let object = Wording { is_full: f.alternate() }.object(&self.apgcode, self.name);
        write!(f, "{object} at ({}, {})", self.corner.x, self.corner.y)?;
        let shift = (self.dx, self.dy);
        if shift == (0, 0) { Ok(()) } else { write!(f, ", moving by {shift:?}") }
    }
}

/// `2 blocks, 1 glider`.
pub(super) fn census_in_words(census: &[CensusEntry]) -> String {
    Wording { is_full: false }.census("", census)
}

#[derive(Clone, Copy)]
struct Wording {
    is_full: bool,
}

impl Wording {
    fn summary(self, identity: &Identity) -> String {
        let speed = identity.speed().map(|speed| format!(", {speed}")).unwrap_or_default();
        match identity {
            Identity::Periodic(periodic) => self.periodic(periodic, &speed),
            Identity::Dies { settles_at } => format!("dies at generation {settles_at}"),
            Identity::Settles { settles_at, population, census, .. } => format!(
                "settles at generation {settles_at} with {}{}",
                counted(population, "cell"),
                self.census(": ", census)
            ),
            Identity::Cycles { settles_at, period, population, census, .. } => format!(
                "cycles with period {period}{speed}{} from generation {settles_at}, where it has {}{}",
                if speed.is_empty() { "" } else { "," },
                counted(population, "cell"),
                self.census(": ", census)
            ),
            Identity::Grows { period, growth, observed_until, mechanism } => format!(
                "{}grows by {} every {}, as observed up to generation {observed_until} (not proved)",
                mechanism.as_ref().map(|found| self.mechanism(found, &speed)).unwrap_or_default(),
                counted(growth, "cell"),
                if *period == 1 { "generation".to_owned() } else { counted(period, "generation") }
            ),
            Identity::Undetermined { observed_until, population, exponent } => format!(
                "undetermined: no answer by generation {observed_until}, where it has {}{}",
                counted(population, "cell"),
                (exponent.map(|exponent| exponent.value()))
                    .filter(|&power| self.is_full || power >= NOTABLE_POWER)
                    .map(trend)
                    .unwrap_or_default()
            ),
        }
    }

    fn periodic(self, periodic: &Periodic, speed: &str) -> String {
        let Periodic { period, apgcode, name, census, .. } = periodic;
        let (kind, separator) = match period {
            _ if !speed.is_empty() => (format!("a spaceship: period {period}{speed}"), ", "),
            1 => ("a still life".to_owned(), ": "),
            _ => (format!("an oscillator: period {period}"), ", "),
        };
        let object =
            apgcode.as_ref().map(|code| format!("{separator}{}", self.object(code, *name)));
        format!("{kind}{}{}", object.unwrap_or_default(), self.census(", made of ", census))
    }

    fn mechanism(self, Mechanism { kind, period, emits, .. }: &Mechanism, speed: &str) -> String {
        let output = match &emits[..] {
            [] => return format!("a {kind}: period {period}{speed}; "),
            [only] if only.count == 1 => format!(", one {}", self.noun(only)),
            _ if emits.len() <= MAX_KINDS || self.is_full => self.census(", ", emits),
            _ => format!(
                ", {}",
                counted(emits.iter().map(|entry| entry.count).sum::<u64>(), "object")
            ),
        };
        format!("a {kind}: period {period}{speed}{output} each period; ")
    }

    /// Nothing, not even the `lead`, for an empty census.
    fn census(self, lead: &str, census: &[CensusEntry]) -> String {
        let tally = |entry: &CensusEntry| match entry.name {
            // A count must not run into a name such as 31.4.
            Some(name) if name.starts_with(|c: char| c.is_ascii_digit()) => {
                format!("{} × {name}", entry.count)
            }
            _ => format!("{} {}", entry.count, self.noun(entry)),
        };
        let tallies = Vec::from_iter(census.iter().map(tally));
        if census.is_empty() { String::new() } else { format!("{lead}{}", tallies.join(", ")) }
    }

    fn noun(self, entry: &CensusEntry) -> String {
        match (entry.count, entry.name) {
            (1, Some(name)) => library::singular(name),
            (_, Some(name)) => library::plural(name),
            (_, None) => self.object(&entry.apgcode, None),
        }
    }

    fn object(self, apgcode: &str, name: Option<&str>) -> String {
        let apgcode = if self.is_full || apgcode.len() <= MAX_APGCODE {
            apgcode.to_owned()
        } else {
            format!("{}...", &apgcode[..MAX_APGCODE / 2])
        };
        name.map(|name| format!("{apgcode} ({name})")).unwrap_or(apgcode)
    }
}

fn trend(power: f64) -> String {
    match power {
        0.05.. => format!("; the population grew as time to the power {power:.1}"),
        ..=-0.05 => format!("; the population fell as time to the power {power:.1}"),
        _ => "; the population was about the same half way".to_owned(),
    }
}

fn details(identity: &Identity) -> Vec<String> {
    let moves = |dx: i64, dy: i64| {
        ((dx, dy) != (0, 0)).then(|| format!("moves by ({dx}, {dy}) each period"))
    };
    let (lines, census): (Vec<String>, &[CensusEntry]) = match identity {
        Identity::Periodic(periodic) => (
            moves(periodic.dx, periodic.dy).into_iter().chain(phases(periodic)).collect(),
            &periodic.census,
        ),
        Identity::Settles { period, census, .. } => (
            Vec::from_iter(period.map(|period| format!("repeats as a whole with period {period}"))),
            census,
        ),
        Identity::Cycles { dx, dy, census, .. } => (Vec::from_iter(moves(*dx, *dy)), census),
        Identity::Grows { mechanism: Some(found), .. } => {
            let gun = (found.heat().zip(found.envelope.as_ref()))
                .map(|(heat, bounds)| format!("heat {}, {}", rounded(heat), envelope(bounds)));
            (moves(found.dx, found.dy).into_iter().chain(gun).collect(), &found.emits)
        }
        _ => Default::default(),
    };
    let entry = |CensusEntry { apgcode, name, count, period, speed }: &CensusEntry| {
        let speed = speed.as_ref().map(|speed| format!(", {speed}")).unwrap_or_default();
        format!(
            "{count} × {}: period {period}{speed}",
            Wording { is_full: true }.object(apgcode, *name)
        )
    };
    lines.into_iter().chain(census.iter().map(entry)).collect()
}

fn phases(periodic: &Periodic) -> Vec<String> {
    let (Some(details), Some(heat)) = (&periodic.details, periodic.heat()) else {
        return vec!["its phases were not gone through".to_owned()];
    };
    let Details { population_min: least, population_max: most, .. } = **details;
    let population = if least == most { least.to_string() } else { format!("{least} to {most}") };
    let shape = |(modulus, symmetry)| format!("mod {modulus}, symmetry {symmetry}");
    let cells = |oscillation: &Oscillation| {
        let (Oscillation { rotor, stator, .. }, volatility) =
            (oscillation, rounded(oscillation.volatility()));
        format!(
            "rotor {rotor}, stator {stator}, volatility {volatility}, {}",
            envelope(&oscillation.envelope)
        )
    };
    let periods = |oscillation: &Oscillation| {
        let counts = (oscillation.cells_by_period.iter())
            .map(|(period, count)| format!("{count} of period {period}"));
        format!("cells: {}", Vec::from_iter(counts).join(", "))
    };
    let shares = |(strict, temperature)| {
        format!("strict volatility {}, temperature {}", rounded(strict), rounded(temperature))
    };
    let isotropic_rules = details.isotropic_rules.filter(|&rules| Some(rules) != details.rules);
    let lines = [
        Some(format!("population {population}, heat {}", rounded(heat))),
        details.oscillation.as_ref().map(cells),
        details.oscillation.as_ref().map(periods),
        periodic.strict_volatility().zip(periodic.temperature()).map(shares),
        details.modulus.zip(details.symmetry).map(shape),
        details.rules.map(|(least, most)| format!("works in the rules from {least} to {most}")),
        isotropic_rules
            .map(|(least, most)| format!("and in the isotropic rules from {least} to {most}")),
    ];
    lines.into_iter().flatten().collect()
}

fn envelope(Bounds { x, y, width, height }: &Bounds) -> String {
    format!("envelope {width}x{height} at ({x}, {y})")
}

fn rounded(number: f64) -> f64 {
    (100.0 * number).round() / 100.0
}
