//! The tables that time `life run` against itself: its engines, and one thread against all.

use crate::measure::{Bench, Result, heading, race_over};
use crate::workloads::Input::{self, File, Soup};
use crate::workloads::Peer::QuickLife;
use crate::workloads::{GALAXY, LIDKA, METACATACRYST, TURING, TWIN_PRIMES, WORKLOADS, ours};

/// Two runs of one program are close, so it takes more rounds to tell them apart from noise.
const ROUNDS: usize = 9;

/// Each takes a fraction of a second, where a trial of the other engine has little time to pay.
const SHORT_RUNS: [(Input, u64); 8] = [
    (File(TURING), 10_000),
    (File("Life/Guns/gun-p165mwss.rle"), 20_000),
    (File("Life/Guns/2c5-spaceship-gun-p416.rle"), 10_000),
    (File("Life/Breeders/breeder.lif"), 5000),
    (File("Life/Methuselahs/rabbits.lif"), 17_331),
    (File(LIDKA), 30_000),
    (Soup(256, "B3/S23"), 10_000),
    (Soup(256, "B2/S"), 2500),
];

const LARGE_RUNS: [(Input, u64); 5] = [
    (File(TWIN_PRIMES), 1 << 19),
    (File(METACATACRYST), 1 << 32),
    (File(GALAXY), 1 << 22),
    (Soup(4096, "B3/S23"), 1000),
    (Soup(4096, "B3/S23"), 0),
];

/// On a long run, the engine that does not suit it would take from seconds to years, and is left out.
pub fn auto_against_fixed(bench: &Bench) -> Result<()> {
    const ENGINES: [&str; 2] = ["tile", "hash"];
    let long = WORKLOADS.into_iter().filter(|run| !SHORT_RUNS.contains(&(run.0, run.1)));
    let long = long.map(|(input, generations, peer)| {
        (input, generations, if peer == QuickLife { &ENGINES[..1] } else { &ENGINES[1..] })
    });
    let short = SHORT_RUNS.map(|(input, generations)| (input, generations, &ENGINES[..]));
    heading(&[
        "workload",
        "generations",
        "auto: s",
        "tile: s",
        "hash: s",
        "auto, times the better",
    ]);
    for (input, generations, engines) in long.chain(short).filter(|run| bench.wants(&run.0.name()))
    {
        let file = input.path(bench)?;
        let on = |engine| ours(&file, generations, &format!("--engine {engine}"));
        let runs = race_over(ROUNDS, ["auto"].iter().chain(engines).map(on).collect())?;
        let (auto, fixed) = (runs[0].seconds, &runs[1..]);
        let [tile, hash] = ENGINES.map(|engine| {
            let run = engines.iter().zip(fixed).find(|(timed, _)| **timed == engine);
            run.map(|(_, run)| format!("{:.3}", run.seconds)).unwrap_or_default()
        });
        let ratio = auto / fixed.iter().map(|run| run.seconds).fold(f64::MAX, f64::min);
        let name = input.name();
        println!("| {name} | {generations} | {auto:.3} | {tile} | {hash} | **{ratio:.2}** |");
    }
    Ok(())
}

pub fn one_thread_against_all(bench: &Bench) -> Result<()> {
    const ONE: &str = "--threads 1";
    let mut columns = vec![
        "workload",
        "generations",
        "all cores: s",
        "one thread: s",
        "all cores, times as fast",
    ];
    if bench.older.is_some() {
        columns.extend(["older, one thread: s", "one thread, times the older"]);
    }
    heading(&columns);
    for (input, generations) in LARGE_RUNS.into_iter().filter(|run| bench.wants(&run.0.name())) {
        let file = input.path(bench)?;
        let mut commands = vec![ours(&file, generations, ""), ours(&file, generations, ONE)];
        commands.extend(bench.with_older(&ours(&file, generations, ONE)));
        let runs = race_over(ROUNDS, commands)?;
        let (all, one) = (runs[0].seconds, runs[1].seconds);
        print!("| {} | {generations} | {all:.3} | {one:.3} | **{:.2}** |", input.name(), one / all);
        if let Some(older) = runs.get(2) {
            print!(" {:.3} | **{:.2}** |", older.seconds, older.seconds / one);
        }
        println!();
    }
    Ok(())
}
