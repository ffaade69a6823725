//! The fate of a two-state cell for each of the 512 ways to fill its 3x3 block.

use crate::geometry::{Cell, Orientation, set_bits};

/// A 3x3 block of cells, row by row from the top left, which is bit 0.
pub(crate) type Neighbourhood = u16;

/// The bit of a [`Neighbourhood`] that is the cell itself.
pub(crate) const CENTRE: Neighbourhood = 1 << 4;
pub(super) const FULL: Neighbourhood = 0o777;

/// Where each bit of a [`Neighbourhood`] lies, seen from its centre.
pub(crate) const OFFSETS: [Cell; 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The cells of the block that a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Neighbours {
    Moore,
    /// A grid of hexagons, sheared onto squares: north-east and south-west are not neighbours.
    Hexagonal,
    VonNeumann,
}

impl Neighbours {
    /// Without the centre. An octal digit is a row, the top row last.
    pub(super) const fn ring(self) -> Neighbourhood {
        match self {
            Self::Moore => 0o757,
            Self::Hexagonal => 0o653,
            Self::VonNeumann => 0o252,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Table([u64; 8]);

impl Table {
    pub(crate) const LIFE: Self = {
        let (mut bits, mut block) = ([0; 8], 0);
        while block <= FULL {
            let neighbours = (block & !CENTRE).count_ones();
            if neighbours == 3 || (neighbours == 2 && block & CENTRE != 0) {
                bits[block as usize / 64] |= 1 << (block % 64);
            }
            block += 1;
        }
        Self(bits)
    };

    pub(crate) fn from_fn(mut lives: impl FnMut(Neighbourhood) -> bool) -> Self {
        let mut bits = [0; 8];
        for block in (0..=FULL).filter(|&block| lives(block)) {
            bits[usize::from(block) / 64] |= 1 << (block % 64);
        }
        Self(bits)
    }

    /// Whether the centre of `block` is alive in the next generation.
    pub(crate) fn lives(&self, block: Neighbourhood) -> bool {
        self.0[usize::from(block) / 64] >> (block % 64) & 1 == 1
    }

    /// The fate of a cell with so many of its eight neighbours, for a totalistic table.
    pub(crate) fn lives_with(&self, alive: bool, neighbours: u32) -> bool {
        let ring: Neighbourhood = (1 << neighbours) - 1;
        self.lives(ring & 0xf | (ring & 0xf0) << 1 | if alive { CENTRE } else { 0 })
    }

    /// Whether only the number of the eight neighbours matters, and not their places.
    pub(crate) fn is_totalistic(&self) -> bool {
        (0..=FULL)
            .all(|n| self.lives(n) == self.lives_with(n & CENTRE != 0, (n & !CENTRE).count_ones()))
    }

    /// The rule for cells that will be given this orientation.
    pub(crate) fn seen_through(&self, orientation: Orientation) -> Self {
        let turned = |block| image(block, |cell| orientation.apply(cell));
        Self::from_fn(|block| turned(block).is_some_and(|block| self.lives(block)))
    }

    pub(super) fn is_symmetric_under(&self, map: impl Fn(Cell) -> Cell) -> bool {
        let matters = |bit: &u32| (0..=FULL).any(|n| self.lives(n) != self.lives(n ^ 1 << bit));
        let used: Neighbourhood = (0..9).filter(matters).map(|bit| 1 << bit).sum();
        (0..=FULL).all(|block| {
            image(block & used, &map).is_some_and(|image| self.lives(image) == self.lives(block))
        })
    }
}

/// The bit of a [`Neighbourhood`] at an offset from its centre.
pub(super) fn place_of(offset: Cell) -> Option<usize> {
    OFFSETS.iter().position(|&known| known == offset)
}

/// The block with its cells moved by `map`, unless that takes one out of it.
pub(super) fn image(block: Neighbourhood, map: impl Fn(Cell) -> Cell) -> Option<Neighbourhood> {
    set_bits(block.into()).map(|bit| Some(1 << place_of(map(OFFSETS[bit as usize]))?)).sum()
}
