//! The game's frames: `#` for live and `.` for dead.

use crate::view::Bitmap;

/// The top left `columns` by `rows` of the bitmap, each row followed by `line_end`.
pub(crate) fn frame(bitmap: &Bitmap, columns: usize, rows: usize, line_end: &str) -> String {
    let mut text = String::new();
    for row in bitmap.rows().take(rows) {
        text.extend(row.iter().take(columns).map(|&shade| if shade > 0 { '#' } else { '.' }));
        text.push_str(line_end);
    }
    text
}
