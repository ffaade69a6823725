//! The tables that time `life find` and `life transform`.

use std::path::Path;
use std::process::Command;

use crate::measure::{Bench, Result, command, golly_pattern, heading, once};

const ROUNDS: usize = 5;

const STEPS: [&str; 3] = ["--turn 90", "--crop -9999,-7777,20001,15003", "--xor block@12345,777"];

/// Interleaves the commands, and gives each one's best time.
fn best_seconds<const N: usize>(mut commands: [Command; N]) -> Result<[f64; N]> {
    let mut best = [f64::MAX; N];
    for _ in 0..ROUNDS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            *best = once(command)?.seconds.min(*best);
        }
    }
    Ok(best)
}

pub fn finding_and_transforming(bench: &Bench) -> Result<()> {
    heading(&["soup", "life find glider in its ash: s", "life run -g 1000: s", "ratio", "target"]);
    for side in [1295, 4096] {
        let soup = bench.soup(side, "B3/S23")?;
        let ash = soup.with_extension("ash.rle");
        once(command("life run -g 1000 -o", Some(&ash)).arg(&soup))?;
        let [find, run] = best_seconds([
            command("life find glider --json", Some(&ash)),
            command("life run -g 1000", Some(&soup)),
        ])?;
        println!("| {side}x{side} | {find:.3} | {run:.3} | **{:.2}** | at most 1 |", find / run);
    }

    println!();
    let blocks = bench.soup(1, "B3/S23")?.with_file_name("blocks.mc");
    std::fs::write(&blocks, blocks_of_2_to_the_80_cells())?;
    heading(&["pattern", "life transform", "s", "reading and writing alone: s"]);
    for (name, file) in [
        ("`metapixel-galaxy.mc.gz`", golly_pattern("HashLife/metapixel-galaxy.mc.gz")),
        ("2^80 cells", blocks),
    ] {
        for steps in STEPS {
            let [changed, copied] = best_seconds([transform(&file, steps), transform(&file, "")])?;
            println!("| {name} | `{steps}` | {changed:.3} | {copied:.3} |");
        }
    }
    Ok(())
}

fn transform(file: &Path, steps: &str) -> Command {
    command(&format!("life transform {steps} --to mc"), Some(file))
}

fn blocks_of_2_to_the_80_cells() -> String {
    let branch = |level: u32| format!("{level} {0} {0} {0} {0}\n", level - 3);
    "[M2]\n**..**$**..**$$$**..**$**..**$\n".to_owned() + &String::from_iter((4..=41).map(branch))
}
