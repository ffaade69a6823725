//! The game in a terminal.

use crate::support::terminal::{CTRL_C, ESCAPE, Terminal};

#[test]
fn escape_quits_when_the_pattern_was_piped_in() {
    let mut terminal = Terminal::run("echo 13 11, 13 12, 13 13 | life --delay 10");
    terminal.shows("population 3").press(ESCAPE).ends_with(0);
    assert_eq!(terminal.screen().contents().matches('#').count(), 3, "the last frame stays");
    assert_eq!(terminal.output().matches("\x1b[2J").count(), 1, "the screen is cleared once");
    assert!(!terminal.output().contains("\x1b[3J"), "the scrollback is kept");
}

#[test]
fn ctrl_c_restores_the_terminal() {
    Terminal::run("exec life blinker").shows("population 3").press(CTRL_C).ends_with(130);
}

#[test]
fn keys_step_pause_and_change_the_speed() {
    let mut terminal = Terminal::run("life glider --keep-going --delay 1e6");
    terminal.shows("generation 0 ").press("n").shows("generation 1 ").shows("paused");
    terminal.press("nn").shows("generation 3 ").press(" ").drops("paused");
    terminal.press(&"+".repeat(20)).shows("(5 out of view)").press("q").ends_with(0);
}

#[test]
fn the_keys_keep_their_wording_and_their_place_while_the_counts_grow() {
    let keys = "\nEsc/q quit  Space pause  n step  +/- speed";
    let mut terminal = Terminal::run("life glider --keep-going --delay 1e6");
    terminal.shows("generation 0 ").shows(keys).press(&"+".repeat(20));
    terminal.shows("(5 out of view)").shows(keys).press("q").ends_with(0);
    assert_eq!(terminal.output().matches("quit").count(), terminal.output().matches(keys).count());
    // With no row to spare, the frame is still whole.
    let mut terminal = Terminal::sized("life blinker", 80, 21);
    terminal.shows("4 gen/s  Esc quit").press("q").ends_with(0);
}

#[test]
fn the_status_line_shows_the_speed() {
    let mut terminal = Terminal::run("life blinker");
    terminal.shows("  4 gen/s  ").press("+").shows("  8 gen/s  ").press("----").shows("  2 s/gen");
    terminal.press(&"+".repeat(11)).shows("full speed").press("q").ends_with(0);
}

#[test]
fn a_small_terminal_shows_what_fits_and_says_so() {
    let mut terminal = Terminal::sized("life -c 1,1,2,1,3,1,2,0,2,2 --delay 1e6", 40, 10);
    terminal.shows("too small");
    assert!(terminal.screen().contents().starts_with("###."));
    terminal.resize(80, 24).drops("too small").shows("population 5").press("q").ends_with(0);
}

#[test]
fn suspending_restores_the_terminal_and_the_game_goes_on_after() {
    let mut terminal = Terminal::run("set -m; life blinker; echo asleep; read line; fg");
    terminal.shows("population 3").press("\x1a").shows("asleep").is_restored();
    terminal.press("\r").drops("asleep").shows("population 3").press("q").ends_with(0);
}

#[test]
fn a_long_run_shows_its_progress() {
    let mut terminal = Terminal::run("exec life run gosper -g 1e9 --engine sparse");
    terminal.shows("generation").press(CTRL_C).ends_with(130).shows("interrupted at generation");
}

#[test]
fn commands_that_need_a_pattern_do_not_wait_for_one() {
    Terminal::run("life run").ends_with(2).shows("no pattern");
}
