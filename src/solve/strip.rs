//! A ship of any length.

use crate::rule::Table;

/// A ship's symmetry about the middle of its strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    None,
    /// Left to right, about a column if the breadth is odd and between two if it is even.
    Plain,
    /// The same about a column that stays empty. The breadth is odd, and includes it.
    Gutter,
    /// Half a period on, the ship is its own mirror image. The period and the shift are even.
    Glide,
}

/// A solution is not empty, moves `shift` rows in `period` generations and repeats no sooner,
/// and stays in the columns from 0 to `breadth - 1`.
#[derive(Clone, Debug)]
pub struct Strip {
    /// Of two states, without B0, and the same left to right unless `mirror` is `None`.
    pub table: Table,
    pub period: usize,
    /// From 1 to `period`. The ship moves up, towards lesser y.
    pub shift: usize,
    pub breadth: usize,
    pub mirror: Mirror,
}

/// The live cells of any one phase of a ship or of a part of one, as x and y, with both halves.
pub type Ship = [[i32; 2]];
