//! What each input does. This file hands it on to the one that deals with it.

mod answers;
mod copying;
mod drawing;
mod menu;
mod opening;
mod pictures;
mod pointer;
mod rules;
mod saving;
#[cfg(feature = "window")]
mod scrubbing;
mod selecting;
mod tasks;
mod time;

use super::Controller;
use super::action::{Action, Tool};
use super::input::{Input, Key};
use super::state::{Departure, Dialog, Exit, Question, TextField, UndoStack};
use crate::pattern::Layers;
use crate::picture::view::Colouring;
pub(super) use pointer::Gesture;

/// A key pans by this part of the screen.
const PAN_PARTS: i64 = 8;

impl Controller {
    pub(crate) fn handle(&mut self, input: Input) {
        if !matches!(input, Input::Move(_) | Input::Hover(_) | Input::Release) {
            self.message = None;
        }
        match (input, self.dialog.take()) {
            (
                Input::Close,
                Some(Dialog::Unsaved { departure: Departure::Exit(Exit::Closed), .. }),
            ) => self.exit = Some(Exit::Closed),
            (Input::Close, _) => self.depart(Departure::Exit(Exit::Closed)),
            (input, Some(dialog)) => self.answer(dialog, input),
            (Input::Key(key), None) => self.press(key),
            (Input::Action(action), None) => self.act(action),
            (Input::Paste(text), None) => self.paste_text(&text),
            (Input::Press(button, pixel), None) => self.press_button(button, pixel),
            (Input::Move(pixel), None) => self.move_pointer(pixel),
            (Input::Release, None) => self.release_button(),
            (Input::Wheel(notches, pixel), None) => self.viewer.zoom_by(notches, pixel),
            #[cfg(feature = "window")]
            (Input::Scrub(place), None) => self.scrub(place),
            (Input::DroppedFile(path), None) => self.depart(Departure::Open(path)),
            (Input::Choose(_) | Input::Hover(_) | Input::Scroll { .. }, None) => {}
        }
    }

    fn press(&mut self, key: Key) {
        match (key.direction(), Action::on_key(key)) {
            (Some(direction), _) if self.editing.tool != Tool::Pan => self.move_cursor(direction),
            (Some((dx, dy)), _) => {
                let (size, scale) =
                    (self.viewer.camera.size, i64::from(self.viewer.camera.scale()));
                let stride = |size: i64| (size / PAN_PARTS / scale).max(1) * scale;
                self.viewer.pan((dx * stride(size.0), dy * stride(size.1)));
            }
            (None, Some(action)) => self.act(action),
            (None, None) => {}
        }
    }

    fn act(&mut self, action: Action) {
        if !action.keeps_floating() && !self.settle() {
            // What cannot be put down is the latest change, so undoing drops it.
            if action == Action::Undo {
                (self.editing.floating, self.message) = (None, None);
            }
            return;
        }
        let middle = self.viewer.camera.middle();
        match action {
            Action::Play => self.playback.toggle_play(),
            Action::Step => self.step_on(),
            Action::StepBack => self.step_back(),
            Action::Faster => self.playback.change_speed(1),
            Action::Slower => self.playback.change_speed(-1),
            Action::GoTo => self.ask(Question::Generation, TextField::new("")),
            Action::Restart => self.go_to(self.playback.first_generation().clone()),

            Action::ZoomIn => self.viewer.zoom_by(1, middle),
            Action::ZoomOut => self.viewer.zoom_by(-1, middle),
            Action::Fit => {
                self.finish_short_jump();
                self.viewer.fit(&self.playback.frame);
            }
            Action::Follow => self.viewer.toggle_following(&self.playback.frame),
            Action::ShowAge => self.viewer.toggle_colouring(Colouring::Age),
            Action::ShowTrails => self.viewer.toggle_colouring(Colouring::Trails),
            Action::ShowGraph => self.viewer.shows_graph ^= true,
            Action::Identify => self.identify(),

            Action::Use(tool) => self.choose_tool(tool),
            Action::ToggleDrawing if self.editing.chosen_tool() == Tool::Draw => {
                self.choose_tool(Tool::Pan)
            }
            Action::ToggleDrawing => self.choose_tool(Tool::Draw),
            Action::DrawWith(state) => self.draw_with(state),
            Action::NextState => self.cycle_state(1),
            Action::PreviousState => self.cycle_state(-1),
            Action::Browse => self.ask(Question::Pattern, TextField::new("")),
            Action::FillAtRandom => self.fill_at_random(),
            Action::Confirm => self.confirm(),
            Action::Undo => self.restore(UndoStack::undo, "nothing to undo"),
            Action::Redo => self.restore(UndoStack::redo, "nothing to redo"),

            Action::SetCorner => self.set_corner(),
            Action::SelectAll => self.select_all(),
            Action::Shrink => self.shrink_selection(),
            Action::Copy => self.copy("copied"),
            Action::Cut => self.cut(),
            Action::Paste => self.paste(),
            Action::Delete => self.change_selected(Layers::erased),
            Action::DeleteOutside => self.change_selected(Layers::cropped),
            Action::Move => self.lift(),
            Action::Orient(orientation) => self.orient(orientation),
            Action::AdvanceSelection => self.advance_selection(),
            Action::SaveSelection => self.ask_where_to_save_selection(),

            Action::Open => self.ask_what_to_open(),
            Action::Save => self.save_again(),
            Action::SaveAs => self.ask_where_to_save(),
            Action::SavePicture => self.ask_where_to_save_picture(),
            Action::StartAfresh => self.depart(Departure::StartAfresh),
            Action::ChangeRule => self.ask_for_rule(),
            Action::ChangeBoard => self.ask_for_board(),
            Action::Close => self.close(),

            Action::Menu => self.open_menu(None),
            Action::Help => self.dialog = Some(Dialog::Help { page: 0 }),
        }
    }

    /// Ends what is half done. Says whether nothing is left floating.
    fn settle(&mut self) -> bool {
        self.gesture = None;
        self.finish_stretching();
        self.put_down()
    }

    fn confirm(&mut self) {
        match self.editing.tool {
            _ if self.editing.floating.is_some() || self.selection.is_stretching() => {
                self.settle();
            }
            Tool::Draw => {
                self.start_stroke();
                self.put_down();
            }
            Tool::Select if self.selection.holds(self.editing.cursor()) => self.lift(),
            Tool::Select => self.start_stretching(),
            Tool::Pan => {}
        }
    }

    /// Closes the innermost thing that is open, and quits if nothing is.
    fn close(&mut self) {
        self.finish_short_jump();
        self.gesture = None;
        if self.playback.jump.is_some() && !self.playback.is_playing() {
            self.playback.cancel_jump();
            self.tell("jump cancelled");
        } else if self.editing.floating.is_some() {
            self.editing.floating = None;
        } else if self.selection.area().is_some() || self.selection.is_stretching() {
            self.selection.set(None);
        } else if self.editing.chosen_tool() != Tool::Pan {
            self.choose_tool(Tool::Pan);
        } else {
            self.depart(Departure::Exit(Exit::Quit));
        }
    }
}
