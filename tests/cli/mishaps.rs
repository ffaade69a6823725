//! Closed pipes, full disks and Ctrl-C.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::support::life;

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let soup = "run --random --seed 1 --width 2000 --height 2000 --to rle";
    for words in ["blinker --delay 0", "run blinker -g 1e12 --every 1", soup] {
        let mut command = life(words).command();
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let end = child.wait_with_output().unwrap();
        assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()), "{words}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for words in
        ["block", "run block", "run block --to rle", "identify block", "patterns", "man", "--help"]
    {
        let full = File::create("/dev/full").unwrap();
        let end = life(words).command().stdout(full).output().unwrap();
        assert_eq!(end.status.code(), Some(1), "{words}");
        assert!(String::from_utf8_lossy(&end.stderr).contains("No space left"), "{words}");
    }
}

#[test]
fn ctrl_c_saves_what_was_computed_beside_the_target() {
    for engine in ["sparse", "tile", "hash", "auto"] {
        let folder = TempDir::new().unwrap();
        let target = folder.path().join("out.mc");
        fs::write(&target, "precious").unwrap();
        let soup = "--random --seed 1 --width 300 --height 300";
        let words = format!("run {soup} -g 1e900 --every 1e899 --engine {engine} -o");
        let mut command = life(&words).arg(&target).command();
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The first summary shows that the run has begun.
        let mut summaries = BufReader::new(child.stdout.take().unwrap());
        summaries.read_line(&mut String::new()).unwrap();
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();

        let end = child.wait_with_output().unwrap();
        let report = String::from_utf8(end.stderr).unwrap();
        assert_eq!(end.status.code(), Some(130), "{engine}: {report}");
        assert_eq!(fs::read_to_string(&target).unwrap(), "precious");
        let saved = life("run").arg(report.split_once("saved as ").unwrap().1.trim()).json();
        let generation = saved["generation"].to_string();
        assert!(report.contains(&format!("interrupted at generation {generation}\n")));
        assert_eq!(saved, life(&format!("run {soup} -g {generation}")).json());
    }
}
