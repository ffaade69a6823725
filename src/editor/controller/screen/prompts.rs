//! A prompt's panel: the typed line, a list to choose from, and a word of advice.

use std::iter::repeat;
use std::path::Path;

use super::list;
use super::text::{
    Line, Panel, Preview, Shape, Span, Tone, button, dimensions, fitted, joined_to_fit, wrapped,
};
use crate::editor::controller::input::{Input, Key};
use crate::editor::controller::state::{
    Camera, Choice, ChoiceKind, Draft, EditorError, Frame, List, OTHER_GENERATION, Prompt,
    Question, TextField,
};
use crate::format::Format;
use crate::geometry::Area;
use crate::pattern::Document;
use crate::picture::render::image::ImageFormat;
use crate::text::{counted, name_in, printable, shortened};

/// Of all prompts but the browser, which needs more for its preview.
const WIDTH: usize = 64;
const MIN_WIDTH_FOR_DETAILS: usize = WIDTH - list::SCROLLBAR;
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
        Question::Pattern => (
            "Built-in patterns: type to search",
            "pick up",
            Some(("^O", "open", Key::Control('o'))),
            MAX_LISTED,
        ),
        Question::FileToOpen => ("Open", "open", Some(("Tab", "complete", Key::Tab)), MAX_LISTED),
        Question::FileToSave { .. } => ("Save as", "save", Some(("Tab", "format", Key::Tab)), 8),
        Question::PictureToSave => ("Save a picture", "save", Some(("Tab", "format", Key::Tab)), 8),
        Question::Rule => ("Rule", "change", None, MAX_LISTED),
        Question::Board(_) => ("Board", "change", None, prompt.choices.items.len()),
    };
    let (contents, other) = match &prompt.question {
        Question::FileToSave { draft, .. } => {
            let other = draft.alternative.as_ref().map(|_| ("^G", "generation", OTHER_GENERATION));
            (generations(draft, width), other)
        }
        _ => (Vec::new(), None),
    };
    // A small screen has no line to spare for the folder.
    let folder = prompt.folder().filter(|_| rows > 3 + contents.len());
    let folder = Vec::from_iter(folder.map(|folder| folder_line(&folder, width)));
    let (rows, preview) = (rows.saturating_sub(folder.len() + contents.len()), prompt.preview());
    let (advice, tone) = error
        .map_or_else(|| advice(prompt, preview.as_ref()), |error| (error.into(), Tone::Message));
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
    let mut choices = list::lines(&mut prompt.choices, (list_width, listed), false, choice_line);
    choices.resize(listed, Vec::new());
    let lines = [
        folder,
        vec![typed_line(&prompt.field, width)],
        contents,
        vec![Vec::new(); gap],
        choices,
        vec![Vec::new(); gap],
        advice,
    ];
    let preview = preview.map(|document| Preview {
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

fn advice(prompt: &Prompt, preview: Option<&Document>) -> (String, Tone) {
    let advice = match &prompt.question {
        Question::Generation => "such as 500, 1e9, 2^64, +100 or -100".to_owned(),
        Question::Pattern => match (prompt.choices.choice(), preview) {
            (Some(Choice { kind: ChoiceKind::Folder, pattern, .. }), _) => match pattern {
                Some(first) => {
                    format!("Enter or a second click lists them. This is the {}.", first.name())
                }
                None => "Back to the groups.".to_owned(),
            },
            (Some(Choice { pattern: Some(pattern), .. }), Some(document)) => {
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
                format!("format: {}", name_in(Format::NAMED, &format))
            }
            Err(advice) => advice.to_string(),
        },
        Question::PictureToSave => match prompt.picture_destination() {
            Ok((_, ImageFormat::Png)) => {
                "format: png, this generation; gif is an animation".to_owned()
            }
            Ok((_, ImageFormat::Gif)) => {
                "format: gif, an animation from this generation on".to_owned()
            }
            Ok((_, ImageFormat::Svg)) => "format: svg, this generation as shapes".to_owned(),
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

/// As much of its end as fits.
fn folder_line(folder: &Path, width: usize) -> Line {
    let backwards = String::from_iter(printable(&folder.to_string_lossy()).chars().rev());
    let end = String::from_iter(shortened(&backwards, width.saturating_sub(3)).chars().rev());
    vec![Span::new("in ", Tone::Faint), Span::new(end, Tone::Plain)]
}

/// What will be saved. Of two generations, a click chooses one; the earlier stands first.
fn generations(draft: &Draft, width: usize) -> Vec<Line> {
    let Some(other) = &draft.alternative else {
        return wrapped(&draft.describe(&draft.frame), Tone::Plain, width);
    };
    let line = |frame: &Frame, shape, tone, click: Option<Input>| {
        let words = Span::new(shortened(&draft.describe(frame), width.saturating_sub(2)), tone);
        [Span::shape(shape, 2), words].map(|span| span.on_click(click.clone())).into()
    };
    let mut lines = vec![
        line(&draft.frame, Shape::On, Tone::Plain, None),
        line(other, Shape::Off, Tone::Faint, Some(Input::Key(OTHER_GENERATION))),
    ];
    if other.document.generation < draft.frame.document.generation {
        lines.reverse();
    }
    lines
}

fn choice_line(choices: &List<Choice>, index: usize, width: usize) -> Line {
    let choice = &choices.items[index];
    let has_detail = !choice.detail.is_empty() && width >= MIN_WIDTH_FOR_DETAILS;
    let label_width = if has_detail { width * 9 / 20 } else { width };
    let span = |text: &str, width, tone| {
        let tone = if choices.chosen() == Some(index) { Tone::Chosen } else { tone };
        Span::new(fitted(text, width), tone).on_click(Some(Input::Choose(index)))
    };
    let tone = match choice.kind {
        ChoiceKind::Answer => Tone::Plain,
        ChoiceKind::Folder => Tone::Key,
        ChoiceKind::OtherFile => Tone::Faint,
    };
    vec![
        span(&choice.label, label_width, tone),
        span(&choice.detail, width - label_width, Tone::Faint),
    ]
}
