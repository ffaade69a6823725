//! Text as pixels, in a typeface that is built in.

pub(crate) use noto_sans_mono_bitmap::RasterHeight as Size;
use noto_sans_mono_bitmap::{FontWeight, get_raster, get_raster_width};

/// The pixels across that every character takes.
pub(crate) fn width(size: Size) -> usize {
    get_raster_width(FontWeight::Regular, size)
}

pub(crate) fn has(character: char) -> bool {
    get_raster(character, FontWeight::Regular, Size::Size20).is_some()
}

/// Gives each pixel that the text touches, from its top left, and how much of it, out of 255.
/// A character beyond Latin-1 is drawn as `?`.
pub(crate) fn draw(text: &str, size: Size, mut cover: impl FnMut(usize, usize, u8)) {
    let raster = |c| get_raster(c, FontWeight::Regular, size);
    for (index, glyph) in text.chars().filter_map(|c| raster(c).or_else(|| raster('?'))).enumerate()
    {
        for (y, row) in glyph.rows().enumerate() {
            for (x, &share) in row.iter().enumerate().filter(|&(_, &share)| share > 0) {
                cover(index * width(size) + x, y, share);
            }
        }
    }
}
