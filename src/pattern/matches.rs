//! Finding templates in a tree.
//!
//! A node wider than the templates decides, with its eight neighbours, which of them are anchored
//! in it. Each such neighbourhood is searched once, however often it recurs, so the matches form
//! a tree with shared nodes too: they can be counted at once, and listed without being stored.

use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::reframe::leaf_across;
use super::template::{ANCHOR, Block, Template};
use super::tree::{EMPTY, LEAF_LEVEL, NodeId, quadrant_place};
use super::{Budget, Layers, Pattern, level_to_hold, table_bytes};
use crate::geometry::{Point, set_bits};
use crate::pattern::stack;

/// Smaller squares than this are quicker to search again than to look up.
const MIN_BASE_LEVEL: u32 = 6;

/// The anchor and its eight neighbours, in the anchor's block.
const AROUND_ANCHOR: u64 = 0x07_0707 << (ANCHOR.0 - 1 + 8 * (ANCHOR.1 - 1));

/// Where templates lie.
pub(crate) struct Matches {
    squares: Vec<Square>,
    root: SquareId,
    level: u32,
    origin: Point,
}

type SquareId = usize;

/// The square of any level in which nothing matches.
const NONE: SquareId = 0;

struct Square {
    count: BigUint,
    parts: Parts,
}

enum Parts {
    Hits(Vec<Hit>),
    Quadrants([SquareId; 4]),
}

/// A template, and the offset of its anchor in a square.
struct Hit {
    template: u32,
    x: u32,
    y: u32,
}

impl Layers {
    /// Once `budget` is overdrawn, matches are missed: ask it before using them.
    pub(crate) fn matches(&self, templates: &[Template], budget: &Budget) -> Matches {
        let first = &self.planes()[0];
        let frame = self.bounds().map_or_else(|| first.clone(), |bounds| first.widened(&bounds));
        let others =
            self.planes()[1..].iter().map(|plane| plane.reframed(&frame.origin, frame.level));
        let planes = Vec::from_iter([frame.clone()].into_iter().chain(others));

        let mut candidates: FxHashMap<_, Vec<u32>> = FxHashMap::default();
        for (index, template) in (0..).zip(templates).filter(|entry| entry.1.planes <= planes.len())
        {
            let plane = template.anchor_plane;
            let around = template.blocks[0].planes[plane] & AROUND_ANCHOR;
            candidates.entry((plane, around)).or_default().push(index);
        }
        // A block is read from the 2x2 leaves that it lies across.
        let reach = templates.iter().map(Template::reach).max().unwrap_or(0) + 16;
        let base = level_to_hold(&reach.into()).max(MIN_BASE_LEVEL);

        let nothing = Square { count: BigUint::ZERO, parts: Parts::Hits(Vec::new()) };
        let (squares, memo) = (vec![nothing], FxHashMap::default());
        let mut matcher =
            Matcher { planes: &planes, templates, candidates, base, squares, memo, budget };
        let alone = |plane: &Pattern| {
            std::array::from_fn(|at| if at == CENTRE { plane.root } else { EMPTY })
        };
        let level = frame.level.max(base);
        let root =
            stack::for_level(level, || matcher.square(planes.iter().map(alone).collect(), level));
        Matches { squares: matcher.squares, root, level, origin: frame.origin }
    }
}

impl Matches {
    pub(crate) fn count(&self) -> &BigUint {
        &self.squares[self.root].count
    }

    /// Each match as its template's index and the place of its anchor, a square at a time.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, Point)> {
        let mut pending = vec![(self.root, self.level, self.origin.clone())];
        let next_with_hits = move || loop {
            let (id, level, corner) = pending.pop()?;
            let quadrants = match &self.squares[id].parts {
                Parts::Hits(hits) => return Some((hits, corner)),
                Parts::Quadrants(quadrants) => quadrants,
            };
            for quadrant in (0..4).rev().filter(|&quadrant| quadrants[quadrant] != NONE) {
                let (column, row) = quadrant_place(quadrant);
                let [x, y] = [column, row].map(|half| BigInt::from(half) << (level - 1));
                pending.push((quadrants[quadrant], level - 1, &corner + &Point { x, y }));
            }
        };
        std::iter::from_fn(next_with_hits).flat_map(|(hits, corner)| {
            hits.iter().map(move |hit| (hit.template as usize, &corner + &Point::new(hit.x, hit.y)))
        })
    }
}

/// A node and its neighbours, row by row.
type Around = [NodeId; 9];

const CENTRE: usize = 4;

struct Matcher<'a> {
    /// All on one grid.
    planes: &'a [Pattern],
    templates: &'a [Template],
    /// The templates by their anchor's plane, and what that plane holds around the anchor.
    candidates: FxHashMap<(usize, u64), Vec<u32>>,
    /// The level at which cells are looked at.
    base: u32,
    squares: Vec<Square>,
    memo: FxHashMap<(Vec<Around>, u32), SquareId>,
    budget: &'a Budget,
}

impl Matcher<'_> {
    /// The matches that are anchored in the centre of `nodes`, which has an entry for each plane.
    fn square(&mut self, nodes: Vec<Around>, level: u32) -> SquareId {
        if nodes.iter().all(|around| around[CENTRE] == EMPTY) {
            return NONE;
        }
        let key = (nodes, level);
        if let Some(&id) = self.memo.get(&key) {
            return id;
        }
        let entry_bytes = table_bytes::<(Vec<Around>, u32, SquareId)>(1) + size_of_val(&key.0[..]);
        if !self.budget.spend(entry_bytes + size_of::<Square>() + level as usize / 4) {
            return NONE;
        }
        let square = if level == self.base {
            let hits = self.hits(&key.0);
            self.budget.spend(hits.capacity() * size_of::<Hit>());
            Square { count: hits.len().into(), parts: Parts::Hits(hits) }
        } else {
            let quadrants = [0, 1, 2, 3].map(|quadrant| {
                let inner = self.planes.iter().zip(&key.0);
                let inner =
                    inner.map(|(plane, around)| around_quadrant(plane, around, level, quadrant));
                self.square(inner.collect(), level - 1)
            });
            let count = quadrants.iter().map(|&id| &self.squares[id].count).sum();
            Square { count, parts: Parts::Quadrants(quadrants) }
        };
        let id = if square.count == BigUint::ZERO { NONE } else { self.squares.len() };
        self.squares.extend((id != NONE).then_some(square));
        self.memo.insert(key, id);
        id
    }

    fn hits(&self, nodes: &[Around]) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (plane, around) in nodes.iter().enumerate().filter(|entry| entry.1[CENTRE] != EMPTY) {
            let mut visit = |left: i64, top: i64, leaf| {
                for bit in set_bits(possible_anchors(leaf)).map(i64::from) {
                    self.try_anchor(nodes, plane, left + bit % 8, top + bit / 8, &mut hits);
                }
                match self.budget.require(size_of_val(&hits[..])) {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            };
            let _ = self.planes[plane].descend(around[CENTRE], self.base, 0, 0, &mut visit);
        }
        hits
    }

    fn try_anchor(&self, nodes: &[Around], plane: usize, x: i64, y: i64, hits: &mut Vec<Hit>) {
        let read = |plane: usize, (dx, dy): (i32, i32)| {
            self.block(plane, &nodes[plane], x + i64::from(dx), y + i64::from(dy))
        };
        let agrees =
            |block: &Block, plane: usize, cells: u64| cells & block.watched == block.planes[plane];
        let near = read(plane, (-ANCHOR.0, -ANCHOR.1));
        for &template in self.candidates.get(&(plane, near & AROUND_ANCHOR)).into_iter().flatten() {
            let blocks = &self.templates[template as usize].blocks;
            let fits = |block: &Block| {
                (0..nodes.len()).all(|plane| agrees(block, plane, read(plane, block.corner)))
            };
            if agrees(&blocks[0], plane, near) && blocks.iter().all(fits) {
                hits.push(Hit { template, x: x as u32, y: y as u32 });
            }
        }
    }

    /// The 8x8 cells of a plane from (x, y), counted from the top left of the centre node.
    fn block(&self, plane: usize, around: &Around, x: i64, y: i64) -> u64 {
        let pattern = &self.planes[plane];
        let [x, y] = [x, y].map(|offset| (offset + (1 << self.base)) as usize);
        let leaves = [0, 1, 2, 3].map(quadrant_place).map(|(column, row)| {
            let (x, y) = (x + 8 * column, y + 8 * row);
            let node = around[(x >> self.base) + 3 * (y >> self.base)];
            pattern.leaf((LEAF_LEVEL..self.base).rev().fold(node, |node, bit| {
                pattern.quadrants(node, bit + 1)[(x >> bit & 1) + 2 * (y >> bit & 1)]
            }))
        });
        leaf_across(leaves, x % 8, y % 8)
    }
}

/// One quadrant of the centre node, and its neighbours.
fn around_quadrant(plane: &Pattern, around: &Around, level: u32, quadrant: usize) -> Around {
    let (column, row) = quadrant_place(quadrant);
    std::array::from_fn(|at| {
        let (x, y) = (1 + column + at % 3, 1 + row + at / 3);
        plane.quadrants(around[x / 2 + 3 * (y / 2)], level)[x % 2 + 2 * (y % 2)]
    })
}

/// The cells of a leaf that no other in it touches from the row above or from the left.
fn possible_anchors(leaf: u64) -> u64 {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    let (east_of, west_of) = (leaf << 1 & !FIRST_COLUMN, (leaf & !FIRST_COLUMN) >> 1);
    leaf & !(east_of | (west_of | leaf | east_of) << 8)
}
