//! Painting a viewport, in time that follows its size and not the population.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::tree::{EMPTY, LEAF_LEVEL, NodeId, quadrant_place};
use super::{Layers, Pattern, level_to_hold};
use crate::geometry::{Point, set_bits};
use crate::pattern::{Bitmap, Viewport};
use crate::rule::{Rule, State};

/// A square of the plane, as the node that each plane of the states has there.
type PlaneNodes = [NodeId; State::BITS as usize];

impl Pattern {
    /// Zoomed out, a dot is a node of the tree, so the picture may lie up to half a dot off.
    pub(crate) fn paint(&self, viewport: &Viewport) -> Bitmap {
        Painter::new(self, &[], viewport).paint()
    }
}

impl Layers {
    /// Does the part of painting that costs by the nodes, so that another thread can take it on.
    pub(crate) fn prepare_to_paint(&self) {
        self.occupied().tree.densities();
        self.aligned_planes();
    }

    /// Zoomed out, a dot takes the state of one of its cells: a live one before a mark.
    pub(crate) fn paint(&self, viewport: &Viewport, rule: &Rule) -> Bitmap {
        let planes = if rule.states() > 2 { self.aligned_planes() } else { &[] };
        let painter = Painter::new(self.occupied(), planes, viewport);
        Painter { has_marks: rule.has_marks(), ..painter }.paint()
    }
}

struct Painter<'a> {
    pattern: &'a Pattern,
    /// The bits of the cells' states, in trees that lie as the pattern's does; none with two states.
    planes: &'a [Pattern],
    has_marks: bool,
    viewport: &'a Viewport,
    /// At a cell a dot, the result. Further out it is made from the densities.
    shades: Vec<u8>,
    /// The upper half of an `f32`, which is exact enough for a shade.
    densities: Vec<u16>,
    states: Vec<State>,
    /// Far out, the way down to a cell is long, and the dots of a huge pattern repeat.
    sampled: FxHashMap<PlaneNodes, State>,
}

impl<'a> Painter<'a> {
    fn new(pattern: &'a Pattern, planes: &'a [Pattern], viewport: &'a Viewport) -> Self {
        let dots = viewport.width * viewport.height;
        Self {
            pattern,
            planes,
            has_marks: false,
            viewport,
            shades: vec![0; dots],
            densities: vec![0; if viewport.shrink == 0 { 0 } else { dots }],
            states: vec![0; if planes.is_empty() { 0 } else { dots }],
            sampled: FxHashMap::default(),
        }
    }

    fn paint(mut self) -> Bitmap {
        let &Viewport { width, height, shrink, .. } = self.viewport;
        let half_dot: BigInt = (BigInt::ONE << shrink) >> 1;
        let offset = &(&self.viewport.corner - &self.pattern.origin)
            + &Point::new(half_dot.clone(), half_dot);
        let span = level_to_hold(&width.max(height).into());
        let within = |offset: &BigInt| {
            ((offset >> shrink) & BigInt::from((1u64 << span) - 1)).to_i64().unwrap_or(0)
        };
        let (left, top, level) = (within(&offset.x), within(&offset.y), shrink + span);

        let squares = self.squares(|plane, _| plane.nodes_from(&offset, level));
        for (quadrant, node) in self.pattern.nodes_from(&offset, level).into_iter().enumerate() {
            let (column, row) = quadrant_place(quadrant);
            let (x, y) = (((column as i64) << span) - left, ((row as i64) << span) - top);
            self.node(node, squares[quadrant], level, x, y);
        }
        let whole = |half: u16| f32::from_bits(u32::from(half) << 16);
        let densest = whole(self.densities.iter().copied().max().unwrap_or(0)).max(1e-30);
        let scale = f32::from(Bitmap::FULL) / densest;
        for (shade, &density) in self.shades.iter_mut().zip(&self.densities) {
            *shade = ((whole(density) * scale + 0.5) as u8).max(u8::from(density > 0));
        }
        Bitmap::from_dots(width, self.shades, self.states)
    }

    /// Four squares, from the four nodes that each plane gives.
    fn squares(&self, nodes: impl Fn(&Pattern, usize) -> [NodeId; 4]) -> [PlaneNodes; 4] {
        let mut squares = [[EMPTY; _]; 4];
        for (bit, plane) in self.planes.iter().enumerate() {
            squares.iter_mut().zip(nodes(plane, bit)).for_each(|(square, node)| square[bit] = node);
        }
        squares
    }

    fn quadrants(&self, square: PlaneNodes, level: u32) -> [PlaneNodes; 4] {
        self.squares(|plane, bit| plane.quadrants(square[bit], level))
    }

    /// Paints a node whose top left is at the dot (x, y).
    fn node(&mut self, node: NodeId, square: PlaneNodes, level: u32, x: i64, y: i64) {
        let dots = 1 << (level - self.viewport.shrink);
        let visible = |start: i64, limit: usize| start < limit as i64 && start + dots > 0;
        if node == EMPTY || !visible(x, self.viewport.width) || !visible(y, self.viewport.height) {
            return;
        }
        if level.min(self.pattern.level) == LEAF_LEVEL && (level == LEAF_LEVEL || dots == 1) {
            self.leaf(self.pattern.leaf(node), square, x, y);
        } else if dots == 1 {
            let density = self.pattern.tree.densities()[node as usize];
            self.dot(x, y, density, |painter| painter.sample(square, level));
        } else {
            let squares = self.quadrants(square, level);
            for (quadrant, id) in self.pattern.quadrants(node, level).into_iter().enumerate() {
                let (column, row) = quadrant_place(quadrant);
                let (x, y) = (x + column as i64 * dots / 2, y + row as i64 * dots / 2);
                self.node(id, squares[quadrant], level - 1, x, y);
            }
        }
    }

    fn leaf(&mut self, cells: u64, square: PlaneNodes, x: i64, y: i64) {
        const FIRST_DOT: [u64; 4] = [1, 0x0303, 0x0f0f_0f0f, u64::MAX];
        let shrink = self.viewport.shrink.min(LEAF_LEVEL);
        for row in 0..8 >> shrink {
            for column in 0..8 >> shrink {
                let cells = cells & FIRST_DOT[shrink as usize] << ((8 * row + column) << shrink);
                let state = |painter: &mut Self| painter.sample_leaf(square, cells);
                self.dot(x + column, y + row, cells.count_ones() as f32, state);
            }
        }
    }

    fn dot(&mut self, x: i64, y: i64, density: f32, state: impl FnOnce(&mut Self) -> State) {
        let &Viewport { width, height, .. } = self.viewport;
        if density > 0.0 && (x as usize) < width && (y as usize) < height {
            let index = y as usize * width + x as usize;
            match self.densities.get_mut(index) {
                Some(half) => *half = (density.to_bits() >> 16) as u16,
                None => self.shades[index] = Bitmap::FULL,
            }
            if !self.planes.is_empty() {
                self.states[index] = state(self);
            }
        }
    }

    /// The state of one cell of a square that a whole dot stands for.
    fn sample(&mut self, square: PlaneNodes, level: u32) -> State {
        const REMEMBER_FROM_LEVEL: u32 = 8;
        if let Some(&state) = self.sampled.get(&square) {
            return state;
        }
        let wants_live = self.has_marks && square[0] != EMPTY;
        let suits = |square: &PlaneNodes| {
            if wants_live { square[0] != EMPTY } else { *square != [EMPTY; _] }
        };
        let leaves = (LEAF_LEVEL + 1..=level).rev().fold(square, |square, level| {
            self.quadrants(square, level).into_iter().find(suits).unwrap_or_default()
        });
        let cells = self.planes.iter().zip(leaves).fold(0, |all, (plane, id)| all | plane.leaf(id));
        let state = self.sample_leaf(leaves, cells);
        if level >= REMEMBER_FROM_LEVEL {
            self.sampled.insert(square, state);
        }
        state
    }

    /// The state of one of these `cells` of a leaf.
    fn sample_leaf(&self, leaves: PlaneNodes, cells: u64) -> State {
        let live = if self.has_marks { cells & self.planes[0].leaf(leaves[0]) } else { 0 };
        let cell = set_bits(live).chain(set_bits(cells)).next().unwrap_or(0);
        let bits = self.planes.iter().zip(leaves).map(|(plane, id)| plane.leaf(id) >> cell & 1);
        bits.rev().fold(0, |state, bit| state << 1 | bit as State)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{cell_sets, seeded};

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn a_dot_has_the_state_of_one_of_its_cells_and_a_live_one_before_a_mark(
            places in cell_sets(),
            states in prop::collection::vec(1..26u8, 30),
            corner in (-40..0, -40..0),
            shrink in 0..10u32,
        ) {
            let cells = Vec::from_iter(places.into_iter().zip(states));
            let (left, top) = (corner.0 << shrink, corner.1 << shrink);
            let viewport = Viewport { corner: Point::new(left, top), width: 70, height: 50, shrink };
            let layers = Layers::from_cells(cells.iter().copied());
            let bitmap = layers.paint(&viewport, &"LifeSuper".parse().unwrap());

            // Dots lie on the grid of the tree.
            let origin = layers.occupied().origin();
            let dot = |cell: i32, corner: i32, origin: &BigInt| {
                let origin = origin.to_i32().unwrap();
                ((cell - origin) >> shrink) - ((corner - origin + (1 << shrink) / 2) >> shrink)
            };
            let mut in_dot = BTreeMap::<_, Vec<State>>::new();
            for ((x, y), state) in cells {
                in_dot.entry((dot(x, left, &origin.x), dot(y, top, &origin.y))).or_default().push(state);
            }
            for (x, y) in (0..70).flat_map(|x| (0..50).map(move |y| (x, y))) {
                let (shown, there) = (bitmap.state(x as usize, y as usize), in_dot.get(&(x, y)));
                let there = there.map_or(&[0][..], Vec::as_slice);
                prop_assert!(there.contains(&shown));
                prop_assert_eq!(shown % 2 == 1, there.iter().any(|state| state % 2 == 1));
            }
        }
    }
}
