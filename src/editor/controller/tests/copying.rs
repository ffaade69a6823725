//! The clipboards.

use super::*;

fn paste(text: &str) -> Input {
    Input::Paste(text.to_owned())
}

#[test]
fn a_paste_brings_the_rule_that_it_names_to_an_empty_plane() {
    let named = |rule: &str| format!("x = 3, y = 1, rule = {rule}\r3o!");
    for (text, rule) in
        [(named("B36/S23"), "B36/S23"), (named("B3/S23"), "B3/S23"), ("3o!".into(), "B2/S")]
    {
        let mut controller = open("x = 0, y = 0, rule = B2/S\n!");
        assert_eq!(*controller.input(paste(&text)).cells(), pattern("3o!"));
        assert_eq!(controller.document().full_rule(), rule);
    }
}

#[test]
fn a_floating_paste_is_not_counted_until_it_is_put_down() {
    let mut controller = open("x = 3, y = 1, rule = B36/S23\n3o!");
    controller.input(paste("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!")).says("will run in B36/S23");
    controller.keys("jjjjj").says("population 3 ").keys("n").says("population 8 ");
    controller.input(paste("x = 1, y = 1\n\x1b[2J!")).says("cannot paste: line 2");
    assert!(!controller.said().contains('\x1b'));
}

#[test]
fn a_copy_is_shared_as_rle_and_gives_way_to_a_later_one_from_elsewhere() {
    let system = SmallClipboard::default();
    let mut controller = open_with(document(GLIDER), system.clone());
    controller.keys("nnnny").wait_until(|this| this.said().contains("copied 5 cells"));
    assert_eq!(pattern(&system.0.borrow()), pattern(GLIDER).translated(&Point::new(1, 1)));
    controller.keys("pJ\n").says("population 10 ");
    system.0.replace("2o$2o!".to_owned());
    controller.keys("pJ\n").says("population 14 ");
}

#[test]
fn a_copy_that_the_system_refuses_says_so_and_can_still_be_pasted() {
    let system = SmallClipboard::default();
    system.0.replace("2o$2o!".to_owned());
    let mut controller = open_with(document(&("obo$".repeat(60) + "!")), system);
    controller.keys("y").wait_until(|this| this.message.is_some()).says("cannot: it is full");
    assert!(!controller.said().contains("copied"));
    controller.keys("pL\n").says("population 240 ");
}

#[test]
fn a_cut_is_called_a_cut() {
    open(GLIDER).hurry("ax").wait_until(|this| this.message.is_some()).says("cut 5 cells");
}

#[test]
fn a_late_word_on_a_copy_replaces_no_newer_message() {
    let system = SmallClipboard::default();
    let mut controller = open_with(document(GLIDER), system.clone());
    controller.hurry("yZ").wait_until(|_| !system.0.borrow().is_empty());
    assert_eq!(controller.message.as_deref(), Some("nothing to redo"));

    let mut controller = open(&("obo$".repeat(60) + "!"));
    controller.hurry("yZ").wait_until(|this| this.said().contains("it is full"));
    controller.says("nothing to redo");
}
