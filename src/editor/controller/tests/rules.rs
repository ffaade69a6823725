//! Changing the rule and the board.

use super::*;

#[test]
fn a_new_rule_holds_from_its_generation_on_and_can_be_undone() {
    let mut controller = open("#N blinker\n3o!");
    controller.keys("nnRB3/S9\n").says("S9").keys("\x15seeds\n").says("the rule is now seeds");
    assert_eq!(controller.document().name(), None);
    controller.keys("n").says("population 4 ").keys("bb").says("B3/S23");
    controller.keys("zn").says("generation 3 population 3 ").says("B3/S23 ").says("blinker");
}

#[test]
fn states_that_a_rule_lacks_never_turn_alive() {
    let cases = [
        ("BriansBrain", "AB!", "o!", "left out 1 cell in states"),
        ("LifeHistory", "ABCDE!", "obobo!", "cannot hold the marks on 4 cells"),
    ];
    for (rule, before, after, warning) in cases {
        let mut controller = open(&format!("x = 5, y = 1, rule = {rule}\n{before}"));
        let cells = controller.keys("RLife\n").says(warning).document().cells.clone();
        assert_eq!(cells, pattern(after).into());
    }
}

#[test]
fn a_new_board_takes_the_cells_onto_it() {
    let mut controller = open("101 100, 102 101, 100 102, 101 102, 102 102");
    let start = controller.keys("B8x8\n").says("the board is now 8x8, torus").cells().clone();
    assert_eq!(*controller.keys("g32\n").cells(), start);
    controller.keys("B20 10↓↓\n").says("B3/S23 board 20x10, Klein bottle");
    controller.keys("BP3,1\n").says("left out 4 cells beyond the board");
    assert!(
        controller
            .keys("Bnonsense\n")
            .says("type a size")
            .keys("\x15plane\n")
            .document()
            .topology
            .is_plane()
    );
}

#[test]
fn a_rule_keeps_the_name_that_it_was_chosen_by() {
    let mut controller = open(GLIDER);
    controller.keys("RHighLife:T0,9\nn").says("HighLife board T0,9").keys("R").says("> HighLife");
    controller.keys("/2/3\nn").says(" /2/3 ").keys("z").says(" HighLife ");
    open("x = 1, y = 1, rule = /2/3\nA!").says(" BriansBrain ");
}
