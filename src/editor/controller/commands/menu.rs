//! Input while the menu is open.

use crate::editor::controller::Controller;
use crate::editor::controller::action::Action;
use crate::editor::controller::input::{Button, Input, Key};
use crate::editor::controller::state::{Dialog, Menu};
use crate::picture::view::Pixel;

impl Controller {
    /// At the pointer, it leads with what can be done to the selection, or to what floats.
    pub(super) fn open_menu(&mut self, at: Option<Pixel>) {
        if self.editing.stamp().is_none() {
            self.settle();
        }
        let has_cells_in_hand = self.selection.area().is_some() || self.editing.stamp().is_some();
        self.dialog = Some(Dialog::Menu(Menu::new(at, at.is_some() && has_cells_in_hand)));
    }

    /// The menu is closed, unless this puts it back. A key that it has no use for acts as usual.
    pub(super) fn answer_menu(&mut self, mut menu: Menu, input: Input) {
        match input {
            Input::Key(Key::Escape | Key::Tab | Key::Char('q'))
            | Input::Action(Action::Menu)
            | Input::Press(Button::Main, _) => return,
            Input::Key(Key::Up | Key::Char('k')) => menu.move_choice(-1),
            Input::Key(Key::Down | Key::Char('j')) => menu.move_choice(1),
            Input::Key(Key::Left | Key::Char('h')) => menu.submenu = None,
            Input::Key(Key::Right | Key::Char('l')) => menu.enter_submenu(),
            Input::Key(Key::Enter) => match menu.chosen_action() {
                Some(action) => return self.act(action),
                None => menu.enter_submenu(),
            },
            Input::Choose(index) => {
                menu.point_at(index);
                if let Some(action) = menu.chosen_action() {
                    return self.act(action);
                }
            }
            Input::Hover(index) => menu.point_at(index),
            Input::Scroll { first, is_submenu } => menu.scroll_to(first, is_submenu),
            Input::Wheel(0, _) => {}
            Input::Wheel(notches, _) => menu.move_choice(-notches.signum() as isize),
            input => return self.handle(input),
        }
        self.dialog = Some(Dialog::Menu(menu));
    }
}
