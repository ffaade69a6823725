//! A window's events, in the controller's terms.

use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key as Logical, ModifiersState, NamedKey};

use super::layout::Layout;
use crate::editor::controller::{Button, Input, Key};
use crate::editor::targets::Targets;
use crate::picture::view::Pixel;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 40.0;

/// A control that follows the pointer until the button is let go, wherever that strays.
#[derive(Clone, Copy)]
enum Held {
    Scrubber,
    Scrollbar { x: i64 },
}

#[derive(Default)]
pub(super) struct Translator {
    /// In the window's own pixels.
    pointer: Pixel,
    is_inside: bool,
    held: Option<Held>,
    modifiers: ModifiersState,
    /// Scrolling that has not yet added up to a notch.
    scrolled: f64,
}

impl Translator {
    pub(super) fn pointer(&self) -> Option<Pixel> {
        self.is_inside.then_some(self.pointer)
    }

    pub(super) fn translate(
        &mut self,
        event: &WindowEvent,
        layout: &Layout,
        targets: &Targets,
    ) -> Option<Input> {
        let among_cells = layout.among_cells(self.pointer);
        Some(match *event {
            WindowEvent::CloseRequested => Input::Close,
            WindowEvent::DroppedFile(ref path) => Input::DroppedFile(path.clone()),
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                Input::Key(self.key(event)?)
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return None;
            }
            WindowEvent::CursorLeft { .. } => {
                self.is_inside = false;
                Input::Move(among_cells)
            }
            WindowEvent::CursorMoved { position, .. } => {
                (self.pointer, self.is_inside) = ((position.x as i64, position.y as i64), true);
                let (pixel, among_cells) = (self.pointer, layout.among_cells(self.pointer));
                match self.held {
                    Some(Held::Scrubber) => Input::Scrub(layout.place_on_track(pixel.0)),
                    Some(Held::Scrollbar { x }) => targets.hover((x, pixel.1), among_cells, true),
                    None => targets.hover(pixel, among_cells, false),
                }
            }
            WindowEvent::MouseInput { state: ElementState::Released, .. } => {
                self.held = None;
                Input::Release
            }
            WindowEvent::MouseInput { button: MouseButton::Left, .. } => {
                match targets.click(self.pointer, among_cells)? {
                    Input::Scrub(_) => {
                        self.held = Some(Held::Scrubber);
                        Input::Scrub(layout.place_on_track(self.pointer.0))
                    }
                    scroll @ Input::Scroll { .. } => {
                        self.held = Some(Held::Scrollbar { x: self.pointer.0 });
                        scroll
                    }
                    input => input,
                }
            }
            WindowEvent::MouseInput { .. } => Input::Press(Button::Other, among_cells),
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                    MouseScrollDelta::PixelDelta(distance) => distance.y / PIXELS_A_NOTCH,
                };
                let notches = self.scrolled as i32;
                self.scrolled -= f64::from(notches);
                Input::Wheel(notches, among_cells)
            }
            _ => return None,
        })
    }

    fn key(&self, event: &KeyEvent) -> Option<Key> {
        // Windows reports AltGr, which many keyboards need for brackets, as Control with Alt.
        let is_shortcut = (self.modifiers.control_key() && !self.modifiers.alt_key())
            || self.modifiers.super_key();
        let key = match event.logical_key.as_ref() {
            Logical::Character(text) if is_shortcut => Key::Control(text.chars().next()?),
            Logical::Character(text) => Key::Char(text.chars().next()?),
            Logical::Named(NamedKey::Space) => Key::Char(' '),
            Logical::Named(NamedKey::Enter) => Key::Enter,
            Logical::Named(NamedKey::Escape) => Key::Escape,
            Logical::Named(NamedKey::Backspace) => Key::Backspace,
            Logical::Named(NamedKey::Delete) => Key::Delete,
            Logical::Named(NamedKey::Tab) => Key::Tab,
            Logical::Named(NamedKey::ArrowLeft) => Key::Left,
            Logical::Named(NamedKey::ArrowRight) => Key::Right,
            Logical::Named(NamedKey::ArrowUp) => Key::Up,
            Logical::Named(NamedKey::ArrowDown) => Key::Down,
            Logical::Named(NamedKey::Home) => Key::Home,
            Logical::Named(NamedKey::End) => Key::End,
            Logical::Named(NamedKey::PageUp) => Key::PageUp,
            Logical::Named(NamedKey::PageDown) => Key::PageDown,
            _ => return None,
        };
        Some(if self.modifiers.shift_key() { key.shifted() } else { key })
    }
}
