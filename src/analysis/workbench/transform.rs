//! Cropping, turning, moving and combining a document.

use thiserror::Error;

use super::memory::{budget_beside, check_budget};
use super::phases::surroundings;
use crate::engine::{Limits, Resources, RunError};
use crate::geometry::{Bounds, Orientation, Point};
use crate::pattern::{Budget, Document, Layers};
use crate::rule::{Rule, State};

/// A step of [`Document::transformed`]. Cells keep their states.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transform {
    /// Keeps a rectangle.
    Crop(Bounds),
    /// Removes a rectangle.
    Erase(Bounds),
    /// Turns or mirrors. The top left of the bounds stays.
    Orient(Orientation),
    /// Moves by so many columns and rows.
    Shift(Point),
    /// Moves the top left of the bounds to a point.
    Place(Point),
    /// Lays another pattern on top.
    Add(Document),
    /// Removes the cells that another pattern covers.
    Subtract(Document),
    /// Keeps the cells that another pattern covers.
    And(Document),
    /// Keeps the cells that only one of the two patterns has.
    Xor(Document),
}

impl Transform {
    fn other_document(&mut self) -> Option<&mut Document> {
        match self {
            Self::Add(other) | Self::Subtract(other) | Self::And(other) | Self::Xor(other) => {
                Some(other)
            }
            _ => None,
        }
    }
}

/// Why cells do not go with a rule or a board, or do not fit the memory.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum TransformError {
    /// Some cells lie off the board. The text says where.
    #[error("{0}")]
    OffBoard(String),
    /// Some cells are in a state that the rule lacks.
    #[error("some cells are in state {state}, which {rule:#} does not have")]
    #[non_exhaustive]
    NoSuchState {
        /// The highest state in use.
        state: u8,
        /// The rule that lacks it.
        rule: Rule,
    },
    /// An array is no whole number of rows.
    #[error("{states} states are no whole number of rows of {width}")]
    #[non_exhaustive]
    UnevenRows {
        /// The length of the array.
        states: usize,
        /// The length of a row.
        width: usize,
    },
    /// A step of [`Document::transformed_within`] has reached the memory limit.
    #[error("the result is over the memory limit")]
    OutOfMemory(RunError),
}

impl Document {
    /// This document after some steps, at a cost that follows the tree's nodes and not its cells.
    ///
    /// The rule, the board and the generation stay. The name and the comments stay through moves,
    /// and through turns that the rule is symmetric under. Cells may leave the board between
    /// steps, but must end on it.
    ///
    /// ```
    /// use life::{Bounds, Document, Orientation, Point, Transform};
    ///
    /// let (glider, block) = (Document::read(b"bo$2bo$3o!")?, Document::read(b"2o$2o!")?);
    /// let collision = glider.transformed([
    ///     Transform::Orient(Orientation::TURN_CLOCKWISE),
    ///     Transform::Place(Point::new(8, -8)),
    ///     Transform::Add(block),
    /// ])?;
    /// assert_eq!(collision.bounds(), Some(Bounds::new(Point::new(0, -8), 11, 10)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn transformed(
        &self,
        steps: impl IntoIterator<Item = Transform>,
    ) -> Result<Self, TransformError> {
        steps
            .into_iter()
            .try_fold(self.clone(), |document, step| document.after(&step))?
            .if_on_board()
    }

    /// As [`Document::transformed`], within a memory limit. Two trees that do not line up can
    /// combine into one that is far larger than both.
    pub fn transformed_within(
        &self,
        steps: impl IntoIterator<Item = Transform>,
        limits: &Limits,
    ) -> Result<Self, TransformError> {
        let after = |document: Self, step| document.after_within(step, limits.resources);
        steps.into_iter().try_fold(self.clone(), after)?.if_on_board()
    }

    fn if_on_board(self) -> Result<Self, TransformError> {
        self.check_board().map_err(|error| TransformError::OffBoard(error.to_string()))?;
        Ok(self)
    }

    /// As [`Document::after`], within a memory limit.
    pub(crate) fn after_within(
        &self,
        mut step: Transform,
        resources: Resources,
    ) -> Result<Self, TransformError> {
        let other = step.other_document();
        let held = Vec::from_iter([self].into_iter().chain(other.as_deref()));
        let budget = budget_beside(&held, resources);
        if let Some(other) = other {
            *other = other.budgeted(&budget);
        }
        let next = self.budgeted(&budget).after(&step);
        check_budget(&budget, self).map_err(TransformError::OutOfMemory)?;
        Ok(next?.budgeted(&Budget::default()))
    }

    /// One step, which may take cells off the board.
    pub(crate) fn after(&self, step: &Transform) -> Result<Self, TransformError> {
        let ours = &self.cells;
        let moved = |cells| {
            if self.runs_differently_after(step) {
                self.edited(cells)
            } else {
                Self { cells, ..self.clone() }
            }
        };
        Ok(match step {
            Transform::Shift(offset) => moved(ours.translated(offset)),
            Transform::Place(corner) => moved(ours.moved_to(corner)),
            Transform::Orient(orientation) => moved(ours.oriented(*orientation)),
            Transform::Crop(area) => self.edited(ours.cropped(area)),
            Transform::Erase(area) => self.edited(ours.erased(area)),
            Transform::Add(other) => self.edited(ours.overlaid(&other.cells_in(&self.rule)?)),
            Transform::Subtract(other) => {
                self.edited(ours.without(other.mask_in(&self.rule).occupied()))
            }
            Transform::And(other) => self.edited(ours.within(other.mask_in(&self.rule).occupied())),
            Transform::Xor(other) => {
                let theirs = other.cells_in(&self.rule)?;
                let unshared = ours.occupied().xor(theirs.occupied());
                self.edited(ours.overlaid(&theirs).within(&unshared))
            }
        })
    }

    /// Whether `step` is a move or a turn after which the pattern may run differently.
    pub(crate) fn runs_differently_after(&self, step: &Transform) -> bool {
        let flips_triangles =
            |offset: &Point| self.rule.is_triangular() && (&offset.x + &offset.y).bit(0);
        match step {
            Transform::Orient(orientation) => !self.runs_alike(*orientation),
            Transform::Shift(offset) => flips_triangles(offset),
            Transform::Place(corner) => {
                self.bounds().is_some_and(|bounds| flips_triangles(&(corner - &bounds.corner())))
            }
            _ => false,
        }
    }

    /// The bounds of the live cells of `other` that lie on or next to one of these. It gives `None`
    /// also where the memory is too small to tell.
    pub(crate) fn contact_with(&self, other: &Self, resources: Resources) -> Option<Bounds> {
        let budget = budget_beside(&[self, other], resources);
        let [ours, theirs] = [self, other].map(|both| both.pattern().clone().budgeted(&budget));
        let area = theirs.bounds()?;
        let area = Bounds::new(&area.corner() - &Point::new(1, 1), area.width + 2, area.height + 2);
        let touching = theirs.intersection(&surroundings(&ours.cropped(&area)));
        touching.bounds().filter(|_| !budget.is_overdrawn())
    }

    /// Whether the rule treats a pattern and its image alike.
    pub(crate) fn runs_alike(&self, orientation: Orientation) -> bool {
        orientation == Orientation::IDENTITY
            || self.rule.life_like().is_some()
            || self.rule.is_symmetric_under(|cell| orientation.apply(cell))
    }

    /// The cells to take into `rule`, if it has their states.
    pub(super) fn cells_in(&self, rule: &Rule) -> Result<Layers, TransformError> {
        let cells = self.mask_in(rule);
        match highest_state(&cells) {
            state if usize::from(state) < rule.states() => Ok(cells),
            state => Err(TransformError::NoSuchState { state, rule: *rule }),
        }
    }

    /// Marks mean nothing in a rule without them, so only live cells go there.
    fn mask_in(&self, rule: &Rule) -> Layers {
        if self.rule.has_marks() && !rule.has_marks() {
            self.pattern().clone().into()
        } else {
            self.cells.clone()
        }
    }
}

fn highest_state(cells: &Layers) -> State {
    let mut highest = cells.occupied().clone();
    cells.planes().iter().rev().fold(0, |state, plane| {
        let set = highest.intersection(plane);
        if set.is_empty() {
            return state << 1;
        }
        highest = set;
        state << 1 | 1
    })
}
