//! Golly's rule files: `@RULE` and a name, then a `@TABLE` or a `@TREE`, `@COLORS` and `@NAMES`.

mod line;
mod symmetry;
mod table;
mod transitions;
mod tree;

use super::State;
use super::error::{Cause, RuleError};
use crate::geometry::Cell;
use crate::text::printable;
use line::{Line, bad_file, filled_lines};
use symmetry::Symmetry;
use transitions::Transitions;
use tree::Tree;

pub(crate) const MAX_FILE_BYTES: usize = 32 << 20;
pub(super) const WIREWORLD: &str = include_str!("wireworld.rule");

#[derive(Debug)]
pub(crate) struct RuleFile {
    text: String,
    pub(super) name: String,
    pub(super) states: usize,
    logic: Logic,
    /// A tree does not say.
    symmetry: Option<Symmetry>,
    pub(super) colours: Vec<Option<[u8; 3]>>,
    pub(super) state_names: Vec<Option<String>>,
}

#[derive(Debug)]
enum Logic {
    Tree(Tree),
    Transitions(Transitions),
}

impl RuleFile {
    pub(super) fn parse(text: &str) -> Result<Self, RuleError> {
        let heading = |line: Line| Some(printable(line.text.strip_prefix("@RULE")?.trim()));
        let name = filled_lines(text).find_map(heading).filter(|name| !name.is_empty());
        let name =
            name.ok_or_else(|| bad_file("expected a line `@RULE name`").in_nameless_rule())?;
        Self::parse_sections(text, &name).map_err(|cause| cause.in_rule(&name))
    }

    fn parse_sections(text: &str, name: &str) -> Result<Self, Cause> {
        if text.len() > MAX_FILE_BYTES {
            return Err(bad_file("the file is over the limit of 32 MiB"));
        }
        if name.contains(|c: char| c.is_whitespace() || ":/\\".contains(c)) {
            return Err(bad_file("a rule's name cannot hold a space, a colon or a slash"));
        }
        let lines = Vec::from_iter(filled_lines(text));
        let section = |headings: &[&str]| {
            let mut sections = lines.chunk_by(|_, next| !next.text.starts_with('@'));
            sections.find(|lines| headings.iter().any(|heading| lines[0].text.starts_with(heading)))
        };
        let (logic, states, symmetry) = match section(&["@TABLE", "@TREE"]) {
            None => return Err(bad_file("the file has no @TABLE and no @TREE")),
            Some(lines) if lines[0].text.starts_with("@TREE") => {
                let (tree, states) = tree::parse(lines)?;
                (Logic::Tree(tree), states, None)
            }
            Some(lines) => {
                let table::TableSection { states, symmetry, transitions, .. } =
                    table::parse(lines)?;
                (
                    transitions.to_tree().map_or(Logic::Transitions(transitions), Logic::Tree),
                    states,
                    Some(symmetry),
                )
            }
        };
        let file = Self {
            text: text.to_owned(),
            name: name.to_owned(),
            states,
            logic,
            symmetry,
            colours: colours(section(&["@COLORS"]).unwrap_or_default(), states),
            state_names: state_names(section(&["@NAMES"]).unwrap_or_default(), states),
        };
        if file.next(&[0; 9]) != 0 {
            return Err(Cause::unsupported("rule files in which empty space comes alive"));
        }
        Ok(file)
    }

    /// The file as it was read.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Every state must be one of the rule's.
    #[inline]
    pub(crate) fn next(&self, around: &[State; 9]) -> State {
        match &self.logic {
            Logic::Tree(tree) => tree.next(around),
            Logic::Transitions(transitions) => transitions.next(around),
        }
    }

    /// The decision tree, unless it would have been too large.
    pub(crate) fn tree(&self) -> Option<&Tree> {
        if let Logic::Tree(tree) = &self.logic { Some(tree) } else { None }
    }

    /// The places of the 3x3 block that [`RuleFile::next`] reads, a bit each.
    pub(crate) fn places(&self) -> u16 {
        let places = match &self.logic {
            Logic::Tree(tree) => &tree.places,
            Logic::Transitions(transitions) => &transitions.places,
        };
        places.iter().map(|place| 1 << place).sum()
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
