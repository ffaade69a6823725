//! The table that times `life identify` on many objects, and on growth.

use std::fmt::Write;
use std::fs;

use tempfile::TempDir;

use crate::measure::{Bench, Result, command, golly_pattern, heading, race};

const BLOCK: &[(u32, u32)] = &[(0, 0), (1, 0), (0, 1), (1, 1)];

/// A glider that flies down a diagonal, beside a block.
const GLIDER_AND_BLOCK: &[(u32, u32)] =
    &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (30, 0), (31, 0), (30, 1), (31, 1)];

pub fn many_objects_and_growth(bench: &Bench) -> Result<()> {
    heading(&["pattern", "life identify: s", "MB", "times the row above"]);
    let folder = TempDir::new()?;
    let file = folder.path().join("cells.txt");
    for (name, cells, (dx, dy)) in [
        ("blocks in a column", BLOCK, (0, 4)),
        ("gliders passing as many blocks", GLIDER_AND_BLOCK, (10, 10)),
    ] {
        let mut smaller = None;
        for count in [3000, 30_000].into_iter().filter(|_| bench.wants(name)) {
            // The lone cell dies, so that the pattern has to be proved settled.
            let mut text = String::from("-50 0\n");
            for (index, (x, y)) in
                (0..count).flat_map(|index| cells.iter().map(move |cell| (index, cell)))
            {
                writeln!(text, "{} {}", x + index * dx, y + index * dy)?;
            }
            fs::write(&file, text)?;
            let [run] = race([command("life identify --json", Some(&file))])?;
            let ratio =
                smaller.replace(run.seconds).map(|smaller| format!("{:.1}", run.seconds / smaller));
            println!(
                "| {count} {name} | {:.3} | {:.0} | {} |",
                run.seconds,
                run.megabytes,
                ratio.unwrap_or_default()
            );
        }
    }
    let breeder = golly_pattern("Life/Breeders/breeder.lif");
    for (name, line, file) in [
        ("Gosper's gun", "life identify --json gosper", None),
        ("puffer 2", "life identify --json puffer-2", None),
        ("Gosper's breeder", "life identify --json", Some(&*breeder)),
        ("Riley's breeder", "life identify --json rileys-breeder", None),
    ] {
        if bench.wants(name) {
            let [run] = race([command(line, file)])?;
            println!("| {name} | {:.3} | {:.0} | |", run.seconds, run.megabytes);
        }
    }
    Ok(())
}
