//! Documents from cells with states, for callers in Rust.

use rustc_hash::FxHashMap;

use super::transform::TransformError;
use crate::pattern::{Document, Layers};
use crate::rule::Rule;

impl Document {
    /// The pattern with these `(x, y)` cells in these states, on the plane. A cell that comes twice
    /// has its last state.
    pub fn from_states(
        cells: impl IntoIterator<Item = ((i32, i32), u8)>,
        rule: Rule,
    ) -> Result<Self, TransformError> {
        let cells = Layers::from_cells(FxHashMap::from_iter(cells));
        Self { cells, rule, ..Self::default() }.with_rule(rule)
    }

    /// The pattern with these rows of `width` states, the first at (0, 0), on the plane.
    ///
    /// ```
    /// use life::{Bounds, Document, Point, Rule};
    ///
    /// let blinker = Document::from_array(&[0, 0, 0, 1, 1, 1], 3, Rule::LIFE)?;
    /// assert_eq!(blinker.to_array(&Bounds::new(Point::new(1, 1), 3, 1)), Some(vec![1, 1, 0]));
    /// # Ok::<(), life::TransformError>(())
    /// ```
    pub fn from_array(states: &[u8], width: usize, rule: Rule) -> Result<Self, TransformError> {
        if !states.len().is_multiple_of(width) {
            return Err(TransformError::UnevenRows { states: states.len(), width });
        }
        Self { cells: Layers::from_array(states, width), rule, ..Self::default() }.with_rule(rule)
    }

    /// The same cells in another rule, if it has their states. Only the live cells of a History
    /// or Super rule go into a rule without marks.
    pub fn with_rule(&self, rule: Rule) -> Result<Self, TransformError> {
        Self { cells: self.cells_in(&rule)?, rule, ..self.clone() }.transformed([])
    }
}
