//! The line below the frame.

use std::time::Duration;

use super::Game;
use crate::text::abbreviated;

/// The fullest wording that fits a screen with so much room for the frame, clear of the last column.
pub(super) fn line(
    game: &Game,
    delay: Duration,
    is_paused: bool,
    (columns, rows): (usize, usize),
) -> String {
    let (width, height) = (game.view.0.width(), game.view.0.height());
    let (generation, population) = (abbreviated(&game.generation), game.world.live().count());
    let hidden = match game.out_of_view() {
        0 => String::new(),
        hidden => format!(" ({hidden} out of view)"),
    };
    let (paused, space) = if is_paused { ("paused  ", "play") } else { ("", "pause") };
    let rest = format!("{population}{hidden}  {}  {paused}", speed(delay));
    let counts = format!("generation {generation}  population {rest}");
    let (mut cut, mut short_cut) = (String::new(), "");
    if columns < width || rows < height {
        let shown = format!("{}x{}", columns.min(width), rows.min(height));
        cut = format!("terminal too small, showing {shown} of {width}x{height}  ");
        short_cut = "too small  ";
    }
    let wordings = [
        format!("{counts}{cut}Esc/q quit  Space {space}  n step  +/- speed"),
        format!("{counts}{cut}q quit  Space {space}  n step  +/-"),
        format!("{counts}{cut}Esc quit, Space, n, +/-"),
        format!("{counts}{short_cut}Esc quit"),
    ];
    wordings.into_iter().find(|wording| wording.len() < columns).unwrap_or_else(|| {
        let shortest = format!("{short_cut}gen {generation}  pop {rest}Esc quit");
        shortest.chars().take(columns - 1).collect()
    })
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
