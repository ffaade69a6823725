//! Everything that a face draws: the cells, two lines of text under them, and at times a panel.

use num_bigint::BigUint;

use super::Controller;
use super::dialog::Dialog;
use super::edit::Floating;
use super::keys::HELP;
use super::playback::Jump;
use crate::format::Format;
use crate::library;
use crate::pattern::level_to_hold;
use crate::system::files;
use crate::text::{abbreviated, printable};
use crate::view::Scene;

const PANEL_WIDTH: usize = 74;
const MAX_LISTED: usize = 12;

pub(crate) struct Screen {
    pub scene: Scene,
    pub status: String,
    /// A message, or the keys that matter now.
    pub hint: String,
    pub is_message: bool,
    pub panel: Option<Panel>,
}

pub(crate) struct Panel {
    pub title: &'static str,
    pub lines: Vec<String>,
    pub selected: Option<usize>,
}

impl Controller {
    /// `columns` and `rows` are the characters that fit over the cells.
    pub(crate) fn screen(&self, columns: usize, rows: usize) -> Screen {
        let scene = self.scene();
        let is_lost = self.playback.frame.bounds.is_some() && scene.cells.lit_area().is_none();
        // A panel has a border and a margin.
        let (width, height) =
            (columns.saturating_sub(4).clamp(1, PANEL_WIDTH), rows.saturating_sub(2).max(1));
        let message = self.message.as_deref().map(printable);
        let is_long = message.as_ref().is_some_and(|message| message.chars().count() >= columns);
        let panel = match (&self.dialog, &message) {
            (Some(dialog), _) => Some(self.panel(dialog, width, height)),
            (None, Some(message)) if is_long => {
                Some(Panel { title: "Note", lines: wrapped(message, width), selected: None })
            }
            _ => None,
        };
        let message = message.filter(|_| panel.is_none());
        Screen {
            scene,
            status: self.status(columns),
            is_message: message.is_some(),
            hint: message.unwrap_or_else(|| self.hint(is_lost, columns)),
            panel,
        }
    }

    fn scene(&self) -> Scene {
        let (viewport, skip) = self.sight.camera.viewport();
        let document = &self.playback.frame.document;
        let mut scene = Scene {
            skip,
            ..Scene::new(
                document.pattern().paint(&viewport),
                document.topology,
                &viewport,
                self.sight.camera.scale() as usize,
            )
        };
        if let Some(editor) = &self.editing.editor {
            scene.floating =
                editor.floating_cells().map(|(cells, erases)| (cells.paint(&viewport), erases));
            scene.cursor = editor.floating.is_none().then(|| viewport.dot_of(&editor.cursor));
        }
        scene
    }

    /// Counts a floating pattern in, as it will be once it is put down.
    fn population(&self) -> BigUint {
        let stamp = self
            .editing
            .editor
            .as_ref()
            .filter(|editor| matches!(editor.floating, Some(Floating::Stamp(_))));
        let added = stamp.and_then(|editor| {
            let (cells, _) = editor.floating_cells()?;
            let bounds = cells.bounds()?;
            Some(
                cells
                    .without(
                        &self
                            .playback
                            .frame
                            .document
                            .pattern()
                            .reframed(&bounds.corner(), level_to_hold(bounds.longer_side())),
                    )
                    .population(),
            )
        });
        &self.playback.frame.population + added.unwrap_or_default()
    }

    fn status(&self, columns: usize) -> String {
        let (document, population) = (&self.playback.frame.document, self.population());
        let mut counts = format!("generation {}  population {population}", document.generation);
        if counts.len() + "  playing".len() >= columns {
            counts = format!(
                "generation {}  population {}",
                abbreviated(&document.generation),
                abbreviated(&population)
            );
        }
        let zoom = match self.sight.camera.shrink() {
            0 => format!("zoom {}:1", self.sight.camera.scale()),
            shrink @ 1..=10 => format!("zoom 1:{}", 1 << shrink),
            shrink => format!("zoom 1:2^{shrink}"),
        };
        let parts = [
            Some(counts),
            Some(if self.playback.is_playing() { "playing" } else { "paused" }.to_owned()),
            self.editing.versions.has_unsaved_edits().then(|| "unsaved".to_owned()),
            Some(self.playback.speed.to_string()),
            self.sight.is_following.then(|| "following".to_owned()),
            Some(zoom),
            Some(document.full_rule()),
            document.name().map(str::to_owned),
        ];
        joined_to_fit(parts.into_iter().flatten(), columns)
    }

    fn hint(&self, is_lost: bool, columns: usize) -> String {
        let text = match (&self.dialog, &self.playback.jump, &self.editing.editor) {
            (Some(Dialog::Help | Dialog::Identity(_)), ..) => "Esc close".to_owned(),
            (Some(Dialog::Search { .. }), ..) => {
                "type to search  Up Down choose  Enter pick up  Esc cancel".to_owned()
            }
            (Some(Dialog::SaveAs { .. }), ..) => {
                "Enter save  Tab choose a format  Esc cancel".to_owned()
            }
            (Some(Dialog::GoTo(_)), ..) => "Enter go  Esc cancel".to_owned(),
            (Some(_), ..) => "Esc cancel".to_owned(),
            (_, Some(Jump { target, passing: Some(passing) }), _) => {
                let escape = if self.playback.is_playing() { "Space stop" } else { "Esc cancel" };
                format!(
                    "{escape}  going to {}, now at {}",
                    abbreviated(target),
                    abbreviated(passing)
                )
            }
            _ if matches!(self.editing.floating(), Some(Floating::Stamp(_))) => {
                "Enter or click place  arrows move  t turn  m mirror  Esc cancel".to_owned()
            }
            (.., Some(editor)) => format!(
                "editing {}, {}  Enter or click draw  arrows move  z undo  Esc done",
                abbreviated(&editor.cursor.x),
                abbreviated(&editor.cursor.y)
            ),
            _ if is_lost => "? help  nothing in view:  f fit  F follow".to_owned(),
            _ if self.playback.frame.bounds.is_none() => {
                "? help  e draw  / built-in patterns  paste RLE  q quit".to_owned()
            }
            _ => "? help  Space play  n b step  + - speed  [ ] zoom  f fit  e edit  q quit"
                .to_owned(),
        };
        joined_to_fit(text.split("  ").map(str::to_owned), columns)
    }

    fn panel(&self, dialog: &Dialog, width: usize, height: usize) -> Panel {
        let question = |typed: &str, advice: &str| {
            let advice = self.message.as_deref().map_or_else(|| advice.to_owned(), printable);
            [vec![field(typed, width.min(56))], wrapped(&advice, width.min(56))].concat()
        };
        let (title, lines) = match dialog {
            Dialog::Help => ("Keys", help(width)),
            Dialog::Identity(text) => ("What it is", wrapped(text, width)),
            Dialog::GoTo(text) => {
                ("Go to generation", question(text, "such as 500, 1e9, 2^64, +100 or -100"))
            }
            Dialog::Search { text, selected } => return search(text, *selected, width, height),
            Dialog::SaveAs { text, format: None, .. } => {
                ("Save as", question(text, files::EXTENSIONS))
            }
            Dialog::SaveAs { text, format: Some(index), .. } => {
                ("Save as", question(text, &format!("format: {}", Format::ALL[*index].1)))
            }
            Dialog::Overwrite(save) => (
                "Overwrite?",
                wrapped(
                    &printable(&format!(
                        "{} exists. Replace it?  y yes, n no",
                        save.path.display()
                    )),
                    width,
                ),
            ),
            Dialog::Unsaved(_) => {
                ("Unsaved edits", wrapped("Quit without saving?  y yes, n no, s save first", width))
            }
        };
        Panel { title, lines, selected: None }
    }
}

/// As many parts as fit, and always the first.
fn joined_to_fit(parts: impl Iterator<Item = String>, columns: usize) -> String {
    let fits =
        |line: &String, part: &String| line.chars().count() + 2 + part.chars().count() < columns;
    parts
        .reduce(|line, part| if fits(&line, &part) { format!("{line}  {part}") } else { line })
        .unwrap_or_default()
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(text, width).into_iter().map(String::from).collect()
}

/// The end of what was typed, with a caret.
fn field(typed: &str, width: usize) -> String {
    let hidden = (typed.chars().count() + 3).saturating_sub(width);
    format!("{:width$}", format!("> {}_", String::from_iter(typed.chars().skip(hidden))))
}

fn help(width: usize) -> Vec<String> {
    let entries = HELP.map(|(keys, action)| format!("{keys:<10}{action:<25}"));
    let (left, right) = entries.split_at(entries.len() / 2);
    let columns: Vec<String> =
        left.iter().zip(right).map(|(left, right)| format!("{left}  {right}")).collect();
    if columns[0].len() <= width { columns } else { entries.to_vec() }
}

fn search(text: &str, selected: usize, width: usize, height: usize) -> Panel {
    let (found, room) = (library::search(text), height.saturating_sub(1).clamp(1, MAX_LISTED));
    let first = (selected + 1).saturating_sub(room);
    let mut lines = vec![field(text, width)];
    lines.extend(found.iter().skip(first).take(room).map(|pattern| {
        let line = format!("{:<24}{}", pattern.name(), pattern.description());
        if line.len() <= width {
            format!("{line:width$}")
        } else {
            format!("{line:.0$}...", width.saturating_sub(3))
        }
    }));
    lines.resize(1 + room, String::new());
    Panel {
        title: "Built-in patterns",
        lines,
        selected: (!found.is_empty()).then_some(1 + selected - first),
    }
}
