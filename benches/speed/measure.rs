//! Runs whole processes in turn, and keeps each one's best time.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;
use wait4::Wait4;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const ROUNDS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Measured {
    pub seconds: f64,
    pub megabytes: f64,
    output: String,
}

impl Measured {
    /// From our JSON, or from `bgolly`'s last `generation: population` line.
    pub fn population(&self) -> Result<String> {
        let last = self.output.lines().last().ok_or("no output")?;
        Ok(match serde_json::from_str::<serde_json::Value>(last) {
            Ok(summary) => summary["population"].to_string(),
            Err(_) => last
                .split_once(": ")
                .ok_or_else(|| format!("no population in {last}"))?
                .1
                .replace(',', ""),
        })
    }
}

/// A program and its arguments; `file`, if there is one, goes last.
pub fn command(line: &str, file: Option<&Path>) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(
        words.next().filter(|&program| program != "life").unwrap_or(env!("CARGO_BIN_EXE_life")),
    );
    command.args(words).args(file);
    command
}

pub fn once(command: &mut Command) -> Result<Measured> {
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    let start = Instant::now();
    let mut child = command.spawn().map_err(|error| format!("{command:?}: {error}"))?;
    let mut output = String::new();
    child.stdout.take().ok_or("no output")?.read_to_string(&mut output)?;
    let end = child.wait4()?;
    if !end.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(Measured {
        seconds: start.elapsed().as_secs_f64(),
        megabytes: end.rusage.maxrss as f64 / 1e6,
        output,
    })
}

/// Interleaves the commands, and fails unless their populations agree.
pub fn race<const N: usize>(commands: [Command; N]) -> Result<[Measured; N]> {
    Ok(race_over(ROUNDS, commands.into())?.try_into().expect("each command has a result"))
}

pub fn race_over(rounds: usize, commands: Vec<Command>) -> Result<Vec<Measured>> {
    let names = format!("{commands:?}");
    let best = best_of(rounds, commands)?;
    let populations = best.iter().map(Measured::population).collect::<Result<Vec<_>>>()?;
    if populations.iter().any(|population| *population != populations[0]) {
        return Err(format!("the populations {populations:?} differ: {names}").into());
    }
    Ok(best)
}

/// Each command's least time and greatest memory, as they take turns.
pub fn best_of(rounds: usize, mut commands: Vec<Command>) -> Result<Vec<Measured>> {
    let mut best = vec![Measured { seconds: f64::MAX, ..Measured::default() }; commands.len()];
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let run = once(command)?;
            *best = Measured {
                seconds: run.seconds.min(best.seconds),
                megabytes: run.megabytes.max(best.megabytes),
                ..run
            };
        }
    }
    Ok(best)
}

pub fn heading(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub struct Bench {
    folder: TempDir,
    word: String,
    /// An earlier build of `life`.
    pub older: Option<PathBuf>,
}

impl Bench {
    pub fn new(word: String) -> Result<Self> {
        let older = std::env::var_os("LIFE_OLDER").map(PathBuf::from);
        Ok(Self { folder: TempDir::new()?, word, older })
    }

    pub fn wants(&self, row: &str) -> bool {
        row.contains(&self.word)
    }

    /// The same command for the older binary, if there is one.
    pub fn with_older(&self, ours: &Command) -> Option<Command> {
        let mut older = Command::new(self.older.as_ref()?);
        older.args(ours.get_args());
        Some(older)
    }

    /// A square of 50% random cells, saved as RLE.
    pub fn soup(&self, side: u32, rule: &str) -> Result<PathBuf> {
        let path = self.folder.path().join(format!("{side}-{}.rle", rule.replace(['/', ':'], "_")));
        once(&mut command(
            &format!("life run --random --seed 1 --width {side} --height {side} --rule {rule} -o"),
            Some(&path),
        ))?;
        Ok(path)
    }
}

/// A file among the patterns that come with Golly.
pub fn golly_pattern(name: &str) -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS")
        .map_or_else(|| "/usr/share/golly/Patterns".into(), PathBuf::from)
        .join(name)
}
