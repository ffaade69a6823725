//! The lines below the frame.

use std::time::Duration;

use super::Game;
use crate::text::abbreviated;

/// For a screen with so much room for the frame. The keys have a row of their own if there is one
/// to spare, so that they stay as they are while the counts change.
pub(super) fn lines(
    game: &Game,
    delay: Duration,
    is_paused: bool,
    (columns, rows): (usize, usize),
) -> Vec<String> {
    let (width, height) = (game.view.0.width(), game.view.0.height());
    let (generation, population) = (abbreviated(&game.generation), game.world.live().count());
    let hidden = match game.out_of_view() {
        0 => String::new(),
        hidden => format!(" ({hidden} out of view)"),
    };
    let (paused, space) = if is_paused { ("paused  ", "play") } else { ("", "pause") };
    let keys = (rows > height).then(|| format!("Esc/q quit  Space {space}  n step  +/- speed"));
    let quit = if keys.is_some() { "" } else { "Esc quit" };
    let (mut cut, mut short_cut) = (String::new(), "");
    if columns < width || rows < height {
        let shown = format!("{}x{}", columns.min(width), rows.min(height));
        cut = format!("terminal too small, showing {shown} of {width}x{height}  ");
        short_cut = "too small  ";
    }
    let rest = format!("{population}{hidden}  {}  {paused}", speed(delay));
    let counts = [&cut, short_cut]
        .map(|cut| format!("generation {generation}  population {rest}{cut}{quit}"))
        .into_iter()
        .find(|counts| counts.len() < columns)
        .unwrap_or_else(|| format!("{short_cut}gen {generation}  pop {rest}{quit}"));
    // Clear of the last column, where a terminal may wrap.
    [counts].into_iter().chain(keys).map(|line| line.chars().take(columns - 1).collect()).collect()
}

fn speed(delay: Duration) -> String {
    let rounded = |number: f64| (number * 10.0).round() / 10.0;
    match delay.as_secs_f64() {
        0.0 => "full speed".to_owned(),
        seconds @ ..=0.1 => format!("{:.0} gen/s", seconds.recip()),
        seconds @ ..=1.0 => format!("{} gen/s", rounded(seconds.recip())),
        seconds => format!("{} s/gen", rounded(seconds)),
    }
}
