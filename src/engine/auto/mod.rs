//! Chooses between tiles and HashLife by time slicing, and can change its mind.
//!
//! One engine *leads*. The other, its `rival`, gets a snapshot and a share of the time (`schedule`),
//! and takes over once it is ahead and faster. HashLife may lag for most of a run, and then finish at
//! once when it has seen a whole period. So if tiles leave a core idle, it *races* them there.
//!
//! Each further rule answers a case that the benchmarks show:
//!
//! | rule | case |
//! |---|---|
//! | The share is one of the forecast time, and the forecast allows for growth. | Guns and rakes, on which tiles get ever slower. |
//! | A rival that is faster, or whose learning `curve` bends, gets more. | Large machines on one thread. |
//! | A run of few generations has no rival, unless that is cheap to start. | Large patterns, which take as long to move as to run. |
//! | A large soup has none while it burns down, and one that has calmed gets a new one. | Soups, whose early memos are of no use later. |

mod curve;
mod failed;
mod rival;
mod schedule;
#[cfg(test)]
mod tests;
mod timed;

use num_bigint::BigUint;

use super::lookup::fits_kernel;
use super::tile::bytes_per_square;
use super::{Engine, EngineError, EngineKind, Settings, Stop};
use crate::engine::cores;
use crate::pattern::Layers;
use failed::Failed;
use rival::Rival;
use schedule::{Outlook, Schedule, Turn};
use timed::{MIN_WINDOW, Timed};

/// In generations: a stage that HashLife could take in a few steps.
const LONG_STAGE: u32 = 64;

/// In fewer generations, HashLife seldom learns enough to make up for any but a small start.
const MIN_GENERATIONS_TO_LEARN: u32 = 2048;
const SMALL_START: f64 = 0.001;

/// About the seconds that it takes to move 64x64 cells to an engine and step them a few times.
const SECONDS_PER_SQUARE: f64 = 6e-6;

/// A rival is started only if the rest of the run is so many times as long as that takes.
const MIN_RUN_PER_START: f64 = 4.0;

/// After a rival has come to nothing, the leader's time grows so many times before the next.
const RIVAL_SPACING: f64 = 2.5;

pub(super) struct Auto {
    leader: Timed,
    rival: Option<Rival>,
    settings: Settings,
    schedule: Schedule,
    /// After a rival is dropped, the leader's seconds at which there may be another.
    next_rival: f64,
    /// The other engine cannot run this pattern.
    is_final: bool,
    /// The first target. A caller that goes past it runs in stages, and its end is not in sight.
    first_target: Option<BigUint>,
    cores: Option<usize>,
}

impl Auto {
    pub(super) fn new(
        cells: &Layers,
        generation: BigUint,
        settings: Settings,
    ) -> Result<Self, EngineError> {
        let start = |kind| Timed::new(kind, cells, &generation, settings);
        let has_choice = EngineKind::Hash.check(&settings.rule, settings.topology).is_ok();
        // Tiles start at once, unless they would have to expand a highly repetitive tree. A rule
        // that does not fit the kernel is so slow for each cell that memos pay from the start.
        let is_repetitive = || {
            cells.occupied().occupied_squares() as f64 * bytes_per_square(&settings.rule) as f64
                > 4e6 + 50.0 * cells.bytes() as f64
        };
        let leader = match has_choice {
            false => start(EngineKind::Tile),
            true if !fits_kernel(&settings.rule) || is_repetitive() => {
                start(EngineKind::Hash).or_else(|_| start(EngineKind::Tile))
            }
            true => start(EngineKind::Tile).or_else(|_| start(EngineKind::Hash)),
        }?;
        let next_rival = schedule::first_rival(leader.kind);
        Ok(Self {
            leader,
            rival: None,
            settings,
            schedule: Schedule::default(),
            next_rival,
            is_final: !has_choice,
            first_target: None,
            cores: None,
        })
    }

    fn next_turn(&mut self, target: &BigUint) -> Turn {
        if self.is_final {
            return Turn::Leader(1.0);
        }
        let turn = match self.outlook(target) {
            None => self.schedule.leaders_turn(),
            Some(outlook) => self.schedule.next_turn(outlook),
        };
        // Tiles learn nothing, so there is no point in keeping them between turns.
        let is_idle = matches!(turn, Turn::Leader(_)) && self.rival.is_some();
        if is_idle && self.leader.kind == EngineKind::Hash {
            self.drop_rival();
        }
        turn
    }

    /// Gives `None` if a rival is out of the question.
    fn outlook(&mut self, target: &BigUint) -> Option<Outlook> {
        let (led, leader) = (self.schedule.led, self.leader.kind);
        let is_staged = target > self.first_target.get_or_insert_with(|| target.clone());
        let at_pace = self.leader.seconds_to(target).filter(|&seconds| seconds > MIN_WINDOW)?;
        self.rival.take_if(|rival| rival.is_outdated(&self.leader));
        if self.rival.as_ref().map_or(led < self.next_rival, |rival| rival.generation() >= target)
            || self.leader.is_burning_down() && self.leader.wanted_threads
        {
            return None;
        }
        // A run in long stages is taken to go on for as long again.
        let is_open_ended = is_staged && *target >= self.generation() + LONG_STAGE;
        let to_target = at_pace * self.leader.slowdown_to(target);
        let to_end = if is_open_ended { to_target.max(led) } else { to_target };
        let start_cost = match self.rival {
            Some(_) => 0.0,
            None => self.start_cost().filter(|cost| to_end >= MIN_RUN_PER_START * cost)?,
        };
        let is_brief = !is_open_ended && *target < self.generation() + MIN_GENERATIONS_TO_LEARN;
        if leader == EngineKind::Tile && is_brief && start_cost > SMALL_START {
            return None;
        }
        let has_idle_core = self.cores() > 1 && !self.leader.wanted_threads;
        let is_promising = (self.rival.as_ref())
            .is_some_and(|rival| rival.is_promising(&self.leader, target, at_pace));
        Some(Outlook { leader, to_target, to_end, has_idle_core, start_cost, is_promising })
    }

    fn cores(&mut self) -> usize {
        *self.cores.get_or_insert_with(|| cores::count(self.settings.resources.threads))
    }

    /// The seconds that it would take to start a rival, if there is room for one.
    fn start_cost(&mut self) -> Option<f64> {
        if self.leader.kind == EngineKind::Hash {
            // Counting its squares takes a snapshot, so it is done seldom.
            self.next_rival = RIVAL_SPACING * self.schedule.led;
        }
        let squares = self.leader.engine.squares();
        self.has_room_for_both(squares).then_some((squares + 1.0) * SECONDS_PER_SQUARE)
    }

    /// HashLife may take all the memory, so beside it the tiles must be few.
    fn has_room_for_both(&self, squares: f64) -> bool {
        let Settings { rule, resources, .. } = &self.settings;
        squares * (bytes_per_square(rule) as f64) < resources.max_memory as f64 / 4.0
    }

    fn drop_rival(&mut self) {
        (self.rival, self.next_rival) = (None, RIVAL_SPACING * self.schedule.led);
    }

    /// Takes a turn, and gives the leader's outcome.
    fn take(&mut self, turn: Turn, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        let (settings, clock) = (self.settings, self.settings.resources.clock);
        let (Turn::Leader(seconds) | Turn::Rival(seconds) | Turn::Race(seconds)) = turn;
        if let Turn::Leader(_) = turn {
            self.schedule.led += self.leader.run(target, seconds, &settings, stop)?;
            return Ok(());
        }
        let before = clock();
        let mut rival = self.rival.take().unwrap_or_else(|| Rival::new(&self.leader));
        let [outcome, rivals_outcome] = if let Turn::Race(_) = turn {
            let cores = self.cores();
            let outcomes = rival.race(&mut self.leader, target, (seconds, cores), &settings, stop);
            self.schedule.led += (clock() - before).as_secs_f64();
            self.cores = Some(if outcomes.is_some() { cores } else { 1 });
            outcomes.unwrap_or([Ok(()), Ok(())])
        } else {
            let outcome = rival.run(target, seconds, &settings, stop);
            self.schedule.waited += (clock() - before).as_secs_f64();
            [Ok(()), outcome]
        };
        match rivals_outcome {
            Ok(()) => self.rival = Some(rival),
            Err(_) => self.drop_rival(),
        }
        outcome
    }

    /// Lets the rival take over if it has won, and drops it if the two no longer fit the memory.
    fn review_rival(&mut self, target: &BigUint) {
        let Some(mut rival) = self.rival.take() else { return };
        let is_winning = rival.generation() == target || rival.beats(&self.leader);
        let has_won = is_winning && rival.generation() <= target && self.generation() < target;
        if let Some(timed) = rival.timed.take_if(|_| has_won) {
            return self.hand_over(timed);
        }
        let tiles_lead = self.leader.kind == EngineKind::Tile;
        let tiles = if tiles_lead { Some(&self.leader) } else { rival.timed.as_ref() };
        if tiles.is_none_or(|tiles| self.has_room_for_both(tiles.engine.squares())) {
            self.rival = Some(rival);
        } else {
            self.drop_rival();
        }
    }

    fn hand_over(&mut self, timed: Timed) {
        self.next_rival = schedule::first_rival(timed.kind);
        (self.leader, self.schedule) = (timed, Schedule::default());
    }

    /// The leader has failed, and makes room for the other engine.
    fn fall_back(&mut self, error: EngineError) -> Result<(), EngineError> {
        (self.is_final, self.rival) = (true, None);
        let (cells, generation) = (self.snapshot(), self.generation().clone());
        self.leader.engine = Box::new(Failed {
            cells: cells.clone(),
            rule: self.settings.rule,
            generation: generation.clone(),
            error: error.clone(),
        });
        let rival = Timed::new(self.leader.other_kind(), &cells, &generation, self.settings);
        self.hand_over(rival.map_err(|_| error)?);
        Ok(())
    }
}

impl Engine for Auto {
    fn advance(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        let turn = self.next_turn(target);
        match self.take(turn, target, stop) {
            Ok(()) => self.review_rival(target),
            Err(error) if self.is_final => return Err(error),
            Err(error) => self.fall_back(error)?,
        }
        Ok(())
    }

    fn generation(&self) -> &BigUint {
        self.leader.engine.generation()
    }

    fn generation_estimate(&self) -> BigUint {
        self.leader.engine.generation_estimate()
    }

    fn snapshot(&self) -> Layers {
        self.leader.engine.snapshot()
    }

    fn population(&mut self) -> BigUint {
        self.leader.engine.population()
    }
}
