//! Runs a search on other threads, while the caller's hands on solutions and asks whether to stop.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::answer::{Answer, Solution, Unfinished};
use super::collector::{Collector, Halt, Status};
use super::error::SolveError;
use super::kind::{self, Case, InBox};
use super::method::{Resources, Shard};
use super::problem::{Listing, Problem};
use super::{choice, sat};
use crate::engine::{Limits, cores};

/// How often the caller is asked whether to stop.
const INTERVAL: Duration = Duration::from_millis(10);

/// The solutions that may wait for the caller.
const BACKLOG: usize = 64;

/// What a solution takes beside its cells, in a list that grows by doubling.
const BYTES_PER_SOLUTION: usize = 1000;

pub(crate) enum Event {
    Found(Box<Solution>),
    Working(Status),
}

impl Problem {
    /// Searches until the problem is answered, or `limits` stop it.
    pub fn solve(&self, limits: &Limits) -> Result<Answer, SolveError> {
        let memory = limits.resources.max_memory;
        let kept = if self.listing == Listing::All { memory / 2 } else { 0 };
        let (mut solutions, mut bytes) = (Vec::new(), 0);
        let answer = self.solve_with(&limits.lowered_to(memory - kept), &mut |event| {
            if let Event::Found(solution) = event {
                bytes += BYTES_PER_SOLUTION + solution.document.cells.bytes();
                solutions.push(*solution);
            }
            match bytes > kept && self.listing == Listing::All {
                true => ControlFlow::Break(Unfinished::OutOfMemory),
                false => ControlFlow::Continue(()),
            }
        })?;
        Ok(Answer { solutions, ..answer })
    }

    /// Hands on each solution, and keeps none. After a break, those on their way still come.
    pub(crate) fn solve_with(
        &self,
        limits: &Limits,
        listen: &mut dyn FnMut(Event) -> ControlFlow<Unfinished>,
    ) -> Result<Answer, SolveError> {
        if self.best.is_none() || self.listing == Listing::One {
            return self.search(limits, listen);
        }
        // The best population is proved first, and then listed.
        let mut best = None;
        let answer =
            self.clone().listing(Listing::One).search(limits, &mut |event| match event {
                Event::Found(solution) => {
                    best = Some(solution);
                    ControlFlow::Continue(())
                }
                event => listen(event),
            })?;
        let Some((best, population)) = best.zip(answer.best_population) else { return Ok(answer) };
        let mut unfinished = answer.unfinished;
        if unfinished.is_none() {
            let list = self.clone().best(None).population(population..=population);
            let list = list.search(limits, listen)?;
            if list.count > 0 {
                return Ok(Answer { best_population: Some(population), ..list });
            }
            // It was stopped, or the best was met on the way and belongs to another shard.
            unfinished = list.unfinished;
        }
        if self.listing == Listing::All {
            let _is_over = listen(Event::Found(best));
        }
        Ok(Answer { unfinished, ..answer })
    }

    fn search(
        &self,
        limits: &Limits,
        listen: &mut dyn FnMut(Event) -> ControlFlow<Unfinished>,
    ) -> Result<Answer, SolveError> {
        let plan = &kind::plan(self)?;
        choice::check(self, plan)?;
        let memory = limits.resources.max_memory;
        let for_list = if self.listing == Listing::One { 0 } else { memory / 3 };
        let collector = &Collector::new(self, plan, for_list);
        let resources = Resources {
            threads: cores::count(limits.resources.threads),
            memory: memory - for_list,
            seed: self.seed,
            shard: self.shard,
        };
        let mut tell = |event| match listen(event) {
            ControlFlow::Break(reason) => collector.halt(Halt::Unfinished(reason)),
            ControlFlow::Continue(()) => {}
        };
        thread::scope(|scope| {
            let (out, found) = mpsc::sync_channel(BACKLOG);
            let work = move || choice::search(self, plan, resources, collector, &out);
            thread::Builder::new().spawn_scoped(scope, work)?;
            loop {
                if limits.is_cancelled() {
                    collector.halt(Halt::Unfinished(Unfinished::Cancelled));
                }
                match found.recv_timeout(INTERVAL) {
                    Ok(solution) => tell(Event::Found(solution.into())),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok::<_, SolveError>(()),
                }
                tell(Event::Working(collector.status()));
            }
        })?;

        let best_population = self.best.and(collector.status().best_population);
        let findings = std::mem::take(&mut *collector.findings());
        let unfinished = match collector.halted() {
            Some(Halt::Satisfied) => None,
            Some(Halt::Unfinished(reason)) => Some(reason),
            Some(Halt::FailedCheck) | None => return Err(SolveError::FailedCheck),
        };
        findings.best.inspect(|best| tell(Event::Found(collector.solution(best).into())));
        let partial = findings.partial.filter(|_| findings.count == 0 && unfinished.is_some());
        let partial = partial.map(|cells| plan.document(&cells));
        Ok(Answer {
            count: findings.count,
            best_population,
            unfinished,
            solutions: Vec::new(),
            partial,
        })
    }

    /// Writes a problem in a box as DIMACS, with its symmetry and its bounds on the population.
    ///
    /// A line `c cell X Y STATE LITERAL` says when a cell of the first generation is in a state.
    /// X and Y count from the top left of the box.
    pub fn write_cnf(&self, limits: &Limits, out: impl Write) -> Result<(), SolveError> {
        let (case, size) = self.only_case()?;
        let memory = limits.resources.max_memory.checked_sub(size * choice::BYTES_PER_CELL);
        let memory = memory.ok_or(SolveError::OutOfMemory)?;
        let out = &mut BufWriter::new(out);
        writeln!(out, "c {self}")?;
        match case.grid(&|| false) {
            Some(grid) => sat::write_dimacs(&grid, &self.population, memory, out)
                .ok_or(SolveError::OutOfMemory)??,
            None => writeln!(out, "p cnf 0 1\n0")?,
        }
        Ok(out.flush()?)
    }

    /// Refuses what [`Problem::write_cnf`] would, before a file is opened for it.
    pub(crate) fn check_formula(&self) -> Result<(), SolveError> {
        self.only_case().map(drop)
    }

    /// The case that a formula stands for, and its size.
    fn only_case(&self) -> Result<(Box<dyn InBox + '_>, usize), SolveError> {
        if self.is_single || self.best.is_some() || self.shard != Shard::WHOLE {
            let cause = "a formula has no best population, single objects or shards";
            return Err(SolveError::Contradiction(cause));
        }
        let plan = kind::plan(self)?;
        let Ok([Case::Box(case)]) = <[_; 1]>::try_from(plan.cases) else {
            let cause = "a formula needs a box, and for a ship one course, such as (0,-1)c/3";
            return Err(SolveError::Contradiction(cause));
        };
        Ok((case, plan.size))
    }
}
