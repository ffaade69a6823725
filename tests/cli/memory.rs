//! `--max-memory` against the memory that the process really takes.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use tempfile::TempDir;

use crate::support::{data, life};

/// Checks the peak, and says whether the work was done; if not, the limit must be what stopped it.
#[track_caller]
fn is_done_within(megabytes: usize, words: &str) -> bool {
    let folder = TempDir::new().unwrap();
    let mut command = life(&format!("{words} --max-memory {megabytes}M")).command();
    command.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::piped());
    let (mut child, mut peak) = (command.spawn().unwrap(), 0);
    // The kernel keeps the peak, but `wait4` would mix it with this process's own.
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let row = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = row.map_or(peak, |row| row.trim_end_matches("kB").trim().parse().unwrap());
        std::thread::sleep(Duration::from_millis(1));
    }
    let end = child.wait_with_output().unwrap();
    let message = String::from_utf8_lossy(&end.stderr);
    assert!(end.status.success() || message.contains("--max-memory"), "{words}: {message}");
    assert!(peak * 1024 <= (megabytes << 20) * 5 / 4 + 20_000_000, "{words}: {peak} kB");
    end.status.success()
}

fn soup(side: usize) -> String {
    format!("--random --seed 1 --width {side} --height {side}")
}

#[test]
fn the_tile_engine_and_its_snapshots_keep_to_the_limit() {
    assert!(is_done_within(40, &format!("run {} -g 8 --every 4 --edges wrap", soup(7800))));
    assert!(is_done_within(40, &format!("run {} -g 4 --rule StarWars", soup(4000))));
    assert!(!is_done_within(40, &format!("run {} -g 4 --engine tile", soup(10_000))));
}

#[test]
fn hashlife_and_the_choice_of_engine_keep_to_the_limit() {
    assert!(is_done_within(40, &format!("run {} -g 32 --engine hash", soup(3000))));
    assert!(!is_done_within(40, &format!("run {} -g 4", soup(12_000))));
    assert!(!is_done_within(16, &format!("run {} --rule B2/S -g 1e9", soup(3000))));
    assert!(!is_done_within(16, &format!("run {} -g 1 --engine sparse", soup(3000))));
}

#[test]
fn identify_keeps_to_the_limit() {
    assert!(is_done_within(40, &format!("identify {} --max-generations 100", soup(2000))));
    assert!(!is_done_within(40, &format!("identify {} --max-generations 3", soup(10_000))));
}

#[test]
fn solve_keeps_to_the_limit() {
    assert!(is_done_within(40, "solve still --box 100x100 --population 2000.."));
    assert!(!is_done_within(40, "solve oscillator --period 5 --box 100x100 --method sat"));
    assert!(!is_done_within(40, "solve still --box 1000x1000"));
}

#[test]
fn render_keeps_to_the_limit() {
    assert!(is_done_within(40, &format!("render {} --frames 2 -o a.gif", soup(6000))));
    assert!(is_done_within(16, "render glider --scale 1000 -o a.png"));
    let aged = format!("render {} --scale 1 --colours age --frames 2 -o a.gif", soup(3000));
    assert!(!is_done_within(16, &aged));
}

#[test]
fn find_compare_and_transform_keep_to_the_limit() {
    let folder = TempDir::new().unwrap();
    let saved = |name: &str, words: &str| {
        life(&format!("{words} -o")).arg(folder.path().join(name)).stdout();
        folder.path().join(name).display().to_string()
    };
    let small = saved("small.rle", &format!("run {}", soup(1400)));
    assert!(!is_done_within(30, &format!("find {small} {small} --phases 1")));
    assert!(is_done_within(30, &format!("find block {small}")));
    assert!(is_done_within(30, &format!("compare {small} {small}")));
    assert!(is_done_within(30, &format!("transform {small} --turn 90 --xor {small}@3,5 --json")));

    let large = soup(9000);
    assert!(!is_done_within(
        30,
        &format!("transform {large} --xor {small}@-3,-5 --turn 90 --json")
    ));
    assert!(!is_done_within(30, &format!("transform {large} --crop 3,3,8000,8000 --json")));

    // A block in every leaf: 512 x 512 places, from a few nodes.
    let levels = (4..=12).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let blocks = folder.path().join("blocks.mc");
    fs::write(&blocks, format!("[M2]\n$.**$.**$\n{}", String::from_iter(levels))).unwrap();
    assert!(is_done_within(8, &format!("find block {}", blocks.display())));
}

#[test]
fn a_random_board_keeps_to_the_limit() {
    assert!(!is_done_within(16, &format!("run {}", soup(20_000))));
    assert!(!is_done_within(16, "run --random --seed 1 --width 1e8 --height 1"));
    life("run --random --width 2e9 --height 1").fails(1, "100,000,000 cells a side");
}

#[test]
fn loading_keeps_to_the_limit() {
    let folder = TempDir::new().unwrap();
    let load = |name: &str| format!("run {}", folder.path().join(name).display());
    life(&format!("run {} -o", soup(5000))).arg(folder.path().join("soup.rle")).stdout();
    assert!(is_done_within(28, &load("soup.rle")));
    assert!(!is_done_within(8, &load("soup.rle")));

    // Each of these cells takes a node for every bit of its coordinates.
    let far = |n: u32| format!("{n}{0} {1}{0}\n", "7".repeat(995), n * 7 % 3001);
    for (name, count) in [("some.txt", 300), ("many.txt", 3000)] {
        fs::write(folder.path().join(name), String::from_iter((0..count).map(far))).unwrap();
    }
    assert!(is_done_within(40, &load("some.txt")));
    assert!(!is_done_within(40, &load("many.txt")));
}

#[test]
fn rule_tables_keep_to_the_limit() {
    let permuted = data("inputs/more/large-table.rle");
    assert!(is_done_within(8, &format!("run {} -g 4", permuted.display())));

    // Written out, each of these has 65,536 transitions, and takes 19 MB.
    let states = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let pattern = |number| {
        let settings = "n_states:256\nneighborhood:Moore\nsymmetries:none";
        let lines = format!("var a={{{states}}}\nvar b={{a}}\na,b,b,0,0,0,0,0,0,a");
        format!("x=1,y=1,rule=T{number}\nA!\n@RULE T{number}\n@TABLE\n{settings}\n{lines}\n")
    };
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("tables.rle");
    fs::write(&file, String::from_iter((0..8).map(pattern))).unwrap();
    assert!(is_done_within(80, &format!("identify {} --threads 1", file.display())));
    life("run -g 1 --max-memory 10M").arg(&file).fails(1, "the rule's table takes 19 MiB");
}
