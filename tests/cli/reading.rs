//! The options that say how to read, images, and what is said about a file that is not there.

use std::fs;

use tempfile::TempDir;

use crate::support::{Cells, cells, data, life};

fn glider() -> Cells {
    cells("1 0, 2 1, 0 2, 1 2, 2 2")
}

#[test]
fn from_and_alive_settle_what_the_error_offers() {
    let blinker = "0 1\n0 1\n0 1";
    life("run").input(blinker).fails(1, "with 1 live cell, or a grid of 2x3, with 3 live cells");
    life("run").input(blinker).fails(1, "--from coords or --from grid");
    assert_eq!(life("run --from grid").input(blinker).cells(), cells("1 0, 1 1, 1 2"));
    assert_eq!(life("run --from coords").input(blinker).cells(), cells("0 1"));
    assert_eq!(life("run --alive *").input("o*o\noo*\n***").cells(), glider());
    assert_eq!(life("run --alive -").input("X-X\nXX-\n---").cells(), glider());
}

#[test]
fn from_switches_detection_off() {
    for (format, text) in [
        ("rle", "bo$2bo$3o"),
        ("cells", ".O\n  O\nOOO"),
        ("life105", ".*\n..*\n***"),
        ("life106", "1 0\n2 1\n0 2\n1 2\n2 2"),
        ("mcl", "#L .A$2.A$3A"),
        ("image", "P1 3 3 010001111"),
    ] {
        assert_eq!(life("run --from").arg(format).input(text).cells(), glider(), "{format}");
    }
    assert_eq!(life("run --from mc").input("*$\n4 0 0 0 1").cells(), cells("0 1"));
    life("run --from coords").input("bo$2bo$3o!").fails(1, "expected a whole number");
    life("run --from image").input("1 1").fails(1, "not a PNG");
}

#[test]
fn a_reading_option_that_does_nothing_says_so() {
    for option in ["--from grid", "--alive X", "--states .X", "--cell-size 2", "--invert"] {
        assert!(
            life(&format!("run glider {option}")).warnings().contains("does nothing"),
            "{option}"
        );
    }
}

#[test]
fn a_grid_has_states_by_its_digits_or_by_the_symbols_given() {
    let wire = |options: &str| life(&format!("run --to rle {options}")).input(".tH##.\n#....#");
    assert!(wire("--rule WireWorld --states .Ht#").stdout().contains("\n.BA2C$C4.C!"));
    wire("--rule WireWorld").fails(1, "settle it with --states");
    wire("--rule WireWorld --states .H#").fails(1, "line 1, column 2: found `t`");
    wire("--states .Ht#").fails(1, "`t` is state 2, but B3/S23 has only");
    wire("--states .HH").fails(2, "`H` stands for two states");
    let digits = |text: &str| life("run --to rle --rule BriansBrain").input(text);
    assert!(digits("012\n210").stdout().contains("\n.AB$BA!"));
    assert!(life("run --to rle").input("Rule: /2/3\n0 1 2\n2 1 0").stdout().contains("\n.AB$BA!"));
    digits("0 1 3\n2 1 0").fails(1, "line 1, column 5: `3` is state 3");
}

#[test]
fn an_enlarged_image_is_read_at_its_cell_size() {
    let read =
        |options: &str| life(&format!("run {options}")).arg(data("inputs/more/glider-10px.png"));
    assert!(read("").warnings().contains("--cell-size 10"));
    read("--cell-size 8").fails(1, "no whole number of cells");
    // Each cell has a grid line above it and to its left.
    let lined = "P1 7 4 1111111 1001111 1001111 1111111";
    assert_eq!(life("run --cell-size 3").input(lined).cells(), cells("1 0"));
}

fn png(colour: png::ColorType, [dead, live]: [&[u8]; 2]) -> Vec<u8> {
    let pixel = |index: i64| if glider().contains(&(index % 70, index / 70)) { live } else { dead };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 70, 3);
    encoder.set_color(colour);
    let pixels = Vec::from_iter((0..210).flat_map(pixel).copied());
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn an_images_dark_pixels_live() {
    for image in [
        b"P2 3 3 9\n# grey\n9 4 5\n9 9 0\n0 0 0".to_vec(),
        b"P4\n3 3\n\x40\x20\xe0".to_vec(),
        b"P5 3 3 255\n\xff\x0a\xff\xff\xff\x20\x00\x00\x23".to_vec(),
        png(png::ColorType::Grayscale, [&[200], &[100]]),
        png(png::ColorType::Rgb, [&[255, 255, 0], &[0, 0, 255]]),
        png(png::ColorType::Rgba, [&[0, 0, 0, 0], &[0, 0, 0, 255]]),
    ] {
        assert_eq!(life("run").input(image).cells(), glider());
    }
    let negative = || png(png::ColorType::Grayscale, [&[0], &[255]]);
    assert_eq!(life("run --invert").input(negative()).cells(), glider());
    assert!(life("run").input(negative()).warnings().contains("--invert"));
    life("run").input(&negative()[..50]).fails(1, "cut short");
}

#[test]
fn a_lone_exclamation_mark_is_the_empty_rle() {
    assert_eq!(life("run -c !").cells(), cells(""));
    assert_eq!(life("run -c !").warnings(), "");
    assert!(life("run -c !Name").warnings().contains("comments but no picture"));
}

#[test]
fn a_missing_file_suggests_those_beside_it() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("ships")).unwrap();
    for name in ["glider.cells", "my-gun.rle", "ships/Loafer.rle"] {
        fs::write(folder.path().join(name), "OOO").unwrap();
    }
    for (name, words) in [
        ("glider.rle", "no such file; did you mean glider.cells?\n"),
        ("my-gnu.rle", "did you mean my-gun.rle?\n"),
        ("my-gun", "did you mean my-gun.rle?\n"),
        ("ships/loafr.rle", "Loafer.rle?\n"),
        ("ship/Loafer.rle", "there is no folder ship; did you mean ships?\n"),
        ("acorn.rle", "no such file; beside it are glider.cells, my-gun.rle\n"),
    ] {
        life("run").arg(name).inside(folder.path()).fails(1, words);
    }
}

#[test]
fn the_hint_for_a_random_board_repeats_it() {
    for options in [
        "--density 0.3 --width 9",
        "--edges sphere --height 7 --rule HighLife",
        "--rule B3/S23:T8,0",
    ] {
        let first = life(&format!("run --random {options} -g 5 --to rle")).outcome();
        let hint = first.stderr.split_once("repeat it with ").unwrap().1;
        assert_eq!(life(&format!("run {hint} -g 5 --to rle")).stdout(), first.stdout, "{hint}");
    }
}

#[test]
fn each_rle_of_a_file_is_a_pattern_to_identify() {
    let both = "x = 2, y = 2\n2o$2o!\n\nx = 3, y = 1\n3o!";
    let answers = life("identify --json").input(both).stdout();
    assert!(
        matches!(Vec::from_iter(answers.lines())[..], [first, second] if first.contains("xs4_33") && second.contains("xp2_7"))
    );
    assert!(life("run").input(both).warnings().contains("only the first is read"));
}

#[test]
fn a_dash_is_standard_input_even_beside_a_random_board() {
    let answer = life("compare - --random --seed 1").input("2o$2o!").outcome().stdout;
    assert!(answer.contains("not the same"), "{answer}");
}

#[test]
fn a_picture_of_ours_with_grid_lines_is_told_its_cell_size() {
    let folder = TempDir::new().unwrap();
    for (pattern, scale) in [("glider", 24), ("gosper", 7)] {
        let render = format!("render {pattern} --theme light --scale {scale} -o drawn.png");
        life(&render).inside(folder.path()).stdout();
        let warnings = life("run drawn.png").inside(folder.path()).warnings();
        assert!(warnings.contains(&format!("--cell-size {scale}")), "{warnings}");
    }
}
