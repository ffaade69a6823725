//! Painting a film's frames.

use super::frames::{Film, Frame, OnStage, Stage};
use super::framing::{FREE_BYTES, Framing};
use super::options::Fit;
use crate::engine::RunError;
use crate::pattern::{Document, Layers};
use crate::picture::view::{AgeTracker, Projection, Scene};

impl Film {
    /// The engine gets the memory that drawing leaves.
    pub(super) fn leave_room_for(&mut self, framing: &Framing) {
        self.limits.resources.max_memory -= framing.bytes.saturating_sub(FREE_BYTES);
    }

    /// The frames that are shown.
    pub(super) fn scenes(
        &self,
        framing: &Framing,
        on_stage: OnStage,
    ) -> impl Iterator<Item = Result<Scene, RunError>> {
        let mut age_tracker = AgeTracker::new(self.options.colours);
        let mut paint = move |Frame { document, number, camera }| {
            let mut projection = framing.projection.clone();
            projection.viewport.corner = &projection.viewport.corner + &camera;
            let mut scene = scene_of(&document, &self.options.fit, &projection);
            age_tracker.tint(
                &mut scene,
                &projection.viewport,
                &document.generation,
                &document.rule,
            );
            self.periods.tint(&mut scene, &projection.viewport, document.rule.has_marks());
            on_stage(Stage::Drawing { frame: number.try_into().ok()?, frames: self.frames });
            Some(scene)
        };
        self.run().filter_map(move |frame| frame.map(&mut paint).transpose())
    }
}

fn scene_of(document: &Document, fit: &Fit, projection: &Projection) -> Scene {
    let (Document { rule, topology, .. }, viewport) = (document, &projection.viewport);
    let scene = |cells: &Layers| Scene::new(cells.paint(viewport, rule), *topology, projection);
    match fit {
        // Among hexagons a region is a parallelogram, which leaves the picture's corners over.
        Fit::Region(region) if projection.lattice.is_hexagonal => {
            let board = viewport.area_of(&topology.clip(region));
            Scene { board, ..scene(&document.cells.cropped(region)) }
        }
        _ => scene(&document.cells),
    }
}
