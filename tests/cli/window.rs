//! `life window` on a virtual X display.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::support::guns::two_guns;
use crate::support::{Cells, at_origin, cells, eventually, life};

#[test]
fn with_no_display_it_points_to_the_explorer() {
    let end = life("window glider").command().env_clear().output().unwrap();
    assert_eq!(end.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&end.stderr).contains("life view"));
}

#[test]
fn a_library_that_cannot_be_loaded_is_named() {
    let cases = [
        ("DISPLAY", "libxkbcommon-x11.so.0"),
        ("DISPLAY", "libXcursor.so.1"),
        ("WAYLAND_DISPLAY", "libxkbcommon.so.0"),
    ];
    for (variable, library) in cases {
        // An empty file hides the real library, and the display is a path with nothing at it.
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join(library), "").unwrap();
        let mut command = life("window glider").command();
        command.env_clear().env("LD_LIBRARY_PATH", folder.path());
        let end = command.env(variable, folder.path().join("display")).output().unwrap();
        let message = String::from_utf8_lossy(&end.stderr);
        assert_eq!(end.status.code(), Some(1), "{message}");
        assert!(message.contains(library) && message.contains("life view"), "{message}");
    }
}

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Self {
        let options = "-displayfd 1 -screen 0 1280x900x24 -nolisten tcp -noreset".split(' ');
        let mut server = Command::new("Xvfb").args(options).stdout(Stdio::piped()).spawn().unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: Running(server) }
    }

    fn run(&self, line: &str) -> Vec<u8> {
        let (program, arguments) = line.split_once(' ').unwrap();
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).env("DISPLAY", &self.name).output().unwrap().stdout
    }

    /// The shape that the squares in the colour of live cells make.
    fn shape(&self) -> Cells {
        // An XWD file has a header of big-endian words, and its pixels at the end.
        let dump = self.run("xwd -root -silent");
        let word = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (width, height) = (word(4), word(5));
        let pixels = dump[dump.len() - 4 * width * height..].as_chunks::<4>().0;
        let is_live = |at: usize| pixels[at][..3] == [0xcf, 0xf5, 0x8f];
        let corners: Vec<usize> = (width..pixels.len())
            .filter(|&at| is_live(at) && !is_live(at - 1) && !is_live(at - width))
            .collect();
        // A grid line of one pixel parts the squares.
        let pitch =
            corners.first().map_or(1, |&at| (at..).take_while(|&at| is_live(at)).count() + 1);
        let cell = |at: &usize| ((at % width / pitch) as i64, (at / width / pitch) as i64);
        at_origin(&corners.iter().map(cell).collect())
    }

    #[track_caller]
    fn shows(&self, shape: &Cells) {
        let seen = eventually(|| (self.shape() == at_origin(shape)).then_some(()));
        assert!(seen.is_some(), "waited for {shape:?}, and saw {:?}", self.shape());
    }

    #[track_caller]
    fn has_title(&self, title: &str) {
        let found = || self.run("xdotool search --name life getwindowname");
        let seen = eventually(|| (found().trim_ascii() == title.as_bytes()).then_some(()));
        assert!(seen.is_some(), "waited for {title}, and saw {}", found().escape_ascii());
    }

    fn open(&self, arguments: &str, folder: &Path) -> Running {
        let mut command = life(&format!("window {arguments}")).command();
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY");
        let window = Running(command.current_dir(folder).stderr(Stdio::piped()).spawn().unwrap());
        self.run("xdotool search --sync --onlyvisible --name life windowfocus --sync");
        window
    }

    fn click(&self, places: &[Place]) {
        places
            .iter()
            .for_each(|(x, y)| _ = self.run(&format!("xdotool mousemove {x} {y} click 1")));
    }
}

/// A pixel of a new window.
type Place = (u32, u32);

const PLAY: Place = (80, 18);
const SELECT: Place = (365, 18);
const PAN: Place = (440, 18);
const FIT: Place = (510, 18);
const OPEN: Place = (770, 18);
const SAVE: Place = (855, 18);
const MENU: Place = (930, 18);
const MENU_SAVE_PICTURE: Place = (800, 96);
const MENU_ZOOM_OUT: [Place; 3] = [MENU, (800, 338), (600, 360)];
const MENU_START_AFRESH: [Place; 3] = [MENU, (800, 382), (600, 470)];
const MENU_COPY: [Place; 3] = [MENU, (800, 404), (600, 438)];
const MENU_PASTE: [Place; 3] = [MENU, (800, 404), (600, 482)];
const MENU_MIRROR: [Place; 3] = [MENU, (800, 404), (600, 614)];
const END_OF_SCRUBBER: Place = (912, 641);
const AS_SHOWN: Place = (300, 222);
const SAVE_BUTTON: Place = (240, 520);
const SAVE_PICTURE_BUTTON: Place = (240, 494);
const PICTURE_FORMAT_BUTTON: Place = (470, 494);
const YES_BUTTON: Place = (335, 322);
const FIRST_FILE: Place = (240, 220);

#[test]
#[ignore = "needs Xvfb, xwd and xdotool"]
fn it_shows_the_cells_steps_and_quits_on_escape() {
    let (display, folder) = (Display::start(), TempDir::new().unwrap());
    let mut window = display.open("-c bo$2bo$3o!", folder.path());
    display.shows(&cells("1 0, 2 1, 0 2, 1 2, 2 2"));
    display.run("xdotool key n");
    display.shows(&cells("0 0, 2 0, 1 1, 2 1, 1 2"));
    display.run("xdotool key Escape");
    assert_eq!(eventually(|| window.0.try_wait().unwrap()).unwrap().code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb, xwd and xdotool"]
fn a_glider_is_drawn_played_saved_and_exported_by_mouse_from_an_empty_window() {
    let (display, folder) = (Display::start(), TempDir::new().unwrap());
    let _window = display.open("", folder.path());
    let (glider, file) = (cells("1 0, 2 1, 0 2, 1 2, 2 2"), |name| folder.path().join(name));
    // A cell is 24 pixels wide.
    let place = |&(x, y): &(i64, i64)| (476 + 24 * x as u32, 305 + 24 * y as u32);
    display.click(&Vec::from_iter(glider.iter().map(place)));
    display.click(&[PAN]);
    display.shows(&glider);

    display.click(&[PLAY]);
    eventually(|| (display.shape() != glider).then_some(())).unwrap();
    display.click(&[PLAY, END_OF_SCRUBBER]);
    display.shows(&glider);
    display.click(&[SAVE, SAVE_BUTTON]);
    display.has_title("pattern.rle - life");
    assert_eq!(at_origin(&life("run").arg(file("pattern.rle")).cells()), glider);

    display.click(&[MENU, MENU_SAVE_PICTURE, PICTURE_FORMAT_BUTTON, SAVE_PICTURE_BUTTON]);
    let exported = eventually(|| std::fs::read(file("pattern.gif")).ok()).unwrap();
    life("render pattern.rle -g 100 -o rendered.gif").inside(folder.path()).stdout();
    assert!(exported == std::fs::read(file("rendered.gif")).unwrap());
}

#[test]
#[ignore = "needs Xvfb, xwd and xdotool"]
fn two_guns_are_built_run_saved_and_reopened_by_mouse() {
    let (display, folder) = (Display::start(), TempDir::new().unwrap());
    let _window = display.open("gosper", folder.path());
    display.shows(&life("run gosper").cells());
    // Three steps out, a cell is 8 pixels wide.
    display.click(&MENU_ZOOM_OUT.repeat(3));
    display.click(&[SELECT]);
    display.run("xdotool mousemove 340 285 mousedown 1 mousemove 670 380 mouseup 1");
    display.click(&[MENU_COPY, MENU_PASTE, MENU_MIRROR].concat());
    // One click puts the copy down, and one elsewhere drops the selection.
    display.click(&[(504 + 47 * 8, 333), (100, 100), PAN, FIT]);
    display.shows(&two_guns(0));

    let start = display.shape();
    display.click(&[PLAY]);
    eventually(|| (display.shape() != start).then_some(())).unwrap();
    display.click(&[PLAY, END_OF_SCRUBBER]);
    display.shows(&two_guns(100));
    display.click(&[SAVE, AS_SHOWN, SAVE_BUTTON]);
    // The guns were drawn at generation 0, which this file does not hold.
    display.has_title("*pattern.rle - life");
    assert_eq!(life("run").arg(folder.path().join("pattern.rle")).cells(), two_guns(100));

    display.click(&MENU_START_AFRESH);
    display.click(&[YES_BUTTON]);
    display.shows(&Cells::new());
    display.click(&[OPEN, FIRST_FILE, FIRST_FILE]);
    display.shows(&two_guns(100));
}

#[test]
#[ignore = "needs Xvfb, xwd and xdotool"]
fn a_signal_saves_unsaved_edits_and_says_where() {
    let (display, folder) = (Display::start(), TempDir::new().unwrap());
    let mut window = display.open("-c 3o!", folder.path());
    display.shows(&cells("0 0, 1 0, 2 0"));
    display.run("xdotool key a t Escape Escape");
    display.shows(&cells("0 0, 0 1, 0 2"));
    Command::new("sh").args(["-c", &format!("kill {}", window.0.id())]).status().unwrap();
    let said = std::io::read_to_string(window.0.stderr.take().unwrap()).unwrap();
    assert!(said.contains("life-unsaved.rle"), "{said}");
    let saved = life("run").arg(folder.path().join("life-unsaved.rle")).cells();
    assert_eq!(saved, cells("1 -1, 1 0, 1 1"));
}
