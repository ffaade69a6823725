//! The colours that a theme gives a rule, as the at most 256 that a GIF can hold.

use super::states;
use super::theme::{ACCENT, BEYOND, Colour, GROUND, Rgb, Theme, along, distance, mixed};
use crate::rule::{Rule, State};
use crate::view::Ink;

/// The steps from a sparse dot to a full one, with two states and with more.
const SHADES: usize = 25;
const STATE_SHADES: usize = 4;

/// The steps of age, and of a trail.
const AGES: usize = 24;

pub(crate) struct Palette {
    colours: Vec<Rgb>,
    live: [Colour; SHADES],
    ages: [Colour; AGES],
    trails: [Colour; AGES],
    /// Both from state 0.
    states: Vec<[Colour; STATE_SHADES]>,
    floating: Vec<Colour>,
}

impl Palette {
    pub(crate) fn new(theme: Theme, rule: &Rule) -> Self {
        let (ground, accent) = (theme.colour(GROUND), theme.colour(ACCENT));
        let others = (1..rule.states()).map(|state| states::colour(&theme, rule, state as State));
        let full = Vec::from_iter([ground].into_iter().chain(others));
        let faint = |colour: Rgb| mixed(ground, colour, 120);
        let sparse = if full[1] == theme.live { theme.sparse } else { faint(full[1]) };

        // What is added first is surest of a place.
        let mut colours = Colours(theme.plain.to_vec());
        if rule.states() > 2 {
            full.iter().for_each(|&colour| _ = colours.add(colour));
        }
        Self {
            live: colours.ramp(&[sparse, full[1]]),
            ages: colours.ramp(&theme.ages),
            trails: colours.ramp(&theme.trails),
            states: full.iter().map(|&colour| colours.ramp(&[faint(colour), colour])).collect(),
            floating: full.iter().map(|&colour| colours.add(mixed(colour, accent, 140))).collect(),
            colours: colours.0,
        }
    }

    pub(crate) fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    pub(super) fn colour(&self, ink: Ink) -> Colour {
        let step = |ramp: &[Colour], level: u8| ramp[usize::from(level) * ramp.len() / 256];
        let known = |state: State| usize::from(state).min(self.states.len() - 1);
        match ink {
            Ink::Dead => GROUND,
            Ink::Beyond => BEYOND,
            Ink::Floating => ACCENT,
            Ink::FloatingState(state) => self.floating[known(state)],
            Ink::Live(shade) => step(&self.live, shade),
            Ink::State(state, shade) => step(&self.states[known(state)], shade),
            Ink::Aged(age) => step(&self.ages, age),
            Ink::Trail(age) => step(&self.trails, age),
        }
    }

    pub(crate) fn rgb(&self, ink: Ink) -> Rgb {
        self.colours[usize::from(self.colour(ink))]
    }
}

struct Colours(Vec<Rgb>);

impl Colours {
    /// Once there is no more room, the nearest colour stands in.
    fn add(&mut self, colour: Rgb) -> Colour {
        if self.0.len() <= Colour::MAX.into() && !self.0.contains(&colour) {
            self.0.push(colour);
        }
        let nearest =
            (0..=Colour::MAX).zip(&self.0).min_by_key(|(_, known)| distance(**known, colour));
        nearest.map_or(GROUND, |(index, _)| index)
    }

    fn ramp<const N: usize>(&mut self, stops: &[Rgb]) -> [Colour; N] {
        std::array::from_fn(|step| self.add(along(stops, step, N)))
    }
}
