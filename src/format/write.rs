//! Writing a document: the limits, what a format drops, and the choice of writer.

use std::hint::black_box;
use std::io::{self, BufWriter, Write};

use num_bigint::BigInt;

use super::decode::MAX_BYTES;
use super::error::WriteError;
use super::{Format, MAX_LISTED_CELLS, coords, life105, life106, macrocell, picture, rle};
use crate::pattern::Document;
use crate::rule::{Family, Rule};
use crate::text::count::MAX_DIGITS;
use crate::text::counted;

/// Writing macrocell takes up to so many times the pattern's memory.
const MACROCELL_MEMORY: usize = 6;

const USE_MACROCELL: &str = "write macrocell (.mc) instead";

impl Document {
    /// Writes the pattern. One that [`Document::read`] would refuse as too large is refused here.
    pub fn write(&self, format: Format, out: impl Write) -> Result<(), WriteError> {
        self.check_format(format)?;
        self.check_limits(format).map_err(WriteError::TooLarge)?;
        let out = &mut BufWriter::with_capacity(1 << 16, Limited { out, room: MAX_BYTES });
        match format {
            Format::Coords => coords::write(self.pattern(), out),
            Format::Rle => rle::write(self, out),
            Format::Cells => picture::write(self, out),
            Format::Life105 => life105::write(self, out),
            Format::Life106 => life106::write(self.pattern(), out),
            Format::Macrocell => macrocell::write(self, out),
        }?;
        Ok(out.flush()?)
    }

    /// Fails if no generation of this pattern could be written in `format`.
    pub(crate) fn check_format(&self, format: Format) -> Result<(), WriteError> {
        if format.keeps_everything() || self.rule.without_marks().states() == 2 {
            Ok(())
        } else {
            Err(WriteError::TooManyStates(format!("{:#}", self.rule)))
        }
    }

    /// A warning if the pattern would run or look differently after a trip through `format`.
    pub fn loss_in(&self, format: Format) -> Option<String> {
        let (rule, names_rule) = (self.rule.without_marks(), format == Format::Life105);
        let losses = [
            (self.rule.has_marks(), "the marks"),
            (rule != Rule::LIFE && !names_rule, "the rule"),
            (matches!(rule.family(), Family::File(_)) && names_rule, "the rule's file"),
            (!self.topology.is_plane() && !names_rule, "the board"),
            (rule.alternates() && names_rule, "the generation, on which the rule depends"),
        ];
        let lost = Vec::from_iter(losses.iter().filter(|loss| loss.0).map(|loss| loss.1));
        (!lost.is_empty() && !format.keeps_everything()).then(|| {
            format!(
                "this format cannot hold {} ({}); RLE and macrocell can",
                lost.join(" or "),
                self.full_rule()
            )
        })
    }

    fn check_limits(&self, format: Format) -> Result<(), String> {
        let too_long = |number: &BigInt| number.magnitude().to_string().len() > MAX_DIGITS;
        if format.keeps_everything() && too_long(&self.generation.clone().into()) {
            return Err("the generation is over the limit of 1,000 digits".to_owned());
        }
        let Some(bounds) = self.cells.bounds() else { return Ok(()) };
        if format == Format::Macrocell {
            // Its tables cannot fail gracefully, so the room for them is tried first.
            let has_room = || {
                let mut room = Vec::<u8>::new();
                let outcome = room.try_reserve_exact(MACROCELL_MEMORY * self.cells.bytes());
                black_box(room);
                outcome.is_ok()
            };
            return if macrocell::root_level(&bounds) > macrocell::MAX_LEVEL {
                Err("the pattern is over the limit of macrocell level 4,096".to_owned())
            } else if !has_room() {
                Err("the system has too little memory to write this as macrocell; RLE takes next to none".to_owned())
            } else {
                Ok(())
            };
        }
        let population = self.cells.occupied().population();
        let end = bounds.end();
        let numbers =
            [&bounds.x, &bounds.y, &(end.x - 1), &(end.y - 1), &bounds.width, &bounds.height];
        if population > MAX_LISTED_CELLS.into() {
            Err(format!(
                "{} are over this format's limit of 1,000,000,000; {USE_MACROCELL}",
                counted(population, "cell")
            ))
        } else if format == Format::Cells && (&bounds.width + 1) * &bounds.height > MAX_BYTES.into()
        {
            Err(format!(
                "a picture of {}x{} is over the limit of 1 GiB; write .rle or .mc instead",
                bounds.width, bounds.height
            ))
        } else if format != Format::Cells && numbers.into_iter().any(too_long) {
            Err(format!("a coordinate is over the limit of 1,000 digits; {USE_MACROCELL}"))
        } else {
            Ok(())
        }
    }
}

/// Fails rather than write more than can be read again.
struct Limited<W> {
    out: W,
    room: u64,
}

impl<W: Write> Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            return Err(io::Error::other(format!(
                "the output is over the limit of 1 GiB; {USE_MACROCELL}"
            )));
        }
        let written = self.out.write(bytes)?;
        self.room -= written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
