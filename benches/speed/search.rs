//! Soups a second, beside apgsearch's if `APGLUXE` names a folder with `apgluxe-C1`, `apgluxe-C2_4`
//! and `apgluxe-D8_1` in it. They are run in their test mode, which uploads nothing.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::measure::{Bench, Measured, Result, command, heading, once};

const ROUNDS: usize = 3;
const SEED: &str = "k_lifecensus1";

/// The rule, the symmetry, the soups and the threads.
const ROWS: [(&str, &str, u32, u32); 5] = [
    ("B3/S23", "C1", 100_000, 1),
    ("B3/S23", "C1", 100_000, 2),
    ("B3/S23", "C2_4", 30_000, 1),
    ("B3/S23", "D8_1", 30_000, 1),
    ("B36/S23", "C1", 10_000, 1),
];

fn peer(symmetry: &str, soups: u32, threads: u32) -> Option<Command> {
    let mut peer =
        Command::new(Path::new(&std::env::var_os("APGLUXE")?).join(format!("apgluxe-{symmetry}")));
    peer.args(format!("-t 1 -v 0 -i 1 -s {SEED} -n {soups}").split(' '));
    if threads > 1 {
        peer.args(["-p", &threads.to_string()]);
    }
    peer.stdin(Stdio::null());
    Some(peer)
}

pub fn soups_a_second(bench: &Bench) -> Result<()> {
    heading(&["soups", "threads", "life: a second", "MB", "apgluxe: a second", "times as fast"]);
    for (rule, symmetry, soups, threads) in ROWS {
        let row = format!("{soups} of {rule} in {symmetry}");
        if !bench.wants(&row) {
            continue;
        }
        let options =
            format!("--rule {rule} --symmetry {symmetry} --soups {soups} --threads {threads}");
        let mut ours = command(&format!("life search --seed {SEED} {options}"), None);
        let mut theirs = peer(symmetry, soups, threads).filter(|_| rule == "B3/S23");
        let rate = |run: &Measured| f64::from(soups) / run.seconds;
        let (mut our_rate, mut megabytes, mut their_rate) = (0f64, 0f64, None::<f64>);
        for _ in 0..ROUNDS {
            let run = once(&mut ours)?;
            (our_rate, megabytes) = (our_rate.max(rate(&run)), megabytes.max(run.megabytes));
            if let Some(theirs) = &mut theirs {
                their_rate = Some(rate(&once(theirs)?).max(their_rate.unwrap_or(0.0)));
            }
        }
        let beside = their_rate
            .map_or(" | ".to_owned(), |rate| format!("{rate:.0} | **{:.2}**", our_rate / rate));
        println!("| {row} | {threads} | {our_rate:.0} | {megabytes:.0} | {beside} |");
    }
    Ok(())
}
