//! A question, as the user puts it.

use std::fmt;
use std::ops::RangeInclusive;

use super::error::SolveError;
use super::lls;
use super::method::Shard;
use super::partial::Partial;
use super::speed::Speed;
use super::symmetry::Symmetry;
use crate::geometry::Bounds;
use crate::pattern::Document;
use crate::rule::Rule;
use crate::text::counted;

pub(super) const USUAL_MARGIN: usize = 2;

/// What to look for, and where. It displays as the space that is searched.
#[derive(Clone, Debug)]
#[must_use]
pub struct Problem {
    pub(super) kind: Kind,
    pub(crate) rule: Rule,
    pub(super) symmetry: Symmetry,
    pub(super) population: RangeInclusive<usize>,
    pub(super) is_single: bool,
    pub(crate) best: Option<Best>,
    pub(super) listing: Listing,
    pub(super) method: Method,
    pub(super) seed: u64,
    pub(super) shard: Shard,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Parent { child: Box<Document>, generations: u32, region: Region },
    Oscillator { period: u32, space: Space },
    Ship { speed: Speed, space: Space },
    Grid(lls::File),
}

/// Where the generations before a pattern lie. All else is dead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Region {
    /// The pattern's board, and a margin of 2 where that has no end.
    #[default]
    Usual,
    /// The pattern's bounds, grown by so many cells.
    Margin(u32),
    /// This rectangle.
    Within(Bounds),
    /// Anywhere, and only the cells within the pattern's bounds must match.
    Loose,
}

/// Where a still life, an oscillator or a ship lies in all its phases.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Space {
    /// A width and a height, from (0, 0).
    Box(u32, u32),
    /// The box of a drawing, which gives part of generation 0 and the rule.
    Partial(Partial),
    /// For an orthogonal ship: so many cells across, and of any length.
    Breadth(u32),
}

/// The population to prove the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Best {
    /// The least.
    Fewest,
    /// The greatest.
    Most,
}

/// How many solutions to give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listing {
    /// One.
    #[default]
    One,
    /// All. Periodic ones count once, whatever their place, orientation and phase.
    All,
    /// Only their number.
    Count,
}

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// As suits the problem.
    #[default]
    Auto,
    /// Clause learning, in a box.
    Sat,
    /// Backtracking cell by cell, in a box.
    Backtrack,
    /// Row by row, for a ship of any length.
    Rows,
}

impl Method {
    /// Each with its name.
    pub const NAMED: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("sat", Self::Sat),
        ("backtrack", Self::Backtrack),
        ("rows", Self::Rows),
    ];
}

impl Problem {
    fn new(kind: Kind, rule: Rule) -> Self {
        Self {
            kind,
            rule: rule.without_marks(),
            symmetry: Symmetry::None,
            population: 0..=usize::MAX,
            is_single: false,
            best: None,
            listing: Listing::One,
            method: Method::Auto,
            seed: 0,
            shard: Shard::WHOLE,
        }
    }

    /// Cells that become `child`, in its place, after so many generations.
    pub fn parent(child: &Document, generations: u32, region: Region) -> Self {
        Self::new(Kind::Parent { child: child.clone().into(), generations, region }, child.rule)
    }

    /// A still life.
    pub fn still(space: Space) -> Self {
        Self::oscillator(1, space)
    }

    /// An oscillator whose least period is `period`.
    pub fn oscillator(period: u32, space: Space) -> Self {
        let rule = space.rule();
        Self::new(Kind::Oscillator { period, space }, rule)
    }

    /// A ship whose least period is that of `speed`.
    pub fn ship(speed: Speed, space: Space) -> Self {
        let rule = space.rule();
        Self::new(Kind::Ship { speed, space }, rule)
    }

    /// Reads a problem in the format of Logic Life Search.
    pub fn grid(text: &str) -> Result<Self, SolveError> {
        Ok(Self::new(Kind::Grid(lls::File::read(text)?), Rule::LIFE))
    }

    /// Replaces the rule, which is otherwise that of the pattern, or Life.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: rule.without_marks(), ..self }
    }

    /// Demands a symmetry.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Bounds the population of the first generation.
    pub fn population(self, population: RangeInclusive<usize>) -> Self {
        Self { population, ..self }
    }

    /// Whether to pass over groups of separate objects.
    pub fn single(self, is_single: bool) -> Self {
        Self { is_single, ..self }
    }

    /// Takes only solutions of the best population.
    pub fn best(self, best: Option<Best>) -> Self {
        Self { best, ..self }
    }

    /// Says how many solutions to give.
    pub fn listing(self, listing: Listing) -> Self {
        Self { listing, ..self }
    }

    /// Forces a method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Changes the order of the search. With one thread, a seed always gives the same answer.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Searches only the part `index` of `count`, from 0. Together they give every solution.
    pub fn shard(self, index: u64, count: u64) -> Self {
        Self { shard: Shard { index, count }, ..self }
    }

    /// Whether populations are bounded or compared, so that the first generation is special.
    pub(super) fn minds_population(&self) -> bool {
        self.best.is_some() || self.population != (0..=usize::MAX)
    }

    /// Whether to have no solution is to be a Garden of Eden.
    pub(crate) fn tests_for_eden(&self) -> bool {
        matches!(&self.kind, Kind::Parent { generations: 1, region: Region::Loose, child } if child.topology.is_plane())
            && (self.symmetry, self.shard) == (Symmetry::None, Shard::WHOLE)
            && self.population == (0..=usize::MAX)
    }
}

impl Space {
    fn rule(&self) -> Rule {
        if let Self::Partial(partial) = self { partial.rule } else { Rule::LIFE }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut board = String::new();
        f.write_str(if self.is_single { "single " } else { "" })?;
        match &self.kind {
            Kind::Parent { child, generations, region } => {
                board = child.topology.suffix();
                write!(f, "parents {} back ", counted(generations, "generation"))?;
                match region {
                    Region::Usual if child.topology.is_finite() => write!(f, "on the board"),
                    Region::Usual if child.topology.is_plane() => {
                        write!(f, "within a margin of {USUAL_MARGIN}")
                    }
                    Region::Usual => write!(f, "within a margin of {USUAL_MARGIN} along the board"),
                    Region::Margin(margin) => write!(f, "within a margin of {margin}"),
                    Region::Within(bounds) => write!(f, "in the region {bounds}"),
                    Region::Loose => write!(f, "with any surroundings"),
                }
            }
            Kind::Oscillator { period: 1, space } => write!(f, "still lifes {space}"),
            Kind::Oscillator { period, space } => {
                write!(f, "oscillators of period {period} {space}")
            }
            Kind::Ship { speed, space } if speed.goes_up_or_down() => {
                write!(f, "ships of speed {speed}, going up or down, {space}")
            }
            Kind::Ship { speed, space } => write!(f, "ships of speed {speed} {space}"),
            Kind::Grid(file) => write!(f, "ways to fill the {}x{} grid", file.width, file.height),
        }?;
        if self.symmetry != Symmetry::None {
            write!(f, ", with the symmetry {}", self.symmetry)?;
        }
        match self.population.clone().into_inner() {
            (0, usize::MAX) => Ok(()),
            (least, usize::MAX) => write!(f, ", of at least {}", counted(least, "cell")),
            (least, most) if least == most => write!(f, ", of {}", counted(most, "cell")),
            (least, most) => write!(f, ", of {least} to {}", counted(most, "cell")),
        }?;
        write!(f, ", in {:#}{board}", self.rule)?;
        if self.shard != Shard::WHOLE {
            write!(f, ", in shard {}/{}", self.shard.index, self.shard.count)?;
        }
        Ok(())
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Box(width, height) => write!(f, "in a box of {width}x{height}"),
            Self::Partial(it) => {
                write!(
                    f,
                    "that finish the drawing and stay within its {}x{}",
                    it.width,
                    it.height()
                )
            }
            Self::Breadth(breadth) => write!(f, "up to {} across", counted(breadth, "cell")),
        }
    }
}
