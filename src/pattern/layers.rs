//! Cells with states: one two-state pattern for each bit of the state.
//!
//! Whatever moves, turns or cuts a pattern does the same for states, a plane at a time. With two
//! states there is one plane, and nothing is added to the work.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

use super::{Budget, Pattern, PatternBuilder};
use crate::geometry::{Bounds, Cell, Orientation, Point, set_bits};
use crate::rule::{Rule, State};

/// The cells that are not in state 0. Cloning is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Layers {
    /// Plane k holds the cells whose state has bit k. Only the first can be empty and last.
    planes: Vec<Pattern>,
    occupied: OnceLock<Pattern>,
    aligned: OnceLock<Vec<Pattern>>,
}

impl Layers {
    pub(crate) fn from_planes(planes: impl IntoIterator<Item = Pattern>) -> Self {
        let mut planes = Vec::from_iter(planes);
        let used = planes.iter().rposition(|plane| !plane.is_empty()).unwrap_or(0) + 1;
        planes.resize_with(used, Pattern::default);
        Self { planes, occupied: OnceLock::new(), aligned: OnceLock::new() }
    }

    pub(crate) fn from_cells(cells: impl IntoIterator<Item = (Cell, State)>) -> Self {
        let mut builder = LayersBuilder::default();
        for ((x, y), state) in cells {
            builder.add_bits(x.into(), y.into(), 1, state);
        }
        builder.finish()
    }

    /// The cells of `pattern`, all in one state.
    pub(crate) fn of_state(pattern: Pattern, state: State) -> Self {
        let plane = |bit| if state >> bit & 1 == 1 { pattern.clone() } else { Pattern::default() };
        Self::from_planes((0..State::BITS).map(plane))
    }

    pub(crate) fn state_at(&self, cell: &Point) -> State {
        self.planes
            .iter()
            .rev()
            .fold(0, |state, plane| state << 1 | State::from(plane.contains(cell)))
    }

    pub(crate) fn planes(&self) -> &[Pattern] {
        &self.planes
    }

    /// The cells in any state but 0.
    pub(crate) fn occupied(&self) -> &Pattern {
        match &self.planes[..] {
            [first, rest @ ..] if !rest.is_empty() => self
                .occupied
                .get_or_init(|| rest.iter().fold(first.clone(), |all, plane| all.union(plane))),
            planes => &planes[0],
        }
    }

    /// The planes in trees that lie as that of [`Layers::occupied`] does, to be walked side by side.
    pub(super) fn aligned_planes(&self) -> &[Pattern] {
        let all = self.occupied();
        let aligned = |plane: &Pattern| plane.reframed(all.origin(), all.level());
        self.aligned.get_or_init(|| self.planes.iter().map(aligned).collect())
    }

    /// The cells that count as the population under `rule`.
    pub(crate) fn live(&self, rule: &Rule) -> &Pattern {
        if rule.has_marks() { &self.planes[0] } else { self.occupied() }
    }

    /// The cells of each state in use but 0, lowest state first.
    pub(crate) fn by_state(&self) -> Vec<(State, Pattern)> {
        let mut groups = vec![(0, self.occupied().clone())];
        for plane in self.planes.iter().rev() {
            let split = |(state, cells): (State, Pattern)| {
                [(2 * state, cells.without(plane)), (2 * state + 1, cells.intersection(plane))]
            };
            groups =
                groups.into_iter().flat_map(split).filter(|group| !group.1.is_empty()).collect();
        }
        groups
    }

    /// Each cell with its state, row by row; `None` as for [`Pattern::cells`].
    pub(crate) fn cells(&self, limit: usize) -> Option<Vec<(Cell, State)>> {
        let mut cells =
            Vec::from_iter(self.occupied().cells(limit)?.into_iter().map(|cell| (cell, 0)));
        for (bit, plane) in self.planes.iter().enumerate() {
            let mut in_plane = plane.cells(limit)?.into_iter().peekable();
            for (cell, state) in &mut cells {
                *state |= State::from(in_plane.next_if_eq(cell).is_some()) << bit;
            }
        }
        Some(cells)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.planes.iter().all(Pattern::is_empty)
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.planes.iter().filter_map(Pattern::bounds).reduce(|a, b| a.union(&b))
    }

    /// A number that equal cells share, and others seldom do.
    pub(crate) fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one(Vec::from_iter(self.planes.iter().map(Pattern::fingerprint)))
    }

    /// Applies to every plane a change that goes by places alone, such as a move or a cut.
    pub(crate) fn map(&self, change: impl FnMut(&Pattern) -> Pattern) -> Self {
        Self::from_planes(self.planes.iter().map(change))
    }

    /// As for a pattern.
    pub(crate) fn budgeted(&self, budget: &Budget) -> Self {
        self.map(|plane| plane.clone().budgeted(budget))
    }

    pub(crate) fn translated(&self, offset: &Point) -> Self {
        self.map(|plane| plane.translated(offset))
    }

    /// The same cells with the top left of their bounds at `corner`.
    pub(crate) fn moved_to(&self, corner: &Point) -> Self {
        self.bounds()
            .map_or_else(Self::default, |bounds| self.translated(&(corner - &bounds.corner())))
    }

    /// The cells turned or mirrored, with the top left of their bounds where it was.
    pub(crate) fn oriented(&self, orientation: Orientation) -> Self {
        self.bounds().map_or_else(Self::default, |bounds| {
            self.map(|plane| plane.oriented_about_origin(orientation)).moved_to(&bounds.corner())
        })
    }

    pub(crate) fn cropped(&self, area: &Bounds) -> Self {
        self.map(|plane| plane.cropped(area))
    }

    pub(crate) fn erased(&self, area: &Bounds) -> Self {
        self.map(|plane| plane.erased(area))
    }

    /// The cells that lie on those of `mask`.
    pub(crate) fn within(&self, mask: &Pattern) -> Self {
        self.map(|plane| plane.intersection(mask))
    }

    /// The cells that do not lie on those of `mask`.
    pub(crate) fn without(&self, mask: &Pattern) -> Self {
        self.map(|plane| plane.without(mask))
    }

    /// These cells with `top` laid over them: where both have a cell, it takes its state from `top`.
    pub(crate) fn overlaid(&self, top: &Self) -> Self {
        let (empty, count) = (Pattern::default(), self.planes.len().max(top.planes.len()));
        let below = if count == 1 { self } else { &self.without(top.occupied()) };
        Self::from_planes((0..count).map(|bit| {
            let [ours, theirs] = [below, top].map(|side| side.planes.get(bit).unwrap_or(&empty));
            ours.union(theirs)
        }))
    }

    /// The move that turns these cells into `other`, state for state, if there is one.
    pub(crate) fn offset_to(&self, other: &Self) -> Option<Point> {
        let offset = match (self.bounds(), other.bounds()) {
            (None, None) => Point::default(),
            (ours, theirs) => &theirs?.corner() - &ours?.corner(),
        };
        (self.translated(&offset) == *other).then_some(offset)
    }

    /// Roughly the memory that these cells keep.
    pub(crate) fn bytes(&self) -> usize {
        let aligned = self.aligned.get().filter(|planes| planes.len() > 1).into_iter().flatten();
        self.planes.iter().chain(self.occupied.get()).chain(aligned).map(Pattern::bytes).sum()
    }
}

impl From<Pattern> for Layers {
    /// The pattern's cells in state 1.
    fn from(pattern: Pattern) -> Self {
        Self::from_planes([pattern])
    }
}

impl Default for Layers {
    fn default() -> Self {
        Pattern::default().into()
    }
}

impl PartialEq for Layers {
    fn eq(&self, other: &Self) -> bool {
        self.planes == other.planes
    }
}

impl Eq for Layers {}

/// Builds layers from cells that arrive in any order, each once.
#[derive(Default)]
pub(crate) struct LayersBuilder {
    planes: [PatternBuilder; State::BITS as usize],
}

impl LayersBuilder {
    /// As for a pattern.
    pub(crate) fn within(budget: &Budget) -> Self {
        Self { planes: std::array::from_fn(|_| PatternBuilder::within(budget)) }
    }

    /// Adds a row of cells in one state, with bit 0 at (x, y).
    #[inline]
    pub(crate) fn add_bits(&mut self, x: i64, y: i64, bits: u64, state: State) {
        set_bits(state.into()).for_each(|bit| self.planes[bit as usize].add_bits(x, y, bits));
    }

    /// Adds a row of up to 64 cells, the first at (x, y).
    pub(super) fn add_states(&mut self, x: i64, y: i64, states: &[State]) {
        for bit in set_bits(states.iter().fold(0, |all, state| all | state).into()) {
            let bits =
                states.iter().rev().fold(0, |bits, state| bits << 1 | u64::from(state >> bit & 1));
            self.planes[bit as usize].add_bits(x, y, bits);
        }
    }

    pub(crate) fn finish(self) -> Layers {
        Layers::from_planes(self.planes.map(PatternBuilder::finish))
    }
}
