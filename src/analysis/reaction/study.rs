//! A pattern whose objects can be followed, and the questions that are put to the rest of `analysis`.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::error::ObjectError;
use crate::analysis::encounters::Interval;
use crate::analysis::object::{MAX_CELLS, Object, Orbit, normalised, positions};
use crate::analysis::subject::Subject;
use crate::analysis::sweep::Tables;
use crate::analysis::{Identity, LocatedObject, Question, Report, examine, marks, meeting};
use crate::engine::{EngineError, Limits, RunError};
use crate::pattern::{Document, Pattern};

/// Generations and positions are the subject's.
pub(super) struct Study<'a> {
    pub subject: Subject<'a>,
    pub tables: Tables,
    limits: &'a Limits,
}

/// What `identify` makes of a pattern.
pub(super) struct Ending {
    pub identity: Identity,
    /// The first at which it has settled, or else the last that is known.
    pub generation: u64,
    /// If it has settled.
    pub objects: Option<Vec<Object>>,
}

impl<'a> Study<'a> {
    /// The question must stop when the limits are cancelled.
    pub(super) fn new(
        document: &Document,
        question: Question<'a>,
        limits: &'a Limits,
    ) -> Result<Self, ObjectError> {
        if marks::has_walls(document) {
            return Err(ObjectError::Walls);
        }
        let live = marks::removed(document);
        let subject = Subject::new(&live, question.objects(true), limits.resources);
        let tables = subject.tables().ok_or(ObjectError::Rule(document.rule))?;
        if subject.has_census() {
            Ok(Self { subject, tables, limits })
        } else {
            Err(ObjectError::Board)
        }
    }

    pub(super) fn ending(&self) -> Result<Ending, RunError> {
        let Report { identity, objects } =
            examine(self.subject.start(), self.subject.question, self.limits)?;
        let age = |at: &BigUint| (at - self.subject.absolute(0)).to_u64().unwrap_or(u64::MAX);
        let (generation, has_settled) = match &identity {
            Identity::Periodic(_) => (0, true),
            Identity::Dies { settles_at } | Identity::Settles { settles_at, .. } => {
                (age(settles_at), true)
            }
            Identity::Cycles { settles_at, period, .. } => (age(settles_at) + period, false),
            Identity::Grows { observed_until, .. }
            | Identity::Undetermined { observed_until, .. } => (age(observed_until), false),
        };
        let object = |located: &LocatedObject| {
            let (corner, cells) = normalised(&positions(&located.pattern(), MAX_CELLS)?)?;
            let (epoch, room) = (generation as i64, Orbit::room(&self.subject));
            let orbit = Orbit::find(&cells, epoch, u64::MAX, room, &self.subject)?.into();
            Some(Object { orbit, corner, epoch })
        };
        let objects = objects.filter(|_| has_settled);
        let objects = objects.and_then(|objects| objects.iter().map(object).collect());
        Ok(Ending { identity, generation, objects })
    }

    /// What these cells of generation `from` are in generation `to`.
    pub(super) fn run(&self, cells: &Pattern, from: u64, to: u64) -> Result<Pattern, RunError> {
        let (rule, generation) = (self.subject.start().rule, self.subject.absolute(from));
        let document = Document { generation, ..Document::new(cells.clone(), rule) };
        Ok(document.advanced(to - from, self.limits)?.pattern().clone())
    }

    /// Whether any of the objects touch or affect each other in that time.
    pub(super) fn meet(&self, objects: &[Object], time: Interval) -> bool {
        meeting::find(objects, &self.tables, time, &|| self.limits.is_cancelled()).is_some()
    }

    /// The first generation from 0 to `last` in which they meet.
    pub(super) fn first_meeting(&self, objects: &[Object], last: i64) -> Option<i64> {
        least(last, |generation| self.meet(objects, 0..=generation))
    }

    /// The last of so many generations before 0 in which they meet.
    pub(super) fn last_meeting(&self, objects: &[Object], generations: i64) -> Option<i64> {
        least(generations, |back| back > 0 && self.meet(objects, -back..=-1)).map(|back| -back)
    }

    /// What was found after the work was cancelled is void.
    pub(super) fn check_cancelled(&self) -> Result<(), RunError> {
        let error =
            RunError { generation: self.subject.absolute(0), cause: EngineError::Cancelled };
        if self.limits.is_cancelled() { Err(error) } else { Ok(()) }
    }
}

/// Bisects for the least number from 0 to `high` that passes, where all above it do too.
fn least(mut high: i64, passes: impl Fn(i64) -> bool) -> Option<i64> {
    let mut low = passes(high).then_some(0)?;
    while low < high {
        let middle = low.midpoint(high);
        if passes(middle) { high = middle } else { low = middle + 1 }
    }
    Some(high)
}
