//! A pattern's generation, population, bounds and rule in one line.

use super::json;
use crate::document::Document;
use crate::text::grouped;

pub(super) fn plain(document: &Document) -> String {
    let size = document.cells.bounds().map(|bounds| {
        format!(", {}x{} at ({}, {})", bounds.width, bounds.height, bounds.x, bounds.y)
    });
    let (generation, population) =
        (grouped(&document.generation), grouped(document.pattern().population()));
    format!(
        "generation {generation}: population {population}{}, rule {}",
        size.unwrap_or_default(),
        document.full_rule()
    )
}

pub(super) fn json(document: &Document) -> String {
    json::summary(document).to_string()
}
