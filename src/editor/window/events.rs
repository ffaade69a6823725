//! A window's events, in the controller's terms.

use std::time::{Duration, Instant};

use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key as Logical, ModifiersState, NamedKey};

use super::layout::Layout;
use crate::editor::controller::{Button, Input, Key};
use crate::editor::targets::Targets;
use crate::picture::view::Pixel;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 40.0;

/// The halves of a double click are at most so far apart, in time and in pixels.
const DOUBLE_CLICK: (Duration, i64) = (Duration::from_millis(400), 4);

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
    /// The last click that did not reach the cells.
    click_on_control: Option<(Instant, Pixel)>,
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
                let click = targets.click(self.pointer, among_cells)?;
                match self.unless_stray(click, Instant::now())? {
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

    /// The first half of a double click may close a box. The second must not draw behind it.
    fn unless_stray(&mut self, click: Input, now: Instant) -> Option<Input> {
        if !matches!(click, Input::Press(..)) {
            self.click_on_control = Some((now, self.pointer));
            return Some(click);
        }
        let is_stray = self.click_on_control.take().is_some_and(|(then, (x, y))| {
            let way = (self.pointer.0 - x).abs().max((self.pointer.1 - y).abs());
            now - then <= DOUBLE_CLICK.0 && way <= DOUBLE_CLICK.1
        });
        (!is_stray).then_some(click)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_second_half_of_a_double_click_does_not_reach_the_cells() {
        let (button, cell) = (Input::Key(Key::Enter), Input::Press(Button::Main, (0, 0)));
        let cases = [
            (&button, &cell, 120, 2, false),
            (&button, &cell, 900, 2, true),
            (&button, &cell, 120, 30, true),
            (&button, &button, 120, 0, true),
            (&cell, &cell, 120, 0, true),
        ];
        for (first, second, milliseconds, pixels, counts) in cases {
            let (mut translator, start) = (Translator::default(), Instant::now());
            translator.unless_stray(first.clone(), start);
            translator.pointer = (pixels, 0);
            let now = start + Duration::from_millis(milliseconds);
            assert_eq!(translator.unless_stray(second.clone(), now).is_some(), counts);
        }
    }
}
