//! Plays the game: as plain frames in a pipe, or drawn in place with keys in a terminal.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{Event as Input, KeyCode};

use super::{Game, status};
use crate::system::terminal::{Event, Modes, Reads, Terminal};
use crate::system::{Failure, streams};

const SLOWEST: Duration = Duration::from_secs(8);

pub(crate) fn plain(mut game: Game, delay: Duration) -> Result<(), Failure> {
    let mut out = streams::unbuffered_stdout()?;
    let mut separator = "";
    loop {
        let frame = game.view.frame(game.world.symbols(), "\n");
        out.write_all((separator.to_owned() + &frame).as_bytes())?;
        if let Some(ending) = game.last_words() {
            return Ok(writeln!(out, "{ending}")?);
        }
        let shown = Instant::now();
        game.step()?;
        thread::sleep(delay.saturating_sub(shown.elapsed()));
        separator = "\n";
    }
}

/// `is_terminal` is false when escape codes were asked for in a pipe, where there are no keys.
pub(crate) fn in_place(game: Game, delay: Duration, is_terminal: bool) -> Result<(), Failure> {
    // Hide the cursor and clear the screen, but not the scrollback; at the end, step below the status line.
    let modes = |reads| Modes { enter: "\x1b[?25l\x1b[2J", leave: "\x1b[?25h\r\n", reads };
    let reads = if is_terminal && streams::has_keyboard() { Reads::Keys } else { Reads::Nothing };
    let out = streams::unbuffered_stdout()?;
    let ending = Player {
        terminal: Terminal::open(modes(reads))?,
        out,
        game,
        delay,
        is_paused: false,
        is_terminal,
    }
    .play()?;
    ending.map_or(Ok(()), |ending| Ok(writeln!(io::stdout(), "{ending}")?))
}

struct Player {
    terminal: Terminal,
    out: Box<dyn Write>,
    game: Game,
    delay: Duration,
    is_paused: bool,
    is_terminal: bool,
}

impl Player {
    /// Gives the game's last words, or `None` if the user quit.
    fn play(mut self) -> Result<Option<String>, Failure> {
        loop {
            self.draw("")?;
            if let Some(ending) = self.game.last_words() {
                return Ok(Some(ending));
            }
            if !self.wait_for_next_frame()? {
                return Ok(None);
            }
            self.game.step()?;
        }
    }

    /// Answers keys meanwhile, and says whether to go on.
    fn wait_for_next_frame(&mut self) -> Result<bool, Failure> {
        let shown = Instant::now();
        while let Some(event) =
            self.terminal.next_event((!self.is_paused).then(|| shown + self.delay))
        {
            match event {
                Event::CtrlC => return Err(Failure::Interrupted),
                Event::Redraw => self.draw("\x1b[H\x1b[J")?,
                Event::Input(Input::Key(key)) => {
                    match key.code {
                        KeyCode::Esc | KeyCode::Char('q' | 'Q') => return Ok(false),
                        KeyCode::Char('n') => {
                            self.is_paused = true;
                            break;
                        }
                        KeyCode::Char(' ') => self.is_paused = !self.is_paused,
                        KeyCode::Char('+' | '=') => {
                            self.delay = Duration::from_millis(self.delay.as_millis() as u64 / 2)
                        }
                        KeyCode::Char('-' | '_') => {
                            self.delay = (2 * self.delay)
                                .clamp(Duration::from_millis(1), self.delay.max(SLOWEST))
                        }
                        _ => continue,
                    }
                    self.draw("")?;
                }
                _ => {}
            }
        }
        Ok(true)
    }

    fn draw(&mut self, prefix: &str) -> io::Result<()> {
        let size = self.is_terminal.then(streams::terminal_size).flatten();
        let (columns, rows) = size.map_or((usize::MAX, usize::MAX), |(columns, rows)| {
            (columns.into(), usize::from(rows) - 1)
        });
        let frame = self.game.view.cut_to(columns, rows).frame(self.game.world.symbols(), "\r\n");
        let status = status::lines(&self.game, self.delay, self.is_paused, (columns, rows));
        let screen = format!("{prefix}\x1b[H{frame}{}\x1b[K", status.join("\x1b[K\r\n"));
        self.terminal.draw(|| self.out.write_all(screen.as_bytes()).and_then(|()| self.out.flush()))
    }
}
