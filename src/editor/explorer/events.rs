//! A terminal's events, in the controller's terms.

use std::path::PathBuf;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::glyphs::PIXELS;
use crate::editor::controller::{Button, Input, Key};
use crate::editor::targets::Targets;

pub(super) fn translate(event: Event, targets: &Targets) -> Vec<Input> {
    match event {
        // A key that follows Escape closely arrives as one key with Alt.
        Event::Key(event) => {
            let escape = event.modifiers.contains(KeyModifiers::ALT).then_some(Key::Escape);
            escape.into_iter().chain(key(event)).map(Input::Key).collect()
        }
        Event::Paste(text) => {
            vec![dropped_file(&text).map_or(Input::Paste(text), Input::DroppedFile)]
        }
        Event::Mouse(event) => Vec::from_iter(mouse(event, targets)),
        _ => Vec::new(),
    }
}

/// A terminal pastes the whole path of a file that is dropped on it, at times in quotes.
fn dropped_file(text: &str) -> Option<PathBuf> {
    let path = PathBuf::from(text.trim().trim_matches(['\'', '"']));
    (path.is_absolute() && path.is_file()).then_some(path)
}

fn key(event: KeyEvent) -> Option<Key> {
    let key = match (event.code, event.modifiers.contains(KeyModifiers::CONTROL)) {
        (KeyCode::Char(c), false) => Key::Char(c),
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Key::Enter,
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => Key::Backspace,
        (KeyCode::Char(c), true) => Key::Control(c),
        (KeyCode::Delete, _) => Key::Delete,
        (KeyCode::Home, _) => Key::Home,
        (KeyCode::End, _) => Key::End,
        (KeyCode::PageUp, _) => Key::PageUp,
        (KeyCode::PageDown, _) => Key::PageDown,
        (KeyCode::Esc, _) => Key::Escape,
        (KeyCode::Tab, _) => Key::Tab,
        (KeyCode::Left, _) => Key::Left,
        (KeyCode::Right, _) => Key::Right,
        (KeyCode::Up, _) => Key::Up,
        (KeyCode::Down, _) => Key::Down,
        // Lets a test see that the terminal is restored after a panic.
        #[cfg(debug_assertions)]
        (KeyCode::F(12), _) => panic!("F12 was pressed in a debug build"),
        _ => return None,
    };
    Some(if event.modifiers.contains(KeyModifiers::SHIFT) { key.shifted() } else { key })
}

fn mouse(event: MouseEvent, targets: &Targets) -> Option<Input> {
    let pixel = (i64::from(event.column) * PIXELS.0 as i64, i64::from(event.row) * PIXELS.1 as i64);
    Some(match event.kind {
        MouseEventKind::Down(MouseButton::Left) => targets.click(pixel, pixel)?,
        MouseEventKind::Down(_) => Input::Press(Button::Other, pixel),
        MouseEventKind::Drag(_) => targets.hover(pixel, pixel, true),
        MouseEventKind::Up(_) => Input::Release,
        MouseEventKind::ScrollUp => Input::Wheel(1, pixel),
        MouseEventKind::ScrollDown => Input::Wheel(-1, pixel),
        _ => return None,
    })
}
