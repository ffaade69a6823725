//! Where a result goes: the options `-o`, `--to` and `--json`, for each command that makes a pattern.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use num_bigint::BigUint;

use super::{summary, values};
use crate::format::{Format, WriteError};
use crate::pattern::Document;
use crate::picture::render::image::ImageFormat;
use crate::system::target::Target;
use crate::system::{Failure, files, streams};
use crate::text::{abbreviated, quoted};

/// Stands for the generation in a file's name.
const GENERATION: &str = "{gen}";

#[derive(Args)]
pub(super) struct Output {
    /// Write the result: .txt, .rle, .cells, .lif or .mc, each also with .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write; without -o, to standard output
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = values::one_of(Format::NAMED))]
    to: Option<Format>,
    /// Give each summary as a line of JSON
    #[arg(long)]
    json: bool,
}

enum Destination {
    Nowhere,
    Stdout(Format),
    File(PathBuf, Format),
}

/// Takes a pattern and its summaries.
pub(super) struct Sink {
    destination: Destination,
    pub is_json: bool,
    /// Whether the work ends in a file, and so goes on without a reader for its summaries.
    pub has_file: bool,
    /// What made standard output fail, if the work went on after it.
    lost_output: Option<io::Error>,
}

impl Output {
    /// Finds out, before any long work, whether the result could be written.
    pub(super) fn open(&self) -> Result<Sink, Failure> {
        let is_stdout =
            |path| path == Path::new("-") || Target::of(path).is_ok_and(|to| to == Target::STDOUT);
        let destination = match self.output.as_deref() {
            None => self.to.map_or(Destination::Nowhere, Destination::Stdout),
            Some(path) if is_stdout(path) => Destination::Stdout(self.to.unwrap_or(Format::Rle)),
            Some(path) => {
                let format =
                    self.to.or_else(|| files::format_for(path)).ok_or_else(|| no_format(path))?;
                files::check_writable(path)?;
                warn_of_placeholder(path);
                Destination::File(path.to_owned(), format)
            }
        };
        let has_file = matches!(destination, Destination::File(..));
        Ok(Sink { destination, is_json: self.json, has_file, lost_output: None })
    }

    /// With none of the options, the pattern goes to standard output as RLE.
    pub(super) fn open_or_rle(&self) -> Result<Sink, Failure> {
        let mut sink = self.open()?;
        if !self.json && matches!(sink.destination, Destination::Nowhere) {
            sink.destination = Destination::Stdout(Format::Rle);
        }
        Ok(sink)
    }
}

/// `{GEN}`, `{n}` and `%d` look as if they stood for something.
fn warn_of_placeholder(path: &Path) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if !name.contains(GENERATION) && ["{", "%d", "%0"].iter().any(|mark| name.contains(mark)) {
        streams::tell(format!(
            "warning: {} is taken as it is; only {GENERATION} stands for the generation",
            quoted(&name)
        ));
    }
}

fn no_format(path: &Path) -> Failure {
    let (name, extensions) = (path.display(), files::EXTENSIONS);
    Failure::Usage(if ImageFormat::for_path(path).is_some() {
        format!("{name} is a picture, which `life render` draws; a pattern ends in {extensions}")
    } else {
        format!("cannot tell the format of {name}: end it in {extensions}, or use --to")
    })
}

impl Sink {
    /// Refuses a format that cannot hold the states, and warns if it drops anything else.
    pub(super) fn check_loss(&self, document: &Document) -> Result<(), Failure> {
        if let Destination::Stdout(format) | Destination::File(_, format) = self.destination {
            document.check_format(format).map_err(|error| Failure::Failed(error.to_string()))?;
            document.loss_in(format).inspect(|loss| streams::tell(format!("warning: {loss}")));
        }
        Ok(())
    }

    /// Finds out whether a name with `{gen}` could still be written at this generation.
    pub(super) fn check_name_at(&self, generation: &BigUint) -> Result<(), Failure> {
        self.numbered_path(generation).map_or(Ok(()), |path| files::check_writable(&path))
    }

    /// The file that the result goes to, if it goes to one.
    pub(super) fn file(&self) -> Option<(&Path, Format)> {
        let Destination::File(path, format) = &self.destination else { return None };
        Some((path, *format))
    }

    /// Whether standard output is for people, rather than for a pattern or JSON.
    pub(super) fn is_stdout_free(&self) -> bool {
        !self.is_json && !matches!(self.destination, Destination::Stdout(_))
    }

    /// Whether anything would come of [`Sink::take_stage`].
    pub(super) fn wants_stages(&self) -> bool {
        self.lost_output.is_none() || self.numbered_path(&BigUint::ZERO).is_some()
    }

    /// A generation on the way: its summary, and its file if the name has `{gen}`.
    pub(super) fn take_stage(&mut self, document: &Document) -> Result<(), Failure> {
        if self.numbered_path(&document.generation).is_some() {
            self.write(document)?;
        }
        self.summarise(document, true)
    }

    /// The result, and its summary. `had_stages` says whether it closes a series of them.
    pub(super) fn finish(mut self, document: &Document, had_stages: bool) -> Result<(), Failure> {
        self.write(document)?;
        self.summarise(document, had_stages)?;
        self.lost_output.map_or(Ok(()), |error| Err(error.into()))
    }

    /// Saves a result that was cut short where it replaces no finished one, and says where.
    pub(super) fn keep_unfinished(&self, document: &Document) -> Result<(), Failure> {
        let (path, format) = match (&self.destination, self.numbered_path(&document.generation)) {
            (Destination::Nowhere, _) => return Ok(()),
            (Destination::File(_, format), Some(numbered)) => (numbered, format),
            (Destination::File(path, format), None)
                if matches!(Target::of(path), Ok(Target::File(_))) =>
            {
                let mark = format!(".gen{}", abbreviated(&document.generation));
                (files::unused_beside(path, &mark), format)
            }
            _ => {
                streams::tell("nothing was written; only -o FILE saves a run that is cut short");
                return Ok(());
            }
        };
        files::save(document, *format, &path)?;
        streams::tell(format!("saved as {}", path.display()));
        Ok(())
    }

    /// A pattern on standard output stands alone, so a summary that was asked for goes to standard error.
    pub(super) fn summarise(&mut self, document: &Document, is_asked: bool) -> Result<(), Failure> {
        let summary =
            || if self.is_json { summary::json(document) } else { summary::plain(document) };
        match self.destination {
            Destination::Stdout(_) if self.is_json || is_asked => streams::tell(summary()),
            Destination::Stdout(_) => {}
            _ if self.lost_output.is_some() => {}
            _ => match writeln!(io::stdout(), "{}", summary()) {
                Err(error) if self.has_file => self.lost_output = Some(error),
                written => written?,
            },
        }
        Ok(())
    }

    pub(super) fn write(&self, document: &Document) -> Result<(), Failure> {
        match &self.destination {
            Destination::Nowhere => Ok(()),
            Destination::File(path, format) => {
                let numbered = self.numbered_path(&document.generation);
                files::save(document, *format, numbered.as_ref().unwrap_or(path))
            }
            Destination::Stdout(format) => {
                document.write(*format, io::stdout()).map_err(|error| match error {
                    WriteError::Io(error) => Failure::Output(error),
                    error => Failure::Failed(error.to_string()),
                })
            }
        }
    }

    fn numbered_path(&self, generation: &BigUint) -> Option<PathBuf> {
        let Destination::File(path, _) = &self.destination else { return None };
        let name = path.file_name()?.to_str().filter(|name| name.contains(GENERATION))?;
        Some(path.with_file_name(name.replace(GENERATION, &generation.to_string())))
    }
}
