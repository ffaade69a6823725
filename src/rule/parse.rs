//! Tells the families of rules apart.

use std::str::FromStr;

use super::error::{Cause, RuleError, RuleErrorKind};
use super::generations::{self, Generations};
use super::two_state::{Notation, TwoState};
use super::{Family, LARGER, Rule, board, file, larger, names};
use crate::rule::Topology;

/// All that a rule string can say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleSpec {
    pub rule: Rule,
    pub board: Option<Topology>,
}

impl RuleSpec {
    /// `find` is asked for the rule file of any name, which comes before a built-in rule.
    pub(crate) fn parse_with<E: From<RuleError>>(
        text: &str,
        find: impl FnOnce(&str) -> Result<Option<Rule>, E>,
    ) -> Result<Self, E> {
        let (name, board) = split_board(text);
        let rule = match parse_name(&without_spaces(name)) {
            Ok(rule) if !Self::is_name(name) => rule,
            built_in => match find(name)? {
                Some(rule) => rule,
                None => built_in.map_err(|cause| with_nearest(cause, name).in_rule(text))?,
            },
        };
        Ok(rule.on(board).map_err(|cause| cause.in_rule(text))?)
    }

    /// Like [`str::parse`], for text that is seldom a rule: no time goes into explaining why not.
    pub(crate) fn recognise(text: &str) -> Option<Self> {
        let (name, board) = split_board(Some(text).filter(|text| Self::may_start(text))?);
        parse_name(&without_spaces(name)).ok()?.on(board).ok()
    }

    /// Whether some notation or built-in name starts as the text does. Most prose fails this at once.
    pub(crate) fn may_start(text: &str) -> bool {
        let starts_with = |start: &str| {
            text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
        };
        text.bytes().take_while(u8::is_ascii_alphabetic).nth(1).is_none()
            || ["bs", "sb", "map"].into_iter().any(starts_with)
            || names::may_start(text)
    }

    /// Whether the text gives a built-in rule by a name, and not in a notation. `LifeHistory` and
    /// `LifeSuper` are Golly's notation.
    pub(crate) fn is_name(text: &str) -> bool {
        if !Self::may_start(text) {
            return false;
        }
        let name = without_spaces(split_board(text).0);
        match without_suffix(&name, "history").or_else(|| without_suffix(&name, "super")) {
            Some(base) => names::find(base).is_some() && names::key(base) != "life",
            None => names::find(&name).is_some() || names::key(&name) == "wireworld",
        }
    }
}

impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_with(text, |_| Ok(None))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        match text.parse()? {
            RuleSpec { rule, board: None } => Ok(rule),
            _ => Err(Cause::malformed("expected a rule alone, without a board").in_rule(text)),
        }
    }
}

impl Rule {
    /// Fails if the rule has no meaning on the board.
    pub(crate) fn check_board(&self, board: Topology) -> Result<(), RuleError> {
        self.fit(board)
            .map(drop)
            .map_err(|cause| cause.in_rule(&format!("{self}{}", board.suffix())))
    }

    fn on(self, board: Option<&str>) -> Result<RuleSpec, Cause> {
        let board = board.map(|board| self.fit(board::parse(&without_spaces(board))?));
        Ok(RuleSpec { rule: self, board: board.transpose()? })
    }

    /// As in Golly, a side that Larger than Life names is at least twice the range.
    fn fit(&self, board: Topology) -> Result<Topology, Cause> {
        let Family::Larger(rule) = self.0 else { return Ok(board) };
        if !board.edges.is_plain() {
            return Err(Cause::unsupported("twisted and shifted boards in Larger than Life"));
        }
        let side = |length: u32| if length == 0 { 0 } else { length.max(2 * rule.range() as u32) };
        Ok(Topology::centred(side(board.columns.length), side(board.rows.length), board.edges))
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

fn split_board(text: &str) -> (&str, Option<&str>) {
    match text.rsplit_once(':') {
        // The colon of a path on Windows starts no board.
        Some((name, board)) if !board.starts_with(['\\', '/']) => (name.trim(), Some(board)),
        _ => (text.trim(), None),
    }
}

/// What stands before `suffix`, and before a hyphen or the like that joins it to a name.
fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    let name = || rest.strip_suffix(names::JOINERS).filter(|name| names::find(name).is_some());
    end.eq_ignore_ascii_case(suffix).then(|| name().unwrap_or(rest))
}

fn parse_name(name: &str) -> Result<Rule, Cause> {
    Ok(Rule(if let Some(base) = without_suffix(name, "history") {
        Family::History(base_for_marks(base)?)
    } else if let Some(base) = without_suffix(name, "super") {
        Family::Super(base_for_marks(base)?)
    } else {
        parse_family(name)?
    }))
}

fn base_for_marks(name: &str) -> Result<TwoState, Cause> {
    match parse_family(name)? {
        Family::TwoState(base) if base.alternates() => {
            Err(Cause::unsupported("History and Super rules with B0 and no S8"))
        }
        Family::TwoState(base) if !matches!(base.notation, Notation::Wolfram(_)) => {
            Ok(base.in_other_map_order())
        }
        _ => Err(Cause::malformed(
            "History and Super go after a two-state rule, as in B36/S23History",
        )),
    }
}

fn parse_family(name: &str) -> Result<Family, Cause> {
    let name = names::find(name).unwrap_or(name);
    let text = name.to_ascii_lowercase();
    let opens_with = |letters: &[char]| {
        text.strip_prefix(letters).is_some_and(|rest| rest.starts_with(char::is_numeric))
    };
    let is_notation = opens_with(&['b', 's', 'g'])
        || text.starts_with(char::is_numeric)
        || text.contains('/')
        || text.starts_with("bs");
    if ["jvn29", "nobili32", "hutton32"].contains(&text.as_str()) {
        Err(Cause::unsupported("without a rule file, the JvN, Nobili and Hutton rules"))
    } else if names::key(name) == "wireworld" {
        Ok(Rule::from_file(file::WIREWORLD).expect("the built-in file is sound").0)
    } else if text.ends_with("investigator") {
        Err(Cause::unsupported("Investigator rules"))
    } else if text.starts_with("3d") {
        Err(Cause::unsupported("3D rules"))
    } else if text.starts_with("map") {
        parse_map(&name[3..])
    } else if opens_with(&['w']) {
        TwoState::parse_wolfram(&text[1..]).map(Family::TwoState)
    } else if larger::recognises(&text) {
        Ok(Family::Larger(LARGER.intern(larger::parse(&text)?)))
    } else if !is_notation || text.ends_with(".rule") {
        let message = "unknown name; expected a rule such as B3/S23 or HighLife".to_owned();
        Err(Cause { kind: RuleErrorKind::UnknownName, message })
    } else if let Some((conditions, states)) = generations::split(&text) {
        with_states(TwoState::parse(&conditions)?, states)
    } else {
        TwoState::parse(&text).map(Family::TwoState)
    }
}

/// Base64 has slashes of its own, so a number of states is what stands after a whole table.
fn parse_map(text: &str) -> Result<Family, Cause> {
    TwoState::parse_map(text).map(|rule| Family::TwoState(rule.in_other_map_order())).or_else(
        |cause| {
            let (table, states) = text.rsplit_once('/').ok_or(cause)?;
            with_states(TwoState::parse_map(table)?, states)
        },
    )
}

fn with_states(base: TwoState, states: &str) -> Result<Family, Cause> {
    let rule = Generations::new(base, states)?;
    Ok(if rule.last_state == 1 { Family::TwoState(base) } else { Family::Generations(rule) })
}

/// The same cause with the name that may be meant.
fn with_nearest(cause: Cause, name: &str) -> Cause {
    match (cause.kind == RuleErrorKind::UnknownName).then(|| names::nearest(name)).flatten() {
        Some(name) => Cause { message: format!("unknown name; did you mean {name}?"), ..cause },
        None => cause,
    }
}
