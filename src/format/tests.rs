//! The readers and writers together.

use num_bigint::BigInt;
use proptest::prelude::*;

use super::*;
use crate::document::{Document, Notes};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::random::Random;
use crate::testing::{cell_sets, document, pattern, seeded};
use crate::topology::Topology;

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

fn formats() -> impl Iterator<Item = Format> {
    Format::ALL.into_iter().map(|(format, ..)| format)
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
        for format in formats() {
            let expected = if format == Format::Cells { pattern.moved_to(&Point::default()) } else { pattern.clone() };
            prop_assert_eq!(round_trip(&Document::new(pattern.clone(), Default::default()), format).cells, expected.into());
        }
    }

    #[test]
    fn scattered_parts_survive_the_formats_that_skip_space(a in cell_sets(), b in cell_sets(), x in 0..90u32, y in 0..90u32) {
        let apart = Point::new(BigInt::from(-3).pow(x), BigInt::from(-3).pow(y));
        let document = Document::new(Pattern::from_cells(a).union(&Pattern::from_cells(b).translated(&apart)), Default::default());
        for format in formats().filter(|&format| format != Format::Cells) {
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
    fn a_damaged_file_gives_a_result_or_a_printable_error(cells in cell_sets(), seed: u64) {
        let mut random = Random::new(seed);
        let document = annotated(Pattern::from_cells(cells));
        for bytes in formats().map(|format| written(&document, format)).filter(|bytes| bytes.len() < 5000) {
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
        ("id,x,y,age\n1,2,3,4", "just two columns"),
        ("1,000 2,000", "line 1, column 3: found `000`"),
        ("1.000 2", "thousands"),
        ("X,Y\n#DIV/0!,11\n13,12", "line 2, column 1: found `#DIV/0!`"),
        ("13;11\n#N/A;#N/A", "line 2, column 1: found `#N/A`"),
        ("13\t11\n\"#WERT!\"\t-12", "line 2, column 2: found `#WERT!`"),
        ("1.23457E+11 2", "found `1.23457E+11`"),
        ("{\"y\": 1, \"x\": 2}", "found `y`"),
        ("1 2\nthe end", "line 2, column 1: found `the`"),
        ("1 2 \x1b[2J", "found `\u{fffd}`"),
        (".O.\n..X\nOOO", "line 2, column 3: found `X`"),
        ("#.#\n#x#\n###", "line 2, column 2: found `x`"),
        ("x = 3, y = 3\nbo$0o!", "line 2, column 4: found `0`"),
        ("x = 3, y = 3\nbo$3", "line 2, column 5: found nothing"),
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
fn a_macrocell_file_in_lifehistory_is_read_as_life() {
    let text = "[M2]\n#R LifeHistory\n1 1 2 3 5\n2 0 1 0 0\n3 0 0 2 0\n4 0 0 0 3";
    assert_eq!(pattern(text), Pattern::from_cells([(2, 5), (2, 6), (3, 6)]));
}

#[test]
fn notes_cannot_carry_control_codes() {
    assert_eq!(document("#N \x1b]0;x\x07\no!").name(), Some("\u{fffd}]0;x\u{fffd}"));
}
