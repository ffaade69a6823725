//! What each key and each move of the mouse does.

use super::dialog::Dialog;
use super::edit::Floating;
use super::input::{Button, Input, Key, Pixel};
use super::{Controller, Exit};
use crate::geometry::Orientation;

/// A key pans by this part of the screen.
const PAN_PARTS: i64 = 8;

pub(super) const HELP: [(&str, &str); 18] = [
    ("Space", "play, pause"),
    ("n b", "one step on, one back"),
    ("+ -", "speed, up to steps of 2^k"),
    ("g", "go to a generation"),
    ("r", "back to the start"),
    ("i", "identify"),
    ("s", "save"),
    ("y, paste", "copy and paste RLE"),
    ("Esc q", "close, else quit"),
    ("arrows", "pan; also hjkl or drag"),
    ("[ ]", "zoom out, in; also wheel"),
    ("f", "fit"),
    ("F", "follow"),
    ("e", "edit: click, or Enter"),
    ("/", "place a built-in pattern"),
    ("t m", "turn it, mirror it"),
    ("z Z", "undo, redo"),
    ("?", "help"),
];

impl Controller {
    /// Says whether the screen may have changed.
    pub(crate) fn handle(&mut self, input: Input) -> bool {
        let is_idle_move = matches!(input, Input::Move(_))
            && self.sight.grip.is_none()
            && self.editing.editor.is_none();
        if !matches!(input, Input::Move(_) | Input::Release) {
            self.message = None;
        }
        match (input, self.dialog.take()) {
            (Input::Close, Some(Dialog::Unsaved(Exit::Closed))) => self.exit = Some(Exit::Closed),
            (Input::Close, _) => self.quit(Exit::Closed),
            (input, Some(dialog)) => self.answer(dialog, input),
            (Input::Key(key), None) => self.press(key),
            (Input::Paste(text), None) => self.paste(&text),
            (Input::Press(Button::Main, pixel), None) if self.editing.editor.is_some() => {
                self.point_at(pixel);
                self.start_stroke();
            }
            (Input::Press(_, pixel), None) => self.sight.grip = Some(pixel),
            (Input::Move(pixel), None) => self.move_pointer(pixel),
            (Input::Release, None) => {
                if self.sight.grip.take().is_none() {
                    self.put_down();
                }
            }
            (Input::Wheel(notches, pixel), None) => self.sight.camera.zoom_by(notches, pixel),
        }
        !is_idle_move
    }

    fn move_pointer(&mut self, pixel: Pixel) {
        match self.sight.grip {
            Some(grip) => {
                self.pan((grip.0 - pixel.0, grip.1 - pixel.1));
                self.sight.grip = Some(pixel);
            }
            None => self.point_at(pixel),
        }
    }

    fn pan(&mut self, pixels: Pixel) {
        self.sight.is_following = false;
        self.sight.camera.pan(pixels);
    }

    /// The keys that leave a floating pattern floating.
    fn press(&mut self, key: Key) {
        match (key, key.direction()) {
            (_, Some(direction)) if self.editing.editor.is_some() => self.move_cursor(direction),
            (_, Some((dx, dy))) => {
                let scale = i64::from(self.sight.camera.scale());
                let stride = |size: i64| (size / PAN_PARTS / scale).max(1) * scale;
                self.pan((
                    dx * stride(self.sight.camera.size.0),
                    dy * stride(self.sight.camera.size.1),
                ));
            }
            (Key::Char('['), _) => self.sight.camera.zoom_by(-1, self.sight.camera.middle()),
            (Key::Char(']'), _) => self.sight.camera.zoom_by(1, self.sight.camera.middle()),
            (Key::Char('f'), _) => {
                self.catch_up();
                self.fit();
            }
            (Key::Char('F'), _) => self.toggle_following(),
            (Key::Char('+' | '='), _) => self.playback.change_speed(1),
            (Key::Char('-' | '_'), _) => self.playback.change_speed(-1),
            (Key::Char('t'), _) => self.turn_stamp(Orientation::TURN_CLOCKWISE),
            (Key::Char('m'), _) => self.turn_stamp(Orientation::MIRROR),
            (Key::Char('?'), _) => self.dialog = Some(Dialog::Help),
            (Key::Escape | Key::Char('q'), _) => self.close(),
            (Key::Enter, _) if self.editing.editor.is_some() => {
                self.start_stroke();
                self.put_down();
            }
            (Key::Char(key), _) => {
                if let Some(action) = Self::action_on_cells(key)
                    && self.put_down()
                {
                    action(self);
                }
            }
            _ => {}
        }
    }

    fn action_on_cells(key: char) -> Option<fn(&mut Self)> {
        Some(match key {
            ' ' => |this| this.playback.toggle_play(),
            'n' => Self::step_on,
            'b' => Self::step_back,
            'r' => |this| this.go_to(this.editing.versions.log().first_generation().clone()),
            'g' => |this| this.dialog = Some(Dialog::GoTo(String::new())),
            'e' => Self::toggle_editing,
            'z' => |this| {
                let frame = this.editing.versions.undo();
                this.restore(frame, "nothing to undo");
            },
            'Z' => |this| {
                let frame = this.editing.versions.redo();
                this.restore(frame, "nothing to redo");
            },
            '/' => |this| this.dialog = Some(Dialog::Search { text: String::new(), selected: 0 }),
            'i' => Self::identify,
            's' => |this| this.ask_where_to_save(None),
            'y' => Self::copy,
            _ => return None,
        })
    }

    fn toggle_following(&mut self) {
        self.sight.is_following = !self.sight.is_following;
        if self.sight.is_following {
            self.follow(false);
        }
    }

    /// Closes the innermost thing that is open, and quits if nothing is.
    fn close(&mut self) {
        self.catch_up();
        match &mut self.editing.editor {
            _ if self.playback.jump.is_some() && self.playback.next_step.is_none() => {
                self.playback.cancel_jump();
                self.tell("jump cancelled");
            }
            Some(editor) if editor.floating.is_some() => editor.floating = None,
            Some(_) => self.editing.editor = None,
            None => self.quit(Exit::Quit),
        }
    }

    pub(super) fn quit(&mut self, exit: Exit) {
        self.searches.next();
        if matches!(self.editing.floating(), Some(Floating::Stroke { .. })) {
            self.put_down();
        }
        // A save under way is waited for, and then the question comes up again.
        if self.editing.versions.has_unsaved_edits() && self.files.saves_under_way == 0 {
            self.dialog = Some(Dialog::Unsaved(exit));
        } else {
            self.exit = Some(exit);
        }
    }
}
