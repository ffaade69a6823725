//! A scene as pixels, each a colour of a palette.

use super::palette::Palette;
use super::theme::{ACCENT, BACKGROUND, BOLD_GRID, ColourIndex, EDGE, GRID, OFF_BOARD, SELECTED};
use crate::geometry::Area;
use crate::pattern::Dot;
use crate::picture::view::{Lattice, Scene};

/// From this many pixels a cell, its last pixels to the right and below are a grid line.
pub(super) const GRID_FROM_SCALE: usize = 6;

/// The top left `width` by `height` pixels, row by row.
pub(crate) fn of(
    scene: &Scene,
    palette: &Palette,
    width: usize,
    height: usize,
) -> Vec<ColourIndex> {
    let mut rasteriser = Rasteriser {
        scene,
        palette,
        has_grid: scene.lattice.scale >= GRID_FROM_SCALE,
        pixels: Vec::with_capacity(width * height),
        width,
        height,
    };
    if scene.lattice.is_hexagonal {
        rasteriser.hexagons();
    } else {
        rasteriser.squares();
    }
    rasteriser.pixels
}

struct Rasteriser<'a> {
    scene: &'a Scene,
    palette: &'a Palette,
    has_grid: bool,
    pixels: Vec<ColourIndex>,
    width: usize,
    height: usize,
}

/// A line around some dots: on the grid lines if there are any, else on the pixels just outside.
struct Border {
    area: Area<i64>,
    colour: ColourIndex,
    /// Takes a pixel more, where there is a grid.
    is_thick: bool,
}

impl Rasteriser<'_> {
    fn colour(&self, x: usize, y: usize) -> ColourIndex {
        match self.palette.colour(self.scene.ink(x, y)) {
            BACKGROUND if self.scene.is_selected(x, y) => SELECTED,
            colour => colour,
        }
    }

    /// The last is on top.
    fn borders(&self) -> Vec<Border> {
        let Scene { board, selection, cursor, .. } = *self.scene;
        let border = |area, colour, is_thick| Border { area, colour, is_thick };
        let all = [
            Some(border(board, EDGE, false)),
            selection.map(|area| border(area, ACCENT, false)),
            cursor.map(|dot| border(Area::new(dot, 1, 1), ACCENT, self.has_grid)),
        ];
        all.into_iter().flatten().collect()
    }

    fn squares(&mut self) {
        let Scene { lattice: Lattice { scale, .. }, skip, .. } = *self.scene;
        let columns = (skip.0 + self.width).div_ceil(scale);
        let mut line = Vec::with_capacity(columns * scale);
        for y in skip.1..skip.1 + self.height {
            let (row, is_grid_line) = (y / scale, self.has_grid && y % scale == scale - 1);
            if line.is_empty() || is_grid_line || y % scale == 0 {
                line.clear();
                let is_bold_line = is_grid_line && self.scene.is_tenth_row(row + 1);
                for column in 0..columns {
                    let colour = self.colour(column, row);
                    let grid = |is_bold| if self.has_grid { grid(colour, is_bold) } else { colour };
                    let body = if is_grid_line { grid(is_bold_line) } else { colour };
                    line.extend(std::iter::repeat_n(body, scale - 1));
                    line.push(grid(is_bold_line || self.scene.is_tenth_column(column + 1)));
                }
            }
            self.pixels.extend_from_slice(&line[skip.0..][..self.width]);
        }
        self.borders().iter().for_each(|border| self.rectangle(border));
    }

    fn rectangle(&mut self, &Border { area, colour, is_thick }: &Border) {
        let (scale, (x, y)) = (self.scene.lattice.scale as i64, self.scene.skip);
        let [left, top] = [area.left, area.top].map(|dots| dots * scale - 1);
        let [right, bottom] =
            [area.right, area.bottom].map(|dots| dots * scale + i64::from(!self.has_grid));
        let outer = Area { left, top, right, bottom }.moved((-(x as i64), -(y as i64)));
        let inner = outer.grown(-1 - i64::from(is_thick));
        for side in [
            Area { right: inner.left, ..outer },
            Area { left: inner.right, ..outer },
            Area { bottom: inner.top, ..outer },
            Area { top: inner.bottom, ..outer },
        ] {
            let side = side.clamped_to(Area::new((0, 0), self.width, self.height));
            for y in side.rows() {
                let row = &mut self.pixels[y as usize * self.width..];
                row[side.left as usize..side.right as usize].fill(colour);
            }
        }
    }

    fn hexagons(&mut self) {
        let (Scene { lattice, skip, .. }, borders) = (self.scene, self.borders());
        for y in (skip.1 as i64..).take(self.height) {
            // A row of pixels repeats itself a dot further on.
            let repeat = Vec::from_iter((skip.0 as i64..).take(lattice.scale).map(|x| {
                [(x, y), (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
                    .map(|at| lattice.dot_at(at))
            }));
            let pixels = (0..).flat_map(|column| {
                repeat.iter().map(move |dots| dots.map(|(x, y)| (x + column, y)))
            });
            for dots in pixels.take(self.width) {
                self.pixels.push(self.hexagon_pixel(dots, &borders));
            }
        }
    }

    /// Takes the dots of a pixel and of those to its right, below, to its left and above.
    fn hexagon_pixel(&self, [own, around @ ..]: [Dot; 5], borders: &[Border]) -> ColourIndex {
        let colour = self.colour(own.0 as usize, own.1 as usize);
        let across_grid = if self.has_grid { &around[..2] } else { &[] };
        let passes_here = |&&Border { area, is_thick, .. }: &&Border| {
            let is_inside = area.contains(own);
            let takes_all_sides = if self.has_grid { is_thick } else { !is_inside };
            let others = if takes_all_sides { &around } else { across_grid };
            others.iter().any(|&other| area.contains(other) != is_inside)
        };
        let is_bold = |&(x, y): &Dot| {
            x != own.0 && self.scene.is_tenth_column(x.max(own.0) as usize)
                || y != own.1 && self.scene.is_tenth_row(y.max(own.1) as usize)
        };
        if around == [own; 4] {
            colour
        } else if let Some(border) = borders.iter().rev().find(passes_here) {
            border.colour
        } else if across_grid.iter().any(|&other| other != own) {
            grid(colour, across_grid.iter().any(is_bold))
        } else {
            colour
        }
    }
}

/// The grid line beside a dot of this colour.
fn grid(colour: ColourIndex, is_bold: bool) -> ColourIndex {
    match colour {
        OFF_BOARD => OFF_BOARD,
        _ if is_bold => BOLD_GRID,
        _ => GRID,
    }
}
