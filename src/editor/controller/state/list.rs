//! A list to choose from, which may be longer than the screen.

use std::ops::Range;

pub(crate) struct List<T> {
    pub items: Vec<T>,
    chosen: Option<usize>,
    /// The first item that was on the screen last.
    first_shown: usize,
}

impl<T> List<T> {
    pub(crate) fn new(items: Vec<T>) -> Self {
        Self { items, chosen: None, first_shown: 0 }
    }

    pub(crate) fn chosen(&self) -> Option<usize> {
        self.chosen
    }

    pub(crate) fn choice(&self) -> Option<&T> {
        self.items.get(self.chosen?)
    }

    pub(crate) fn choose(&mut self, index: usize) {
        self.chosen = (index < self.items.len()).then_some(index);
    }

    /// With nothing chosen, any move chooses the first item in view.
    pub(crate) fn move_choice(&mut self, lines: isize) {
        let moved = self.chosen.map_or(self.first_shown, |at| at.saturating_add_signed(lines));
        self.choose(moved.min(self.items.len().saturating_sub(1)));
    }

    /// The choice comes along, since it is always in view.
    pub(crate) fn scroll_to(&mut self, first: usize) {
        self.first_shown = first;
        if self.chosen.is_some() {
            self.choose(first);
        }
    }

    /// The items in so many rows, scrolled no more than it takes to show the chosen one.
    pub(crate) fn shown(&mut self, rows: usize) -> Range<usize> {
        let (count, mut first) = (self.items.len(), self.first_shown);
        if let Some(chosen) = self.chosen {
            first = first.min(chosen).max((chosen + 1).saturating_sub(rows));
        }
        self.first_shown = first.min(count.saturating_sub(rows));
        self.first_shown..count.min(self.first_shown + rows)
    }
}
