//! The pencil, and built-in patterns.

use super::*;
use crate::pattern::Bitmap;
use crate::picture::render::palette::Palette;
use crate::picture::render::pixels;
use crate::picture::render::theme::Theme;
use crate::picture::view::Ink;

#[test]
fn a_stroke_has_no_gaps_and_is_one_edit() {
    let mut controller = open(EMPTY);
    let start = controller.keys("e").viewer.camera.cell_at((100, 100));
    assert_eq!(*controller.drag((100, 100), (136, 100)).cells(), pattern("10o!").moved_to(&start));
    assert_eq!(
        *controller.drag((100, 100), (108, 100)).cells(),
        pattern("3b7o!").translated(&start)
    );
    assert!(controller.keys("zz").cells().is_empty() && controller.unsaved().is_none());
}

#[test]
fn the_pencil_draws_the_chosen_state_and_erases_only_that() {
    let mut controller = open("x = 0, y = 0, rule = WireWorld\n!");
    controller.keys("3").walk_to((0, 0)).keys("\nl\nl\n,\nh,\nh3\n4").says("last state is 3");
    assert_eq!(controller.document().cells.cells(9).unwrap(), [((1, 0), 1), ((2, 0), 2)]);
}

#[test]
fn a_click_lights_the_hexagon_under_the_pointer() {
    for pixel in [(3, 5), (200, 150), (207, 153), (391, 17), (41, 288), (396, 293), (90, 91)] {
        let mut controller = open("x = 0, y = 0, rule = B2/S34H\n!");
        let screen = controller.keys("]e").drag(pixel, pixel).keys("e").screen(ROOM);
        let palette = Palette::new(Theme::DARK, &screen.rule);
        let drawn = pixels::of(&screen.scene, &palette, 400, 300);
        // The pixel itself may be one of the grid's.
        let is_live = |(dx, dy): Pixel| {
            let colour = drawn[((pixel.1 + dy) * 400 + pixel.0 + dx) as usize];
            palette.colours()[usize::from(colour)] == palette.rgb(Ink::Live(Bitmap::FULL))
        };
        assert!(screen.scene.lattice.is_hexagonal);
        assert!([(0, 0), (-1, 0), (0, -1), (-1, -1)].into_iter().any(is_live), "at {pixel:?}");
    }
}

#[test]
fn a_built_in_pattern_is_shown_then_placed_turned_and_mirrored() {
    for (keys, expected) in [("", GLIDER), ("t", "o$obo$2o!"), ("m", "bo$o$3o!"), ("tttt", GLIDER)]
    {
        let mut controller = open(EMPTY);
        controller.keys(&format!("/glider\n{keys}\n"));
        assert_eq!(controller.cells().moved_to(&Point::default()), pattern(expected), "{keys}");
    }
    let mut controller = open(EMPTY);
    let preview = controller.keys("/pulsar").screen(ROOM).panel.unwrap().preview.unwrap();
    assert_eq!(preview.document.pattern().population(), 48u8.into());
    assert!(controller.keys("\n\x1b").cells().is_empty());
    assert_eq!(controller.keys("/pulsar\x0f").document().name(), preview.document.name());
}

#[test]
fn nothing_is_drawn_off_a_board() {
    let mut controller = open("x = 0, y = 0, rule = B3/S23:P6,6\n!");
    controller.keys("/pulsar\n\n").says("sticks out");
    controller.keys("\x1b").drag((0, 150), (399, 150)).says("population 6 ");
}

#[test]
fn edits_in_a_hundred_thousand_generations_are_kept_and_freed() {
    let (mut log, mut edited) = (open(GLIDER).undo_stack.log().clone(), document(GLIDER));
    let start = log.clone();
    for generation in 1..=100_000u32 {
        edited.generation = generation.into();
        log = log.with_edit(edited.clone());
    }
    assert_eq!(log.parts_from(&start), Some(&1u8.into()));
}

#[test]
fn an_empty_pattern_has_the_pencil_and_keys_keep_their_meaning() {
    for (text, keys) in [(EMPTY, ""), (EMPTY, "e"), (GLIDER, "X")] {
        open(text).keys(keys).drag((100, 100), (108, 100)).says("population 3 ");
    }
    assert_eq!(open(EMPTY).keys("q").exit(), Some(Exit::Quit));
    assert_eq!(open(EMPTY).drag((9, 9), (9, 9)).keys("e").editing.tool, Tool::Pan);
    assert_eq!(open(GLIDER).keys("Xz").editing.tool, Tool::Pan);
}

#[test]
fn one_key_starts_on_a_random_board() {
    let mut controller = open(EMPTY);
    let first = controller.keys("*").cells().clone();
    // The screen holds 98 by 73 cells.
    assert!((3200..4000).contains(&u32::try_from(first.population()).unwrap()));
    assert!(controller.shows_everything() && controller.unsaved().is_none());
    assert_ne!(*controller.keys("*").cells(), first);
    assert_eq!(*controller.keys("z").cells(), first);

    let mut controller = open("x = 0, y = 0, rule = B36/S23:T40,30\n!");
    let bounds =
        controller.keys("e\n*").says("without saving?").keys("y").cells().bounds().unwrap();
    assert_eq!((bounds.width, bounds.height), (40.into(), 30.into()));
    assert_eq!(controller.document().full_rule(), "B36/S23:T40,30");
}
