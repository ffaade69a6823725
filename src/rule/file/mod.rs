//! Golly's rule files: `@RULE` and a name, then a `@TABLE` or a `@TREE`, `@COLORS` and `@NAMES`.

mod line;
mod logic;
mod symmetry;
mod table;
mod transitions;
mod tree;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::error::{Cause, RuleError};
use crate::geometry::Cell;
use crate::text::printable;
use line::{Line, bad_file, filled_lines};
pub(crate) use logic::Logic;
use symmetry::Symmetry;
use table::TableSection;
use tree::Tree;

pub(crate) const MAX_FILE_BYTES: usize = 32 << 20;
pub(crate) const FILE_TOO_LARGE: &str = "the file is over the limit of 32 MiB";
pub(super) const WIREWORLD: &str = include_str!("wireworld.rule");

/// What building a tree may take, however low the memory limit.
const MIN_TREE_BYTES: usize = 8 << 20;

const LOGIC_HEADINGS: [&str; 2] = ["@TABLE", "@TREE"];

/// Little more than the text, since it is kept for good.
#[derive(Debug)]
pub(crate) struct RuleFile {
    text: String,
    pub(super) name: String,
    pub(super) states: usize,
    /// The places of the 3x3 block that it reads, a bit each.
    pub(super) places: u16,
    logic: logic::Cache,
    pub(super) logic_bytes: usize,
    /// A tree does not say.
    symmetry: Option<Symmetry>,
    pub(super) warning: Option<String>,
    pub(super) colours: Vec<Option<[u8; 3]>>,
    pub(super) state_names: Vec<Option<String>>,
}

/// The section that says what cells become.
enum Definition<'a> {
    Table(TableSection<'a>),
    /// With its number of states.
    Tree(Tree, usize),
}

impl<'a> Definition<'a> {
    fn parse(lines: &[Line<'a>]) -> Result<Self, Cause> {
        let lines = section(lines, &LOGIC_HEADINGS)
            .ok_or_else(|| bad_file("the file has no @TABLE and no @TREE"))?;
        if lines[0].text.starts_with("@TREE") {
            tree::parse(lines).map(|(tree, states)| Self::Tree(tree, states))
        } else {
            table::parse(lines).map(Self::Table)
        }
    }
}

impl RuleFile {
    /// `headings` are lines that the text lacks at its top. They have no line numbers.
    pub(super) fn parse(headings: &str, text: &str) -> Result<Self, RuleError> {
        let headings_lines = filled_lines(headings).map(|line| Line { number: 0, ..line });
        let lines = headings_lines.chain(filled_lines(text));
        let title = title(headings).or_else(|| title(text));
        let name = title.and_then(|title| title.split_whitespace().next()).map(printable);
        let name =
            name.ok_or_else(|| bad_file("expected a line `@RULE name`").in_nameless_rule())?;
        let file = if text.len() > MAX_FILE_BYTES {
            Err(bad_file(FILE_TOO_LARGE))
        } else if name.contains(Self::ends_name) {
            Err(bad_file("a rule's name cannot hold a colon or a slash"))
        } else {
            Self::parse_sections(&Vec::from_iter(lines), [headings, text].concat(), &name)
        };
        file.map_err(|cause| cause.in_rule(&name))
    }

    fn parse_sections(lines: &[Line], text: String, name: &str) -> Result<Self, Cause> {
        let (fills_empty_space, logic_bytes, places, states, symmetry, warning) =
            match Definition::parse(lines)? {
                Definition::Tree(tree, states) => {
                    (tree.next(&[0; 9]) != 0, tree.bytes(), tree.places, states, None, None)
                }
                Definition::Table(table) => (
                    table.fills_empty_space(),
                    table.bytes(),
                    table.places(),
                    table.states,
                    Some(table.symmetry),
                    table.warning,
                ),
            };
        if fills_empty_space {
            return Err(Cause::unsupported("rule files in which empty space comes alive"));
        }
        Ok(Self {
            text,
            name: name.to_owned(),
            states,
            places: places.iter().map(|place| 1 << place).sum(),
            logic: logic::Cache::default(),
            logic_bytes,
            symmetry,
            warning,
            colours: colours(section(lines, &["@COLORS"]).unwrap_or_default(), states),
            state_names: state_names(section(lines, &["@NAMES"]).unwrap_or_default(), states),
        })
    }

    /// Whether a rule string could not hold this character within a name.
    pub(crate) fn ends_name(c: char) -> bool {
        c.is_whitespace() || ":/\\#".contains(c)
    }

    /// Whether the text has a `@RULE` line with a name and nothing else.
    pub(crate) fn is_named(text: &str) -> bool {
        title(text).is_some_and(|title| !title.is_empty() && !title.contains(Self::ends_name))
    }

    /// Whether the text has a table or a tree. Some files only give colours to another's rule.
    pub(crate) fn defines_a_rule(text: &str) -> bool {
        filled_lines(text).any(|line| LOGIC_HEADINGS.iter().any(|&own| line.text.starts_with(own)))
    }

    /// The file as it was read.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Hold on to it while it is in use.
    pub(crate) fn logic(&self) -> Arc<Logic> {
        self.logic_within(0)
    }

    /// The same, where so many bytes are to spare for turning a table into a faster tree.
    pub(crate) fn logic_within(&self, spare_bytes: usize) -> Arc<Logic> {
        self.logic.get_or_compile(|| {
            match Definition::parse(&Vec::from_iter(filled_lines(&self.text))) {
                Ok(Definition::Tree(tree, _)) => Logic::Tree(tree),
                Ok(Definition::Table(table)) => table.compile(spare_bytes.max(MIN_TREE_BYTES)),
                Err(_) => unreachable!("the same text was parsed before"),
            }
        })
    }

    pub(super) fn is_symmetric_under(&self, map: impl Fn(Cell) -> Cell) -> bool {
        match &self.symmetry {
            Some(symmetry) => symmetry.includes(map),
            None => [(1, 0), (0, 1)].into_iter().all(|cell| map(cell) == cell),
        }
    }
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.text == other.text
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}

/// What follows `@RULE`.
fn title(text: &str) -> Option<&str> {
    filled_lines(text).find_map(|line| line.text.strip_prefix("@RULE")).map(str::trim)
}

/// The first section under one of these headings, with that line. A line of prose may start with a
/// heading too, so one that stands alone comes first.
fn section<'a, 'b>(lines: &'a [Line<'b>], headings: &[&str]) -> Option<&'a [Line<'b>]> {
    let first = |fits: fn(&str, &str) -> bool| {
        let mut sections = lines.chunk_by(|_, next| !next.text.starts_with('@'));
        sections.find(|lines| headings.iter().any(|heading| fits(lines[0].text, heading)))
    };
    first(|line, heading| line == heading)
        .or_else(|| first(|line, heading| line.starts_with(heading)))
}

/// A line is a state and its colour, or two colours between which all states but 0 lie. Colours
/// and names cannot change a result, so lines that are neither are passed over, as Golly does.
fn colours(lines: &[Line], states: usize) -> Vec<Option<[u8; 3]>> {
    let mut colours = vec![None; states];
    for line in lines {
        let numbers: Vec<u8> =
            line.text.split_whitespace().map_while(|word| word.parse::<u8>().ok()).collect();
        match numbers[..] {
            [_, _, _, _, _, _, ..] => {
                let steps = (states - 2).max(1);
                for (step, colour) in colours[1..].iter_mut().enumerate() {
                    let mixed = |part: usize| {
                        usize::from(numbers[part]) * (steps - step)
                            + usize::from(numbers[part + 3]) * step
                    };
                    *colour = Some([0, 1, 2].map(|part| (mixed(part) / steps) as u8));
                }
            }
            [state, red, green, blue, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }
    colours
}

fn state_names(lines: &[Line], states: usize) -> Vec<Option<String>> {
    let mut names = vec![None; states];
    for (state, name) in lines.iter().filter_map(|line| line.text.split_once(char::is_whitespace)) {
        if let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            *slot = Some(printable(name.trim()));
        }
    }
    names
}
