//! Changing the rule and the board. Both are edits, and can be undone.

use num_traits::ToPrimitive;

use crate::editor::controller::Controller;
use crate::editor::controller::state::{EditorError, Frame, Question, TextField, board_in_words};
use crate::format::rule_files::RuleFiles;
use crate::pattern::{Document, Layers, Pattern};
use crate::rule::{Rule, RuleSpec, Topology};
use crate::text::counted;

/// The side of the smallest board that is offered for a pattern on the plane.
const USUAL_SIDE: u64 = 100;

/// The cells whose states `rule` has, and a message about the others. A marked live cell becomes
/// a plain one; no other state is converted.
pub(super) fn cells_under(document: &Document, rule: &Rule) -> (Layers, Option<String>) {
    let (cells, has_marks) = (&document.cells, document.rule.has_marks());
    let is_foreign =
        |state: u8| usize::from(state) >= rule.states() || has_marks && !rule.has_marks();
    let by_state = if cells.planes().len() > 1 { cells.by_state() } else { Vec::new() };
    let foreign = (by_state.iter().filter(|(state, _)| *state > 1 && is_foreign(*state)))
        .fold(Pattern::default(), |all, (_, cells)| all.union(cells));
    if foreign.is_empty() {
        return (cells.clone(), None);
    }
    let (kept, count) = (cells.without(&foreign), counted(foreign.population(), "cell"));
    if has_marks {
        let live = foreign.intersection(document.pattern()).into();
        (kept.overlaid(&live), Some(format!("{rule:#} cannot hold the marks on {count}")))
    } else {
        (kept, Some(format!("left out {count} in states that {rule:#} does not have")))
    }
}

impl Controller {
    pub(super) fn ask_for_rule(&mut self) {
        self.ask(Question::Rule, TextField::suggesting(&self.rule_names.of(self.document().rule)));
    }

    pub(super) fn ask_for_board(&mut self) {
        let (board, extent) = (self.document().topology, self.playback.frame.extent());
        let [width, height] = [extent.width, extent.height].map(|side| {
            let side = side.to_u32().map_or(USUAL_SIDE, u64::from);
            if board.is_plane() { side.next_multiple_of(USUAL_SIDE) } else { side }
        });
        let current = if board.is_plane() { "plane".to_owned() } else { board.suffix() };
        self.ask(
            Question::Board((width, height)),
            TextField::suggesting(current.trim_matches(':')),
        );
    }

    pub(super) fn change_rule(&mut self, text: &str) -> Result<(), EditorError> {
        let spec = RuleFiles::beside(self.undo_stack.file.path()).parse(text)?;
        self.rule_names.remember(spec.rule, text);
        self.change_to(spec.rule, spec.board.unwrap_or(self.document().topology))?;
        spec.rule.warning().inspect(|warning| self.tell(format!("warning: {warning}")));
        Ok(())
    }

    /// Takes what follows the colon in a rule, or `plane`.
    pub(super) fn change_board(&mut self, text: &str) -> Result<(), EditorError> {
        let board = match text.trim_start_matches(':') {
            "" | "plane" => None,
            board => {
                let spec = format!("Life:{board}").parse::<RuleSpec>();
                spec.map_err(|_| EditorError::NotABoard)?.board
            }
        };
        self.change_to(self.document().rule, board.unwrap_or(Topology::PLANE))
    }

    /// Cells that lie off the new board are centred on it, and cut to it if they must be.
    pub(super) fn change_to(&mut self, rule: Rule, board: Topology) -> Result<(), EditorError> {
        rule.check_board(board)?;
        self.stop_here();
        let before = self.document();
        if (rule, board) == (before.rule, before.topology) {
            return Ok(());
        }
        let (mut cells, mut loss) = cells_under(before, &rule);
        if let Some(bounds) = cells.bounds().filter(|bounds| !board.holds(bounds)) {
            let room = board.extent(&bounds);
            let centred = cells.translated(&bounds.offset_to_centre_in(&room));
            cells = centred.cropped(&room);
            let cut = centred.occupied().population() - cells.occupied().population();
            if cells != centred {
                loss = Some(format!("left out {} beyond the board", counted(cut, "cell")));
            }
        }
        let (is_new_board, notes) = (board != before.topology, before.notes.credit());
        let after = Document { cells, rule, topology: board, notes, ..before.clone() };
        let changes = [
            (rule != before.rule).then(|| format!("the rule is now {}", self.rule_names.of(rule))),
            is_new_board.then(|| format!("the board is now {}", board_in_words(board))),
        ];
        let message = Vec::from_iter(changes.into_iter().flatten()).join(", and ");
        self.tell(loss.map_or(message, |loss| format!("{loss}; z undoes this")));
        let selection = self.selection.area().filter(|_| !is_new_board).cloned();
        self.replace_frame(Frame::new(after), selection);
        if is_new_board {
            self.viewer.fit(&self.playback.frame);
        }
        Ok(())
    }
}
