//! Everything that a front end draws: the cells, two lines of text under them, and at times a panel.

#[cfg(feature = "window")]
mod controls;
mod help;
mod hints;
mod list;
mod menu;
mod panels;
mod prompts;
mod status;
mod text;

use super::Controller;
use super::action::Tool;
use super::state::{Floating, Graph};
use crate::picture::view::Scene;
use crate::rule::Rule;
use crate::text::printable;
#[cfg(feature = "window")]
pub(crate) use controls::Controls;
pub(crate) use menu::Popups;
pub(super) use text::Line;
#[cfg(feature = "window")]
pub(crate) use text::capitalised;
pub(crate) use text::{Panel, Shape, Span, Tone};

/// The characters that a front end has room for.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub status: usize,
    pub hint: usize,
    /// The columns and the rows within a panel's border.
    pub panel: (usize, usize),
}

pub(crate) struct Screen {
    pub scene: Scene,
    pub rule: Rule,
    pub status: String,
    /// The keys that matter now, and a message.
    pub hint: Line,
    pub panel: Option<Panel>,
    pub menu: Option<Popups>,
    pub graph: Option<Graph>,
}

impl Controller {
    pub(crate) fn screen(&mut self, room: Room) -> Screen {
        let scene = self.scene();
        let is_lost = self.playback.frame.bounds.is_some() && scene.cells.lit_area().is_none();
        let message = self.message.as_deref().map(printable);
        let panel = self.panel(message.as_deref(), room);
        let hint = self.hint(message.filter(|_| panel.is_none()), is_lost, room.hint);
        Screen {
            scene,
            rule: self.document().rule,
            status: self.status(room.status),
            hint,
            panel,
            menu: self.popups(room.panel.1.max(1)),
            graph: self.viewer.shows_graph.then(|| self.viewer.populations.graph()).flatten(),
        }
    }

    fn scene(&mut self) -> Scene {
        let (document, stamp) = (&self.playback.frame.document, self.editing.stamp());
        let cells = stamp.and_then(|stamp| stamp.rest.as_ref()).unwrap_or(&document.cells);
        let (mut scene, viewport) = self.viewer.camera.scene(cells, document);
        self.viewer.age_tracker.tint(&mut scene, &viewport, &document.generation, &document.rule);
        scene.tens = Some(viewport.tens());
        scene.floating = self.editing.floating.as_ref().map(|floating| match floating {
            Floating::Stamp(stamp) => (stamp.cutout.cells.paint(&viewport, &document.rule), false),
            Floating::Stroke(stroke) => {
                (stroke.cells(|_| true).paint(&viewport, &document.rule), stroke.erases)
            }
        });
        let framed = stamp.filter(|_| self.editing.tool == Tool::Select);
        let selected = framed.map(|stamp| &stamp.cutout.area).or(self.selection.area());
        scene.selection = selected.map(|area| viewport.area_of(area));
        if self.editing.tool != Tool::Pan && self.editing.floating.is_none() {
            scene.cursor = Some(viewport.dot_of(self.editing.cursor()));
        }
        scene
    }
}
