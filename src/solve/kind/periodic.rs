//! Still lifes, oscillators and ships in a box.

use super::builder::{self, Builder, positions};
use super::motion::Motion;
use super::plan::{self, Candidate, Case, Flaw, InBox, Plan, ensure};
use crate::geometry::{Area, Cell as Position, Orientation, Point};
use crate::rule::{State, Topology};
use crate::solve::error::{MAX_CELLS, SolveError};
use crate::solve::grid::{Cell, Freedom, Grid};
use crate::solve::partial::Partial;
use crate::solve::problem::{Problem, Space};
use crate::solve::speed::Speed;
use crate::solve::symmetry::{Symmetry, about_middle};

#[derive(Clone)]
struct Periodic<'a> {
    problem: &'a Problem,
    area: Area,
    partial: Option<&'a Partial>,
    motion: Motion,
    /// With glide symmetry, the mirror and the move that give half a period.
    glide: Option<(Orientation, Motion)>,
}

pub(super) fn plan<'a>(
    problem: &'a Problem,
    period: usize,
    speed: Option<Speed>,
    space: &'a Space,
) -> Result<Plan<'a>, SolveError> {
    let (width, height, partial) = match space {
        Space::Box(width, height) => (*width as usize, *height as usize, None),
        Space::Partial(partial) => (partial.width, partial.height(), Some(partial)),
        Space::Breadth(_) => return Err(SolveError::Contradiction("only a ship has a breadth")),
    };
    if width.max(height) > MAX_CELLS {
        return Err(SolveError::TooLarge);
    }
    let area = Area::new((0, 0), width, height);
    let size = builder::size(area.grown(speed.map_or(0, Speed::distance)), period)?;
    builder::check_symmetry(problem.rule, problem.symmetry, area)?;
    let motion = Motion { period, shift: (0, 0) };
    let at_rest = Periodic { problem, area, partial, motion, glide: None };
    at_rest.check_options().map_err(SolveError::Contradiction)?;
    let cases = match speed {
        Some(speed) => at_rest.courses(speed)?,
        None => vec![at_rest],
    };
    Ok(Plan {
        cases: cases.into_iter().map(|case| Case::Box(Box::new(case))).collect(),
        size,
        blank: plan::blank(problem.rule),
        origin: partial.map_or_else(Point::default, |partial| partial.corner.clone()),
    })
}

impl Periodic<'_> {
    fn check_options(&self) -> Result<(), &'static str> {
        let Problem { rule, symmetry, .. } = self.problem;
        let mut drawn = self.partial.iter().flat_map(|partial| partial.cells.iter().flatten());
        let (period, glides) = (self.motion.period, *symmetry == Symmetry::Glide);
        if self.area.is_empty() {
            Err("the box holds no cell")
        } else if drawn.any(|&state| usize::from(state) >= rule.states()) {
            Err("the drawing has a state that the rule lacks")
        } else if rule.alternates() && !period.is_multiple_of(2) {
            Err("in a rule with B0 and no S8 a period is even, so the least is 2")
        } else if rule.alternates() && glides && !period.is_multiple_of(4) {
            Err("in a rule with B0 and no S8, half the period of a glide is even")
        } else if *symmetry == Symmetry::Gutter && self.area.width().is_multiple_of(2) {
            Err("a gutter needs an odd width")
        } else {
            Ok(())
        }
    }

    /// A case for each way that a ship may go, but for those that only mirror an earlier one.
    fn courses(self, speed: Speed) -> Result<Vec<Self>, SolveError> {
        let Problem { rule, symmetry, .. } = *self.problem;
        let mut refusal = SolveError::AsymmetricSpeed(speed, symmetry);
        let mut cases: Vec<Self> = Vec::new();
        for shift in speed.shifts() {
            let case = Self { motion: Motion { shift, ..self.motion }, ..self.clone() };
            let is_repeat = |old: &Self| {
                [Orientation::MIRROR, Orientation::FLIP, Orientation::HALF_TURN]
                    .into_iter()
                    .any(|flip| self.is_free_under(flip) && flip.apply(old.motion.shift) == shift)
            };
            if symmetry.group().iter().any(|it| it.apply(shift) != shift)
                || cases.iter().any(is_repeat)
            {
                continue;
            }
            if symmetry != Symmetry::Glide {
                cases.push(case);
                continue;
            }
            for glide @ (mirror, _) in case.glides() {
                if !rule.is_symmetric_under(|cell| mirror.apply(cell)) {
                    refusal = SolveError::AsymmetricRule(rule, symmetry);
                } else if mirror.swaps_axes() && self.area.width() != self.area.height() {
                    refusal = SolveError::NoSquare(symmetry, self.area.width(), self.area.height());
                } else {
                    cases.push(Self { glide: Some(glide), ..case.clone() });
                }
            }
        }
        if cases.is_empty() { Err(refusal) } else { Ok(cases) }
    }

    /// Whether the rule and the box look the same in an orientation.
    fn is_free_under(&self, orientation: Orientation) -> bool {
        self.partial.is_none()
            && self.problem.rule.is_symmetric_under(|cell| orientation.apply(cell))
    }

    /// The glides that its motion allows. An odd diagonal move has no equal halves, so its axis
    /// lies half a cell to either side of the middle, which only a drawing tells apart.
    fn glides(&self) -> Vec<(Orientation, Motion)> {
        let Motion { period, shift: (x, y) } = self.motion;
        let mut shifts = vec![(x - x / 2, y / 2)];
        if self.partial.is_some() && x % 2 != 0 {
            shifts.push((x / 2, y - y / 2));
        }
        let glide = |shift| {
            let (mirror, half) = (self.motion.mirror()?, Motion { period: period / 2, shift });
            (period.is_multiple_of(2) && half.moved(mirror.apply(shift)) == (x, y))
                .then_some((mirror, half))
        };
        shifts.into_iter().filter_map(glide).collect()
    }

    fn freedom(&self) -> Freedom {
        let Problem { symmetry, rule, .. } = self.problem;
        let mut group = symmetry.group();
        group.extend(self.glide.map(|glide| glide.0));
        let slides = |axis| self.partial.is_none() && group.iter().all(|it| it.apply(axis) == axis);
        let flips = |flip: Orientation| {
            self.is_free_under(flip)
                && flip.apply(self.motion.shift) == self.motion.shift
                && group.iter().all(|&it| group.contains(&flip.then(it).then(flip)))
        };
        Freedom {
            slide: [(1, 0), (0, 1)].map(slides),
            flip: [Orientation::MIRROR, Orientation::FLIP].map(flips),
            phase: self.partial.is_none() && !self.problem.minds_population() && !rule.alternates(),
        }
    }

    fn drawn(&self, (x, y): Position) -> Option<State> {
        self.partial.and_then(|partial| partial.cells[y as usize * partial.width + x as usize])
    }

    fn is_gutter(&self, (x, _): Position) -> bool {
        self.problem.symmetry == Symmetry::Gutter && x == (self.area.left + self.area.right) / 2
    }

    /// The box, and where a motion takes it.
    fn swept(&self, motion: Motion) -> Area {
        self.area.union(self.area.moved(motion.shift))
    }

    fn impose_glide(&self, builder: &mut Builder, mirror: Orientation, half: Motion) {
        let reach = half.shift.0.abs().max(half.shift.1.abs());
        for generation in 0..half.period {
            for at in positions(self.area.grown(reach)) {
                let image = half.moved(about_middle(mirror, self.area, at));
                let later = builder.at(generation + half.period, image);
                builder.equate(builder.at(generation, at), later);
            }
        }
    }
}

impl InBox for Periodic<'_> {
    fn grid(&self, is_stopped: &dyn Fn() -> bool) -> Option<Grid> {
        let Self { area, motion, problem, .. } = *self;
        let mut builder = Builder::new(self.problem.rule, area, Topology::PLANE);
        for _ in 0..motion.period {
            builder.push_generation(|at| self.is_gutter(at).then_some(Cell::DEAD));
        }
        for (at, state) in positions(area).filter_map(|at| Some((at, self.drawn(at)?))) {
            builder.equate(builder.at(0, at), Cell::Known(state));
        }
        builder.impose(problem.symmetry, 0..motion.period);
        let mut steps = motion.period;
        if let Some((mirror, half)) = self.glide {
            self.impose_glide(&mut builder, mirror, half);
            steps = half.period;
        }

        let first_moved = |builder: &Builder, by: Motion, (x, y): Position| {
            builder.at(0, (x - by.shift.0, y - by.shift.1))
        };
        // The other transitions are images of these.
        let group = problem.symmetry.group();
        let is_least = |&at: &Position| group.iter().all(|&it| about_middle(it, area, at) >= at);
        for at in positions(self.swept(motion).grown(1)).filter(is_least) {
            for generation in 0..steps {
                if is_stopped() {
                    return None;
                }
                let next = match generation + 1 {
                    later if later == motion.period => first_moved(&builder, motion, at),
                    later => builder.at(later, at),
                };
                builder.follow(generation, generation, at, next);
            }
        }

        builder.some_differ(positions(area).map(|at| [builder.at(0, at), Cell::DEAD]).collect());
        for part in motion.divisors(problem.rule) {
            let pair = |at| [builder.at(part.period, at), first_moved(&builder, part, at)];
            let pairs = positions(self.swept(part)).map(pair).collect();
            builder.some_differ(pairs);
        }
        builder.finish(Some(motion.shift.into()), self.freedom())
    }

    fn shrunk_to(&self, side: usize) -> Option<Box<dyn InBox + '_>> {
        let Area { left, top, right, bottom } = self.area;
        let sides = [self.area.width(), self.area.height()];
        let [x, y] = sides.map(|length| (length.saturating_sub(side) / 2) as i32);
        let area = Area::spanning(left + x..right - x, top + y..bottom - y);
        let is_less = area != self.area && self.partial.is_none();
        // Clause learning finds a still life in a box of any size.
        let is_still = (self.motion.period, self.motion.shift) == (1, (0, 0));
        (is_less && !is_still).then(|| Box::new(Self { area, ..self.clone() }) as _)
    }

    fn check(&self, grid: &Grid, values: &[State]) -> Result<Candidate, Flaw> {
        let first = plan::states(self.area, &grid.generations[0], values);
        let state = |at| first.get(&at).copied().unwrap_or(0);
        ensure(positions(self.area).all(|at| self.drawn(at).is_none_or(|it| it == state(at))))?;
        plan::ensure_symmetry(&first, self.problem.symmetry, self.area)?;
        let candidate = self.motion.check(first, self.problem.rule)?;
        let mut cells = candidate.phases.iter().flat_map(|phase| phase.keys());
        ensure(cells.all(|&at| self.area.contains(at) && !self.is_gutter(at)))?;
        if let Some((mirror, half)) = self.glide {
            let image = |at| half.moved(about_middle(mirror, self.area, at));
            ensure(plan::mapped(&candidate.phases[0], image) == candidate.phases[half.period])?;
        }
        Ok(candidate)
    }
}
