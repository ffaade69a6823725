//! `auto` against the better fixed engine, on every fourth of Golly's Life patterns on the plane.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::measure::{Bench, Result, golly_pattern, heading, race_over};
use crate::workloads::ours;

const ROUNDS: usize = 7;
const GENERATIONS: [u64; 3] = [1000, 10_000, 100_000];
const TARGET: f64 = 1.3;

/// An engine that takes longer is left out of a run, and so is a run where both do.
const PATIENCE: Duration = Duration::from_millis(700);

pub fn auto_on_many_patterns(bench: &Bench) -> Result<()> {
    let mut files = Vec::new();
    for folder in golly_pattern("Life").read_dir()? {
        let folder = folder?.path();
        if folder.is_dir() && !folder.ends_with("Bounded-Grids") {
            for file in folder.read_dir()? {
                files.push(file?.path());
            }
        }
    }
    files.sort();
    let files = Vec::from_iter(
        files.into_iter().skip(1).step_by(4).filter(|file| bench.wants(&name(file))),
    );
    heading(&["threads", "runs", "geometric mean", "within 1.3", "worst"]);
    for (threads, options) in [("all", ""), ("1", "--threads 1")] {
        print_row(threads, ratios(&files, options)?)?;
    }
    Ok(())
}

fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// For each run, `auto`'s time over the better engine's, and what was run.
fn ratios(files: &[PathBuf], options: &str) -> Result<Vec<(f64, String)>> {
    let mut ratios = Vec::new();
    for (file, generations) in files.iter().flat_map(|file| GENERATIONS.map(|count| (file, count)))
    {
        let on = |engine| ours(file, generations, &format!("--engine {engine} {options}"));
        let mut commands = vec![on("auto")];
        for engine in ["tile", "hash"] {
            if succeeds_in_time(on(engine))? {
                commands.push(on(engine));
            }
        }
        if commands.len() > 1 {
            let runs = race_over(ROUNDS, commands)?;
            let best = runs[1..].iter().map(|run| run.seconds).fold(f64::MAX, f64::min);
            let run = format!("`{}` to {generations}", name(file));
            ratios.push((runs[0].seconds / best, run));
        }
    }
    Ok(ratios)
}

fn succeeds_in_time(mut command: Command) -> Result<bool> {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() && start.elapsed() < PATIENCE {
        sleep(Duration::from_millis(5));
    }
    child.kill()?;
    Ok(child.wait()?.success())
}

fn print_row(threads: &str, ratios: Vec<(f64, String)>) -> Result<()> {
    let runs = ratios.len();
    let mean = (ratios.iter().map(|(ratio, _)| ratio.ln()).sum::<f64>() / runs as f64).exp();
    let within = ratios.iter().filter(|(ratio, _)| *ratio <= TARGET).count();
    let (worst, run) =
        ratios.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).ok_or("no pattern ran")?;
    println!("| {threads} | {runs} | **{mean:.2}** | {within} | {worst:.2}, {run} |");
    Ok(())
}
