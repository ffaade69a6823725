//! `life window`: the controller, in a graphical window.

mod draw;
mod events;
mod libraries;

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::Arc;

use arboard::Clipboard;
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::controller::{Controller, Input, Opening, Optics, Wake};
use crate::render::theme::Theme;
use crate::system::Failure;
use draw::Painter;
use events::{Request, Translator};

const OPTICS: Optics = Optics {
    scales: &[1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64],
    largest_fit: 24,
    for_editing: 8,
    snaps: false,
};

const SIZE: LogicalSize<u32> = LogicalSize::new(1000, 700);
const SMALLEST: LogicalSize<u32> = LogicalSize::new(320, 200);

const ADVICE: &str = "`life view` does the same in the terminal";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub(crate) fn open(opening: Opening, theme: Theme) -> Result<(), Failure> {
    let missing = libraries::Missing::find();
    // winit's own message holds a path of its source.
    let event_loop = if missing.would_panic() { None } else { EventLoop::new().ok() };
    let event_loop = event_loop.ok_or_else(|| {
        let cause =
            missing.message().unwrap_or("there is no display to open a window on".to_owned());
        Failure::Failed(format!("{cause}; {ADVICE}"))
    })?;
    let proxy = event_loop.create_proxy();
    let wake = Arc::new(move || proxy.send_event(()).unwrap_or(()));
    let mut application =
        Application { opening: Some((opening, theme, wake)), face: None, outcome: Ok(()) };
    let ended = event_loop
        .run_app(&mut application)
        .map_err(|_| "the connection to the display was lost".into());
    application
        .outcome
        .and(ended)
        .map_err(|error| Failure::Failed(format!("the window failed: {error}; {ADVICE}")))
}

/// A window can be made only once the event loop runs.
struct Application {
    opening: Option<(Opening, Theme, Wake)>,
    face: Option<Face>,
    outcome: Outcome,
}

struct Face {
    window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
    controller: Controller,
    theme: Theme,
    translator: Translator,
    /// Kept open, because under X11 what was copied lives in this process.
    clipboard: Option<Clipboard>,
}

impl Face {
    fn new(
        event_loop: &ActiveEventLoop,
        opening: Opening,
        theme: Theme,
        wake: Wake,
    ) -> Outcome<Self> {
        let title =
            opening.document.name().map_or("life".to_owned(), |name| format!("{name} - life"));
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(SIZE)
            .with_min_inner_size(SMALLEST);
        let window =
            Rc::new(event_loop.create_window(attributes).map_err(|_| "the display refused it")?);
        let surface = Surface::new(&Context::new(Rc::clone(&window))?, Rc::clone(&window))?;
        let controller = Controller::new(
            opening,
            &OPTICS,
            Painter::new(window.inner_size(), window.scale_factor(), theme).pixels_for_cells(),
            wake,
        )?;
        Ok(Self {
            window,
            surface,
            controller,
            theme,
            translator: Translator::default(),
            clipboard: None,
        })
    }

    fn draw(&mut self) -> Outcome {
        let size = self.window.inner_size();
        let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        let painter = Painter::new(size, self.window.scale_factor(), self.theme);
        self.controller.resize(painter.pixels_for_cells());
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        painter.screen(&self.controller, &mut buffer);
        self.window.pre_present_notify();
        Ok(buffer.present()?)
    }

    fn with_clipboard<T>(
        &mut self,
        act: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok);
        let outcome = clipboard.and_then(|clipboard| act(self.clipboard.insert(clipboard)));
        outcome
            .inspect_err(|error| self.controller.tell(format!("cannot use the clipboard: {error}")))
            .ok()
    }

    fn handle(&mut self, event: &WindowEvent) {
        let input = match self.translator.translate(event) {
            Some(Request::Input(input)) => Some(input),
            Some(Request::Paste) => self.with_clipboard(Clipboard::get_text).map(Input::Paste),
            None => return,
        };
        if input.is_none_or(|input| self.controller.handle(input)) {
            self.window.request_redraw();
        }
    }
}

impl Application {
    fn fail_on(&mut self, outcome: Outcome, event_loop: &ActiveEventLoop) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((opening, theme, wake)) = self.opening.take() {
            let outcome =
                Face::new(event_loop, opening, theme, wake).map(|face| self.face = Some(face));
            self.fail_on(outcome, event_loop);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.face.iter().for_each(|face| face.window.request_redraw());
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(face) = &mut self.face else { return };
        match event {
            WindowEvent::RedrawRequested => {
                face.controller.update();
                let outcome = face.draw();
                self.fail_on(outcome, event_loop);
            }
            WindowEvent::Resized(_) => face.window.request_redraw(),
            event => face.handle(&event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(face) = &mut self.face else { return };
        face.controller.update();
        if let Some(text) = face.controller.take_clipboard() {
            face.with_clipboard(|clipboard| clipboard.set_text(text));
        }
        if face.controller.exit().is_some() {
            event_loop.exit();
        }
        event_loop.set_control_flow(
            face.controller.deadline().map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.face = None;
    }
}
