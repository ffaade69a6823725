//! A window's events, in the controller's terms.

use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key as Logical, ModifiersState, NamedKey};

use crate::ui::controller::{Button, Input, Key, Pixel};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 40.0;

pub(super) enum Request {
    Input(Input),
    Paste,
}

#[derive(Default)]
pub(super) struct Translator {
    pointer: Pixel,
    modifiers: ModifiersState,
    /// Scrolling that has not yet added up to a notch.
    scrolled: f64,
}

impl Translator {
    pub(super) fn translate(&mut self, event: &WindowEvent) -> Option<Request> {
        Some(Request::Input(match *event {
            WindowEvent::CloseRequested => Input::Close,
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                return self.key(event);
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return None;
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = (position.x as i64, position.y as i64);
                Input::Move(self.pointer)
            }
            WindowEvent::MouseInput { state: ElementState::Released, .. } => Input::Release,
            WindowEvent::MouseInput { button: MouseButton::Left, .. } => {
                Input::Press(Button::Main, self.pointer)
            }
            WindowEvent::MouseInput { .. } => Input::Press(Button::Other, self.pointer),
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                    MouseScrollDelta::PixelDelta(distance) => distance.y / PIXELS_A_NOTCH,
                };
                let notches = self.scrolled as i32;
                self.scrolled -= f64::from(notches);
                Input::Wheel(notches, self.pointer)
            }
            _ => return None,
        }))
    }

    fn key(&self, event: &KeyEvent) -> Option<Request> {
        // Windows reports AltGr, which many keyboards need for brackets, as Control with Alt.
        let is_shortcut = (self.modifiers.control_key() && !self.modifiers.alt_key())
            || self.modifiers.super_key();
        let key = match event.logical_key.as_ref() {
            Logical::Character("v") if is_shortcut => return Some(Request::Paste),
            Logical::Character("c") if is_shortcut => Key::Char('y'),
            Logical::Character(text) if !is_shortcut || ["z", "Z", "s"].contains(&text) => {
                Key::Char(text.chars().next()?)
            }
            Logical::Named(NamedKey::Space) => Key::Char(' '),
            Logical::Named(NamedKey::Enter) => Key::Enter,
            Logical::Named(NamedKey::Escape) => Key::Escape,
            Logical::Named(NamedKey::Backspace) => Key::Backspace,
            Logical::Named(NamedKey::Tab) => Key::Tab,
            Logical::Named(NamedKey::ArrowLeft) => Key::Left,
            Logical::Named(NamedKey::ArrowRight) => Key::Right,
            Logical::Named(NamedKey::ArrowUp) => Key::Up,
            Logical::Named(NamedKey::ArrowDown) => Key::Down,
            _ => return None,
        };
        Some(Request::Input(Input::Key(key)))
    }
}
