//! A figure as SVG.

use std::io::{self, Write};

use super::figure::{DOT_RADIUS, Element, Figure, LINE_WIDTH, Position, WIDTH};
use crate::picture::render::svg::escaped;
use crate::picture::render::theme::hex;

fn listed(points: &[Position]) -> String {
    Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ")
}

impl Figure {
    pub(crate) fn write_svg(self, out: &mut dyn Write) -> io::Result<()> {
        let Self { title, height, elements, .. } = self;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif">"#
        )?;
        writeln!(out, "<title>{}</title>", escaped(&title))?;
        for (element, colour) in elements {
            let colour = hex(colour);
            let filled = format!(r#"stroke="none" fill="{colour}""#);
            match element {
                Element::Rectangle(area) => {
                    let ((x, y), width, height) = (area.corner(), area.width(), area.height());
                    writeln!(
                        out,
                        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {filled}/>"#
                    )
                }
                Element::Under(mut points, floor) => {
                    points.extend([(points[points.len() - 1].0, floor), (points[0].0, floor)]);
                    writeln!(out, r#"<polygon points="{}" {filled}/>"#, listed(&points))
                }
                Element::Line(points) => writeln!(
                    out,
                    r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{LINE_WIDTH}" stroke-linejoin="round"/>"#,
                    listed(&points)
                ),
                Element::Dot((x, y)) => {
                    writeln!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{DOT_RADIUS}" {filled}/>"#)
                }
                Element::Text(text, size, (x, top), anchor) => {
                    let anchor = ["start", "middle", "end"][(anchor * 2.0) as usize];
                    let size = size.val() as f64 * 0.8;
                    writeln!(
                        out,
                        r#"<text x="{x}" y="{:.0}" font-size="{size:.0}" text-anchor="{anchor}" {filled}>{}</text>"#,
                        top + size,
                        escaped(&text)
                    )
                }
            }?;
        }
        writeln!(out, "</svg>")
    }
}
