//! Asks for live cells, a line at a time.

use std::io::{self, BufRead};

use num_bigint::BigInt;

use crate::document::Document;
use crate::format::{self, ReadError};
use crate::pattern::Pattern;
use crate::system::Failure;
use crate::system::streams::tell;
use crate::topology::Topology;

/// A terminal drops whatever is typed or pasted past this length.
const LINE_CAPACITY: usize = if cfg!(target_os = "macos") { 1024 } else { 4096 };

/// Gives `None` if nothing was entered.
pub(crate) fn ask(
    max_x: &BigInt,
    max_y: &BigInt,
    topology: Topology,
) -> Result<Option<Pattern>, Failure> {
    tell(format!(
        "Enter live cell coordinates (x y), and then press Enter twice to start. Max X={max_x}, Max Y={max_y}:"
    ));
    tell("For example: 13 11, 13 12, 13 13. Enter nothing for a random board.");
    let mut entered: Option<Pattern> = None;
    let mut has_failed = false;
    for (line, number) in io::stdin().lock().split(b'\n').zip(1..) {
        let line =
            line.map_err(|error| Failure::Failed(format!("cannot read the keyboard: {error}")))?;
        if line.trim_ascii().is_empty() {
            break;
        }
        match read_line(&line, topology) {
            Ok(cells) => entered = Some(entered.unwrap_or_default().union(&cells)),
            Err(mut error) => {
                error.place = error.place.map(|(_, column)| (number, column));
                tell(error);
                tell("That line was left out; type it again. Earlier lines are kept.");
                has_failed = true;
            }
        }
    }
    if entered.is_none() && has_failed {
        tell("No cells were entered, so the board is random.");
    }
    Ok(entered)
}

fn read_line(line: &[u8], topology: Topology) -> Result<Pattern, ReadError> {
    if line.len() + 1 == LINE_CAPACITY {
        return Err(ReadError::new(
            "the terminal cut this long line short; use several lines, or a file",
        ));
    }
    let document = Document { topology, ..format::read_coordinates(line)?.document };
    document.check_board().map_err(ReadError::new)?;
    Ok(document.pattern().clone())
}
