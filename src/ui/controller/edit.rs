//! Changing cells: the cursor, strokes of the mouse, and patterns to place.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::Controller;
use super::input::Pixel;
use super::versions::Versions;
use super::worker::Frame;
use crate::document::Document;
use crate::geometry::{Bounds, Cell, Orientation, Point};
use crate::pattern::Pattern;
use crate::rule::Rule;

const MAX_TURNED_CELLS: usize = 200_000;

pub(super) struct Editing {
    pub versions: Versions,
    /// `None` while the keys and the mouse move the view.
    pub editor: Option<Editor>,
}

impl Editing {
    pub(super) fn floating(&self) -> Option<&Floating> {
        self.editor.as_ref()?.floating.as_ref()
    }
}

pub(super) struct Editor {
    pub cursor: Point,
    pub floating: Option<Floating>,
}

/// Cells that are on the screen, and not yet part of the pattern.
pub(super) enum Floating {
    /// A pattern that moves with the cursor, which is at its origin.
    Stamp(Pattern),
    /// The cells that the pointer has passed over, from where it went down.
    Stroke { start: Point, cells: Vec<Cell>, erases: bool },
}

impl Editor {
    /// The floating cells in their places, and whether they erase.
    pub(super) fn floating_cells(&self) -> Option<(Pattern, bool)> {
        Some(match self.floating.as_ref()? {
            Floating::Stamp(pattern) => (pattern.translated(&self.cursor), false),
            Floating::Stroke { start, cells, erases } => {
                (Pattern::from_cells(cells.iter().copied()).translated(start), *erases)
            }
        })
    }
}

fn around_origin(pattern: &Pattern) -> Pattern {
    pattern.bounds().map_or_else(Pattern::default, |bounds| {
        pattern.moved_to(&Point::new(-(bounds.width >> 1u8), -(bounds.height >> 1u8)))
    })
}

impl Controller {
    fn editor(&mut self) -> &mut Editor {
        let cursor = self.sight.camera.cell_at(self.sight.camera.middle());
        self.editing.editor.get_or_insert(Editor { cursor, floating: None })
    }

    pub(super) fn toggle_editing(&mut self) {
        self.hold_still();
        if self.editing.editor.take().is_none() {
            self.sight.camera.zoom_in_to_edit();
            self.editor();
        }
    }

    /// Moves by a dot, and scrolls to stay in view.
    pub(super) fn move_cursor(&mut self, (dx, dy): (i64, i64)) {
        let shrink = self.sight.camera.shrink();
        let editor = self.editor();
        editor.cursor =
            &editor.cursor + &Point::new(BigInt::from(dx) << shrink, BigInt::from(dy) << shrink);
        let cursor = Bounds::of_cell(editor.cursor.clone());
        if !self.sight.camera.shows(&cursor) {
            self.sight.camera.centre_on(&cursor);
        }
    }

    pub(super) fn point_at(&mut self, pixel: Pixel) {
        let cell = self.sight.camera.cell_at(pixel);
        let Some(editor) = &mut self.editing.editor else { return };
        if let Some(Floating::Stroke { start, cells, .. }) = &mut editor.floating {
            let offset = &cell - start;
            if let (Some(&from), Some(x), Some(y)) =
                (cells.last(), offset.x.to_i16(), offset.y.to_i16())
            {
                cells.extend(line_after(from, (x.into(), y.into())));
            }
        }
        editor.cursor = cell;
    }

    /// Starts to change the cell at the cursor, unless a pattern is floating there.
    pub(super) fn start_stroke(&mut self) {
        self.hold_still();
        if self.editing.floating().is_none() && self.sight.camera.shrink() > 0 {
            return self.tell("zoom in to draw single cells");
        }
        let start = self.editor().cursor.clone();
        let erases = self.playback.frame.document.pattern().contains(&start);
        self.editor().floating.get_or_insert(Floating::Stroke {
            start,
            cells: vec![(0, 0)],
            erases,
        });
    }

    /// Makes the floating cells part of the pattern. Says whether nothing is left floating.
    pub(super) fn put_down(&mut self) -> bool {
        let topology = self.playback.frame.document.topology;
        let Some(editor) = &mut self.editing.editor else { return true };
        if let Some(Floating::Stroke { start, cells, .. }) = &mut editor.floating {
            cells.retain(|&(x, y)| topology.holds(&Bounds::of_cell(&*start + &Point::new(x, y))));
        }
        let Some((cells, erases)) = editor.floating_cells() else { return true };
        if cells.bounds().is_some_and(|bounds| !topology.holds(&bounds)) {
            self.tell("it sticks out over the board's edge: move it, or press Esc");
            return false;
        }
        editor.floating = None;
        if cells.is_empty() {
            self.tell("nothing can live beyond the board's edge");
        } else {
            let pattern = self.playback.frame.document.pattern();
            let pattern = if erases { pattern.without(&cells) } else { pattern.union(&cells) };
            self.replace_document(Document {
                cells: pattern.into(),
                ..self.playback.frame.document.clone()
            });
        }
        true
    }

    fn replace_document(&mut self, edited: Document) {
        self.playback.cancel_jump();
        if *self.editing.versions.log().last_edited_generation() > edited.generation {
            self.tell("this replaces the edits of later generations; z brings them back");
        }
        let after = Frame::new(edited);
        self.editing
            .versions
            .edit(std::mem::replace(&mut self.playback.frame, after.clone()), after);
    }

    pub(super) fn pick_up(&mut self, pattern: &Pattern) {
        self.hold_still();
        self.editor().floating = Some(Floating::Stamp(around_origin(pattern)));
        let placed = self.editor().floating_cells().and_then(|(cells, _)| cells.bounds());
        if let Some(bounds) = placed.filter(|bounds| !self.sight.camera.shows(bounds)) {
            self.sight.camera.centre_on(&bounds);
            self.sight.camera.zoom_out_to_hold(&bounds);
        }
    }

    pub(super) fn turn_stamp(&mut self, orientation: Orientation) {
        let Some(Editor { floating: Some(Floating::Stamp(stamp)), .. }) = &mut self.editing.editor
        else {
            return;
        };
        match stamp
            .cells(MAX_TURNED_CELLS)
            .filter(|cells| cells.iter().all(|&(x, y)| x.min(y) > i32::MIN))
        {
            Some(cells) => {
                *stamp = around_origin(&Pattern::from_cells(
                    cells.into_iter().map(|cell| orientation.apply(cell)),
                ))
            }
            None => self.tell("this pattern is too large to turn"),
        }
    }

    /// On an empty plane there is nothing to line it up with, so it lands at once, with its rule.
    pub(super) fn paste(&mut self, text: &str) {
        let (pasted, warning) = match crate::system::open::pasted(text.as_bytes()).map(|read| {
            (read.document, read.warnings.first().map(|warning| format!("warning: {warning}")))
        }) {
            Ok((pasted, _)) if pasted.pattern().is_empty() => {
                return self.tell("cannot paste: there are no live cells in that");
            }
            Ok(read) => read,
            Err(error) => return self.tell(format!("cannot paste: {error}")),
        };
        self.hold_still();
        if !self.put_down() {
            return;
        }
        let Document { rule, generation, .. } = self.playback.frame.document.clone();
        if self.subject().is_none() {
            // Text that names no rule reads as Life.
            self.replace_document(Document {
                generation,
                rule: if pasted.rule == Rule::LIFE { rule } else { pasted.rule },
                ..pasted
            });
            self.fit();
        } else {
            self.pick_up(pasted.pattern());
            if pasted.rule != rule && pasted.rule != Rule::LIFE {
                self.tell(format!("this pattern is for {}, and will run in {rule}", pasted.rule));
            }
        }
        self.message = warning.or(self.message.take());
    }

    pub(super) fn restore(&mut self, frame: Option<Frame>, otherwise: &str) {
        let Some(frame) = frame else { return self.tell(otherwise) };
        self.playback.pause();
        self.playback.cancel_jump();
        self.playback.frame = frame;
    }
}

/// The cells of a straight line, without its first.
fn line_after(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (dx, dy) = (i64::from(to.0 - from.0), i64::from(to.1 - from.1));
    let length = dx.abs().max(dy.abs());
    let along = move |distance: i64, step: i64| {
        Integer::div_floor(&(2 * distance * step + length), &(2 * length)) as i32
    };
    (1..=length).map(move |step| (from.0 + along(dx, step), from.1 + along(dy, step)))
}
