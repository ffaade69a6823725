//! MCell: a keyword on each line, and runs on those that start with `#L`.

use super::error::{ReadError, ReadErrorKind};
use super::reader::{FileRule, Reader};
use super::reading::Placement;
use super::rle::{Alphabet, Runs};
use crate::geometry::{Bounds, Point};
use crate::pattern::Notes;
use crate::rule::{MAX_SIDE, RuleSpec, Topology};
use crate::text::quoted;

pub(super) const SIGNATURE: &str = "#MCell";

/// The games whose `#RULE` is in a notation that Golly took over.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub(super) fn read(reader: &mut Reader) -> Result<(), ReadError> {
    let [mut game, mut rule, mut golly_rule, mut board, mut wraps] = [None; 5];
    for line in reader.lines_below(SIGNATURE) {
        let (keyword, value) = split(line);
        match keyword {
            "#GAME" => game = Some(value),
            "#RULE" => rule = rule.or(Some(value)),
            "#GOLLY" => golly_rule = golly_rule.or(Some(value)),
            "#BOARD" => board = Some(value),
            "#WRAP" => wraps = Some(value),
            "#D" => reader.note(Notes::add_labelled, value),
            "#DIV" if !value.contains("act=0") => {
                reader.warn("the `#DIV` lines, which add cells as it runs, are left out")
            }
            _ if keyword.starts_with('#') => {}
            _ => return Err(reader.unexpected(line, "a keyword such as `#L`")),
        }
    }
    let other_game =
        game.filter(|game| !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game)));
    match (golly_rule, other_game, rule) {
        // As in Golly, the first holds.
        (Some(golly_rule), None, Some(rule)) if RuleSpec::recognise(rule).is_some() => {
            let mut rules = [golly_rule, rule];
            rules.sort_by_key(|rule| reader.offset(rule));
            rules.into_iter().try_for_each(|rule| reader.offer_rule(rule))?
        }
        (Some(rule), ..) | (None, None, Some(rule)) => reader.take_rule(rule)?,
        (None, Some(_), _) if reader.options.rule.is_some() => reader.file_rule = FileRule::Unknown,
        (None, Some(game), _) => {
            let cause = format!("MCell's game {} is not supported", quoted(game));
            return Err(reader.error(game, cause).of_kind(ReadErrorKind::Rule));
        }
        (None, None, None) => {}
    }
    let mut runs = Runs::new(reader, Alphabet::MCell);
    for (_, row) in reader.text.lines().map(split).filter(|(keyword, _)| *keyword == "#L") {
        runs.read(reader, row)?;
    }
    let cells = runs.finish();
    let Some(board) = board else {
        reader.set_cells(cells, Placement::Loose(None));
        return Ok(());
    };
    let (width, height) = read_size(reader, board)?;
    let topology = Topology::centred(width, height, wraps.is_some_and(|value| value != "0"));
    // An odd spare cell goes left or above, as in MCell and Golly.
    let frame = Bounds::new(topology.corner(), width + 1, height + 1);
    let offset =
        cells.bounds().map_or_else(Point::default, |bounds| bounds.offset_to_centre_in(&frame));
    reader.document.topology = topology;
    reader.set_cells(cells.translated(&offset), Placement::Positioned);
    Ok(())
}

fn split(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (keyword, value) = line.split_at(line.find([' ', '\t']).unwrap_or(line.len()));
    (keyword, value.trim_start())
}

fn read_size(reader: &Reader, text: &str) -> Result<(u32, u32), ReadError> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| reader.unexpected(text, "a size such as `200x100`"))
}
