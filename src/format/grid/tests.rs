//! Grids and lists as people write them: each is read right or refused.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::format::{Choice, InputFormat, Options, ReadError, read};
use crate::geometry::Cell;
use crate::pattern::{Document, Layers, Pattern};
use crate::testing::seeded;

fn read_with(text: &str, choices: &[Choice]) -> Result<Pattern, ReadError> {
    let mut options = Options::default();
    for choice in choices {
        match choice {
            Choice::Format(format) => options.format = Some(*format),
            Choice::Alive(symbols) => options.alive = Some(symbols.clone()),
            Choice::States | Choice::CellSize(_) => unreachable!(),
        }
    }
    Ok(read(text.as_bytes(), &options, &|rule| Ok(rule.parse()?))?.document.pattern().clone())
}

fn glider() -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

#[test]
fn a_glider_is_read_however_it_is_kept() {
    let ten_by_ten = format!("0100000000\n0010000000\n1110000000\n{}", "0000000000\n".repeat(7));
    for text in [
        "0;1;0\n0;0;1\n1;1;1",
        "0,1,0,\n0,0,1,\n1,1,1,",
        "Glider,,\n,,\n0E+00,1E+00,0\n0,0,1\n1,1,1\n,,",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        ",1,\n,,1\n1,1,1",
        "\tX\t\n\t\tX\nX\tX\tX",
        "| |X| |\n| | |X|\n|X|X|X|",
        "0,1,2,3\n0,1,0,0\n0,0,1,0\n1,1,1,0",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "import numpy as np\nglider = np.array([[0, 1, 0],\n  [0, 0, 1],  # 2nd\n  [1, 1, 1]], dtype=np.uint8)\nprint('hi')",
        "const g = [\n  [false, true, false],\n  [false, false, true],\n  [true, true, true],\n];",
        "int g[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        "int g[] = {\n 0,1,0,\n 0,0,1,\n 1,1,1\n};",
        "GLIDER = [\n  \" # \",\n  \"  #\",\n  \"###\",\n]",
        "{\"tags\": [\"a\"], \"size\": [3, 3], \"grid\": [[\".\", \"#\", \".\"], [\".\", \".\", \"#\"], [\"#\", \"#\", \"#\"]]}",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "A = [0 1 0 0; 0 0 1 0; 1 1 1 0];",
        "010/001/111",
        "glider = \"\"\"\n.O.\n..O\nOOO\n\"\"\"",
        "```\n.O.\n..O\nOOO\n```",
        "Glider\n3\n3\n X \n  X\nXXX",
        "3x3\n_X_\n__X\nXXX",
        "# Small\n3\n3\n-X-\n--X\nXXX\n\nThis is a glider.",
        &format!("10\n10\n{ten_by_ten}"),
        &format!("10 10\n{ten_by_ten}"),
        "Glider\n======\n.X.\n..X\nXXX",
        "#####\n# g #\n#####\n.#.\n..#\n###",
        "#\n# glider\n#\n.O.\n..O\nOOO",
        "Generation 0:\n0 1 0\n0 0 1\n1 1 1\nPopulation: 5",
        "P2 is not its period\n.O.\n..O\nOOO",
        "bob\nbbo\nooo",
        ".O.\n\n..O\n\nOOO",
        ".O.\n   ..O\n   OOO",
        ".o.\n..*\nOOO",
        ". #\n. . #\n# # #",
        "*** Glider ***\nLive cells are O.\n.O.\n..O\nOOO",
        "# . is dead\n.#.\n..#\n###",
        ",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2",
        "id;note;row;col\n1;\"a; b\";0;1\n2;;1;2\n3;#3;2;0\n# more\n4;;2;1\n5;;2;2\n;;;",
        "colour,x,y\n#ff0000,1,0\n#00ff00,2,1\nred,0,2\n#000,1,2\nred,2,2",
        ".#.\n..#\n###\n# 2024-01-05\n# * = alive\n# ----",
        "# 2024-01-05\n# ====\n #\n  #\n###",
        "#1\n#012\n010\n001\n111",
        "#\n# Title\n#\n3\n3\nFTF\nFFT\nTTT",
        "#N p2\n.O...\n..O..\nOOO..",
        "x y colour2\n1 0 red\n2 1 red\n0 2 red\n1 2 red\n2 2 red",
        "[\"0100\",\"0010\",\"1110\",\"0000\"]",
        "\"0100\",\"0010\",\"1110\",\"0000\"",
        "# 3 3\n0 1 0\n0 0 1\n1 1 1",
        "#\n# glider\n#\n.#.\n..#\n###",
        "cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]",
    ] {
        assert_eq!(read_with(text, &[]), Ok(glider()), "{text}");
    }
}

#[test]
fn a_doubt_is_refused_with_the_choice_that_settles_it() {
    let [as_grid, as_list, as_picture] =
        [InputFormat::Grid, InputFormat::Coords, InputFormat::Cells].map(Choice::Format);
    let alive = |symbols: &str| Choice::Alive(symbols.to_owned());
    let cells = |cells: &[Cell]| Pattern::from_cells(cells.iter().copied());
    for (text, choice, expected) in [
        ("0 1\n0 1\n0 1", as_grid.clone(), cells(&[(1, 0), (1, 1), (1, 2)])),
        ("0 1\n0 1\n0 1", as_list.clone(), cells(&[(0, 1)])),
        ("2 2\n0 1\n1 0", as_grid.clone(), cells(&[(1, 0), (0, 1)])),
        ("0 0 1 0\n0 1 1 1", as_list, cells(&[(0, 0), (1, 0), (0, 1), (1, 1)])),
        ("0100 0010 1110 0000", as_grid.clone(), glider()),
        ("01\n001\n111", as_grid.clone(), glider()),
        ("5 5\n0 1 0 0\n0 0 1 0\n1 1 1 0", as_grid.clone(), glider()),
        ("  *\n    *\n* * *", as_grid.clone(), glider()),
        ("* *", as_picture, cells(&[(0, 0), (2, 0)])),
        ("0 1 0 0 0 0 0 0 0", as_grid, cells(&[(1, 0)])),
        ("0 255 0 0\n0 0 255 0\n255 255 255 0", alive("255"), glider()),
        ("0 2 0 0\n0 0 1 0\n1 2 1 0", alive("21"), glider()),
        ("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛", alive("⬛"), glider()),
        ("OXO\nOOX\nXXX", alive("X"), glider()),
        (".0.\n..0\n000", alive("0"), glider()),
        (" 0\n  0\n000", alive("0"), glider()),
    ] {
        let error = read_with(text, &[]).expect_err(text);
        assert!(error.choices.contains(&choice), "{text}: {error:?}");
        assert_eq!(read_with(text, &[choice]), Ok(expected), "{text}");
    }
}

#[test]
fn one_line_of_numbers_is_a_list() {
    let block = Pattern::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)]);
    assert_eq!(read_with("0 0 1 0; 0 1 1 1", &[]), Ok(block));
    assert_eq!(read_with("1 1 2 2 1 1 2 2", &[]), Ok(Pattern::from_cells([(1, 1), (2, 2)])));
    assert_eq!(read_with("0,0,1,0", &[]), Ok(Pattern::from_cells([(0, 0), (1, 0)])));
}

#[test]
fn a_size_between_a_title_and_hashes_is_no_list() {
    assert!(read_with("# Hi\n2 7\n #### #\n#### ##", &[]).is_err());
}

#[test]
fn a_lists_comments_are_no_rows() {
    for text in ["3 1\n3 2\n#####", "#\n# Two\n#\n3 1\n3 2\n#", "# 1 1\n# 0 1\n3 1\n3 2"] {
        assert_eq!(read_with(text, &[]), Ok(Pattern::from_cells([(3, 1), (3, 2)])), "{text}");
    }
}

#[test]
fn no_row_is_taken_for_a_title_or_a_comment() {
    for (text, place) in [
        ("..X\n.O.\nOOO", (1, 3)),
        ("l10\n001\n111", (1, 1)),
        ("NaN,1,0\n0,0,1\n1,1,1", (1, 1)),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1", (1, 1)),
        ("2 3 2 0 2\n0 0 0 0 0\n0 1 1 1 0", (3, 3)),
        ("grid: 0 1 0\n0 0 1\n1 1 1", (1, 7)),
        ("0 1 0 # top\n0 0 1\n1 1 1", (1, 1)),
        ("010 // top\n001\n111", (1, 1)),
        ("OOO # top\nO..\n.O.", (1, 1)),
        ("#.. first row\n.##\n##.", (1, 1)),
        (".O. <- head\n..O\nOOO", (1, 1)),
        (" X <- head\n  X\nXXX", (1, 2)),
        ("Glider: .O.\n..O\nOOO", (1, 9)),
        (".O,\n..O\nOOO", (1, 3)),
        (".O.\n..O\nOOO the last row", (3, 1)),
        ("-X-\n--X\nXXX\n3 3", (4, 1)),
        ("010\n001\n\n000\n101", (3, 1)),
        (".O.\nthen\nOOO", (2, 1)),
        ("# title\n##########\n.#.\n..#", (2, 1)),
        ("x,y,alive\n0,0,1\n0,1,1\n1,0,1\n1,1,1", (1, 5)),
        ("x,y,isAlive\n0,0,1\n1,0,0\n2,0,1", (1, 5)),
        ("x,y,note\n0,0,\"a\n7,7,b\"", (2, 1)),
        (".#..\n#..#\n#ooo\n.##.", (3, 1)),
        ("-----\n// a note\n-X---\n--X--", (1, 1)),
        ("x;y\n1,0;2,0\n3,0;4,0", (2, 1)),
        (".###.\n#OOO#\n.###.", (2, 1)),
        ("#tail#\n#....#\n######", (1, 1)),
        ("#######\n#..ooo#\n#######", (2, 1)),
        (".#.\n..#\n###end", (3, 1)),
        (".##..#.\n##...##\n#.. top", (3, 1)),
        ("# # top\n ##\n #", (1, 1)),
        (".#.\n..#\n###\n#\n# by me\n#", (6, 1)),
        (".#.\n..#\n###\n##########\n# Glider #\n##########", (6, 1)),
        (" ##\n# a remark\n#  ##", (1, 1)),
        ("x,y,note\n0,0,a\n1,1,b,c", (3, 1)),
        (" ##\n#  H\n ##", (2, 4)),
        ("#  H\n ##\n ##", (1, 4)),
        ("8 8\n##.\n#.#\n#..", (1, 1)),
        ("###\n# glider\n###\n.#.\n..#", (1, 1)),
        ("{\"a\": [[1, 2]], \"b\": [[3, 4]]}", (1, 22)),
    ] {
        assert_eq!(Document::read(text.as_bytes()).expect_err(text).place, Some(place), "{text}");
    }
}

#[test]
fn no_choice_of_symbols_is_offered_for_rows_with_labels() {
    for text in ["> .O.\n> ..O\n> OOO", "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1"] {
        let error = read_with(text, &[]).expect_err(text);
        assert!(error.choices.is_empty() && error.to_string().contains("no cells"), "{error:?}");
    }
}

const DEAD: [&str; 9] = ["0", ".", "-", "_", " ", "░", "□", "false", "0.0"];
const LIVE: [&str; 11] = ["1", "*", "#", "O", "o", "X", "x", "█", "@", "true", "1.0"];
const SEPARATORS: [&str; 7] = ["", " ", ",", ", ", ";", "\t", "|"];

fn grid_text(rows: &[Vec<bool>], symbols: [&str; 2], separator: &str) -> String {
    let row = |row: &Vec<bool>| {
        Vec::from_iter(row.iter().map(|&lives| symbols[usize::from(lives)])).join(separator) + "\n"
    };
    rows.iter().map(row).collect()
}

fn live_cells(rows: &[Vec<bool>]) -> Pattern {
    let cells = rows
        .iter()
        .zip(0..)
        .flat_map(|(row, y)| row.iter().zip(0..).filter(|cell| *cell.0).map(move |(_, x)| (x, y)));
    Pattern::from_cells(cells)
}

fn grids(sides: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Vec<bool>>> {
    let row = |width| prop::collection::vec(any::<bool>(), width);
    (sides.clone(), sides)
        .prop_flat_map(move |(width, height)| prop::collection::vec(row(width), height))
}

/// Wider than a pair, in two rows or more, and with a live cell.
fn grids_of_states() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let row = |width| prop::collection::vec(prop_oneof![Just(0), Just(3), 0..4u8], width);
    (3..7usize, 2..6usize)
        .prop_flat_map(move |(width, height)| prop::collection::vec(row(width), height))
        .prop_filter("empty", |rows| rows.iter().flatten().any(|&state| state > 0))
}

#[derive(Clone, Copy, Debug)]
enum Size {
    None,
    OneLine,
    TwoLines,
    /// That of a board, of which the rows are a corner.
    Larger,
}

impl Size {
    fn line(self, width: usize, height: usize) -> String {
        match self {
            Self::None => String::new(),
            Self::OneLine => format!("{height} {width}\n"),
            Self::TwoLines => format!("{width}\n{height}\n"),
            Self::Larger => "8 8\n".to_owned(),
        }
    }
}

fn sizes() -> impl Strategy<Value = Size> {
    prop::sample::select(&[Size::None, Size::None, Size::OneLine, Size::TwoLines, Size::Larger][..])
}

/// Every dead symbol with every live one and every separator. Words need a separator.
fn styles() -> impl Iterator<Item = ([&'static str; 2], &'static str)> {
    let pairs = DEAD.into_iter().flat_map(|dead| LIVE.map(|live| [dead, live]));
    let styles = pairs.flat_map(|pair| SEPARATORS.map(|separator| (pair, separator)));
    // Ones among spaces are numbers.
    styles.filter(|&style| style != ([" ", "1"], "")).filter(|(pair, separator)| {
        pair.iter().all(|symbol| symbol.chars().count() == 1)
            || !separator.is_empty() && pair[0] != " "
    })
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_grid_comes_back_right_or_is_refused(rows in grids(1..6), size in sizes()) {
        let expected = live_cells(&rows);
        let size = size.line(rows[0].len(), rows.len());
        for (symbols, separator) in styles() {
            let text = size.clone() + &grid_text(&rows, symbols, separator);
            // Rows of two numbers, and pairs on one line, are a list by definition.
            let numbers = |line: &str| line.split([' ', ',', ';', '\t', '|']).filter(|word| word.parse::<f64>().is_ok()).count();
            let is_list = text.lines().count() == 1 && numbers(&text[..text.len() - 1]) == rows[0].len() && rows[0].len() % 2 == 0 || text.lines().all(|line| numbers(line) == 2 || !line.contains(|c| !" ,;\t|".contains(c)));
            // Blank lines show nothing: neither a size above them, nor how wide a cell is.
            let is_unseen = symbols[0] == " " && (expected.is_empty() || separator == " " && expected.bounds().unwrap().width == 1.into());
            if let (Ok(found), false) = (read_with(&text, &[]), is_list || is_unseen) {
                let is_same = found == expected || symbols[0] == " " && found.offset_to(&expected).is_some();
                prop_assert!(is_same, "{:?} gave {:?}", text, found);
            }
        }
    }

    #[test]
    fn a_grid_of_states_comes_back_right_or_is_refused(rows in grids_of_states(), size in sizes()) {
        let cells = rows.iter().zip(0..).flat_map(|(row, y)| row.iter().zip(0..).map(move |(&state, x)| ((x, y), state)));
        let expected = Layers::from_cells(cells);
        for (symbols, separator) in [".Ht#", " #Ht", "#.ab", "_#*o", "0123", ".#12"].into_iter().flat_map(|symbols| ["", " ", ","].map(|separator| (symbols, separator))) {
            let row = |row: &Vec<u8>| Vec::from_iter(row.iter().map(|&state| &symbols[state as usize..][..1])).join(separator) + "\n";
            let body = String::from_iter(rows.iter().map(row));
            let text = size.line(rows[0].len(), rows.len()) + &body;
            let read_as = |text: &str, rule: &str, states: Option<&str>| {
                let options = Options { rule: rule.parse().ok(), states: states.map(String::from), ..Options::default() };
                read(text.as_bytes(), &options, &|rule| Ok(rule.parse()?)).map(|reading| reading.document.cells)
            };
            if (&symbols[..1], separator) == (" ", " ") {
                continue;
            }
            let is_right = |found: &Layers| *found == expected || symbols.starts_with(' ') && found.offset_to(&expected).is_some();
            prop_assert!(read_as(&body, "WireWorld", Some(symbols)).is_ok_and(|found| is_right(&found)), "{:?}", body);
            prop_assert!(read_as(&text, "WireWorld", Some(symbols)).ok().is_none_or(|found| is_right(&found)), "{:?}", text);
            // With no legend, only digits tell their states. `#` alone is no dead cell.
            let unaided = read_as(&text, "WireWorld", None).ok();
            let is_whole = |found: &Layers| found.occupied().offset_to(expected.occupied()).is_some();
            match symbols {
                "0123" => prop_assert!(unaided.is_none_or(|found| found == expected), "{:?}", text),
                "#.ab" => {}
                _ => prop_assert!(unaided.is_none_or(|found| is_whole(&found)), "{:?}", text),
            }
        }
    }

    #[test]
    fn a_grid_of_some_size_is_read_unless_spaces_both_part_cells_and_stand_for_them(rows in grids(6..9)) {
        for (symbols, separator) in styles().filter(|&(symbols, separator)| (symbols[0], separator) != (" ", " ")) {
            let text = grid_text(&rows, symbols, separator);
            prop_assert_eq!(read_with(&text, &[]), Ok(live_cells(&rows)), "{:?}", text);
        }
    }

    #[test]
    fn a_list_of_small_numbers_comes_back_right_or_is_refused(
        cells in prop_oneof![Just(2), Just(3), Just(12)].prop_flat_map(|end| prop::collection::btree_set((0..end, 0..end), 1..9)).prop_map(Vec::from_iter).prop_shuffle(),
        per_line in 1..5usize,
        comment in prop::sample::select(&["", "", "#\n", "###\n", "# .#.\n# ..#\n", "# 1 1\n"][..]),
    ) {
        let expected = Pattern::from_cells(BTreeSet::from_iter(cells.iter().copied()));
        for inside in [" ", ",", ", ", ";", "\t"] {
            for (between, [open, close]) in [inside, " ", ", ", "; "].into_iter().flat_map(|between| [["", ""], ["(", ")"], ["[", "]"]].map(|pair| (between, pair))) {
                let line = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|(x, y)| format!("{open}{x}{inside}{y}{close}"))).join(between);
                let text = Vec::from_iter(cells.chunks(per_line).map(line)).join("\n");
                    let is_commented_right = read_with(&(comment.to_owned() + &text), &[]).ok().is_none_or(|found| found == expected);
                    prop_assert!(is_commented_right, "{:?} above {:?}", comment, text);
                match read_with(&text, &[]) {
                    Ok(found) => prop_assert_eq!(&found, &expected, "{:?}", text),
                    // What this program writes, and a pair a line, are never in doubt but for a size line.
                    Err(error) => prop_assert!(
                        (inside, between) != (" ", ", ") && per_line > 1 || error.choices.contains(&Choice::Format(InputFormat::Coords)) && cells[0].0.max(cells[0].1) > 1,
                        "{:?}: {}", text, error
                    ),
                }
            }
        }
    }
}
