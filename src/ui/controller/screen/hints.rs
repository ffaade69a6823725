//! The last line: the keys that matter now, each also a button, and then a message.

use super::text::{Line, Span, Tone, button, coordinates, dimensions, ending_in, joined_to_fit};
use crate::geometry::Orientation;
use crate::rule::State;
use crate::text::{abbreviated, printable};
use crate::ui::controller::Controller;
use crate::ui::controller::action::{Action, Tool};
use crate::ui::controller::input::{Input, Key};
use crate::ui::controller::state::dialog::Dialog;
use crate::ui::controller::state::playback::Jump;

/// Of a rule's states, so many around the chosen one are shown.
const MAX_SWATCHES: usize = 7;

const TURN: Action = Action::Orient(Orientation::TURN_CLOCKWISE);
const MIRROR: Action = Action::Orient(Orientation::MIRROR);
const FLIP: Action = Action::Orient(Orientation::FLIP);

fn act(action: Action, label: &str) -> Line {
    button(action.description().0, label, Some(Input::Action(action)))
}

fn acts<const N: usize>(actions: [(Action, &str); N]) -> Vec<Line> {
    actions.map(|(action, label)| act(action, label)).into()
}

fn words(text: impl Into<String>) -> Line {
    vec![Span::new(text, Tone::Plain)]
}

fn selection_hints() -> Vec<Line> {
    acts([
        (Action::Help, "help"),
        (Action::Copy, "copy"),
        (Action::Paste, "paste"),
        (Action::Cut, "cut"),
        (Action::Delete, "delete"),
        (Action::Move, "move"),
        (TURN, "turn"),
        (MIRROR, "mirror"),
        (Action::Close, "done"),
        (Action::Shrink, "shrink"),
        (Action::FillAtRandom, "fill"),
        (Action::Identify, "identify"),
        (Action::AdvanceSelection, "step"),
    ])
}

impl Controller {
    pub(super) fn hint(&self, message: Option<String>, is_lost: bool, columns: usize) -> Line {
        let (mut hints, play) = (self.hints(is_lost), Some(Input::Action(Action::Play)));
        let can_pause = self.playback.is_playing() && self.dialog.is_none();
        if can_pause && !hints.iter().flatten().any(|span| span.click == play) {
            hints.insert(1, act(Action::Play, "pause"));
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
        match (&self.dialog, &self.playback.jump, self.editing.stamp(), self.editing.tool) {
            (Some(Dialog::Waiting { task, .. }), ..) => vec![
                button("Esc", "cancel", Some(Input::Key(Key::Escape))),
                words(format!("{}...", printable(task))),
            ],
            (Some(_), ..) => Vec::new(),
            (_, Some(Jump { target, passing: Some(passing) }), ..) => vec![
                match self.playback.is_playing() {
                    true => act(Action::Play, "stop"),
                    false => act(Action::Close, "cancel"),
                },
                words(format!("going to {}, now at {}", abbreviated(target), abbreviated(passing))),
            ],
            (.., Some(stamp), _) => {
                let area = &stamp.piece.area;
                let mut hints =
                    acts([(Action::Confirm, "place"), (TURN, "turn"), (MIRROR, "mirror")]);
                hints.insert(1, button("arrows", "move", None));
                hints.push(act(Action::Close, "cancel"));
                hints.push(words(format!(
                    "{} at {}",
                    dimensions(area),
                    coordinates(&area.corner())
                )));
                hints.push(act(FLIP, "flip"));
                hints
            }
            _ if self.selection.is_stretching() => vec![
                words(format!("selecting to {cursor}")),
                button("arrows", "stretch", None),
                act(Action::Confirm, "done"),
                act(Action::Close, "cancel"),
            ],
            _ if self.selection.area().is_some() => selection_hints(),
            (.., Tool::Select) => vec![
                words(format!("selecting {cursor}")),
                button("Enter", "at two corners, or drag", None),
                act(Action::SelectAll, "all"),
                act(Action::Paste, "paste"),
                act(Action::Close, "done"),
            ],
            (.., Tool::Draw) => [
                vec![words(format!("editing {cursor}"))],
                self.state_hints(),
                vec![button("Enter", "or click draw", None)],
                acts([(Action::Undo, "undo"), (Action::Close, "done")]),
                acts([(Action::Use(Tool::Select), "select"), (Action::Browse, "patterns")]),
            ]
            .concat(),
            _ if is_lost => vec![
                act(Action::Help, "help"),
                words("nothing in view:"),
                act(Action::Fit, "fit"),
                act(Action::Follow, "follow"),
            ],
            _ if self.playback.frame.bounds.is_none() => acts([
                (Action::Help, "help"),
                (Action::ToggleDrawing, "draw"),
                (Action::Browse, "built-in patterns"),
                (Action::Open, "open"),
                (Action::Paste, "paste"),
                (Action::ChangeRule, "rule"),
                (Action::Close, "quit"),
            ]),
            _ => acts([
                (Action::Help, "help"),
                (Action::Play, if self.playback.is_playing() { "pause" } else { "play" }),
                (Action::Step, "step"),
                (Action::Faster, "faster"),
                (Action::Fit, "fit"),
                (Action::ToggleDrawing, "draw"),
                (Action::MarkCorner, "select"),
                (Action::Close, "quit"),
                (Action::ShowAge, "age"),
                (Action::ShowTrails, "trails"),
                (Action::ShowGraph, "graph"),
                (Action::ChangeRule, "rule"),
            ]),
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
            Span::new(text, Tone::Swatch(state))
                .giving(Some(Input::Action(Action::DrawWith(state))))
        };
        let mut hints = vec![(first..=last).take(MAX_SWATCHES).map(swatch).collect()];
        hints.extend(rule.state_name(chosen).map(|name| words(printable(name))));
        hints.push(act(Action::NextState, "next"));
        hints
    }
}
