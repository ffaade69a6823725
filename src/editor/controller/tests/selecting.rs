//! What the comparison with a plain map leaves out: the mouse, boards, size and chance.

use super::*;
use crate::geometry::Bounds;

#[test]
fn the_mouse_selects_moves_and_deselects() {
    let mut controller = open(GLIDER);
    controller.keys("v").drag((220, 170), (180, 130)).says("selected 11x11");
    controller.keys("w").says("selected 3x3").drag((200, 150), (240, 130));
    assert_eq!(*controller.cells(), pattern(GLIDER).translated(&Point::new(10, -5)));
    assert_eq!(controller.selection.area(), controller.cells().bounds().as_ref());
    assert_eq!(controller.drag((9, 9), (9, 9)).selection.area(), None);
    assert_eq!(*controller.keys("z").says("selected 3x3").cells(), pattern(GLIDER));
}

#[test]
fn a_move_that_is_cancelled_or_goes_nowhere_is_no_edit() {
    for keys in ["aVlll\x1b", "a\nlh\n", "aVtttt\n"] {
        let mut controller = open(GLIDER);
        assert_eq!(*controller.keys(keys).cells(), pattern(GLIDER));
        assert!(controller.unsaved().is_none(), "{keys}");
    }
}

#[test]
fn a_selection_stays_on_the_board_and_a_turn_that_sticks_out_floats() {
    let mut controller = open("x = 8, y = 1, rule = B3/S23:P8,4\n8o!");
    controller.select_between((-20, -20), (20, 20)).says("selected 8x4");
    controller.keys("wt").says("sticks out").keys("\x1b").says("population 8 ");
    assert!(controller.unsaved().is_none());
}

#[test]
fn a_random_fill_replaces_the_selection_and_nothing_else() {
    let mut controller = open("-1 -1, 100 100, 50 50");
    controller.viewer.camera.size = (4000, 4000);
    controller.keys("f").select_between((0, 0), (99, 99)).hurry("*D").wait();
    let population = u32::try_from(controller.cells().population()).unwrap();
    assert!((4500..5500).contains(&population), "{population}");
    let area = Bounds::new(Point::default(), 100, 100);
    assert_eq!(controller.keys("z").cells().erased(&area), pattern("-1 -1, 100 100"));
}

#[test]
fn a_selection_of_a_trillion_cells_is_turned_cut_and_pasted() {
    let (half, far) = (1u32 << 20, Point::new(1u64 << 40, 0));
    let slab = Pattern::filled(&Bounds::new(Point::default(), 2 * half, half / 2));
    let cells = slab.union(&pattern(GLIDER).translated(&far));
    let mut controller =
        open_with(Document::new(cells.clone(), Default::default()), Default::default());
    controller.keys("a*").says("a random fill takes up to").keys("tmtmx");
    assert!(controller.says("other programs cannot").cells().is_empty());
    assert!(controller.keys("p\n").cells().offset_to(&cells).is_some());
}

#[test]
fn only_the_selection_is_identified() {
    let mut controller = open("bo7b3o$2bo$3o!");
    controller.select_between((0, 0), (4, 4)).keys("i");
    controller.wait_until(|this| !this.said().contains("looking")).says("c/4 diagonal, xq4_153");
}

#[test]
fn undo_drops_a_float_that_sticks_out_and_nothing_more() {
    for keys in ["aVL", "aypL", "/pulsar\n"] {
        let mut controller = open("x = 3, y = 1, rule = B3/S23:P6,6\n3o!");
        let turned = controller.keys("at").cells().clone();
        assert_eq!(*controller.keys(keys).keys("z").cells(), turned);
        assert!(controller.editing.floating.is_none() && !controller.said().contains("sticks"));
    }
}

#[test]
fn what_floats_changes_its_phase_alone() {
    let mut controller = open("2o$2o!");
    let unstepped = controller.keys("/glider\nJ\n").cells().without(&pattern("2o$2o!"));
    controller.keys("z/glider\nNNNN").says("generation 0 population 4 ").keys("\n");
    let stepped = controller.cells().without(&pattern("2o$2o!"));
    assert_eq!(stepped, unstepped.translated(&Point::new(1, 1)));
    assert_eq!(*open("3o!").keys("aVN\n").cells(), pattern("1 -1, 1 0, 1 1"));
    assert_eq!(*open("2o!").keys("aVN").says("no cells").keys("\n").cells(), pattern("2o!"));
}

#[test]
fn v_takes_up_the_select_tool_from_any_other() {
    for keys in ["v", "ev", "e/block\nJv\x1b"] {
        let mut controller = open(GLIDER);
        assert_eq!(controller.keys(keys).selection.area(), None, "{keys}");
        controller.drag((20, 20), (28, 24)).says("selected 3x2");
    }
}
