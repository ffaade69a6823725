//! Steps dense two-state boards eight at a time, by bit slicing: board k is bit k of every byte.
//!
//! A halo of one cell lies all round, and is filled before each generation from a list of where
//! the topology puts it. So every size and every kind of edge takes the same way.

use super::kernel::{OVERRUN, SlicedRule, SlicedStep};
use super::{Stop, VectorLevel};
use crate::rule::{Table, Topology};

pub(crate) const BOARDS_AT_ONCE: usize = u8::BITS as usize;

/// Bytes stepped between two calls of `stop`.
const BYTES_PER_CHECK: usize = 1 << 22;

pub(crate) struct Sliced {
    /// For even and for odd generations.
    rules: [SlicedRule; 2],
    vectors: VectorLevel,
    width: usize,
    height: usize,
    /// Each place of the halo with the one that it copies, but for those in `wrapped_rows`.
    halo: Vec<(usize, usize)>,
    /// Likewise the first places of the top and the bottom row, where each is one plain copy.
    wrapped_rows: Vec<(usize, usize)>,
    cells: Vec<u8>,
    /// For the next generation, and for cells without a halo on their way in and out.
    spare: Vec<u8>,
}

impl Sliced {
    /// The board must have no endless side.
    pub(crate) fn new(tables: [Table; 2], topology: Topology, vectors: VectorLevel) -> Self {
        let Topology { columns, rows, .. } = topology;
        let (width, height) = (i64::from(columns.length), i64::from(rows.length));
        let place = |(x, y): (i64, i64)| ((y + 1) * (width + 2) + x + 1) as usize;
        // Nothing is ever written there.
        let dead = place((width, height)) + OVERRUN;
        let source = |(x, y)| {
            let cell = topology.locate(columns.start + x, rows.start + y);
            cell.map_or(dead, |(x, y)| place((x - columns.start, y - rows.start)))
        };
        let is_a_copy =
            |&y: &i64| (0..width).all(|x| source((x, y)) == source((0, y)) + x as usize);
        let (copies, others): (Vec<_>, Vec<_>) = [-1, height].into_iter().partition(is_a_copy);
        let top_and_bottom = others.into_iter().flat_map(|y| (0..width).map(move |x| (x, y)));
        let sides = (-1..=height).flat_map(|y| [(-1, y), (width, y)]);
        let link = |cell| (place(cell), source(cell));
        Self {
            rules: tables.each_ref().map(SlicedRule::new),
            vectors,
            width: width as usize,
            height: height as usize,
            halo: top_and_bottom.chain(sides).map(link).collect(),
            wrapped_rows: copies.into_iter().map(|y| link((0, y))).collect(),
            cells: vec![0; dead + 1],
            spare: vec![0; dead + 1],
        }
    }

    /// About the memory that it takes.
    pub(crate) fn bytes(topology: Topology) -> usize {
        let [width, height] = [topology.columns, topology.rows].map(|side| side.length as usize);
        2 * (width + 2) * (height + 2) + 2 * (width + height) * size_of::<(usize, usize)>()
    }

    /// Steps up to [`BOARDS_AT_ONCE`] boards of zeros and ones. Says whether it got to the end.
    pub(crate) fn step(
        &mut self,
        from: &[u8],
        to: &mut [u8],
        generations: usize,
        stop: Stop,
    ) -> bool {
        self.pack(from);
        let per_check = BYTES_PER_CHECK.div_ceil(self.cells.len());
        for generation in 0..generations {
            if generation % per_check == 0 && stop() {
                return false;
            }
            self.step_once(generation % 2);
        }
        self.unpack(to);
        true
    }

    fn step_once(&mut self, parity: usize) {
        let cells = self.cells.as_mut_slice();
        for &(place, source) in &self.wrapped_rows {
            cells.copy_within(source..source + self.width, place);
        }
        for &(place, source) in &self.halo {
            cells[place] = cells[source];
        }
        let stride = self.width + 2;
        self.vectors.run(SlicedStep {
            rule: &self.rules[parity],
            from: cells,
            to: &mut self.spare[stride + 1..],
            stride,
            length: self.height * stride - 2,
        });
        std::mem::swap(&mut self.cells, &mut self.spare);
    }

    fn pack(&mut self, boards: &[u8]) {
        let (packed, stride) = (&mut self.spare[..self.width * self.height], self.width + 2);
        packed.fill(0);
        for board in boards.chunks(packed.len()).rev() {
            packed.iter_mut().zip(board).for_each(|(bits, cell)| *bits = *bits << 1 | cell);
        }
        for (row, cells) in
            self.cells[stride + 1..].chunks_mut(stride).zip(packed.chunks(self.width))
        {
            row[..self.width].copy_from_slice(cells);
        }
    }

    fn unpack(&mut self, boards: &mut [u8]) {
        let (packed, stride) = (&mut self.spare[..self.width * self.height], self.width + 2);
        for (row, cells) in
            self.cells[stride + 1..].chunks(stride).zip(packed.chunks_mut(self.width))
        {
            cells.copy_from_slice(&row[..self.width]);
        }
        for (bit, board) in boards.chunks_mut(packed.len()).enumerate() {
            board.iter_mut().zip(&*packed).for_each(|(cell, bits)| *cell = bits >> bit & 1);
        }
    }
}
