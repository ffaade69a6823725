//! A figure as PNG.

use std::io::Write;

use super::figure::{DOT_RADIUS, Element, Figure, LINE_WIDTH, Position, WIDTH, width_of};
use crate::picture::render::font;
use crate::picture::render::theme::mixed;

impl Figure {
    pub(crate) fn write_png(&self, out: &mut dyn Write) -> Result<(), png::EncodingError> {
        let mut pixels = vec![[0; 3]; WIDTH * self.height];
        let mut coverage = Coverage { shares: vec![0; pixels.len()], covered: Vec::new() };
        for (element, colour) in &self.elements {
            coverage.add(element);
            for at in coverage.covered.drain(..) {
                pixels[at] = mixed(pixels[at], *colour, std::mem::take(&mut coverage.shares[at]));
            }
        }
        let mut encoder = png::Encoder::new(out, WIDTH as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()
    }
}

/// How much of each pixel an element covers, out of 255.
struct Coverage {
    shares: Vec<u8>,
    /// The pixels that may have a share.
    covered: Vec<usize>,
}

impl Coverage {
    fn add(&mut self, element: &Element) {
        match *element {
            Element::Rectangle(area) => {
                area.points().for_each(|(x, y)| self.cover(x as usize, y as usize, u8::MAX));
            }
            Element::Under(ref points, floor) => {
                for (&from, &to) in points.iter().zip(&points[1..]) {
                    let height_at = |x| from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0);
                    let (first, end) = ((from.0.round(), from.1.min(to.1)), (to.0.round(), floor));
                    self.fill(first, end, |(x, y)| y - height_at(x));
                }
            }
            Element::Line(ref points) => {
                points.windows(2).for_each(|ends| self.stroke(ends[0], ends[1], LINE_WIDTH / 2.0));
            }
            Element::Dot(centre) => self.stroke(centre, centre, DOT_RADIUS),
            Element::Text(ref text, size, (x, y), anchor) => {
                let (left, top) = ((x - anchor * width_of(text, size)) as usize, y as usize);
                font::draw(text, size, |x, y, share| self.cover(left + x, top + y, share));
            }
        }
    }

    fn cover(&mut self, x: usize, y: usize, share: u8) {
        if let Some(most) = self.shares.get_mut(y * WIDTH + x).filter(|_| x < WIDTH) {
            *most = share.max(*most);
            self.covered.push(y * WIDTH + x);
        }
    }

    /// `share` is asked for the centre of each pixel between two corners.
    fn fill(&mut self, first: Position, end: Position, share: impl Fn(Position) -> f64) {
        for y in first.1 as usize..end.1.ceil() as usize {
            for x in first.0 as usize..end.0.ceil() as usize {
                self.cover(x, y, (share((x as f64 + 0.5, y as f64 + 0.5)) * 255.0) as u8);
            }
        }
    }

    /// Covers what lies within `radius` of a straight line, with a soft edge.
    fn stroke(&mut self, from: Position, to: Position, radius: f64) {
        let (run, rise, reach) = (to.0 - from.0, to.1 - from.1, radius + 1.0);
        let first = (from.0.min(to.0) - reach, from.1.min(to.1) - reach);
        self.fill(first, (from.0.max(to.0) + reach, from.1.max(to.1) + reach), |(x, y)| {
            let (x, y) = (x - from.0, y - from.1);
            let along = (x * run + y * rise) / (run * run + rise * rise).max(f64::EPSILON);
            let along = along.clamp(0.0, 1.0);
            radius + 0.5 - (x - along * run).hypot(y - along * rise)
        });
    }
}
