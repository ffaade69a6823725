//! `life view`: the controller, full screen in a terminal.

mod buffer;
mod clipboard;
mod draw;
mod events;
mod glyphs;
mod look;

use std::io::BufWriter;
use std::sync::Arc;
use std::time::Instant;

use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};

use super::controller::{Controller, Exit, FrontEnd, Input, ScreenKind, Startup};
use crate::geometry::Area;
use crate::system::terminal::{Event, Modes, Reads, Terminal};
use crate::system::{Failure, rescue, streams};
use buffer::Buffer;
use clipboard::TerminalClipboard;
pub(crate) use look::{Colours, Look};

/// A pixel is a dot of braille, so a half block is two pixels a side.
const SCREEN: ScreenKind =
    ScreenKind { scales: &[1, 2, 4, 8, 16], largest_fit: 4, for_editing: 4, is_text: true };

/// The other screen, a hidden cursor, and no wrapping.
const MODES: Modes = Modes {
    enter: "\x1b[?1049h\x1b[?25l\x1b[?7l",
    leave: "\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l",
    reads: Reads::KeysMouseAndPastes,
};

pub(crate) fn explore(startup: Startup, look: Look) -> Result<(), Failure> {
    let terminal = Terminal::open(MODES)?;
    let sender = terminal.sender();
    let wake = Arc::new(move || drop(sender.send(Event::Wake)));
    let mut area = whole_screen();
    let (size, clipboard) = (draw::pixels_for_cells(area, false), Box::new(TerminalClipboard));
    let mut controller =
        Controller::new(startup, FrontEnd { screen: &SCREEN, size, wake, clipboard })?;
    let mut out = BufWriter::with_capacity(1 << 20, streams::unbuffered_stdout()?);
    // `None` while it is unknown what the terminal shows.
    let mut shown: Option<Buffer> = None;
    loop {
        controller.update();
        rescue::hold(controller.unsaved());
        let mut buffer = Buffer::blank(area);
        let targets = draw::screen(&mut controller, look, &mut buffer);
        terminal.draw(|| match &shown {
            Some(shown) => buffer.write_changes(shown, &mut out),
            None => {
                queue!(out, Clear(ClearType::All))?;
                buffer.write_changes(&Buffer::blank(area), &mut out)
            }
        })?;
        shown = Some(buffer);
        match controller.exit() {
            Some(Exit::Quit) => return Ok(()),
            Some(Exit::Closed) => return Err(Failure::Interrupted),
            None => {}
        }
        // All that is waiting is handled before the next frame, so a slow terminal never lags behind.
        let mut next = terminal.next_event(controller.deadline());
        while let Some(event) = next {
            match event {
                Event::Input(event) => {
                    for input in events::translate(event, &targets) {
                        controller.handle(input);
                    }
                }
                Event::CtrlC => controller.handle(Input::Close),
                Event::Redraw => {
                    (area, shown) = (whole_screen(), None);
                    controller.resize(draw::pixels_for_cells(area, controller.shows_graph()));
                }
                Event::Wake => {}
            }
            next = terminal.next_event(Some(Instant::now()));
        }
    }
}

/// The columns and the rows of a random board that fills the screen with half blocks.
pub(crate) fn board_size() -> (u32, u32) {
    let (width, height) = draw::pixels_for_cells(whole_screen(), false);
    let cells = |pixels: i64| (pixels / 2 - 4).max(1) as u32;
    (cells(width), cells(height))
}

/// A terminal that does not know its size is taken for the usual one.
fn whole_screen() -> Area<i64> {
    let (columns, rows) = streams::terminal_size().unwrap_or((80, 24));
    Area::new((0, 0), columns, rows)
}
