//! The game's prompt, in a terminal.

use crate::support::life;
use crate::support::terminal::{CTRL_C, Terminal};

const PROMPT: &str =
    "Enter live cell coordinates (x y), and then press Enter twice to start. Max X=60, Max Y=20:";

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const BACKSPACE: &str = "\x7f";

impl Terminal {
    /// Waits until the line editor wants a line.
    fn prompts(&mut self) -> &mut Self {
        self.until("the prompt", |screen| screen.contents().trim_end().ends_with("\n>"))
    }
}

#[test]
fn a_bad_line_is_explained_and_can_be_mended() {
    let mut terminal = Terminal::sized("life --delay 0", 100, 24);
    terminal.shows(PROMPT).prompts().press("1 1, 2 1\r1 2, l2 2\r");
    terminal.shows("`l2`").shows("type it again").prompts();
    terminal.press(&format!("{UP}{}{BACKSPACE}\r\r", LEFT.repeat(3))).ends_with(0);
    terminal.shows("population 4").shows("No more changes, stopping the game.");
    assert!(terminal.screen().contents().starts_with("##.."));
}

#[test]
fn nothing_starts_a_random_board() {
    let mut terminal = Terminal::sized("life -g 0", 100, 30);
    terminal.shows(PROMPT).shows("random").press("\r").ends_with(0).shows("--seed");
    assert!(terminal.screen().contents().matches('#').count() > 400);
}

#[test]
fn a_newcomer_finds_the_way_to_a_random_board() {
    let mut terminal = Terminal::run("life");
    terminal.shows("to start.\nMax X=60, Max Y=20:\n").prompts();
    for (line, answer) in [
        ("hlep", "did you mean `help`?"),
        ("help", "`life view` or `life window`"),
        ("life view", "are for the shell"),
        ("list", "STILL LIFES: aircraft-carrier"),
        ("patterns guns", "simkin-glider-gun  A gun"),
        ("spaceship", "(see `life patterns spaceship`)"),
        ("life patterns spaceship", "more. Type a name"),
        ("list zebra crossing", "no built-in pattern matches `zebra crossing`"),
        ("glider 10", "give both x and y"),
        ("glider gun", "Added 36 cells"),
        ("life super 5 5", "that pattern runs in LifeSuper"),
        ("randon", "did you mean `random`?"),
    ] {
        let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        terminal.press(&format!("{line}\r"));
        terminal
            .until(answer, |screen| words(&screen.contents()).contains(&words(answer)))
            .prompts();
    }
    terminal.press("Random\r").shows("Space pause").press("q").ends_with(0).shows("--seed");
    assert!(!terminal.output().contains("population 36 "));
}

#[test]
fn a_name_takes_a_place_after_it() {
    let lines = "glider 10 10\rblock at 1, 19\reater 1@57,1\r\r";
    let mut terminal = Terminal::run("life -g 0 > frame");
    terminal.prompts().press("glidr 10 10\r").shows("nearest name is glider").prompts();
    terminal.press(lines).ends_with(0);
    let steps = "glider --place 10,10 --add block@1,19 --add eater-1@57,1 --to coords";
    let expected = life("-g 0").input(life(&format!("transform {steps}")).stdout()).stdout();
    assert_eq!(std::fs::read_to_string(terminal.folder.path().join("frame")).unwrap(), expected);
}

#[test]
fn a_name_adds_its_cells_and_tab_completes_it() {
    let mut terminal = Terminal::run("life -g 0");
    terminal.prompts().press("pulsr\r").shows("pulsar").prompts();
    terminal.press("gosper-glider-g\t\r").shows("Added 36 cells").press("60 20\r\r");
    terminal.ends_with(0).shows("population 37");
}

#[test]
fn a_pattern_brings_its_rule_unless_earlier_cells_have_another() {
    let script = "printf 'x = 2, y = 1, rule = /2/3\\nAB!' > brain.rle; life -g 0";
    Terminal::run(script).prompts().press("brain.rle\r\r").ends_with(0).shows("#+");
    Terminal::run(script).prompts().press("1 1\rbrain.rle\r").shows("earlier cells in B3/S23");
}

#[test]
fn a_later_pattern_never_turns_earlier_states_alive() {
    for (lines, earlier) in [
        ("wireworld\rglider\r", "WireWorld"),
        ("wireworld\rbo$2bo$3o!\r", "WireWorld"),
        ("glider\rwireworld\r", "B3/S23"),
    ] {
        let mut terminal = Terminal::sized("life -g 0", 100, 24);
        terminal.prompts().press(lines).shows(&format!("earlier cells in {earlier}"));
    }
}

#[test]
fn a_pasted_pattern_is_added_and_a_part_of_one_explained() {
    let file = "#N glider\rx = 3, y = 3\rbo$2bo$\r3o!";
    for paste in ["bo$2bo$3o!", file, ".O.\r..O\rOOO"] {
        let mut terminal = Terminal::run("life -g 0");
        terminal.prompts().press(&format!("\x1b[200~{paste}\x1b[201~\r")).shows("Added 5 cells");
        terminal.prompts().press("\r").ends_with(0).shows("population 5");
    }
    for part in ["x = 3, y = 3", "x = 3, y = 3, rule = B3/S23", ".O.", "...", "OOO", "bo$2bo$"] {
        Terminal::run("life")
            .prompts()
            .press(&format!("{part}\r"))
            .shows("only a part of a pattern");
    }
}

#[test]
fn help_explains_and_quit_leaves() {
    let mut terminal = Terminal::run("life");
    terminal.prompts().press("HELP\r").shows("top left").press("1 1\rquit\r").ends_with(0);
    assert!(!terminal.output().contains("generation"));
    Terminal::run("exec life").prompts().press(CTRL_C).ends_with(130);
}

#[test]
fn text_is_wrapped_at_words() {
    let mut terminal = Terminal::sized("life", 40, 24);
    terminal.shows(
        "Enter live cell coordinates (x y), and\nthen press Enter twice to start.\nMax X=60,",
    );
}

#[test]
fn a_cell_outside_the_view_is_noted_at_once_and_one_off_a_board_refused() {
    Terminal::run("life").prompts().press("61 1, 5 5\r").shows("1 cell outside the 60x20 view");
    Terminal::run("life --edges hard").prompts().press("61 1\r").shows("off the board");
}

#[test]
fn a_long_paste_arrives_whole_and_frames_may_go_to_a_file() {
    let row = |y| Vec::from_iter((1..=700).map(|x| format!("{x} {y}"))).join(", ");
    let mut terminal = Terminal::run("life -g 0 --width 700 --height 2 > frames");
    terminal.prompts().press(&format!("\x1b[200~{}\r{}\x1b[201~\r\r", row(1), row(2))).ends_with(0);
    let frames = std::fs::read_to_string(terminal.folder.path().join("frames")).unwrap();
    let full = "#".repeat(700);
    assert_eq!(frames, format!("{full}\n{full}\nReached generation 0, stopping the game.\n"));
}
