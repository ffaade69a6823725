//! `life view` and `life window`: explore and edit.

use std::ffi::OsString;

use clap::{Args, ValueHint};

use super::machine::Machine;
use super::source::{PATTERN_HELP, Source};
use super::values;
use crate::pattern::Pattern;
use crate::render::theme::Theme;
use crate::system::Failure;
use crate::system::streams;
use crate::ui::controller::Opening;
use crate::ui::explorer::{self, Look};

const VIEW_EXAMPLES: &str = "Examples:
  life view gosper --play
  life view metapixel-galaxy.mc.gz
  life view                          an empty plane; ? shows the keys";

const WINDOW_EXAMPLES: &str = "Examples:
  life window acorn --play
  life window --random --edges wrap --width 300 --height 200
  life window                        an empty plane; ? shows the keys";

#[derive(Args)]
struct Shared {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// Start running, not paused
    #[arg(long)]
    play: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    machine: Machine,
}

#[derive(Args)]
#[command(after_help = VIEW_EXAMPLES)]
pub(super) struct ViewArguments {
    /// Draw with ASCII only [default: if the locale is not UTF-8]
    #[arg(long)]
    ascii: bool,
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
    fn opening(&self) -> Result<Opening, Failure> {
        let resources = self.machine.resources()?;
        let loaded = self
            .source
            .load_if_any(self.pattern.as_deref())?
            .map_or_else(|| self.source.with_cells(Pattern::default()), Ok)?;
        let message = Some(loaded.notices.join("; ")).filter(|message| !message.is_empty());
        Ok(Opening { document: loaded.announced(), is_playing: self.play, message, resources })
    }
}

pub(super) fn view(arguments: ViewArguments) -> Result<(), Failure> {
    if !streams::can_draw() || !streams::has_keyboard() {
        return Err(Failure::Failed("`life view` needs a terminal; for a pipe or a file, use `life`, `life run` or `life render`".to_owned()));
    }
    let look = Look {
        is_ascii: arguments.ascii || !is_locale_unicode(),
        has_colour: streams::wants_colour(),
    };
    explorer::explore(arguments.shared.opening()?, look)
}

/// With no locale set, as in many containers, the terminal is most likely a modern one.
fn is_locale_unicode() -> bool {
    let mut settings =
        ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    settings
        .find(|locale| !locale.is_empty())
        .is_none_or(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

#[cfg(feature = "window")]
pub(super) fn window(arguments: WindowArguments) -> Result<(), Failure> {
    crate::ui::window::open(arguments.shared.opening()?, arguments.theme)
}

#[cfg(not(feature = "window"))]
pub(super) fn window(_: WindowArguments) -> Result<(), Failure> {
    Err(Failure::Failed(
        "this build has no window; `life view` does the same in the terminal".to_owned(),
    ))
}
