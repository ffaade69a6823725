//! Random edits, selections, steps and undos, beside a plain map of cells.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::geometry::{Bounds, Cell};
use crate::rule::State;
use crate::testing::seeded;

type Cells = BTreeMap<Cell, State>;

/// The first and the last cell.
type Rectangle = (Cell, Cell);

/// Life, or with three states Brian's Brain.
fn step(cells: &Cells, states: State) -> Cells {
    let around =
        |(x, y): Cell| (-1..=1).flat_map(move |dx| (-1..=1).map(move |dy| (x + dx, y + dy)));
    let next = |cell: Cell| {
        let firing =
            around(cell).filter(|near| *near != cell && cells.get(near) == Some(&1)).count();
        match (states, cells.get(&cell), firing) {
            (2, _, 3) | (2, Some(_), 2) | (3, None, 2) => Some((cell, 1)),
            (3, Some(1), _) => Some((cell, 2)),
            _ => None,
        }
    };
    cells.keys().copied().flat_map(around).filter_map(next).collect()
}

fn around(cells: impl Iterator<Item = Cell>) -> Option<Rectangle> {
    cells.map(|cell| (cell, cell)).reduce(|(first, last), (cell, _)| {
        ((first.0.min(cell.0), first.1.min(cell.1)), (last.0.max(cell.0), last.1.max(cell.1)))
    })
}

/// The cells inside, and those outside.
fn split(cells: &Cells, (first, last): Rectangle) -> (Cells, Cells) {
    let is_inside =
        |(x, y): Cell| (first.0..=last.0).contains(&x) && (first.1..=last.1).contains(&y);
    cells.iter().partition(|(cell, _)| is_inside(**cell))
}

#[derive(Clone)]
struct Moment {
    /// The generations that were edited, with their cells.
    edits: Vec<(u64, Cells)>,
    generation: u64,
    selection: Option<Rectangle>,
}

struct Model {
    states: State,
    now: Moment,
    copied: Cells,
    /// Before and after, and whether cells changed.
    done: Vec<([Moment; 2], bool)>,
    undone: Vec<([Moment; 2], bool)>,
}

impl Model {
    fn cells(&self) -> Cells {
        let Moment { edits, generation, .. } = &self.now;
        let (from, cells) = edits.iter().rfind(|edit| edit.0 <= *generation).unwrap();
        (*from..*generation).fold(cells.clone(), |cells, _| step(&cells, self.states))
    }

    fn change(&mut self, cells: Cells, selection: Option<Rectangle>) {
        let (before, is_edit) = (self.now.clone(), cells != self.cells());
        self.now.selection = selection;
        if is_edit {
            self.now.edits.retain(|edit| edit.0 < before.generation);
            self.now.edits.push((before.generation, cells));
        }
        if is_edit || (selection != before.selection && self.undone.iter().all(|change| !change.1))
        {
            self.undone.clear();
            self.done.push(([before, self.now.clone()], is_edit));
        }
    }

    /// Lays `top`, and the rectangle with it, over `under`, each cell where `place` puts it.
    fn lay(&mut self, mut under: Cells, top: Cells, area: Rectangle, place: impl Fn(Cell) -> Cell) {
        under.extend(top.into_iter().map(|(cell, state)| (place(cell), state)));
        self.change(under, around([area.0, area.1].into_iter().map(place)));
    }

    fn undo_or_redo(&mut self, side: usize) {
        let (from, to) = match side {
            0 => (&mut self.done, &mut self.undone),
            _ => (&mut self.undone, &mut self.done),
        };
        let Some((moments, is_edit)) = from.pop() else { return };
        self.now.selection = moments[side].selection;
        if is_edit {
            self.now = moments[side].clone();
        }
        to.push((moments, is_edit));
    }

    /// Does to both what `key` stands for, with `a` and `b` as the places that it may need.
    fn act(&mut self, controller: &mut Controller, key: char, a: Cell, b: Cell) {
        let (mut cells, generation) = (self.cells(), &mut self.now.generation);
        match key {
            'n' => *generation += 1,
            'b' => *generation = generation.saturating_sub(1),
            'r' => *generation = 0,
            'g' => {
                *generation = (a.0 * a.1).unsigned_abs().into();
                controller.keys(&format!("g{generation}\n"));
                return;
            }
            'z' => self.undo_or_redo(0),
            'Z' => self.undo_or_redo(1),
            'e' => {
                let state = 1 + b.0.unsigned_abs() as State % (self.states - 1);
                if cells.insert(a, state) == Some(state) {
                    cells.remove(&a);
                }
                self.now.selection = None;
                self.change(cells, None);
                controller.input(Input::Action(Action::Use(Tool::Draw)));
                controller.keys(&state.to_string()).walk_to(a).keys("\n");
                return;
            }
            'v' => {
                self.change(cells, around([a, b].into_iter()));
                controller.select_between(a, b);
                return;
            }
            'a' => self.change(cells.clone(), around(cells.into_keys()).or(self.now.selection)),
            'p' => {
                let Some((first, last)) = around(self.copied.keys().copied()) else { return };
                let middle = |first: i32, last: i32| first + (last - first + 1) / 2;
                let (dx, dy) = (a.0 - middle(first.0, last.0), a.1 - middle(first.1, last.1));
                self.lay(cells, self.copied.clone(), (first, last), |(x, y)| (x + dx, y + dy));
                controller.input(Input::Action(Action::Use(Tool::Select)));
                controller.walk_to(a).keys("p\n");
                return;
            }
            _ => return self.act_on_selection(controller, key, a),
        }
        controller.keys(&key.to_string());
    }

    fn act_on_selection(&mut self, controller: &mut Controller, key: char, (dx, dy): Cell) {
        let Some(area @ ((left, top), (right, bottom))) = self.now.selection else { return };
        let ((inside, mut outside), same) = (split(&self.cells(), area), Some(area));
        controller.keys(&key.to_string());
        if matches!(key, 'x' | 'y') && !inside.is_empty() {
            self.copied = inside.clone();
        }
        let lean = ((right - left) - (bottom - top)) / 2;
        match key {
            'y' => {}
            'x' | 'd' => self.change(outside, same),
            'D' => self.change(inside, same),
            'w' => self.change(self.cells(), around(inside.into_keys()).or(same)),
            'm' => self.lay(outside, inside, area, |(x, y)| (left + right - x, y)),
            'M' => self.lay(outside, inside, area, |(x, y)| (x, top + bottom - y)),
            't' => self.lay(outside, inside, area, |(x, y)| {
                (left + lean + bottom - y, top - lean + x - left)
            }),
            'T' => self.lay(outside, inside, area, |(x, y)| {
                (left + lean + y - top, top - lean + right - x)
            }),
            'V' => {
                self.lay(outside, inside, area, |(x, y)| (x + dx, y + dy));
                let Point { x, y } = controller.editing.cursor() + &Point::new(dx, dy);
                controller.walk_to((x.try_into().unwrap(), y.try_into().unwrap())).keys("\n");
            }
            _ => {
                let next = step(&inside, self.states);
                let grown = around(next.keys().copied().chain([area.0, area.1]));
                outside.extend(next);
                self.change(outside, grown);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_editor_agrees_with_a_plain_map_of_cells(
        states in 2..=3u8,
        moves in prop::collection::vec(
            (
                prop::sample::select(Vec::from_iter("nnbrgzzZeeevvvapyxdDwmMtTVN".chars())),
                (-4..6, -4..6),
                (-4..6, -4..6),
            ),
            1..50,
        ),
    ) {
        let rule = if states == 2 { "B3/S23" } else { "BriansBrain" };
        let mut controller = open(&format!("x = 3, y = 3, rule = {rule}\nb2o$2o$bo!"));
        // A camera that stays close keeps an arrow's move at one cell.
        controller.viewer.camera.size = (1 << 14, 1 << 14);
        controller.viewer.pan((0, 0));
        let start = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].map(|cell| (cell, 1));
        let now = Moment { edits: vec![(0, start.into())], generation: 0, selection: None };
        let mut model = Model { states, now, copied: Cells::new(), done: vec![], undone: vec![] };
        for (key, a, b) in moves {
            model.act(&mut controller, key, a, b);
            let cells = Cells::from_iter(controller.document().cells.cells(usize::MAX).unwrap());
            let selection = model.now.selection.map(|((x, y), last)| {
                Bounds::new(Point::new(x, y), last.0 - x + 1, last.1 - y + 1)
            });
            prop_assert_eq!(controller.generation(), model.now.generation, "after {}", key);
            prop_assert_eq!(cells, model.cells(), "after {}", key);
            prop_assert_eq!(controller.selection.area(), selection.as_ref(), "after {}", key);
        }
    }
}
