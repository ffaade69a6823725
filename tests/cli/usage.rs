//! The command line as newcomers type it.

use std::fs;

use tempfile::TempDir;

use crate::support::{cells, life, with_native_quotes};

#[test]
fn cells_need_no_quotes() {
    let quoted = life("--delay 0 -g 2 -c").arg("13 11, 13 12, 13 13").stdout();
    assert_eq!(life("-c 13 11, 13 12, 13 13 --delay 0 -g 2").stdout(), quoted);
    let lines = [
        "run -c -1 -2, 3 -4",
        "run --cells -1 -2 , 3 -4 --rule Life",
        "run --cells=-1 -2, 3 -4",
        "run -c-1 -2; 3 -4 -g 0",
        "run -c (-1, -2) (3, -4)",
        "-c -1 -2, 3 -4 run",
    ];
    for line in lines {
        assert_eq!(life(line).cells(), cells("-1 -2, 3 -4"), "{line}");
    }
    assert_eq!(life("identify -c 0 0, 0 1, 0 -1").json()["name"], "blinker");
}

#[test]
fn a_typo_in_unquoted_cells_is_pointed_at() {
    life("-c 13 11, l3 12").fails(1, "`l3`");
    life("-c 13 11, 13 l2").fails(2, "put quotes");
    life("identify -c 13 11, 13 l2").fails(2, "put quotes");
    life("13 11, 13 12").fails(2, "put -c before");
    life("run -1 0, 0 0").fails(2, "put -c before");
}

#[test]
fn a_mistyped_command_suggests_the_command() {
    let lines = [
        ("veiw acorn", "view"),
        ("veiw", "view"),
        ("--rule HighLife veiw acorn --play", "view"),
        ("-g 5 --json rnu glider", "run"),
        ("RUN glider", "run"),
        ("ident glider", "identify"),
        ("pattern", "patterns"),
        ("list", "patterns"),
        ("hlep", "help"),
        ("random", "--random"),
        ("version", "--version"),
    ];
    for (line, meant) in lines {
        life(line).fails(2, &format!("did you mean `life {meant}`?"));
    }
    life("play glider").fails(2, "the commands are run,");
}

#[test]
fn a_command_may_come_after_its_options_or_its_pattern() {
    let expected = life("run glider -g 4 --rule HighLife").json();
    for line in ["-g 4 --rule HighLife run glider", "glider -g4 run -rule=HighLife"] {
        assert_eq!(life(line).json(), expected, "{line}");
    }
}

#[test]
fn a_file_that_is_named_like_a_command_is_a_pattern() {
    let folder = TempDir::new().unwrap();
    for name in ["run", "veiw"] {
        fs::write(folder.path().join(name), "1 1").unwrap();
        let mut command = life("-g 0 --width 2 --height 1").arg(name).command();
        assert!(command.current_dir(&folder).output().unwrap().stdout.starts_with(b"#.\n"));
    }
}

#[test]
fn a_word_too_many_gets_advice() {
    let name = if cfg!(windows) { "\"gosper glider gun\"" } else { "'gosper glider gun'" };
    life("gosper glider gun").fails(2, &format!("quotes around a name with spaces: {name}"));
    life("run glider 100").fails(2, "write -g 100");
    life("run glider out.rle").fails(2, "put -o before it");
    life("glider block").fails(2, "the game takes 1 pattern");
}

#[test]
fn suggested_words_are_quoted_for_the_shell() {
    life("run glider 1;date").fails(2, &with_native_quotes("write -g '1;date'"));
    life("run glider --rule R2,C0,S2-3,B3, N*")
        .fails(2, &with_native_quotes("--rule 'R2,C0,S2-3,B3,N*'"));
}

#[test]
fn a_usage_error_repeats_no_control_characters() {
    let lines =
        ["run glider -g", "run glider --to", "search --seed", "search", "completions", "help"];
    for line in lines {
        for word in ["x\x1b]0;title\x07\r\u{9b}2J\nforged", "--x\x1b[2J\x08\nforged"] {
            let outcome = life(line).arg(word).variable("NO_COLOR", "1").outcome();
            assert_eq!(outcome.status, Some(2), "{line}");
            let said = outcome.stderr.replace("\nforged", "\0").replace('\n', "");
            assert!(!said.contains(char::is_control), "{line}: {said:?}");
        }
    }
}

#[test]
fn an_option_of_another_command_is_traced_to_it() {
    life("glider -o x.rle").fails(2, "`-o` is not an option of the game; it belongs to `life run`");
    life("--delay 5 run glider").fails(2, "it belongs to the game and `life render`");
    life("run glider -o x.png").fails(2, "life render");
    life("run glider --evry 5").fails(2, "--every");
}

#[test]
fn an_unknown_option_is_answered_by_its_meaning() {
    let lines = [
        ("--speed 10", "did you mean `--delay MS`?"),
        ("glider -fps=10", "did you mean `--delay MS`?"),
        ("--random --wrap", "did you mean `--edges wrap`?"),
        ("view --color", "did you mean `--colours age`?"),
        ("--color", "`--colours age` belongs to `life view`, `life window` and `life render`"),
        ("render glider --colors age --title x", "did you mean `--caption TEXT`?"),
        ("window --speed 3", "+ and - change the speed"),
        ("glider 10 10", "`life transform glider --place 10,10`"),
        ("--list", "did you mean `life patterns`?"),
        ("glider --window", "did you mean `life window`?"),
        ("--delai 5", "--delay"),
        ("--frobnicate", "--help"),
    ];
    for (line, advice) in lines {
        life(line).fails(2, advice);
        assert!(!life(line).outcome().stderr.contains("'-- "), "{line}");
    }
}

#[test]
fn the_name_of_a_kind_leads_to_its_list() {
    life("run random").fails(1, "did you mean --random?");
    life("oscillator").fails(1, "(see `life patterns oscillator`)");
}

#[test]
fn an_option_that_does_nothing_says_so() {
    let folder = TempDir::new().unwrap();
    let picture = |name| format!("render glider -o {}", folder.path().join(name).display());
    // The option, a line in which it is idle, and one in which it is not.
    let cases = [
        ("--width 9", "run glider", "run glider --edges wrap"),
        ("--height 9", "identify block --edges infinite", "block -g 0"),
        ("--seed 1", "run", "run --random"),
        ("--density 0.1", "-g 0", "-g 0 --random --seed 1"),
        ("--every 2", "run glider", "run glider --until 4"),
        ("--engine tile", "run glider", "run glider -g 1"),
        ("--width 9", "compare glider block", "compare glider --random --seed 1 --height 9"),
        ("--seed 1", "find block", "find block --random"),
        ("--details", "identify block --json", "identify block"),
        ("--step 2", &picture("a.svg"), &picture("a.png --colours age")),
        ("--delay 50", &picture("a.png"), &picture("a.gif")),
    ];
    for (option, idle, busy) in cases {
        let warnings = |line| life(&format!("{line} {option}")).input("1 1").warnings();
        let name = option.split(' ').next().unwrap();
        assert!(warnings(idle).starts_with(&format!("warning: {name} does nothing")), "{idle}");
        assert!(!warnings(busy).contains("does nothing"), "{busy}");
    }
}

#[test]
fn threads_are_never_idle_since_reading_uses_them() {
    for line in ["run", "run -g 1 --engine hash", "run -g 1 --engine sparse", "transform --turn 90"]
    {
        assert_eq!(life(&format!("{line} --threads 2")).input("3o!").warnings(), "", "{line}");
    }
}

#[test]
fn a_word_for_a_number_gets_the_range_of_its_option() {
    life("run glider --threads two").fails(2, "a whole number from 1 to 1,024");
    life("run glider -g 4 --every two").fails(2, "a whole number from 1 up");
}

#[test]
fn a_vector_level_is_named_in_either_case() {
    let run = |level| life("run glider -g 4").variable("LIFE_VECTORS", level);
    assert_eq!(run("Portable").json()["population"], 5);
    run("sse").fails(2, "portable");
}

#[cfg(not(feature = "window"))]
#[test]
fn without_the_window_its_command_says_so() {
    life("window glider").fails(1, "this build has no window");
}

#[test]
fn rle_whose_dollars_the_shell_took_gets_a_warning() {
    for eaten in ["boboo!", "2oo!", "bo!", "x = 3, y = 3\nboboo!"] {
        assert!(life("run -c").arg(eaten).warnings().contains("single quotes"), "{eaten}");
    }
    for whole in ["3o!", "2ob2o!", "oo$oo!", "bo$2bo$3o!"] {
        assert_eq!(life("run -c").arg(whole).warnings(), "", "{whole}");
    }
    assert_eq!(life("run").input("boboo!").warnings(), "");
}

#[test]
fn a_rule_in_two_words_is_shown_as_one() {
    for line in ["run glider --rule B3 S23", "--rule B3 S23", "identify --rule=B3 /S23 glider"] {
        life(line).fails(2, "as one word: --rule B3/S23");
    }
    life("run glider --rule Life History").fails(2, "--rule LifeHistory");
    life("run glider --rule B3/S23 4").fails(2, "write -g 4");
    assert_eq!(life("run --rule B3 glider").json()["rule"], "B3/S");
}

#[test]
fn a_name_with_a_false_placeholder_gets_a_warning() {
    let folder = TempDir::new().unwrap();
    let warnings =
        |name| life("run glider -g 2 --every 1 -o").arg(name).inside(folder.path()).warnings();
    for name in ["g-{GEN}.rle", "g-{n}.rle", "g-%03d.rle"] {
        assert!(warnings(name).contains("only {gen} stands for"), "{name}");
    }
    assert_eq!(warnings("g-{gen}.rle") + &warnings("g.rle"), "");
}

#[test]
fn the_first_word_of_a_name_suggests_the_name() {
    life("identify pi").fails(1, "pi-heptomino");
}
