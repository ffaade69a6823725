//! `life [PATTERN]`: the game.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueEnum, ValueHint};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::source::{Loaded, PATTERN_HELP, Source, SourceOptions};
use super::{patterns, values};
use crate::engine::Resources;
use crate::format::library;
use crate::game::{Answer, Game, Prompt, View, play, world_of};
use crate::geometry::{Area, Bounds, Point};
use crate::pattern::Pattern;
use crate::system::Failure;
use crate::system::streams::{self, Stream};
use crate::text::counted;

const MAX_VIEW_SIDE: usize = 10_000;

#[derive(Args)]
#[group(id = "game")]
pub(super) struct Arguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// Milliseconds between frames
    #[arg(long, value_name = "MS", default_value = "250", value_parser = values::count_in(0..=86_400_000u64))]
    delay: u64,
    /// Stop after so many generations
    #[arg(short, long, value_name = "N", value_parser = values::big_count, allow_negative_numbers = true)]
    generations: Option<BigUint>,
    /// Go on when no live cell is in the view
    #[arg(long)]
    keep_going: bool,
    /// Draw each frame over the last, with a status line
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    ansi: Ansi,
    #[command(flatten)]
    source: SourceOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Ansi {
    Auto,
    Always,
    Never,
}

pub(super) fn play(arguments: Arguments, warnings: Vec<String>) -> Result<(), Failure> {
    let Arguments { pattern, delay, generations, keep_going, ansi, source } = arguments;
    // The game has limits of its own, and no option for memory.
    let source = source.within(Resources { max_memory: usize::MAX, ..Resources::default() });
    checked_view(&source.view())?;
    let named = source.load(pattern.as_deref())?;
    let Some(mut loaded) = named.map_or_else(|| ask(&source), |named| Ok(Some(named)))? else {
        return Ok(());
    };
    loaded.notices.extend(warnings);
    let view = checked_view(&choose_view(&source, &mut loaded))?;
    let (world, generation) = (world_of(&loaded.document)?, loaded.document.generation.clone());
    let game = Game::new(world, view, generation, generations, keep_going);
    if game.out_of_view() > 0 {
        let cells = counted(game.out_of_view(), "live cell");
        loaded.notices.push(format!(
            "note: {cells} outside the {}x{} view at the start; see --width and --height",
            view.0.width(),
            view.0.height()
        ));
    }

    let is_terminal = streams::is_terminal(Stream::Stdout);
    let delay = Duration::from_millis(delay);
    if ansi == Ansi::Never || (ansi == Ansi::Auto && !streams::can_draw()) {
        loaded.announced();
        return play::plain(game, delay);
    }
    // Clearing the screen would wipe the notices, so there they come last.
    let notices_wait = is_terminal && streams::is_terminal(Stream::Stderr);
    let later = if notices_wait { loaded.take_lines() } else { Vec::new() };
    loaded.announced();
    let outcome = play::in_place(game, delay, is_terminal);
    later.iter().for_each(streams::tell);
    outcome
}

/// Gives `None` if the user quit.
fn ask(source: &Source) -> Result<Option<Loaded>, Failure> {
    let mut loaded = source.with_cells(Pattern::default())?;
    let view = loaded.document.topology.extent(&source.view());
    let placed = |mut loaded: Loaded| {
        choose_view(source, &mut loaded);
        loaded.announced()
    };
    let whole = |name: &str| source.require(Some(name.as_ref())).map(placed);
    let named = &|line: &str| {
        // A name may end in numbers too, so the whole line comes first.
        whole(line).or_else(|failure| {
            let Some((name, corner)) = name_and_corner(line) else {
                let advice = "give both x and y after the name, as in `glider 10 10`";
                return Err(if lacks_y(line) {
                    Failure::Usage(advice.to_owned())
                } else {
                    failure
                });
            };
            let mut document = whole(name)?;
            document.cells = document.cells.moved_to(&corner);
            Ok(document)
        })
    };
    let pasted = &|text: &str| source.pasted(text).map(placed);
    let listed = &patterns::for_prompt;
    match (Prompt { document: loaded.document.clone(), view, named, pasted, listed }).ask()? {
        Answer::Quit => return Ok(None),
        Answer::Random => loaded = source.random()?,
        Answer::Cells(document) => loaded.document = *document,
    }
    Ok(Some(loaded))
}

/// `glider 10 10`, `glider at 10, 10` or `glider@10,10`.
fn name_and_corner(line: &str) -> Option<(&str, Point)> {
    const BETWEEN: [char; 3] = [' ', ',', '@'];
    let (rest, y) = line.rsplit_once(BETWEEN)?;
    let (name, x) = rest.trim_end_matches(BETWEEN).rsplit_once(BETWEEN)?;
    let name = name.trim_end_matches(BETWEEN).trim_end_matches(" at");
    Some((name, values::point(&format!("{x},{y}")).ok()?))
}

fn lacks_y(line: &str) -> bool {
    name_and_corner(&format!("{line} 0")).is_some_and(|(name, _)| library::find(name).is_some())
}

/// Also moves the pattern into the view, where it is one that the game centres.
fn choose_view(source: &Source, loaded: &mut Loaded) -> Bounds {
    let (view, topology) = (source.view(), loaded.document.topology);
    if topology.is_plane() {
        loaded.place_in(&view);
        return view;
    }
    // Cells keep their place on a board, so it is the view that moves.
    let middle = topology.extent(&loaded.document.cells.bounds().unwrap_or_else(|| view.clone()));
    let centred =
        Bounds::new(&view.corner() + &view.offset_to_centre_in(&middle), view.width, view.height);
    if source.is_size_given() { centred } else { topology.extent(&centred) }
}

fn checked_view(bounds: &Bounds) -> Result<View, Failure> {
    let side = |side: &num_bigint::BigInt| side.to_usize().filter(|&side| side <= MAX_VIEW_SIDE);
    let (width, height) = side(&bounds.width).zip(side(&bounds.height)).ok_or_else(|| {
        Failure::Usage(format!(
            "a view of {}x{} is over the limit of 10,000 cells a side; give a smaller --width and --height, or use `life view`",
            bounds.width, bounds.height
        ))
    })?;
    // A corner this far out goes with cells that the game is about to refuse.
    let [left, top] =
        [&bounds.x, &bounds.y].map(|at| at.to_i64().filter(|at| at.unsigned_abs() < 1 << 62));
    Ok(View(Area::new((left.unwrap_or(0), top.unwrap_or(0)), width, height)))
}
