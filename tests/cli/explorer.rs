//! `life view`, driven through a terminal.

use std::process::Command;

use vt100::{Color, Screen};

use crate::support::guns::two_guns;
use crate::support::terminal::{CTRL_C, ESCAPE, Terminal};
use crate::support::{Cells, at_origin, cells, life};

const GLIDER: &str = "1 0, 2 1, 0 2, 1 2, 2 2";

fn open(arguments: &str) -> Terminal {
    let mut terminal = Terminal::run(&format!("exec life view {arguments}"));
    terminal.shows("generation 0 ");
    terminal
}

/// The cells drawn with `glyph`, at the zoom where each is two characters wide.
fn drawn(screen: &Screen, glyph: char) -> Cells {
    let rows = screen.rows(0, u16::MAX).zip(0..);
    let marks = rows.flat_map(|(row, y)| {
        let columns = row.chars().zip(0..).filter(|&(found, _)| found == glyph);
        Vec::from_iter(columns.map(|(_, x)| (x, y)))
    });
    marks.map(|(x, y)| (x / 2, y)).collect()
}

/// The press and release of the left button, with a drag between them.
fn drag((x, y): (u16, u16), (to_x, to_y): (u16, u16)) -> String {
    format!("\x1b[<0;{x};{y}M\x1b[<32;{to_x};{to_y}M\x1b[<0;{to_x};{to_y}m")
}

fn click(x: u16, y: u16) -> String {
    format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
}

fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[test]
fn it_opens_paused_and_steps_both_ways() {
    let mut terminal = open("glider");
    terminal.shows("population 5  paused");
    let start = drawn(&terminal.screen(), '█');
    assert_eq!(at_origin(&start), cells(GLIDER));
    let moved: Cells = start.iter().map(|(x, y)| (x + 1, y + 1)).collect();
    terminal.press("nnnn").shows("generation 4 ");
    terminal.until("a glider one cell on", |screen| drawn(screen, '█') == moved);
    terminal.press("b").shows("generation 3 ").press("r").shows("generation 0 ");
    terminal.until("the first glider", |screen| drawn(screen, '█') == start);
    terminal.press(" ").shows("playing").drops("generation 0 ").press(ESCAPE).ends_with(0);
}

#[test]
fn a_burst_of_keys_is_answered_to_the_last() {
    open("glider").press(&("f".repeat(3000) + "?")).shows("Keys");
}

#[test]
fn it_steps_back_after_a_long_jump() {
    let mut terminal = open("r-pentomino");
    terminal.press("g1e9\r").shows("generation 1000000000  population 116");
    terminal.press("b").shows("generation 999999999  population 116");
    terminal.press("f").shows("zoom 1:2^").press("q").ends_with(0);
}

#[test]
fn escape_cancels_a_jump() {
    let mut terminal =
        open("--random --seed 1 --width 500 --height 500 --edges wrap --rule 34Life");
    terminal.press("g1e15\r").shows("going to").press(ESCAPE).shows("jump cancelled");
    terminal.press("?").shows("Keys").press(ESCAPE).drops("Keys").press("q").ends_with(0);
}

#[test]
fn the_mouse_pans_and_zooms() {
    let mut terminal = open("glider");
    let moved: Cells = drawn(&terminal.screen(), '█').iter().map(|(x, y)| (x + 5, y + 2)).collect();
    terminal.press(&drag((11, 5), (21, 7)));
    terminal.until("a dragged glider", |screen| drawn(screen, '█') == moved);
    terminal.press("\x1b[<65;40;12M").shows("zoom 2:1").press("[").shows("zoom 1:1");
    let is_braille = |glyph| ('\u{2801}'..='\u{28ff}').contains(&glyph);
    terminal.until("braille", |screen| screen.contents().contains(is_braille));
}

#[test]
fn a_drawing_is_undone_redone_and_saved() {
    let mut terminal = open("");
    terminal.press("e").shows("editing").press(&drag((41, 12), (45, 12))).shows("population 3 ");
    terminal.press(&click(61, 5)).shows("population 4 ").press("z").shows("population 3 ");
    terminal.press("z").shows("population 0 ").press("Z").shows("population 3 ");
    terminal.press("i").shows("period 2").press(ESCAPE).drops("period 2");
    terminal.press("s").shows("Save as").press("\x15row.cells\r").shows("saved");
    terminal.press(ESCAPE).drops("editing").press("q").ends_with(0);
    let saved = life("run").arg(terminal.folder.path().join("row.cells")).cells();
    assert_eq!(saved, cells("0 0, 1 0, 2 0"));
}

#[test]
fn unsaved_work_is_not_lost_without_a_question() {
    let mut terminal = open("");
    terminal.press(&paste("x = 3, y = 3\rbo$2bo$3o!")).shows("population 5 ").shows("unsaved");
    terminal.press(CTRL_C).shows("Quit without saving?").press("n").drops("Quit without");
    terminal.press("q").shows("Quit without saving?").press("y").ends_with(0);
}

/// Two cells, which die at once.
fn draw_a_domino() -> Terminal {
    let mut terminal = open("");
    terminal.press("e\rl\r").shows("population 2 ").press(ESCAPE).drops("editing");
    terminal
}

fn holds_a_domino(terminal: &Terminal, name: &str) -> bool {
    at_origin(&life("run").arg(terminal.folder.path().join(name)).cells()) == cells("0 0, 1 0")
}

#[test]
fn a_saved_drawing_is_not_replaced_by_a_later_generation_without_a_question() {
    let mut terminal = draw_a_domino();
    terminal.press("s").shows("generation 0, population 2");
    terminal.press("two\r").shows("saved two.rle").press("nn").shows("generation 2 ");
    terminal.press("s").shows("● generation 2 as shown, population 0").press("\r");
    terminal.shows("two.rle holds generation 0 as edited").press("n").drops("two.rle holds");
    assert!(holds_a_domino(&terminal, "two.rle"));
    terminal.press("s").shows("○ generation 0").press("\x07").shows("● generation 0 as edited");
    terminal.press("copy\r").shows("saved copy.rle").press("q").ends_with(0);
    assert!(holds_a_domino(&terminal, "copy.rle"));
}

#[test]
fn saving_on_the_way_out_keeps_the_drawing() {
    let mut terminal = draw_a_domino();
    terminal.press("nn").shows("generation 2 ").press("slater\r").shows("saved later.rle");
    terminal.press("q").shows("Quit without saving?").press("s").shows("● generation 0 as edited");
    terminal.press("two\r").ends_with(0);
    assert!(holds_a_domino(&terminal, "two.rle"));
}

#[test]
fn starting_afresh_and_opening_are_undone() {
    let mut terminal = draw_a_domino();
    terminal.press("Xy").shows("population 0 ").press("opulsar\r").shows("population 48 ");
    terminal.press("z").shows("population 0 ").press("z").shows("population 2 ");
    terminal.press("qs").shows("Save as").press("two\r").ends_with(0);
    assert!(holds_a_domino(&terminal, "two.rle"));
}

#[test]
fn a_built_in_pattern_is_turned_and_placed() {
    let mut terminal = open("");
    terminal.press("/blinker").shows("the smallest").press("\r").shows("t turn");
    terminal.press("t\r").shows("unsaved").press("sturned.txt\r").shows("saved turned.txt");
    let saved = life("run").arg(terminal.folder.path().join("turned.txt")).cells();
    let turned = life("run blinker -g 1").cells();
    assert_eq!(at_origin(&saved), at_origin(&turned));
}

#[test]
fn copying_goes_through_the_terminal() {
    let mut terminal = open("glider");
    assert!(terminal.press("y").shows("copied").output().contains("\x1b]52;c;"));
}

#[test]
fn a_copy_too_large_for_the_terminal_is_not_called_copied() {
    let mut terminal = open("--random --seed 1 --width 1200 --height 1200");
    terminal.press("y").shows("other programs cannot: 1.1 MB");
    assert!(!terminal.output().contains("\x1b]52;") && !terminal.output().contains("copied"));
}

#[test]
fn two_guns_are_built_run_saved_and_reopened_by_keyboard() {
    let mut terminal = open("gosper");
    terminal.press("ay").shows("copied 36 cells").press("pmLLLLLhhh").shows("36x9 at 50, 2");
    terminal.press("\r").shows("population 72 ").press(" ").drops("generation 0 ");
    terminal.press("g600\r").shows("generation 600 ").press("sguns\r").shows("saved guns.rle");
    terminal.press("X").shows("without saving?").press("y").shows("population 0 ");
    terminal.press("ogu\t").shows("> guns.rle");
    terminal.press("\r").shows("generation 600 ").press("i").shows("period 60");
    assert_eq!(life("run").arg(terminal.folder.path().join("guns.rle")).cells(), two_guns(600));
}

#[test]
fn a_file_that_is_dropped_on_the_terminal_is_opened() {
    let mut terminal = open("glider");
    let path = terminal.folder.path().join("a row.rle");
    std::fs::write(&path, "7o!").unwrap();
    terminal
        .press(&paste(&format!("'{}' ", path.display())))
        .shows("population 7 ")
        .shows("a row.rle");
}

#[test]
fn the_mouse_selects_and_the_hints_are_buttons() {
    let mut terminal = open("glider");
    let click_on = |terminal: &mut Terminal, text: &str| {
        let screen = terminal.shows(text).screen();
        let column = screen.rows(0, 80).last().unwrap().find(text).unwrap();
        terminal.press(&click(column as u16 + 1, 24));
    };
    click_on(&mut terminal, "v select");
    terminal.press(&drag((31, 8), (50, 16))).shows("selected 10x9");
    click_on(&mut terminal, "m mirror");
    let mirrored = cells("1 0, 0 1, 0 2, 1 2, 2 2");
    terminal.until("a mirrored glider", |screen| at_origin(&drawn(screen, '█')) == mirrored);
}

#[test]
fn the_right_button_opens_a_menu_that_leads_to_a_random_board() {
    let mut terminal = open("");
    let screen = terminal.press("\x1b[<2;30;2M\x1b[<2;30;2m").shows("Fill at random").screen();
    let row = screen.rows(0, 80).position(|row| row.contains("Fill at random")).unwrap();
    terminal.press(&click(35, row as u16 + 1)).drops("population 0 ").drops("Fill at random");
    terminal.press("\t").shows("Save a picture").resize(2, 2).press("jjl").resize(80, 24);
    terminal.shows("Save a picture").press("qq").ends_with(0);
}

#[test]
fn states_have_colours_or_else_characters_of_their_own() {
    let wire = "-c 'x = 3, y = 1, rule = WireWorld\nABC!'";
    for (setting, is_true) in [("COLORTERM=truecolor", true), ("", false)] {
        let mut terminal = Terminal::run(&format!("{setting} life view {wire}"));
        let screen = terminal.shows("██████").screen();
        let colour = |&(x, y): &(i64, i64)| screen.cell(y as u16, 2 * x as u16).unwrap().fgcolor();
        let colours = Vec::from_iter(drawn(&screen, '█').iter().map(colour));
        assert!(colours[0] != colours[1] && colours[1] != colours[2] && colours[0] != colours[2]);
        assert!(colours.iter().all(|colour| matches!(colour, Color::Rgb(..)) == is_true));
    }
    Terminal::run(&format!("NO_COLOR=1 life view {wire}")).shows("██░░▒▒");
    Terminal::run(&format!("life view --ascii {wire}")).shows("##::++");
    Terminal::run("NO_COLOR=1 life view blinker --colours trails")
        .shows("trails")
        .press("n")
        .shows("░░");
}

#[test]
fn a_random_board_fills_the_screen_unless_its_size_or_seed_is_given() {
    open("--random --edges wrap").shows("board 76x40, torus");
    open("--random --edges wrap --seed 1").shows("board 60x20, torus");
}

#[test]
fn a_signal_saves_unsaved_edits_in_a_new_file_and_says_where() {
    for (signal, status) in [("TERM", 143), ("HUP", 129)] {
        let script =
            "echo precious >life-unsaved.rle; sh -c 'echo $$ >pid; exec life view'; exit $?";
        let mut terminal = Terminal::run(script);
        let folder = terminal.shows("generation 0 ").folder.path().to_owned();
        terminal.press(&paste("bo$2bo$3o!")).press("nn").shows("generation 2 ");
        let pid = std::fs::read_to_string(folder.join("pid")).unwrap();
        let kill = format!("kill -{signal} {pid}");
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let said = terminal.ends_with(status).screen().contents();
        let name = said.split("edits are in ").nth(1).and_then(|rest| rest.lines().next()).unwrap();
        assert_eq!(life("run").arg(folder.join(name)).cells(), cells(GLIDER));
        assert_eq!(std::fs::read(folder.join("life-unsaved.rle")).unwrap(), b"precious\n");
    }
}

#[test]
fn it_follows_resizes_down_to_nothing() {
    let mut terminal = open("glider");
    let status_row =
        |screen: &Screen| screen.rows(0, 11).position(|row| row.contains("generation"));
    terminal.resize(120, 40).until("a lower status line", |screen| status_row(screen) == Some(38));
    terminal.resize(2, 2).press("?").resize(60, 30).shows("Keys").press("qq").ends_with(0);
}

#[test]
fn it_draws_without_colour_or_unicode() {
    let mut terminal = Terminal::run("NO_COLOR=1 life view glider --ascii");
    terminal.until("a glider", |screen| at_origin(&drawn(screen, '#')) == cells(GLIDER));
    let screen = terminal.press("?").shows("Keys").screen();
    assert!(terminal.output().is_ascii());
    for cell in (0..24).flat_map(|y| (0..80).map(move |x| (y, x))) {
        let cell = screen.cell(cell.0, cell.1).unwrap();
        assert_eq!((cell.fgcolor(), cell.bgcolor()), (Color::Default, Color::Default));
    }
}

#[test]
fn keys_work_when_the_pattern_was_piped_in() {
    let mut terminal = Terminal::run("echo '3o!' | life view");
    terminal.shows("population 3").press("n").shows("generation 1 ").press("q").ends_with(0);
}

/// In a debug build, F12 panics.
#[test]
#[cfg(debug_assertions)]
fn a_panic_restores_the_terminal_and_can_be_read() {
    open("glider").press("\x1b[24~").ends_with(101).shows("panicked");
}
