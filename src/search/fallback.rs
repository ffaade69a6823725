//! The rare soup that the arena cannot decide: `identify` does, within a budget.

use num_traits::ToPrimitive;

use super::report::md5;
use crate::analysis::{self, CensusEntry, Identity, Question};
use crate::engine::{EngineKind, Limits, Resources, Simulation, Stop};
use crate::pattern::{Document, Pattern};

/// `identify` gets this many generations, and then twice as many each time, for as long as the
/// cells born over four generations, times the generation, stay within [`MAX_WORK`].
const FIRST_BUDGET: u64 = 256;
const MAX_WORK: u64 = 20_000_000;
/// By then a mechanism that was cut out of its soup runs steadily again.
const PIECE_GENERATIONS: u64 = 8192;

/// Objects by their code, with their counts.
pub(super) type Objects = Vec<(String, u64)>;

pub(super) struct Fate {
    pub objects: Objects,
    /// `None` if it grows for ever.
    pub settles_at: Option<u64>,
}

pub(super) fn counted(census: Vec<CensusEntry>) -> Objects {
    census.into_iter().map(|entry| (entry.apgcode, entry.count)).collect()
}

pub(super) struct Fallback<'a> {
    pub max_generations: u64,
    pub resources: Resources,
    pub stop: Stop<'a>,
}

impl Fallback<'_> {
    /// `None` for a soup that is unresolved, and also if the work was stopped.
    pub(super) fn fate(&self, soup: &Document) -> Option<Fate> {
        let (generations, late) = self.affordable_generations(soup)?;
        if late.is_some_and(|late| self.has_undetermined_piece(&late)) {
            return None;
        }
        self.fate_within(soup, generations)
    }

    pub(super) fn fate_within(&self, soup: &Document, generations: u64) -> Option<Fate> {
        let (objects, settles_at) = match self.identify(soup, generations)? {
            Identity::Dies { settles_at } => (Vec::new(), settles_at),
            Identity::Periodic(periodic) if periodic.census.is_empty() => {
                (vec![(periodic.apgcode?, 1)], 0u8.into())
            }
            Identity::Periodic(periodic) => (counted(periodic.census), 0u8.into()),
            Identity::Settles { settles_at, census, .. } => (counted(census), settles_at),
            Identity::Cycles { settles_at, period, .. } => {
                let cycle = self.later(soup, settles_at.to_u64()?)?;
                (self.fate_within(&cycle, 4 * period + FIRST_BUDGET)?.objects, settles_at)
            }
            Identity::Grows { period, growth, .. } => {
                let objects =
                    self.growing_objects(&self.later(soup, generations / 2 * 2)?, period, growth)?;
                return Some(Fate { objects, settles_at: None });
            }
            Identity::Undetermined { .. } => return None,
        };
        Some(Fate { objects, settles_at: settles_at.to_u64() })
    }

    fn identify(&self, document: &Document, generations: u64) -> Option<Identity> {
        self.ask(document, Question::within(generations))
    }

    fn ask(&self, document: &Document, question: Question) -> Option<Identity> {
        let watch = |_| (self.stop)();
        let question = question.watched_by(&watch);
        Some(analysis::examine(document, question, &Limits::of(self.resources)).ok()?.identity)
    }

    fn run_to(&self, simulation: &mut Simulation, generation: u64) -> Option<Document> {
        simulation.advance_to(&generation.into(), self.stop).ok()?.then(|| simulation.document())
    }

    fn simulation(&self, document: &Document) -> Simulation {
        Simulation::with_resources(document.clone(), EngineKind::Auto, self.resources)
    }

    /// A later generation, counted as generation 0 unless the rule tells odd ones from even.
    fn later(&self, document: &Document, generation: u64) -> Option<Document> {
        let generation = generation.next_multiple_of(1 + u64::from(document.rule.alternates()));
        Some(Document {
            generation: 0u8.into(),
            ..self.run_to(&mut self.simulation(document), generation)?
        })
    }

    /// The generations that fit [`MAX_WORK`]. If they are more than [`PIECE_GENERATIONS`], it also
    /// gives the pattern at their end, whose pieces are then quicker to identify than the whole.
    fn affordable_generations(&self, soup: &Document) -> Option<(u64, Option<Document>)> {
        let (mut simulation, mut generations) =
            (self.simulation(soup), FIRST_BUDGET.min(self.max_generations));
        loop {
            let late = self.run_to(&mut simulation, generations / 2 * 2)?;
            let later = self.run_to(&mut simulation, generations / 2 * 2 + 4)?;
            let work = later.pattern().without(late.pattern()).population() * generations;
            if generations == self.max_generations || work > MAX_WORK.into() {
                return Some((generations, (generations > PIECE_GENERATIONS).then_some(late)));
            }
            generations = self.max_generations.min(2 * generations);
        }
    }

    /// Whether a piece of it has no answer even alone, as a replicator has not. That is much
    /// quicker to see than that the whole has none.
    fn has_undetermined_piece(&self, late: &Document) -> bool {
        let is_open = |piece| {
            let question = Question::within(PIECE_GENERATIONS).without_long_periods();
            let identity = self.ask(&Document::new(piece, late.rule), question);
            matches!(identity, Some(Identity::Undetermined { .. }))
        };
        let mut pieces = analysis::aperiodic_pieces(late, self.resources).unwrap_or_default();
        // One open piece is enough, and the small ones are the quickest to ask about.
        pieces.sort_by_cached_key(Pattern::population);
        pieces.into_iter().any(is_open)
    }

    /// The pieces that grow, if together they account for the `growth` of the whole in a `period`.
    fn growing_objects(&self, late: &Document, period: u64, growth: u64) -> Option<Objects> {
        let (mut objects, mut rate) = (Objects::new(), 0.0);
        for piece in analysis::aperiodic_pieces(late, self.resources)? {
            let piece = Document::new(piece, late.rule);
            if let Identity::Grows { period, growth, .. } =
                self.identify(&piece, PIECE_GENERATIONS)?
            {
                objects.push((self.growth_code(&piece, period as usize)?, 1));
                rate += growth as f64 / period as f64;
            }
        }
        // The growth of a whole is the least over its phases, which can exceed the sum of theirs.
        let share = rate * period as f64 / growth as f64;
        (0.8..1.001).contains(&share).then_some(objects)
    }

    /// Catagolue's `yl` code, which sums up the changes in population over a period of the growth.
    fn growth_code(&self, piece: &Document, period: usize) -> Option<String> {
        let mut simulation = self.simulation(piece);
        let mut population_at = |age: usize| {
            simulation.advance_to(&(PIECE_GENERATIONS + age as u64).into(), self.stop).ok()?;
            simulation.population().to_i64()
        };
        let populations: Vec<i64> =
            (0..3 * period).map(&mut population_at).collect::<Option<_>>()?;
        let changes = |over: usize| {
            Vec::from_iter(populations.windows(over + 1).map(|run| run[over] - run[0]))
        };
        let gains = changes(period);
        let step = (1..=period).find(|&step| gains[..period] == gains[step..][..period])?;
        let changes = &changes(step)[..period];
        let [sum, squares, cubes] = [1, 2, 3]
            .map(|power| changes.iter().map(|&change| i128::from(change).pow(power)).sum::<i128>());
        Some(format!("yl{period}_{step}_{sum}_{}", md5(&format!("{squares}#{cubes}"))))
    }
}
