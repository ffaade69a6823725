//! Everything that the user can ask for, and the table of key bindings.
//!
//! A new key is an [`Action`] and a row of [`GROUPS`]; the compiler then asks for its arm in
//! `Controller::act`. The menu, the help, the hints and the toolbar all take their words from
//! that row.

use Action::*;

use super::key::Key;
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
    /// Fills the selection, or else starts on a random board.
    FillAtRandom,
    /// Does at the cursor what a click does at the pointer.
    Confirm,
    Undo,
    Redo,

    SetCorner,
    SelectAll,
    Shrink,
    Copy,
    Cut,
    Paste,
    Delete,
    DeleteOutside,
    Move,
    Orient(Orientation),
    AdvanceSelection,
    SaveSelection,

    Open,
    /// Asks for a name only the first time.
    Save,
    SaveAs,
    SavePicture,
    StartAfresh,
    ChangeRule,
    ChangeBoard,
    Close,

    Menu,
    Help,
}

/// Where the menu lists a binding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InMenu {
    Nowhere,
    /// In the submenu of its group.
    Submenu,
    /// There, and in the menu itself.
    Top,
}

#[derive(Clone, Copy)]
pub(crate) struct Binding {
    /// As the help shows them: the names of [`Key::name`], with spaces between.
    pub keys: &'static str,
    /// More keys, which the help does not show.
    also: &'static str,
    /// `None` for a line that only explains.
    pub action: Option<Action>,
    pub help: &'static str,
    /// Its word in the last line of the screen, and on the toolbar.
    pub hint: &'static str,
    pub(super) in_menu: InMenu,
    /// Whether floating cells stay afloat. Any other action puts them down first.
    keeps_floating: bool,
}

pub(super) const TURN: Action = Orient(Orientation::TURN_CLOCKWISE);
pub(super) const TURN_BACK: Action = Orient(Orientation::TURN_ANTICLOCKWISE);
pub(super) const MIRROR: Action = Orient(Orientation::MIRROR);
pub(super) const FLIP: Action = Orient(Orientation::FLIP);

pub(super) const SELECTION: &str = "Selection";

/// The bindings, under their headings in the help and the menu.
pub(super) const GROUPS: [(&str, &[Binding]); 7] = [
    (
        "Time",
        &[
            bind("Space", Play, "play, pause"),
            bind("n", Step, "one step on").hint("step"),
            bind("b", StepBack, "one step back"),
            bind("+", Faster, "faster").also("=").keeps_floating(),
            bind("-", Slower, "slower").also("_").keeps_floating(),
            bind("g", GoTo, "go to generation"),
            bind("r", Restart, "back to the start"),
        ],
    ),
    (
        "View",
        &[
            note("hjkl", "or arrows: pan"),
            bind("]", ZoomIn, "zoom in").keeps_floating(),
            bind("[", ZoomOut, "zoom out").keeps_floating(),
            bind("f", Fit, "fit").keeps_floating(),
            bind("F", Follow, "follow").keeps_floating(),
            bind("c", ShowAge, "colour by age").hint("age").keeps_floating().on_top(),
            bind("C", ShowTrails, "trails").keeps_floating().on_top(),
            bind("P", ShowGraph, "population graph").hint("graph").keeps_floating(),
            bind("i", Identify, "identify"),
        ],
    ),
    (
        "Draw",
        &[
            bind("e", ToggleDrawing, "draw"),
            note("Enter", "click at cursor"),
            note("HJKL", "cursor by ten"),
            bind(".", NextState, "next state; 1-9").hint("next"),
            bind(",", PreviousState, "previous state"),
            bind("/", Browse, "built-in patterns").hint("patterns").on_top(),
            bind("*", FillAtRandom, "fill at random").hint("random").on_top(),
            bind("z", Undo, "undo"),
            bind("Z", Redo, "redo").also("^Z"),
        ],
    ),
    (
        "File",
        &[
            bind("o", Open, "open").on_top(),
            bind("^s", Save, "save").on_top(),
            bind("s", SaveAs, "save as"),
            bind("E", SavePicture, "save a picture").on_top(),
            bind("X", StartAfresh, "start afresh"),
            bind("R", ChangeRule, "change the rule").hint("rule").on_top(),
            bind("B", ChangeBoard, "change the board").on_top(),
            bind("Esc q", Close, "close, else quit").hint("quit").keeps_floating().off_menu(),
        ],
    ),
    (
        SELECTION,
        &[
            bind("v", SetCorner, "select").keeps_floating().off_menu(),
            bind("a", SelectAll, "select all").hint("all"),
            bind("w", Shrink, "shrink to fit").hint("shrink"),
            bind("y", Copy, "copy").on_top(),
            bind("x", Cut, "cut").on_top(),
            bind("p", Paste, "paste").on_top(),
            bind("d", Delete, "delete").also("Delete Backspace").on_top(),
            bind("D", DeleteOutside, "delete outside"),
            bind("V", Move, "move; or drag it").hint("move").keeps_floating(),
            bind("t", TURN, "turn clockwise").hint("turn").keeps_floating().on_top(),
            bind("T", TURN_BACK, "turn back").keeps_floating(),
            bind("m", MIRROR, "mirror left-right").hint("mirror").keeps_floating().on_top(),
            bind("M", FLIP, "mirror up-down").hint("flip").keeps_floating().on_top(),
            bind("N", AdvanceSelection, "step only this").hint("step").keeps_floating().on_top(),
            bind("S", SaveSelection, "save only this"),
        ],
    ),
    (
        "Help",
        &[
            bind("Tab", Menu, "menu").keeps_floating().off_menu(),
            bind("?", Help, "all the keys").hint("help").keeps_floating(),
        ],
    ),
    (
        "Mouse",
        &[note("left", "use the tool"), note("right", "menu; drag pans"), note("wheel", "zoom")],
    ),
];

/// More keys, with Ctrl. Only the window lists them, since a terminal keeps some for itself.
pub(super) const CONTROL: [(char, Action); 8] = [
    ('a', SelectAll),
    ('c', Copy),
    ('x', Cut),
    ('v', Paste),
    ('z', Undo),
    ('y', Redo),
    ('n', StartAfresh),
    ('o', Open),
];

/// The help has a note for each of these, which cannot be clicked.
const UNLISTED: [Binding; 2] = [
    bind("Enter", Confirm, "place").keeps_floating(),
    bind("hjkl", Use(Tool::Pan), "pan; the right button always does").hint("pan"),
];

const fn bind(keys: &'static str, action: Action, help: &'static str) -> Binding {
    Binding { action: Some(action), in_menu: InMenu::Submenu, ..note(keys, help) }
}

const fn note(keys: &'static str, help: &'static str) -> Binding {
    let in_menu = InMenu::Nowhere;
    Binding { keys, also: "", action: None, help, hint: help, in_menu, keeps_floating: false }
}

impl Binding {
    const fn also(self, also: &'static str) -> Self {
        Self { also, ..self }
    }

    const fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    const fn keeps_floating(self) -> Self {
        Self { keeps_floating: true, ..self }
    }

    const fn on_top(self) -> Self {
        Self { in_menu: InMenu::Top, ..self }
    }

    const fn off_menu(self) -> Self {
        Self { in_menu: InMenu::Nowhere, ..self }
    }

    /// The first of its keys.
    pub(crate) fn key(&self) -> &'static str {
        self.keys.split(' ').next().unwrap_or_default()
    }
}

fn bindings() -> impl Iterator<Item = Binding> {
    GROUPS.into_iter().flat_map(|(_, bindings)| bindings).copied().chain(UNLISTED)
}

impl Action {
    pub(super) fn on_key(key: Key) -> Option<Self> {
        let name = key.name();
        let has_key = |binding: &Binding| {
            binding.keys.split(' ').chain(binding.also.split(' ')).any(|other| other == name)
        };
        match (key, CONTROL.iter().find(|(letter, _)| key == Key::Control(*letter))) {
            (_, Some(&(_, action))) => Some(action),
            (Key::Char(digit @ '1'..='9'), _) => Some(DrawWith(digit as u8 - b'0')),
            _ => bindings().filter(has_key).find_map(|binding| binding.action),
        }
    }

    pub(crate) fn binding(self) -> Binding {
        let action = match self {
            Use(Tool::Draw) => ToggleDrawing,
            Use(Tool::Select) => SetCorner,
            action => action,
        };
        bindings().find(|binding| binding.action == Some(action)).unwrap_or(note("", ""))
    }

    pub(super) fn keeps_floating(self) -> bool {
        bindings().any(|binding| binding.action == Some(self) && binding.keeps_floating)
    }
}
