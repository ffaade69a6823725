//! Turns an image's pixels into cells.

use num_bigint::BigInt;
use num_integer::gcd;

use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::reader::Reader;
use crate::pattern::PatternBuilder;

const MAX_SIDE: usize = 16_384;

/// Smaller squares with a line between them are more likely a pattern, such as rows of blocks.
const MIN_RULED_SQUARE: usize = 6;

pub(super) struct Canvas {
    pub builder: PatternBuilder,
    width: usize,
    height: usize,
    light_lives: bool,
    cell_size: usize,
    /// Whether each pixel lives: of this row so far, and of the row above.
    row: Vec<bool>,
    above: Vec<bool>,
    y: usize,
    /// The side of the largest squares that the pixels so far are made of.
    square: usize,
    /// The same for squares that end in a dead line, as the cells of our pictures do.
    ruled_square: usize,
}

impl Canvas {
    pub(super) fn new(reader: &Reader, width: usize, height: usize) -> Result<Self, ReadError> {
        if width.max(height) > MAX_SIDE {
            let cause =
                format!("an image of {width}x{height} is over the limit of 16,384 pixels a side");
            return Err(ReadError::new(ReadErrorKind::TooLarge, cause));
        }
        let cell_size = reader.options.cell_size.map_or(1, usize::from);
        // The one pixel to spare is the last line of a drawn grid.
        if [width, height].iter().any(|side| *side < cell_size || side % cell_size > 1)
            && cell_size > 1
        {
            return Err(ReadError::malformed(format!(
                "an image of {width}x{height} is no whole number of cells of {cell_size} pixels"
            )));
        }
        let square = if reader.options.cell_size.is_some() { 1 } else { gcd(width, height) };
        Ok(Self {
            builder: reader.builder(),
            width,
            height,
            light_lives: reader.options.invert,
            cell_size,
            row: Vec::with_capacity(width),
            above: Vec::new(),
            y: 0,
            square,
            ruled_square: square,
        })
    }

    /// The width and the height in cells.
    pub(super) fn size(&self) -> (BigInt, BigInt) {
        ((self.width / self.cell_size).into(), (self.height / self.cell_size).into())
    }

    /// How many times the image seems to be enlarged, if no cell size was given.
    pub(super) fn enlargement(&self) -> Option<usize> {
        let ruled = Some(self.ruled_square).filter(|&side| side >= MIN_RULED_SQUARE);
        let side = ruled.unwrap_or(self.square);
        (side > 1 && side < self.width.max(self.height)).then_some(side)
    }

    /// Takes the next pixel: grey or red, green and blue, and perhaps its opacity. A clear one is dead.
    #[inline]
    pub(super) fn add(&mut self, pixel: &[u8]) {
        let light = match *pixel {
            [red, green, blue, ..] => {
                (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
            }
            _ => pixel[0].into(),
        };
        let is_opaque = pixel.len() % 2 == 1 || pixel[pixel.len() - 1] >= 128;
        self.row.push(is_opaque && (light >= 128) == self.light_lives);
        if self.row.len() == self.width {
            self.end_row();
        }
    }

    /// A cell is its middle pixel, which grid lines and blurred edges leave alone.
    fn end_row(&mut self) {
        let (size, middle) = (self.cell_size, self.cell_size / 2);
        if self.y % size == middle {
            for (pixels, x) in self.row.chunks(64 * size).zip((0..).step_by(64)) {
                let cells = pixels.iter().skip(middle).step_by(size).enumerate();
                let bits = cells.fold(0, |bits, (bit, &lives)| bits | u64::from(lives) << bit);
                self.builder.add_bits(x, (self.y / size) as i64, bits);
            }
        }
        if self.square.max(self.ruled_square) > 1 && self.row != self.above {
            self.note_edges();
        }
        std::mem::swap(&mut self.row, &mut self.above);
        self.row.clear();
        self.y += 1;
    }

    /// Takes in where this row differs from the one above, and its pixels from those to their left.
    fn note_edges(&mut self) {
        let row = &self.row;
        let across = (1..self.width).filter(|&x| row[x] != row[x - 1]).map(|x| (x, row[x]));
        let down = (self.y > 0).then(|| (self.y, row.contains(&true)));
        for (at, lives) in across.chain(down) {
            self.square = gcd(self.square, at);
            self.ruled_square = gcd(self.ruled_square, at + usize::from(!lives));
        }
    }
}
