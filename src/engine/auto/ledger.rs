//! Counts the time that each engine has had, and says whose turn is next.
//!
//! All that the rival costs stays a small share of the time that the run looks set to take. Time
//! that it has to itself costs in full. A race costs only what the leader would gain from one more core.

use super::runner::MIN_WINDOW;
use crate::engine::EngineKind;

/// The share of a run that HashLife may have to itself where there is only one core.
const HASH_SHARE: f64 = 0.08;

/// Its share where it can race too. On a pattern that keeps tiles busy on all cores, it would itself
/// gain from them all; on any other, a race is nearly as good.
const HASH_SHARE_IF_BUSY: f64 = 0.15;
const HASH_SHARE_IF_LIGHT: f64 = 0.01;

/// Tiles show their pace at once, so they need less.
const TILE_SHARE: f64 = 0.03;

/// However long the run looks, HashLife has at most this many times the tiles' time to itself.
const MAX_RATIO: f64 = 10.0;

/// The share of a run that races and turns alone may cost together.
const RACE_SHARE: f64 = 0.23;

/// What a second of racing costs a leader that has no use for the core, and one of two that has.
const IDLE_CORE_PRICE: f64 = 0.05;
const SECOND_CORE_PRICE: f64 = 0.35;

/// In seconds. A long race takes power and memory too, so over this time its price rises to the full.
const LONG_RACE: f64 = 20.0;

/// In seconds: a race this short would be spent on starting its thread.
const MIN_RACE: f64 = 0.001;

/// In seconds: no turn is longer, so that a change in the pattern or the target is soon seen.
const MAX_TURN: f64 = 1.0;

/// A new rival's first turn has to show its pace.
const MIN_FIRST_TURN: f64 = 3.0 * MIN_WINDOW;

/// The seconds that a leader has to have had before its rival can have a turn.
pub(super) fn first_rival(leader: EngineKind) -> f64 {
    if leader == EngineKind::Hash { 2.0 * MIN_FIRST_TURN / TILE_SHARE } else { 0.0 }
}

/// The share of its pace that a leader does without in a race.
fn handicap(cores: usize, needs_core: bool) -> f64 {
    if needs_core { SECOND_CORE_PRICE * 2.0 / cores as f64 } else { 0.0 }
}

/// Who runs next, and for how many seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    Leader(f64),
    Rival(f64),
    Race(f64),
}

/// How things look before a turn.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The leader's seconds to the target, and to the end of the run as far as that can be told.
    pub to_target: f64,
    pub to_end: f64,
    pub cores: usize,
    /// The leader has work for all of them.
    pub needs_core: bool,
    /// The pattern is a soup on its way to ash, and teaches HashLife nothing that lasts.
    pub is_burning_down: bool,
    /// The seconds that it would take to start the rival; 0 if it is there.
    pub start_cost: f64,
    pub prospect: Prospect,
}

/// What the rival has shown so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prospect {
    /// It gets slower as it goes.
    Poor,
    Unknown,
    /// It speeds up so much that it may finish first.
    Learning,
    /// It has only to catch up.
    Faster,
}

impl Prospect {
    /// How many times its share the rival gets.
    fn favour(self, cores: usize) -> f64 {
        match self {
            Self::Poor => 0.4,
            Self::Unknown => 1.0,
            Self::Learning if cores > 1 => 2.0,
            Self::Learning | Self::Faster => 4.0,
        }
    }
}

/// The seconds since the leader took over.
#[derive(Default)]
pub(super) struct Ledger {
    /// The leader's own, races included.
    pub led: f64,
    /// Those that it stood still for the rival.
    pub waited: f64,
    raced: f64,
    lost_in_races: f64,
    last_handicap: f64,
}

impl Ledger {
    /// Turns grow with the run, so that there are few.
    pub(super) fn leaders_turn(&self) -> Turn {
        Turn::Leader(self.turn_length())
    }

    fn turn_length(&self) -> f64 {
        ((self.led + self.waited) / 4.0).clamp(MIN_WINDOW, MAX_TURN)
    }

    pub(super) fn turn_while_tiles_lead(&self, outlook: Outlook) -> Turn {
        let Outlook { to_target, to_end, cores, needs_core, .. } = outlook;
        let due = match cores {
            // The forecast counts for less than what has come true, as a pattern may calm down.
            1 => HASH_SHARE * (2.0 * self.led + to_end),
            _ if needs_core && !outlook.is_burning_down => HASH_SHARE_IF_BUSY * to_end,
            _ => HASH_SHARE_IF_LIGHT * to_end,
        };
        let favour = outlook.prospect.favour(cores);
        let (due, most) = (favour * due, favour.max(1.0) * MAX_RATIO * self.led);
        let to_lose = favour * RACE_SHARE * (self.led + to_end) - self.waited - self.lost_in_races;
        let race = (to_lose / self.price(cores, needs_core)).min(MAX_TURN);
        // While more is due to HashLife than it may have yet, a race would keep it from the other cores.
        let can_race = cores > 1
            && due <= most.max(self.waited + MIN_RACE)
            && race.min(to_target) > MIN_RACE
            && !(needs_core && outlook.is_burning_down);
        match self.rivals_turn(due.min(most), outlook) {
            Turn::Leader(_) if can_race => Turn::Race(race),
            turn => turn,
        }
    }

    /// HashLife speeds up, so its pace says little about how long the run will be.
    pub(super) fn turn_while_hashlife_leads(&self, outlook: Outlook) -> Turn {
        self.rivals_turn(outlook.prospect.favour(outlook.cores) * TILE_SHARE * self.led, outlook)
    }

    /// The rival's turn, if what is left of the seconds `due` to it makes one.
    fn rivals_turn(&self, due: f64, outlook: Outlook) -> Turn {
        let left = (due - self.waited).min(outlook.to_end / 2.0);
        let least = if outlook.start_cost > 0.0 { MIN_FIRST_TURN } else { MIN_WINDOW };
        if left >= least + outlook.start_cost {
            Turn::Rival(left.min(self.turn_length()))
        } else {
            self.leaders_turn()
        }
    }

    fn price(&self, cores: usize, needs_core: bool) -> f64 {
        (handicap(cores, needs_core).max(IDLE_CORE_PRICE) + self.raced / LONG_RACE).min(1.0)
    }

    /// What would take so many seconds at the pace of the leader's last turn takes on all cores.
    pub(super) fn on_all_cores(&self, seconds: f64) -> f64 {
        seconds * (1.0 - self.last_handicap)
    }

    pub(super) fn note_lead(&mut self, seconds: f64) {
        (self.led, self.last_handicap) = (self.led + seconds, 0.0);
    }

    pub(super) fn note_race(&mut self, seconds: f64, cores: usize, needed_core: bool) {
        self.last_handicap = handicap(cores, needed_core);
        self.lost_in_races += seconds * self.price(cores, needed_core);
        self.led += seconds;
        self.raced += seconds;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time that a run takes, over that of the better engine. Tiles need `tiles` seconds on all
    /// cores. HashLife needs `hash`, and shows nothing until it is done. Each is `gain` times as slow
    /// in a race.
    fn ratio(tiles: f64, hash: f64, cores: usize, gain: f64) -> f64 {
        let (mut ledger, mut tiles_left, mut hash_left) = (Ledger::default(), tiles, hash);
        while tiles_left.min(hash_left) > 1e-9 {
            let outlook = Outlook {
                to_target: tiles_left,
                to_end: tiles_left,
                cores,
                needs_core: gain > 1.0,
                is_burning_down: false,
                start_cost: 0.0,
                prospect: Prospect::Unknown,
            };
            match ledger.turn_while_tiles_lead(outlook) {
                Turn::Leader(seconds) => {
                    ledger.note_lead(seconds.min(tiles_left));
                    tiles_left -= seconds;
                }
                Turn::Rival(seconds) => {
                    ledger.waited += seconds.min(hash_left);
                    hash_left -= seconds;
                }
                Turn::Race(seconds) => {
                    let work = (seconds / gain).min(tiles_left).min(hash_left);
                    ledger.note_race(work * gain, cores, gain > 1.0);
                    (tiles_left, hash_left) = (tiles_left - work, hash_left - work);
                }
            }
        }
        (ledger.led + ledger.waited) / tiles.min(hash)
    }

    const RUNS: [f64; 5] = [0.005, 0.03, 0.2, 1.0, 4.0];

    #[test]
    fn a_rival_that_never_wins_costs_little() {
        for tiles in RUNS.into_iter().chain([100.0, 10_000.0]) {
            for (cores, gain) in [(1, 1.0), (2, 1.0), (2, 1.4), (8, 1.08)] {
                let ratio = ratio(tiles, f64::MAX, cores, gain);
                assert!(ratio < 1.3, "{ratio} for {tiles} s on {cores} cores, gain {gain}");
            }
        }
    }

    #[test]
    fn with_an_idle_core_the_better_engine_wins_by_any_margin() {
        for tiles in RUNS {
            for share in [0.25, 0.5, 0.75, 0.95] {
                let ratio = ratio(tiles, share * tiles, 2, 1.0);
                assert!(ratio < 1.3, "{ratio} for {share} of {tiles} s");
            }
        }
    }

    #[test]
    fn a_run_that_tiles_could_never_finish_goes_mostly_to_hashlife() {
        for hash in RUNS {
            for (cores, gain) in [(1, 1.0), (2, 1.4)] {
                let ratio = ratio(1e9, hash, cores, gain);
                assert!(ratio < 1.3, "{ratio} for {hash} s on {cores} cores");
            }
        }
    }
}
