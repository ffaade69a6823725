//! Which rows may come next, judged three rows deep.
//!
//! Choosing a row tells what the row a generation earlier must become, and so limits the row
//! below that one, which lies almost a period ahead in the sequence. Each place up to there keeps
//! its candidates, and with each the rows that may lie below it. A candidate must be the result
//! of one of the generation before, with a row that may lie below that; and below it may lie
//! whatever that second row can become. So each new place is one step from an earlier one, and
//! inherits all that was ruled out along the way.

use std::mem;
use std::ops::Range;

use super::rule::RowRule;
use super::sequence::{Phase, Sequence};
use super::set::{Row, RowSet};

/// A look-ahead gives up after this many pairs of rows, and allows them all.
const MAX_PAIRS: u64 = 1 << 22;

#[derive(Clone, Copy)]
struct Candidate<const N: usize> {
    row: Row,
    belows: RowSet<N>,
}

#[derive(Clone, Default)]
struct Place {
    phase: Phase,
    /// In ascending order of rows. A place that is filled has one.
    candidates: Range<usize>,
}

/// The front of a ship, with the candidates for its next rows.
pub struct Front<'a, const N: usize> {
    rule: &'a RowRule<N>,
    sequence: &'a Sequence,
    pub rows: Vec<Row>,
    /// The pairs of rows that were looked at, as a measure of time.
    pub work: u64,
    places: Vec<Place>,
    candidates: Vec<Candidate<N>>,
    /// Empty between steps: what may lie below each row, and the rows that have any.
    belows: Vec<RowSet<N>>,
    reached: Vec<Row>,
}

/// What it takes to remove a row again.
pub struct Undo {
    candidates: Range<usize>,
    length: usize,
}

impl<'a, const N: usize> Front<'a, N> {
    pub fn new(rule: &'a RowRule<N>, sequence: &'a Sequence) -> Self {
        Self {
            rule,
            sequence,
            rows: Vec::new(),
            work: 0,
            places: Vec::new(),
            candidates: Vec::new(),
            belows: vec![RowSet::EMPTY; 1 << rule.width],
            reached: Vec::new(),
        }
    }

    /// The memory that has grown since the start.
    pub fn bytes(&self) -> usize {
        self.candidates.capacity() * size_of::<Candidate<N>>()
    }

    /// Starts from `rows`, with room up to `horizon`. Says whether they can go on.
    pub fn restart(&mut self, rows: &[Row], horizon: usize) -> bool {
        let period = self.sequence.period;
        rows.clone_into(&mut self.rows);
        for place in self.places.len()..horizon + 2 * period {
            self.places.push(Place { phase: self.sequence.phase(place), candidates: 0..0 });
        }
        self.candidates.clear();
        let mut last_period = rows.len() - period..rows.len();
        for place in last_period.clone() {
            self.allow(place, [rows[place]]);
        }
        if self.sequence.shift == period {
            return self.follow_light();
        }
        last_period.all(|place| {
            let limited = place + period - self.places[place].phase.earlier;
            limited < rows.len() || self.limit(limited, rows[place])
        })
    }

    /// The candidates for the next row.
    pub fn candidates(&self) -> Range<usize> {
        self.places[self.rows.len()].candidates.clone()
    }

    pub fn row(&self, candidate: usize) -> Row {
        self.candidates[candidate].row
    }

    /// Adds a row, and says whether the front can go on.
    #[inline]
    pub fn push(&mut self, candidate: usize) -> (bool, Undo) {
        let row = self.row(candidate);
        let place = &mut self.places[self.rows.len()];
        let candidates = mem::replace(&mut place.candidates, candidate..candidate + 1);
        let undo = Undo { candidates, length: self.candidates.len() };
        let limited = self.rows.len() + self.sequence.period - place.phase.earlier;
        self.rows.push(row);
        self.work += 1;
        let is_light = self.sequence.shift == self.sequence.period;
        let goes_on = if is_light {
            self.follow_light()
        } else {
            self.leads_on(self.candidates[candidate]) && self.limit(limited, row)
        };
        (goes_on, undo)
    }

    /// Whether the last row can become one of the candidates a generation later. If not, that
    /// would only show after all choices for the places in between.
    #[inline]
    fn leads_on(&self, Candidate { row, belows }: Candidate<N>) -> bool {
        let (last, period) = (self.rows.len() - 1, self.sequence.period);
        let Phase { later, flips, .. } = self.places[last].phase;
        let Place { phase, candidates } = self.places[last + later].clone();
        let is_result = |result: &Candidate<N>| {
            let result = self.rule.flip(result.row, flips);
            !(belows & self.rule.belows(self.rows[last - period], row, result)).rows().is_empty()
        };
        let has_candidates = later + phase.later < period;
        !has_candidates || self.candidates[candidates].iter().any(is_result)
    }

    pub fn pop(&mut self, undo: Undo) {
        self.rows.pop();
        self.places[self.rows.len()].candidates = undo.candidates;
        self.candidates.truncate(undo.length);
    }

    /// Finds the candidates for `place`, given the `result` of the row above it. Says whether
    /// there are any.
    #[inline]
    fn limit(&mut self, place: usize, result: Row) -> bool {
        let (rule, period) = (self.rule, self.sequence.period);
        let phase = self.places[place].phase;
        let result = rule.flip(result, phase.flips);
        let allowed = rule.belows(self.rows[place - 2 * period], self.rows[place - period], result)
            & self.candidates[self.places[place - period].candidates.start].belows;
        !allowed.rows().is_empty() && self.step(place - phase.earlier, place, allowed)
    }

    /// Keeps for `place` those of `allowed` that the candidates for `earlier` can become.
    fn step(&mut self, earlier: usize, place: usize, allowed: RowSet<N>) -> bool {
        let rule = self.rule;
        let Place { phase, candidates } = self.places[earlier].clone();
        let flip = |row: Row| rule.flip(row, phase.flips);
        let above = self.rows[earlier - self.sequence.period];
        let mut pairs = 0;
        for &Candidate { row, belows } in &self.candidates[candidates] {
            for result in (allowed & rule.results(flip(above), flip(row))).rows() {
                let before = self.belows[result as usize];
                let mut after = before;
                pairs += 1;
                for below in (belows & rule.belows(above, row, flip(result))).rows() {
                    after = after | rule.results(flip(row), flip(below));
                    pairs += 1;
                }
                self.belows[result as usize] = after;
                if before == RowSet::EMPTY && after != RowSet::EMPTY {
                    self.reached.push(result);
                }
            }
            if pairs > MAX_PAIRS {
                break;
            }
        }
        self.work += pairs;
        self.reached.sort_unstable();
        let start = self.candidates.len();
        for row in self.reached.drain(..) {
            let belows = mem::replace(&mut self.belows[row as usize], RowSet::EMPTY);
            self.candidates.push(Candidate { row, belows });
        }
        self.places[place].candidates = start..self.candidates.len();
        if pairs > MAX_PAIRS {
            self.allow(place, allowed.rows());
        }
        self.candidates.len() > start
    }

    /// At the speed of light no result is known before the row that causes it. The first row of
    /// each period is free, each causes the next, and the last must cause the first.
    fn follow_light(&mut self) -> bool {
        let (last, period) = (self.rows.len() - 1, self.sequence.period);
        let phase = self.places[last].phase;
        let block = [2 * period, period, 0].map(|back| self.rows[last - back]);
        let Some(result) = self.rule.result(block) else { return false };
        match self.rows.get(last - period + phase.later) {
            None => self.allow(last + 1, [result]),
            Some(&first) if first == self.rule.flip(result, phase.flips) => {
                self.allow(last + 1, 0..1 << self.rule.width);
            }
            Some(_) => return false,
        }
        true
    }

    fn allow(&mut self, place: usize, rows: impl IntoIterator<Item = Row>) {
        let start = self.candidates.len();
        self.candidates.extend(rows.into_iter().map(|row| Candidate { row, belows: RowSet::ALL }));
        self.places[place].candidates = start..self.candidates.len();
    }
}
