//! Putting one object, or one state, in the place of another.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::board::Board;
use super::find::{FindError, Occurrence, find};
use super::memory::out_of_memory;
use super::phases::Phases;
use super::transform::{Transform, TransformError};
use crate::engine::Limits;
use crate::pattern::{Document, Layers};

/// About what a place takes in the lists and trees, with a small object.
const BYTES_PER_PLACE: usize = 1024;

impl Document {
    /// This document with `new` wherever [`find`] finds `old`. It runs, turns and moves as `old`
    /// must to lie there, so the two keep their relative position.
    ///
    /// ```
    /// use life::{Document, Limits};
    ///
    /// let [blocks, block, tub] = [&b"2o5b2o$2o5b2o!"[..], b"2o$2o!", b"bo$obo$bo!"].map(Document::read);
    /// let tubs = blocks?.replaced(&block?, &tub?, &Limits::default())?;
    /// assert_eq!(tubs.pattern(), Document::read(b"bo6bo$obo4bobo$bo6bo!")?.pattern());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replaced(&self, old: &Self, new: &Self, limits: &Limits) -> Result<Self, FindError> {
        let places = find(old, self, Phases::default(), limits)?;
        if places.count() > (limits.resources.max_memory / BYTES_PER_PLACE).into() {
            return Err(out_of_memory(self).into());
        }
        let alone = |object: &Self, rule| object.on(Board::default())?.with_rule(rule);
        let (old, new) = (alone(old, self.rule.without_marks())?, alone(new, self.rule)?);
        let (mut phases, mut removed, mut added) = (FxHashMap::default(), Vec::new(), Vec::new());
        for Occurrence { bounds, orientation, phase, .. } in places.iter() {
            let pair = match phases.entry(phase) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(vacant) => {
                    vacant.insert([old.advanced(phase, limits)?, new.advanced(phase, limits)?])
                }
            };
            let [old, new] = pair
                .each_ref()
                .map(|object| object.cells.map(|plane| plane.oriented_about_origin(orientation)));
            let offset = &bounds.corner() - &old.bounds().ok_or(FindError::Empty)?.corner();
            removed.push(old.translated(&offset));
            added.push(new.translated(&offset));
        }
        let on_board = |parts: &[Layers]| {
            Self { cells: joined(parts), ..self.clone() }.wrapped_onto(self.board())
        };
        Ok(self.transformed([
            Transform::Subtract(on_board(&removed)?),
            Transform::Add(on_board(&added)?),
        ])?)
    }

    /// This document with the cells of the state `old` in the state `new`. Cells in state 0 are
    /// the background, and stay.
    pub fn with_state_replaced(&self, old: u8, new: u8) -> Result<Self, TransformError> {
        let states = self.cells.by_state().into_iter();
        let parts = states
            .map(|(state, cells)| Layers::of_state(cells, if state == old { new } else { state }));
        self.edited(joined(&Vec::from_iter(parts))).with_rule(self.rule)
    }
}

/// In halves, so that no cell is copied more than a few times.
fn joined(parts: &[Layers]) -> Layers {
    match parts {
        [] => Layers::default(),
        [only] => only.clone(),
        _ => {
            let (first, second) = parts.split_at(parts.len() / 2);
            joined(first).overlaid(&joined(second))
        }
    }
}
