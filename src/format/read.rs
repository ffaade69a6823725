//! Reading a document: from bytes to text, and the choice of reader.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::error::ReadError;
use super::options::{InputFormat, Options, fault_in_states};
use super::reader::{Reader, RuleParser};
use super::reading::Reading;
use super::{
    apgcode, coords, decode, detect, image, life105, life106, macrocell, mcell, parts, picture,
    rle, rules, unmarked,
};
use crate::pattern::Document;
use crate::rule::RuleSpec;

impl Document {
    /// Reads a pattern in any format, gzipped or not. The content decides the format.
    ///
    /// A rule file is used only if it stands inside the text: no other file is opened. The memory
    /// is bounded only by the limits of the formats; a [`Loader`](crate::Loader) has its own.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(read(bytes, &Options::default(), &built_in_rule)?.on_board()?.document)
    }
}

fn built_in_rule(text: &str) -> Result<RuleSpec, ReadError> {
    Ok(text.parse()?)
}

/// Reads a pattern as it is written, without fitting it to its board.
pub(crate) fn read(
    bytes: &[u8],
    options: &Options,
    parse_rule: RuleParser,
) -> Result<Reading, ReadError> {
    let (mut readings, has_more) = read_up_to(1, bytes, options, parse_rule)?;
    let mut reading = readings.remove(0)?;
    if has_more {
        reading.warnings.push("another pattern follows the `!`; only the first is read".to_owned());
    }
    Ok(reading)
}

/// Reads each of the RLE patterns in a text, or the one pattern of any other format.
pub(crate) fn read_all(
    bytes: &[u8],
    options: &Options,
    parse_rule: RuleParser,
) -> Result<Vec<Result<Reading, ReadError>>, ReadError> {
    Ok(read_up_to(usize::MAX, bytes, options, parse_rule)?.0)
}

/// Reads text that can only be a coordinate list.
pub(crate) fn read_coordinates(bytes: &[u8]) -> Result<Reading, ReadError> {
    let options = Options { format: Some(InputFormat::Coords), ..Options::default() };
    read(bytes, &options, &|_| Err(ReadError::malformed("found a rule, expected x y pairs")))
}

/// Gives at least one reading, and says whether more patterns follow.
fn read_up_to(
    limit: usize,
    bytes: &[u8],
    options: &Options,
    parse_rule: RuleParser,
) -> Result<(Vec<Result<Reading, ReadError>>, bool), ReadError> {
    if let Some(fault) = options.states.as_deref().and_then(fault_in_states) {
        return Err(ReadError::malformed(format!("states: {fault}")));
    }
    let bytes = decode::unpacked(bytes, &options.budget)?;
    if options
        .format
        .map_or_else(|| image::recognises(&bytes), |format| format == InputFormat::Image)
    {
        let reader = Reader::new("", InputFormat::Image, options, parse_rule);
        return Ok((vec![read_part(reader, &bytes)], false));
    }
    let text = &*decode::text(&bytes, &options.budget)?;
    if text.trim().is_empty() {
        return Err(ReadError::malformed(format!("no input; {}", coords::EXAMPLE)));
    }
    let format = options.format.map_or_else(|| detect::format_of(text), Ok)?;
    // Patterns share the rule files of the whole text, and each is looked for once.
    let known = RefCell::new(FxHashMap::default());
    let parse_rule = &|rule: &str| {
        let parse = || rules::inside(text, rule).unwrap_or_else(|| parse_rule(rule));
        known.borrow_mut().entry(rule.to_owned()).or_insert_with(parse).clone()
    };
    if format != InputFormat::Rle {
        return Ok((
            vec![read_part(Reader::new(text, format, options, parse_rule), &bytes)],
            false,
        ));
    }
    let (mut parts, mut readings, mut lines_above) = (parts::split(text).peekable(), Vec::new(), 0);
    while let Some(part) = parts.next_if(|_| readings.len() < limit) {
        readings.push(read_part(Reader::new(part, format, options, parse_rule), &bytes).map_err(
            |mut error| {
                error.place = error.place.map(|(line, column)| (lines_above + line, column));
                error
            },
        ));
        if parts.peek().is_some() {
            lines_above += part.matches('\n').count();
            decode::spend(&options.budget, BYTES_PER_PATTERN)?;
        }
    }
    Ok((readings, parts.peek().is_some()))
}

/// About what a small pattern keeps.
const BYTES_PER_PATTERN: usize = 2048;

fn read_part(mut reader: Reader, bytes: &[u8]) -> Result<Reading, ReadError> {
    match reader.format {
        InputFormat::Cells if picture::recognises(reader.text) && !reader.options.has_legend() => {
            picture::read(&mut reader)
        }
        InputFormat::Coords | InputFormat::Cells | InputFormat::Grid => unmarked::read(&mut reader),
        InputFormat::Rle => rle::read(&mut reader),
        InputFormat::Life105 => life105::read(&mut reader),
        InputFormat::Life106 => life106::read(&mut reader),
        InputFormat::Macrocell => macrocell::read(&mut reader),
        InputFormat::MCell => mcell::read(&mut reader),
        InputFormat::Apgcode => apgcode::read(&mut reader),
        InputFormat::Image => image::read(&mut reader, bytes),
    }?;
    reader.settle_rule();
    reader.finish()
}
