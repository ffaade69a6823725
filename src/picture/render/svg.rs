//! A scene as SVG: a path for each colour. Among squares a unit is a dot, among hexagons a pixel.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use super::palette::Palette;
use super::pixels::GRID_FROM_SCALE;
use super::theme::{BACKGROUND, ColourIndex, GRID, OFF_BOARD, hex};
use crate::geometry::Area;
use crate::picture::view::Scene;

/// A path is ended at this length, since XML readers limit an attribute's.
const LONGEST_PATH: usize = 1 << 16;

/// Text as it may stand between tags.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(crate) fn write(
    scene: &Scene,
    (width, height): (usize, usize),
    palette: &Palette,
    title: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (columns, rows) = scene.cells.size();
    let ((across, down), edges) = match scene.lattice.is_hexagonal {
        true => ((width, height), "geometricPrecision"),
        false => ((columns, rows), "crispEdges"),
    };
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {across} {down}" shape-rendering="{edges}">"#
    )?;
    if let Some(title) = title {
        writeln!(out, "<title>{}</title>", escaped(title))?;
    }
    let picture = Area::new((0, 0), columns, rows);
    let board = scene.board.clamped_to(picture);
    let is_all_board = board == picture;
    let background =
        hex(palette.colours()[usize::from(if is_all_board { BACKGROUND } else { OFF_BOARD })]);
    writeln!(out, r#"<rect width="{across}" height="{down}" stroke="none" fill="{background}"/>"#)?;

    let mut paths = Paths { out, palette, open: BTreeMap::new() };
    if !is_all_board {
        paths.add(BACKGROUND, outline(scene, board))?;
        paths.close()?;
    }
    if scene.lattice.is_hexagonal {
        hexagons(scene, board, &mut paths)?;
    } else {
        squares(scene, board, &mut paths)?;
    }
    paths.close()?;
    writeln!(out, "</svg>")
}

/// Filled shapes, gathered by colour. Even lines are shapes, which all viewers draw alike.
struct Paths<'a> {
    out: &'a mut dyn Write,
    palette: &'a Palette,
    open: BTreeMap<ColourIndex, String>,
}

impl Paths<'_> {
    fn add(&mut self, colour: ColourIndex, shape: impl std::fmt::Display) -> io::Result<()> {
        let path = self.open.entry(colour).or_default();
        let _ = write!(path, "{shape}");
        if path.len() > LONGEST_PATH { self.close() } else { Ok(()) }
    }

    /// What is added from now on lies on top.
    fn close(&mut self) -> io::Result<()> {
        std::mem::take(&mut self.open).into_iter().try_for_each(|(colour, path)| {
            let fill = hex(self.palette.colours()[usize::from(colour)]);
            writeln!(self.out, r#"<path stroke="none" fill="{fill}" d="{path}"/>"#)
        })
    }

    /// The column and the colour of each dot of a row that is not bare background.
    fn dots(&self, scene: &Scene, y: usize, shades: &[u8]) -> Vec<(usize, ColourIndex)> {
        let candidates = (0..shades.len()).filter(|&x| shades[x] > 0 || !scene.tints.is_empty());
        let dots = candidates.map(|x| (x, self.palette.colour(scene.ink(x, y))));
        dots.filter(|&(_, colour)| colour != BACKGROUND && colour != OFF_BOARD).collect()
    }
}

fn squares(scene: &Scene, board: Area<i64>, paths: &mut Paths) -> io::Result<()> {
    for (y, shades) in scene.cells.rows().enumerate() {
        let dots = paths.dots(scene, y, shades);
        for run in dots.chunk_by(|&(x, colour), &next| next == (x + 1, colour)) {
            let ((x, colour), length) = (run[0], run.len());
            paths.add(colour, format_args!("M{x} {y}h{length}v1h-{length}z"))?;
        }
    }
    paths.close()?;
    if scene.lattice.scale >= GRID_FROM_SCALE {
        // As in a PNG, the last pixel of each cell.
        let (pixel, (left, top)) = (1.0 / scene.lattice.scale as f64, board.corner());
        let (width, height) = (board.width(), board.height());
        for x in left + 1..=board.right {
            paths.add(GRID, format_args!("M{x} {top}v{height}h-{pixel:.4}v-{height}z"))?;
        }
        paths.close()?;
        for y in top + 1..=board.bottom {
            paths.add(GRID, format_args!("M{left} {y}h{width}v-{pixel:.4}h-{width}z"))?;
        }
    }
    Ok(())
}

/// With a grid, hexagons stand a pixel apart on the grid's colour.
fn hexagons(scene: &Scene, board: Area<i64>, paths: &mut Paths) -> io::Result<()> {
    let (scale, has_grid) = (scene.lattice.scale as f64, scene.lattice.scale >= GRID_FROM_SCALE);
    let size = if has_grid { 1.0 - 1.0 / scale } else { 1.0 };
    let (half, third) = (size * scale / 2.0, size * scene.lattice.row_height() as f64 / 3.0);
    let side = 2.0 * third;
    let shape = format!(
        "l{half:.2} {third:.2}v{side:.2}l-{half:.2} {third:.2}l-{half:.2} -{third:.2}v-{side:.2}z"
    );
    let hexagon = |x: i64, y: i64| {
        let (x, y) = place(scene, x as f64 + 0.5, y as f64 + 0.5);
        format!("M{x:.1} {:.2}{shape}", y - side)
    };
    if has_grid {
        paths.add(GRID, outline(scene, board))?;
        paths.close()?;
        for (x, y) in board.points() {
            paths.add(paths.palette.colour(scene.ink(x as usize, y as usize)), hexagon(x, y))?;
        }
        return Ok(());
    }
    for (y, shades) in scene.cells.rows().enumerate() {
        for (x, colour) in paths.dots(scene, y, shades) {
            paths.add(colour, hexagon(x as i64, y as i64))?;
        }
    }
    Ok(())
}

/// Where a point, given in dots, lies in the picture's units.
fn place(scene: &Scene, x: f64, y: f64) -> (f64, f64) {
    if !scene.lattice.is_hexagonal {
        return (x, y);
    }
    let (x, y) = scene.lattice.pixel_at((x, y));
    (x - scene.skip.0 as f64, y - scene.skip.1 as f64)
}

fn outline(scene: &Scene, Area { left, top, right, bottom }: Area<i64>) -> String {
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)].map(|(x, y)| {
        let (x, y) = place(scene, x as f64, y as f64);
        format!("{x} {y}")
    });
    format!("M{}z", corners.join("L"))
}
