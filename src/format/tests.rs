//! The readers and writers together.

use num_bigint::BigInt;
use proptest::prelude::*;

use super::*;
use crate::geometry::Point;
use crate::pattern::random::Random;
use crate::pattern::{Document, Layers, Notes, Pattern};
use crate::rule::Topology;
use crate::testing::{cell_sets, document, pattern, seeded};

fn written(document: &Document, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write(format, &mut bytes).unwrap();
    bytes
}

fn round_trip(document: &Document, format: Format) -> Document {
    Document::read(&written(document, format)).unwrap()
}

fn error(text: &str) -> String {
    Document::read(text.as_bytes()).unwrap_err().to_string()
}

fn annotated(pattern: Pattern) -> Document {
    let comments = ["First.", "", "  x = 3, y = 3", "#Life 1.06"].map(String::from).to_vec();
    Document {
        cells: pattern.into(),
        rule: "B2-a/S12".parse().unwrap(),
        topology: Topology::centred(401, 0, true),
        generation: 99u8.into(),
        notes: Notes { name: Some("A name".into()), author: Some("José".into()), comments },
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cells_survive_every_format_in_place(cells in cell_sets(), power in prop_oneof![Just(0), 0..200u32]) {
        let far = BigInt::from(3).pow(power);
        let pattern = Pattern::from_cells(cells).translated(&Point::new(-&far, far));
        for format in Format::all() {
            let expected = if format == Format::Cells { pattern.moved_to(&Point::default()) } else { pattern.clone() };
            prop_assert_eq!(round_trip(&Document::new(pattern.clone(), Default::default()), format).cells, expected.into());
        }
    }

    #[test]
    fn scattered_parts_survive_the_formats_that_skip_space(a in cell_sets(), b in cell_sets(), x in 0..90u32, y in 0..90u32) {
        let apart = Point::new(BigInt::from(-3).pow(x), BigInt::from(-3).pow(y));
        let document = Document::new(Pattern::from_cells(a).union(&Pattern::from_cells(b).translated(&apart)), Default::default());
        for format in Format::all().filter(|&format| format != Format::Cells) {
            prop_assert_eq!(&round_trip(&document, format).cells, &document.cells);
        }
    }

    #[test]
    fn rle_and_macrocell_keep_everything(cells in cell_sets()) {
        let document = annotated(Pattern::from_cells(cells));
        prop_assert_eq!(&round_trip(&document, Format::Rle), &document);
        prop_assert_eq!(&round_trip(&document, Format::Macrocell), &document);
        prop_assert_eq!(&round_trip(&document, Format::Cells).notes, &document.notes);
        prop_assert_eq!(round_trip(&document, Format::Life105), Document { generation: 0u8.into(), ..document });
    }

    #[test]
    fn states_survive_rle_and_macrocell(cells in cell_sets(), seed: u64, last in prop_oneof![Just(2), Just(6), Just(255)]) {
        let mut random = Random::new(seed);
        let cells = Layers::from_cells(cells.into_iter().map(|cell| (cell, random.between(1, last) as u8)));
        let document = Document { cells, rule: format!("345/2/{}", last + 1).parse().unwrap(), ..annotated(Pattern::default()) };
        prop_assert_eq!(&round_trip(&document, Format::Rle), &document);
        prop_assert_eq!(&round_trip(&document, Format::Macrocell), &document);
        prop_assert!(matches!(document.write(Format::Cells, Vec::new()), Err(WriteError::TooManyStates(_))));
    }

    #[test]
    fn a_damaged_file_gives_a_result_or_a_printable_error(cells in cell_sets(), seed: u64) {
        let mut random = Random::new(seed);
        let document = annotated(Pattern::from_cells(cells));
        for bytes in Format::all().map(|format| written(&document, format)).filter(|bytes| bytes.len() < 5000) {
            for _ in 0..20 {
                let at = random.between(0, bytes.len() as i64 - 1) as usize;
                let mut changed = bytes.clone();
                changed[at] = if random.chance(0.5) { random.next() as u8 } else { bytes[random.next() as usize % bytes.len()] };
                for damaged in [&changed[..], &bytes[..at], &bytes[at..]] {
                    if let Err(error) = Document::read(damaged) {
                        prop_assert!(!error.to_string().contains(char::is_control));
                    }
                }
            }
        }
    }

    #[test]
    fn an_apgcode_shape_is_read_back(cells in cell_sets()) {
        prop_assume!(!cells.is_empty());
        let code = format!("xs{}_{}", cells.len(), apgcode::encode_shape(cells.iter().copied()));
        prop_assert_eq!(pattern(&code), Pattern::from_cells(cells).moved_to(&Point::default()));
    }
}

#[test]
fn soups_of_any_density_survive_rle() {
    for density in [0.02, 0.5, 0.97] {
        let soup = Document::new(Random::new(5).soup(333, 70, density), Default::default());
        assert_eq!(round_trip(&soup, Format::Rle), soup);
    }
}

#[test]
fn lists_are_read_as_people_write_them() {
    for text in [
        "13 11 -2 12",
        "13,11,-2,12",
        "13 11,-2 12",
        "13, 11, -2, 12",
        "13 11, -2,12",
        "13, 11; \u{2212}2, 12",
        "[\n  [\n    13,\n    11\n  ],\n  [\n    -2,\n    12\n  ]\n]",
        "[[13 11]\n [-2 12]]",
        "{(13, 11), (-2, 12)}",
        "[{\"x\": 13, \"y\": 11}, {\"x\":-2,\"y\":12}]",
        "\"x\",\"y\"\n\"13\",\"11\"\n\"-2\",\"12\"",
        "row,col\n11,13\n12,-2",
        "sep=;\nx;y;\n13;11;\n-2;12;",
        "13.0,11.0\r-2.00,12.0\r",
        "1.300000e+01 1.100000e+01\n-2.000000e+00 1.200000e+01",
        "######\n# Two #\n######\n13 11\n-2 12",
        "\u{201c}13 11, -2 12\u{201d}",
    ] {
        assert_eq!(pattern(text), Pattern::from_cells([(13, 11), (-2, 12)]), "{text}");
    }
    assert!(pattern("# nothing here yet").is_empty());
}

#[test]
fn doubtful_input_is_refused_at_its_place() {
    for (text, message) in [
        ("13 11 13, 12", "line 1, column 1: three numbers in a pair"),
        ("1 1, 13, 13 13", "line 1, column 6: a pair lacks its y"),
        ("13\n11", "line 1, column 1: a pair lacks its y"),
        ("1,2,3 4,5,6", "do not pair up|three numbers|lacks its y"),
        ("1,2,3\n4,5,6", "line 1, column 1: three numbers"),
        ("[1 2 3\n4 5 6]", "three numbers"),
        ("(1, 2, 3), (4, 5, 6)", "line 1, column 2: three numbers"),
        ("[[1,2],[3,4]", "line 1, column 1: `[` is never closed"),
        ("1 2)", "line 1, column 4: `)` closes nothing"),
        ("id,x,y,state\n1,2,3,0", "line 1, column 8: the column `state` may say"),
        ("1,000 2,000", "line 1, column 3: found `000`"),
        ("1.000 2", "thousands"),
        ("X,Y\n#DIV/0!,11\n13,12", "line 2, column 1: found `#DIV/0!`"),
        ("13;11\n#N/A;#N/A", "line 2, column 1: found `#N/A`"),
        ("13\t11\n\"#WERT!\"\t-12", "line 2, column 2: found `#WERT!`"),
        ("1.23457E+11 2", "found `1.23457E+11`"),
        ("1 2\nthe end", "line 2, column 1: found `the`"),
        ("1 2 \x1b[2J", "found `\u{fffd}`"),
        (".O.\n..X\nOOO", "line 2, column 3: found `X`"),
        ("#.#\n#x#\n###", "line 2, column 2: found `x`"),
        ("x = 3, y = 3\nbo$0o!", "line 2, column 4: found `0`"),
        ("x = 3, y = 3\nbo$3", "line 2, column 5: found nothing"),
        ("x = 3, y = 3\nbo3 0 4\n0 1 0 0\n0 0 o!", "line 2, column 3: found `3 0 4"),
        ("x = 3, z = 3\no!", "line 1, column 8"),
        ("x = 3, y = 3, rul = B36/S23\no!", "line 1, column 15"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1, column 12"),
        ("#Life 1.06\n1 2 3", "line 2, column 1"),
        ("#Life 1.05\n#P 0 0\n.*?", "line 3, column 3"),
        ("[M2]\n.*$\n5 0 0 0 1", "line 3, column 9: node 1 has level 3, expected 4"),
        ("[M2]\n.*$\n4 0 0 0 1\n*$", "cut short"),
        ("[M2]\n*********$", "line 2, column 9"),
        ("[M2]\n4097 0 0 0 0", "4,096"),
        ("xs5_33", "expected 4"),
        ("xq4_15!", "line 1, column 7"),
        ("PK\x03\x04", "zip archive"),
        ("x = 2, y = 1\nAB!", "line 2, column 2: found cells in the states 1 and 2"),
        ("[M2]\n1 0 1 2 0", "line 2, column 7: `2` is state 2"),
        ("#MCell 4.20\n#GAME Weighted Life\n#L A", "game `Weighted Life` is not supported"),
        ("P1\n3 3\n010\n001", "row 3: the image is cut short"),
        ("P2 1 1 9 10", "expected a value from 0 to 9"),
        ("P1 2 1 010", "more than the 2x1 pixels"),
        ("@RULE Mine\n@TABLE", "this is a rule file"),
    ] {
        assert!(
            message.split('|').any(|message| error(text).contains(message)),
            "{text}: {}",
            error(text)
        );
    }
    assert!(error(&format!("{} 1", "9".repeat(1001))).contains("1,000 digits"));
    assert!(error(&format!("x = 1, y = 1\n{}bo!", "9".repeat(1001))).contains("1,000 digits"));
}

#[test]
fn rle_may_be_pasted_as_one_line_or_with_comments_inside() {
    let glider = pattern("bo$2bo$3o!");
    for text in [
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "X = 3, Y = 3\nb o $\n#C half way!\n2bo$3o!",
        "xq4_456",
    ] {
        assert_eq!(pattern(text), glider, "{text}");
    }
}

#[test]
fn macrocell_holds_states_in_its_lowest_nodes() {
    let text = "[M2]\n#R LifeHistory\n1 1 2 3 5\n2 0 1 0 0\n3 0 0 2 0\n4 0 0 0 3";
    assert_eq!(
        document(text).cells,
        Layers::from_cells([((2, 5), 1), ((3, 5), 2), ((2, 6), 3), ((3, 6), 5)])
    );
}

#[test]
fn states_have_gollys_letters_and_mcells() {
    let cells = Layers::from_cells([
        ((0, 0), 1),
        ((1, 0), 24),
        ((3, 0), 25),
        ((4, 0), 25),
        ((0, 1), 240),
        ((1, 1), 255),
    ]);
    assert_eq!(document("x = 5, y = 2, rule = /2/256\nAX.2pA$xXy\nO!").cells, cells);
    assert_eq!(
        document("#MCell 4.20\n#GAME Generations\n#RULE /2/256\n#L AX.2aA\n#L $iXjO").cells,
        cells
    );
}

#[test]
fn an_mcell_board_is_centred_as_in_golly() {
    let read = document("#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 10x7\n#WRAP 1\n#L ABC$.A");
    assert_eq!(read.full_rule(), "B36/S23:T10,7");
    assert_eq!(*read.pattern(), Pattern::from_cells([(-1, 0), (0, 0), (1, 0), (0, 1)]));
}

#[test]
fn no_rule_line_is_missed_or_misread() {
    for text in [
        "x = 1, y = 1, rule = B36 / S23\no!",
        "x = 1, y = 1, rule = B36 S23\no!",
        "x = 1, y = 1, rule = B36/S23 a glider\no!",
        "x = 1, y = 1, rule = High Life\no!",
        "x = 1, y = 1, rule: B36/S23\no!",
        "x = 1, y = 1, skip = 4, rule = B36/S23, fps = 2\no!",
        "x = 1, y = 1,\nrule = B36/S23\no!",
        "x = 1, y = 1\no!\n#r 23/36",
        "#R 23/36\nx = 1, y = 1\no!",
        "#Rule: HighLife\no!",
        "#Life 1.05\n#N\n#R23/36\n*",
        "#Life 1.06\n#r B36/S23\n0 0",
        "[M2]\n#rule B36/S23\n*$",
        "A title\n#R B36/S23\n0 0",
        "Rule: B36/S23\n-X-",
        "rule = B36/S23\n0 0",
        "{\"rule\": \"B36/S23\", \"cells\": [[0, 0]]}",
        "{\"grid\": [[0, 1, 0]], \"Rule\": \"HighLife\"}",
        "xs4_33/b36s23",
    ] {
        assert_eq!(document(text).full_rule(), "B36/S23", "{text}");
    }
    for text in [
        "#Life 1.05\n#R 23/36\n#N\n*",
        "#R 5 5\nx = 1, y = 1\no!",
        "#Replicator\no!",
        "#Rabbits\n0 0",
    ] {
        assert_eq!(document(text).full_rule(), "B3/S23", "{text}");
    }
    for text in ["#rB3/S2x\nx = 1, y = 1\no!", "#Rule: Mine\n0 0", "[M2]\n#RMine\n*$"] {
        assert_eq!(
            Document::read(text.as_bytes()).unwrap_err().kind(),
            ReadErrorKind::Rule,
            "{text}"
        );
    }
}

#[test]
fn errors_have_a_kind_and_name_no_option() {
    use ReadErrorKind::*;
    for (text, kind) in [
        ("13 1l", Malformed),
        ("1 1\n1 1", Ambiguous),
        ("o*\n*o", Ambiguous),
        ("x = 1, y = 1\n9999999999o!", TooLarge),
        ("P1 20000 1 1", TooLarge),
        ("x = 1, y = 1, rule = /2/3\nC!", Rule),
        ("x = 9, y = 1, rule = B3/S23:P4,4\n9o!", OffBoard),
    ] {
        let error = Document::read(text.as_bytes()).unwrap_err();
        assert_eq!((error.kind(), error.to_string().contains("--")), (kind, false), "{text}");
    }
}

#[test]
fn each_rle_of_a_text_is_read_with_its_own_notes_and_lines() {
    let text = "#N One\nx = 1, y = 1\no!\nSee also:\n\n#N Two\n#r 23/36\nx = 2, y = 1\n2o!\nx = 1, y = 1\n?!\n> x = 3, y = 1\n> 3o!";
    let all = read_all(text.as_bytes(), &Options::default(), &|rule| Ok(rule.parse()?)).unwrap();
    let summary = |reading: Result<Reading, ReadError>| match reading {
        Ok(Reading { document, .. }) => {
            format!("{:?} {} {}", document.name(), document.rule, document.pattern().population())
        }
        Err(error) => format!("{:?}", error.place),
    };
    assert_eq!(
        Vec::from_iter(all.into_iter().map(summary)),
        ["Some(\"One\") B3/S23 1", "Some(\"Two\") B36/S23 2", "Some((11, 1))", "None B3/S23 3"]
    );
}

#[test]
fn a_rule_file_travels_with_its_pattern_even_under_a_known_name() {
    let file = "@RULE HighLife\nFor example:\nx = 1, y = 1\no!\n@RULE HighLife\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2";
    let original = Document::new(Pattern::from_cells([(0, 0)]), rule_from("", file).unwrap());
    for format in [Format::Rle, Format::Macrocell] {
        let read = round_trip(&original, format);
        assert_eq!(
            (read.rule.states(), &read.cells, &read.notes),
            (3, &original.cells, &original.notes)
        );
    }
}

#[test]
fn notes_cannot_carry_control_codes() {
    assert_eq!(document("#N \x1b]0;x\x07\no!").name(), Some("\u{fffd}]0;x\u{fffd}"));
}

/// The cells, the rule and the warnings.
fn outcome(text: &str) -> (Pattern, String, String) {
    let Reading { document, warnings, .. } =
        read(text.as_bytes(), &Options::default(), &|rule| Ok(rule.parse()?)).expect(text);
    (document.pattern().clone(), document.rule.to_string(), warnings.join("\n"))
}

fn assert_plainly(text: &str, cells: &[crate::geometry::Cell]) {
    let expected = Pattern::from_cells(cells.iter().copied());
    assert_eq!(outcome(text), (expected, "B3/S23".into(), String::new()), "{text}");
}

#[test]
fn runs_after_the_end_of_an_rle_give_a_warning() {
    for (runs, place) in [("3o$!3o!", "line 2, column 5"), ("3o!\n$3o!", "line 3, column 1")] {
        let (cells, _, warnings) = outcome(&format!("x = 3, y = 2\n{runs}"));
        assert_eq!(cells, Pattern::from_cells([(0, 0), (1, 0), (2, 0)]));
        assert!(warnings.starts_with(&format!("{place}: these runs follow")), "{warnings}");
    }
    for comment in ["!", " Bob!", "\n1970", "\nIt costs 2$!"] {
        assert_plainly(&format!("x = 1, y = 1\no!{comment}"), &[(0, 0)]);
    }
}

#[test]
fn equal_rows_of_digits_may_be_a_grid_of_states() {
    for text in ["0,1,2,3\n3,2,1,0\n0,0,1,1", "0 1 2 0\n0 0 1 2\n1 1 1 0"] {
        assert!(outcome(text).2.contains("3 rows of 4 digits"), "{text}");
    }
    assert_plainly("0 1, 2 0\n0 0, 1 2", &[(0, 1), (2, 0), (0, 0), (1, 2)]);
    assert_plainly("0 1 2 0\n0 0 1 12", &[(0, 1), (2, 0), (0, 0), (1, 12)]);
}

#[test]
fn a_column_of_numbers_is_not_left_out_silently() {
    for text in [
        "x,y,colour\n1,2,white\n1,3,black",
        "x,y,tick\n1,2,0\n1,3,5",
        "glider x y pairs\n1 0 2 1\n3 2 1 2",
    ] {
        assert!(outcome(text).2.contains("is left out"), "{text}");
    }
}

#[test]
fn names_say_which_number_is_y() {
    for header in [
        "row_index,col_index",
        "y_pos,x_pos",
        "cell_y,cell_x",
        "Y coordinate,X coordinate",
        "posY;posX",
        "r,c",
        "rows,cols",
        "# row col",
        "# Format: (row, column)",
    ] {
        assert_plainly(&format!("{header}\n3,5\n4,7"), &[(5, 3), (7, 4)]);
    }
    for header in ["x_pos,y_pos", "c,r", "# sorted by row, then column", "# y x\nx,y"] {
        assert_plainly(&format!("{header}\n3,5\n4,7"), &[(3, 5), (4, 7)]);
    }
    assert_plainly(r#"[{"row":0,"col":1},{"y":2,"x":3},{"x":4,"y":5}]"#, &[(1, 0), (3, 2), (4, 5)]);
    for text in [r#"[{"y":0,"y":1}]"#, r#"[{"x":0,"y":1,"age":2}]"#] {
        assert!(error(text).contains("just the keys x and y"), "{text}");
    }
}

#[test]
fn words_among_runs_do_not_pass_for_cells() {
    for (text, line) in [
        ("x = 3, y = 3\nThis is a glider\nbo$2bo$3o!", 2),
        ("x = 3, y = 3\nbo$2bo$3o\nThanks for looking!", 3),
        ("x = 3, y = 3, rule = B36/\nS23\nbo$2bo$3o!", 2),
        ("x = 3, y = 3, rule = Life\nHistory\nbo$2bo$3o!", 2),
        ("x = 3, y = 3\n.O.\n..O\nOOO", 2),
    ] {
        assert!(error(text).starts_with(&format!("line {line}, column 1: found")), "{text}");
    }
    for text in ["x = 3, y = 3\nbo$2bo$3o thanks!", "x = 99, y = 9\nThis is it\nbo$2bo$3o!"] {
        assert!(outcome(text).2.contains("no part of the pattern"), "{text}");
    }
    for text in ["x = 1, y = 1\nbo$o!", "x = 2, y = 2\nbx$y!", "x = 0, y = 0\nbx$y!"] {
        assert_plainly(text, &[(1, 0), (0, 1)]);
    }
}

#[test]
fn a_title_that_is_a_rule_is_not_missed() {
    for cells in [".O.\n..O\nOOO", "0 1 0\n0 0 1\n1 1 1", "3 4\n5 6"] {
        assert_eq!(outcome(&format!("B36/S23\n{cells}")).1, "B36/S23");
        // A name may be the pattern's own, as Replicator is.
        for title in ["HighLife", "# B36/S23"] {
            assert!(outcome(&format!("{title}\n{cells}")).2.contains("names the rule B36/S23"));
        }
        assert_eq!(outcome(&format!("Life\n{cells}")).2, "");
    }
}

#[test]
fn an_image_with_no_dark_pixel_gives_a_warning() {
    assert!(outcome("P3\n2 1\n255\n255 165 0 255 255 255").2.contains("only dark pixels"));
    assert_plainly("P3\n2 1\n255\n0 0 0 255 255 255", &[(0, 0)]);
}
