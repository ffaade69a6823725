//! A rule in the form that gives one cell's next state soonest.

use std::sync::Arc;

use crate::rule::{Family, Logic, Neighbourhood, Rule, State, Table, decayed, marks};

const CORNERS: Neighbourhood = 0o505;

pub(in crate::engine) struct Lookup {
    pub(super) form: Form,
    /// All ones if a cell sees its diagonal neighbours.
    pub(super) corners: u64,
}

pub(super) enum Form {
    Flat(Flat),
    /// A rule file's decision tree, by the number of cells that it asks about.
    Five(Tree<5>),
    Nine(Tree<9>),
    Marked(Marked),
    Generations(Generations),
    Other(Stepper),
}

pub(super) type Stepper = Box<dyn Fn(&[State; 9], bool) -> State + Send + Sync>;

/// Every outcome of a rule file with up to 16 states and no diagonal neighbours.
pub(super) struct Flat(Box<[State; 1 << 20]>);

pub(super) struct Tree<const DEPTH: usize> {
    /// Each cell's row and column in the 3x3 block.
    places: [(usize, usize); DEPTH],
    entries: Arc<[u32]>,
    root: u32,
    /// While this is held, the rule is not compiled again.
    _logic: Arc<Logic>,
}

/// History and Super.
pub(super) struct Marked {
    table: Table,
    /// All ones at the places of the neighbours.
    masks: [State; 9],
}

/// Generations.
pub(super) struct Generations {
    table: Table,
    last_state: State,
}

impl Lookup {
    pub(in crate::engine) fn new(rule: &Rule) -> Self {
        let is_neighbour = |place| rule.neighbours() >> place & 1 == 1;
        let form = match (rule.family(), rule.tables()) {
            (Family::History(_) | Family::Super(_), Some([table, _])) => {
                let masks = std::array::from_fn(|place| State::MAX * u8::from(is_neighbour(place)));
                Form::Marked(Marked { table, masks })
            }
            (Family::Generations(_), Some([table, _])) => {
                Form::Generations(Generations { table, last_state: (rule.states() - 1) as State })
            }
            _ => (Flat::of(rule).map(Form::Flat))
                .or_else(|| Tree::of(rule).map(Form::Five))
                .or_else(|| Tree::of(rule).map(Form::Nine))
                .unwrap_or_else(|| Form::Other(Box::new(rule.stepper()))),
        };
        Self { form, corners: if rule.neighbours() & CORNERS == 0 { 0 } else { u64::MAX } }
    }
}

/// Finds a cell's next state. `block` starts at its north-western neighbour.
pub(super) trait NextState {
    fn next<const SIDE: usize>(&self, block: &[State]) -> State;
}

impl Flat {
    /// Each has four bits of an index, the first the highest.
    const PLACES: [usize; 5] = [1, 3, 5, 7, 4];

    fn of(rule: &Rule) -> Option<Self> {
        let states = rule.states();
        if states > 16 || rule.neighbours() & CORNERS != 0 {
            return None;
        }
        let mut table = Self(vec![0; 1 << 20].try_into().ok()?);
        let (mut block, next) = ([0; 9], rule.stepper());
        for _ in 0..states.pow(5) {
            table.0[Self::index::<3>(&block)] = next(&block, false);
            // Counts through the neighbourhoods as an odometer does.
            for place in Self::PLACES {
                block[place] =
                    if usize::from(block[place]) + 1 < states { block[place] + 1 } else { 0 };
                if block[place] != 0 {
                    break;
                }
            }
        }
        Some(table)
    }

    #[inline(always)]
    fn index<const SIDE: usize>(block: &[State]) -> usize {
        let digit = |index, place| 16 * index + usize::from(at::<SIDE>(block, place));
        Self::PLACES.into_iter().fold(0, digit) % (1 << 20)
    }
}

impl NextState for Flat {
    #[inline(always)]
    fn next<const SIDE: usize>(&self, block: &[State]) -> State {
        self.0[Self::index::<SIDE>(block)]
    }
}

impl<const DEPTH: usize> Tree<DEPTH> {
    fn of(rule: &Rule) -> Option<Self> {
        let Family::File(file) = *rule.family() else { return None };
        let logic = file.logic();
        let Logic::Tree(tree) = &*logic else { return None };
        let places: [usize; DEPTH] = tree.places[..].try_into().ok()?;
        let places = places.map(|place| (place / 3, place % 3));
        Some(Self { places, entries: tree.entries.clone(), root: tree.root, _logic: logic.clone() })
    }
}

impl<const DEPTH: usize> NextState for Tree<DEPTH> {
    #[inline(always)]
    fn next<const SIDE: usize>(&self, block: &[State]) -> State {
        self.places.iter().fold(self.root, |node, &(y, x)| {
            self.entries[node as usize + usize::from(block[y * SIDE + x])]
        }) as State
    }
}

#[inline(always)]
fn fate<const SIDE: usize>(table: &Table, block: &[State], is_alive: fn(State) -> bool) -> bool {
    table.lives((0..9).map(|place| u16::from(is_alive(at::<SIDE>(block, place))) << place).sum())
}

#[inline(always)]
fn at<const SIDE: usize>(block: &[State], place: usize) -> State {
    block[place / 3 * SIDE + place % 3]
}

impl NextState for Marked {
    #[inline(always)]
    fn next<const SIDE: usize>(&self, block: &[State]) -> State {
        let lives = fate::<SIDE>(&self.table, block, |state| state % 2 == 1);
        let neighbours = (0..9).map(|place| at::<SIDE>(block, place) & self.masks[place]);
        marks::next(block[SIDE + 1], lives, neighbours)
    }
}

impl NextState for Generations {
    #[inline(always)]
    fn next<const SIDE: usize>(&self, block: &[State]) -> State {
        let lives = fate::<SIDE>(&self.table, block, |state| state == 1);
        decayed(block[SIDE + 1], lives, self.last_state)
    }
}

impl NextState for Stepper {
    #[inline(always)]
    fn next<const SIDE: usize>(&self, block: &[State]) -> State {
        self(&std::array::from_fn(|place| at::<SIDE>(block, place)), false)
    }
}
