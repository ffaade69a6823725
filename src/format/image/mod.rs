//! Images: a pixel or a square of them is a cell, and the dark ones live.

mod canvas;
mod netpbm;

use std::io::Cursor;

use png::{DecodingError, Transformations};

use super::error::{ReadError, ReadErrorKind};
use super::options::Choice;
use super::reader::Reader;
use super::reading::Placement;
use crate::text::printable;
use canvas::Canvas;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(PNG_SIGNATURE) || netpbm::recognises(bytes)
}

pub(super) fn read(reader: &mut Reader, bytes: &[u8]) -> Result<(), ReadError> {
    let canvas = if bytes.starts_with(PNG_SIGNATURE) {
        read_png(reader, bytes)
    } else {
        netpbm::read(reader, bytes)
    }?;
    let (size, enlargement) = (canvas.size(), canvas.enlargement());
    let pattern = canvas.builder.finish();
    if pattern.is_empty() {
        let shade = if reader.options.invert { "light" } else { "dark" };
        reader.warn(&format!("only {shade} pixels are live cells, and the image has none"));
    } else if let Some(side) = enlargement {
        let words =
            format!("each pixel is read as a cell, but the image is made of {side}x{side} squares");
        reader.advise(&words, Choice::CellSize(side));
    }
    reader.set_cells(pattern, Placement::Loose(Some(size)));
    Ok(())
}

fn read_png(reader: &Reader, bytes: &[u8]) -> Result<Canvas, ReadError> {
    let damaged = |error: DecodingError| {
        let kind = if matches!(error, DecodingError::LimitsExceeded) {
            ReadErrorKind::TooLarge
        } else {
            ReadErrorKind::Malformed
        };
        ReadError::new(
            kind,
            format!("the PNG is damaged or cut short: {}", printable(&error.to_string())),
        )
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let mut canvas = Canvas::new(reader, width as usize, height as usize)?;
    let mut image = decoder.read_info().map_err(damaged)?;
    let channels = image.output_color_type().0.samples();
    let mut add_row = |row: &[u8]| row.chunks(channels).for_each(|pixel| canvas.add(pixel));
    if image.info().interlaced {
        let row_bytes = width as usize * channels;
        reader.spend(row_bytes * height as usize)?;
        let mut frame = vec![0; row_bytes * height as usize];
        image.next_frame(&mut frame).map_err(damaged)?;
        frame.chunks(row_bytes).for_each(add_row);
    } else {
        while let Some(row) = image.next_row().map_err(damaged)? {
            add_row(row.data());
        }
    }
    Ok(canvas)
}
