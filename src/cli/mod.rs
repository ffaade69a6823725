//! The command line: arguments in, an exit status out. One file per command.

mod advice;
mod compare;
mod find;
mod game;
mod identify;

mod machine;
mod manual;
mod output;
mod patterns;
mod plot;
mod progress;
mod react;
mod render;
mod run;
mod search;
mod solve;
mod source;
mod steps;
mod summary;
mod transform;
mod usage;
mod values;
mod view;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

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
    /// Say what a reflector, eater or synthesis does
    React(react::Arguments),
    /// Crop, turn, mirror, shift and combine
    Transform(transform::Arguments),
    /// Say whether two patterns are the same
    Compare(compare::Arguments),
    /// Say where an object lies in a pattern
    Find(find::Arguments),
    /// Run random soups and count what they leave
    Search(search::Arguments),
    /// Find a parent, still life, oscillator or ship, or prove that there is none
    Solve(solve::Arguments),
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
    main_with(std::env::args_os().skip(1).collect()).into()
}

/// As [`main`], with these arguments after the program's name. It gives the exit status.
pub fn main_with(arguments: Vec<OsString>) -> u8 {
    interrupt::install();
    let outcome = parse_and_dispatch(arguments);
    rescue::save();
    let Err(failure) = outcome else { return 0 };
    let status = match &failure {
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
        Failure::Interrupted => interrupt::exit(),
        Failure::Undecided => return 3,
        Failure::Usage(_) => 2,
        _ => 1,
    };
    streams::tell(format!("error: {}", advice::for_failure(&failure)));
    status
}

fn parse_and_dispatch(arguments: Vec<OsString>) -> Result<(), Failure> {
    let mut line = usage::CommandLine::mended(Arguments::command(), arguments.into_iter());
    if let Some(mistake) = line.hidden_mistake() {
        return Err(Failure::Usage(mistake));
    }
    let matches = match line.life.try_get_matches_from_mut(line.arguments()) {
        Ok(matches) => matches,
        Err(help) if !help.use_stderr() => return Ok(help.print()?),
        Err(error) => {
            let mistake =
                line.explain(&error).unwrap_or_else(|| line.printable_error(error).exit());
            return Err(Failure::Usage(mistake));
        }
    };
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let warnings = line.warnings(&matches);
    match arguments.command {
        None => game::play(arguments.game, warnings),
        Some(command) => {
            warnings.iter().for_each(streams::tell);
            dispatch(command)
        }
    }
}

fn dispatch(command: Command) -> Result<(), Failure> {
    match command {
        Command::Run(arguments) => run::run(arguments),
        Command::Identify(arguments) => identify::identify(arguments),
        Command::React(arguments) => react::react(arguments),
        Command::Transform(arguments) => transform::transform(arguments),
        Command::Compare(arguments) => compare::compare(arguments),
        Command::Find(arguments) => find::find(arguments),
        Command::Search(arguments) => search::search(arguments),
        Command::Solve(arguments) => solve::solve(arguments),
        Command::View(arguments) => view::view(arguments),
        Command::Window(arguments) => view::window(arguments),
        Command::Render(arguments) => render::render(arguments),
        Command::Patterns(arguments) => patterns::list(arguments),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    }
}

#[cfg(test)]
mod tests {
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
