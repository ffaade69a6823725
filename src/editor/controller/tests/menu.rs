//! The menu, and the browser's groups and scrollbar.

use super::*;
use crate::editor::controller::action::{GROUPS, InMenu};

impl Controller {
    fn right_drag(&mut self, from: Pixel, to: Pixel) -> &mut Self {
        self.input(Input::Press(Button::Other, from)).input(Input::Move(to)).input(Input::Release)
    }

    fn has_menu(&mut self) -> bool {
        self.screen(ROOM).menu.is_some()
    }
}

#[test]
fn the_menu_leads_to_the_rule_the_board_colours_and_pictures() {
    let cases = [
        ("Change the rule", "HighLife"),
        ("Change the board", "Klein bottle"),
        ("Colour by age", " ages "),
        ("Save a picture", ".png"),
        ("All the keys", "press a key"),
    ];
    for (item, outcome) in cases {
        assert!(!open(GLIDER).keys("\t").click_on(item).says(outcome).has_menu());
    }
}

#[test]
fn each_action_is_in_the_submenu_of_its_group() {
    for (heading, bindings) in &GROUPS[..5] {
        let spans = open(GLIDER).keys("\t").click_on(heading).lines(ROOM).concat();
        for binding in bindings.iter().filter(|binding| binding.in_menu != InMenu::Nowhere) {
            let click = binding.action.map(Input::Action);
            assert!(spans.iter().any(|span| span.click == click), "{}", binding.help);
        }
    }
}

#[test]
fn the_arrows_reach_a_submenu_on_any_screen() {
    let mut controller = open(GLIDER);
    // Nine actions stand above Time.
    controller.keys(&format!("\t{}→↓", "↓".repeat(10)));
    let lines = controller.lines(Room { panel: (36, 3), ..ROOM });
    let text = String::from_iter(lines.iter().map(text_of));
    assert!(lines.len() == 6 && text.contains("Time") && text.contains("One step on"), "{text}");
    assert_eq!(controller.keys("\n").generation(), 1);
    assert_eq!(controller.keys("\tn").generation(), 2);
    assert_eq!(controller.keys("\t\x1b").exit(), None);
}

#[test]
fn each_scrollbar_of_a_small_menu_scrolls_its_own_list() {
    let lines = |controller: &mut Controller| controller.lines(Room { panel: (36, 4), ..ROOM });
    let click_bar = |controller: &mut Controller, row: usize| {
        let click = lines(controller)[row].last().unwrap().click.clone().unwrap();
        String::from_iter(lines(controller.input(click)).iter().map(text_of))
    };
    let mut controller = open(GLIDER);
    controller.keys("\t").click_on("Selection");
    let text = click_bar(&mut controller, 7);
    assert!(text.contains("Selection") && text.contains("Save only this"), "{text}");
    let text = click_bar(&mut controller, 0);
    assert!(text.contains("Open") && !text.contains("Save only this"), "{text}");
}

#[test]
fn the_pointer_does_not_close_the_help_that_the_menu_has_just_opened() {
    open(GLIDER).keys("\t").click_on("All the keys").input(Input::Hover(3)).says("press a key");
}

#[test]
fn the_right_button_opens_the_menu_with_a_click_and_pans_with_a_drag() {
    let mut controller = open(GLIDER);
    let cell = controller.viewer.camera.cell_at((50, 60));
    assert!(!controller.right_drag((50, 60), (90, 60)).has_menu());
    assert_eq!(controller.viewer.camera.cell_at((90, 60)), cell);
    assert_eq!(
        controller.right_drag((50, 60), (51, 61)).screen(ROOM).menu.unwrap().at,
        Some((50, 60))
    );
    // The click that closes it does nothing else.
    assert!(!controller.keys("e\t").drag((9, 9), (9, 9)).says("population 5 ").has_menu());
    controller.keys("a").right_drag((50, 60), (50, 60)).click_on("Delete").says("population 0 ");
}

#[test]
fn the_browser_opens_on_classics_and_groups() {
    let mut controller = open(EMPTY);
    controller.keys("/").says("> Gosper glider gun glider pulsar").says("36 cells");
    for group in crate::format::library::GROUPS {
        controller.says(&format!(" {group} ("));
    }
    controller.click_on("guns").click_on("guns").says("> guns/ ../").keys("simkin\n\n");
    controller.says("population 36 ").keys("/").click_on("spaceships").keys("\n");
    controller.click_on("../").click_on("../").says("> Gosper glider gun");
}

#[test]
fn the_scrollbar_reaches_both_ends_of_a_list() {
    let mut controller = open(EMPTY);
    let rows = |controller: &mut Controller| {
        let is_listed =
            |line: &Line| line.iter().any(|span| matches!(span.click, Some(Input::Scroll { .. })));
        Vec::from_iter(controller.lines(ROOM).into_iter().filter(is_listed))
    };
    let start = rows(controller.keys("/oscillators/"));
    let bar = |row: &Line| row.last().unwrap().clone();
    assert_eq!(bar(&start[0]).tone, Tone::Shape(Shape::Thumb));

    let end = rows(controller.input(bar(&start[12]).click.unwrap()));
    let all = crate::format::library::search("");
    let last = all.iter().rfind(|pattern| pattern.group() == "oscillators").unwrap();
    assert_eq!(text_of(&end[12]).trim(), last.name());
    assert_eq!(bar(&end[12]).tone, Tone::Shape(Shape::Thumb));
    assert_eq!(text_of(&rows(controller.input(bar(&end[0]).click.unwrap()))[0]).trim(), "../");
}

#[test]
fn a_pattern_of_another_rule_or_board_is_offered_to_be_opened() {
    let mut controller = open(GLIDER);
    controller.keys("/brians-brain\n").says("is for BriansBrain, and the rule here is B3/S23");
    assert_eq!(controller.keys("\n").document().rule.states(), 3);
    controller.keys("z/highlife-replicator\npJ\n").says("population 17 ").says("B3/S23");
    open(EMPTY).keys("/klein-bottle\n").says("its own board").keys("\n").says("board 24x16, Klein");
    open(EMPTY).keys("RLifeHistory\n/glider\n\n").says("population 5 ");
}
