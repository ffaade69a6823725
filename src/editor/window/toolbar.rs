//! The buttons along the top, and which of them a narrow window has room for.

use std::ops::Range;

use super::icons::{self, Icon};
use super::layout::Layout;
use crate::editor::controller::{Action, Controls, Tool, capitalised};

/// How much the toolbar shows. Each level adds to the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Least,
    Speed,
    AllButtons,
    ToolLabels,
    AllLabels,
}

pub(super) struct Item {
    /// Without one, it is only a label.
    pub button: Option<(Icon, Action)>,
    pub label: String,
    pub is_active: bool,
    pub columns: Range<i64>,
}

fn groups(controls: &Controls, detail: Detail) -> Vec<Vec<Item>> {
    let item =
        |button, label: &str| Item { button, label: label.into(), is_active: false, columns: 0..0 };
    let plain = |icon, action| Some(item(Some((icon, action)), ""));
    let extra = |icon, action| plain(icon, action).filter(|_| detail >= Detail::AllButtons);
    let labelled = |icon, action: Action, from| {
        let label = if detail >= from { action.binding().hint } else { "" };
        Some(item(Some((icon, action)), &capitalised(label)))
    };
    let tool = |icon, tool| {
        let item = labelled(icon, Action::Use(tool), Detail::ToolLabels)?;
        Some(Item { is_active: controls.tool == tool, ..item })
    };
    let groups = [
        vec![
            extra(icons::RESTART, Action::Restart),
            plain(icons::BACK, Action::StepBack),
            plain(if controls.is_playing { icons::PAUSE } else { icons::PLAY }, Action::Play),
            plain(icons::STEP, Action::Step),
        ],
        vec![
            plain(icons::SLOWER, Action::Slower),
            (detail >= Detail::Speed).then(|| item(None, &format!("{:^5}", controls.speed))),
            plain(icons::FASTER, Action::Faster),
        ],
        vec![
            tool(icons::DRAW, Tool::Draw),
            tool(icons::SELECT, Tool::Select),
            tool(icons::PAN, Tool::Pan),
        ],
        vec![
            labelled(icons::FIT, Action::Fit, Detail::AllLabels),
            extra(icons::UNDO, Action::Undo),
            extra(icons::REDO, Action::Redo),
        ],
        vec![
            labelled(icons::RANDOM, Action::FillAtRandom, Detail::AllLabels)
                .filter(|_| detail >= Detail::AllButtons),
            extra(icons::PATTERNS, Action::Browse),
            labelled(icons::OPEN, Action::Open, Detail::AllLabels),
            labelled(icons::SAVE, Action::Save, Detail::AllLabels),
            labelled(icons::MENU, Action::Menu, Detail::AllLabels),
        ],
    ];
    groups.map(|group| group.into_iter().flatten().collect()).into()
}

/// The items in their places, and the columns of the lines between their groups.
pub(super) fn arranged(controls: &Controls, layout: &Layout) -> (Vec<Item>, Vec<i64>) {
    let arrange = |detail| {
        let gap = if detail == Detail::Least { 1 } else { layout.column / 2 };
        let (mut items, mut lines, mut x) = (Vec::new(), Vec::new(), gap);
        for group in groups(controls, detail) {
            for item in group {
                let icon = if item.button.is_some() { layout.icon_width() } else { 0 };
                let margin = i64::from(icon > 0 && !item.label.is_empty());
                let end = x + icon + (item.label.len() as i64 + margin) * layout.column;
                items.push(Item { columns: x..end, ..item });
                x = end;
            }
            lines.push(x + gap);
            x += 2 * gap;
        }
        let end = lines.pop().unwrap_or(0);
        (end <= layout.width || detail == Detail::Least).then_some((items, lines))
    };
    [Detail::AllLabels, Detail::ToolLabels, Detail::AllButtons, Detail::Speed, Detail::Least]
        .into_iter()
        .find_map(arrange)
        .unwrap_or_default()
}
