//! Asks for live cells, a line at a time.

use thiserror::Error;

use crate::format::{self, ReadError, library};
use crate::geometry::Bounds;
use crate::pattern::{BoardError, Document};
use crate::system::Failure;
use crate::system::lines::Lines;
use crate::text::counted;

const HINT: &str = "For example: 13 11, 13 12, 13 13. A name such as glider works too, and so do \
    help and quit. Enter nothing for a random board.";

const HELP: &str = "\
Type cells as x y pairs with commas between them, on as many lines as you like. x is the column \
and y the row, and 1 1 is the top left.
Or name a file or a built-in pattern, such as glider, pulsar or gosper. Tab completes a name. RLE \
can be pasted too.
Up brings back an earlier line. An empty line starts the game, and quit leaves.";

/// Why a line was left out.
#[derive(Debug, Error)]
enum LineError {
    #[error("{}{}", .0.position().map(|(_, column)| format!("column {column}: ")).unwrap_or_default(), .0.message())]
    List(ReadError),
    #[error(transparent)]
    Pattern(#[from] Failure),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("that pattern runs in {rule}, and the earlier cells in {earlier}")]
    OtherRule { rule: String, earlier: String },
    #[error(
        "this is only a part of a pattern; paste all of it at once, or RLE on one line with its \
        closing `!`, or save it in a file and type the file's name"
    )]
    Part,
}

pub(crate) enum Answer {
    Cells(Box<Document>),
    Nothing,
    Quit,
}

pub(crate) struct Prompt<'a> {
    /// The rule and the board, and the cells entered so far.
    pub document: Document,
    pub view: Bounds,
    /// Gives the pattern of that name, in its place in the view.
    pub named: &'a dyn Fn(&str) -> Result<Document, Failure>,
    /// Likewise for the text of a pattern.
    pub pasted: &'a dyn Fn(&str) -> Result<Document, Failure>,
}

impl Prompt<'_> {
    pub(crate) fn ask(mut self) -> Result<Answer, Failure> {
        let mut lines = Lines::new(library::keys().chain(["help", "quit"]).collect())?;
        let end = self.view.end();
        lines.say(format!(
            "Enter live cell coordinates (x y), and then press Enter twice to start. Max X={}, Max Y={}:",
            end.x - 1,
            end.y - 1
        ));
        lines.say(HINT);
        while let Some(line) = lines.read()? {
            match line.trim().to_lowercase().as_str() {
                "" | "start" | "go" => break,
                "quit" | "exit" | "q" => return Ok(Answer::Quit),
                "help" | "?" => lines.say(HELP),
                _ => match self.add(&line) {
                    Ok(notes) => notes.iter().for_each(|note| lines.say(note)),
                    Err(error) => {
                        lines.say(error);
                        lines.say("That line was left out; type it again, or press Up to mend it.");
                    }
                },
            }
        }
        let is_empty = self.document.cells.is_empty();
        Ok(if is_empty { Answer::Nothing } else { Answer::Cells(Box::new(self.document)) })
    }

    /// Adds the cells of a line, and gives what there is to say about them.
    fn add(&mut self, line: &str) -> Result<Vec<String>, LineError> {
        let mut notes = Vec::new();
        let added = match format::read_coordinates(line.as_bytes()) {
            Ok(listed) => Document { cells: listed.document.cells, ..self.document.clone() },
            Err(error) => {
                let named = self.read_pattern(line.trim(), error)?;
                let cells = counted(named.pattern().population(), "cell");
                notes.push(format!("Added {cells}. Enter more, or an empty line to start."));
                named
            }
        };
        added.check_board()?;
        let (rule, earlier) = (added.full_rule(), self.document.full_rule());
        if rule != earlier && !self.document.cells.is_empty() {
            return Err(LineError::OtherRule { rule, earlier });
        }
        self.view = added.topology.extent(&self.view);
        let outside = added.cells.erased(&self.view).occupied().population();
        if outside.bits() > 0 {
            let (cells, Bounds { width, height, .. }) = (counted(outside, "cell"), &self.view);
            notes
                .push(format!("note: {cells} outside the {width}x{height} view, alive but unseen"));
        }
        self.document = Document { cells: self.document.cells.overlaid(&added.cells), ..added };
        Ok(notes)
    }

    /// Reads a line that is no list. If it is more likely one with a typo, that is the error.
    fn read_pattern(&self, line: &str, as_list: ReadError) -> Result<Document, LineError> {
        if line.ends_with('!') || line.contains(['\n', '\r']) {
            return Ok((self.pasted)(line)?);
        }
        let is_list = line.contains(|c: char| c.is_ascii_digit()) && line.contains([' ', ',']);
        match line.contains(char::is_alphabetic).then(|| (self.named)(line)) {
            Some(Ok(named)) => Ok(named),
            _ if is_part(line) => Err(LineError::Part),
            Some(Err(failure)) if !is_list => Err(failure.into()),
            _ => Err(LineError::List(as_list)),
        }
    }
}

/// Whether a line looks like the header of an RLE file, a line of its body, or a row of a picture.
fn is_part(line: &str) -> bool {
    let is_header = line.replace(' ', "").starts_with("x=");
    is_header || line.contains('$') || line.chars().all(|c| ".Oo*#".contains(c))
}
