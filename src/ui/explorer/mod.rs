//! `life view`: the controller, full screen in a terminal.

mod draw;
mod events;
mod glyphs;

use std::io::{self, BufWriter};
use std::sync::Arc;
use std::time::Instant;

use crossterm::clipboard::CopyToClipboard;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{TerminalOptions, Viewport};

use super::controller::{Controller, Exit, Input, Opening, Optics};
use crate::system::terminal::{Event, Modes, Terminal};
use crate::system::{Failure, streams};
pub(crate) use glyphs::Look;

/// A pixel is a dot of braille, so a half block is two pixels a side.
const OPTICS: Optics =
    Optics { scales: &[1, 2, 4, 8, 16], largest_fit: 4, for_editing: 4, snaps: true };

/// The other screen, a hidden cursor, no wrapping, the mouse's clicks and drags, and marked pastes.
const MODES: Modes = Modes {
    enter: "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h\x1b[?2004h",
    leave: "\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l",
    reads_keys: true,
};

pub(crate) fn explore(opening: Opening, look: Look) -> Result<(), Failure> {
    let terminal = Terminal::open(MODES)?;
    let sender = terminal.sender();
    let wake = Arc::new(move || drop(sender.send(Event::Wake)));
    let mut area = whole_screen();
    let mut controller = Controller::new(opening, &OPTICS, draw::pixels_for_cells(area), wake)?;
    let backend =
        CrosstermBackend::new(BufWriter::with_capacity(1 << 20, streams::unbuffered_stdout()?));
    let mut display = ratatui::Terminal::with_options(
        backend,
        TerminalOptions { viewport: Viewport::Fixed(area) },
    )?;
    let mut must_clear = true;
    loop {
        controller.update();
        let copied = controller.take_clipboard();
        terminal.draw(|| {
            if let Some(text) = copied {
                crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?;
            }
            if std::mem::take(&mut must_clear) {
                display.resize(area)?;
            }
            display.draw(|frame| draw::screen(&controller, look, frame.buffer_mut())).map(drop)
        })?;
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
                    for input in events::translate(event) {
                        controller.handle(input);
                    }
                }
                Event::CtrlC => _ = controller.handle(Input::Close),
                Event::Redraw => {
                    (area, must_clear) = (whole_screen(), true);
                    controller.resize(draw::pixels_for_cells(area));
                }
                Event::Wake => {}
            }
            next = terminal.next_event(Some(Instant::now()));
        }
    }
}

/// A terminal that does not know its size is taken for the usual one.
fn whole_screen() -> Rect {
    let (columns, rows) = crossterm::terminal::size()
        .ok()
        .filter(|&(columns, rows)| columns > 0 && rows > 0)
        .unwrap_or((80, 24));
    Rect::new(0, 0, columns, rows)
}
