//! One thread's walk through the tree of choices.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use super::encoding::Encoding;
use super::memo::{Key, Memo, Span};
use super::network::Literal;
use super::trail::Trail;
use crate::rule::State;
use crate::solve::grid::Grid;
use crate::solve::method::{Monitor, Outcome, Resources};
use crate::solve::pool::{Pool, scatter};

/// The decisions between two looks at the other threads and the monitor.
const POLL: u64 = 1 << 10;
/// A part of the search with fewer decisions is quicker to repeat than to remember.
const WORTH_A_MEMO: u64 = 8;

/// What the threads share.
pub struct Search<'a> {
    encoding: &'a Encoding,
    /// The bits to decide, each as the literal to try first.
    order: Vec<Literal>,
    /// The first bits, whose values say which shard has a solution.
    dealt: Vec<Literal>,
    /// For each literal, the cells of the first generation that it fills.
    fills: Vec<i64>,
    cells: i64,
    resources: &'a Resources,
    monitor: &'a dyn Monitor<[State]>,
}

impl<'a> Search<'a> {
    pub fn new(
        grid: &Grid,
        encoding: &'a Encoding,
        order: Vec<Literal>,
        resources: &'a Resources,
        monitor: &'a dyn Monitor<[State]>,
    ) -> Self {
        let mut fills = vec![0; encoding.network.uses.len()];
        for &cell in &grid.generations[0] {
            fills[encoding.reached(cell, 1).index()] += 1;
        }
        let dealt =
            order.iter().copied().take(96 + 4 * resources.shard.count.ilog2() as usize).collect();
        let is_empty_first = |literal: Literal| match resources.seed {
            // Empty cells lead to small solutions, but a ship is met sooner among full ones.
            0 => !grid.is_moving() && *monitor.population().start() <= 1,
            seed => scatter([seed, literal.index() as u64]).is_multiple_of(2),
        };
        let order = order.into_iter().map(|it| it.negated_if(is_empty_first(it))).collect();
        let cells = grid.generations[0].len() as i64;
        Self { encoding, order, dealt, fills, cells, resources, monitor }
    }

    /// The populations that are still possible once these literals are true.
    fn narrowed(&self, population: Span, literals: &[Literal]) -> Span {
        literals.iter().fold(population, |Span { least, most }, &literal| Span {
            least: least + self.fills[literal.index()],
            most: most - self.fills[(!literal).index()],
        })
    }

    fn wanted(&self) -> Span {
        let (least, most) = self.monitor.population().into_inner();
        let [least, most] = [least, most].map(|end| end.min(self.cells as usize + 1) as i64);
        Span { least, most }
    }
}

/// A bit that had no implied value.
struct Decision {
    /// In the order.
    place: usize,
    chosen: Literal,
    is_other_left: bool,
    /// The length of the trail and the possible populations, before the choice.
    length: usize,
    population: Span,
    /// Bounds on the populations of the solutions so far, wanted or not.
    found: Span,
    key: Option<Key>,
    /// The decisions that came before it.
    number: u64,
}

pub struct Walker<'a> {
    search: &'a Search<'a>,
    pool: &'a Pool<Vec<Literal>>,
    trail: Trail<'a>,
    memo: Memo<'a>,
    /// The choices that make the job, and those made since.
    job: Vec<Literal>,
    decisions: Vec<Decision>,
    decided: u64,
    wanted: Span,
}

impl<'a> Walker<'a> {
    pub fn new(
        search: &'a Search,
        pool: &'a Pool<Vec<Literal>>,
        trail: Trail<'a>,
        memo: Memo<'a>,
    ) -> Self {
        let (job, decisions, wanted) = (Vec::new(), Vec::new(), search.wanted());
        Self { search, pool, trail, memo, job, decisions, decided: 0, wanted }
    }

    /// Searches all that follows from some choices.
    pub fn work(&mut self, job: Vec<Literal>) -> ControlFlow<Outcome> {
        let length = self.trail.literals().len();
        let mut is_open = job.iter().all(|&choice| self.trail.assume(choice));
        self.job = job;
        while is_open {
            let found = self.descend()?;
            is_open = self.backtrack(found);
        }
        self.trail.truncate(length);
        Continue(())
    }

    /// Makes first choices until none is needed. Returns bounds on the solutions at that point.
    fn descend(&mut self) -> ControlFlow<Outcome, Span> {
        let search = self.search;
        loop {
            let (last, length, population) = match self.decisions.last() {
                Some(last) => (Some(last.place), last.length, last.population),
                None => (None, 0, Span { least: 0, most: search.cells }),
            };
            let population = search.narrowed(population, &self.trail.literals()[length..]);
            let mut place = last.unwrap_or(0);
            while search.order.get(place).is_some_and(|&literal| self.trail.is_known(literal)) {
                place += 1;
            }
            let is_dealt_now =
                last.is_none_or(|it| it < search.dealt.len()) && place >= search.dealt.len();
            if !population.meets(self.wanted) || is_dealt_now && !self.is_in_shard() {
                return Continue(population);
            }
            let Some(&chosen) = search.order.get(place) else {
                let states = search.encoding.states(&self.trail);
                search.monitor.found(&states).map_break(|()| Outcome::Stopped)?;
                self.wanted = search.wanted();
                return Continue(population);
            };
            let key = self.memo.key(place, &self.trail);
            let known = key.and_then(|key| self.memo.get(key)).map(|it| it.moved(population.least));
            if let Some(found) = known.filter(|found| !found.meets(self.wanted)) {
                return Continue(found);
            }

            let (length, found, number) = (self.trail.literals().len(), Span::EMPTY, self.decided);
            let is_other_left = true;
            let decision =
                Decision { place, chosen, is_other_left, length, population, found, key, number };
            self.decisions.push(decision);
            self.decided += 1;
            if self.decided.is_multiple_of(POLL) {
                self.poll()?;
            }
            if !self.trail.assume(chosen) {
                return Continue(Span::EMPTY);
            }
        }
    }

    /// Goes back to the last decision whose other choice holds, and says whether there was one.
    fn backtrack(&mut self, mut found: Span) -> bool {
        while let Some(decision) = self.decisions.last_mut() {
            decision.found = decision.found.union(found);
            if mem::take(&mut decision.is_other_left) {
                self.trail.truncate(decision.length);
                decision.chosen = !decision.chosen;
                if self.trail.assume(decision.chosen) {
                    return true;
                }
            }
            found = decision.found;
            if let Some(key) =
                decision.key.filter(|_| self.decided - decision.number >= WORTH_A_MEMO)
            {
                self.memo.insert(key, found.moved(-decision.population.least));
            }
            self.decisions.pop();
        }
        false
    }

    fn is_in_shard(&self) -> bool {
        let values = self.search.dealt.iter().map(|&literal| self.trail.is_true(literal).into());
        let shard = self.search.resources.shard;
        scatter(values) % shard.count == shard.index
    }

    fn poll(&mut self) -> ControlFlow<Outcome> {
        let monitor = self.search.monitor;
        monitor.worked(POLL);
        self.wanted = self.search.wanted();
        if monitor.is_stopped() {
            return Break(Outcome::Stopped);
        }
        if self.pool.wants_job()? {
            self.share();
        }
        Continue(())
    }

    /// Gives away the earliest choice that is left, which has the most work.
    fn share(&mut self) {
        let mut job = self.job.clone();
        for decision in &mut self.decisions {
            if mem::take(&mut decision.is_other_left) {
                decision.found = decision.population;
                job.push(!decision.chosen);
                return self.pool.give(job);
            }
            job.push(decision.chosen);
        }
    }
}
