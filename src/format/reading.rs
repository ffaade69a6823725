//! What a reader leaves behind.

use num_bigint::BigInt;

use super::error::ReadError;
use super::options::{Choice, InputFormat};
use crate::geometry::{Bounds, Point};
use crate::pattern::Document;

/// How much a file says about where its cells are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    /// A coordinate list, which stays where it is written, even in the game.
    Listed,
    /// Another format with positions.
    Positioned,
    /// No position: the top left is at (0, 0). The file may state a width and a height.
    Loose(Option<(BigInt, BigInt)>),
}

/// A pattern that was read, with what looked wrong in it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The pattern.
    pub document: Document,
    /// What looked wrong but could be read, each as a sentence for the user.
    pub warnings: Vec<String>,
    /// The format that it was read in.
    pub format: InputFormat,
    pub(crate) placement: Placement,
    /// The file has a rule line; without one, the rule is Life.
    pub(crate) names_rule: bool,
    /// The option that would mend the first warning.
    pub(crate) remedy: Option<Choice>,
}

impl Reading {
    /// Puts a loose pattern on its rule's board where Golly would put it.
    pub(crate) fn place_on_board(&mut self) {
        let Self { document, placement, .. } = self;
        let topology = document.topology;
        let (Placement::Loose(stated), false) = (&*placement, topology.is_plane()) else { return };
        let Some(end) = document.cells.bounds().map(|bounds| bounds.end()) else { return };
        let (width, height) = stated.clone().unwrap_or((end.x, end.y));
        let frame = Bounds::new(Point::new(-(&width >> 1u8), -(&height >> 1u8)), width, height);
        let is_usable =
            frame.width > BigInt::ZERO && frame.height > BigInt::ZERO && topology.holds(&frame);
        let corner = if is_usable { frame.corner() } else { topology.corner() };
        (document.cells, *placement) = (document.cells.translated(&corner), Placement::Positioned);
    }

    /// The same with its cells on their board, if they fit it.
    pub(crate) fn on_board(mut self) -> Result<Self, ReadError> {
        self.place_on_board();
        self.document.check_board()?;
        Ok(self)
    }
}
