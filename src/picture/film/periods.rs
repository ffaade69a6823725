//! An oscillator's cells in the colours of their periods.

use super::error::PictureError;
use crate::analysis;
use crate::engine::Limits;
use crate::pattern::{Document, Pattern, Viewport};
use crate::picture::view::{Ink, Scene};

/// The cells of each period, the shortest first, with their place on the scale of ages.
#[derive(Clone, Default)]
pub(super) struct PeriodMap(Vec<(Pattern, u8)>);

impl PeriodMap {
    /// The stator looks oldest, and the longest period newborn.
    pub(super) fn of(document: &Document, limits: &Limits) -> Result<Self, PictureError> {
        let expected = "plain, age or trails, unless the pattern is an oscillator or a still life";
        let all = analysis::cells_by_period(document, limits)?
            .ok_or(PictureError::Option { name: "colours", expected })?;
        let steps = all.keys().filter(|&&period| period > 1).count();
        let first_rank = usize::from(!all.contains_key(&1));
        let level = |rank: usize| u8::MAX - (255 * rank / steps.max(1)) as u8;
        Ok(Self(all.into_values().zip((first_rank..).map(level)).collect()))
    }

    /// The `live` cells, and all that is coloured while it is dead.
    pub(super) fn union_with(&self, live: &Pattern) -> Pattern {
        self.0.iter().fold(live.clone(), |all, (cells, _)| all.union(cells))
    }

    /// Zoomed out, a dot shows its longest period.
    pub(super) fn tint(&self, scene: &mut Scene, viewport: &Viewport, has_marks: bool) {
        let live_bits = if has_marks { 1 } else { u8::MAX };
        for (cells, level) in &self.0 {
            scene.tints.resize(viewport.width * viewport.height, None);
            let dots = cells.paint(viewport);
            for (index, tint) in scene.tints.iter_mut().enumerate() {
                let (x, y) = (index % viewport.width, index / viewport.width);
                if dots.shade(x, y) > 0 && scene.board.contains((x as i64, y as i64)) {
                    let is_live = scene.cells.state(x, y) & live_bits != 0;
                    *tint = Some(if is_live { Ink::Aged(*level) } else { Ink::Faint(*level) });
                }
            }
        }
    }
}
