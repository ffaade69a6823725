//! Rule files inside pattern files: below the `!` of RLE, as Golly has them, and in the comments
//! of macrocell.

use std::io::{self, Write};

use super::lines::{find_line, lines_with, offset_in};
use super::parts;
use crate::rule::{Family, Rule, RuleError};

const HEADING: &str = "@RULE";

/// Starts each line of a rule file in macrocell.
pub(super) const MARGIN: &str = "#|";

/// The rule of this name, if the text holds its file.
pub(super) fn find(text: &str, name: &str) -> Option<Result<Rule, RuleError>> {
    let heading = |fits: &dyn Fn(&str) -> bool| {
        lines_with(text, b'@').find(|line| {
            let line = line.strip_prefix(MARGIN).unwrap_or(line).trim();
            line.strip_prefix(HEADING).is_some_and(|title| fits(title.trim()))
        })
    };
    let heading = heading(&|title| title == name)
        .or_else(|| heading(&|title| title.split_whitespace().next() == Some(name)))?;
    let below = &text[offset_in(text, heading)..];
    let file = if heading.starts_with(MARGIN) {
        Vec::from_iter(below.lines().map_while(|line| line.strip_prefix(MARGIN))).join("\n")
    } else {
        let next = find_line(&below[heading.len()..], HEADING);
        parts::above_pattern(&below[..next.map_or(below.len(), |at| heading.len() + at)]).to_owned()
    };
    Some(rule_from("", &file))
}

/// Reads a rule file so that it is the same rule wherever its text was kept. `headings` are
/// lines that it lacks at its top.
pub(crate) fn rule_from(headings: &str, file: &str) -> Result<Rule, RuleError> {
    Rule::from_file_under(headings, &format!("{}\n", file.trim_end()))
}

/// What stands above any rule file.
pub(super) fn without(text: &str) -> &str {
    &text[..find_line(text, HEADING).unwrap_or(text.len())]
}

/// Writes the file of a rule that its name alone would not give.
pub(super) fn write(rule: &Rule, margin: &str, out: &mut impl Write) -> io::Result<()> {
    let Family::File(file) = rule.family() else { return Ok(()) };
    if rule.to_string().parse().as_ref() == Ok(rule) {
        return Ok(());
    }
    file.text()[without(file.text()).len()..].lines().enumerate().try_for_each(|(number, line)| {
        let mark = match line.trim_start() {
            // An example in the description would be taken for the next pattern.
            _ if parts::whole_headers(line).next().is_some() => "# ",
            // A second heading would be taken for the next rule. It stays a section's heading.
            line if number > 0 && line.starts_with(HEADING) => "@",
            _ => "",
        };
        writeln!(out, "{margin}{mark}{line}")
    })
}
