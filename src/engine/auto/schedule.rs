//! Says whose turn is next, and for how long.
//!
//! Turns grow with the run, so there are few. While tiles lead, HashLife's share is one of the time
//! that the run looks set to take. A share of the time so far would find the better engine too late.

use super::timed::MIN_WINDOW;
use crate::engine::EngineKind;

/// The share of the tiles' forecast that HashLife gets on all cores while they stand still.
const HASH_SHARE: f64 = 0.15;

/// The same where it can race them instead, which costs them nothing.
const HASH_SHARE_BESIDE_RACES: f64 = 0.01;

/// In seconds. In less, HashLife gains too little from more cores than the one that a race gives it.
const MIN_DUE_BESIDE_RACES: f64 = 0.01;

/// The share of HashLife's time so far that tiles get. They show their pace at once.
const TILE_SHARE: f64 = 0.03;

/// A promising rival gets so many times its share.
const PROMISING: f64 = 3.0;

/// However long the run looks, HashLife gets at most this many times the tiles' time.
const MAX_RATIO: f64 = 10.0;

/// The same where its share is so small that a wrong forecast costs little.
const MAX_RATIO_BESIDE_RACES: f64 = 40.0;

/// The same without races, while the tiles' forecast is in doubt.
const MAX_RATIO_IN_DOUBT: f64 = 4.0;

/// In seconds: a forecast is in doubt while the tiles' time and the forecast are below these.
/// A methuselah still grows like a breeder then, and its run may be nearly over.
const DOUBTFUL_UNTIL: f64 = 0.002;
const DOUBTFUL_FORECAST: f64 = 1.0;

/// In seconds. A shorter race would be spent on starting its thread.
const MIN_RACE: f64 = 0.001;

/// In seconds. After this a run has no more races, as they take power and memory too.
const LAST_RACE: f64 = 10.0;

/// In seconds: no turn is longer, so that a change in the pattern or the target is soon seen.
const MAX_TURN: f64 = 1.0;

/// A new rival's first turn has to show its pace.
const MIN_FIRST_TURN: f64 = 3.0 * MIN_WINDOW;

/// The seconds that a leader must have run before its rival can have a turn.
pub(super) fn first_rival(leader: EngineKind) -> f64 {
    if leader == EngineKind::Hash { 2.0 * MIN_FIRST_TURN / TILE_SHARE } else { 0.0 }
}

/// Who runs next, and for how many seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    Leader(f64),
    Rival(f64),
    /// Both at once.
    Race(f64),
}

/// How things look before a turn.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub leader: EngineKind,
    /// The leader's seconds to the target, and to the end of the run as far as that can be told.
    pub to_target: f64,
    pub to_end: f64,
    /// There is a core that the leader has no work for.
    pub has_idle_core: bool,
    /// The seconds that it would take to start the rival; 0 if it is there.
    pub start_cost: f64,
    pub is_promising: bool,
}

/// The seconds since the leader took over.
#[derive(Default)]
pub(super) struct Schedule {
    /// The leader's own, races included.
    pub led: f64,
    /// Those that it stood still for the rival.
    pub waited: f64,
}

impl Schedule {
    pub(super) fn leaders_turn(&self) -> Turn {
        Turn::Leader(self.turn_length())
    }

    fn turn_length(&self) -> f64 {
        ((self.led + self.waited) / 4.0).clamp(MIN_WINDOW, MAX_TURN)
    }

    pub(super) fn next_turn(&self, outlook: Outlook) -> Turn {
        let favour = if outlook.is_promising { PROMISING } else { 1.0 };
        if outlook.leader == EngineKind::Hash {
            // HashLife speeds up, so its pace says little about how long the run will be.
            return self.rivals_turn(favour * TILE_SHARE * self.led, outlook);
        }
        let can_race = outlook.has_idle_core && self.led < LAST_RACE;
        let (share, ratio) = if can_race {
            (HASH_SHARE_BESIDE_RACES, favour * MAX_RATIO_BESIDE_RACES)
        } else if self.led < DOUBTFUL_UNTIL && outlook.to_end < DOUBTFUL_FORECAST {
            (HASH_SHARE, MAX_RATIO_IN_DOUBT)
        } else {
            (HASH_SHARE, favour * MAX_RATIO)
        };
        let (due, most) = (favour * share * outlook.to_end, ratio * self.led);
        if can_race && due < MIN_DUE_BESIDE_RACES {
            return self.race(outlook);
        }
        // While more is due to HashLife than it may have yet, a race would keep it to one core.
        let is_owed = due > most.max(self.waited + MIN_RACE);
        match self.rivals_turn(due.min(most), outlook) {
            Turn::Leader(_) if can_race && !is_owed => self.race(outlook),
            turn => turn,
        }
    }

    /// A race, unless the leader is nearly there.
    fn race(&self, outlook: Outlook) -> Turn {
        if outlook.to_target > MIN_RACE {
            Turn::Race((4.0 * self.led).clamp(MIN_RACE, MAX_TURN))
        } else {
            self.leaders_turn()
        }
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
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time that a run takes, over that of the better engine. Tiles need `tiles` seconds on all
    /// cores. HashLife needs `hash`, and shows nothing until it is done. Each is `gain` times as slow
    /// in a race.
    fn ratio(tiles: f64, hash: f64, cores: usize, gain: f64) -> f64 {
        let (mut schedule, mut tiles_left, mut hash_left) = (Schedule::default(), tiles, hash);
        while tiles_left.min(hash_left) > 1e-9 {
            let outlook = Outlook {
                to_target: tiles_left,
                to_end: tiles_left,
                leader: EngineKind::Tile,
                has_idle_core: cores > 1 && gain == 1.0,
                start_cost: 0.0,
                is_promising: false,
            };
            match schedule.next_turn(outlook) {
                Turn::Leader(seconds) => {
                    schedule.led += seconds.min(tiles_left);
                    tiles_left -= seconds;
                }
                Turn::Rival(seconds) => {
                    schedule.waited += seconds.min(hash_left);
                    hash_left -= seconds;
                }
                Turn::Race(seconds) => {
                    let work = (seconds / gain).min(tiles_left).min(hash_left);
                    schedule.led += work * gain;
                    (tiles_left, hash_left) = (tiles_left - work, hash_left - work);
                }
            }
        }
        (schedule.led + schedule.waited) / tiles.min(hash)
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
    fn an_early_forecast_that_is_twenty_times_too_long_costs_little() {
        let (mut schedule, tiles) = (Schedule::default(), 0.01);
        while schedule.led < tiles {
            let error = if schedule.led < 0.001 { 20.0 } else { 1.0 };
            let to_end = error * (tiles - schedule.led);
            let outlook = Outlook {
                to_target: to_end,
                to_end,
                leader: EngineKind::Tile,
                has_idle_core: false,
                start_cost: 0.0,
                is_promising: true,
            };
            match schedule.next_turn(outlook) {
                Turn::Rival(seconds) => schedule.waited += seconds,
                Turn::Leader(seconds) | Turn::Race(seconds) => schedule.led += seconds,
            }
        }
        assert!(schedule.waited < tiles / 2.0, "{} s", schedule.waited);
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
