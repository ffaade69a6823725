//! Times the release build against Golly's `bgolly`, and prints Markdown tables.
//!
//! `cargo bench` runs every table; `cargo bench -- TABLE [WORD]` runs one, or its rows with WORD.
//! If `LIFE_OLDER` names an older binary, that is timed too.

mod engines;
#[cfg(target_os = "linux")]
mod explorer;
mod identify;
mod measure;
mod search;
mod solve;
mod survey;
mod workbench;
mod workloads;

use measure::{Bench, Result};

type Table = fn(&Bench) -> Result<()>;

const TABLES: &[(&str, Table)] = &[
    ("workloads", workloads::life),
    ("engines", engines::auto_against_fixed),
    ("survey", survey::auto_on_many_patterns),
    ("threads", engines::one_thread_against_all),
    ("rules", workloads::other_rules),
    ("families", workloads::other_families),
    ("loading", workloads::loading),
    ("identify", workloads::identifying),
    ("objects", identify::many_objects_and_growth),
    ("workbench", workbench::finding_and_transforming),
    ("search", search::soups_a_second),
    ("solve", solve::against_the_peers),
    ("scaling", workloads::scaling),
    #[cfg(target_os = "linux")]
    ("explorer", explorer::responsiveness),
];

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (wanted, bench) = (words.next(), Bench::new(words.next().unwrap_or_default())?);
    let tables: Vec<_> = TABLES
        .iter()
        .filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name))
        .collect();
    if tables.is_empty() {
        let names = Vec::from_iter(TABLES.iter().map(|(name, _)| *name));
        return Err(format!("the tables are {}", names.join(", ")).into());
    }
    for (name, table) in tables {
        println!("\n{name}\n");
        table(&bench)?;
    }
    Ok(())
}
