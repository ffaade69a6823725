//! Soups a second, beside apgsearch's if `APGLUXE` names a folder with `apgluxe-C1`, `apgluxe-C2_4`
//! and `apgluxe-D8_1` in it. They are run in their test mode, which uploads nothing.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::measure::{Bench, ROUNDS, Result, best_of, command, heading};

const SEED: &str = "k_lifecensus1";

/// The rule, the symmetry, the soups, the threads and other options.
const ROWS: [(&str, &str, u32, u32, &str); 7] = [
    ("B3/S23", "C1", 100_000, 1, ""),
    ("B3/S23", "C1", 100_000, 2, ""),
    ("B3/S23", "C2_4", 30_000, 1, ""),
    ("B3/S23", "D8_1", 30_000, 1, ""),
    ("B36/S23", "C1", 10_000, 1, ""),
    ("B3/S2-i34q", "C1", 10_000, 1, ""),
    // None of these settles.
    ("B34/S138", "C1", 30, 1, " --max-generations 1000"),
];

fn apgluxe(symmetry: &str, soups: u32, threads: u32) -> Option<Command> {
    let mut peer =
        Command::new(Path::new(&std::env::var_os("APGLUXE")?).join(format!("apgluxe-{symmetry}")));
    peer.args(format!("-t 1 -v 0 -i 1 -s {SEED} -n {soups}").split(' '));
    if threads > 1 {
        peer.args(["-p", &threads.to_string()]);
    }
    peer.stdin(Stdio::null());
    Some(peer)
}

/// Times the older binary too, if there is one.
pub fn soups_a_second(bench: &Bench) -> Result<()> {
    let mut columns =
        vec!["soups", "threads", "life: a second", "MB", "apgluxe: a second", "times as fast"];
    columns.extend(bench.older.as_ref().map(|_| "times the older"));
    heading(&columns);
    for (rule, symmetry, soups, threads, more) in ROWS {
        let row = format!("{soups} of {rule} in {symmetry}{more}");
        if !bench.wants(&row) {
            continue;
        }
        let options =
            format!("--rule {rule} --symmetry {symmetry} --soups {soups} --threads {threads}");
        let ours = command(&format!("life search --seed {SEED} {options}{more}"), None);
        let peer = apgluxe(symmetry, soups, threads).filter(|_| rule == "B3/S23");
        let (older, has_peer) = (bench.with_older(&ours), peer.is_some());
        let runs = best_of(ROUNDS, [Some(ours), peer, older].into_iter().flatten().collect())?;
        let mut rates = runs.iter().map(|run| f64::from(soups) / run.seconds);
        let rate = rates.next().ok_or("no run")?;
        print!("| {row} | {threads} | {rate:.0} | {:.0} |", runs[0].megabytes);
        match has_peer.then(|| rates.next()).flatten() {
            Some(theirs) => print!(" {theirs:.0} | **{:.2}** |", rate / theirs),
            None => print!(" | |"),
        }
        rates.for_each(|older| print!(" **{:.2}** |", rate / older));
        println!();
    }
    Ok(())
}
