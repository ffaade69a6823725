//! Tells the formats apart by their content.

use super::error::ReadError;
use super::lines::{find_line, lines_with};
use super::options::InputFormat;
use super::{apgcode, coords, embedded, life105, life106, macrocell, mcell, picture, rle};

const SIGNATURES: [(&str, InputFormat); 3] = [
    (life105::SIGNATURE, InputFormat::Life105),
    (life106::SIGNATURE, InputFormat::Life106),
    (mcell::SIGNATURE, InputFormat::MCell),
];

/// Gives `Coords` for any text that is in no other format: it may yet prove to be a grid.
pub(super) fn format_of(text: &str) -> Result<InputFormat, ReadError> {
    let signed = |line: &str| {
        SIGNATURES.into_iter().find(|(signature, _)| line.trim_start().starts_with(signature))
    };
    Ok(if find_line(text, macrocell::SIGNATURE).is_some() {
        InputFormat::Macrocell
    } else if let Some((_, format)) = lines_with(text, b'#').find_map(signed) {
        format
    } else if rle::recognises(text) {
        InputFormat::Rle
    } else if life105::is_unsigned(text) {
        InputFormat::Life105
    } else if apgcode::recognises(text) {
        InputFormat::Apgcode
    } else if embedded::without(text).len() < text.len() {
        return Err(ReadError::malformed(format!(
            "this is a rule file, not a pattern; {}",
            coords::EXAMPLE
        )));
    } else if picture::recognises(text) {
        InputFormat::Cells
    } else {
        InputFormat::Coords
    })
}
