//! A scene as SVG: one path for each colour, in which a unit is a dot.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use super::palette::Palette;
use super::pixels::GRID_FROM_SCALE;
use super::theme::{Colour, GRID, GROUND};
use crate::view::Scene;

pub(super) fn write(
    scene: &Scene,
    palette: &Palette,
    title: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let ((columns, rows), scale) = (scene.cells.size(), scene.scale);
    let hex = |colour: Colour| {
        let [red, green, blue] = palette.colours()[usize::from(colour)];
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    let (width, height) = (columns * scale, rows * scale);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {columns} {rows}" shape-rendering="crispEdges">"#
    )?;
    if let Some(title) = title {
        writeln!(
            out,
            "<title>{}</title>",
            title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
        )?;
    }
    writeln!(out, r#"<rect width="{columns}" height="{rows}" fill="{}"/>"#, hex(GROUND))?;
    for (colour, path) in paths(scene, palette) {
        writeln!(out, r#"<path fill="{}" d="{path}"/>"#, hex(colour))?;
    }
    if scale >= GRID_FROM_SCALE {
        let lines = (1..columns)
            .map(|x| format!("M{x} 0v{rows}"))
            .chain((1..rows).map(|y| format!("M0 {y}h{columns}")));
        let thickness = 1.0 / scale as f32;
        writeln!(
            out,
            r#"<path fill="none" stroke="{}" stroke-width="{thickness}" d="{}"/>"#,
            hex(GRID),
            String::from_iter(lines)
        )?;
    }
    writeln!(out, "</svg>")
}

fn paths(scene: &Scene, palette: &Palette) -> BTreeMap<Colour, String> {
    let ((columns, rows), mut paths) = (scene.cells.size(), BTreeMap::<Colour, String>::new());
    for y in 0..rows {
        let (colours, mut x) =
            (Vec::from_iter((0..columns).map(|x| palette.colour(scene.ink(x, y)))), 0);
        for run in colours.chunk_by(PartialEq::eq) {
            if run[0] != GROUND {
                let _ = write!(paths.entry(run[0]).or_default(), "M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    paths
}
