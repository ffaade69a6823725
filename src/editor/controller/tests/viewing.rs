//! Time, the camera, the graph and the help.

use super::*;
use crate::editor::controller::action::{Binding, GROUPS};
use crate::geometry::Bounds;

impl Controller {
    /// Plays without waiting for the clock.
    fn play_to(&mut self, generation: u64) -> &mut Self {
        while self.generation() < generation {
            self.hurry(" ").update();
            self.wait().hurry(" ");
        }
        self
    }
}

#[test]
fn steps_back_after_a_jump_to_a_billion() {
    let mut controller = open(GLIDER);
    assert_eq!(controller.keys("lg1e9\nbbbb").says("nothing in view").generation(), 999_999_996);
    let moved = pattern(GLIDER).translated(&Point::new(249_999_999, 249_999_999));
    assert_eq!(*controller.cells(), moved);
    assert_eq!(controller.keys("g-999999990\n").generation(), 6);
    controller.keys("g-7\n").says("the first generation is 0");
}

#[test]
fn steps_typed_in_a_hurry_add_up_and_follow_the_speed() {
    let mut controller = open(GLIDER);
    assert_eq!(controller.hurry("nnnnnb").keys("f").generation(), 4);
    assert_eq!(controller.keys("+++++n").says("step 2^3").generation(), 12);
}

#[test]
fn escape_cancels_a_jump_and_stays_where_it_was() {
    let mut controller = open("x = 3, y = 3, rule = B3/S23:K2000000000*,1999999999\nbo$2bo$3o!");
    controller.keys("n").hurry("g1e18\n");
    controller.wait_until(|this| this.said().contains("going to 1.00e18")).hurry("\x1b");
    assert_eq!((controller.generation(), controller.exit()), (1, None));
    assert_eq!(controller.keys("n").generation(), 2);
}

#[test]
fn only_a_playing_pattern_needs_waking() {
    let mut controller = open(GLIDER);
    assert_eq!(controller.deadline(), None);
    controller.hurry(" ").update();
    assert!(controller.wait_until(|this| this.generation() == 1).deadline().is_some());
    assert_eq!(controller.hurry(" ").deadline(), None);
}

#[test]
#[cfg(feature = "window")]
fn the_scrubber_reaches_from_the_start_to_the_furthest_generation_seen() {
    let mut controller = open(GLIDER);
    assert_eq!(controller.input(Input::Scrub(0.4)).generation(), 40);
    assert_eq!(controller.keys("g1e6\n").input(Input::Scrub(0.25)).generation(), 250_000);
    assert_eq!(controller.controls().place_in_time, 0.25);
    assert_eq!(controller.input(Input::Scrub(7.0)).generation(), 1_000_000);
}

#[test]
fn a_playing_pattern_stays_in_view_until_the_user_pans_or_zooms() {
    // A glider, and two that part.
    for text in [GLIDER, "3o$o$bo3$6bo$7bo$5b3o!"] {
        let mut controller = open(text);
        for generation in (4..400).step_by(4) {
            assert!(controller.play_to(generation).shows_everything());
        }
        assert_eq!(
            controller.keys("r").viewer.camera.projection(),
            open(text).viewer.camera.projection()
        );
    }
    for keys in ["lh", "[]"] {
        open(GLIDER).keys(keys).play_to(200).says("nothing in view");
    }
}

#[test]
fn following_keeps_a_ship_in_view_also_when_it_leaves_ash_behind() {
    let mut controller = open(GLIDER);
    assert!(
        controller.keys("Fg1e12\n").shows_everything() && controller.viewer.camera.scale() == 4
    );

    let mut controller = open("1 0, 2 1, 0 2, 1 2, 2 2, -900 0, -901 0, -902 0");
    controller.viewer.camera.fit(&pattern(GLIDER).bounds().unwrap());
    let camera = &controller.keys("F+++++++").keys(&"n".repeat(50)).viewer.camera;
    assert!(camera.shows(&Bounds::new(Point::new(400, 400), 3, 3)) && camera.scale() == 4);
}

#[test]
fn zooming_far_out_and_in_again_comes_back_to_the_same_cells() {
    let mut controller = open("0 0, 1099511627776 5");
    assert!(controller.shows_everything());
    let before = controller.viewer.camera.projection();
    assert_eq!(
        controller.keys(&("[".repeat(60) + &"]".repeat(60))).viewer.camera.projection(),
        before
    );
}

#[test]
fn the_wheel_zooms_around_the_pointer_and_a_drag_carries_the_plane() {
    let mut controller = open(GLIDER);
    let cell = controller.viewer.camera.cell_at((33, 41));
    let camera = &controller.input(Input::Wheel(1, (33, 41))).viewer.camera;
    assert_eq!((camera.scale(), camera.cell_at((33, 41))), (8, cell.clone()));
    assert_eq!(controller.drag((33, 41), (250, 7)).viewer.camera.cell_at((250, 7)), cell);
}

#[test]
fn the_graph_has_the_generations_up_to_the_one_shown() {
    // The R-pentomino has 5, 6, 7, 9, 8, 9, 12 cells.
    let mut controller = open("b2o$2o$bo!");
    let mut caption = |keys| controller.keys(keys).screen(ROOM).graph.map(|graph| graph.caption);
    assert_eq!(caption("nnnnnn"), None);
    assert_eq!(caption("P").unwrap(), "5 to 12 cells since generation 0");
    assert_eq!(caption("bb").unwrap(), "5 to 9 cells since generation 0");
    assert_eq!(caption("g1103\n").unwrap(), "116 to 116 cells since generation 1103");
}

#[test]
fn the_help_fits_any_screen_and_its_pages_hold_every_key() {
    for (panel, pages) in [((76, 20), 1), ((56, 12), 3), ((40, 8), 11)] {
        let (mut controller, mut seen) = (open(GLIDER), String::new());
        controller.keys("?");
        for _ in 0..pages {
            let help = controller.screen(Room { panel, ..ROOM }).panel.unwrap();
            controller.keys("\t");
            assert!(help.lines.len() <= panel.1 && help.width <= panel.0);
            assert!(help.lines.iter().all(|line| text_of(line).len() <= help.width));
            seen.extend(help.lines.iter().map(text_of));
        }
        for Binding { keys: key, help: label, action, .. } in
            GROUPS[..6].iter().flat_map(|group| group.1)
        {
            assert!(seen.contains(&format!("{key:6}{label}")), "{label} in {panel:?}");
            if let [key] = key.as_bytes() {
                assert_eq!(Action::on_key(Key::Char(char::from(*key))), *action);
            }
        }
    }
}

#[test]
fn what_editing_has_scrolled_away_comes_back_when_time_moves() {
    let scrolled = || {
        let mut controller = open("3o!");
        controller.keys(&format!("ayp{}\n", "L".repeat(30)));
        assert!(!controller.shows_everything());
        controller
    };
    assert!(scrolled().play_to(1).shows_everything());
    assert!(scrolled().keys("g1000\n").shows_everything());
    assert!(scrolled().keys("n").shows_everything());
    assert!(!scrolled().keys("[]").play_to(1).shows_everything());
}

#[test]
fn neither_a_glider_that_a_jump_let_go_nor_the_pencil_costs_the_zoom() {
    for (text, keys) in [("2o$2o5$6bo$7bo$5b3o!", "g1000\nn"), ("2o900b2o$2o900b2o!", "en")] {
        assert_eq!(open(text).keys(keys).play_to(2).viewer.camera.scale(), 4, "{keys}");
    }
}

#[test]
fn the_help_has_the_mouse_and_the_control_keys() {
    open(GLIDER).keys("?\t").says("wheel zoom").says("right menu; drag pans").says("With Ctrl");
    for (with_control, plain) in "acxvzyno".chars().zip("ayxpzZXo".chars()) {
        let action = Action::on_key(Key::Char(plain)).unwrap();
        assert_eq!(Action::on_key(Key::Control(with_control)), Some(action));
    }
}

#[test]
fn keys_that_the_help_does_not_spell_out_have_their_actions() {
    let cases = [
        (Key::Char(' '), Some(Action::Play)),
        (Key::Char('='), Some(Action::Faster)),
        (Key::Char('3'), Some(Action::DrawWith(3))),
        (Key::Char('q'), Some(Action::Close)),
        (Key::Escape, Some(Action::Close)),
        (Key::Enter, Some(Action::Confirm)),
        (Key::Delete, Some(Action::Delete)),
        (Key::Backspace, Some(Action::Delete)),
        (Key::Control('Z'), Some(Action::Redo)),
        (Key::Control('q'), None),
        (Key::PageUp, None),
    ];
    for (key, action) in cases {
        assert_eq!(Action::on_key(key), action, "{key:?}");
    }
}

#[test]
fn no_key_is_bound_twice() {
    let mut seen = std::collections::HashSet::new();
    let keys = GROUPS.iter().flat_map(|group| group.1).flat_map(|binding| binding.keys.split(' '));
    keys.for_each(|key| assert!(seen.insert(key), "{key}"));
}

#[test]
fn a_narrow_status_keeps_the_rule_before_the_speed_and_the_zoom() {
    let mut controller = open("x = 3, y = 1, rule = B36/S23\n3o!");
    let status = controller.keys("at").screen(Room { status: 68, ..ROOM }).status;
    assert!(status.ends_with("selected 1x3  B36/S23"), "{status}");
}

#[test]
fn whatever_is_in_hand_the_hints_say_how_to_pause() {
    for keys in [" ", "a ", "v ", "e ", "llllllllll "] {
        let hint = open(GLIDER).hurry(keys).screen(Room { hint: 40, ..ROOM }).hint;
        assert!(text_of(&hint).contains("Space pause"), "{keys}");
    }
}

#[test]
fn a_message_moves_no_hint() {
    for (keys, columns) in [("", 78), ("ay", 78), ("e", 50), ("aV", 200), ("a", 16)] {
        let (mut controller, room) = (open(GLIDER), Room { hint: columns, ..ROOM });
        controller.keys(keys).message = None;
        let before = text_of(&controller.screen(room).hint);
        controller.tell("something new");
        let after = text_of(&controller.screen(room).hint);
        let kept = after.strip_suffix("something new").unwrap().trim_end();
        assert!(before.starts_with(kept) && after.len() <= columns, "{before} / {after}");
        assert_eq!(kept.is_empty(), columns == 16);
    }
}
