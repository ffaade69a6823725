//! The status line.

use super::text::{Span, Tone, dimensions, joined_to_fit};
use crate::editor::controller::Controller;
use crate::editor::controller::state::board_in_words;
use crate::pattern::Document;
use crate::picture::view::Colouring;
use crate::text::{abbreviated, printable};

impl Controller {
    pub(super) fn name(&self) -> Option<String> {
        let of_file = || self.undo_stack.file.name().as_deref().map(printable);
        self.document().name().map(str::to_owned).or_else(of_file)
    }

    pub(super) fn status(&self, columns: usize) -> String {
        let (generation, population) =
            (self.playback.generation(), &self.playback.frame.population);
        let mut counts = format!("generation {generation}  population {population}");
        if counts.len() + "  playing".len() > columns {
            let (generation, population) = (abbreviated(generation), abbreviated(population));
            counts = format!("generation {generation}  population {population}");
        }
        if counts.len() > columns {
            counts = counts.replace("generation", "gen").replace("population", "pop");
        }
        let zoom = match self.viewer.camera.shrink() {
            0 => format!("zoom {}:1", self.viewer.camera.scale()),
            shrink @ 1..=10 => format!("zoom 1:{}", 1 << shrink),
            shrink => format!("zoom 1:2^{shrink}"),
        };
        let colours = match self.viewer.colouring() {
            Colouring::Plain | Colouring::Period => None,
            Colouring::Age => Some("ages"),
            Colouring::Trails => Some("trails"),
        };
        let Document { rule, topology, .. } = *self.document();
        let parts = [
            Some(counts),
            Some(if self.playback.is_playing() { "playing" } else { "paused" }.to_owned()),
            self.undo_stack.has_unsaved_edits().then(|| "unsaved".to_owned()),
            self.selection.area().map(|area| format!("selected {}", dimensions(area))),
            Some(self.rule_names.of(rule)),
            (!topology.is_plane()).then(|| format!("board {}", board_in_words(topology))),
            Some(self.playback.speed.to_string()),
            self.viewer.is_following().then(|| "following".to_owned()),
            Some(zoom),
            colours.map(str::to_owned),
            self.name(),
        ];
        let parts = parts.into_iter().flatten().map(|text| vec![Span::new(text, Tone::Plain)]);
        joined_to_fit(parts, columns).into_iter().map(|span| span.text).collect()
    }
}
