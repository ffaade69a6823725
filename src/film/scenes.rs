//! Painting a film's frames.

use super::error::FilmError;
use super::framing::{FREE_BYTES, Framing};
use super::shots::{Film, Fit, Shot};
use crate::document::Document;
use crate::engine::Stop;
use crate::pattern::Layers;
use crate::view::{Afterglow, Lattice, Scene, Viewport};

impl Film {
    /// The frames that are shown. The engine gets the memory that they leave.
    pub(crate) fn scenes(
        &mut self,
        framing: &Framing,
        stop: Stop,
    ) -> impl Iterator<Item = Result<Scene, FilmError>> {
        self.resources.max_memory -= framing.bytes.saturating_sub(FREE_BYTES);
        let (mut afterglow, fit) = (Afterglow::new(self.colouring), &self.fit);
        let mut paint = move |Shot { document, frame, camera }| {
            let corner = &framing.viewport.corner + &camera;
            let viewport = Viewport { corner, ..framing.viewport.clone() };
            let mut scene = scene_of(&document, fit, &viewport, framing);
            afterglow.tint(&mut scene, &viewport, &document.generation, &document.rule);
            (frame >= 0).then_some(scene)
        };
        self.shots(stop).filter_map(move |shot| shot.map(&mut paint).transpose())
    }
}

fn scene_of(document: &Document, fit: &Fit, viewport: &Viewport, framing: &Framing) -> Scene {
    let Lattice { scale, is_hexagonal } = framing.lattice;
    let scene = |cells: &Layers| {
        let bitmap = cells.paint(viewport, &document.rule);
        let scene = Scene::new(bitmap, document.topology, viewport, scale);
        Scene { is_hexagonal, skip: framing.skip, ..scene }
    };
    match fit {
        // Among hexagons a region is a parallelogram, which leaves the picture's corners over.
        Fit::Region(region) if is_hexagonal => {
            let board = viewport.area_of(&document.topology.extent(region).intersection(region));
            Scene { board, ..scene(&document.cells.cropped(region)) }
        }
        _ => scene(&document.cells),
    }
}
