//! The next generation of one area: gather the cells in range, count, and decide.

use std::iter::zip;

use super::filter::Filter;
use super::squares::{Area, Squares};
use crate::engine::kernel::{Job, Vector, VectorLevel};
use crate::rule::{Larger, Rule, State, faded};

/// A rule in the form that runs over whole rows.
pub(super) struct Counter {
    vectors: VectorLevel,
    pub range: usize,
    last_state: State,
    alternates: bool,
    /// On a triangular grid there are two, and the first is for the anchor's colour on a chessboard.
    filters: Vec<Filter>,
    /// What each state weighs beyond state 0, unless just state 1 counts.
    state_weights: Option<Box<[i32; 256]>>,
    empty_count: i32,
    /// For even and for odd generations: from each count up, the bits of a fate that flip.
    flips: [Vec<(i32, Fate)>; 2],
}

/// Bit 0 says that an empty cell is born, and bit 1 that a live one survives.
type Fate = i32;

pub(super) struct Update {
    pub area: Area,
    pub cells: Vec<State>,
    /// In population.
    pub gain: isize,
    /// Round the cells that can make a difference to the next generation.
    pub stirred: Option<Area>,
}

impl Counter {
    pub(super) fn new(
        rule: &Rule,
        larger: &Larger,
        is_anchor_flipped: bool,
        vectors: VectorLevel,
    ) -> Self {
        let range = larger.range();
        let colours = [is_anchor_flipped, !is_anchor_flipped];
        let filters = (colours.into_iter().take(1 + usize::from(rule.is_triangular())))
            .map(|is_flipped| Filter::new(&larger.weights(is_flipped), 2 * range + 1));
        let weights = std::array::from_fn(|state| {
            larger.state_weight(state as State) - larger.state_weight(0)
        });
        let is_usual = (0..rule.states()).all(|state| weights[state] == i32::from(state == 1));
        Self {
            vectors,
            range,
            last_state: (rule.states() - 1) as State,
            alternates: rule.alternates(),
            filters: filters.collect(),
            state_weights: (!is_usual).then(|| Box::new(weights)),
            empty_count: larger.empty_count(),
            flips: [false, true].map(|is_odd| flips(larger, is_odd)),
        }
    }

    /// The memory that work on an area of this side takes.
    pub(super) fn scratch_bytes(&self, side: usize) -> usize {
        self.filters.len() * (side + 2 * self.range).pow(2) * size_of::<i32>()
    }

    /// `area` lies within one square.
    pub(super) fn update(&self, squares: &Squares, area: Area, is_odd: bool) -> Update {
        let cells = vec![0; area.width() * area.height()];
        let mut update = Update { area, cells, gain: 0, stirred: None };
        self.vectors.run(Work { counter: self, squares, is_odd, update: &mut update });
        update
    }

    /// The weights of the cells in `window`, after `lead` zeros.
    #[inline(always)]
    fn gather(&self, squares: &Squares, window: Area, lead: usize) -> Vec<i32> {
        let stride = window.width();
        let mut weights = vec![0; lead + stride * window.height()];
        for part in squares.parts(window) {
            let rows = weights[lead + part.y * stride + part.x..].chunks_mut(stride);
            for (weights, states) in zip(rows, squares.rows(part.on_board)) {
                if let Some(by_state) = &self.state_weights {
                    for (weight, &state) in zip(weights, states) {
                        *weight = by_state[usize::from(state)];
                    }
                } else {
                    for (weight, &state) in zip(weights, states) {
                        *weight = (state == 1).into();
                    }
                }
            }
        }
        weights
    }
}

fn flips(larger: &Larger, is_odd: bool) -> Vec<(i32, Fate)> {
    let lives = |state, count| Fate::from(larger.next(state, count, is_odd) == 1) << state;
    let fate = |count| lives(0, count) | lives(1, count);
    let mut thresholds = larger.thresholds();
    thresholds.dedup();
    let lowest = (i32::MIN, fate(thresholds.first().map_or(0, |first| first - 1)));
    let flips = thresholds.into_iter().map(|count| (count, fate(count - 1) ^ fate(count)));
    flips.chain([lowest]).filter(|&(_, flip)| flip != 0).collect()
}

/// Plain loops, which the compiler turns into the machine's vectors.
struct Work<'a> {
    counter: &'a Counter,
    squares: &'a Squares,
    is_odd: bool,
    update: &'a mut Update,
}

impl Job for Work<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { counter, squares, is_odd, update } = self;
        let (area, window) = (update.area, update.area.grown(counter.range));
        let (width, stride) = (area.width(), window.width());
        let mut sums = Vec::new();
        for filter in &counter.filters {
            let mut window = counter.gather(squares, window, filter.lead(stride));
            filter.sum(&mut window, stride);
            sums.push(window);
        }
        // Rows are padded to whole vectors; what the padding gets is never used.
        let mut counts = vec![vec![0; width.next_multiple_of(LANES)]; sums.len()];
        let (mut fates, empty_row) = (counts[0].clone(), vec![0; width]);
        let mut rows = squares.rows(area);
        for (y, new) in (0..area.height()).zip(update.cells.chunks_mut(width)) {
            for (counts, (filter, sums)) in zip(&mut counts, zip(&counter.filters, &sums)) {
                counts.fill(counter.empty_count);
                filter.add_to(counts, sums, filter.lead(stride) + y * stride, stride);
            }
            if let [counts, flipped] = &mut counts[..] {
                let first = (area.left + area.top + y as i64 + 1).rem_euclid(2) as usize;
                (first..width).step_by(2).for_each(|x| counts[x] = flipped[x]);
            }
            fates.fill(0);
            for &(threshold, flip) in &counter.flips[usize::from(is_odd)] {
                for (fate, &count) in zip(&mut fates, &counts[0]) {
                    *fate ^= if count >= threshold { flip } else { 0 };
                }
            }
            let (old, last_state) = (rows.next().unwrap_or(&empty_row), counter.last_state);
            let mut gain = 0i16;
            for (new, (&old, &fate)) in zip(&mut *new, zip(old, &fates)) {
                *new = faded(old, fate as u8 & if old == 0 { 1 } else { 2 } != 0, last_state);
                gain += i16::from(*new != 0) - i16::from(old != 0);
            }
            update.gain += isize::from(gain);
            // Where the rule alternates, a cell that has stayed as it was may not do so again.
            let calm = if counter.alternates { &empty_row } else { old };
            if let Some((first, count)) = differing(new, calm) {
                let row = Area::new(area.left + first as i64, area.top + y as i64, count, 1);
                update.stirred = Some(update.stirred.map_or(row, |stirred| stirred.union(row)));
            }
        }
    }
}

const LANES: usize = 16;

/// The start and the length of a stretch that holds all differences, to the nearest eight cells.
#[inline(always)]
fn differing(a: &[State], b: &[State]) -> Option<(usize, usize)> {
    let ((a_eights, a_rest), (b_eights, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut eights = zip(a_eights, b_eights);
    let is_rest_same = zip(a_rest, b_rest).all(|(a, b)| a == b);
    let first = match eights.clone().position(|(a, b)| a != b) {
        None if is_rest_same => return None,
        first => 8 * first.unwrap_or(a_eights.len()),
    };
    let end = if is_rest_same { 8 * eights.rposition(|(a, b)| a != b)? + 8 } else { a.len() };
    Some((first, end - first))
}
