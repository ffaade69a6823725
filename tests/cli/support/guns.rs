//! What the editor's two faces are each to build.

use super::{Cells, life};

/// Gosper's gun and its mirror image 47 cells to the right, so many generations on. At that
/// distance the two streams meet and vanish.
pub fn two_guns(generations: u32) -> Cells {
    let gun = life("run gosper").cells();
    let columns = || gun.iter().map(|cell| cell.0);
    let axis = columns().min().unwrap() + columns().max().unwrap() + 47;
    let list = Vec::from_iter(gun.iter().map(|(x, y)| format!("{x} {y}, {} {y}", axis - x)));
    life(&format!("run --engine sparse -g {generations} -c")).arg(list.join("\n")).cells()
}
