//! The tables that time `life run` and `life identify`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use life::{Document, EngineKind, Simulation};

use crate::measure::{Bench, ROUNDS, Result, command, golly_pattern, heading, race, race_over};
use Input::{File, Soup};
use Peer::{HashLife, InLife, QuickLife, Stepped};

pub const LIDKA: &str = "Life/Methuselahs/lidka-predecessor.rle";
pub const GALAXY: &str = "HashLife/metapixel-galaxy.mc.gz";
pub const TURING: &str = "Life/Signal-Circuitry/Turing-Machine-3-state.rle";
pub const TWIN_PRIMES: &str = "Life/Miscellaneous/twinprimes.rle";
pub const METACATACRYST: &str = "HashLife/metacatacryst.mc";

#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Soup(u32, &'static str),
    File(&'static str),
}

/// `bgolly`'s better algorithm for a workload.
#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    QuickLife,
    HashLife,
    /// An algorithm, and the generations in each of its steps.
    Stepped(&'static str, u64),
    /// QuickLife on the same soup without marks, as `bgolly` 3.3 has no Super rules.
    InLife,
}

/// The input, the generations and the peer.
type Workload = (Input, u64, Peer);

pub const WORKLOADS: [Workload; 10] = [
    (Soup(1024, "B3/S23"), 10_000, QuickLife),
    (Soup(4096, "B3/S23"), 1000, QuickLife),
    (Soup(2048, "B3/S23:T2048,2048"), 1000, QuickLife),
    (File(LIDKA), 30_000, QuickLife),
    (File(GALAXY), 1 << 22, HashLife),
    (File(TURING), 1 << 24, HashLife),
    (File(TWIN_PRIMES), 1 << 19, HashLife),
    (File(METACATACRYST), 1 << 32, HashLife),
    (File("HashLife/unlimited-novelty.mc"), 1 << 17, HashLife),
    (File("Life/Puffers/puffer-train.rle"), 1_000_000, HashLife),
];

const OTHER_RULES: [Workload; 6] = [
    (Soup(2048, "B36/S23"), 1000, QuickLife),
    (Soup(1024, "B36/S23"), 10_000, QuickLife),
    (Soup(2048, "B3678/S34678"), 1000, QuickLife),
    (Soup(2048, "B2/S"), 1000, QuickLife),
    (Soup(2048, "B3/S2-i34q"), 1000, QuickLife),
    (Soup(2048, "B2aei3r4kn5jnr6k/S2ai3k4iknqr5r6ai"), 1000, QuickLife),
];

const OTHER_FAMILIES: [Workload; 7] = [
    (Soup(512, "/2/3"), 300, Stepped("Generations", 1)),
    (Soup(512, "345/2/4:T512,512"), 300, Stepped("Generations", 1)),
    (Soup(1024, "B3/S23:K1024*,1024"), 500, Stepped("QuickLife", 1)),
    (Soup(1024, "R5,C0,M1,S34..58,B34..45,NM:T1024,1024"), 300, Stepped("Larger than Life", 300)),
    (Soup(512, "LifeSuper"), 1000, InLife),
    (File("WireWorld/primes.mc"), 1 << 22, Stepped("RuleLoader", 65_536)),
    (File("Loops/Evoloop.rle"), 8192, Stepped("RuleLoader", 64)),
];

impl Input {
    pub fn name(self) -> String {
        match self {
            Soup(side, "B3/S23") => format!("{side}x{side} soup"),
            Soup(side, rule) if rule.starts_with("B3/S23:T") => {
                format!("{side}x{side} soup on a torus")
            }
            Soup(side, rule) => format!("{side}x{side} soup, `{rule}`"),
            File(path) => format!("`{}`", path.rsplit('/').next().unwrap_or(path)),
        }
    }

    pub fn path(self, bench: &Bench) -> Result<PathBuf> {
        match self {
            Soup(side, rule) => bench.soup(side, rule),
            File(name) => Ok(golly_pattern(name)),
        }
    }
}

pub fn ours(file: &Path, generations: u64, options: &str) -> Command {
    command(&format!("life run -g {generations} --json {options}"), Some(file))
}

fn bgolly(file: &Path, generations: u64, peer: Peer) -> Command {
    let (algorithm, options) = match peer {
        QuickLife | InLife => ("QuickLife", format!("-i {}", generations.max(1))),
        HashLife => ("HashLife", "-M 4000".to_owned()),
        Stepped(algorithm, step) => (algorithm, format!("-i {step}")),
    };
    let mut bgolly = command(&format!("bgolly {options} -m {generations} -a"), None);
    bgolly.args([algorithm, "-s"]).arg(golly_pattern("../Rules/")).arg(file);
    bgolly
}

/// Times the older binary too, if there is one.
fn compare(bench: &Bench, workloads: &[Workload]) -> Result<()> {
    let mut columns =
        vec!["workload", "generations", "life: s", "MB", "bgolly: s", "MB", "times bgolly"];
    columns.extend(["older: s", "times the older"].into_iter().filter(|_| bench.older.is_some()));
    heading(&columns);
    for &(input, generations, peer) in
        workloads.iter().filter(|workload| bench.wants(&workload.0.name()))
    {
        let file = input.path(bench)?;
        let peers_file = match (input, peer) {
            (Soup(side, _), InLife) => bench.soup(side, "B3/S23")?,
            _ => file.clone(),
        };
        let mut commands =
            vec![ours(&file, generations, ""), bgolly(&peers_file, generations, peer)];
        commands.extend(bench.with_older(&commands[0]));
        let runs = race_over(ROUNDS, commands)?;
        let (life, peer) = (&runs[0], &runs[1]);
        print!(
            "| {} | {generations} | {:.3} | {:.0} | {:.3} | {:.0} | **{:.1}** |",
            input.name(),
            life.seconds,
            life.megabytes,
            peer.seconds,
            peer.megabytes,
            peer.seconds / life.seconds
        );
        if let Some(older) = runs.get(2) {
            print!(" {:.3} | **{:.2}** |", older.seconds, older.seconds / life.seconds);
        }
        println!();
    }
    Ok(())
}

pub fn life(bench: &Bench) -> Result<()> {
    compare(bench, &WORKLOADS)
}

pub fn other_rules(bench: &Bench) -> Result<()> {
    compare(bench, &OTHER_RULES)
}

pub fn other_families(bench: &Bench) -> Result<()> {
    compare(bench, &OTHER_FAMILIES)
}

pub fn loading(bench: &Bench) -> Result<()> {
    compare(bench, &[(Soup(4096, "B3/S23"), 0, QuickLife)])
}

pub fn identifying(_: &Bench) -> Result<()> {
    heading(&[
        "pattern",
        "settles at",
        "life identify: s",
        "bgolly, only running: s",
        "our time, as a ratio",
        "target",
    ]);
    for (name, generations) in [("Life/Methuselahs/rabbits.lif", 17_331), (LIDKA, 29_055)] {
        let file = golly_pattern(name);
        let [life, peer] = race([
            command("life identify --json", Some(&file)),
            bgolly(&file, generations, QuickLife),
        ])?;
        let ratio = life.seconds / peer.seconds;
        println!(
            "| {} | {generations} | {:.3} | {:.3} | **{ratio:.1}** | at most 3 |",
            File(name).name(),
            life.seconds,
            peer.seconds
        );
    }
    Ok(())
}

/// Soups with ten times the cells, on each engine.
pub fn scaling(bench: &Bench) -> Result<()> {
    heading(&["engine", "soup", "generations", "s", "MB"]);
    for (engine, sides, generations) in [("tile", [2000, 6325], 1000), ("hash", [316, 1000], 1000)]
    {
        for side in sides {
            let [run] = race([ours(
                &bench.soup(side, "B3/S23")?,
                generations,
                &format!("--engine {engine}"),
            )])?;
            println!(
                "| {engine} | {side}x{side} | {generations} | {:.3} | {:.0} |",
                run.seconds, run.megabytes
            );
        }
    }
    println!();
    heading(&["live cells at the start", "sparse engine: ns a live cell a generation"]);
    for side in [142, 448] {
        let soup = Document::read(&std::fs::read(bench.soup(side, "B3/S23")?)?)?;
        let costs = (0..5).map(|_| sparse_cost(&soup)).collect::<Result<Vec<f64>>>()?;
        println!(
            "| {} | {:.0} |",
            soup.pattern().population(),
            costs.into_iter().fold(f64::MAX, f64::min)
        );
    }
    Ok(())
}

fn sparse_cost(soup: &Document) -> Result<f64> {
    let mut simulation = Simulation::new(soup.clone(), EngineKind::Sparse);
    let (mut nanoseconds, mut cells) = (0, 0);
    for _ in 0..10 {
        cells += u64::try_from(simulation.document().pattern().population())?;
        let start = Instant::now();
        simulation.advance(1u8)?;
        nanoseconds += start.elapsed().as_nanos();
    }
    Ok(nanoseconds as f64 / cells as f64)
}
