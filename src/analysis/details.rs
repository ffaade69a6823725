//! What a periodic pattern is like, worked out from all its phases.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::answer::{Details, Oscillation};
use super::object::{MAX_CELLS, bounds, widened};
use super::subject::{Halt, Subject};
use super::sweep::{Position, visit_stencils};
use super::symmetry::{self, Isometry};
use crate::geometry::{Bounds, Cell, Point};
use crate::rule::{State, Table};

/// What a cell of a phase takes, with its share of what is worked out from it.
const BYTES_PER_CELL: usize = 24;

/// The work on one phase takes the memory of so many.
const WORKING_PHASES: usize = 4;

/// Cells row by row.
type Phase = Vec<(Cell, State)>;

/// The generations of one period, and the first of the next.
pub(super) struct AllPhases {
    generations: Vec<Phase>,
}

impl AllPhases {
    /// Gives `None` past the memory limit, or past [`MAX_CELLS`] unless details were asked for.
    pub(super) fn of(subject: &mut Subject, period: u64) -> Result<Option<Self>, Halt> {
        let Ok(population) = usize::try_from(subject.start().pattern().population()) else {
            return Ok(None);
        };
        let mut room = subject
            .room_for(BYTES_PER_CELL)
            .saturating_sub(population.saturating_mul(WORKING_PHASES));
        if !subject.question.wants_details {
            room = room.min(population.saturating_add(MAX_CELLS));
        }
        if population.saturating_mul(period as usize) / 2 > room {
            return Ok(None);
        }
        let (mut simulation, mut generations) = (subject.watched_simulation(), Vec::new());
        for generation in 0..=period {
            subject.advance(&mut simulation, generation)?;
            let Some(cells) = subject.compared(simulation.cells()).cells(room) else {
                return Ok(None);
            };
            room -= cells.len();
            generations.push(cells);
        }
        Ok(Some(Self { generations }))
    }

    fn period(&self) -> &[Phase] {
        &self.generations[..self.generations.len() - 1]
    }

    /// The cells of each phase, without their states.
    pub(super) fn cells(&self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        self.period().iter().map(|phase| phase.iter().map(|cell| cell.0))
    }

    /// `is_free` says that no edge or wall helps it to repeat.
    pub(super) fn details(&self, subject: &Subject, shift: Position, is_free: bool) -> Details {
        let changes = self.generations.windows(2).map(|pair| changed(&pair[0], &pair[1]).len());
        let (rule, used) = (&subject.start().rule, is_free.then(|| self.neighbourhoods()));
        let is_oscillator =
            shift == (0, 0) && self.period().iter().any(|phase| *phase != self.generations[0]);
        let populations = || self.period().iter().map(|phase| phase.len() as u64);
        Details {
            changes: changes.sum::<usize>() as u64,
            population_min: populations().min().unwrap_or(0),
            population_max: populations().max().unwrap_or(0),
            modulus: is_free.then(|| self.modulus(subject)),
            symmetry: is_free.then(|| self.symmetry(subject)),
            rules: used.and_then(|used| rule.range(&used)),
            isotropic_rules: used.and_then(|used| rule.isotropic_range(&used)),
            oscillation: is_oscillator.then(|| self.oscillation(subject)).flatten(),
        }
    }

    /// Those that occur in some phase.
    fn neighbourhoods(&self) -> Table {
        let mut is_used = [false; 512];
        for phase in self.cells() {
            let mut cells = Vec::from_iter(phase.map(|cell| (widened(cell), ())));
            cells.sort_unstable();
            visit_stencils(&cells, |block| is_used[usize::from(block.neighbourhood)] = true);
        }
        Table::from_fn(|block| is_used[usize::from(block)])
    }

    fn oscillation(&self, subject: &Subject) -> Option<Oscillation> {
        let area = bounds(self.cells().flatten().map(widened))?;
        let envelope = Bounds::new(Point::new(area.left, area.top), area.width(), area.height());
        let count = |(period, cells): (u64, Vec<Cell>)| (period, cells.len() as u64);
        let cells_by_period = BTreeMap::from_iter(self.cells_by_period().into_iter().map(count));
        Some(Oscillation {
            rotor: cells_by_period.range(2..).map(|(_, count)| count).sum(),
            stator: cells_by_period.get(&1).copied().unwrap_or(0),
            envelope: subject.in_document(envelope),
            cells_by_period,
        })
    }

    /// The cells that ever live, by their own least periods. The pattern must not move.
    ///
    /// A cell's period has the prime q once for each power of q such that the cell does not repeat
    /// in the whole period divided by that power.
    pub(super) fn cells_by_period(&self) -> BTreeMap<u64, Vec<Cell>> {
        let phases = self.period();
        let mut periods = FxHashMap::from_iter(phases[0].iter().map(|&(cell, _)| (cell, 1)));
        let mut unfactored = phases.len();
        for prime in 2..=phases.len() {
            let mut wait = phases.len();
            while unfactored.is_multiple_of(prime) {
                (unfactored, wait) = (unfactored / prime, wait / prime);
                let pairs = phases.iter().zip(&phases[wait..]);
                for cell in FxHashSet::from_iter(pairs.flat_map(|(a, b)| changed(a, b))) {
                    *periods.entry(cell).or_insert(1) *= prime as u64;
                }
            }
        }
        let mut by_period = BTreeMap::<_, Vec<_>>::new();
        periods
            .into_iter()
            .for_each(|(cell, period)| by_period.entry(period).or_default().push(cell));
        by_period
    }

    /// The symmetries of the rule that make the first phase into this one.
    fn likenesses(&self, phase: usize, subject: &Subject) -> Vec<Isometry> {
        let image = |phase: usize, symmetry: Isometry| {
            symmetry
                .image(self.generations[phase].iter().map(|&(cell, state)| (widened(cell), state)))
        };
        let (wanted, mut symmetries) =
            (image(phase, Isometry::default()), subject.symmetries().to_vec());
        symmetries.retain(|&symmetry| {
            self.generations[0].len() == wanted.len() && image(0, symmetry) == wanted
        });
        symmetries
    }

    /// A symmetry has order two, three, four or six, so the mod is the period divided by that.
    fn modulus(&self, subject: &Subject) -> u64 {
        let period = self.period().len() as u64;
        ([6, 4, 3, 2].into_iter())
            .filter(|turns| period.is_multiple_of(turns * subject.rule_period()))
            .map(|turns| period / turns)
            .find(|&phase| !self.likenesses(phase as usize, subject).is_empty())
            .unwrap_or(period)
    }

    fn symmetry(&self, subject: &Subject) -> &'static str {
        let area = bounds(self.generations[0].iter().map(|cell| widened(cell.0)));
        let size = area.map_or((1, 1), |area| (area.width(), area.height()));
        symmetry::name(&self.likenesses(0, subject), size, subject.start().rule.is_hexagonal())
    }
}

/// The cells whose state differs between two phases.
fn changed(before: &Phase, after: &Phase) -> Vec<Cell> {
    let mut both = [&before[..], after].concat();
    both.sort_by_key(|&((x, y), _)| (y, x));
    let has_changed = |same: &&[(Cell, State)]| same.len() == 1 || same[0].1 != same[1].1;
    both.chunk_by(|a, b| a.0 == b.0).filter(has_changed).map(|same| same[0].0).collect()
}
