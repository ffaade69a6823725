//! `life solve` in processor seconds, beside the programs that `RLIFESRC`, `QFIND` and `SAT_SOLVER`
//! name. The first is built without its terminal interface, and the last is given our own DIMACS.

use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use tempfile::TempDir;
use wait4::Wait4;

use crate::measure::{Bench, ROUNDS, Result, command, heading, once};

/// The problem, and the peer's variable with its arguments.
type Row = (&'static str, &'static str);

const PROOFS: [Row; 6] = [
    ("ship --speed c/3 --box 12x12", "RLIFESRC 12 12 3 0 1"),
    ("ship --speed 2c/5 --box 9x9", "RLIFESRC 9 9 5 0 2"),
    ("ship --speed c/4 --box 9x9", "RLIFESRC 9 9 4 0 1"),
    ("ship --speed c/5 --breadth 16 --symmetry mirror", "QFIND -t 1 -v c/5 -w 8 -s even"),
    ("ship --speed c/6 --breadth 12 --symmetry mirror", "QFIND -t 1 -v c/6 -w 6 -s even"),
    ("ship --speed 2c/7 --breadth 13 --symmetry mirror", "QFIND -t 1 -v 2c/7 -w 7 -s odd"),
];

const FINDS: [Row; 7] = [
    ("ship --speed c/4 --box 26x8", "RLIFESRC 26 8 4 0 1"),
    ("ship --speed c/10 --breadth 10 --symmetry mirror", "QFIND -t 1 -f 1 -v c/10 -w 5 -s even"),
    (
        "ship --speed 3c/7 --box 16x20 --symmetry mirror --rule 3457/357/5",
        "RLIFESRC 16 20 7 0 3 -s D2| -r 3457/357/5",
    ),
    ("still --box 64x64 --population 1000..", "SAT_SOLVER problem.cnf"),
    ("parent soup-20.rle --generations 2", "SAT_SOLVER problem.cnf"),
    ("parent soup-64.rle", "SAT_SOLVER problem.cnf"),
    ("parent soup-128.rle", "SAT_SOLVER problem.cnf"),
];

/// The side of each soup, and how long it has run.
const SOUPS: [(u32, u32); 3] = [(20, 6), (64, 5), (128, 5)];

const MAX_SECONDS: f64 = 60.0;

#[derive(Clone, Copy)]
struct Times {
    processor: f64,
    wall: f64,
    megabytes: f64,
}

/// Runs a line for up to a minute. The peers give their verdicts as the statuses 1, 10 and 20.
fn timed(line: &str, folder: &Path) -> Result<Times> {
    let mut process = command(&format!("timeout {MAX_SECONDS} {line}"), None);
    process.current_dir(folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let end = process.spawn()?.wait4()?;
    let (processor, wall) = match end.status.code() {
        Some(0 | 1 | 10 | 20) => {
            ((end.rusage.utime + end.rusage.stime).as_secs_f64(), start.elapsed().as_secs_f64())
        }
        Some(124) => (f64::INFINITY, f64::INFINITY),
        _ => return Err(format!("{line} failed").into()),
    };
    Ok(Times { processor, wall, megabytes: end.rusage.maxrss as f64 / 1e6 })
}

/// The best of some interleaved rounds: ours on one thread and on two, and the peer's if it is given.
fn race((problem, peer): Row, rounds: usize, folder: &Path) -> Result<Vec<Times>> {
    let ours = |options| format!("{} solve {problem} {options}", env!("CARGO_BIN_EXE_life"));
    let (variable, arguments) = peer.split_once(' ').ok_or("a peer has arguments")?;
    let peer = std::env::var(variable).ok().map(|program| format!("{program} {arguments}"));
    if peer.is_some() && variable == "SAT_SOLVER" {
        timed(&ours("--cnf problem.cnf"), folder)?;
    }
    let lines = Vec::from_iter(["--threads 1", "--threads 2"].map(ours).into_iter().chain(peer));
    let round = || lines.iter().map(|line| timed(line, folder)).collect::<Result<Vec<_>>>();
    let mut best = round()?;
    for _ in 1..rounds {
        for (best, run) in best.iter_mut().zip(round()?) {
            (best.processor, best.wall) =
                (best.processor.min(run.processor), best.wall.min(run.wall));
        }
    }
    Ok(best)
}

fn verdict(problem: &str, folder: &Path) -> Result<String> {
    let mut process = command(&format!("life solve {problem} --time {MAX_SECONDS}"), None);
    Ok(String::from_utf8(process.current_dir(folder).output()?.stderr)?)
}

fn seconds(time: f64) -> String {
    if time.is_finite() { format!("{time:.2}") } else { format!("over {MAX_SECONDS}") }
}

pub fn against_the_peers(bench: &Bench) -> Result<()> {
    let folder = TempDir::new()?;
    for (side, generations) in SOUPS {
        let soup = format!("--random --seed 1 --density 0.4 --width {side} --height {side}");
        let line = format!("life run {soup} -g {generations} -o soup-{side}.rle");
        once(command(&line, None).current_dir(&folder))?;
    }
    for (rows, rounds, result) in [(&PROOFS[..], ROUNDS, "none"), (&FINDS[..], 1, "found")] {
        heading(&[
            &format!("`life solve`: {result}"),
            "s",
            "MB",
            "two threads: times one",
            "peer: s",
            "times the peer",
        ]);
        let mut ratios = Vec::new();
        for &row in rows.iter().filter(|row| bench.wants(row.0)) {
            if !verdict(row.0, folder.path())?.starts_with(result) {
                return Err(format!("the result of {} is not {result}", row.0).into());
            }
            let times = race(row, rounds, folder.path())?;
            let Times { processor, wall, megabytes } = times[0];
            let peer = times.get(2).map(|peer| peer.processor);
            let ratio = peer.map(|peer| peer / processor).filter(|ratio| ratio.is_finite());
            let peer = peer.map(seconds).unwrap_or_default();
            let shown = ratio.map(|ratio| format!("**{ratio:.1}**")).unwrap_or_default();
            println!(
                "| `{}` | {} | {megabytes:.0} | {:.2} | {peer} | {shown} |",
                row.0,
                seconds(processor),
                wall / times[1].wall
            );
            ratios.extend(ratio);
        }
        if !ratios.is_empty() && result == "none" {
            let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
            println!("| geometric mean | | | | | **{mean:.1}** |");
        }
        println!();
    }
    Ok(())
}
