//! Joins the roots of blocks, however far apart they lie, into one.

use num_bigint::BigInt;

use crate::geometry::Point;
use crate::pattern::stack;
use crate::pattern::tree::{EMPTY, LEAF_LEVEL, NodeId, TreeBuilder, quadrant_place};

/// A node that lies in the north-west corner of its block.
#[derive(Clone, Copy)]
pub(super) struct Root {
    pub node: NodeId,
    pub level: u32,
}

impl Root {
    pub(super) fn empty(level: u32) -> Self {
        Self { node: EMPTY, level }
    }

    /// The same cells under a node of at least this level.
    pub(super) fn raised(self, tree: &mut TreeBuilder, level: u32) -> Self {
        (self.level + 1..=level).fold(self, |root, level| Self {
            node: tree.branch(level, [root.node, EMPTY, EMPTY, EMPTY]),
            level,
        })
    }
}

/// Takes blocks of `block_level` by column and row. Gives their root and its top left cell.
pub(super) fn join(
    tree: &mut TreeBuilder,
    mut blocks: Vec<(Point, Root)>,
    block_level: u32,
) -> (Root, Point) {
    let least = |of: fn(&Point) -> &BigInt| blocks.iter().map(|block| of(&block.0)).min().cloned();
    let first = Point::new(
        least(|place| &place.x).unwrap_or_default(),
        least(|place| &place.y).unwrap_or_default(),
    );
    let corner = Point::new(&first.x << block_level, &first.y << block_level);
    if let [(_, only)] = blocks[..] {
        return (only, corner);
    }
    let mut depth = 0;
    for (place, root) in &mut blocks {
        (*place, *root) = (&*place - &first, root.raised(tree, block_level));
        depth = depth.max(place.x.bits().max(place.y.bits()) as u32);
    }
    let node = stack::for_level(depth, || assemble(tree, &mut blocks, block_level, depth));
    trimmed(tree, Root { node, level: block_level + depth }, corner)
}

/// The node that lies `depth` levels above its `blocks`.
fn assemble(
    tree: &mut TreeBuilder,
    blocks: &mut [(Point, Root)],
    block_level: u32,
    depth: u32,
) -> NodeId {
    match blocks {
        [] => EMPTY,
        [(place, root)] => (0..depth).fold(root.node, |node, bit| {
            let [column, row] =
                [&place.x, &place.y].map(|index| usize::from(index.bit(bit.into())));
            let mut quadrants = [EMPTY; 4];
            quadrants[column + 2 * row] = node;
            tree.branch(block_level + bit + 1, quadrants)
        }),
        _ => {
            let bit = u64::from(depth - 1);
            let parts =
                quadranted(blocks, |block| !block.0.x.bit(bit), |block| !block.0.y.bit(bit));
            let mut quadrants = [EMPTY; 4];
            for (quadrant, part) in quadrants.iter_mut().zip(parts) {
                *quadrant = assemble(tree, part, block_level, depth - 1);
            }
            tree.branch(block_level + depth, quadrants)
        }
    }
}

/// Lowers the root for as long as two by two of its sixteenths hold every cell.
fn trimmed(tree: &mut TreeBuilder, mut root: Root, mut corner: Point) -> (Root, Point) {
    while root.level > LEAF_LEVEL + 3 {
        let parts = tree.quadrants(root.node).map(|quadrant| tree.quadrants(quadrant));
        let window = |(left, top): (usize, usize)| {
            let part = |(x, y): (usize, usize)| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            [0, 1, 2, 3].map(quadrant_place).map(|(x, y)| part((left + x, top + y)))
        };
        let filled = |nodes: &[NodeId]| nodes.iter().filter(|&&node| node != EMPTY).count();
        let holds_all = |&place: &_| filled(&window(place)) == filled(parts.as_flattened());
        let Some((x, y)) = (0..9).map(|n| (n % 3, n / 3)).find(holds_all) else { break };
        let shift = root.level - 2;
        corner = &corner + &Point::new(BigInt::from(x) << shift, BigInt::from(y) << shift);
        root = Root { node: tree.branch(root.level - 1, window((x, y))), level: root.level - 1 };
    }
    (root, corner)
}

/// Sorts items into the north-west, north-east, south-west and south-east.
pub(super) fn quadranted<T>(
    items: &mut [T],
    is_west: impl Fn(&T) -> bool,
    is_north: impl Fn(&T) -> bool,
) -> [&mut [T]; 4] {
    let (north, south) = partition(items, is_north);
    let ((nw, ne), (sw, se)) = (partition(north, &is_west), partition(south, &is_west));
    [nw, ne, sw, se]
}

fn partition<T>(items: &mut [T], goes_first: impl Fn(&T) -> bool) -> (&mut [T], &mut [T]) {
    let mut split = 0;
    for index in 0..items.len() {
        let first = goes_first(&items[index]);
        items.swap(split, index);
        split += usize::from(first);
    }
    items.split_at_mut(split)
}
