//! The menu and its submenu as lines, and where on a screen they go.

use super::list;
use super::text::{Line, Shape, Span, Tone, capitalised, fitted};
use crate::editor::controller::Controller;
use crate::editor::controller::action::Action;
use crate::editor::controller::input::Input;
use crate::editor::controller::state::{Dialog, List, MenuItem};
use crate::geometry::Area;
use crate::picture::view::{Colouring, Pixel};

/// In characters, as are the parts of a line before and after its label.
const WIDTH: usize = 28;
const MARK_WIDTH: usize = 2;
const KEY_WIDTH: usize = 6;

pub(crate) struct Popups {
    /// Where among the cells the right button was clicked.
    pub at: Option<Pixel>,
    top: Vec<Line>,
    /// With the row of `top` that it stands beside.
    submenu: Option<(usize, Vec<Line>)>,
}

impl Popups {
    /// The box of each list, moved into `room`. All is in the front end's units, in which a
    /// character has the size `character` and a box has `border` around its lines.
    pub(crate) fn placed(
        &self,
        corner: Pixel,
        character: Pixel,
        border: i64,
        room: Area<i64>,
    ) -> Vec<(Area<i64>, &[Line])> {
        let width = WIDTH as i64 * character.0 + 2 * border;
        let place = |(x, y): Pixel, lines: &[Line]| {
            let height = lines.len() as i64 * character.1 + 2 * border;
            let left = x.min(room.right - width).max(room.left);
            Area::new((left, y.min(room.bottom - height).max(room.top)), width, height)
        };
        let top = place(corner, &self.top);
        let submenu = self.submenu.as_ref().map(|(row, lines)| {
            let has_room = top.right + width <= room.right || top.left < room.right - top.right;
            let left = if has_room { top.right } else { top.left - width };
            (place((left, top.top + *row as i64 * character.1), lines), &lines[..])
        });
        [(top, &self.top[..])].into_iter().chain(submenu).collect()
    }
}

/// `switched_on` has the actions to mark.
fn lines(
    list: &mut List<MenuItem>,
    rows: usize,
    is_submenu: bool,
    switched_on: &[Action],
) -> Vec<Line> {
    list::lines(list, (WIDTH, rows), is_submenu, |list, index, width| {
        let item = list.items[index];
        let click = match item {
            MenuItem::Action(action) if is_submenu => Input::Action(action),
            _ => Input::Choose(index),
        };
        let (label, key, is_on) = match item {
            MenuItem::Separator => return vec![Span::shape(Shape::Separator, width)],
            MenuItem::Submenu(heading, _) => (heading, ">", false),
            MenuItem::Action(action) => {
                let binding = action.binding();
                // What follows a semicolon is about other ways to do it.
                let label = binding.help.split(';').next().unwrap_or_default();
                (label, binding.key(), switched_on.contains(&action))
            }
        };
        let tone = |tone| if list.chosen() == Some(index) { Tone::Chosen } else { tone };
        let blank = Span::new(" ".repeat(MARK_WIDTH), tone(Tone::Plain));
        let spans = [
            if is_on { Span::shape(Shape::On, MARK_WIDTH) } else { blank },
            Span::new(
                fitted(&capitalised(label), width - MARK_WIDTH - KEY_WIDTH),
                tone(Tone::Plain),
            ),
            Span::new(format!("{:>KEY_WIDTH$}", format!("{key} ")), tone(Tone::Faint)),
        ];
        spans.map(|span| span.on_click(Some(click.clone()))).into()
    })
}

impl Controller {
    pub(super) fn popups(&mut self, rows: usize) -> Option<Popups> {
        let Some(Dialog::Menu(menu)) = &mut self.dialog else { return None };
        let settings = [
            (self.viewer.colouring() == Colouring::Age).then_some(Action::ShowAge),
            (self.viewer.colouring() == Colouring::Trails).then_some(Action::ShowTrails),
            self.viewer.shows_graph.then_some(Action::ShowGraph),
            self.viewer.is_following().then_some(Action::Follow),
        ];
        let switched_on = Vec::from_iter(settings.into_iter().flatten());
        let top = lines(&mut menu.top, rows, false, &switched_on);
        let row = menu.top.chosen().map_or(0, |chosen| chosen - menu.top.shown(rows).start);
        let submenu =
            menu.submenu.as_mut().map(|list| (row, lines(list, rows, true, &switched_on)));
        Some(Popups { at: menu.at, top, submenu })
    }
}
