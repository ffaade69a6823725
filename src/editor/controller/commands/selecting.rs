//! Making a selection, and changing the cells in it.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::editor::controller::Controller;
use crate::editor::controller::action::Tool;
use crate::editor::controller::state::{
    Cutout, Departure, EditorError, Finished, Floating, Frame, Version, middle_of,
};
use crate::geometry::{Bounds, Orientation};
use crate::pattern::random::{Random, fresh_seed};
use crate::pattern::{Document, Layers};
use crate::rule::Topology;
use crate::text::counted;

/// Random cells share no nodes, so they cost by the area.
const MAX_FILLED_CELLS: u32 = 100_000_000;

pub(super) const FILL_DENSITY: f64 = 0.5;

impl Controller {
    /// Changes only the selection, in a way that can be undone.
    pub(super) fn select(&mut self, area: Option<Bounds>) {
        let previous = self.selection.area().cloned();
        self.selection.set(area);
        self.record_selection(previous);
    }

    fn record_selection(&mut self, previous: Option<Bounds>) {
        let [before, after] = [previous, self.selection.area().cloned()]
            .map(|selection| Version { frame: None, selection });
        if before.selection != after.selection {
            self.undo_stack.record(before, after);
        }
    }

    /// Takes up the select tool. With that in hand, starts a selection at the cursor or ends one.
    pub(super) fn set_corner(&mut self) {
        let is_busy = self.selection.is_stretching() || self.editing.floating.is_some();
        let had_tool = self.editing.tool == Tool::Select;
        self.switch_to(Tool::Select);
        if is_busy {
            self.settle();
        } else if had_tool {
            self.start_stretching();
        }
    }

    pub(super) fn start_stretching(&mut self) {
        let (shrink, board) = (self.viewer.camera.shrink(), self.document().topology);
        self.selection.start(self.editing.cursor(), shrink, board);
    }

    pub(super) fn finish_stretching(&mut self) {
        if let Some(stretch) = self.selection.finish() {
            self.record_selection(stretch.previous);
        }
    }

    pub(super) fn select_all(&mut self) {
        self.finish_short_jump();
        let frame = &self.playback.frame;
        let board = (!frame.document.topology.is_plane()).then(|| frame.extent());
        match frame.bounds.clone().or(board) {
            Some(area) => self.select_with_cursor(area),
            None => self.tell("there are no cells yet: e draws, * fills at random"),
        }
    }

    pub(super) fn shrink_selection(&mut self) {
        self.finish_short_jump();
        let Some(area) = self.selected() else { return };
        match self.document().cells.cropped(&area).bounds() {
            Some(area) => self.select_with_cursor(area),
            None => self.tell("there are no cells in the selection"),
        }
    }

    fn select_with_cursor(&mut self, area: Bounds) {
        self.switch_to(Tool::Select);
        self.select(Some(area.clone()));
        // From the middle, a copy is pasted in line with its original.
        let middle = middle_of(&area);
        let is_in_view = self.viewer.camera.shows(&Bounds::of_cell(middle.clone()));
        if is_in_view || !self.selection.holds(self.editing.cursor()) {
            self.editing.move_cursor_to(middle);
        }
    }

    /// The selection. Without one, it tells the user how to make one.
    pub(super) fn selected(&mut self) -> Option<Bounds> {
        if self.selection.area().is_none() {
            self.tell("nothing is selected: v selects, a selects all");
        }
        self.selection.area().cloned()
    }

    /// The selection, with the pattern stopped so that it can be changed.
    pub(super) fn selected_to_change(&mut self) -> Option<Bounds> {
        self.selected().inspect(|_| self.stop_here())
    }

    /// The selected cells by themselves, on the plane; without a selection, everything.
    pub(super) fn selected_document(&self) -> Document {
        let document = self.document();
        self.selection.area().map_or_else(
            || document.clone(),
            |area| Document {
                topology: Topology::PLANE,
                ..document.edited(document.cells.cropped(area))
            },
        )
    }

    pub(super) fn change_selected(&mut self, change: fn(&Layers, &Bounds) -> Layers) {
        let Some(area) = self.selected_to_change() else { return };
        self.edit(change(&self.document().cells, &area), Some(area));
    }

    /// Floats the selected cells. The pattern itself changes only when they are put down.
    pub(super) fn lift(&mut self) {
        if self.editing.floating.is_some() {
            return;
        }
        self.finish_stretching();
        let Some(area) = self.selected_to_change() else { return };
        if self.editing.tool == Tool::Pan {
            self.select_with_cursor(area.clone());
        }
        let cells = &self.playback.frame.document.cells;
        self.editing.float(Cutout::of(cells, &area), Some(cells.erased(&area)));
    }

    /// Turns what floats, or else the selection. One that no longer fits the board is left floating.
    pub(super) fn orient(&mut self, orientation: Orientation) {
        let was_floating = self.editing.floating.is_some();
        self.lift();
        let Some(Floating::Stamp(stamp)) = &mut self.editing.floating else { return };
        stamp.cutout = stamp.cutout.oriented(orientation);
        if !self.document().rule.is_symmetric_under(|cell| orientation.apply(cell)) {
            self.tell("in this rule it may now run differently");
        }
        if !was_floating {
            self.put_down();
        }
    }

    pub(super) fn fill_at_random(&mut self) {
        if self.selection.area().is_none() {
            return self.depart(Departure::RandomBoard);
        }
        let Some(area) = self.selected_to_change() else { return };
        let size = area.width.to_u32().zip(area.height.to_u32());
        let Some((width, height)) =
            size.filter(|_| &area.width * &area.height <= MAX_FILLED_CELLS.into())
        else {
            let limit = counted(MAX_FILLED_CELLS, "cell");
            return self.tell(format!("a random fill takes up to {limit}; select less"));
        };
        let document = self.document().clone();
        let state = self.editing.state(&document.rule);
        self.start_task("filling the selection".to_owned(), move |_| {
            let mut random = Random::new(fresh_seed());
            let soup = random.soup(width, height, FILL_DENSITY).translated(&area.corner());
            let cells = document.cells.erased(&area).overlaid(&Layers::of_state(soup, state));
            Ok(Finished::Edited { frame: Frame::new(document.edited(cells)), selection: area })
        });
    }

    /// Runs what floats, or else the selected cells, alone for one step.
    pub(super) fn advance_selection(&mut self) {
        // Where odd and even generations differ (B0), an even step keeps the cells in phase.
        let least = 1 + u8::from(self.document().rule.alternates());
        let step = self.playback.speed.step().max(least.into());
        if let Some(stamp) = self.editing.stamp() {
            return self.advance_floating(stamp.cutout.cells.clone(), step);
        }
        self.settle();
        let Some(area) = self.selected_to_change() else { return };
        let document = self.document().clone();
        self.start_task("running the selection".to_owned(), move |limits| {
            let part = Document { cells: document.cells.cropped(&area), ..document.clone() };
            let grown = part.advanced(step, limits)?.cells;
            let frame = Frame::new(document.edited(document.cells.erased(&area).overlaid(&grown)));
            let selection = grown.bounds().map_or(area.clone(), |bounds| area.union(&bounds));
            Ok(Finished::Edited { frame, selection })
        });
    }

    /// On the plane, since what floats may stick out of the board.
    fn advance_floating(&mut self, cells: Layers, step: BigUint) {
        let start = Document { cells, topology: Topology::PLANE, ..self.document().clone() };
        self.start_task("running what floats".to_owned(), move |limits| {
            let cells = start.advanced(step, limits)?.cells;
            let area = cells.bounds().ok_or(EditorError::WouldDie)?;
            Ok(Finished::Stepped(Cutout { cells, area }))
        });
    }
}
