//! History and Super: a two-state rule whose cells carry marks. Odd states live, and even ones are
//! dead. The marks never change who lives, except that a wall kills what touches it.
//!
//! History has the first seven states of Super.

use super::State;

pub(super) const HISTORY_STATES: usize = 7;
pub(crate) const WALL: State = 6;

pub(super) const STATE_NAMES: [&str; 26] = [
    "dead",
    "live",
    "once live",
    "marked, live",
    "marked, dead",
    "live from the start",
    "wall",
    "trail eraser, live",
    "trail eraser, dead",
    "live, second trail",
    "second trail",
    "live, third trail",
    "third trail",
    "live, no trail 1",
    "vanishing label",
    "live, no trail 2",
    "removable label",
    "live, no trail 3",
    "cycling label 1",
    "live, no trail 4",
    "cycling label 2",
    "live, no trail 5",
    "cycling label 3",
    "live, no trail 6",
    "hidden label",
    "live, no trail 7",
];

/// Some states, a bit each.
pub(crate) type Set = u32;

pub(crate) const LIVE: Set = 0x2aa_aaaa;
pub(crate) const WITHOUT_TRAIL: Set = LIVE >> 13 << 13;
pub(crate) const OTHER_TRAILS: Set = 1 << 9 | 1 << 11;

/// The next state of a cell. `lives` is the fate that it would have without marks.
#[inline(always)]
pub(crate) fn next(state: State, lives: bool, neighbours: impl Iterator<Item = State>) -> State {
    let around = neighbours.fold(0, |set: Set, state| set | 1 << (state % 32));
    let sees = |states: Set| around & states != 0;
    let (is_alive, is_walled) = (state % 2 == 1, sees(1 << WALL));
    // Most cells go no further, and the match would cost them several jumps.
    if (lives == is_alive) & !is_walled & (is_alive | (state < 14)) {
        return state;
    }
    match state {
        7 | 8 | 13.. if is_walled => 0,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if is_alive => 0,
        WALL => WALL,
        4 | 8 if lives => state - 1,
        _ if lives => born_of(around & LIVE),
        14 => 0,
        16 if sees(LIVE | 1 << 14) => 14,
        18 if sees(1 << 22) => 22,
        20 if sees(1 << 18) => 18,
        22 if sees(1 << 20) => 20,
        24 if sees(LIVE | 1 << 14 | 1 << 18) => 18,
        _ => state,
    }
}

/// A cell takes after its parents if they agree. Marked ones have no say against their own sort:
/// state 3 against those without a trail, and state 7 against those with one.
fn born_of(parents: Set) -> State {
    let is_one_of = |set: Set, among: Set| set.is_power_of_two() && set & among != 0;
    let (but_3, but_7) = (parents & !(1 << 3), parents & !(1 << 7));
    if is_one_of(but_3, WITHOUT_TRAIL) {
        but_3.ilog2() as State
    } else if is_one_of(but_7, OTHER_TRAILS) {
        but_7.ilog2() as State
    } else if parents != 0 && but_7 & !WITHOUT_TRAIL == 0 {
        13
    } else {
        1
    }
}
