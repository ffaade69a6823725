//! Everything that the user can ask for. One table gives the keys, the help and the tooltips.

use crate::geometry::Orientation;
use crate::rule::State;

/// What the arrows and the main button do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Pan,
    Draw,
    Select,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Play,
    Step,
    StepBack,
    Faster,
    Slower,
    GoTo,
    Restart,

    ZoomIn,
    ZoomOut,
    Fit,
    Follow,
    ShowAge,
    ShowTrails,
    ShowGraph,
    Identify,

    Use(Tool),
    ToggleDrawing,
    DrawWith(State),
    NextState,
    PreviousState,
    Browse,
    /// Does at the cursor what a click does at the pointer.
    Confirm,
    Undo,
    Redo,

    MarkCorner,
    SelectAll,
    Shrink,
    Copy,
    Cut,
    Paste,
    Delete,
    DeleteOutside,
    Move,
    Orient(Orientation),
    FillAtRandom,
    AdvanceSelection,
    SaveSelection,

    Open,
    Save,
    StartAfresh,
    ChangeRule,
    ChangeBoard,
    Help,
    Close,
}

/// A key, what it does, and the action if a click on it can do the same.
pub(crate) type Binding = (&'static str, &'static str, Option<Action>);

const TIME: &[Binding] = &[
    ("Space", "play, pause", Some(Action::Play)),
    ("n", "one step on", Some(Action::Step)),
    ("b", "one step back", Some(Action::StepBack)),
    ("+", "faster", Some(Action::Faster)),
    ("-", "slower", Some(Action::Slower)),
    ("g", "go to generation", Some(Action::GoTo)),
    ("r", "back to the start", Some(Action::Restart)),
];

const VIEW: &[Binding] = &[
    ("hjkl", "or arrows: pan", None),
    ("]", "zoom in", Some(Action::ZoomIn)),
    ("[", "zoom out", Some(Action::ZoomOut)),
    ("f", "fit", Some(Action::Fit)),
    ("F", "follow", Some(Action::Follow)),
    ("c", "colour by age", Some(Action::ShowAge)),
    ("C", "trails", Some(Action::ShowTrails)),
    ("P", "population graph", Some(Action::ShowGraph)),
    ("i", "identify", Some(Action::Identify)),
];

const DRAW: &[Binding] = &[
    ("e", "draw", Some(Action::ToggleDrawing)),
    ("Enter", "click at cursor", None),
    ("HJKL", "cursor by ten", None),
    (".", "next state; 1-9", Some(Action::NextState)),
    (",", "previous state", Some(Action::PreviousState)),
    ("/", "built-in patterns", Some(Action::Browse)),
    ("z", "undo", Some(Action::Undo)),
    ("Z", "redo", Some(Action::Redo)),
];

const FILE: &[Binding] = &[
    ("o", "open", Some(Action::Open)),
    ("s", "save", Some(Action::Save)),
    ("X", "start afresh", Some(Action::StartAfresh)),
    ("R", "change the rule", Some(Action::ChangeRule)),
    ("B", "change the board", Some(Action::ChangeBoard)),
    ("?", "help", Some(Action::Help)),
    ("Esc q", "close, else quit", Some(Action::Close)),
];

const SELECTION: &[Binding] = &[
    ("v", "select", Some(Action::MarkCorner)),
    ("a", "select all", Some(Action::SelectAll)),
    ("w", "shrink to fit", Some(Action::Shrink)),
    ("y", "copy", Some(Action::Copy)),
    ("x", "cut", Some(Action::Cut)),
    ("p", "paste", Some(Action::Paste)),
    ("d", "delete", Some(Action::Delete)),
    ("D", "delete outside", Some(Action::DeleteOutside)),
    ("V", "move; or drag it", Some(Action::Move)),
    ("t", "turn clockwise", Some(Action::Orient(Orientation::TURN_CLOCKWISE))),
    ("T", "turn back", Some(Action::Orient(Orientation::TURN_ANTICLOCKWISE))),
    ("m", "mirror left-right", Some(Action::Orient(Orientation::MIRROR))),
    ("M", "mirror up-down", Some(Action::Orient(Orientation::FLIP))),
    ("*", "fill at random", Some(Action::FillAtRandom)),
    ("N", "step only this", Some(Action::AdvanceSelection)),
    ("S", "save only this", Some(Action::SaveSelection)),
];

pub(super) const GROUPS: [(&str, &[Binding]); 5] =
    [("Time", TIME), ("View", VIEW), ("Draw", DRAW), ("File", FILE), ("Selection", SELECTION)];

pub(super) const MOUSE: &[Binding] = &[
    ("left", "use the tool", None),
    ("right", "drag: always pans", None),
    ("wheel", "zoom", None),
];

/// Only for the window, since a terminal keeps some of these for itself.
pub(super) const CONTROL: &[Binding] = &[
    ("a", "select all", Some(Action::SelectAll)),
    ("c", "copy", Some(Action::Copy)),
    ("x", "cut", Some(Action::Cut)),
    ("v", "paste", Some(Action::Paste)),
    ("z", "undo", Some(Action::Undo)),
    ("y", "redo", Some(Action::Redo)),
    ("n", "start afresh", Some(Action::StartAfresh)),
    ("o", "open", Some(Action::Open)),
    ("s", "save", Some(Action::Save)),
];

fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|group| group.1)
}

impl Action {
    pub(super) fn on_key(key: char) -> Option<Self> {
        bindings().find(|binding| binding.0.chars().eq([key]))?.2
    }

    /// The action's key and its line in the help.
    pub(crate) fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Use(Tool::Pan) => ("hjkl", "pan; the right button always does"),
            Self::Use(Tool::Draw) => Self::ToggleDrawing.description(),
            Self::Use(Tool::Select) => Self::MarkCorner.description(),
            Self::Confirm => ("Enter", ""),
            Self::Close => ("Esc", ""),
            _ => bindings()
                .find(|binding| binding.2 == Some(self))
                .map_or(("", ""), |binding| (binding.0, binding.1)),
        }
    }

    /// Whether a floating pattern stays afloat. Any other action puts it down first.
    pub(super) fn leaves_floating(self) -> bool {
        use Action::*;
        matches!(self, ZoomIn | ZoomOut | Fit | Follow | ShowAge | ShowTrails | ShowGraph)
            || matches!(
                self,
                Faster | Slower | Orient(_) | Move | MarkCorner | Confirm | Help | Close
            )
    }
}
