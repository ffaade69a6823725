//! The one call behind `life/solve.py`.

use std::str::FromStr;
use std::time::Duration;

use life::solve::{Best, Listing, Method, Partial, Problem, Region, Space, Symmetry};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answers::json;
use crate::arguments::{one_of, rectangle, rule_and_board, within};
use crate::errors::{Error, Result};
use crate::pattern::Pattern;
use crate::work::Work;

/// The keyword arguments that have not been used yet.
struct Options<'py>(Vec<(String, Bound<'py, PyAny>)>);

/// Give the verdict as JSON, the solutions and the longest partial result.
#[pyfunction]
pub fn solve<'py>(
    kind: &str,
    subject: Option<Bound<'py, PyAny>>,
    options: Bound<'py, PyDict>,
) -> Result<(String, Vec<Pattern>, Option<Pattern>)> {
    let py = options.py();
    let (mut work, options) = Work::among(Some(options))?;
    let mut options = Options(options);
    let problem = options.problem(kind, subject)?;
    let problem = options.restrict(problem)?;
    let problem = options.goal(problem)?;
    if let Some(seconds) = options.take("time")? {
        let time = Duration::try_from_secs_f64(seconds);
        work = work
            .for_at_most(time.map_err(|_| Error::input("time must be from 0 to 10^19 seconds"))?);
    }
    if let Some((name, _)) = options.0.first() {
        return Err(Error::Unexpected(name.to_owned()));
    }
    let answer = work.run(py, |limits| Ok(problem.solve(limits)?))?;
    let verdict = json(&answer)?;
    let solutions = answer.solutions.into_iter().map(|solution| Pattern(solution.document));
    Ok((verdict, solutions.collect(), answer.partial.map(Pattern)))
}

impl<'py> Options<'py> {
    fn take<T: FromPyObjectOwned<'py>>(&mut self, name: &str) -> Result<Option<T>> {
        let Some(index) = self.0.iter().position(|option| option.0 == name) else {
            return Ok(None);
        };
        let value = self.0.remove(index).1;
        value
            .extract::<T>()
            .map(Some)
            .map_err(|error| Error::Python(error.into()).in_argument(value.py(), name))
    }

    fn flag(&mut self, name: &str) -> Result<bool> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    fn count(&mut self, name: &str) -> Result<Option<u32>> {
        self.take(name)?.map(|count| within(name, count, 0..=u32::MAX)).transpose()
    }

    fn parsed<T: FromStr<Err: std::fmt::Display>>(&mut self, name: &str) -> Result<Option<T>> {
        let parse =
            |text: String| text.parse().map_err(|error| Error::input(format!("{name}: {error}")));
        self.take(name)?.map(parse).transpose()
    }

    fn problem(&mut self, kind: &str, subject: Option<Bound<PyAny>>) -> Result<Problem> {
        let missing = |name| Error::input(format!("{kind} needs a {name}"));
        Ok(match kind {
            "parent" => {
                let child = subject.ok_or_else(|| missing("pattern"))?;
                let child = &child.cast::<Pattern>().map_err(PyErr::from)?.get().0;
                Problem::parent(child, self.count("generations")?.unwrap_or(1), self.region()?)
            }
            "grid" => Problem::grid(&subject.ok_or_else(|| missing("text"))?.extract::<String>()?)?,
            "ship" => {
                let speed = self.parsed("speed")?.ok_or_else(|| missing("speed"))?;
                Problem::ship(speed, self.space(subject)?)
            }
            _ => {
                let period = self.count("period")?.ok_or_else(|| missing("period"))?;
                Problem::oscillator(period, self.space(subject)?)
            }
        })
    }

    fn region(&mut self) -> Result<Region> {
        match (self.count("margin")?, self.take("region")?, self.flag("loose")?) {
            (None, None, false) => Ok(Region::Usual),
            (Some(margin), None, false) => Ok(Region::Margin(margin)),
            (None, Some(region), false) => Ok(Region::Within(rectangle(region)?)),
            (None, None, true) => Ok(Region::Loose),
            _ => Err(Error::input("give only one of margin, region and loose")),
        }
    }

    fn space(&mut self, partial: Option<Bound<PyAny>>) -> Result<Space> {
        let side = |side| within("a side of box", side, 1..=u32::MAX);
        match (partial, self.take::<[i128; 2]>("box")?, self.count("breadth")?) {
            (Some(partial), None, None) => Ok(Space::Partial(match partial.cast::<Pattern>() {
                Ok(pattern) => Partial::from_document(&pattern.get().0)?,
                Err(_) => Partial::from_picture(&partial.extract::<String>()?)?,
            })),
            (None, Some([width, height]), None) => Ok(Space::Box(side(width)?, side(height)?)),
            (None, None, Some(breadth)) => Ok(Space::Breadth(breadth)),
            _ => Err(Error::input("give one of a drawing, box and, for a ship, breadth")),
        }
    }

    fn restrict(&mut self, mut problem: Problem) -> Result<Problem> {
        if let Some(text) = self.take::<String>("rule")? {
            let (rule, None) = rule_and_board(&text)? else {
                return Err(Error::input("rule takes no board here; a parent has its pattern's"));
            };
            problem = problem.rule(rule);
        }
        if let Some(population) = self.take::<Bound<PyAny>>("population")? {
            let exactly = population.extract().map(|count| [Some(count); 2]);
            // Only a tuple: a range of two numbers means something else.
            let pair = |_: PyErr| population.extract::<(_, _)>().map(<[Option<i128>; 2]>::from);
            let [least, most] = (exactly.or_else(pair))
                .map_err(|error| Error::Python(error).in_argument(population.py(), "population"))?;
            let end = |end: Option<_>, open| {
                end.map_or(Ok(open), |end| within("population", end, 0..=usize::MAX))
            };
            problem = problem.population(end(least, 0)?..=end(most, usize::MAX)?);
        }
        let [index, count] = self
            .take::<[i128; 2]>("shard")?
            .unwrap_or([0, 1])
            .map(|it| within("shard", it, 0..=u64::MAX));
        let symmetry = self.parsed::<Symmetry>("symmetry")?.unwrap_or_default();
        Ok(problem.symmetry(symmetry).single(self.flag("single")?).shard(index?, count?))
    }

    fn goal(&mut self, problem: Problem) -> Result<Problem> {
        let best = match (self.flag("fewest")?, self.flag("most")?) {
            (true, true) => return Err(Error::input("give only one of fewest and most")),
            (fewest, most) => fewest.then_some(Best::Fewest).or(most.then_some(Best::Most)),
        };
        let listing = match (self.flag("count")?, self.flag("all")?) {
            (true, _) => Listing::Count,
            (_, true) => Listing::All,
            _ => Listing::One,
        };
        let method = self.take::<String>("method")?;
        let method = one_of("method", method.as_deref().unwrap_or("auto"), Method::NAMED)?;
        let seed = within("seed", self.take("seed")?.unwrap_or(0), 0..=u64::MAX)?;
        Ok(problem.best(best).listing(listing).method(method).seed(seed))
    }
}
