//! Taking over the terminal, and giving it back however the program ends or is suspended.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::interrupt::{self, Catch};
use super::{console, rescue, streams};

const PANIC_STATUS: i32 = 101;
const HANG_UP_CHECK: Duration = Duration::from_secs(3);

/// The escape codes that set a terminal up, and those that undo them.
#[derive(Clone, Copy)]
pub(crate) struct Modes {
    pub enter: &'static str,
    pub leave: &'static str,
    pub reads: Reads,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reads {
    Nothing,
    Keys,
    KeysMouseAndPastes,
}

pub(crate) enum Event {
    Input(event::Event),
    CtrlC,
    /// The screen's size or content is no longer what was drawn.
    Redraw,
    /// Sent by another thread that has news.
    Wake,
}

/// The modes in force. Whoever draws holds this lock, so that no frame follows a restore.
static ACTIVE: Mutex<Option<Modes>> = Mutex::new(None);

fn active() -> MutexGuard<'static, Option<Modes>> {
    ACTIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Modes {
    fn enter(self) -> io::Result<()> {
        streams::enable_escape_codes();
        if self.reads != Reads::Nothing {
            enable_raw_mode()?;
        }
        if self.reads == Reads::KeysMouseAndPastes {
            report_mouse_and_pastes(true)?;
        }
        io::stdout().write_all(self.enter.as_bytes())?;
        io::stdout().flush()
    }

    /// A terminal that fails here is gone, and needs no restoring.
    fn leave(self) {
        if self.reads == Reads::KeysMouseAndPastes {
            let _ = report_mouse_and_pastes(false);
        }
        let _ = disable_raw_mode();
        let _ = io::stdout().write_all(self.leave.as_bytes()).and_then(|()| io::stdout().flush());
    }
}

/// Clicks and drags, where crossterm's own command would also ask for every move.
#[cfg(unix)]
fn report_mouse_and_pastes(is_on: bool) -> io::Result<()> {
    let switch = if is_on { 'h' } else { 'l' };
    write!(io::stdout(), "\x1b[?1002{switch}\x1b[?1006{switch}\x1b[?2004{switch}")
}

/// A console has no mode for pastes; [`console::burst`] finds them.
#[cfg(windows)]
fn report_mouse_and_pastes(is_on: bool) -> io::Result<()> {
    match is_on {
        true => crossterm::execute!(io::stdout(), event::EnableMouseCapture),
        false => crossterm::execute!(io::stdout(), event::DisableMouseCapture),
    }
}

pub(crate) struct Terminal {
    events: Receiver<Event>,
    sender: Sender<Event>,
    _interrupt: Catch,
}

impl Terminal {
    pub(crate) fn open(modes: Modes) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let _interrupt = interrupt::on_arrival(|| {
            restore();
            rescue::save();
        })?;
        let terminal = Self { events, sender, _interrupt };
        #[cfg(unix)]
        watch_signals(terminal.sender())?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // The panicking thread may be the one that holds the lock.
            if let Some(modes) = ACTIVE.try_lock().map_or(Some(modes), |mut active| active.take()) {
                modes.leave();
            }
            report(panic);
            rescue::save();
            // No thread can go on without the one that panicked.
            std::process::exit(PANIC_STATUS);
        }));
        active().insert(modes).enter()?;
        if modes.reads != Reads::Nothing {
            let sender = terminal.sender();
            thread::Builder::new().spawn(move || {
                let _ = read_keys(&sender);
                sender.send(Event::CtrlC)
            })?;
        }
        Ok(terminal)
    }

    pub(crate) fn sender(&self) -> Sender<Event> {
        self.sender.clone()
    }

    pub(crate) fn draw(&self, draw: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let active = active();
        if active.is_some() { draw() } else { Ok(()) }
    }

    /// Sleeps until there is an event, or until the deadline if there is one.
    pub(crate) fn next_event(&self, deadline: Option<Instant>) -> Option<Event> {
        match deadline {
            Some(deadline) => {
                self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.events.recv().ok(),
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if let Some(modes) = active().take() {
        modes.leave();
    }
}

/// Returns when the terminal is gone, which no signal tells if SIGHUP is ignored.
fn read_keys(sender: &Sender<Event>) -> io::Result<()> {
    while streams::has_keyboard() {
        while let Some(input) = next_input(HANG_UP_CHECK)? {
            let inputs =
                if cfg!(windows) { console::burst(input, next_input)? } else { vec![input] };
            inputs.into_iter().filter_map(translate).for_each(|event| drop(sender.send(event)));
        }
    }
    Ok(())
}

/// Passes over what only a Windows console reports: released keys, and moves with no button down.
fn next_input(wait: Duration) -> io::Result<Option<event::Event>> {
    let deadline = Instant::now() + wait;
    while event::poll(deadline.saturating_duration_since(Instant::now()))? {
        match event::read()? {
            event::Event::Key(key) if key.kind == KeyEventKind::Release => {}
            event::Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => {}
            input => return Ok(Some(input)),
        }
    }
    Ok(None)
}

/// Raw mode turns the keys that send signals into plain keys; this gives them their meaning back.
fn translate(input: event::Event) -> Option<Event> {
    match input {
        event::Event::Key(KeyEvent {
            code: KeyCode::Char('c'),
            modifiers: KeyModifiers::CONTROL,
            ..
        }) => Some(Event::CtrlC),
        #[cfg(unix)]
        event::Event::Key(KeyEvent {
            code: KeyCode::Char('z'),
            modifiers: KeyModifiers::CONTROL,
            ..
        }) => {
            let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
            None
        }
        // On Unix the signal is watched from before the first frame, which this thread is not.
        event::Event::Resize(..) => cfg!(not(unix)).then_some(Event::Redraw),
        input => Some(Event::Input(input)),
    }
}

/// Follows the signals that resize or stop the program.
#[cfg(unix)]
fn watch_signals(sender: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGQUIT, SIGTSTP, SIGWINCH};

    let stops = [SIGQUIT, SIGTSTP].into_iter().filter(|&signal| !super::native::is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(stops.chain([SIGWINCH]))?;
    thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            if signal != SIGWINCH {
                let active = active();
                active.map(Modes::leave);
                // This returns only when a suspended program is continued.
                let _ = signal_hook::low_level::emulate_default_handler(signal);
                let _ = active.map(Modes::enter);
            }
            let _ = sender.send(Event::Redraw);
        }
    })?;
    Ok(())
}
