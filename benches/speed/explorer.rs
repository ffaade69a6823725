//! The table that times `life view`, from outside, through a pseudo-terminal.

#[allow(dead_code)]
#[path = "../../tests/cli/support/terminal.rs"]
mod terminal;

use std::collections::BTreeSet;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::measure::{Bench, Result, golly_pattern, heading};
use terminal::{ESCAPE, Terminal};

const LIFE: &str = env!("CARGO_BIN_EXE_life");
const WATCH: Duration = Duration::from_secs(3);

fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    (0..60_000).find_map(|_| {
        sleep(Duration::from_millis(1));
        ask()
    })
}

fn open(arguments: &str) -> Terminal {
    let mut terminal =
        Terminal::sized(&format!("echo $$ >pid; exec life view {arguments}"), 200, 50);
    terminal.shows("generation 0 ");
    terminal
}

/// The word that follows `label` in the status line.
fn status(terminal: &Terminal, label: &str) -> String {
    let line = terminal.screen().rows(0, 200).nth(48).unwrap_or_default();
    line.split_whitespace().skip_while(|&word| word != label).nth(1).unwrap_or("").to_owned()
}

/// In milliseconds, the slowest of 40 times that the help opens or closes.
fn slowest_answer(terminal: &mut Terminal) -> f64 {
    let time = |round: u32| {
        let start = Instant::now();
        match round % 2 {
            0 => terminal.press("?").shows("Keys"),
            _ => terminal.press("q").drops("Keys"),
        };
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..40).map(time).fold(0.0, f64::max)
}

fn frames_a_second(terminal: &mut Terminal) -> f64 {
    terminal.press(" ").shows("playing");
    let (start, mut seen) = (Instant::now(), BTreeSet::new());
    while start.elapsed() < WATCH {
        seen.insert(status(terminal, "generation"));
        sleep(Duration::from_millis(4));
    }
    terminal.press(" ").shows("paused");
    (seen.len() - 1) as f64 / WATCH.as_secs_f64()
}

/// The processor time that the explorer has used, in the kernel's ticks.
fn ticks(terminal: &Terminal) -> Result<u64> {
    let pid = std::fs::read_to_string(terminal.folder.path().join("pid"))?;
    let statistics = std::fs::read_to_string(format!("/proc/{}/stat", pid.trim()))?;
    statistics.split(' ').skip(13).take(2).map(|ticks| Ok(ticks.parse::<u64>()?)).sum()
}

pub fn responsiveness(_: &Bench) -> Result<()> {
    let galaxy = golly_pattern("HashLife/metapixel-galaxy.mc.gz").display().to_string();
    heading(&[
        "all selected",
        "zoom",
        "frames a second, playing at 30",
        "slowest answer to a key: ms",
    ]);
    let mut terminal = open(&galaxy);
    terminal.press("++a").shows("30/s").shows("selected");
    for (key, colours) in [("c", "ages"), ("C", "trails")] {
        terminal.press(key).press("f").shows(colours);
        for _ in 0..5 {
            let (frames, answer) = (frames_a_second(&mut terminal), slowest_answer(&mut terminal));
            let zoom = status(&terminal, "zoom");
            println!("| {colours} | {zoom} | {frames:.0} | {answer:.0} |");
            terminal.press("]]]");
        }
    }
    sleep(WATCH / 10);
    let before = ticks(&terminal)?;
    sleep(WATCH);
    println!("\nPaused for {WATCH:?}: {} ticks of processor time.\n", ticks(&terminal)? - before);

    heading(&["during a jump", "slowest answer to a key: ms", "Escape cancels: ms"]);
    let soup = "--random --seed 1 --width 4096 --height 4096";
    for (name, arguments) in [("metapixel galaxy", galaxy.as_str()), ("4096x4096 soup", soup)] {
        let mut terminal = open(arguments);
        let answer = slowest_answer(terminal.press("g1e900\r").shows("going to"));
        let start = Instant::now();
        terminal.press(ESCAPE).shows("jump cancelled");
        println!("| {name} | {answer:.0} | {} |", start.elapsed().as_millis());
    }
    selection_keys(&galaxy);
    many_edits();
    Ok(())
}

/// Each key comes with one that opens the help, which shows that the first has been dealt with.
fn selection_keys(pattern: &str) {
    println!();
    heading(&["all of the metapixel galaxy", "ms"]);
    let mut terminal = open(pattern);
    let keys = [
        ("select", "a"),
        ("turn", "t"),
        ("mirror", "m"),
        ("move", "Vl\r"),
        ("cut", "x"),
        ("paste", "p\r"),
        ("undo", "z"),
    ];
    for (name, keys) in keys {
        let start = Instant::now();
        terminal.press(keys).press("?").shows("Keys");
        println!("| {name} | {:.0} |", start.elapsed().as_secs_f64() * 1e3);
        terminal.press("q").drops("Keys");
    }
}

/// Draws cells one by one, to and fro in rows of 100.
fn many_edits() {
    println!();
    heading(&["edits", "ms", "microseconds an edit"]);
    for count in [2_000, 20_000] {
        let row = |number: usize| ["\rl", "\rh"][number % 2].repeat(99) + "\rj";
        let (keys, mut terminal) = (String::from_iter((0..count / 100).map(row)), open(""));
        terminal.press("e").shows("editing");
        let start = Instant::now();
        terminal.press(&keys).shows(&format!("population {count} "));
        let seconds = start.elapsed().as_secs_f64();
        println!("| {count} | {:.0} | {:.0} |", seconds * 1e3, seconds * 1e6 / count as f64);
    }
}
