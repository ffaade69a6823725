//! A scene as pixels, each a colour of the theme's palette.

use std::ops::Range;

use super::theme::{ACCENT, BEYOND, Colour, EDGE, GRID, colour_of};
use crate::view::Scene;

/// From this many pixels a cell, the last column and row of each are a grid line.
pub(super) const GRID_FROM_SCALE: usize = 6;

/// The top left `width` by `height` pixels, row by row.
pub(crate) fn draw(scene: &Scene, width: usize, height: usize) -> Vec<Colour> {
    let mut canvas = Canvas { pixels: Vec::with_capacity(width * height), width, height };
    let (scale, has_grid) = (scene.scale, scene.scale >= GRID_FROM_SCALE);
    let columns = (scene.skip.0 + width).div_ceil(scale);
    let mut line = Vec::with_capacity(columns * scale);
    for y in scene.skip.1..scene.skip.1 + height {
        let is_grid_line = has_grid && y % scale == scale - 1;
        if line.is_empty() || is_grid_line || y % scale == 0 {
            line.clear();
            for column in 0..columns {
                let colour = colour_of(scene.ink(column, y / scale));
                let border = if has_grid && colour != BEYOND { GRID } else { colour };
                line.extend(std::iter::repeat_n(
                    if is_grid_line { border } else { colour },
                    scale - 1,
                ));
                line.push(border);
            }
        }
        canvas.pixels.extend_from_slice(&line[scene.skip.0..][..width]);
    }

    // An outline takes the grid lines where there are any, and never a live cell's pixel.
    let around = |dots: &Range<i64>, skip: usize| {
        dots.start * scale as i64 - skip as i64 - 1
            ..dots.end * scale as i64 - skip as i64 + i64::from(!has_grid)
    };
    canvas.outline(
        around(&scene.board.0, scene.skip.0),
        around(&scene.board.1, scene.skip.1),
        1,
        EDGE,
    );
    if let Some((x, y)) = scene.cursor {
        canvas.outline(
            around(&(x..x + 1), scene.skip.0),
            around(&(y..y + 1), scene.skip.1),
            1 + i64::from(has_grid),
            ACCENT,
        );
    }
    canvas.pixels
}

struct Canvas {
    pixels: Vec<Colour>,
    width: usize,
    height: usize,
}

impl Canvas {
    fn fill(&mut self, columns: Range<i64>, rows: Range<i64>, colour: Colour) {
        let clip = |range: Range<i64>, size: usize| {
            range.start.clamp(0, size as i64) as usize..range.end.clamp(0, size as i64) as usize
        };
        let columns = clip(columns, self.width);
        clip(rows, self.height)
            .for_each(|row| self.pixels[row * self.width..][columns.clone()].fill(colour));
    }

    fn outline(&mut self, columns: Range<i64>, rows: Range<i64>, thickness: i64, colour: Colour) {
        let ends = |range: &Range<i64>| {
            [range.start..range.start + thickness, range.end - thickness..range.end]
        };
        ends(&columns).into_iter().for_each(|side| self.fill(side, rows.clone(), colour));
        ends(&rows).into_iter().for_each(|side| self.fill(columns.clone(), side, colour));
    }
}
