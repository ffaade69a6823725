//! The help: every key, in as many columns and pages as the screen needs.

use super::text::{Line, Panel, Span, Tone, button, fitted, joined_to_fit};
use crate::editor::controller::action::{Action, Binding, CONTROL, GROUPS};
use crate::editor::controller::input::{Input, Key};

const KEY_WIDTH: usize = 6;
const LABEL_WIDTH: usize = 17;
const GAP: usize = 2;
const COLUMN_WIDTH: usize = KEY_WIDTH + LABEL_WIDTH + GAP;

/// More rows would only make fewer, longer columns.
const MAX_ROWS: usize = 20;

fn entry(key: &str, label: &str, action: Option<Action>) -> Line {
    let click = action.map(Input::Action);
    vec![
        Span::new(fitted(key, KEY_WIDTH), Tone::Key).on_click(click.clone()),
        Span::new(fitted(label, LABEL_WIDTH), Tone::Plain).on_click(click),
    ]
}

/// A group goes into the first column with room for all of it; one that none could hold is split.
fn columns(rows: usize, is_text: bool) -> Vec<Vec<Line>> {
    let heading = |text| vec![Span::new(fitted(text, COLUMN_WIDTH - GAP), Tone::Heading)];
    let mut columns: Vec<Vec<Line>> = Vec::new();
    let listed = |binding: &Binding| entry(binding.keys, binding.help, binding.action);
    let groups =
        GROUPS.map(|(title, bindings)| (title, Vec::from_iter(bindings.iter().map(listed))));
    let control =
        CONTROL.map(|(key, action)| entry(&key.to_string(), action.binding().help, Some(action)));
    for (title, entries) in
        groups.into_iter().chain((!is_text).then(|| ("With Ctrl", control.into())))
    {
        let parts = entries.len().div_ceil(rows.max(2) - 1);
        for part in entries.chunks(entries.len().div_ceil(parts)) {
            let lines = [heading(title)].into_iter().chain(part.iter().cloned());
            match columns.iter_mut().find(|column| column.len() + 2 + part.len() <= rows) {
                Some(column) => column.extend([heading("")].into_iter().chain(lines)),
                None => columns.push(lines.collect()),
            }
        }
    }
    columns
}

pub(super) fn panel(page: isize, is_text: bool, (width, rows): (usize, usize)) -> Panel {
    let columns = columns(rows.min(MAX_ROWS), is_text);
    let abreast = ((width + GAP) / COLUMN_WIDTH).clamp(1, columns.len());
    let pages = Vec::from_iter(columns.chunks(abreast));
    let page = page.rem_euclid(pages.len() as isize) as usize;
    let line = |row: usize| {
        let blank = || vec![Span::new(fitted("", COLUMN_WIDTH - GAP), Tone::Plain)];
        let cells = pages[page].iter().map(|column| column.get(row).cloned().unwrap_or_else(blank));
        joined_to_fit(cells, usize::MAX)
    };
    let more = format!("more ({}/{})", page + 1, pages.len());
    let buttons = [
        (pages.len() > 1).then(|| button("Tab", &more, Some(Input::Key(Key::Tab)))),
        Some(button("Esc", "close", Some(Input::Key(Key::Escape)))),
        Some(vec![Span::new("press a key, or click its line", Tone::Faint)]),
    ];
    let width = (abreast * COLUMN_WIDTH - GAP).max(width.min(COLUMN_WIDTH + GAP));
    Panel {
        title: "Keys",
        width,
        lines: (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect(),
        buttons: joined_to_fit(buttons.into_iter().flatten(), width),
        preview: None,
    }
}
