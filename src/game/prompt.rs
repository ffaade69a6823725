//! Asks for live cells, a line at a time.

use thiserror::Error;

use crate::format::{self, ReadError, library};
use crate::geometry::Bounds;
use crate::pattern::{BoardError, Document};
use crate::system::Failure;
use crate::system::lines::Lines;
use crate::text::counted;

const HINT: &str = "For example: 13 11, 13 12, 13 13. A name such as glider works too, and so do \
    random, list, help and quit. Enter nothing for a random board.";

const HELP: &str = "\
13 11, 13 12    cells as x y pairs: x is the column, and 1 1 the top left
glider          a built-in pattern or a file; Tab completes a name
glider 10 10    the same, with its top left there
bo$2bo$3o!      RLE, which can also be pasted
list, list gun  the best-known patterns, or those that match a word
random          start a random board instead
An empty line starts the game, Up brings back an earlier line, and quit leaves.
To draw cells, pan and zoom, quit and run `life view` or `life window`.";

const COMMANDS: [&str; 6] = ["help", "list", "patterns", "quit", "random", "start"];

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
    #[error("there is no such pattern; did you mean `{0}`?")]
    Mistyped(&'static str),
}

pub(crate) enum Answer {
    Cells(Box<Document>),
    Random,
    Quit,
}

pub(crate) struct Prompt<'a> {
    /// The rule and the board, and the cells entered so far.
    pub document: Document,
    pub view: Bounds,
    /// Gives the pattern of that name, in its place in the view or at the `x y` after the name.
    pub named: &'a dyn Fn(&str) -> Result<Document, Failure>,
    /// Gives the pattern that a text holds, in its place in the view.
    pub pasted: &'a dyn Fn(&str) -> Result<Document, Failure>,
    /// Lists the built-in patterns that match a word.
    pub listed: &'a dyn Fn(&str) -> String,
}

impl Prompt<'_> {
    pub(crate) fn ask(mut self) -> Result<Answer, Failure> {
        let mut lines = Lines::new(library::keys().chain(COMMANDS).collect())?;
        let end = self.view.end();
        // No-break spaces keep the limits on one line.
        let limits = format!("Max X={}, Max Y={}:", end.x - 1, end.y - 1).replace(' ', "\u{a0}");
        lines.say(format!(
            "Enter live cell coordinates (x y), and then press Enter twice to start. {limits}"
        ));
        lines.say(HINT);
        while let Some(line) = lines.read()? {
            let typed = line.to_lowercase();
            match &Vec::from_iter(typed.split_whitespace())[..] {
                [] | ["start" | "go" | "play" | "run"] => break,
                ["quit" | "exit" | "q"] => return Ok(Answer::Quit),
                ["random"] | ["random", "board"] => return Ok(Answer::Random),
                ["help" | "?"] => lines.say(HELP),
                ["list" | "patterns", words @ ..] | ["life", "patterns", words @ ..] => {
                    lines.say((self.listed)(&words.join(" ")));
                }
                words => match self.add(&line) {
                    Ok(notes) => notes.iter().for_each(|note| lines.say(note)),
                    Err(LineError::Pattern(_))
                        if ["life", "view", "window"].contains(&words[0]) =>
                    {
                        lines.say("Type quit first; `life view` and the like are for the shell.");
                    }
                    Err(error) => {
                        lines.say(error);
                        lines.say("That line was left out; type it again, or press Up to mend it.");
                    }
                },
            }
        }
        let is_empty = self.document.cells.is_empty();
        Ok(if is_empty { Answer::Random } else { Answer::Cells(Box::new(self.document)) })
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
        let (rule, earlier) = (added.rule_in_words(), self.document.rule_in_words());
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
        let starts_with_word = line.chars().take(3).all(char::is_alphabetic);
        let is_list =
            !starts_with_word && line.contains(char::is_numeric) && line.contains([' ', ',']);
        let command = COMMANDS.into_iter().find(|command| strsim::osa_distance(line, command) == 1);
        match (line.contains(char::is_alphabetic).then(|| (self.named)(line)), command) {
            (Some(Ok(named)), _) => Ok(named),
            (_, Some(command)) => Err(LineError::Mistyped(command)),
            _ if is_part(line) => Err(LineError::Part),
            (Some(Err(failure)), _) if !is_list => Err(failure.into()),
            _ => Err(LineError::List(as_list)),
        }
    }
}

/// Whether a line looks like the header of an RLE file, a line of its body, or a row of a picture.
fn is_part(line: &str) -> bool {
    let is_header = line.replace(' ', "").starts_with("x=");
    is_header || line.contains('$') || line.chars().all(|c| ".Oo*#".contains(c))
}
