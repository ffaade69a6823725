//! Chooses between tiles and HashLife by measuring, and can change its mind.
//!
//! One engine leads. The other, its `rival`, gets a copy of the pattern and some of the time, and
//! takes over once it is ahead and faster. The `ledger` keeps what that costs small.
//!
//! HashLife may lag for most of a run, and then finish at a stroke when the pattern has come round.
//! So while tiles lead, it races them on a core of its own if there is one, and its `curve` says
//! whether it has earned more time or less.

mod curve;
mod ledger;
mod rival;
mod runner;
mod stuck;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use super::lookup::fits_kernel;
use super::tile::bytes_per_square;
use super::{Engine, EngineError, EngineKind, Settings, Stop};
use crate::cores;
use crate::pattern::Layers;
use ledger::{Ledger, Outlook, Prospect, Turn};
use rival::{Rival, Start};
use runner::{MIN_WINDOW, Runner};
use stuck::Stuck;

/// In generations: a stage that HashLife could take in a few steps.
const LONG_STAGE: u32 = 64;

/// In fewer generations, HashLife seldom learns enough to make up for any but a small start.
const MIN_GENERATIONS_TO_LEARN: u32 = 2048;
const SMALL_START: f64 = 0.001;

/// In seconds. A rival that comes later than this starts from a snapshot, and not from the first cells.
const EARLY: f64 = 0.005;

/// About the seconds that it takes to move 64x64 cells to an engine and step them a few times.
const SECONDS_PER_SQUARE: f64 = 6e-6;

/// A rival is started only if the rest of the run is so many times as long as that takes.
const MIN_RUN_PER_START: f64 = 4.0;

/// After a rival has come to nothing, the leader's time grows so many times before the next.
const RIVAL_SPACING: f64 = 2.5;

pub(super) struct Auto {
    leader: Runner,
    rival: Option<Rival>,
    settings: Settings,
    ledger: Ledger,
    /// The first cells, which spare an early rival a snapshot.
    start: Option<Start>,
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
        let start = |kind| Runner::new(kind, cells, &generation, settings);
        let has_choice = EngineKind::Hash.check(&settings.rule, settings.topology).is_ok();
        // Tiles start at once, unless they would have to spell out a highly repetitive tree. A rule
        // that does not fit the kernel is so dear for each cell that remembering pays from the start.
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
        let keeps_start = has_choice
            && leader.kind == EngineKind::Tile
            && cells.bytes() < settings.resources.max_memory / 16;
        let next_rival = ledger::first_rival(leader.kind);
        Ok(Self {
            leader,
            rival: None,
            settings,
            ledger: Ledger::default(),
            start: keeps_start.then(|| (cells.clone(), generation)),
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
        self.start.take_if(|_| self.ledger.led > EARLY);
        let turn = match self.outlook(target) {
            None => self.ledger.leaders_turn(),
            Some(outlook) if self.leader.kind == EngineKind::Tile => {
                self.ledger.turn_while_tiles_lead(outlook)
            }
            Some(outlook) => self.ledger.turn_while_hashlife_leads(outlook),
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
        let (led, tiles_lead) = (self.ledger.led, self.leader.kind == EngineKind::Tile);
        let is_staged = target > self.first_target.get_or_insert_with(|| target.clone());
        let to_target = self.leader.seconds_to(target).filter(|&seconds| seconds > MIN_WINDOW)?;
        self.rival.take_if(|rival| rival.is_outdated(&self.leader.standing(), led));
        if self.rival.as_ref().map_or(led < self.next_rival, |rival| rival.generation() >= target) {
            return None;
        }
        // A run in long stages is taken to go on for as long again.
        let is_open_ended = is_staged && *target >= self.generation() + LONG_STAGE;
        let to_target = self.ledger.on_all_cores(to_target);
        let slowdown = self.leader.slowdown_to(target);
        let prospect = (self.rival.as_ref()).map_or(Prospect::Unknown, |rival| {
            rival.prospect(&self.leader, target, to_target, slowdown)
        });
        let to_target = to_target * slowdown;
        let to_end = if is_open_ended { to_target.max(led) } else { to_target };
        let start_cost = match self.rival {
            Some(_) => 0.0,
            None => self.start_cost().filter(|cost| to_end >= MIN_RUN_PER_START * cost)?,
        };
        let is_brief = !is_open_ended && *target < self.generation() + MIN_GENERATIONS_TO_LEARN;
        if tiles_lead && is_brief && start_cost > SMALL_START {
            return None;
        }
        let cores =
            *self.cores.get_or_insert_with(|| cores::count(self.settings.resources.threads));
        let Runner { wanted_threads: needs_core, is_burning_down, .. } = self.leader;
        Some(Outlook {
            to_target,
            to_end,
            cores,
            needs_core,
            is_burning_down,
            start_cost,
            prospect,
        })
    }

    /// The seconds that it would take to start a rival, if there is room for one.
    fn start_cost(&mut self) -> Option<f64> {
        if self.leader.kind == EngineKind::Hash {
            // Counting its squares takes a snapshot, so it is done seldom.
            self.next_rival = RIVAL_SPACING * self.ledger.led;
        }
        let squares = self.leader.engine.squares();
        let to_move = self.start.as_ref().map_or(squares, |_| self.leader.first_squares());
        self.has_room_for_both(squares).then_some((to_move + 1.0) * SECONDS_PER_SQUARE)
    }

    /// HashLife may take all the memory, so beside it the tiles must be few.
    fn has_room_for_both(&self, squares: f64) -> bool {
        let Settings { rule, resources, .. } = &self.settings;
        squares * (bytes_per_square(rule) as f64) < resources.max_memory as f64 / 4.0
    }

    fn take_rival(&mut self) -> Rival {
        self.rival.take().unwrap_or_else(|| {
            let clock = self.settings.resources.clock;
            let before = clock();
            let start =
                self.start.take().unwrap_or_else(|| (self.snapshot(), self.generation().clone()));
            self.ledger.waited += (clock() - before).as_secs_f64();
            Rival::new(&self.leader, self.ledger.led, start)
        })
    }

    fn drop_rival(&mut self) {
        (self.rival, self.next_rival) = (None, RIVAL_SPACING * self.ledger.led);
    }

    /// Takes a turn, and gives the leader's outcome.
    fn take(&mut self, turn: Turn, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        let (settings, clock) = (self.settings, self.settings.resources.clock);
        let (Turn::Leader(seconds) | Turn::Rival(seconds) | Turn::Race(seconds)) = turn;
        if let Turn::Leader(_) = turn {
            self.ledger.note_lead(self.leader.run(target, seconds, &settings, stop)?);
            return Ok(());
        }
        let (mut rival, cores) = (self.take_rival(), self.cores.unwrap_or(1));
        let before = clock();
        let [outcome, rivals_outcome] = if let Turn::Race(_) = turn {
            let outcomes = rival.race(&mut self.leader, target, (seconds, cores), &settings, stop);
            let taken = (clock() - before).as_secs_f64();
            self.ledger.note_race(taken, cores, self.leader.wanted_threads);
            self.cores = Some(if outcomes.is_some() { cores } else { 1 });
            outcomes.unwrap_or([Ok(()), Ok(())])
        } else {
            let outcome =
                rival.run(&self.leader.standing().into(), target, seconds, &settings, stop);
            self.ledger.waited += (clock() - before).as_secs_f64();
            [Ok(()), outcome]
        };
        match rivals_outcome {
            Ok(()) => self.rival = Some(rival),
            Err(_) => self.drop_rival(),
        }
        outcome
    }

    /// Lets the rival take over if it has won, and drops it if the two no longer fit the memory.
    fn judge(&mut self, target: &BigUint) {
        let Some(mut rival) = self.rival.take() else { return };
        let is_winning = rival.generation() == target || rival.beats(&self.leader.standing());
        let has_won = is_winning && rival.generation() <= target && self.generation() < target;
        if let Some(runner) = rival.runner.take_if(|_| has_won) {
            return self.hand_over(runner);
        }
        let tiles_lead = self.leader.kind == EngineKind::Tile;
        let tiles = if tiles_lead { Some(&self.leader) } else { rival.runner.as_ref() };
        if tiles.is_none_or(|tiles| self.has_room_for_both(tiles.engine.squares())) {
            self.rival = Some(rival);
        } else {
            self.drop_rival();
        }
    }

    fn hand_over(&mut self, runner: Runner) {
        self.next_rival = ledger::first_rival(runner.kind);
        (self.leader, self.ledger) = (runner, Ledger::default());
    }

    /// The leader has failed, and makes room for the other engine.
    fn fall_back(&mut self, error: EngineError) -> Result<(), EngineError> {
        (self.is_final, self.rival, self.start) = (true, None, None);
        let (cells, generation) = (self.snapshot(), self.generation().clone());
        self.leader.engine = Box::new(Stuck {
            cells: cells.clone(),
            rule: self.settings.rule,
            generation: generation.clone(),
            error: error.clone(),
        });
        let rival = Runner::new(self.leader.rival(), &cells, &generation, self.settings);
        self.hand_over(rival.map_err(|_| error)?);
        Ok(())
    }
}

impl Engine for Auto {
    fn advance(&mut self, target: &BigUint, stop: Stop) -> Result<(), EngineError> {
        let turn = self.next_turn(target);
        match self.take(turn, target, stop) {
            Ok(()) => self.judge(target),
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
