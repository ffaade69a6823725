//! `life window` on a virtual X display.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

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
        let folder = tempfile::TempDir::new().unwrap();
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
    fn shows(&self, list: &str) {
        let seen = eventually(|| (self.shape() == cells(list)).then_some(()));
        assert!(seen.is_some(), "waited for {list}, and saw {:?}", self.shape());
    }
}

#[test]
#[ignore = "needs Xvfb, xwd and xdotool"]
fn it_shows_the_cells_steps_and_quits_on_escape() {
    let display = Display::start();
    let mut command = life("window -c bo$2bo$3o!").command();
    command.env("DISPLAY", &display.name).env_remove("WAYLAND_DISPLAY");
    let mut window = Running(command.spawn().unwrap());
    display.shows("1 0, 2 1, 0 2, 1 2, 2 2");
    display.run("xdotool search --name life windowfocus --sync mousemove 100 100");
    display.run("xdotool key n");
    display.shows("0 0, 2 0, 1 1, 2 1, 1 2");
    display.run("xdotool key Escape");
    assert_eq!(eventually(|| window.0.try_wait().unwrap()).unwrap().code(), Some(0));
}
