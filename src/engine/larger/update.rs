//! The next generation of one area: gather the cells in range, count, and decide.

use super::block::{BLOCK, Count, block, block_mut, copy, first, is_zero};
use super::filter::Filter;
use super::squares::{Area, Squares};
use super::sums::{LEAD, Sums};
use crate::engine::kernel::{Job, Vector, VectorLevel};
use crate::rule::{Larger, Rule, State, faded};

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
    /// From each of these counts up, some bits are flipped.
    flips: Vec<(i32, Fate)>,
}

pub(super) struct Update {
    pub area: Area,
    /// Its rows are padded to whole blocks.
    pub cells: Vec<State>,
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
        cells.clear();
        cells.resize(area.width().next_multiple_of(BLOCK) * area.height(), 0);
        let mut update = Update { area, cells, stirred: None };
        for colour in 0..self.filters.len() {
            self.vectors.run(Work { counter: self, squares, is_odd, colour, update: &mut update });
        }
        update
    }

    /// The weight of each cell in `window`, laid out for [`Sums`].
    #[inline(always)]
    fn gather(&self, squares: &Squares, window: Area, stride: usize) -> Vec<u8> {
        let mut cells = vec![0; LEAD + stride * window.height() + 2 * BLOCK];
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
        } else {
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
        Self { lowest: fate(least), flips: flips.filter(|&(_, flip)| flip != 0).collect() }
    }

    #[inline(always)]
    fn of<C: Count>(&self, counts: [C; BLOCK]) -> [Fate; BLOCK] {
        let mut fates = [C::from(self.lowest); BLOCK];
        for &(threshold, flip) in &self.flips {
            let (threshold, flip) = (C::wrapped(threshold), C::from(flip));
            for x in 0..BLOCK {
                fates[x] = fates[x] ^ if counts[x] >= threshold { flip } else { C::default() };
            }
            // Left in registers, the block is taken apart into bytes between two flips.
            std::hint::black_box(&mut fates);
        }
        let mut bytes = [0; BLOCK];
        for x in 0..BLOCK {
            bytes[x] = fates[x].low_byte();
        }
        bytes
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
        let stride = window.width().next_multiple_of(BLOCK).max(2 * BLOCK);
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
    /// Goes down one column of blocks after another.
    #[inline(always)]
    fn decide<C: Count>(self, sums: &Sums<C>, sums_stride: usize) {
        let Self { counter, squares, is_odd, colour, update } = self;
        let Update { area, cells, stirred } = update;
        let (fates, last_state) = (&counter.fates[usize::from(is_odd)], counter.last_state);
        let (old, stride) = (squares.cells_from(*area), area.width().next_multiple_of(BLOCK));
        // Where the rule alternates, a cell that has stayed as it was may not do so again.
        let remembered = if counter.alternates { 0 } else { u8::MAX };
        let is_zero_quiet = fates.of([C::default(); BLOCK])[0] & 1 == 0;
        let (mut columns, mut rows) = (vec![0; stride], vec![0; area.height()]);
        for left in (0..area.width()).step_by(BLOCK) {
            // For even and for odd rows: all ones for the cells to update.
            let mut masks = [first(area.width() - left); 2];
            for (y, mask) in (area.top..).zip(&mut masks).filter(|_| counter.filters.len() == 2) {
                let other = (area.left + y + 1 - colour as i64).rem_euclid(2) as usize;
                mask.iter_mut().skip(other).step_by(2).for_each(|cell| *cell = 0);
            }
            let mut in_column = [0; BLOCK];
            for (y, row) in rows.iter_mut().enumerate() {
                let counts = sums.counts(y * sums_stride + left);
                let old = old.map_or([0; BLOCK], |old| *block(old, y * squares.side + left));
                if is_zero_quiet && (old == [0; BLOCK]) & is_zero(&counts) {
                    continue;
                }
                let fates = fates.of(counts);
                let (cells, mask) = (block_mut(cells, y * stride + left), masks[y % 2]);
                let (mut all, mut stirs) = (*cells, [0; BLOCK]);
                for x in 0..BLOCK {
                    let lives = fates[x] & if old[x] == 0 { 1 } else { 2 } != 0;
                    let new = faded(old[x], lives, last_state);
                    all[x] |= new & mask[x];
                    stirs[x] = (new ^ old[x] & remembered) & mask[x];
                    in_column[x] |= stirs[x];
                }
                *cells = all;
                *row |= u8::from(stirs != [0; BLOCK]);
            }
            *block_mut(&mut columns, left) = in_column;
        }
        if let Some(((x, width), (y, height))) = extent(&columns).zip(extent(&rows)) {
            let own = Area::new(area.left + x as i64, area.top + y as i64, width, height);
            *stirred = Some(stirred.map_or(own, |other| other.union(own)));
        }
    }
}

/// The start and the length of the stretch that is not zero.
fn extent(line: &[u8]) -> Option<(usize, usize)> {
    let first = line.iter().position(|&stir| stir != 0)?;
    Some((first, line.iter().rposition(|&stir| stir != 0)? + 1 - first))
}
