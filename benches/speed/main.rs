//! Times the release build against Golly's `bgolly`, and prints Markdown tables.
//!
//! `cargo bench` runs every table; `cargo bench -- TABLE [WORD]` runs one, or its rows with WORD.

mod measure;
mod workloads;

use measure::{Bench, Result};

type Table = fn(&Bench) -> Result<()>;

const TABLES: [(&str, Table); 6] = [
    ("workloads", workloads::against_bgolly),
    ("engines", workloads::auto_against_fixed),
    ("rules", workloads::other_rules),
    ("loading", workloads::loading),
    ("identify", workloads::identifying),
    ("scaling", workloads::scaling),
];

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (wanted, bench) = (words.next(), Bench::new(words.next().unwrap_or_default())?);
    let tables: Vec<_> = TABLES
        .into_iter()
        .filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name))
        .collect();
    if tables.is_empty() {
        return Err(format!("the tables are {}", TABLES.map(|(name, _)| name).join(", ")).into());
    }
    for (name, table) in tables {
        println!("\n{name}\n");
        table(&bench)?;
    }
    Ok(())
}
