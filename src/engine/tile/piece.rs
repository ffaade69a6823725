//! Some groups of a tile's rows on their way through the kernel: puts the halo round them, and
//! takes it off again after the steps.

use std::ops::Range;

use super::cells::Cells;
use super::layout::{Groups, HALO, Span};
use super::links::{Changes, Tile};
use crate::engine::kernel::{GROUP_ROWS, Group, GroupRows, STACK_GROUPS, Stack};

/// The first byte of a row holds the halo and the columns that the western neighbour sees.
const WESTERN_BYTES: u32 = u32::from_le_bytes([1; 4]);

/// The first and the last of a piece's groups are its halo.
#[derive(Clone, Copy, Default)]
pub(super) struct Piece {
    /// Where it starts in the tile, and in the stack.
    pub first: usize,
    pub at: usize,
    pub groups: usize,
}

impl Piece {
    pub(super) const MIN_GROUPS: usize = 3;

    /// Takes from `dirty` its first run of groups, or as much as the stack has room for from `at` on.
    /// A gap that two halos would fill does not end a run.
    #[inline(always)]
    pub(super) fn take(dirty: &mut Groups, at: usize) -> Self {
        let first = dirty.trailing_zeros() as usize - 1;
        let needed = (*dirty | *dirty << 1 | *dirty >> 1) >> first;
        let groups = (needed.trailing_ones() as usize).min(STACK_GROUPS - at);
        *dirty &= Groups::MAX << (first + groups - 1);
        Self { first, at, groups }
    }

    /// Its rows in the tile.
    #[inline(always)]
    pub(super) fn rows(self) -> Range<usize> {
        GROUP_ROWS * self.first..GROUP_ROWS * (self.first + self.groups)
    }

    /// The stack's rows from its first on.
    #[inline(always)]
    pub(super) fn rows_in(self, stack: &mut Stack) -> &mut [u64] {
        stack.0[self.at..].as_flattened_mut()
    }

    /// The stack's rows just below the tile's last, if the piece reaches them.
    #[inline(always)]
    fn rows_below<'a>(self, tile: &Tile, stack: &'a mut Stack) -> Option<&'a mut GroupRows> {
        let below = HALO + usize::from(tile.rows.own);
        if below >= self.rows().end {
            return None;
        }
        self.rows_in(stack)[below - self.rows().start..].first_chunk_mut()
    }

    /// A tile's plane is at its id times `stride` in `cells`.
    #[inline(always)]
    pub(super) fn gather<G: Group>(
        self,
        tile: &Tile,
        cells: &[Cells],
        stride: usize,
        stack: &mut Stack,
    ) {
        let around = |direction: usize| &cells[tile.links[direction] as usize * stride];
        let groups = |direction| &around(direction).0[self.first..][..self.groups];
        let (columns, sources) = (tile.columns, groups(3).iter().zip(groups(4)).zip(groups(5)));
        for (rows, ((west, own), east)) in stack.0[self.at..][..self.groups].iter_mut().zip(sources)
        {
            *rows = across::<G>(columns, [west, own, east]).rows();
        }
        let from = |direction, row: usize| {
            around(direction).rows()[row..].first_chunk().unwrap_or(&[0; GROUP_ROWS])
        };
        if self.first == 0 {
            let row = tile.rows.before.into();
            stack.0[self.at] =
                across::<G>(columns, [from(0, row), from(1, row), from(2, row)]).rows();
        }
        if let Some(rows) = self.rows_below(tile, stack) {
            *rows = across::<G>(columns, [from(6, HALO), from(7, HALO), from(8, HALO)]).rows();
        }
    }

    /// Sets the bits of the cells that no hard edge cuts off.
    pub(super) fn mask_board(self, tile: &Tile, stack: &mut Stack) {
        let (columns, rows) = (tile.columns.on_board(), tile.rows.on_board());
        let columns =
            (u64::MAX << columns.start) & (u64::MAX >> 64usize.saturating_sub(columns.end));
        let (first, masks) = (self.rows().start, &mut self.rows_in(stack)[..self.rows().len()]);
        let [start, end] = [rows.start, rows.end].map(|y| y.saturating_sub(first).min(masks.len()));
        masks[..start].fill(0);
        masks[start..end].fill(columns);
        masks[end..].fill(0);
    }

    /// Stores the tile's own cells, and adds to `changes` where they differ from `before`.
    #[inline(always)]
    pub(super) fn scatter<G: Group>(
        self,
        tile: &Tile,
        stack: &mut Stack,
        before: &Cells,
        next: &mut Cells,
        changes: &mut Changes,
    ) {
        if !usize::from(tile.rows.own).is_multiple_of(GROUP_ROWS)
            && let Some(rows) = self.rows_below(tile, stack)
        {
            *rows = [0; GROUP_ROWS];
        }
        let (first, count, columns) = (self.first + 1, self.groups - 2, tile.columns);
        let (stepped, before) = (&stack.0[self.at + 1..][..count], &before.0[first..][..count]);
        let (own, eastern_bytes) =
            (G::splat(columns.sides()[1]), u32::from_le_bytes([0xff << (columns.own / 8); 4]));
        // The two sides share a word, or the compiler would move them to a vector and back.
        let (mut anywhere, mut at_sides) = (0, 0u64);
        for ((next, stepped), before) in
            next.0[first..][..count].iter_mut().zip(stepped).zip(before).rev()
        {
            let kept = G::load(stepped) & own;
            let bytes = (kept ^ G::load(before)).filled_bytes();
            *next = kept.rows();
            anywhere = 2 * anywhere + Groups::from(bytes != 0);
            at_sides = 2 * at_sides
                + u64::from(bytes & WESTERN_BYTES != 0)
                + (u64::from(bytes & eastern_bytes != 0) << Groups::BITS);
        }
        for (all, groups) in changes.iter_mut().zip([
            at_sides as Groups,
            anywhere,
            (at_sides >> Groups::BITS) as Groups,
        ]) {
            *all |= groups << first;
        }
    }
}

/// The same rows of three tiles side by side, seen from the middle one.
#[inline(always)]
fn across<G: Group>(columns: Span, [west, own, east]: [&GroupRows; 3]) -> G {
    G::load(west).shift_down(columns.before.into())
        | G::load(own)
        | G::load(east).shift_up(columns.own.into())
}
