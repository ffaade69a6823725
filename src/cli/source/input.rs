//! Fetches the bytes that a `PATTERN` argument stands for.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::{missing, reading};
use crate::format::{InputFormat, apgcode};
use crate::geometry::Cell;
use crate::library;
use crate::rule::RuleSpec;
use crate::soup::{self, Hand, Symmetry};
use crate::system::rule_files::RuleFiles;
use crate::system::{Failure, open};
use crate::text::{printable, quoted};

pub(super) struct Input {
    /// What to call it in a message.
    pub label: String,
    pub bytes: Vec<u8>,
    pub origin: Origin,
    /// The rule in a soup's name.
    pub rule: Option<RuleSpec>,
}

#[derive(PartialEq)]
pub(super) enum Origin {
    File(PathBuf),
    Standard,
    Typed,
    BuiltIn,
    /// An apgcode or a soup's id.
    Code,
}

impl Input {
    pub(super) fn text(label: &str, bytes: &[u8], origin: Origin) -> Self {
        Self { label: label.to_owned(), bytes: bytes.to_vec(), origin, rule: None }
    }

    pub(super) fn standard(max_memory: usize) -> Result<Self, Failure> {
        static IS_TAKEN: AtomicBool = AtomicBool::new(false);
        if IS_TAKEN.swap(true, Ordering::Relaxed) {
            let cause = "two patterns cannot both come from standard input; name a file for one";
            return Err(Failure::Usage(cause.to_owned()));
        }
        Self::text("standard input", &[], Origin::Standard).filled(io::stdin(), 0, max_memory)
    }

    /// A file, `-`, a soup, a built-in name or an apgcode, tried in that order.
    pub(super) fn named(
        name: &OsStr,
        rule: Option<RuleSpec>,
        max_memory: usize,
    ) -> Result<Self, Failure> {
        let label = name.to_string_lossy();
        let is_folder = match File::open(name).and_then(|file| Ok((file.metadata()?, file))) {
            Ok((found, file)) if !found.is_dir() => {
                return Self::text(&label, &[], Origin::File(name.into())).filled(
                    file,
                    found.len(),
                    max_memory,
                );
            }
            Ok(_) => true,
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::NotFound | ErrorKind::InvalidFilename | ErrorKind::NotADirectory
                ) =>
            {
                false
            }
            Err(error) => return Err(Failure::Failed(format!("{label}: {error}"))),
        };
        if name == "-" {
            Self::standard(max_memory)
        } else if let Some(soup) = soup::Name::parse(&label) {
            Self::soup(&label, soup, rule)
                .map_err(|cause| Failure::Failed(format!("{label}: {cause}")))
        } else if let Some(pattern) = library::find(&label) {
            Ok(Self::text(&label, pattern.text().as_bytes(), Origin::BuiltIn))
        } else if apgcode::recognises(&label) && !label.contains('.') {
            Ok(Self::text(&label, label.as_bytes(), Origin::Code))
        } else if is_folder {
            Err(Failure::Failed(format!("{label}: this is a folder, not a pattern file")))
        } else {
            Err(Failure::Failed(format!("{label}: {}", missing::explain(Path::new(name)))))
        }
    }

    /// The cells depend on the rule, and a `chosen` one overrides that of the name.
    fn soup(label: &str, name: soup::Name, chosen: Option<RuleSpec>) -> Result<Self, String> {
        if name.id.is_empty() {
            return Err("expected an id, as in soup:k_abc12 or soup:D8_1/k_abc12/b36s23".to_owned());
        }
        let named = name.rule.map(|rule| RuleFiles::beside(None).parse_named(rule));
        let rule = named.transpose().map_err(|error| match name.id.parse::<Symmetry>() {
            Err(cause) if name.symmetry == Symmetry::default() => {
                format!("as ID/RULE, {error}; as SYMMETRY/ID, {cause}")
            }
            _ => error.to_string(),
        })?;
        let hand = Hand::for_rule(&chosen.or(rule).unwrap_or_default().rule);
        let picture = as_picture(label, &name.symmetry.soup(name.id, hand));
        Ok(Self { rule, ..Self::text(label, picture.as_bytes(), Origin::Code) })
    }

    /// The text, if it is an apgcode.
    pub(super) fn apgcode(&self) -> Option<&str> {
        str::from_utf8(&self.bytes).ok().filter(|text| apgcode::recognises(text)).map(str::trim)
    }

    fn filled(self, from: impl Read, known_size: u64, max_memory: usize) -> Result<Self, Failure> {
        let bytes = open::bytes(from, known_size, max_memory)
            .map_err(|error| reading::failure(&self.label, &error))?;
        Ok(Self { bytes, ..self })
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    /// A shell takes `$2` out of `bo$2bo!`, and leaves one row with runs that no program writes.
    pub(super) fn lost_dollars(&self, format: InputFormat) -> Option<String> {
        if self.origin != Origin::Typed || format != InputFormat::Rle || self.bytes.contains(&b'$')
        {
            return None;
        }
        let row = str::from_utf8(&self.bytes).ok()?.split_whitespace().last()?;
        let runs = row.replace(|c: char| c.is_ascii_digit(), "");
        (runs.starts_with('b') || runs.contains("bb") || runs.contains("oo")).then(|| {
            let advice = "if the shell has taken out each `$`, put single quotes around the RLE";
            format!("{} is one row; {advice}", quoted(row))
        })
    }

    /// Whether the user named the pattern, and so has no say in its format.
    pub(super) fn is_a_name(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn | Origin::Code)
    }
}

/// A soup as a `.cells` file, whose top left is that of its square.
fn as_picture(name: &str, cells: &[Cell]) -> String {
    let (left, top) = cells.iter().fold((0, 0), |(left, top), &(x, y)| (x.min(left), y.min(top)));
    let (right, bottom) =
        cells.iter().fold((0, 0), |(right, bottom), &(x, y)| (x.max(right), y.max(bottom)));
    let row = |y| {
        String::from_iter((left..=right).map(|x| if cells.contains(&(x, y)) { 'O' } else { '.' }))
    };
    format!("!Name: {}\n{}\n", printable(name), Vec::from_iter((top..=bottom).map(row)).join("\n"))
}
