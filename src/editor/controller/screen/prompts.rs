//! A prompt's panel: the typed line, a list to choose from, and a word of advice.

use std::iter::repeat;

use super::text::{
    Line, Panel, Preview, Span, Tone, button, dimensions, fitted, joined_to_fit, wrapped,
};
use crate::editor::controller::input::{Input, Key};
use crate::editor::controller::state::{
    Camera, EditorError, OTHER_GENERATION, Prompt, Question, TextField,
};
use crate::format::Format;
use crate::geometry::Area;
use crate::text::counted;

/// Of all prompts but the browser, which needs more for its preview.
const WIDTH: usize = 64;
const MAX_LISTED: usize = 13;

/// The lines kept for advice, so that the panel does not change size with it.
const ADVICE_LINES: usize = 2;

pub(super) fn panel(
    prompt: &mut Prompt,
    error: Option<&str>,
    camera: &Camera,
    (width, rows): (usize, usize),
) -> Panel {
    let is_browser = matches!(prompt.question, Question::Pattern);
    let width = if is_browser { width } else { width.min(WIDTH) };
    let (title, verb, extra, listed) = match prompt.question {
        Question::Generation => ("Go to generation", "go", None, 0),
        Question::Pattern => {
            ("Built-in patterns", "pick up", Some(("^O", "open", Key::Control('o'))), MAX_LISTED)
        }
        Question::FileToOpen => ("Open", "open", Some(("Tab", "complete", Key::Tab)), MAX_LISTED),
        Question::FileToSave { .. } => ("Save as", "save", Some(("Tab", "format", Key::Tab)), 8),
        Question::Rule => ("Rule", "change", None, MAX_LISTED),
        Question::Board(_) => ("Board", "change", None, prompt.choices.len()),
    };
    let (contents, other) = match &prompt.question {
        Question::FileToSave { draft, .. } => {
            let label = if draft.is_drawing() { "as on the screen" } else { "as drawn" };
            let other = draft.alternative.as_ref().map(|_| ("^G", label, OTHER_GENERATION));
            (wrapped(&draft.description(), Tone::Plain, width), other)
        }
        _ => (Vec::new(), None),
    };
    let rows = rows.saturating_sub(contents.len());
    let (advice, tone) =
        error.map_or_else(|| advice(prompt), |error| (error.into(), Tone::Message));
    let mut advice = wrapped(&advice, tone, width);
    // On a small screen, the list matters more than advice that is no warning.
    if tone == Tone::Faint && rows < 1 + listed.min(5) + ADVICE_LINES {
        advice.truncate(1);
    } else if advice.len() < ADVICE_LINES && listed > 0 {
        advice.resize(ADVICE_LINES, Vec::new());
    }
    let gap = usize::from(listed > 0 && rows >= 3 + listed + ADVICE_LINES);
    let listed = listed.min(rows.saturating_sub(1 + 2 * gap + advice.len()));
    let list_width = if is_browser { width * 9 / 20 } else { width };
    let count = match prompt.choices.len() {
        all if all > listed => format!(" {}/{all}", prompt.chosen.map_or(0, |index| index + 1)),
        _ => String::new(),
    };
    let lines = [
        vec![
            [
                typed_line(&prompt.field, width.saturating_sub(count.len())),
                vec![Span::new(count, Tone::Faint)],
            ]
            .concat(),
        ],
        contents,
        vec![Vec::new(); gap],
        list(prompt, list_width, listed),
        vec![Vec::new(); gap],
        advice,
    ];
    let preview = prompt.preview.clone().map(|document| Preview {
        area: Area::new((list_width as i64 + 1, gap as i64 + 1), width - list_width - 1, listed),
        document,
        camera: camera.clone(),
    });
    let buttons =
        [Some(("Enter", verb, Key::Enter)), Some(("Esc", "cancel", Key::Escape)), other, extra];
    let buttons = (buttons.into_iter().flatten())
        .map(|(name, label, key)| button(name, label, Some(Input::Key(key))));
    Panel { title, width, lines: lines.concat(), buttons: joined_to_fit(buttons, width), preview }
}

fn advice(prompt: &Prompt) -> (String, Tone) {
    let advice = match &prompt.question {
        Question::Generation => "such as 500, 1e9, 2^64, +100 or -100".to_owned(),
        Question::Pattern => match (prompt.choice().and_then(|it| it.pattern), &prompt.preview) {
            (Some(pattern), Some(document)) => {
                let size = document.cells.bounds().as_ref().map(dimensions).unwrap_or_default();
                let cells = counted(document.pattern().population(), "cell");
                format!("{} {cells}, {size}.", pattern.description())
            }
            _ => EditorError::NoSuchPattern.to_string(),
        },
        Question::FileToOpen => "a pattern file in any format, or a built-in name".to_owned(),
        Question::FileToSave { draft, .. } => match prompt.destination() {
            Ok((_, format)) => {
                let refusal =
                    draft.frame.document.check_format(format).err().map(|it| it.to_string());
                if let Some(warning) = refusal.or_else(|| draft.loss_in(format)) {
                    return (warning, Tone::Message);
                }
                let name = Format::ALL.iter().find(|known| known.0 == format).map(|known| known.1);
                format!("format: {}", name.unwrap_or_default())
            }
            Err(advice) => advice.to_string(),
        },
        Question::Rule => "a name, a rule such as B36/S23 or 345/2/4, or a .rule file".to_owned(),
        Question::Board(_) => "a size such as 200x100, or a board such as T200,100".to_owned(),
    };
    (advice, Tone::Faint)
}

/// As much of the text as fits around the caret.
fn typed_line(field: &TextField, width: usize) -> Line {
    let ((before, after), room) = (field.halves(), width.saturating_sub(3));
    let before =
        String::from_iter(before.chars().skip(before.chars().count().saturating_sub(room)));
    let mut after = after.chars();
    let caret = after.next().unwrap_or(' ');
    let after = String::from_iter(after.chain(repeat(' ')).take(room - before.chars().count()));
    vec![
        Span::new("> ", Tone::Key),
        Span::new(before, if field.is_suggestion() { Tone::Chosen } else { Tone::Plain }),
        Span::new(caret, Tone::Caret),
        Span::new(after, Tone::Plain),
    ]
}

/// Exactly `rows` lines, scrolled no more than it takes to show the chosen one.
fn list(prompt: &mut Prompt, width: usize, rows: usize) -> Vec<Line> {
    if let Some(chosen) = prompt.chosen {
        prompt.first_shown = prompt.first_shown.min(chosen).max((chosen + 1).saturating_sub(rows));
    }
    let has_details = prompt.choices.iter().any(|choice| !choice.detail.is_empty());
    let label_width = if has_details && width >= WIDTH { width * 9 / 20 } else { width };
    let shown = prompt.choices.iter().enumerate().skip(prompt.first_shown).take(rows);
    let mut lines = Vec::from_iter(shown.map(|(index, choice)| {
        let span = |text: &str, width, tone| {
            let tone = if prompt.chosen == Some(index) { Tone::Chosen } else { tone };
            Span::new(fitted(text, width), tone).on_click(Some(Input::Choose(index)))
        };
        vec![
            span(
                &choice.label,
                label_width,
                if choice.is_folder { Tone::Key } else { Tone::Plain },
            ),
            span(&choice.detail, width - label_width, Tone::Faint),
        ]
    }));
    lines.resize(rows, Vec::new());
    lines
}
