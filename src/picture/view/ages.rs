//! Colours that show the past: how old a live cell is, or how lately a dead one lived.
//!
//! Ages are counted for each dot over the frames that are shown, so the cost follows the size of
//! the picture and no engine is involved.

use num_bigint::BigUint;

use super::scene::{Ink, Scene};
use crate::pattern::Viewport;
use crate::rule::Rule;

/// What the colours show. Ages and trails count frames, up to 64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colouring {
    /// A cell has the colour of its state.
    #[default]
    Plain,
    /// A live cell has the colour of its age.
    Age,
    /// A cell that dies leaves a glow that fades.
    Trails,
    /// A cell of an oscillator has the colour of its own period, faintly while it is dead.
    Period,
}

impl Colouring {
    /// Each colouring with its name.
    pub const NAMED: &[(&str, Self)] = &[
        ("plain", Self::Plain),
        ("age", Self::Age),
        ("trails", Self::Trails),
        ("period", Self::Period),
    ];

    /// All but the last, which needs a pattern that stays as it is.
    pub(crate) const NAMED_FOR_EDITING: &[(&str, Self)] = Self::NAMED.split_at(3).0;

    /// The earlier frames that show in a frame.
    pub(crate) fn frames_of_past(self) -> u64 {
        if matches!(self, Self::Age | Self::Trails) { AgeTracker::FRAMES.into() } else { 0 }
    }
}

pub(crate) struct AgeTracker {
    colouring: Colouring,
    last: Option<LastFrame>,
}

struct LastFrame {
    viewport: Viewport,
    generation: BigUint,
    /// Frames since the first, up to [`AgeTracker::FRAMES`].
    number: u8,
    dots: Vec<Past>,
}

#[derive(Clone, Copy)]
struct Past {
    is_live: bool,
    /// Frames since that last changed, up to [`AgeTracker::FRAMES`].
    frames: u8,
}

impl AgeTracker {
    /// After so many frames a cell is as old as any, and a trail is gone.
    const FRAMES: u8 = 64;

    /// Two frames' pasts, and a tint.
    pub(crate) const BYTES_A_DOT: usize = 2 * size_of::<Past>() + size_of::<Option<Ink>>();

    pub(crate) fn new(colouring: Colouring) -> Self {
        Self { colouring, last: None }
    }

    /// Records a frame, and tints it. Ages grow only when the generation has risen, and start
    /// again when it has fallen.
    pub(crate) fn tint(
        &mut self,
        scene: &mut Scene,
        viewport: &Viewport,
        generation: &BigUint,
        rule: &Rule,
    ) {
        if self.colouring.frames_of_past() == 0 {
            return;
        }
        let last = self.last.take().filter(|last| last.generation <= *generation);
        let tick = u8::from(last.as_ref().is_some_and(|last| last.generation < *generation));
        let later = |frames: u8| (frames + tick).min(Self::FRAMES);
        let number = last.as_ref().map_or(0, |last| later(last.number));
        let last = last.filter(|last| last.viewport.shrink == viewport.shrink);
        let moved = last.as_ref().map_or((0, 0), |last| last.viewport.dot_of(&viewport.corner));

        let (live_bits, inks) = (if rule.has_marks() { 1 } else { u8::MAX }, self.inks());
        let mut dots = Vec::with_capacity(viewport.width * viewport.height);
        scene.tints = Vec::with_capacity(dots.capacity());
        for (x, y) in (0..viewport.height).flat_map(|y| (0..viewport.width).map(move |x| (x, y))) {
            let state = scene.cells.state(x, y);
            let is_live = state & live_bits != 0;
            let past =
                last.as_ref().and_then(|last| last.at(moved.0 + x as i64, moved.1 + y as i64));
            let frames = match past {
                Some(past) if past.is_live == is_live => later(past.frames),
                // A cell that is erased by hand leaves no trail.
                Some(_) if is_live || tick > 0 => 0,
                // What comes into view is taken to have been as it is.
                _ if is_live => number,
                _ => Self::FRAMES,
            };
            dots.push(Past { is_live, frames });
            let shows = if self.colouring == Colouring::Age { is_live } else { state == 0 };
            scene.tints.push(inks[usize::from(frames)].filter(|_| shows));
        }
        self.last = Some(LastFrame {
            viewport: viewport.clone(),
            generation: generation.clone(),
            number,
            dots,
        });
    }

    /// The ink after each number of frames, on a logarithmic scale.
    fn inks(&self) -> Vec<Option<Ink>> {
        let level =
            |frames| (f32::from(frames).ln_1p() / f32::from(Self::FRAMES).ln_1p() * 255.0) as u8;
        let ink = |frames| match self.colouring {
            Colouring::Age => Some(Ink::Aged(level(frames))),
            _ => (frames < Self::FRAMES).then(|| Ink::Trail(level(frames))),
        };
        (0..=Self::FRAMES).map(ink).collect()
    }
}

impl LastFrame {
    fn at(&self, x: i64, y: i64) -> Option<Past> {
        let Viewport { width, height, .. } = self.viewport;
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < width && y < height).then(|| self.dots[y * width + x])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;
    use crate::picture::view::{Lattice, Projection};
    use crate::rule::Topology;
    use crate::testing::pattern;

    /// The inks of four cells in a row, from column `left`.
    fn shown(age_tracker: &mut AgeTracker, rle: &str, left: i32, generation: u32) -> [Ink; 4] {
        let viewport = Viewport { corner: Point::new(left, 0), width: 4, height: 1, shrink: 0 };
        let lattice = Lattice { scale: 1, is_hexagonal: false };
        let projection = Projection { viewport: viewport.clone(), lattice, skip: (0, 0) };
        let mut scene = Scene::new(pattern(rle).paint(&viewport), Topology::PLANE, &projection);
        age_tracker.tint(&mut scene, &viewport, &generation.into(), &Rule::default());
        [0, 1, 2, 3].map(|x| scene.ink(x, 0))
    }

    #[test]
    fn cells_age_with_the_generations_and_not_with_redrawing() {
        let mut age_tracker = AgeTracker::new(Colouring::Age);
        for generation in 0..100 {
            shown(&mut age_tracker, "o3bo!", 0, generation);
        }
        let (old, young) = (Ink::Aged(255), Ink::Aged(0));
        assert_eq!(shown(&mut age_tracker, "2o2bo!", 0, 100), [old, young, Ink::Dead, Ink::Dead]);
        assert_eq!(shown(&mut age_tracker, "2o2bo!", 1, 100), [young, Ink::Dead, Ink::Dead, old]);
        assert_eq!(shown(&mut age_tracker, "2o2bo!", 1, 0), [young, Ink::Dead, Ink::Dead, young]);
    }

    #[test]
    fn a_trail_stays_with_its_cell_and_fades() {
        let mut age_tracker = AgeTracker::new(Colouring::Trails);
        let (live, dead) = (Ink::Live(255), Ink::Dead);
        shown(&mut age_tracker, "3o!", 0, 0);
        assert_eq!(shown(&mut age_tracker, "2o!", -1, 1), [dead, live, live, Ink::Trail(0)]);
        assert_eq!(shown(&mut age_tracker, "o!", 0, 1), [live, dead, Ink::Trail(0), dead]);
        let lasts =
            (2..100).take_while(|&g| shown(&mut age_tracker, "o!", 0, g)[2] != dead).count();
        assert_eq!(lasts + 1, usize::from(AgeTracker::FRAMES));
    }
}
