//! The part of a list that is in view, with its scrollbar.

use super::text::{Line, Shape, Span};
use crate::editor::controller::input::Input;
use crate::editor::controller::state::List;

/// In characters.
pub(super) const SCROLLBAR: usize = 2;

/// A line for each item in view. `line_of` is given its index, and the width to fill.
pub(super) fn lines<T>(
    list: &mut List<T>,
    (width, rows): (usize, usize),
    is_submenu: bool,
    line_of: impl Fn(&List<T>, usize, usize) -> Line,
) -> Vec<Line> {
    let shown = list.shown(rows);
    let hidden = list.items.len() - shown.len();
    if hidden == 0 {
        return shown.map(|index| line_of(list, index, width)).collect();
    }
    let thumb = (rows * rows / list.items.len()).max(1);
    let travel = rows.saturating_sub(thumb).max(1);
    let top = (shown.start * travel + hidden / 2) / hidden;
    let with_scrollbar = |(row, index): (usize, usize)| {
        let shape = if (top..top + thumb).contains(&row) { Shape::Thumb } else { Shape::Track };
        // A click brings the middle of the thumb to this row.
        let first = row.saturating_sub(thumb / 2).min(travel) * hidden / travel;
        let bar = Span::shape(shape, SCROLLBAR).on_click(Some(Input::Scroll { first, is_submenu }));
        [line_of(list, index, width.saturating_sub(SCROLLBAR)), vec![bar]].concat()
    };
    shown.enumerate().map(with_scrollbar).collect()
}
