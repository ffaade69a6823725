//! A pattern that has a name: a file of `patterns/`, a row of the table of names, or both.
//!
//! A file is a coordinate list or RLE. Its first comment is its name and its second a one-line
//! description. Unless the table has that name, `Group: ...` follows, and perhaps `Also: other, names`.

use super::names::Object;
use crate::format::Format;
use crate::pattern::Document;

/// The headings that patterns are listed under. An apgcode tells which of the first three.
pub(crate) const GROUPS: [&str; 9] = [
    "still lifes",
    "oscillators",
    "spaceships",
    "methuselahs and other starts",
    "guns",
    "puffers and rakes",
    "other growth",
    "reflectors and other parts",
    "other rules and boards",
];

const GROUP: &str = "Group: ";
const ALSO: &str = "Also: ";

/// A pattern that comes with the crate. [`Loader::open`](crate::Loader::open) takes its name.
#[derive(Debug)]
pub struct BuiltIn {
    key: String,
    name: &'static str,
    also: &'static str,
    description: String,
    group: &'static str,
    apgcode: Option<&'static str>,
    file: Option<&'static str>,
}

impl BuiltIn {
    pub(super) fn from_object(object: Object) -> Self {
        let Object { apgcode, name, also, speed } = object;
        let number = object.number();
        let (group, what) = match &apgcode[..2] {
            "xs" => (GROUPS[0], format!("A still life of {number} cells")),
            "xp" => (GROUPS[1], format!("An oscillator of period {number}")),
            _ => (GROUPS[2], format!("A spaceship of period {number} and speed {speed}")),
        };
        let description = match also.split(',').next() {
            Some("") | None => format!("{what}."),
            Some(other) => format!("{what}, also called {other}."),
        };
        let key =
            name.to_lowercase().replace(['\'', '$', '^', '(', ')'], "").replace([' ', '/'], "-");
        Self { key, name, also, description, group, apgcode: Some(apgcode), file: None }
    }

    /// `object` looks a name up in the table.
    pub(super) fn from_file(
        key: &str,
        text: &'static str,
        object: impl FnOnce(&str) -> Option<Self>,
    ) -> Self {
        let comments = || text.lines().map_while(comment);
        let field = |label| comments().find_map(|comment| comment.strip_prefix(label));
        let title = comments().next().unwrap_or_default();
        let name = title.strip_prefix("Name: ").unwrap_or(title);
        let (also, group, apgcode) = match object(name) {
            Some(object) => (object.also, object.group, object.apgcode),
            None => (field(ALSO).unwrap_or_default(), field(GROUP).unwrap_or_default(), None),
        };
        let description = comments().nth(1).unwrap_or_default().to_owned();
        Self { key: key.to_owned(), name, also, description, group, apgcode, file: Some(text) }
    }

    /// The name as one word that needs no quotes in a shell.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Its usual name, such as `Gosper glider gun`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One sentence on what it does.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The heading that it is listed under, such as `oscillators`.
    pub fn group(&self) -> &'static str {
        self.group
    }

    /// Its cells, rule, name and description.
    pub fn document(&self) -> Document {
        Document::read(self.text().as_bytes()).expect("a built-in pattern can be read")
    }

    pub(super) fn apgcode(&self) -> Option<&'static str> {
        self.apgcode
    }

    /// Whether it has a file, which puts it in the short list.
    pub(crate) fn is_featured(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [self.key(), self.name].into_iter().chain(self.also.split_terminator(", "))
    }

    /// A pattern file with its cells, rule, name and description.
    pub(crate) fn text(&self) -> String {
        let is_for_the_list = |line: &str| {
            comment(line).is_some_and(|text| text.starts_with(GROUP) || text.starts_with(ALSO))
        };
        match (self.file, self.apgcode) {
            (Some(text), _) => {
                text.split_inclusive('\n').filter(|line| !is_for_the_list(line)).collect()
            }
            (None, apgcode) => {
                let cells = apgcode.and_then(as_rle).expect("the table holds apgcodes");
                format!("#N {}\n#C {}\n{cells}", self.name, self.description)
            }
        }
    }
}

fn comment(line: &str) -> Option<&str> {
    ["# ", "#N ", "#C "].iter().find_map(|mark| line.strip_prefix(mark))
}

fn as_rle(apgcode: &str) -> Option<String> {
    let mut rle = Vec::new();
    Document::read(apgcode.as_bytes()).ok()?.write(Format::Rle, &mut rle).ok()?;
    String::from_utf8(rle).ok()
}
