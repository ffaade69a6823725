//! Changing cells: the tools, the cursor, what floats, and undoing.

use crate::editor::controller::Controller;
use crate::editor::controller::action::Tool;
use crate::editor::controller::state::{Cutout, Floating, Frame, UndoStack, Version, middle_of};
use crate::geometry::{Bounds, Point};
use crate::pattern::{Dot, Layers, cells_in};
use crate::rule::State;

impl Controller {
    pub(super) fn choose_tool(&mut self, tool: Tool) {
        if tool == Tool::Draw {
            self.pause();
            self.selection.set(None);
            self.viewer.zoom_in_to_edit(&self.playback.frame);
        }
        self.switch_to(tool);
    }

    /// A cursor that was hidden, or is off the screen, moves to its middle.
    pub(super) fn switch_to(&mut self, tool: Tool) {
        let (camera, cursor) =
            (&self.viewer.camera, Bounds::of_cell(self.editing.cursor().clone()));
        if self.editing.tool == Tool::Pan || !camera.shows(&cursor) {
            self.editing.move_cursor_to(camera.cell_at(camera.middle()));
        }
        (self.editing.tool, self.editing.is_pencil_offered) = (tool, false);
    }

    /// Gives the tool that a pattern starts with: the pencil if it has no cells.
    pub(crate) fn reset_tool(&mut self) {
        self.switch_to(Tool::Pan);
        if self.playback.frame.bounds.is_none() {
            self.switch_to(Tool::Draw);
            self.editing.is_pencil_offered = true;
        }
    }

    pub(super) fn draw_with(&mut self, state: State) {
        let states = self.document().rule.states();
        if usize::from(state) >= states {
            return self.tell(format!("this rule's last state is {}", states - 1));
        }
        self.editing.chosen_state = state;
        // With a selection, it is the state to fill it with.
        if self.editing.chosen_tool() == Tool::Pan && states > 2 {
            self.choose_tool(Tool::Draw);
        }
    }

    pub(super) fn cycle_state(&mut self, step: isize) {
        let rule = self.document().rule;
        let next = isize::from(self.editing.state(&rule)) - 1 + step;
        self.draw_with(1 + next.rem_euclid(rule.states() as isize - 1) as State);
    }

    /// Moves by dots, and scrolls to stay in view.
    pub(super) fn move_cursor(&mut self, dots: Dot) {
        let cell = self.editing.cursor() + &cells_in(dots, self.viewer.camera.shrink());
        let place = Bounds::of_cell(cell.clone());
        self.point_at(cell);
        if let Some(stamp) = self.editing.stamp() {
            self.viewer.make_room_for(&stamp.cutout.area.union(&self.playback.frame.extent()));
        }
        if !self.viewer.camera.shows(&place) {
            self.viewer.camera.centre_on(&place);
        }
    }

    pub(super) fn point_at(&mut self, cell: Point) {
        self.selection.stretch_to(&cell, self.viewer.camera.shrink(), self.document().topology);
        self.editing.move_cursor_to(cell);
    }

    pub(super) fn start_stroke(&mut self) {
        self.stop_here();
        if self.viewer.camera.shrink() > 0 {
            return self.tell("zoom in to draw single cells");
        }
        let document = &self.playback.frame.document;
        self.editing.start_stroke(&document.cells, &document.rule);
    }

    /// Floats `cells` around the cursor or, if they would not all show there, in the middle.
    pub(super) fn pick_up(&mut self, cells: Layers) {
        let Some(area) = cells.bounds() else { return };
        self.stop_here();
        self.switch_to(if self.editing.tool == Tool::Select { Tool::Select } else { Tool::Draw });
        let offset = self.editing.cursor() - &middle_of(&area);
        self.editing.float(Cutout { cells, area }.translated(&offset), None);
        let camera = &mut self.viewer.camera;
        if self.editing.stamp().is_some_and(|stamp| !camera.shows(&stamp.cutout.area)) {
            self.editing.move_cursor_to(camera.cell_at(camera.middle()));
        }
        if let Some(stamp) = self.editing.stamp().filter(|stamp| !camera.shows(&stamp.cutout.area))
        {
            camera.show_all(&stamp.cutout.area);
        }
    }

    /// Makes the floating cells part of the pattern. Says whether nothing is left floating.
    pub(super) fn put_down(&mut self) -> bool {
        let (cells, board) = (&self.playback.frame.document.cells, self.document().topology);
        match self.editing.floating.take() {
            Some(Floating::Stroke(stroke)) => match stroke.cells(|cell| board.holds(cell)) {
                drawn if drawn.is_empty() => self.tell("nothing can live beyond the board's edge"),
                drawn if stroke.erases => self.edit(cells.without(drawn.occupied()), None),
                drawn => self.edit(cells.overlaid(&drawn), None),
            },
            Some(Floating::Stamp(stamp)) => {
                let under = stamp.rest.as_ref().unwrap_or(cells).clone();
                if !self.place(&stamp.cutout, &under) {
                    self.editing.floating = Some(Floating::Stamp(stamp));
                    return false;
                }
            }
            None => {}
        }
        true
    }

    /// Lays `cutout` over `under`, if the board has room for it. The select tool keeps it selected.
    pub(super) fn place(&mut self, cutout: &Cutout, under: &Layers) -> bool {
        let board = self.document().topology;
        if !cutout.fits(board) {
            self.tell("it sticks out over the board's edge: move it, or press Esc");
            return false;
        }
        let area = board.clip(&cutout.area);
        let stays_selected = self.editing.tool != Tool::Draw && !area.is_empty();
        self.edit(under.overlaid(&cutout.cells), stays_selected.then_some(area));
        true
    }

    pub(super) fn edit(&mut self, cells: Layers, selection: Option<Bounds>) {
        self.replace_frame(Frame::new(self.document().edited(cells)), selection);
    }

    /// The one way in which the pattern changes, so that every change can be undone.
    pub(super) fn replace_frame(&mut self, frame: Frame, selection: Option<Bounds>) {
        if frame.document == *self.document() {
            return self.select(selection);
        }
        if self.undo_stack.log().latest().generation > frame.document.generation {
            self.tell("this replaces the edits of later generations; z brings them back");
        }
        let after = Version { frame: Some(frame.clone()), selection: selection.clone() };
        let before =
            Version { frame: Some(self.show(frame)), selection: self.selection.area().cloned() };
        self.undo_stack.record(before, after);
        self.selection.set(selection);
    }

    /// Undoes or redoes, or else says `otherwise`.
    pub(super) fn restore(&mut self, step: fn(&mut UndoStack) -> Option<Version>, otherwise: &str) {
        let before = self.undo_stack.edits().clone();
        let Some(Version { frame, selection }) = step(&mut self.undo_stack) else {
            return self.tell(otherwise);
        };
        match frame {
            Some(frame) if before.is_of_same_pattern(self.undo_stack.edits()) => {
                self.playback.pause();
                self.show(frame);
            }
            Some(frame) => self.show_another(frame),
            None => {}
        }
        if selection.is_some() {
            self.switch_to(Tool::Select);
        }
        self.selection.set(selection);
    }
}
