//! What the mouse does among the cells.

use crate::editor::controller::Controller;
use crate::editor::controller::action::Tool;
use crate::editor::controller::input::Button;
use crate::picture::view::Pixel;

/// A click may slip by so many pixels before it is a drag.
const SLIP: i64 = 3;

pub(crate) enum Gesture {
    /// The right button went down here. A drag pans, and a click opens the menu.
    MenuOrPan(Pixel),
    /// Dragging the plane, last seen at this pixel.
    Pan(Pixel),
    /// Pressed in the selection. A drag moves its cells, and a click deselects.
    Grab,
    /// Pressed outside the selection. A drag selects, and a click deselects.
    Select,
    /// Drawing, stretching a selection or moving cells, until the button is let go.
    Work,
}

impl Controller {
    pub(super) fn press_button(&mut self, button: Button, pixel: Pixel) {
        if button == Button::Other {
            return self.gesture = Some(Gesture::MenuOrPan(pixel));
        }
        if self.editing.tool == Tool::Pan {
            return self.gesture = Some(Gesture::Pan(pixel));
        }
        self.point_at(self.viewer.camera.cell_at(pixel));
        self.gesture = Some(match self.editing.tool {
            _ if self.editing.floating.is_some() || self.selection.is_stretching() => Gesture::Work,
            Tool::Select if self.selection.holds(self.editing.cursor()) => Gesture::Grab,
            Tool::Select => Gesture::Select,
            _ => {
                self.start_stroke();
                Gesture::Work
            }
        });
    }

    pub(super) fn move_pointer(&mut self, pixel: Pixel) {
        let cell = self.viewer.camera.cell_at(pixel);
        match self.gesture {
            Some(Gesture::MenuOrPan((x, y)))
                if (pixel.0 - x).abs() + (pixel.1 - y).abs() <= SLIP =>
            {
                return;
            }
            Some(Gesture::MenuOrPan(last) | Gesture::Pan(last)) => {
                self.gesture = Some(Gesture::Pan(pixel));
                return self.viewer.pan((last.0 - pixel.0, last.1 - pixel.1));
            }
            None if !self.viewer.camera.covers(pixel) => return,
            Some(Gesture::Grab) if cell != *self.editing.cursor() => {
                self.gesture = Some(Gesture::Work);
                self.lift();
            }
            Some(Gesture::Select) if cell != *self.editing.cursor() => {
                self.gesture = Some(Gesture::Work);
                self.start_stretching();
            }
            _ => {}
        }
        self.point_at(cell);
    }

    pub(super) fn release_button(&mut self) {
        match self.gesture.take() {
            Some(Gesture::Work) => _ = self.settle(),
            Some(Gesture::Grab | Gesture::Select) => self.selection.set(None),
            Some(Gesture::MenuOrPan(pixel)) => self.open_menu(Some(pixel)),
            Some(Gesture::Pan(_)) | None => {}
        }
    }
}
