//! Closed pipes, full disks and signals.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::support::{LIFE, eventually, life, stop_ignoring_signals};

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
fn a_run_with_a_file_to_write_outlives_its_reader() {
    let folder = TempDir::new().unwrap();
    let target = folder.path().join("x.rle");
    let mut command = life("run gosper -g 10000 --every 1 -o").arg(&target).command();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()));
    assert_eq!(life("run").arg(&target).json(), life("run gosper -g 10000").json());

    let mut command = life("run gosper -g 30 --every 1 -o").arg(&target).command();
    let end = command.stdout(File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(end.status.code(), Some(1));
    assert_eq!(life("run").arg(&target).json()["generation"], 30);
}

/// It grows in chaos, so that not even HashLife comes to the end of a run.
const SOUP: &str = "--rule 34Life --random --seed 1 --width 300 --height 300";

/// Starts an endless run, after a line of shell, and waits until it has begun.
fn endless_run(before: &str, options: &str, target: &Path) -> Child {
    stop_ignoring_signals();
    let script =
        format!(r#"{before} exec "$0" run {SOUP} -g 1e200 --every 1e199 {options} -o "$1""#);
    let mut command = Command::new("sh");
    command.args(["-c", &script, LIFE]).arg(target).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// The fields of `/proc/PID/stat` after the name.
fn process_status(child: &Child) -> Vec<String> {
    let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    status.rsplit_once(") ").unwrap().1.split(' ').map(String::from).collect()
}

/// The status as a shell gives it, and the report, once the file that it names has been checked.
fn saved_by(child: Child) -> (i32, String) {
    check_saved(child.wait_with_output().unwrap())
}

fn check_saved(end: Output) -> (i32, String) {
    let report = String::from_utf8(end.stderr).unwrap();
    let saved = life("run").arg(report.split_once("saved as ").expect(&report).1.trim()).json();
    let generation = saved["generation"].to_string();
    assert!(report.contains(&format!("interrupted at generation {generation}\n")));
    assert_eq!(saved, life(&format!("run {SOUP} -g {generation}")).json());
    (end.status.code().unwrap_or_else(|| 128 + end.status.signal().unwrap()), report)
}

#[test]
fn ctrl_c_saves_what_was_computed_beside_the_target() {
    for engine in ["sparse", "tile", "hash", "auto"] {
        let folder = TempDir::new().unwrap();
        let target = folder.path().join("out.mc");
        fs::write(&target, "precious").unwrap();
        let child = endless_run("", &format!("--engine {engine}"), &target);
        send(&child, Signal::INT);
        assert_eq!(saved_by(child).0, 130, "{engine}");
        assert_eq!(fs::read_to_string(&target).unwrap(), "precious");
    }
}

#[test]
fn ctrl_c_saves_the_run_in_a_transform() {
    let folder = TempDir::new().unwrap();
    // Nothing shows that the run has begun, so a signal that came too early is sent again later.
    let mut wait = Duration::from_millis(50);
    let report = eventually(|| {
        let call = life(&format!("transform {SOUP} --advance 1e200 --turn 90 -o"));
        let mut command = call.arg(folder.path().join("out.mc")).command();
        let child = command.stderr(Stdio::piped()).spawn().unwrap();
        wait *= 2;
        std::thread::sleep(wait);
        send(&child, Signal::INT);
        Some(child.wait_with_output().unwrap()).filter(|end| !end.stderr.is_empty())
    });
    assert_eq!(check_saved(report.unwrap()).0, 130);
}

#[test]
fn sigterm_and_sighup_save_too_however_often_they_come() {
    let names = [format!("{}.mc", "n".repeat(252)), "out-{gen}.mc".to_owned()];
    for ((signal, status), name) in [(Signal::TERM, 143), (Signal::HUP, 129)].into_iter().zip(names)
    {
        let folder = TempDir::new().unwrap();
        let mut child = endless_run("", "--engine tile", &folder.path().join(name));
        while child.try_wait().unwrap().is_none() {
            send(&child, signal);
            std::thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(saved_by(child).0, status);
    }
}

#[test]
fn a_signal_that_was_inherited_as_ignored_stays_ignored() {
    let folder = TempDir::new().unwrap();
    let child = endless_run("trap '' HUP TERM;", "--engine tile", &folder.path().join("out.mc"));
    [Signal::HUP, Signal::TERM, Signal::INT].into_iter().for_each(|signal| send(&child, signal));
    assert_eq!(saved_by(child).0, 130);

    let script = format!("trap '' INT; exec {LIFE} blinker --delay 100 -g 3");
    let mut child =
        Command::new("sh").args(["-c", &script]).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send(&child, Signal::INT);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
}

#[test]
fn sigterm_ends_a_run_that_waits_for_its_reader() {
    let mut command = life("run blinker -g 1e12 --every 1").command();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    // Only a full pipe puts it to sleep.
    eventually(|| (process_status(&child)[0] == "S").then_some(())).unwrap();
    send(&child, Signal::TERM);
    assert_eq!(eventually(|| child.try_wait().unwrap()).unwrap().signal(), Some(15));
}

#[test]
fn a_run_to_standard_output_that_is_cut_short_says_that_nothing_was_written() {
    for signal in [Signal::INT, Signal::TERM] {
        let mut command = life(&format!("run {SOUP} -g 1e200 --every 1e199 --to rle")).command();
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        // While it writes a summary, a signal ends the program at once.
        let ticks_of_work = || process_status(&child)[11].parse::<u64>().unwrap();
        let at_summary = ticks_of_work();
        eventually(|| (ticks_of_work() > at_summary + 5).then_some(())).unwrap();
        send(&child, signal);
        let end = child.wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&end.stderr).contains("nothing was written"));
        assert_eq!(end.stdout, b"");
    }
}
