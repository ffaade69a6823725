//! Tells the families of rules apart, and knows rules by name.

use std::str::FromStr;

use super::error::{Cause, RuleError, RuleErrorKind};
use super::generations::{self, Generations};
use super::two_state::{Notation, TwoState};
use super::{Family, LARGER, Rule, board, file, larger};
use crate::topology::Topology;

/// Letter case, spaces and punctuation make no difference to a name.
const NAMED_RULES: [(&str, &str); 27] = [
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("ConwaysLife", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("DayAndNight", "B3678/S34678"),
    ("DayNight", "B3678/S34678"),
    ("LifeWithoutDeath", "B3/S012345678"),
    ("2x2", "B36/S125"),
    ("34Life", "B34/S34"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("JustFriends", "B2-a/S12"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("PedestrianLife", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("BriansBrain", "/2/3"),
    ("StarWars", "345/2/4"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("BoscosRule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
];

/// All that a rule string can say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleSpec {
    pub rule: Rule,
    pub board: Option<Topology>,
}

impl RuleSpec {
    /// `find` is asked for the rule file of any name that is neither built in nor a notation.
    pub(crate) fn parse_with<E: From<RuleError>>(
        text: &str,
        find: impl FnOnce(&str) -> Result<Option<Rule>, E>,
    ) -> Result<Self, E> {
        let (name, board) = match text.rsplit_once(':') {
            // The colon of a path on Windows starts no board.
            Some((name, board)) if !board.starts_with(['\\', '/']) => (name.trim(), Some(board)),
            _ => (text.trim(), None),
        };
        let rule = match parse_name(&without_spaces(name)) {
            Ok(rule) => rule,
            Err(_) if bare(name) == "wireworld" => Rule::from_file(file::WIREWORLD)?,
            Err(cause) => find(name)?.ok_or_else(|| cause.in_rule(text))?,
        };
        let board = board.map(|board| rule.fit(board::parse(&without_spaces(board))?));
        Ok(Self { rule, board: board.transpose().map_err(|cause| cause.in_rule(text))? })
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

fn bare(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '&', '\'', '\u{2019}'], "")
}

fn strip_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

fn parse_name(name: &str) -> Result<Rule, Cause> {
    Ok(Rule(if let Some(base) = strip_suffix(name, "history") {
        Family::History(base_for_marks(base)?)
    } else if let Some(base) = strip_suffix(name, "super") {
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
    let bare_name = bare(name);
    let name = NAMED_RULES
        .iter()
        .find(|known| known.0.eq_ignore_ascii_case(&bare_name))
        .map_or(name, |known| known.1);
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
        Err(unknown(&bare_name))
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

fn unknown(bare_name: &str) -> Cause {
    let names =
        NAMED_RULES.iter().map(|known| known.0).chain(["WireWorld", "LifeHistory", "LifeSuper"]);
    let slips = |name: &&str| strsim::osa_distance(&bare(name), bare_name);
    let alike =
        names.filter(|name| bare_name.len() < 2 * name.len() && slips(name) <= name.len() / 4);
    let words = match alike.min_by_key(slips) {
        Some(name) => format!("unknown name; did you mean {name}?"),
        None => "unknown name; expected a rule such as B3/S23 or HighLife".to_owned(),
    };
    Cause { kind: RuleErrorKind::UnknownName, words }
}
