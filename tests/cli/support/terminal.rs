//! A pseudo-terminal with a shell command in it, and the screen that the command draws.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;
use vt100::{MouseProtocolMode, Parser, Screen};

use super::{LIFE, eventually};

pub const ESCAPE: &str = "\x1b";
pub const CTRL_C: &str = "\x03";

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    display: Arc<Mutex<Display>>,
    modes_at_start: String,
    pub folder: TempDir,
}

struct Display {
    parser: Parser,
    bytes: Vec<u8>,
    is_closed: bool,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { cols, rows, pixel_width: 0, pixel_height: 0 }
}

impl Terminal {
    pub fn run(script: &str) -> Self {
        Self::sized(script, 80, 24)
    }

    pub fn sized(script: &str, columns: u16, rows: u16) -> Self {
        let (pair, folder) =
            (native_pty_system().openpty(size(columns, rows)).unwrap(), TempDir::new().unwrap());
        let modes_at_start = format!("{:?}", pair.master.get_termios().unwrap());
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", script]);
        command.cwd(folder.path());
        command.env_clear();
        let programs = Path::new(LIFE).parent().unwrap().display();
        command.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
        command.env("TERM", "xterm-256color");
        command.env("LANG", "C.UTF-8");
        let child = pair.slave.spawn_command(command).unwrap();

        let parser = Parser::new(rows, columns, 0);
        let display = Arc::new(Mutex::new(Display { parser, bytes: Vec::new(), is_closed: false }));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), display.clone());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = output.read(&mut buffer) {
                let mut display = shared.lock().unwrap();
                display.parser.process(&buffer[..count]);
                display.bytes.extend(&buffer[..count]);
            }
            shared.lock().unwrap().is_closed = true;
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { master: pair.master, keyboard, child, display, modes_at_start, folder }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.display.lock().unwrap().parser.screen_mut().set_size(rows, columns);
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn screen(&self) -> Screen {
        self.display.lock().unwrap().parser.screen().clone()
    }

    /// Everything written so far, escape codes included.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.display.lock().unwrap().bytes).into_owned()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Screen) -> bool) -> &mut Self {
        let seen = eventually(|| holds(&self.screen()).then_some(()));
        assert!(seen.is_some(), "waited for {what} in:\n{}", self.screen().contents());
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    #[track_caller]
    pub fn drops(&mut self, text: &str) -> &mut Self {
        self.until(&format!("the end of {text}"), |screen| !screen.contents().contains(text))
    }

    /// Waits for the exit status, and checks that the terminal is as it was found.
    #[track_caller]
    pub fn ends_with(&mut self, status: u32) -> &mut Self {
        let end = eventually(|| self.child.try_wait().unwrap()).map(|end| end.exit_code());
        assert_eq!(end, Some(status), "{}", self.screen().contents());
        eventually(|| self.display.lock().unwrap().is_closed.then_some(())).unwrap();
        self.is_restored()
    }

    #[track_caller]
    pub fn is_restored(&mut self) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.hide_cursor() && !screen.alternate_screen() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.modes_at_start);
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
        }
    }
}
