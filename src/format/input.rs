//! The bytes that a file, a stream or a pattern's name stands for.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::rule_files::RuleFiles;
use crate::engine::prefer_huge_pages;
use crate::format::soup::{self, Hand, Symmetry};
use crate::format::{MAX_BYTES, ReadError, ReadErrorKind, apgcode, library};
use crate::geometry::Cell;
use crate::rule::RuleSpec;
use crate::text::printable;

pub(crate) struct Input {
    pub bytes: Vec<u8>,
    pub origin: Origin,
    /// The rule in a soup's name.
    pub rule: Option<RuleSpec>,
}

#[derive(PartialEq)]
pub(crate) enum Origin {
    File(PathBuf),
    /// Given as an argument, which a shell may have changed.
    Typed,
    Pasted,
    Stream,
    BuiltIn,
    /// An apgcode or a soup's id.
    Code,
}

impl Input {
    pub(crate) fn new(bytes: impl Into<Vec<u8>>, origin: Origin) -> Self {
        Self { bytes: bytes.into(), origin, rule: None }
    }

    /// A file, a soup, a built-in name or an apgcode, tried in that order.
    pub(super) fn named(
        name: &OsStr,
        rule: Option<RuleSpec>,
        max_memory: usize,
    ) -> Result<Self, ReadError> {
        let missing = match Self::file(Path::new(name), max_memory) {
            Err(error) if error.kind() == ReadErrorKind::NotFound => error,
            file => return file,
        };
        let name = &*name.to_string_lossy();
        if let Some(soup) = soup::Name::parse(name) {
            Self::soup(name, soup, rule)
        } else if let Some(pattern) = library::find(name) {
            Ok(Self::new(pattern.text(), Origin::BuiltIn))
        } else if apgcode::recognises(name) && !name.contains('.') {
            Ok(Self::new(name, Origin::Code))
        } else {
            Err(missing)
        }
    }

    pub(super) fn file(path: &Path, max_memory: usize) -> Result<Self, ReadError> {
        if path.is_dir() {
            return Err(ReadError::new(
                ReadErrorKind::NotFound,
                "this is a folder, not a pattern file",
            ));
        }
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Ok(Self {
            origin: Origin::File(path.to_owned()),
            ..Self::stream(&mut &file, size, max_memory)?
        })
    }

    /// All of a stream, unless it is too long. `known_size` may be 0.
    pub(super) fn stream(
        from: &mut dyn Read,
        known_size: u64,
        max_memory: usize,
    ) -> Result<Self, ReadError> {
        let limit = MAX_BYTES.min(max_memory as u64);
        let check = |size: u64| match size {
            _ if size <= limit => Ok(()),
            _ if size > MAX_BYTES => Err(ReadError::too_much_input()),
            _ => Err(ReadError::out_of_memory()),
        };
        check(known_size)?;
        let mut bytes = Vec::with_capacity(known_size as usize + 1);
        prefer_huge_pages(&mut bytes);
        from.take(limit + 1).read_to_end(&mut bytes)?;
        check(bytes.len() as u64).map(|()| Self::new(bytes, Origin::Stream))
    }

    /// The cells depend on the rule, and a `chosen` one overrides that of the name.
    fn soup(label: &str, name: soup::Name, chosen: Option<RuleSpec>) -> Result<Self, ReadError> {
        if name.id.is_empty() {
            let cause = "expected an id, as in soup:k_abc12 or soup:D8_1/k_abc12/b36s23";
            return Err(ReadError::new(ReadErrorKind::Malformed, cause));
        }
        if name.rule.is_some()
            && matches!(
                name.id.as_bytes(),
                [b'C' | b'D', b'1'..=b'8'] | [b'C' | b'D', b'1'..=b'8', b'_', ..]
            )
        {
            let symmetry = name.id.parse::<Symmetry>();
            symmetry
                .map_err(|cause| ReadError::new(ReadErrorKind::Malformed, cause.to_string()))?;
        }
        let named = name.rule.map(|rule| RuleFiles::beside(None).parse_named(rule));
        let rule = named.transpose().map_err(|error| match name.id.parse::<Symmetry>() {
            Err(cause) if name.symmetry == Symmetry::default() => ReadError::new(
                error.kind(),
                format!("as ID/RULE, {error}; as SYMMETRY/ID, {cause}"),
            ),
            _ => error,
        })?;
        let hand = Hand::for_rule(&chosen.or(rule).unwrap_or_default().rule);
        let picture = as_picture(label, &name.symmetry.soup(name.id, hand));
        Ok(Self { rule, ..Self::new(picture, Origin::Code) })
    }

    /// The text, if it is an apgcode.
    pub(crate) fn apgcode(&self) -> Option<&str> {
        str::from_utf8(&self.bytes).ok().filter(|text| apgcode::recognises(text)).map(str::trim)
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    /// Whether the user named the pattern, and so has no say in its format.
    pub(crate) fn is_a_name(&self) -> bool {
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

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::NotFound | ErrorKind::InvalidFilename | ErrorKind::NotADirectory => {
                ReadErrorKind::NotFound
            }
            _ => ReadErrorKind::Io,
        };
        Self::new(kind, error.to_string())
    }
}
