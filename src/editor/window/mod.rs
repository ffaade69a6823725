//! `life window`: the controller, in a graphical window.

mod canvas;
mod clipboard;
mod draw;
mod events;
mod icons;
mod layout;
mod libraries;
mod page;
mod surface;
mod toolbar;

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::controller::{Controller, FrontEnd, ScreenKind, Startup, Wake};
use super::targets::Targets;
use crate::picture::render::theme::Theme;
use crate::system::{Failure, rescue};
use clipboard::DesktopClipboard;
use draw::Pointer;
use events::Translator;
use layout::Layout;
use surface::Surface;

const SCREEN: ScreenKind = ScreenKind {
    scales: &[1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64],
    largest_fit: 24,
    for_editing: 4,
    is_text: false,
};

const SIZE: LogicalSize<u32> = LogicalSize::new(1000, 700);
const SMALLEST: LogicalSize<u32> = LogicalSize::new(320, 200);

const ADVICE: &str = "`life view` does the same in the terminal";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub(crate) fn open(startup: Startup) -> Result<(), Failure> {
    let missing = libraries::Missing::find();
    // winit's own message holds a path of its source.
    let event_loop = if missing.would_panic() { None } else { EventLoop::new().ok() };
    let event_loop = event_loop.ok_or_else(|| {
        let cause =
            missing.message().unwrap_or("there is no display to open a window on".to_owned());
        Failure::Failed(format!("{cause}; {ADVICE}"))
    })?;
    let _signals = rescue::on_signals()?;
    let proxy = event_loop.create_proxy();
    let wake = Arc::new(move || proxy.send_event(()).unwrap_or(()));
    let mut application =
        Application { startup: Some((startup, wake)), open: None, outcome: Ok(()) };
    let ended = event_loop
        .run_app(&mut application)
        .map_err(|_| "the connection to the display was lost".into());
    application
        .outcome
        .and(ended)
        .map_err(|error| Failure::Failed(format!("the window failed: {error}; {ADVICE}")))
}

/// The columns and the rows of a random board that fills a new window.
pub(crate) fn board_size() -> (u32, u32) {
    SCREEN.cells_to_edit(Layout::new(SIZE.to_physical(1.0), 1.0, false).pixels_for_cells())
}

/// A window can be made only once the event loop runs.
struct Application {
    startup: Option<(Startup, Wake)>,
    open: Option<OpenWindow>,
    outcome: Outcome,
}

struct OpenWindow {
    window: Rc<Window>,
    surface: Surface,
    controller: Controller,
    theme: Theme,
    translator: Translator,
    /// As last drawn.
    targets: Targets,
    title: String,
}

fn layout_of(window: &Window, has_graph: bool) -> Layout {
    Layout::new(window.inner_size(), window.scale_factor(), has_graph)
}

impl OpenWindow {
    fn new(event_loop: &ActiveEventLoop, startup: Startup, wake: Wake) -> Outcome<Self> {
        let attributes = Window::default_attributes()
            .with_title("life")
            .with_inner_size(SIZE)
            .with_min_inner_size(SMALLEST);
        let window =
            Rc::new(event_loop.create_window(attributes).map_err(|_| "the display refused it")?);
        let surface = Surface::new(&window)?;
        let size = layout_of(&window, false).pixels_for_cells();
        let (clipboard, theme) = (Box::new(DesktopClipboard::default()), startup.theme);
        Ok(Self {
            window,
            surface,
            controller: Controller::new(
                startup,
                FrontEnd { screen: &SCREEN, size, wake, clipboard },
            )?,
            theme,
            translator: Translator::default(),
            targets: Targets::default(),
            title: String::new(),
        })
    }

    fn draw(&mut self) -> Outcome {
        let size = self.window.inner_size();
        let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        if self.title != self.controller.title() {
            self.title = self.controller.title();
            self.window.set_title(&self.title);
        }
        let layout = Layout::new(size, self.window.scale_factor(), self.controller.shows_graph());
        let pixel = self.translator.pointer();
        let hovered_among = |targets: &Targets| {
            pixel.and_then(|pixel| targets.click(pixel, layout.among_cells(pixel)))
        };
        let hovered = hovered_among(&self.targets);
        let pointer = Pointer { pixel, hovered: hovered.clone() };
        self.surface.show((width, height), |pixels| {
            self.targets = draw::frame(&mut self.controller, &layout, self.theme, pointer, pixels);
            self.window.pre_present_notify();
        })?;
        // This frame may have put something else under the pointer.
        if hovered_among(&self.targets) != hovered {
            self.window.request_redraw();
        }
        Ok(())
    }

    fn handle(&mut self, event: &WindowEvent) {
        let layout = layout_of(&self.window, self.controller.shows_graph());
        if let Some(input) = self.translator.translate(event, &layout, &self.targets) {
            self.controller.handle(input);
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
        if let Some((startup, wake)) = self.startup.take() {
            let outcome =
                OpenWindow::new(event_loop, startup, wake).map(|open| self.open = Some(open));
            self.fail_on(outcome, event_loop);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.open.iter().for_each(|open| open.window.request_redraw());
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::RedrawRequested => {
                open.controller.update();
                let outcome = open.draw();
                self.fail_on(outcome, event_loop);
            }
            WindowEvent::Resized(_) => open.window.request_redraw(),
            event => {
                // The targets of a click must be up to date with the last input, so draw first.
                let is_click =
                    matches!(event, WindowEvent::MouseInput { state, .. } if state.is_pressed());
                let outcome = if is_click { open.draw() } else { Ok(()) };
                open.handle(&event);
                self.fail_on(outcome, event_loop);
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = &mut self.open else { return };
        open.controller.update();
        rescue::hold(open.controller.unsaved());
        if open.controller.exit().is_some() {
            event_loop.exit();
        }
        event_loop.set_control_flow(
            open.controller.deadline().map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // After Cmd-Q, macOS ends the process as soon as this returns, with no chance to ask.
        rescue::save();
        self.open = None;
    }
}
