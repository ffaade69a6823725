//! A dialogue in the terminal: lines typed with editing and history, and answers wrapped at words.

use std::fmt::Display;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, CompletionType, Config, Context, Editor};

use super::{Failure, streams};

pub(crate) struct Lines(Editor<Words, MemHistory>);

impl Lines {
    /// Tab completes a line to one of `words`.
    pub(crate) fn new(words: Vec<&'static str>) -> Result<Self, Failure> {
        // Standard output may be a file that is waiting for results.
        let config = Config::builder()
            .behavior(Behavior::PreferTerm)
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .build();
        let mut editor = Editor::with_history(config, MemHistory::new()).map_err(failure)?;
        editor.set_helper(Some(Words(words)));
        Ok(Self(editor))
    }

    /// Gives `None` at the end of input. A paste comes as one text, with its line ends.
    pub(crate) fn read(&mut self) -> Result<Option<String>, Failure> {
        // On a dumb terminal the editor would put the prompt on standard output.
        match self.0.readline(if streams::is_dumb() { "" } else { "> " }) {
            Err(ReadlineError::Eof) => Ok(None),
            line => line.map(Some).map_err(failure),
        }
    }

    /// A no-break space keeps two words on one line, and is printed as a plain one.
    pub(crate) fn say(&self, text: impl Display) {
        let columns = streams::terminal_size().map_or(80, |(columns, _)| columns.into());
        for line in textwrap::wrap(&text.to_string(), columns) {
            streams::tell(line.replace('\u{a0}', " "));
        }
    }
}

fn failure(error: ReadlineError) -> Failure {
    match error {
        ReadlineError::Interrupted => Failure::Interrupted,
        error => Failure::Failed(format!("cannot read the keyboard: {error}")),
    }
}

struct Words(Vec<&'static str>);

impl Completer for Words {
    type Candidate = &'static str;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<&'static str>)> {
        Ok((0, self.0.iter().copied().filter(|word| word.starts_with(&line[..cursor])).collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}
