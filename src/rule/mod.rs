//! Rules: what a cell becomes, given the cells around it. One file a family.

mod board;
mod conditions;
mod error;
mod file;
mod generations;
mod hensel;
mod larger;
pub(crate) mod marks;
mod names;
mod parse;
mod range;
mod table;
pub(crate) mod topology;
mod two_state;

use std::fmt;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::geometry::{Cell, set_bits};
pub use error::{RuleError, RuleErrorKind};
pub(crate) use file::{FILE_TOO_LARGE, Logic, MAX_FILE_BYTES, RuleFile};
use generations::Generations;
pub(crate) use generations::decayed;
pub(crate) use larger::Larger;
pub(crate) use marks::WALL;
pub(crate) use parse::RuleSpec;
use table::Neighbours;
pub(crate) use table::{CENTRE, Neighbourhood, OFFSETS, Table};
pub(crate) use topology::{Axis, Edges, MAX_SIDE, Seam, Topology};
use two_state::{Notation, TwoState};

/// What a cell holds. State 0 is empty space.
pub(crate) type State = u8;

/// A rule of any family, such as `B3/S23`, `B2-a/S12`, `345/2/4`, `LifeHistory` or `WireWorld`.
///
/// It is read with [`str::parse`], and displayed in Golly's canonical spelling. For messages,
/// `{:#}` gives `BriansBrain` and `StarWars` in place of their digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rule(Family);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    TwoState(TwoState),
    Generations(Generations),
    History(TwoState),
    Super(TwoState),
    Larger(&'static Larger),
    File(&'static RuleFile),
}

/// Large rules are kept once, for good, so that a [`Rule`] can be copied.
struct Interner<T: 'static>(Mutex<FxHashSet<&'static T>>);

static LARGER: Interner<Larger> = Interner::new();
static FILES: Interner<RuleFile> = Interner::new();

impl<T: Eq + Hash> Interner<T> {
    const fn new() -> Self {
        Self(Mutex::new(FxHashSet::with_hasher(FxBuildHasher)))
    }

    fn intern(&self, rule: T) -> &'static T {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.get(&rule).copied().unwrap_or_else(|| {
            let rule = &*Box::leak(Box::new(rule));
            known.insert(rule);
            rule
        })
    }
}

impl Rule {
    /// Conway's rule, `B3/S23`.
    pub const LIFE: Self = Self(Family::TwoState(TwoState::LIFE));

    /// Reads the text of a rule file in Golly's format, with a `@TABLE` or a `@TREE`.
    pub fn from_file(text: &str) -> Result<Self, RuleError> {
        Self::from_file_under("", text)
    }

    /// The same for a file that lacks these lines at its top.
    pub(crate) fn from_file_under(headings: &str, text: &str) -> Result<Self, RuleError> {
        Ok(Self(Family::File(FILES.intern(RuleFile::parse(headings, text)?))))
    }

    /// The memory that a rule file's table or tree takes while it runs.
    pub(crate) fn table_bytes(&self) -> usize {
        if let Family::File(file) = self.0 { file.logic_bytes } else { 0 }
    }

    /// What a rule file says that Golly lets pass, though it is hardly meant.
    pub(crate) fn warning(&self) -> Option<String> {
        let Family::File(file) = self.0 else { return None };
        Some(format!("in the file of the rule {self}, {}", file.warning.as_ref()?))
    }

    /// The number of states, from 2 to 256.
    pub fn states(&self) -> usize {
        match self.0 {
            Family::TwoState(_) => 2,
            Family::Generations(rule) => usize::from(rule.last_state) + 1,
            Family::History(_) => marks::HISTORY_STATES,
            Family::Super(_) => marks::STATE_NAMES.len(),
            Family::Larger(rule) => usize::from(rule.last_state) + 1,
            Family::File(file) => file.states,
        }
    }

    pub(crate) fn family(&self) -> &Family {
        &self.0
    }

    /// The two-state rule that this one is, or is built on.
    fn base(&self) -> Option<&TwoState> {
        match &self.0 {
            Family::TwoState(base) | Family::History(base) | Family::Super(base) => Some(base),
            Family::Generations(rule) => Some(&rule.base),
            Family::Larger(_) | Family::File(_) => None,
        }
    }

    /// Whether only the odd states live, and the others are marks on dead cells.
    pub(crate) fn has_marks(&self) -> bool {
        matches!(self.0, Family::History(_) | Family::Super(_))
    }

    /// Whether a cell in this state counts in the population.
    pub(crate) fn is_live(&self, state: State) -> bool {
        if self.has_marks() { state % 2 == 1 } else { state != 0 }
    }

    /// `B3/S23` for `LifeHistory`; a rule without marks stays as it is.
    pub(crate) fn without_marks(&self) -> Self {
        self.base().filter(|_| self.has_marks()).map_or(*self, |base| Self(Family::TwoState(*base)))
    }

    /// Whether even and odd generations follow different rules, as with B0 and no S8.
    pub(crate) fn alternates(&self) -> bool {
        match self.0 {
            Family::Larger(rule) => rule.alternates(),
            _ => self.base().is_some_and(TwoState::alternates),
        }
    }

    /// The places round the centre of the 3x3 block that a rule of range 1 looks at.
    pub(crate) fn neighbours(&self) -> Neighbourhood {
        match self.0 {
            Family::File(file) => file.places & !CENTRE,
            _ => self.base().map_or(Neighbours::Moore, |base| base.neighbours).ring(),
        }
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        match self.0 {
            Family::Larger(rule) => rule.is_hexagonal(),
            Family::File(file) => file.places == Neighbours::Hexagonal.ring() | CENTRE,
            _ => self.base().is_some_and(|base| base.neighbours == Neighbours::Hexagonal),
        }
    }

    /// Whether cells with an odd x + y, counted from the board's corner, have their neighbourhood
    /// upside down. A move by an odd x + y then changes how a pattern runs.
    pub(crate) fn is_triangular(&self) -> bool {
        matches!(self.0, Family::Larger(rule) if rule.is_triangular())
    }

    /// Whether a pattern is sure to run the same after a linear `map` of the plane.
    pub(crate) fn is_symmetric_under(&self, map: impl Fn(Cell) -> Cell) -> bool {
        match self.0 {
            Family::Larger(rule) => rule.is_symmetric_under(map),
            Family::File(file) if file.states > 2 => file.is_symmetric_under(map),
            _ => self.tables().is_some_and(|[even, _]| even.is_symmetric_under(map)),
        }
    }

    /// The table of a rule in which only the count of the eight neighbours matters, without B0.
    pub(crate) fn life_like(&self) -> Option<&Table> {
        let Family::TwoState(rule) = &self.0 else { return None };
        let is_counted = (rule.notation, rule.neighbours) == (Notation::Counts, Neighbours::Moore);
        (is_counted && !rule.has_b0()).then_some(&rule.written)
    }

    /// The tables for even and for odd generations, in neither of which empty space comes alive:
    /// of a two-state rule of range 1, or of the one under Generations, History or Super.
    pub(crate) fn tables(&self) -> Option<[Table; 2]> {
        let table = |is_odd| match (self.base(), self.0) {
            (Some(base), _) => Some(Table::from_fn(|block| base.lives(block, is_odd))),
            (None, Family::File(file)) if file.states == 2 => {
                let logic = file.logic();
                Some(Table::from_fn(|block| {
                    logic.next(&std::array::from_fn(|place| (block >> place & 1) as State)) == 1
                }))
            }
            (None, _) => None,
        };
        Some([table(false)?, table(true)?])
    }

    /// The next state of the middle of a 3x3 block, in any family but Larger than Life.
    pub(crate) fn next(&self, around: &[State; 9], is_odd: bool) -> State {
        let lives = |base: &TwoState, is_alive: fn(State) -> bool| {
            let block = around
                .iter()
                .rev()
                .fold(0, |block, &state| 2 * block + Neighbourhood::from(is_alive(state)));
            base.lives(block, is_odd)
        };
        match &self.0 {
            Family::TwoState(rule) => lives(rule, |state| state == 1).into(),
            Family::Generations(rule) => generations::decayed(
                around[4],
                lives(&rule.base, |state| state == 1),
                rule.last_state,
            ),
            Family::History(base) | Family::Super(base) => {
                let neighbours =
                    set_bits(base.neighbours.ring().into()).map(|place| around[place as usize]);
                marks::next(around[4], lives(base, |state| state % 2 == 1), neighbours)
            }
            Family::File(file) => file.logic().next(around),
            Family::Larger(_) => unreachable!("Larger than Life decides by a count"),
        }
    }

    /// [`Rule::next`] for many cells: it holds on to a rule file's logic.
    pub(crate) fn stepper(self) -> impl Fn(&[State; 9], bool) -> State {
        let logic = if let Family::File(file) = self.0 { Some(file.logic()) } else { None };
        move |around, is_odd| match &logic {
            Some(logic) => logic.next(around),
            None => self.next(around, is_odd),
        }
    }

    /// The colour that a rule file gives a state.
    pub(crate) fn colour(&self, state: State) -> Option<[u8; 3]> {
        let Family::File(file) = self.0 else { return None };
        *file.colours.get(usize::from(state))?
    }

    pub(crate) fn state_name(&self, state: State) -> Option<&'static str> {
        match self.0 {
            Family::File(file) => file.state_names.get(usize::from(state))?.as_deref(),
            _ => marks::STATE_NAMES.get(usize::from(state)).copied().filter(|_| self.has_marks()),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Family::TwoState(rule) => rule.in_other_map_order().fmt(f),
            Family::Generations(rule) if f.alternate() => {
                f.write_str(names::for_message(&rule.to_string()))
            }
            Family::Generations(rule) => rule.fmt(f),
            Family::History(TwoState::LIFE) => f.write_str("LifeHistory"),
            Family::Super(TwoState::LIFE) => f.write_str("LifeSuper"),
            Family::History(base) => write!(f, "{base}History"),
            Family::Super(base) => write!(f, "{base}Super"),
            Family::Larger(rule) => rule.fmt(f),
            Family::File(file) => f.write_str(&file.name),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests;
