//! An answer as one line of words.

use std::fmt;

use super::{CensusEntry, Identity, Periodic};
use crate::library::plural;
use crate::text::counted;

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Periodic(periodic) => f.write_str(&describe(periodic)),
            Self::Dies { settles_at } => write!(f, "dies at generation {settles_at}"),
            Self::Settles { settles_at, population, census } => {
                let objects: Vec<String> = census.iter().map(tally).collect();
                write!(
                    f,
                    "settles at generation {settles_at} with {}: {}",
                    counted(population, "cell"),
                    objects.join(", ")
                )
            }
            Self::Cycles { settles_at, period, population } => {
                write!(
                    f,
                    "cycles with period {period} from generation {settles_at}, where it has {}",
                    counted(population, "cell")
                )
            }
            Self::Grows { period, growth, observed_until } => write!(
                f,
                "grows by {} every {}, as observed up to generation {observed_until} (not proved)",
                counted(growth, "cell"),
                counted(period, "generation")
            ),
            Self::Undetermined { observed_until, population } => {
                write!(
                    f,
                    "undetermined: no answer by generation {observed_until}, where it has {}",
                    counted(population, "cell")
                )
            }
        }
    }
}

fn describe(periodic: &Periodic) -> String {
    let Periodic { period, apgcode, name, .. } = periodic;
    let (kind, separator) = match periodic.speed() {
        Some(speed) => (format!("a spaceship: period {period}, {speed}"), ", "),
        None if *period > 1 => (format!("an oscillator: period {period}"), ", "),
        None => ("a still life".to_owned(), ": "),
    };
    match (apgcode, name) {
        (Some(apgcode), Some(name)) => format!("{kind}{separator}{apgcode} ({name})"),
        (Some(apgcode), None) => format!("{kind}{separator}{apgcode}"),
        (None, _) => kind,
    }
}

fn tally(entry: &CensusEntry) -> String {
    match (entry.count, entry.name) {
        (1, Some(name)) => format!("1 {name}"),
        (count, Some(name)) => format!("{count} {}", plural(name)),
        (count, None) => format!("{count} {}", entry.apgcode),
    }
}
