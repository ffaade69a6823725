//! The last line: the keys that matter now, each also a button, and then a message.

use super::text::{Line, Span, Tone, button, coordinates, dimensions, ending_in, joined_to_fit};
use crate::editor::controller::Controller;
use crate::editor::controller::action::Action::{self, *};
use crate::editor::controller::action::{FLIP, MIRROR, TURN, Tool};
use crate::editor::controller::input::{Input, Key};
use crate::editor::controller::state::{Dialog, Jump};
use crate::rule::State;
use crate::text::{abbreviated, printable};

/// Of a rule's states, so many around the chosen one are shown.
const MAX_SWATCHES: usize = 7;

/// The keys of some actions, with their words from the table of bindings.
fn keys(actions: &[Action]) -> Vec<Line> {
    actions.iter().map(|&action| key_for(action, action.binding().hint)).collect()
}

/// For an action whose meaning depends on what is going on.
fn key_for(action: Action, label: &str) -> Line {
    button(action.binding().key(), label, Some(Input::Action(action)))
}

fn words(text: impl Into<String>) -> Line {
    vec![Span::new(text, Tone::Plain)]
}

impl Controller {
    pub(super) fn hint(&self, message: Option<String>, is_lost: bool, columns: usize) -> Line {
        let (mut hints, play) = (self.hints(is_lost), Some(Input::Action(Play)));
        let can_pause = self.playback.is_playing() && self.dialog.is_none();
        if can_pause && !hints.iter().flatten().any(|span| span.click == play) {
            hints.insert(1, key_for(Play, "pause"));
        }
        let line = joined_to_fit(hints, columns);
        match message {
            Some(message) => ending_in(line, Span::new(message, Tone::Message), columns),
            None => line,
        }
    }

    /// The most wanted first, since a narrow screen drops the last.
    fn hints(&self, is_lost: bool) -> Vec<Line> {
        let cursor = coordinates(self.editing.cursor());
        let (done, cancel) = (key_for(Close, "done"), key_for(Close, "cancel"));
        let is_playing = self.playback.is_playing();
        match (&self.dialog, &self.playback.jump, self.editing.stamp(), self.editing.tool) {
            (Some(Dialog::Waiting { task, .. }), ..) => vec![
                button("Esc", "cancel", Some(Input::Key(Key::Escape))),
                words(format!("{}...", printable(task))),
            ],
            (Some(Dialog::Menu(_)), ..) => vec![
                button("arrows", "choose", None),
                button("Enter", "do it", None),
                button("Esc", "close", Some(Input::Key(Key::Escape))),
            ],
            (Some(_), ..) => Vec::new(),
            (_, Some(Jump { target, passing: Some(passing) }), ..) => vec![
                if is_playing { key_for(Play, "stop") } else { cancel },
                words(format!("going to {}, now at {}", abbreviated(target), abbreviated(passing))),
            ],
            (.., Some(stamp), _) => {
                let area = &stamp.cutout.area;
                let place =
                    words(format!("{} at {}", dimensions(area), coordinates(&area.corner())));
                let moving = [keys(&[Confirm]), vec![button("arrows", "move", None)]].concat();
                let phase = key_for(AdvanceSelection, "phase");
                [moving, keys(&[TURN, MIRROR]), vec![phase, cancel, place], keys(&[FLIP])].concat()
            }
            _ if self.selection.is_stretching() => vec![
                words(format!("selecting to {cursor}")),
                button("arrows", "stretch", None),
                key_for(Confirm, "done"),
                cancel,
            ],
            _ if self.selection.area().is_some() => [
                keys(&[Menu, Copy, Paste, Cut, Delete, Move, TURN, MIRROR]),
                vec![done],
                keys(&[Shrink]),
                vec![key_for(FillAtRandom, "fill")],
                keys(&[Identify, AdvanceSelection]),
            ]
            .concat(),
            (.., Tool::Select) => [
                vec![words(format!("selecting {cursor}"))],
                vec![button("Enter", "at two corners, or drag", None)],
                keys(&[SelectAll, Paste]),
                vec![done],
            ]
            .concat(),
            _ if self.editing.is_pencil_offered => [
                keys(&[Help, Menu]),
                vec![button("click", "draw", None)],
                keys(&[FillAtRandom, Browse, Open, Close]),
                self.state_hints(),
            ]
            .concat(),
            (.., Tool::Draw) => [
                vec![words(format!("editing {cursor}"))],
                self.state_hints(),
                vec![button("Enter", "or click draw", None)],
                keys(&[Undo]),
                vec![done],
                keys(&[Menu, SetCorner, Browse]),
            ]
            .concat(),
            _ if is_lost => {
                [keys(&[Help]), vec![words("nothing in view:")], keys(&[Fit, Follow])].concat()
            }
            _ if self.playback.frame.bounds.is_none() => {
                keys(&[Help, Menu, ToggleDrawing, FillAtRandom, Browse, Open, Close, Paste])
            }
            _ => [
                keys(&[Help, Menu]),
                vec![key_for(Play, if is_playing { "pause" } else { "play" })],
                keys(&[Step, Faster, ToggleDrawing, SetCorner, Close, Fit]),
                keys(&[ShowAge, ShowTrails, ShowGraph, ChangeRule]),
            ]
            .concat(),
        }
    }

    fn state_hints(&self) -> Vec<Line> {
        let rule = &self.document().rule;
        let (chosen, last) = (self.editing.state(rule), rule.states() - 1);
        if last == 1 {
            return Vec::new();
        }
        let first = usize::from(chosen).saturating_sub(MAX_SWATCHES / 2);
        let first = first.min((last + 1).saturating_sub(MAX_SWATCHES)).max(1);
        let swatch = |state: usize| {
            let state = state as State;
            let text = if state == chosen { format!("[{state}]") } else { format!(" {state} ") };
            Span::new(text, Tone::Swatch(state)).on_click(Some(Input::Action(DrawWith(state))))
        };
        let mut hints = vec![(first..=last).take(MAX_SWATCHES).map(swatch).collect()];
        hints.extend(rule.state_name(chosen).map(|name| words(printable(name))));
        hints.extend(keys(&[NextState]));
        hints
    }
}
