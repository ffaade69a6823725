//! Runs `life` and reads what it gives.

#[cfg(unix)]
pub mod guns;
#[cfg(unix)]
pub mod terminal;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const LIFE: &str = env!("CARGO_BIN_EXE_life");

pub type Cells = BTreeSet<(i64, i64)>;

pub struct Call {
    command: Command,
    input: Vec<u8>,
}

/// `life` with these words as its arguments.
pub fn life(words: &str) -> Call {
    #[cfg(unix)]
    stop_ignoring_signals();
    let mut command = Command::new(LIFE);
    command.args(words.split_whitespace());
    Call { command, input: Vec::new() }
}

/// The same after a line of shell, such as one that sets a limit.
#[cfg(unix)]
pub fn life_after(line: &str, words: &str) -> Call {
    let mut command = Command::new("sh");
    command.args(["-c", &format!(r#"{line} && exec "$0" {words}"#), LIFE]);
    Call { command, input: Vec::new() }
}

/// Under `nohup` or in the background, the tests and so `life` would ignore the signals that they
/// send. A signal that has a handler is back to its default in a child.
#[cfg(unix)]
pub fn stop_ignoring_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(
                signal,
                std::sync::Arc::new(true.into()),
            )
            .unwrap();
        }
    });
}

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Call {
    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    pub fn variable(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn inside(mut self, folder: &Path) -> Self {
        self.command.current_dir(folder);
        self
    }

    pub fn input(self, input: impl Into<Vec<u8>>) -> Self {
        Self { input: input.into(), ..self }
    }

    pub fn command(self) -> Command {
        self.command
    }

    pub fn outcome(mut self) -> Outcome {
        let piped = self.command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.stderr(Stdio::piped()).spawn().unwrap();
        // The program may refuse its options before it reads anything.
        child.stdin.take().unwrap().write_all(&self.input).ok();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    fn ending_with(self, status: i32) -> Outcome {
        let command = format!("{:?}", self.command);
        let outcome = self.outcome();
        assert_eq!(outcome.status, Some(status), "{command}: {}", outcome.stderr);
        outcome
    }

    #[track_caller]
    pub fn stdout(self) -> String {
        self.ending_with(0).stdout
    }

    #[track_caller]
    pub fn warnings(self) -> String {
        self.ending_with(0).stderr
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.arg("--json").stdout()).unwrap()
    }

    #[track_caller]
    pub fn cells(self) -> Cells {
        cells(&self.arg("--to=coords").stdout())
    }

    /// Must end with this status, with these words on standard error and no result.
    #[track_caller]
    pub fn fails(self, status: i32, words: &str) {
        let outcome = self.ending_with(status);
        assert!(outcome.stderr.contains(words), "no `{words}` in: {}", outcome.stderr);
        assert_eq!(outcome.stdout, "");
    }
}

/// Reads `x y, x y`, and skips comment lines.
pub fn cells(list: &str) -> Cells {
    let numbers: Vec<i64> = list
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(|line| line.split([' ', ',']))
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().unwrap())
        .collect();
    numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

/// The same shape, with its top left at (0, 0).
pub fn at_origin(cells: &Cells) -> Cells {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    cells.iter().map(|(x, y)| (x - left, y - top)).collect()
}

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The rows of a tab-separated file, without its heading.
pub fn table<const N: usize>(path: &Path) -> Vec<[String; N]> {
    let text = std::fs::read_to_string(path).unwrap();
    let row = |line: &str| Vec::from_iter(line.split('\t').map(String::from)).try_into().unwrap();
    let rows: Vec<_> = text.lines().skip(1).map(row).collect();
    assert!(!rows.is_empty());
    rows
}

/// Asks until there is an answer; the limit only keeps a failing test from hanging.
#[cfg(unix)]
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    use std::time::{Duration, Instant};

    let deadline = Instant::now() + Duration::from_secs(60);
    while Instant::now() < deadline {
        if let Some(answer) = ask() {
            return Some(answer);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    None
}

/// A message as this system's shell needs it: `cmd.exe` knows no single quotes.
pub fn with_native_quotes(message: &str) -> String {
    message.replace('\'', if cfg!(windows) { "\"" } else { "'" })
}
