//! The current tool, its cursor, and the floating cells.

use num_integer::Integer;
use num_traits::ToPrimitive;

use super::cutout::Cutout;
use crate::editor::controller::action::Tool;
use crate::geometry::{Bounds, Cell, Point};
use crate::pattern::Layers;
use crate::rule::{Rule, State};

pub(crate) struct Editing {
    pub tool: Tool,
    /// The pencil came with an empty pattern and is unused, so `e` takes it up and Esc quits.
    pub is_pencil_offered: bool,
    /// Not shown while the tool is [`Tool::Pan`].
    cursor: Point,
    pub chosen_state: State,
    pub floating: Option<Floating>,
}

/// Cells that are on the screen, and not yet part of the pattern.
pub(crate) enum Floating {
    Stamp(Box<Stamp>),
    Stroke(Stroke),
}

/// A pattern that moves with the cursor.
pub(crate) struct Stamp {
    pub cutout: Cutout,
    /// For a selection that is being moved: the pattern without it.
    pub rest: Option<Layers>,
}

/// The cells that the pointer has passed over, from where it went down.
pub(crate) struct Stroke {
    start: Point,
    path: Vec<Cell>,
    state: State,
    pub erases: bool,
}

impl Editing {
    pub(crate) fn new() -> Self {
        Self {
            tool: Tool::Pan,
            is_pencil_offered: false,
            cursor: Point::default(),
            chosen_state: 1,
            floating: None,
        }
    }

    pub(crate) fn chosen_tool(&self) -> Tool {
        if self.is_pencil_offered { Tool::Pan } else { self.tool }
    }

    pub(crate) fn cursor(&self) -> &Point {
        &self.cursor
    }

    /// Takes along whatever floats.
    pub(crate) fn move_cursor_to(&mut self, cell: Point) {
        match &mut self.floating {
            Some(Floating::Stamp(stamp)) => {
                stamp.cutout = stamp.cutout.translated(&(&cell - &self.cursor));
            }
            Some(Floating::Stroke(stroke)) => stroke.extend_to(&cell),
            None => {}
        }
        self.cursor = cell;
    }

    /// The state to draw with: the chosen one, if the rule has it.
    pub(crate) fn state(&self, rule: &Rule) -> State {
        if usize::from(self.chosen_state) < rule.states() { self.chosen_state } else { 1 }
    }

    pub(crate) fn stamp(&self) -> Option<&Stamp> {
        match &self.floating {
            Some(Floating::Stamp(stamp)) => Some(stamp),
            _ => None,
        }
    }

    pub(crate) fn float(&mut self, cutout: Cutout, rest: Option<Layers>) {
        self.floating = Some(Floating::Stamp(Box::new(Stamp { cutout, rest })));
    }

    /// A stroke that starts on a cell in the state to draw with erases.
    pub(crate) fn start_stroke(&mut self, cells: &Layers, rule: &Rule) {
        let (start, state) = (self.cursor.clone(), self.state(rule));
        self.is_pencil_offered = false;
        let erases = cells.state_at(&start) == state;
        self.floating = Some(Floating::Stroke(Stroke { start, path: vec![(0, 0)], state, erases }));
    }
}

impl Stroke {
    fn extend_to(&mut self, cell: &Point) {
        let offset = cell - &self.start;
        if let (Some(&from), Some(x), Some(y)) =
            (self.path.last(), offset.x.to_i16(), offset.y.to_i16())
        {
            self.path.extend(line_after(from, (x.into(), y.into())));
        }
    }

    /// The cells that `is_on_board` lets through.
    pub(crate) fn cells(&self, is_on_board: impl Fn(&Bounds) -> bool) -> Layers {
        let place = |&(x, y): &Cell| Bounds::of_cell(&self.start + &Point::new(x, y));
        let kept = self.path.iter().filter(|cell| is_on_board(&place(cell)));
        Layers::from_cells(kept.map(|&cell| (cell, self.state))).translated(&self.start)
    }
}

/// The cells of a straight line (a DDA), without its first.
fn line_after(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (dx, dy) = (i64::from(to.0 - from.0), i64::from(to.1 - from.1));
    let length = dx.abs().max(dy.abs());
    let along = move |distance: i64, step: i64| {
        Integer::div_floor(&(2 * distance * step + length), &(2 * length)) as i32
    };
    (1..=length).map(move |step| (from.0 + along(dx, step), from.1 + along(dy, step)))
}
