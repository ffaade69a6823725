//! Tells the formats apart by their content.

use super::lines::find_line;
use super::reader::Reader;
use super::{ReadError, apgcode, coords, life105, life106, macrocell, picture, rle};

type Read = fn(&mut Reader) -> Result<(), ReadError>;

pub(super) fn reader_for(text: &str) -> Result<Read, ReadError> {
    if text.trim().is_empty() {
        return Err(ReadError::new(format!("no input; {}", coords::EXAMPLE)));
    }
    let signed: [(&str, Read); 3] = [
        (macrocell::SIGNATURE, macrocell::read),
        (life105::SIGNATURE, life105::read),
        (life106::SIGNATURE, life106::read),
    ];
    Ok(
        if let Some((_, read)) =
            signed.into_iter().find(|(signature, _)| find_line(text, signature).is_some())
        {
            read
        } else if rle::recognises(text) {
            rle::read
        } else if apgcode::recognises(text) {
            apgcode::read
        } else if picture::recognises(text) {
            picture::read
        } else {
            coords::read
        },
    )
}
