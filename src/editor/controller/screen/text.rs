//! Lines of text with tones and with parts that can be clicked, which either front end can draw.

use crate::editor::controller::input::Input;
use crate::editor::controller::state::Camera;
use crate::geometry::{Area, Bounds, Point};
use crate::pattern::Document;
use crate::picture::view::{Pixel, Scene};
use crate::rule::State;
use crate::text::{abbreviated, shortened};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Faint,
    Key,
    Heading,
    Message,
    /// A line of a list, or text that typing will replace.
    Chosen,
    /// The character that the caret stands before.
    Caret,
    /// On the colour of a state.
    Swatch(State),
    /// It has spaces for its text, and the front end draws this over them.
    Shape(Shape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Separator,
    /// The two parts of a scrollbar.
    Track,
    Thumb,
    /// Before a setting or a choice.
    On,
    Off,
}

#[derive(Clone)]
pub(crate) struct Span {
    pub text: String,
    pub tone: Tone,
    pub click: Option<Input>,
}

pub(crate) type Line = Vec<Span>;

pub(crate) struct Panel {
    pub title: &'static str,
    /// In characters; no line is longer.
    pub width: usize,
    pub lines: Vec<Line>,
    pub buttons: Line,
    pub preview: Option<Preview>,
}

/// A pattern to draw over some of a panel's characters.
pub(crate) struct Preview {
    pub area: Area<i64>,
    pub document: Document,
    pub(super) camera: Camera,
}

impl Preview {
    pub(crate) fn scene(&self, size: Pixel) -> Scene {
        let (mut camera, document) = (self.camera.clone(), &self.document);
        camera.size = size;
        camera.adapt_to(&document.rule);
        document.cells.bounds().inspect(|bounds| camera.fit(bounds));
        camera.scene(&document.cells, document).0
    }
}

impl Span {
    pub(super) fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone, click: None }
    }

    pub(super) fn shape(shape: Shape, width: usize) -> Self {
        Self::new(" ".repeat(width), Tone::Shape(shape))
    }

    pub(super) fn on_click(self, click: Option<Input>) -> Self {
        Self { click, ..self }
    }

    pub(crate) fn width(&self) -> usize {
        self.text.chars().count()
    }
}

pub(super) fn width_of(line: &[Span]) -> usize {
    line.iter().map(Span::width).sum()
}

/// A key and what it does. A click on either gives `input`.
pub(super) fn button(key: &str, label: &str, input: Option<Input>) -> Line {
    vec![
        Span::new(key, Tone::Key).on_click(input.clone()),
        Span::new(format!(" {label}"), Tone::Faint).on_click(input),
    ]
}

/// Between the parts of a line.
const GAP: &str = "  ";

/// Appends `last` to a joined line. To make room it drops parts from the end, so the rest stay put.
pub(super) fn ending_in(mut line: Line, last: Span, columns: usize) -> Line {
    while !line.is_empty() && width_of(&line) + GAP.len() + last.width() > columns {
        line.truncate(line.iter().rposition(|span| span.text == GAP).unwrap_or(0));
    }
    joined_to_fit([line, vec![last]].into_iter().filter(|part| !part.is_empty()), columns)
}

/// As many parts as fit, and always the first.
pub(super) fn joined_to_fit(parts: impl IntoIterator<Item = Line>, columns: usize) -> Line {
    let join =
        |line: Line, part: Line| match width_of(&line) + GAP.len() + width_of(&part) <= columns {
            true => [line, vec![Span::new(GAP, Tone::Plain)], part].concat(),
            false => line,
        };
    parts.into_iter().reduce(join).unwrap_or_default()
}

pub(super) fn wrapped(text: &str, tone: Tone, width: usize) -> Vec<Line> {
    textwrap::wrap(text, width).into_iter().map(|line| vec![Span::new(line, tone)]).collect()
}

/// Padded, or cut short, to exactly `width`.
pub(super) fn fitted(text: &str, width: usize) -> String {
    format!("{:width$.width$}", shortened(text, width))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn coordinates(cell: &Point) -> String {
    format!("{}, {}", abbreviated(&cell.x), abbreviated(&cell.y))
}

pub(super) fn dimensions(area: &Bounds) -> String {
    format!("{}x{}", abbreviated(&area.width), abbreviated(&area.height))
}
