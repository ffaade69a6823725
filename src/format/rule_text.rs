//! Finds the rule among the other words of a line.

use super::lines::after_word;
use crate::rule::{Rule, RuleSpec};

const LABELS: [&str; 3] = ["rulestring", "rules", "rule"];

pub(super) fn is_label(word: &str) -> bool {
    LABELS.iter().any(|label| label.eq_ignore_ascii_case(word))
}

/// What may be a rule in `#r 23/36`, `#RB36/S23`, `#Rule: HighLife`, `rule = B36/S23` or `B36/S23`.
pub(super) fn in_line(line: &str) -> Option<&str> {
    let tagged = line.strip_prefix('#');
    let is_bare = |line: &&str| is_notation(line) && alone(line).is_some();
    labelled(tagged.unwrap_or(line))
        .or_else(|| Some(tagged?.strip_prefix(['r', 'R'])?.trim()))
        .or_else(|| Some(line.trim_end()).filter(is_bare))
}

/// The rule that is all of a title or a comment. Digits alone are more often a date or a speed.
pub(super) fn alone(text: &str) -> Option<Rule> {
    let spec = text.contains(char::is_alphabetic).then(|| RuleSpec::recognise(text))??;
    Some(spec.rule)
}

/// The rule that a title or a comment speaks of: `HighLife`, `Rule B36/S23 is best`.
pub(super) fn mentioned(text: &str) -> Option<Rule> {
    labelled(text)
        .map_or_else(|| alone(text), |rule| Some(RuleSpec::recognise(split(rule).0)?.rule))
}

/// What follows the word "rule" at the start of `text`.
pub(super) fn labelled(text: &str) -> Option<&str> {
    let rest = LABELS.iter().find_map(|word| after_word(text, word))?;
    rest.starts_with([' ', '\t', ':', '='])
        .then(|| rest.trim_start_matches([' ', '\t', ':', '=']).trim_end())
}

/// Whether this can only be meant as a rule, even if it is not one.
pub(super) fn is_notation(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or("");
    word.contains('/')
        && word
            .trim_start_matches(['b', 'B', 's', 'S', '/'])
            .starts_with(|c: char| c.is_ascii_digit())
}

/// The rule that `text` starts with, and the rest. A rule ends at a space, as in Golly, unless the
/// space lies within `B3 / S23`, `B3 S23` or a name such as `Day & Night`.
pub(super) fn split(text: &str) -> (&str, &str) {
    let ends_here = |at: usize| {
        let (rule, rest) = (text[..at].trim_end(), text[at..].trim_start());
        let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let is_field = rest.trim_start_matches(char::is_alphabetic).trim_start().starts_with('=');
        let is_one_half = !rule.contains('/') && !rule.contains(['s', 'S']);
        let goes_on = rule.ends_with(['/', ':', ',', '_'])
            || rest.starts_with(['/', ':', ',', '_'])
            || rule.ends_with(['b', 'B', 's', 'S']) && starts_with_digit(rest)
            || is_one_half && rest.strip_prefix(['s', 'S']).is_some_and(starts_with_digit)
            || ["history", "super"].iter().any(|word| rest.eq_ignore_ascii_case(word));
        is_field || !goes_on
    };
    let spaces = || text.match_indices([' ', '\t']).map(|(at, _)| at).take(MAX_SPACES);
    // The longest name holds: `Maze with Mice` is not `Maze`.
    let name = text.split(':').next().unwrap_or(text);
    let word_ends = spaces().take_while(|&at| at < name.len()).chain([name.len()]).take(MAX_WORDS);
    let name_end =
        word_ends.filter(|&at| RuleSpec::is_name(name[..at].trim_end_matches(','))).last();
    let end = spaces()
        .filter(|&at| Some(at) >= name_end)
        .find(|&at| ends_here(at) || Some(at) == name_end && text[..at].ends_with(','));
    let (rule, rest) = text.split_at(end.unwrap_or(text.len()));
    (rule.trim_end_matches([',', ' ', '\t']), rest.trim_start_matches([',', ' ', '\t']))
}

/// No rule has more, so the search stops there.
const MAX_SPACES: usize = 64;

/// Nor has any name.
const MAX_WORDS: usize = 6;
