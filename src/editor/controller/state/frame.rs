//! A generation, measured and ready to draw.

use num_bigint::BigUint;

use crate::geometry::{Bounds, Point};
use crate::pattern::Document;

#[derive(Clone)]
pub(crate) struct Frame {
    pub document: Document,
    pub population: BigUint,
    /// Around the cells in any state but 0.
    pub bounds: Option<Bounds>,
}

impl Frame {
    pub(crate) fn new(document: Document) -> Self {
        document.cells.prepare_to_paint();
        Self {
            population: document.pattern().population(),
            bounds: document.cells.bounds(),
            document,
        }
    }

    /// The board, or else the cells, or else the origin.
    pub(crate) fn extent(&self) -> Bounds {
        let origin = Bounds::of_cell(Point::default());
        self.document.topology.extent(self.bounds.as_ref().unwrap_or(&origin))
    }
}
