//! What a pattern is, what is in it, and whether it is another.

use life::{Document, Occurrences, Phases, Question, Report, RunError};
use pyo3::prelude::*;

use crate::answers::Class;
use crate::arguments::within;
use crate::errors::{Error, Result, warn};
use crate::pattern::Pattern;
use crate::work::Work;

/// About what an answer of `find` takes in Python.
const BYTES_PER_PLACE: usize = 768;

pub const MAX_GENERATIONS: u64 = 10u64.pow(15);

type Answer<'py> = Bound<'py, PyAny>;

fn checked_generations(max_generations: i128) -> Result<u64> {
    within("max_generations", max_generations, 0..=MAX_GENERATIONS)
}

fn question(max_generations: i128, period: Option<i128>) -> Result<Question<'static>> {
    Ok(match period {
        Some(period) => Question::of_period(within("period", period, 1..=MAX_GENERATIONS)?),
        None => Question::within(checked_generations(max_generations)?),
    })
}

/// The documents of an iterable of patterns.
pub fn documents(patterns: &Bound<PyAny>) -> PyResult<Vec<Document>> {
    patterns.try_iter()?.map(|pattern| Ok(pattern?.cast::<Pattern>()?.get().0.clone())).collect()
}

/// `Pattern.identify` for each of some patterns, in order, on all cores.
#[pyfunction]
#[pyo3(signature = (patterns, *, max_generations = 100000, period = None, details = false, objects = false, threads = None, max_memory = None))]
pub fn identify<'py>(
    patterns: Bound<'py, PyAny>,
    max_generations: i128,
    period: Option<i128>,
    details: bool,
    objects: bool,
    threads: Option<i128>,
    max_memory: Option<i128>,
) -> Result<Vec<Answer<'py>>> {
    let (py, documents) = (patterns.py(), documents(&patterns)?);
    let question = question(max_generations, period)?.details(details).objects(objects);
    let reports = Work::new(threads, max_memory)?
        .run_aside(py, |limits| Ok(life::examine_all(&documents, question, limits)))?;
    let class = Class::named(py, "Identity")?;
    let answer = |(index, report): (usize, std::result::Result<Report, RunError>)| {
        class.of(&report.map_err(|error| Error::from(error).at(format_args!("patterns[{index}]")))?)
    };
    reports.into_iter().enumerate().map(answer).collect()
}

#[pymethods]
impl Pattern {
    /// Say what the pattern is and what becomes of it, with the fields of `life identify --json`.
    ///
    /// With `period`, it tests just that one in a jump, and finds the least that divides it.
    #[pyo3(signature = (*, max_generations = 100000, period = None, details = false, objects = false, threads = None, max_memory = None))]
    fn identify<'py>(
        &self,
        py: Python<'py>,
        max_generations: i128,
        period: Option<i128>,
        details: bool,
        objects: bool,
        threads: Option<i128>,
        max_memory: Option<i128>,
    ) -> Result<Answer<'py>> {
        let question = question(max_generations, period)?.details(details).objects(objects);
        let report = Work::new(threads, max_memory)?
            .run(py, |limits| Ok(life::examine(&self.0, question, limits)?))?;
        Class::named(py, "Identity")?.of(&report)
    }

    /// The objects of a periodic pattern, or those that it settles into, each where it lies then.
    #[pyo3(signature = (*, max_generations = 100000, threads = None, max_memory = None))]
    fn objects(
        &self,
        py: Python,
        max_generations: i128,
        threads: Option<i128>,
        max_memory: Option<i128>,
    ) -> Result<Vec<Self>> {
        let (question, work) =
            (question(max_generations, None)?.objects(true), Work::new(threads, max_memory)?);
        let (objects, kind) = work.run(py, |limits| {
            let report = life::examine(&self.0, question, limits)?;
            Ok((report.object_documents(&self.0)?, report.identity.kind()))
        })?;
        if objects.is_empty() && kind != "dies" {
            warn(
                py,
                [format!("no objects can be told apart in this pattern, whose kind is {kind:?}")],
            )?;
        }
        Ok(objects.into_iter().map(Self).collect())
    }

    /// Say what the pattern's ships do to the rest of it, with the fields of `life react --json`.
    #[pyo3(signature = (*, max_generations = 100000, threads = None, max_memory = None))]
    fn react<'py>(
        &self,
        py: Python<'py>,
        max_generations: i128,
        threads: Option<i128>,
        max_memory: Option<i128>,
    ) -> Result<Answer<'py>> {
        let max_generations = checked_generations(max_generations)?;
        let reaction = Work::new(threads, max_memory)?
            .run(py, |limits| Ok(life::react(&self.0, max_generations, limits)?))?;
        Class::named(py, "Reaction")?.of(&reaction)
    }

    /// Each place where `object` lies with no other cell touching it, as `life find --json` has it.
    ///
    /// It is looked for in every orientation, and in each phase of its period or in the first `phases`.
    /// With `during`, it is looked for in each generation from the first of that pair to the second.
    #[pyo3(signature = (object, *, phases = None, during = None, threads = None, max_memory = None))]
    fn find<'py>(
        &self,
        py: Python<'py>,
        object: &Self,
        phases: Option<i128>,
        during: Option<(i128, i128)>,
        threads: Option<i128>,
        max_memory: Option<i128>,
    ) -> Result<Vec<Answer<'py>>> {
        let first = phases.map(|count| within("phases", count, 1..=u64::MAX)).transpose()?;
        let phases = first.map_or_else(Phases::default, Phases::First);
        let generations = |(first, last)| -> Result<_> {
            let first = within("the start of during", first, 0..=u64::MAX)?;
            Ok(first..=within("the end of during", last, first..=u64::MAX)?)
        };
        let (during, work) =
            (during.map(generations).transpose()?, Work::new(threads, max_memory)?);
        let (mut places, mut has_period) = (Vec::new(), true);
        work.run(py, |limits| {
            let mut add = |found: Occurrences| {
                work.check_room(&(found.count() + places.len()), BYTES_PER_PLACE, "places")?;
                places.extend(found.in_reading_order());
                has_period = found.has_period;
                Ok(())
            };
            match during {
                None => add(life::find(&object.0, &self.0, phases, limits)?),
                Some(during) => life::find_during(&object.0, &self.0, phases, during, limits)?
                    .try_for_each(|found| add(found?)),
            }
        })?;
        if first.is_none() && !has_period {
            warn(
                py,
                [
                    "the object does not come back, so only the phase given is looked for; phases takes more",
                ],
            )?;
        }
        let class = Class::named(py, "Occurrence")?;
        places.iter().map(|place| class.of(place)).collect()
    }

    /// Say in what way this is the same as `other`, with the fields of `life compare --json`.
    #[pyo3(signature = (other, *, max_generations = 1000, threads = None, max_memory = None))]
    fn compare<'py>(
        &self,
        py: Python<'py>,
        other: &Self,
        max_generations: i128,
        threads: Option<i128>,
        max_memory: Option<i128>,
    ) -> Result<Answer<'py>> {
        let max_generations = within("max_generations", max_generations, 0..=u64::MAX)?;
        let comparison = Work::new(threads, max_memory)?
            .run(py, |limits| Ok(life::compare(&self.0, &other.0, max_generations, limits)?))?;
        if (self.0.rule(), self.0.board()) != (other.0.rule(), other.0.board()) {
            warn(
                py,
                [format!("this pattern is in {}, and the other in {}", self.rule(), other.rule())],
            )?;
        }
        let class = Class::named(py, "Comparison")?;
        match comparison {
            Some(comparison) => class.of(&comparison),
            None => class.of(&serde_json::json!({
                "same": "no", "dx": null, "dy": null, "orientation": null, "generations": null
            })),
        }
    }
}
