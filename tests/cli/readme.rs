//! Types each indented line of the README into a terminal, in a fresh folder that has `patterns/`.
//! What is said about a command stands after a `#`, so that the whole line can be pasted.

use crate::support::terminal::Terminal;

/// Lines that start so build, install or test the project, which is the job of `.ci/run`.
const BUILDING: [&str; 6] =
    ["cargo test", "cargo install", "pip ", "pytest", "python", "bash .ci/"];

/// What is typed in place of what: the program is built already, and there is no display.
const STAND_INS: [(&str, &str); 2] =
    [("cargo run --no-default-features --", "life"), ("life window", "life view")];

fn commands() -> Vec<&'static str> {
    let outside_fences = include_str!("../../README.md").split("```").step_by(2);
    let lines = outside_fences.flat_map(str::lines).filter_map(|line| line.strip_prefix("    "));
    lines.filter(|line| !BUILDING.iter().any(|start| line.starts_with(start))).collect()
}

/// Gives all that the line printed. Whatever waits for the user is quit.
fn run(line: &str) -> String {
    let line = STAND_INS.iter().fold(line.to_owned(), |line, (from, to)| line.replace(from, to));
    let clone = env!("CARGO_MANIFEST_DIR");
    let mut terminal =
        Terminal::run(&format!("set -e; cp -R '{clone}/patterns' .\n{line}\necho ended"));
    terminal.until(&line, |screen| {
        screen.alternate_screen()
            || ["quit", "ended"].iter().any(|word| screen.contents().contains(word))
    });
    if !terminal.output().contains("ended") {
        terminal.press("q\r");
    }
    terminal.ends_with(0).output()
}

#[test]
fn every_line_runs_as_typed() {
    assert!(commands().len() >= 15);
    for line in commands() {
        let printed = run(line);
        assert!(!printed.contains("error:") && !printed.contains("warning:"), "{line}: {printed}");
    }
}

#[test]
fn the_glider_hits_its_block() {
    let line = commands().into_iter().find(|line| line.contains("--add block")).unwrap();
    assert!(line.contains("four beehives") && run(line).contains("cells: 4 beehives"));
}
