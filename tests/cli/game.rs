//! The game in a pipe, and the commands around it.

use std::fs;

use crate::support::{data, life, table};

#[test]
fn classic_games_print_their_transcripts_byte_for_byte() {
    for [name, options, ..] in table::<4>(&data("classic/games.tsv")) {
        let file = |extension| fs::read_to_string(data(&format!("classic/{name}.{extension}")));
        assert_eq!(life(&options).input(file("txt").unwrap()).stdout(), file("out").unwrap());
    }
}

#[test]
fn every_way_in_gives_the_same_game() {
    let (options, file) = ("--delay 0 -g 4", data("classic/blinker.txt"));
    let list = fs::read_to_string(&file).unwrap();
    let expected = fs::read_to_string(data("classic/blinker.out")).unwrap();
    assert_eq!(life(options).arg("-c").arg(&list).input("1 1").stdout(), expected);
    assert_eq!(life(options).arg(&file).input("1 1").stdout(), expected);
    assert_eq!(life(options).arg("-").input(list).stdout(), expected);
}

#[test]
fn two_ways_in_are_a_usage_error() {
    for words in ["glider --random", "glider -c 1,1", "--random -c 1,1"] {
        life(words).fails(2, "cannot be used with");
    }
}

#[test]
fn a_pattern_with_no_position_is_centred_with_the_spare_cell_right_and_below() {
    let frames = life("-g 0 -width 5 -height=3 -c 2o$2o!").stdout();
    assert_eq!(frames, ".##..\n.##..\n.....\nReached generation 0, stopping the game.\n");
}

#[test]
fn a_cell_out_of_view_lives_and_the_user_is_told() {
    let game = life("--delay 0 -g 1 --width 2 --height 1 --keep-going -c -1,0,0,0,1,0").outcome();
    assert!(game.stderr.contains("3 live cells outside"), "{}", game.stderr);
    assert_eq!(game.stdout, "..\n\n..\nReached generation 1, stopping the game.\n");
    let born_in_view = life("--delay 0 -g 1 --width 2 --height 1 -c 0,0,1,0,2,0").stdout();
    assert!(born_in_view.starts_with("..\n\n#.\n"), "{born_in_view}");
}

#[test]
fn a_cell_off_a_board_is_an_error() {
    life("--edges hard -c 61,1").fails(1, "61");
}

#[test]
fn a_board_may_be_one_cell() {
    let game = |options| life(&format!("--delay 0 --width 1 --height 1 -c 1,1 {options}")).stdout();
    assert!(game("--edges hard --rule B3/S8").starts_with("#\n\n.\nNo more live cells"));
    assert!(game("--edges wrap --rule B3/S8").starts_with("#\n\n#\nNo more changes"));
}

#[test]
fn other_states_are_other_characters() {
    let game = |options| life(&format!("--delay 0 --width 3 --height 3 {options}")).stdout();
    let brain = game("--rule BriansBrain -g 1 -c 1,2,2,2");
    assert!(brain.starts_with("...\n##.\n...\n\n##.\n++.\n##.\nReached"), "{brain}");
    let history = game("--rule LifeHistory -c 1,1,2,1");
    assert!(history.starts_with("##.\n...\n...\n\n++.\n...\n...\nNo more live"), "{history}");
}

#[test]
fn a_b0_rule_has_stopped_changing_only_after_an_even_and_an_odd_step() {
    let game = |rule| life("--delay 0 --width 1 --height 1 -c 1,1 --rule").arg(rule).stdout();
    // The lone cell dies as its whole background is born, which is shown as no change. Only with B8
    // is it then born again.
    assert!(game("B012345678/S").starts_with("#\n\n#\n\n#\nNo more changes"));
    assert!(game("B01234567/S").starts_with("#\n\n#\n\n.\nNo more live cells"));
}

#[test]
fn a_seed_gives_the_same_cells_in_every_release() {
    for (density, file) in [("0.5", "seed-1.out"), ("0.3", "seed-1-density-0.3.out")] {
        let board = life("--random --seed 1 --width 70 --height 6 -g 0 --density").arg(density);
        assert_eq!(board.stdout(), fs::read_to_string(data("random").join(file)).unwrap());
    }
}

#[test]
fn a_seed_that_was_drawn_is_shown() {
    let first = life("--random -g 0").outcome();
    let seed = first.stderr.split_whitespace().last().unwrap();
    assert_eq!(life("--random -g 0 --seed").arg(seed).stdout(), first.stdout);
}

#[test]
fn escape_codes_come_in_a_pipe_only_when_asked_for() {
    assert!(!life("block --delay 0").stdout().contains('\x1b'));
    assert!(life("block --delay 0 --ansi always").stdout().contains("\x1b[2J"));
}

#[test]
fn an_unknown_name_gets_the_nearest_known_ones() {
    life("glidr").fails(1, "glider");
}

#[test]
fn limits_point_to_the_commands_that_have_none() {
    life("glider --width 10001").fails(2, "life view");
    life("-c 3000000000,1").fails(1, "life run");
}

#[test]
fn help_fits_a_screen_and_each_command_ends_with_examples() {
    assert!(life("--help").stdout().lines().count() <= 24);
    for command in ["run", "identify", "view", "render", "patterns"] {
        let help = life(command).arg("--help").stdout();
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("life {command}")));
    }
}

#[test]
fn the_pattern_that_the_help_offers_plays_for_a_minute_and_more() {
    let help = life("--help").stdout();
    let line = help.lines().find(|line| line.contains("a built-in name")).unwrap();
    let frames = life("--delay 0 -g 240").arg(line.split_whitespace().nth(1).unwrap()).stdout();
    assert!(frames.ends_with("Reached generation 240, stopping the game.\n"));
}

#[test]
fn there_is_a_version_a_manual_and_completions() {
    assert_eq!(life("--version").stdout(), format!("life {}\n", env!("CARGO_PKG_VERSION")));
    assert!(life("man").stdout().contains(".TH"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(life("completions").arg(shell).stdout().contains("identify"));
    }
}
