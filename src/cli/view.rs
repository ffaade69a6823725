//! `life view` and `life window`: explore and edit.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::machine::Machine;
use super::source::{PATTERN_HELP, SourceOptions};
use super::{advice, values};
use crate::editor::controller::Startup;
use crate::editor::explorer::{self, Colours, Look};
use crate::pattern::Pattern;
use crate::picture::render::theme::Theme;
use crate::picture::view::Colouring;
use crate::system::{Failure, streams};

const VIEW_EXAMPLES: &str = "Examples:
  life view gosper --play
  life view metapixel-galaxy.mc.gz
  life view                          an empty plane; ? shows the keys";

const WINDOW_EXAMPLES: &str = "Examples:
  life window acorn --play
  life window --random --edges wrap --rule BriansBrain
  life window                        an empty plane; ? shows the keys";

#[derive(Args)]
struct Shared {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// Start running, not paused
    #[arg(long)]
    play: bool,
    /// Colour cells by their age, or let them leave trails
    #[arg(long, alias = "colors", default_value = "plain", value_parser = values::one_of(Colouring::NAMED_FOR_EDITING))]
    colours: Colouring,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    machine: Machine,
}

#[derive(Args)]
#[command(after_help = VIEW_EXAMPLES)]
pub(super) struct ViewArguments {
    /// Draw with ASCII only [default: if the locale is not UTF-8]
    #[arg(long)]
    ascii: bool,
    /// The colours [default: the terminal's own; dark for states, ages and trails]
    #[arg(long, value_parser = values::one_of(Theme::NAMED))]
    theme: Option<Theme>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Args)]
#[command(after_help = WINDOW_EXAMPLES)]
pub(super) struct WindowArguments {
    /// The colours
    #[arg(long, default_value = "dark", value_parser = values::one_of(Theme::NAMED))]
    theme: Theme,
    #[command(flatten)]
    shared: Shared,
}

impl Shared {
    /// `screenful` is the size of a random board that is given no size and no seed.
    fn startup(&self, screenful: (u32, u32), theme: Theme) -> Result<Startup, Failure> {
        let resources = self.machine.resources()?;
        let source = self.source.within(resources).filling(screenful);
        let loaded = source
            .load_if_any(self.pattern.as_deref())?
            .map_or_else(|| source.with_cells(Pattern::default()), Ok)?;
        Ok(Startup {
            path: self.pattern.as_ref().map(PathBuf::from).filter(|path| path.is_file()),
            rule: self.source.rule.clone(),
            theme,
            is_playing: self.play,
            colouring: self.colours,
            // A random board's recipe is too long for the last line, and would cover the cells.
            message: loaded.notices.iter().cloned().reduce(|one, other| format!("{one}; {other}")),
            document: loaded.announced(),
            resources,
            explain: advice::for_run,
        })
    }
}

pub(super) fn view(arguments: ViewArguments) -> Result<(), Failure> {
    if !streams::can_draw() || !streams::has_keyboard() {
        return Err(Failure::Failed("`life view` needs a terminal; for a pipe or a file, use `life`, `life run` or `life render`".to_owned()));
    }
    let colours = match std::env::var("COLORTERM").as_deref() {
        _ if !streams::wants_colour() => Colours::None,
        Ok("truecolor" | "24bit") => Colours::True,
        _ => Colours::Indexed,
    };
    let is_ascii = arguments.ascii || !streams::has_unicode();
    let startup =
        arguments.shared.startup(explorer::board_size(), arguments.theme.unwrap_or(Theme::DARK))?;
    explorer::explore(startup, Look { is_ascii, colours, theme: arguments.theme })
}

#[cfg(feature = "window")]
pub(super) fn window(arguments: WindowArguments) -> Result<(), Failure> {
    use crate::editor::window;
    window::open(arguments.shared.startup(window::board_size(), arguments.theme)?)
}

#[cfg(not(feature = "window"))]
pub(super) fn window(_: WindowArguments) -> Result<(), Failure> {
    Err(Failure::Failed(
        "this build has no window; `life view` does the same in the terminal".to_owned(),
    ))
}
