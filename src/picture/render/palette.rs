//! The colours that a theme gives a rule, as the at most 256 that a GIF can hold.

use super::states;
use super::theme::{
    ACCENT, BACKGROUND, ColourIndex, OFF_BOARD, Rgb, Theme, distance, gradient, mixed,
};
use crate::picture::view::Ink;
use crate::rule::{Rule, State};

/// The steps from a sparse dot to a full one, with two states and with more.
const SHADES: usize = 25;
const STATE_SHADES: usize = 4;

/// The steps of age, and of a trail.
const AGES: usize = 24;

/// The steps of the soft edge of a letter.
const TEXT_SHADES: usize = 8;

pub(crate) struct Palette {
    colours: Vec<Rgb>,
    live: [ColourIndex; SHADES],
    ages: [ColourIndex; AGES],
    faint_ages: [ColourIndex; AGES],
    trails: [ColourIndex; AGES],
    /// Both from state 0.
    states: Vec<[ColourIndex; STATE_SHADES]>,
    floating: Vec<ColourIndex>,
    text: [ColourIndex; TEXT_SHADES],
}

impl Palette {
    pub(crate) fn new(theme: Theme, rule: &Rule) -> Self {
        let (background, accent) = (theme.colour(BACKGROUND), theme.colour(ACCENT));
        let others = (1..rule.states()).map(|state| states::colour(&theme, rule, state as State));
        let full = Vec::from_iter([background].into_iter().chain(others));
        let faint = |colour: Rgb| mixed(background, colour, 120);
        let sparse = if full[1] == theme.live { theme.sparse } else { faint(full[1]) };

        // The palette may fill up, so the colours that matter most go in first.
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
            text: colours.ramp(&[theme.colour(OFF_BOARD), theme.text()]),
            faint_ages: colours.ramp(&theme.ages.map(|colour| mixed(background, colour, 90))),
            colours: colours.0,
        }
    }

    pub(crate) fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    pub(super) fn colour(&self, ink: Ink) -> ColourIndex {
        let step = |ramp: &[ColourIndex], level: u8| ramp[usize::from(level) * ramp.len() / 256];
        let known = |state: State| usize::from(state).min(self.states.len() - 1);
        match ink {
            Ink::Dead => BACKGROUND,
            Ink::OffBoard => OFF_BOARD,
            Ink::Floating => ACCENT,
            Ink::FloatingState(state) => self.floating[known(state)],
            Ink::Live(shade) => step(&self.live, shade),
            Ink::State(state, shade) => step(&self.states[known(state)], shade),
            Ink::Aged(age) => step(&self.ages, age),
            Ink::Faint(age) => step(&self.faint_ages, age),
            Ink::Trail(age) => step(&self.trails, age),
        }
    }

    /// A pixel of a caption, of which a letter covers `share` out of 255.
    pub(super) fn text(&self, share: u8) -> ColourIndex {
        self.text[usize::from(share) * TEXT_SHADES / 256]
    }

    pub(crate) fn rgb(&self, ink: Ink) -> Rgb {
        self.colours[usize::from(self.colour(ink))]
    }
}

struct Colours(Vec<Rgb>);

impl Colours {
    /// Once there is no more room, the nearest colour stands in.
    fn add(&mut self, colour: Rgb) -> ColourIndex {
        if self.0.len() <= ColourIndex::MAX.into() && !self.0.contains(&colour) {
            self.0.push(colour);
        }
        let nearest =
            (0..=ColourIndex::MAX).zip(&self.0).min_by_key(|(_, known)| distance(**known, colour));
        nearest.map_or(BACKGROUND, |(index, _)| index)
    }

    fn ramp<const N: usize>(&mut self, stops: &[Rgb]) -> [ColourIndex; N] {
        std::array::from_fn(|step| self.add(gradient(stops, step, N)))
    }
}
