//! The menu, made from the table of bindings: the most wanted actions, then a submenu a group.

use super::list::List;
use crate::editor::controller::action::{Action, Binding, GROUPS, InMenu, SELECTION};
use crate::picture::view::Pixel;

#[derive(Clone, Copy)]
pub(crate) enum MenuItem {
    Action(Action),
    /// A group's heading and bindings.
    Submenu(&'static str, &'static [Binding]),
    Separator,
}

pub(crate) struct Menu {
    /// Where the right button opened it. The front end has a place for any other.
    pub at: Option<Pixel>,
    pub top: List<MenuItem>,
    /// Of the item that is chosen in `top`.
    pub submenu: Option<List<MenuItem>>,
}

fn items(bindings: &[Binding], is_wanted: fn(InMenu) -> bool) -> Vec<MenuItem> {
    let wanted = bindings.iter().filter(|binding| is_wanted(binding.in_menu));
    wanted.filter_map(|binding| binding.action).map(MenuItem::Action).collect()
}

fn submenu(bindings: &[Binding]) -> Vec<MenuItem> {
    items(bindings, |place| place != InMenu::Nowhere)
}

impl Menu {
    /// It leads with the actions on a selection, or else with those of the other groups.
    pub(crate) fn new(at: Option<Pixel>, is_for_selection: bool) -> Self {
        // The table ends with the files, with which a menu starts.
        let leading =
            GROUPS.iter().rev().filter(|group| (group.0 == SELECTION) == is_for_selection);
        let sections = leading.map(|group| items(group.1, |place| place == InMenu::Top));
        let submenus =
            GROUPS.iter().filter_map(|&(heading, bindings)| match submenu(bindings)[..] {
                [] => None,
                [only] => Some(only),
                _ => Some(MenuItem::Submenu(heading, bindings)),
            });
        let sections = sections.filter(|section| !section.is_empty()).chain([submenus.collect()]);
        Self {
            at,
            top: List::new(Vec::from_iter(sections).join(&MenuItem::Separator)),
            submenu: None,
        }
    }

    /// The list that the keys act on.
    fn innermost(&mut self) -> &mut List<MenuItem> {
        self.submenu.as_mut().unwrap_or(&mut self.top)
    }

    /// One item up or down, past any separator.
    pub(crate) fn move_choice(&mut self, step: isize) {
        let list = self.innermost();
        list.move_choice(step);
        if let Some(MenuItem::Separator) = list.choice() {
            list.move_choice(step);
        }
    }

    /// A submenu closes when its heading is scrolled.
    pub(crate) fn scroll_to(&mut self, first: usize, is_submenu: bool) {
        if !is_submenu {
            self.submenu = None;
        }
        self.innermost().scroll_to(first);
    }

    /// Chooses an item of `top`, and shows its submenu if it has one.
    pub(crate) fn point_at(&mut self, index: usize) {
        self.top.choose(index);
        self.submenu = match self.top.choice() {
            Some(MenuItem::Submenu(_, bindings)) => Some(List::new(submenu(bindings))),
            _ => None,
        };
    }

    /// Goes to the first item of the chosen submenu, unless the choice is in there already.
    pub(crate) fn enter_submenu(&mut self) {
        if let Some(index) = self.top.chosen()
            && self.submenu.as_ref().is_none_or(|list| list.chosen().is_none())
        {
            self.point_at(index);
            self.submenu.iter_mut().for_each(|list| list.choose(0));
        }
    }

    pub(crate) fn chosen_action(&mut self) -> Option<Action> {
        match self.innermost().choice() {
            Some(&MenuItem::Action(action)) => Some(action),
            _ => None,
        }
    }
}
