//! The next generation of one area: gather the cells in range, count, and decide.

use super::chunk::{CHUNK, Count, chunk, chunk_mut, copy};
use super::filter::Filter;
use super::squares::{Area, Squares};
use super::sums::{LEAD, Sums};
use crate::engine::kernel::{Job, Vector, VectorLevel};
use crate::rule::{Larger, Rule, State, decayed};

/// About so many cells are counted at a time, so that they stay in the L1 cache.
const STRIP: usize = 4096;

/// A rule in the form that runs over whole rows.
pub(super) struct Counter {
    vectors: VectorLevel,
    pub range: usize,
    last_state: State,
    pub alternates: bool,
    /// On a triangular grid there are two, and the first is for the anchor's colour on a chessboard.
    filters: Vec<Filter>,
    /// Unless just state 1 counts.
    state_weights: Option<Box<[u8; 256]>>,
    /// No count is negative or over 255.
    fits_bytes: bool,
    /// For even and for odd generations.
    fates: [Fates; 2],
}

/// Bit 0 says that an empty cell is born, and bit 1 that a live one survives.
type Fate = u8;

struct Fates {
    lowest: Fate,
    /// From each of these counts up, some bits are flipped. They go four at a time.
    flips: Vec<[(i32, Fate); 4]>,
}

pub(super) struct Update {
    pub area: Area,
    /// Its rows are padded to whole chunks.
    pub cells: Vec<State>,
    /// The bounds of the cells that can make a difference to the next generation.
    pub changed: Option<Area>,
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
        let filters = (if rule.is_triangular() { &colours[..] } else { &[false] }.iter())
            .map(|&is_flipped| Filter::new(&larger.weights(is_flipped), 2 * range + 1));
        let weights = std::array::from_fn(|state| larger.state_weight(state as State) as u8);
        let is_usual = (0..rule.states()).all(|state| weights[state] == u8::from(state == 1));
        let heaviest = i32::from(weights[..rule.states()].iter().copied().fold(0, u8::max));
        let (least, most) = (larger.weights(false).into_iter())
            .fold((0, 0), |(least, most), weight| (least + weight.min(0), most + weight.max(0)));
        let (least, most) = (heaviest * least, heaviest * most);
        Self {
            vectors,
            range,
            last_state: (rule.states() - 1) as State,
            alternates: rule.alternates(),
            filters: filters.collect(),
            state_weights: (!is_usual).then(|| Box::new(weights)),
            fits_bytes: least == 0 && most <= 255,
            fates: [false, true].map(|is_odd| Fates::new(larger, is_odd, least, most)),
        }
    }

    /// The memory that work on an area of this side takes.
    pub(super) fn scratch_bytes(&self, side: usize) -> usize {
        (side + 2 * self.range).pow(2) * (size_of::<u8>() + size_of::<i32>())
    }

    /// `area` lies within one square. `cells` is any buffer, to be used again.
    pub(super) fn update(
        &self,
        squares: &Squares,
        area: Area,
        is_odd: bool,
        mut cells: Vec<State>,
    ) -> Update {
        cells.resize(area.width().next_multiple_of(CHUNK) * area.height(), 0);
        let mut update = Update { area, cells, changed: None };
        for colour in 0..self.filters.len() {
            self.vectors.run(Work { counter: self, squares, is_odd, colour, update: &mut update });
        }
        update
    }

    /// The weight of each cell in `window`, laid out for [`Sums`].
    #[inline(always)]
    fn gather(&self, squares: &Squares, window: Area, stride: usize) -> Vec<u8> {
        let mut cells = vec![0; LEAD + stride * window.height() + 2 * CHUNK];
        for part in squares.parts(window) {
            if let Some(from) = squares.cells_from(part.on_board) {
                let to = &mut cells[LEAD + part.y * stride + part.x..];
                let size = (part.on_board.width(), part.on_board.height());
                copy((from, squares.side), (to, stride), size);
            }
        }
        if let Some(weights) = &self.state_weights {
            for cell in &mut cells[LEAD..] {
                *cell = weights[usize::from(*cell)];
            }
        } else if self.last_state > 1 {
            for cell in &mut cells {
                *cell = (*cell == 1).into();
            }
        }
        cells
    }
}

impl Fates {
    fn new(larger: &Larger, is_odd: bool, least: i32, most: i32) -> Self {
        let lives = |state, count| Fate::from(larger.next(state, count, is_odd) == 1) << state;
        let fate = |count| lives(0, count) | lives(1, count);
        let mut thresholds = larger.thresholds();
        thresholds.retain(|&count| least < count && count <= most);
        thresholds.dedup();
        let flips = thresholds.into_iter().map(|count| (count, fate(count - 1) ^ fate(count)));
        let mut flips = Vec::from_iter(flips.filter(|&(_, flip)| flip != 0));
        flips.resize(flips.len().next_multiple_of(4), (0, 0));
        Self { lowest: fate(least), flips: flips.as_chunks().0.to_vec() }
    }

    #[inline(always)]
    fn decide<C: Count>(&self, counts: &[C], fates: &mut [Fate]) {
        fates.fill(self.lowest);
        for flips in &self.flips {
            let flips = flips.map(|(threshold, flip)| (C::wrapped(threshold), C::from(flip)));
            for (fate, &count) in fates.iter_mut().zip(counts) {
                let mut flipped = C::default();
                for (threshold, flip) in flips {
                    flipped = flipped ^ if count >= threshold { flip } else { C::default() };
                }
                *fate ^= flipped.low_byte();
            }
        }
    }
}

/// Updates the cells that one filter is for.
struct Work<'a> {
    counter: &'a Counter,
    squares: &'a Squares,
    is_odd: bool,
    colour: usize,
    update: &'a mut Update,
}

impl Job for Work<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let window = self.update.area.grown(self.counter.range);
        let stride = window.width().next_multiple_of(CHUNK).max(2 * CHUNK);
        let weights = self.counter.gather(self.squares, window, stride);
        let filter = &self.counter.filters[self.colour];
        if self.counter.fits_bytes {
            self.decide(&Sums::<u8>::new(filter, weights, stride, window.height()), stride);
        } else {
            self.decide(&Sums::<i32>::new(filter, weights, stride, window.height()), stride);
        }
    }
}

impl Work<'_> {
    /// For even and for odd rows: all ones for the cells to update.
    fn masks(&self) -> [Vec<u8>; 2] {
        let area = self.update.area;
        [area.top, area.top + 1].map(|y| {
            let mut mask = vec![0; area.width().next_multiple_of(CHUNK)];
            mask[..area.width()].fill(u8::MAX);
            if self.counter.filters.len() == 2 {
                let other = (area.left + y + 1 - self.colour as i64).rem_euclid(2) as usize;
                mask.iter_mut().skip(other).step_by(2).for_each(|cell| *cell = 0);
            }
            mask
        })
    }

    /// Goes down one strip of rows after another.
    #[inline(always)]
    fn decide<C: Count>(self, sums: &Sums<C>, sums_stride: usize) {
        let masks = self.masks();
        let Self { counter, squares, is_odd, colour, update } = self;
        let Update { area, cells, changed } = update;
        let (old, stride) = (squares.cells_from(*area), area.width().next_multiple_of(CHUNK));
        // Where the rule alternates, a cell that has stayed as it was may not do so again.
        let remembered = if counter.alternates { 0 } else { u8::MAX };
        // The first colour finds in the buffer whatever was there before.
        let (kept, last_state) = (if colour == 0 { 0 } else { u8::MAX }, counter.last_state);
        let height = STRIP.div_ceil(sums_stride).min(area.height());
        let (mut counts, mut fates) =
            (vec![C::default(); height * sums_stride], vec![0; height * sums_stride]);
        let (mut columns, mut rows, nothing) =
            (vec![0; stride], vec![0; area.height()], vec![0; stride]);
        let lines = rows.iter_mut().zip(cells.chunks_mut(stride)).zip((0..height).cycle());
        for (y, ((row, cells), in_strip)) in lines.enumerate() {
            if in_strip == 0 {
                let length = (height.min(area.height() - y) - 1) * sums_stride + stride;
                sums.count(y * sums_stride, &mut counts[..length]);
                counter.fates[usize::from(is_odd)].decide(&counts[..length], &mut fates[..length]);
            }
            let old = &old.map_or(&nothing[..], |old| &old[y * squares.side..])[..stride];
            let (fates, mask) =
                (&fates[in_strip * sums_stride..][..stride], &masks[y % 2][..stride]);
            for left in (0..stride).step_by(CHUNK) {
                let (old, fates, mask) =
                    (*chunk(old, left), *chunk(fates, left), *chunk(mask, left));
                let (mut all, mut in_column, mut changes) =
                    (*chunk(cells, left), *chunk(&columns, left), [0; CHUNK]);
                for x in 0..CHUNK {
                    let lives = fates[x] & if old[x] == 0 { 1 } else { 2 } != 0;
                    let new = decayed(old[x], lives, last_state);
                    all[x] = all[x] & kept | new & mask[x];
                    changes[x] = (new ^ old[x] & remembered) & mask[x];
                    in_column[x] |= changes[x];
                }
                (*chunk_mut(cells, left), *chunk_mut(&mut columns, left)) = (all, in_column);
                *row |= u8::from(changes != [0; CHUNK]);
            }
        }
        if let Some(((x, width), (y, height))) = extent(&columns).zip(extent(&rows)) {
            let own = Area::new((area.left + x as i64, area.top + y as i64), width, height);
            *changed = Some(changed.map_or(own, |other| other.union(own)));
        }
    }
}

/// The start and the length of the stretch that is not zero.
fn extent(line: &[u8]) -> Option<(usize, usize)> {
    let first = line.iter().position(|&change| change != 0)?;
    Some((first, line.iter().rposition(|&change| change != 0)? + 1 - first))
}
