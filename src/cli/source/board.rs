//! The options for the view and the board.

use clap::{Args, ValueEnum};

use crate::cli::values;
use crate::format::{Placement, Reading};
use crate::geometry::{Bounds, Point};
use crate::rule::topology;
use crate::rule::{MAX_SIDE, Topology};
use crate::system::Failure;

const DEFAULT_SIZE: (u32, u32) = (60, 20);

#[derive(Args, Clone, Copy, Default)]
pub(super) struct BoardOptions {
    /// Columns of the view, and of a board with edges [default: 60]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=MAX_SIDE))]
    width: Option<u32>,
    /// Rows of the view, and of a board with edges [default: 20]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=MAX_SIDE))]
    height: Option<u32>,
    /// What lies beyond the board [default: infinite]
    #[arg(long)]
    edges: Option<Edges>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Edges {
    Infinite,
    Hard,
    #[value(alias = "torus")]
    Wrap,
    Klein,
    Cross,
    Sphere,
}

impl BoardOptions {
    pub(super) fn sized(self, (width, height): (u32, u32)) -> Self {
        let width = if self.edges == Some(Edges::Sphere) { height } else { width };
        Self { width: Some(width), height: Some(height), ..self }
    }

    pub(super) fn size(self) -> (u32, u32) {
        let side = self.width.or(self.height).unwrap_or(DEFAULT_SIZE.1);
        let (width, height) =
            if self.edges == Some(Edges::Sphere) { (side, side) } else { DEFAULT_SIZE };
        (self.width.unwrap_or(width), self.height.unwrap_or(height))
    }

    pub(super) fn is_size_given(self) -> bool {
        self.width.is_some() || self.height.is_some()
    }

    pub(super) fn view(self) -> Bounds {
        Bounds::new(Point::new(1, 1), self.size().0, self.size().1)
    }

    /// Gives `None` where the rule's board holds.
    pub(super) fn topology(self) -> Result<Option<Topology>, Failure> {
        let (width, height) = self.size();
        let edges = match self.edges {
            None => return Ok(None),
            Some(Edges::Infinite) => return Ok(Some(Topology::PLANE)),
            Some(Edges::Sphere) if width != height => {
                return Err(Failure::Usage(format!(
                    "--edges sphere needs a square, not {width}x{height}; give --width alone"
                )));
            }
            Some(Edges::Hard) => topology::Edges::Hard,
            Some(Edges::Wrap) => topology::Edges::TORUS,
            Some(Edges::Klein) => topology::Edges::KLEIN,
            Some(Edges::Cross) => topology::Edges::Cross,
            Some(Edges::Sphere) => topology::Edges::Sphere,
        };
        Ok(Some(Topology::board(width, height, edges)))
    }

    /// The options that give the same view of `topology` again.
    pub(super) fn words(self, topology: Topology) -> Vec<String> {
        let ((width, height), sides) = (self.size(), [topology.columns, topology.rows]);
        let is_sized_by_rule = self.edges.is_none()
            && !self.is_size_given()
            && !sides.iter().any(|side| side.is_endless());
        let size = (!is_sized_by_rule).then(|| format!("--width {width} --height {height}"));
        let edges = self.edges.and_then(|edges| edges.to_possible_value());
        size.into_iter().chain(edges.map(|edges| format!("--edges {}", edges.get_name()))).collect()
    }
}

/// Moves a pattern from a board of its own to the same place on `board`, if the two are of one
/// size. Says whether it did.
pub(super) fn carry_over(reading: &mut Reading, board: Topology) -> bool {
    let size = |board: Topology| (board.columns.length, board.rows.length);
    let own = reading.document.topology;
    if own.is_plane() || size(own) != size(board) || reading.placement == Placement::Listed {
        return false;
    }
    let Ok(placed) = reading.clone().on_board() else { return false };
    reading.document.cells = placed.document.cells.translated(&(&board.corner() - &own.corner()));
    reading.document.topology = board;
    true
}
