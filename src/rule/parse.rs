//! The spellings of rules and boards.

use std::str::FromStr;

use thiserror::Error;

use super::{CENTRE, Neighbourhood, Rule, hensel};
use crate::text::quoted;
use crate::topology::{MAX_SIDE, Topology};

/// Names in lower case, without spaces or punctuation.
const NAMED_RULES: [(&str, &str); 22] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("dayandnight", "b3678/s34678"),
    ("daynight", "b3678/s34678"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("anneal", "b4678/s35678"),
    ("coral", "b3/s45678"),
    ("diamoeba", "b35678/s5678"),
    ("drylife", "b37/s23"),
    ("eightlife", "b3/s238"),
    ("justfriends", "b2-a/s12"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("replicator", "b1357/s1357"),
];

/// Why a rule cannot be used.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("rule {}: {cause}", quoted(text))]
pub struct RuleError {
    text: String,
    cause: Cause,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
enum Cause {
    #[error("B0 rules are not supported")]
    BirthFromNothing,
    #[error("rules with more than two states are not supported")]
    ManyStates,
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    #[error(
        "unknown name, and rule tables are not supported; expected a rule such as B3/S23 or HighLife"
    )]
    UnknownName,
    #[error("expected births and survivals, such as B3/S23, 23/3 or B2-a/S12")]
    Malformed,
    #[error("`{1}` is not a way to place {0} neighbours")]
    BadLetter(usize, char),
    #[error("expected a board such as :T30,20 or :P30,20, with sides up to 2,000,000,000")]
    BadBoard,
    #[error("expected a rule alone, without a board")]
    UnwantedBoard,
}

/// All that a rule string can say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleSpec {
    pub rule: Rule,
    pub board: Option<Topology>,
    /// Cells carry the marks of Golly's LifeHistory.
    pub history: bool,
}

impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let plain: String = text.to_lowercase().split_whitespace().collect();
        parse_spec(&plain).map_err(|cause| RuleError { text: text.to_owned(), cause })
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        match text.parse()? {
            RuleSpec { rule, board: None, .. } => Ok(rule),
            _ => Err(RuleError { text: text.to_owned(), cause: Cause::UnwantedBoard }),
        }
    }
}

fn parse_spec(text: &str) -> Result<RuleSpec, Cause> {
    let (name, board) =
        text.split_once(':').map_or((text, None), |(name, board)| (name, Some(board)));
    let (name, history) = name.strip_suffix("history").map_or((name, false), |name| (name, true));
    let bare_name = name.replace(['-', '_', '&', '\''], "");
    let spelling =
        NAMED_RULES.iter().find(|(known, _)| *known == bare_name).map_or(name, |named| named.1);
    Ok(RuleSpec {
        rule: parse_rule(spelling)?,
        board: board.map(parse_board).transpose()?,
        history,
    })
}

fn parse_rule(text: &str) -> Result<Rule, Cause> {
    refuse_other_families(text)?;
    let (births, survivals) = split_conditions(text).ok_or(Cause::Malformed)?;
    let mut rule = Rule::BARREN;
    allow_conditions(&mut rule, births, 0)?;
    allow_conditions(&mut rule, survivals, CENTRE)?;
    if rule.lives(0) { Err(Cause::BirthFromNothing) } else { Ok(rule) }
}

fn refuse_other_families(text: &str) -> Result<(), Cause> {
    let opens_with =
        |letter| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let is_notation = ['b', 's'].into_iter().any(opens_with)
        || text.starts_with(char::is_numeric)
        || text.contains('/')
        || text.starts_with("bs");
    if text.starts_with("map") {
        Err(Cause::Unsupported("MAP rules"))
    } else if opens_with('r') && text.contains(',') {
        Err(Cause::Unsupported("Larger than Life neighbourhoods"))
    } else if opens_with('g') || text.matches('/').count() > 1 {
        Err(Cause::ManyStates)
    } else if !is_notation {
        Err(Cause::UnknownName)
    } else if text.ends_with('h') {
        Err(Cause::Unsupported("hexagonal neighbourhoods"))
    } else if text.ends_with('v') {
        Err(Cause::Unsupported("von Neumann neighbourhoods"))
    } else if text.ends_with('l') {
        Err(Cause::Unsupported("triangular neighbourhoods"))
    } else {
        Ok(())
    }
}

/// The birth and the survival conditions, whichever way round they are written.
fn split_conditions(text: &str) -> Option<(&str, &str)> {
    fn split_at(text: &str, letter: char) -> (&str, &str) {
        let (first, second) = text.split_once(letter).unwrap_or((text, ""));
        (first.strip_suffix(['/', '_']).unwrap_or(first), second)
    }
    if let Some(rest) = text.strip_prefix('b') {
        Some(split_at(rest, 's'))
    } else {
        let (survivals, births) = match text.strip_prefix('s') {
            Some(rest) => split_at(rest, 'b'),
            None => text.split_once('/')?,
        };
        Some((births, survivals))
    }
}

/// Adds conditions such as `2-a34q` to the table.
fn allow_conditions(rule: &mut Rule, mut text: &str, centre: Neighbourhood) -> Result<(), Cause> {
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(9).ok_or(Cause::Malformed)? as usize;
        let end = text[1..].find(|c: char| c.is_ascii_digit()).map_or(text.len(), |at| at + 1);
        let (letters, negated) = match text[1..end].strip_prefix('-') {
            Some("") => return Err(Cause::Malformed),
            Some(letters) => (letters, true),
            None => (&text[1..end], false),
        };
        if let Some(stranger) =
            letters.chars().find(|&c| hensel::classes(count).all(|(letter, _)| letter != c))
        {
            return Err(if stranger.is_ascii_alphabetic() {
                Cause::BadLetter(count, stranger)
            } else {
                Cause::Malformed
            });
        }
        for (letter, example) in hensel::classes(count) {
            if letters.is_empty() || letters.contains(letter) != negated {
                hensel::images(example).for_each(|image| rule.allow(image | centre));
            }
        }
        text = &text[end..];
    }
    Ok(())
}

fn parse_board(text: &str) -> Result<Topology, Cause> {
    let (kind, size) = text.split_at_checked(1).ok_or(Cause::BadBoard)?;
    match kind {
        "k" => return Err(Cause::Unsupported("Klein bottle boards")),
        "c" => return Err(Cause::Unsupported("cross-surface boards")),
        "s" => return Err(Cause::Unsupported("sphere boards")),
        "t" if size.contains(['+', '-']) => return Err(Cause::Unsupported("shifted boards")),
        "t" | "p" => {}
        _ => return Err(Cause::BadBoard),
    }
    let side =
        |text: &str| text.parse().ok().filter(|&side| side <= MAX_SIDE).ok_or(Cause::BadBoard);
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    Ok(Topology::centred(side(width)?, side(height)?, kind == "t"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn spellings_give_the_canonical_rule() {
        for (text, canonical) in [
            ("B36/S23", "B36/S23"),
            ("b36s23", "B36/S23"),
            ("23/36", "B36/S23"),
            ("S23/B36", "B36/S23"),
            ("HighLife", "B36/S23"),
            ("B2/S", "B2/S"),
            ("/2", "B2/S"),
            ("B234", "B234/S"),
            ("B3_S23", "B3/S23"),
            ("LifeHistory", "B3/S23"),
            ("Day & Night", "B3678/S34678"),
            ("B2ceikn/S12", "B2-a/S12"),
            ("B3/S2aceikn3", "B3/S23"),
        ] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical);
        }
        assert_eq!("Life".parse(), Ok(Rule::LIFE));
    }

    #[test]
    fn any_rule_is_read_back_from_its_name() {
        let mut random = Random::new(1);
        for totalistic in [true, false].repeat(100) {
            let rule = Rule::random(&mut random, totalistic, 0.5);
            assert_eq!(rule.to_string().parse(), Ok(rule));
            assert_eq!(rule.is_totalistic(), totalistic);
        }
    }

    #[test]
    fn boards_are_where_golly_puts_them() {
        let board = "Life:t8,5".parse::<RuleSpec>().unwrap().board.unwrap();
        assert_eq!(
            (board.columns.start, board.rows.start, board.suffix().as_str()),
            (-4, -2, ":T8,5")
        );
    }

    #[test]
    fn the_unsupported_is_refused_by_name() {
        for (text, name) in [
            ("B0/S8", "B0"),
            ("/2/3", "more than two states"),
            ("B2/S/C3", "more than two states"),
            ("B2/S34H", "hexagonal"),
            ("B2/S013V", "von Neumann"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("WireWorld", "rule tables"),
            ("BriansBrain", "rule tables"),
            ("Life:K4*,3", "Klein bottle"),
            ("Life:C4,3", "cross-surface"),
            ("Life:S3", "sphere"),
            ("Life:T4+1,3", "shifted"),
            ("Life:T4,x", "expected a board"),
            ("B9/S23", "expected births"),
            ("B1a/S", "`a`"),
            ("", "unknown name"),
        ] {
            let message = text.parse::<RuleSpec>().unwrap_err().to_string();
            assert!(message.contains(name), "{message}");
        }
    }
}
