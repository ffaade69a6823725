//! The command line: arguments in, an exit status out. One file per command.

mod advice;
mod game;
mod identify;
mod json;
mod machine;
mod manual;
mod output;
mod patterns;
mod progress;
mod render;
mod run;
mod source;
mod summary;
mod values;
mod view;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::system::{Failure, interrupt, rescue, streams};

/// Conway's Game of Life: play, run, identify, explore and draw patterns
#[derive(Parser)]
#[command(name = "life", version, args_conflicts_with_subcommands = true, override_help = include_str!("help.txt"))]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: game::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Jump to a generation; convert files
    Run(run::Arguments),
    /// Say what a pattern is and what becomes of it
    Identify(identify::Arguments),
    /// Explore and edit in the terminal
    View(view::ViewArguments),
    /// Explore and edit in a graphical window
    Window(view::WindowArguments),
    /// Draw a PNG, SVG or GIF
    Render(render::Arguments),
    /// List or search the built-in patterns
    Patterns(patterns::Arguments),
    /// Print a script that completes commands in a shell
    #[command(
        after_help = "Examples:\n  source <(life completions bash)\n  life completions fish > ~/.config/fish/completions/life.fish"
    )]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:\n  life man | man -l -\n  life man > life.1")]
    Man,
}

/// Runs the `life` command with this process's arguments. It takes over Ctrl-C and the terminal.
pub fn main() -> ExitCode {
    interrupt::install();
    let outcome = match Arguments::try_parse_from(with_long_options_mended(std::env::args_os())) {
        Ok(arguments) => dispatch(arguments),
        Err(error) if error.use_stderr() => error.exit(),
        Err(help) => help.print().map_err(Failure::from),
    };
    rescue::save();
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    let status = match &failure {
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Failure::Interrupted => interrupt::exit(),
        Failure::Usage(_) => 2,
        _ => 1,
    };
    streams::tell(format!("error: {}", advice::for_failure(&failure)));
    status.into()
}

fn dispatch(arguments: Arguments) -> Result<(), Failure> {
    match arguments.command {
        None => game::play(arguments.game),
        Some(Command::Run(arguments)) => run::run(arguments),
        Some(Command::Identify(arguments)) => identify::identify(arguments),
        Some(Command::View(arguments)) => view::view(arguments),
        Some(Command::Window(arguments)) => view::window(arguments),
        Some(Command::Render(arguments)) => render::render(arguments),
        Some(Command::Patterns(arguments)) => patterns::list(arguments),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man) => manual::man_page(),
    }
}

/// Takes `-width 80` and `-height=30` for their two-dash forms.
fn with_long_options_mended(
    arguments: impl Iterator<Item = OsString>,
) -> impl Iterator<Item = OsString> {
    let mut are_options_over = false;
    arguments.map(move |argument| {
        are_options_over |= argument == "--";
        match argument.to_str() {
            Some(text)
                if !are_options_over
                    && matches!(text.split('=').next(), Some("-width" | "-height")) =>
            {
                format!("-{text}").into()
            }
            _ => argument,
        }
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_front_help_names_every_option_and_command_on_one_screen() {
        let (help, command) = (include_str!("help.txt"), Arguments::command());
        assert!(help.lines().count() < 24 && help.lines().all(|line| line.len() < 80));
        let options = command
            .get_arguments()
            .filter_map(|option| option.get_long())
            .map(|long| format!("--{long}"));
        for name in
            options.chain(command.get_subcommands().map(|command| command.get_name().to_owned()))
        {
            assert!(help.contains(&name), "{name}");
        }
        for command in command.get_subcommands() {
            assert!(command.get_after_help().unwrap().to_string().starts_with("Examples:"));
        }
        command.debug_assert();
    }
}
