use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::engine::sparse::{self, Cells};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::testing::{document, pattern, seeded};
use crate::topology::Topology;

const OPTICS: Optics =
    Optics { scales: &[1, 2, 4, 8], largest_fit: 4, for_editing: 4, snaps: false };
const GLIDER: &str = "bo$2bo$3o!";
const EMPTY: &str = "x = 0, y = 0\n!";

fn open(text: &str) -> Controller {
    let opening = Opening {
        document: document(text),
        is_playing: false,
        message: None,
        resources: Resources::default(),
    };
    Controller::new(opening, &OPTICS, (400, 300), Arc::new(|| {})).unwrap()
}

impl Controller {
    fn hurry(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.handle(Input::Key(match key {
                '\n' => Key::Enter,
                '\x1b' => Key::Escape,
                '\t' => Key::Tab,
                key => Key::Char(key),
            }));
        }
        self
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            let news = self.playback.worker.news.recv_timeout(Duration::from_secs(60)).unwrap();
            self.take_in(news);
        }
    }

    /// Waits for the other threads after each key.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.hurry(&key.to_string())
                .wait_until(|this| this.playback.jump.is_none() && this.files.saves_under_way == 0);
        }
        self
    }

    fn cells(&self) -> &Pattern {
        self.playback.frame.document.pattern()
    }

    fn generation(&self) -> u64 {
        self.playback.frame.document.generation.clone().try_into().unwrap()
    }

    fn said(&self) -> String {
        let screen = self.screen(100, 30);
        format!(
            "{}\n{}\n{}",
            screen.status,
            screen.hint,
            screen.panel.map(|panel| panel.lines.join("\n")).unwrap_or_default()
        )
    }

    fn drag(&mut self, from: Pixel, to: Pixel) {
        for input in [Input::Press(Button::Main, from), Input::Move(to), Input::Release] {
            self.handle(input);
        }
    }
}

/// The generations that were edited, with their cells.
type Edits = Vec<(u64, Cells)>;

fn replayed(edits: &Edits, generation: u64) -> Cells {
    let (from, cells) = edits.iter().rfind(|edit| edit.0 <= generation).unwrap();
    (*from..generation)
        .fold(cells.clone(), |cells, _| sparse::step(&cells, &Rule::LIFE, Topology::PLANE).unwrap())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_way_through_time_and_edits_gives_the_cells_of_the_sparse_engine(moves in prop::collection::vec((0..8u8, 0..300u64), 1..30)) {
        let mut controller = open("b2o$2o$bo!");
        let (mut edits, mut now) = (vec![(0, sparse::cells_of(controller.cells()).unwrap())], 0u64);
        let (mut undone, mut done) = (Vec::<(Edits, u64)>::new(), Vec::new());
        controller.keys("e");
        for (choice, number) in moves {
            let keys = match choice {
                0 => { now += 1; "n".to_owned() }
                1 => { now = now.saturating_sub(1); "b".to_owned() }
                2 => { now = number; format!("g{number}\n") }
                3 => { now = 0; "r".to_owned() }
                4 | 5 => {
                    controller.keys(["h", "j", "k", "l"][number as usize % 4]);
                    let cursor = &controller.editing.editor.as_ref().unwrap().cursor;
                    let cell = Cells::from_iter([((&cursor.x).try_into().unwrap(), (&cursor.y).try_into().unwrap())]);
                    let edited = &replayed(&edits, now) ^ &cell;
                    done.push((edits.clone(), now));
                    undone.clear();
                    edits.retain(|edit| edit.0 < now);
                    edits.push((now, edited));
                    "\n".to_owned()
                }
                _ => {
                    let (from, to, key) = if choice == 6 { (&mut done, &mut undone, "z") } else { (&mut undone, &mut done, "Z") };
                    if let Some((other, generation)) = from.pop() {
                        to.push((std::mem::replace(&mut edits, other), generation));
                        now = generation;
                    }
                    key.to_owned()
                }
            };
            controller.keys(&keys);
            prop_assert_eq!(controller.generation(), now);
            prop_assert_eq!(controller.cells(), &Pattern::from_cells(replayed(&edits, now)));
        }
    }
}

#[test]
fn steps_back_after_a_jump_to_a_billion() {
    let mut controller = open(GLIDER);
    controller.keys("g1e9\nbbbb");
    assert_eq!(controller.generation(), 999_999_996);
    assert_eq!(
        *controller.cells(),
        pattern(GLIDER).translated(&Point::new(249_999_999, 249_999_999))
    );
    assert!(controller.said().contains("nothing in view"));
    assert_eq!(controller.keys("g-999999990\n").generation(), 6);
    assert!(controller.keys("g-7\n").said().contains("the first generation is 0"));
}

#[test]
fn steps_typed_in_a_hurry_add_up_and_follow_the_speed() {
    let mut controller = open(GLIDER);
    assert_eq!(controller.hurry("nnnnnb").keys("f").generation(), 4);
    assert_eq!(controller.keys("+++++n").generation(), 12);
    assert!(controller.said().contains("step 2^3"));
}

#[test]
fn escape_cancels_a_jump_and_stays_where_it_was() {
    let mut controller = open("x = 3, y = 3, rule = B3/S23:T50,50\nbo$2bo$3o!");
    controller
        .keys("n")
        .hurry("g1e18\n")
        .wait_until(|this| this.said().contains("going to 1.00e18"));
    controller.hurry("\x1b");
    assert_eq!((controller.generation(), controller.exit()), (1, None));
    assert_eq!(controller.keys("n").generation(), 2);
}

#[test]
fn only_a_playing_pattern_needs_waking() {
    let mut controller = open(GLIDER);
    assert_eq!(controller.deadline(), None);
    controller.hurry(" ").update();
    controller.wait_until(|this| this.generation() == 1);
    assert!(controller.deadline().is_some());
    assert_eq!(controller.hurry(" ").deadline(), None);
}

#[test]
fn following_keeps_a_ship_in_view_also_when_it_leaves_ash_behind() {
    let mut controller = open(GLIDER);
    controller.keys("Fg1e12\n");
    assert!(
        controller.sight.camera.shows(controller.playback.frame.bounds.as_ref().unwrap())
            && controller.sight.camera.scale() == 4
    );

    let mut controller = open("1 0, 2 1, 0 2, 1 2, 2 2, -900 0, -901 0, -902 0");
    controller.sight.camera.fit(&pattern(GLIDER).bounds().unwrap());
    controller.keys("F+++++++").keys(&"n".repeat(50));
    assert!(
        controller.sight.camera.shows(&Bounds::new(Point::new(400, 400), 3, 3))
            && controller.sight.camera.scale() == 4
    );
}

#[test]
fn zooming_far_out_and_in_again_comes_back_to_the_same_cells() {
    let mut controller = open("0 0, 1099511627776 5");
    assert!(controller.sight.camera.shows(controller.playback.frame.bounds.as_ref().unwrap()));
    let before = controller.sight.camera.viewport();
    assert_eq!(
        controller.keys(&("[".repeat(60) + &"]".repeat(60))).sight.camera.viewport(),
        before
    );
}

#[test]
fn the_wheel_zooms_around_the_pointer_and_a_drag_carries_the_plane() {
    let mut controller = open(GLIDER);
    let cell = controller.sight.camera.cell_at((33, 41));
    controller.handle(Input::Wheel(1, (33, 41)));
    assert_eq!(
        (controller.sight.camera.scale(), controller.sight.camera.cell_at((33, 41))),
        (8, cell.clone())
    );
    controller.drag((33, 41), (250, 7));
    assert_eq!(controller.sight.camera.cell_at((250, 7)), cell);
}

#[test]
fn a_stroke_has_no_gaps_and_is_one_edit() {
    let mut controller = open(EMPTY);
    let start = controller.keys("e").sight.camera.cell_at((100, 100));
    controller.drag((100, 100), (136, 100));
    assert_eq!(*controller.cells(), pattern("10o!").moved_to(&start));
    controller.drag((100, 100), (108, 100));
    assert_eq!(*controller.cells(), pattern("3b7o!").translated(&start));
    assert!(
        controller.keys("zz").cells().is_empty()
            && !controller.editing.versions.has_unsaved_edits()
    );
}

#[test]
fn a_built_in_pattern_is_placed_turned_and_mirrored() {
    for (keys, expected) in [("", GLIDER), ("t", "o$obo$2o!"), ("m", "bo$o$3o!"), ("tttt", GLIDER)]
    {
        let mut controller = open(EMPTY);
        controller.keys(&format!("/glider\n{keys}\n"));
        assert_eq!(controller.cells().moved_to(&Point::default()), pattern(expected), "{keys}");
    }
    assert!(open(EMPTY).keys("/glider\n\x1b").cells().is_empty());
}

#[test]
fn nothing_is_drawn_off_a_board() {
    let mut controller = open("x = 0, y = 0, rule = B3/S23:P6,6\n!");
    assert!(controller.keys("/pulsar\n\n").said().contains("sticks out"));
    controller.keys("\x1b").drag((0, 150), (399, 150));
    assert_eq!(controller.playback.frame.population, 6u8.into());
}

#[test]
fn a_paste_brings_its_rule_to_an_empty_plane_and_floats_otherwise() {
    let mut controller = open(EMPTY);
    controller.handle(Input::Paste("x = 3, y = 1, rule = B36/S23\r3o!".to_owned()));
    assert_eq!(
        (controller.cells(), controller.playback.frame.document.full_rule().as_str()),
        (&pattern("3o!"), "B36/S23")
    );
    controller.handle(Input::Paste(GLIDER.to_owned()));
    assert!(controller.keys("jjjjj").said().contains("population 8"));
    assert_eq!(controller.keys("n").playback.frame.population, 8u8.into());
    controller.handle(Input::Paste("x = 1, y = 1\n\x1b[2J!".to_owned()));
    assert!(
        controller.said().contains("cannot paste: line 2") && !controller.said().contains('\x1b')
    );
}

#[test]
fn copies_and_identifies_what_is_there() {
    let mut controller = open(GLIDER);
    controller.keys("nnnny").wait_until(|this| this.files.clipboard.is_some());
    assert_eq!(
        *document(&controller.take_clipboard().unwrap()).pattern(),
        pattern(GLIDER).translated(&Point::new(1, 1))
    );
    controller.keys("i").wait_until(|this| !this.said().contains("looking"));
    assert!(controller.said().contains("c/4 diagonal, xq4_153"));
}

#[test]
fn unsaved_edits_and_existing_files_are_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut controller) = (folder.path().join("work.cells"), open(GLIDER));
    std::fs::write(&path, "precious").unwrap();
    assert_eq!(controller.keys("e\nqq").exit(), None);
    assert_eq!(controller.keys(&format!("s{}\nn", path.display())).exit(), None);
    assert_eq!(std::fs::read(&path).unwrap(), b"precious");
    assert!(
        controller
            .keys(&format!("qs{}/no/such.rle\n", folder.path().display()))
            .said()
            .contains("cannot write")
    );
    assert_eq!(controller.keys(&format!("qs{}\ny", path.display())).exit(), Some(Exit::Quit));
    assert_eq!(
        *Document::read(&std::fs::read(&path).unwrap()).unwrap().pattern(),
        *controller.cells()
    );
    assert_eq!(open(GLIDER).keys("e\nqqy").exit(), Some(Exit::Quit));
}

#[test]
fn saving_a_generation_before_an_edit_does_not_save_the_edit() {
    let folder = tempfile::tempdir().unwrap();
    let mut controller = open(GLIDER);
    controller.keys(&format!("nne\nqrs{}/start\t\t\t\t\n", folder.path().display()));
    assert!(std::fs::read(folder.path().join("start")).unwrap().starts_with(b"#Life 1.05"));
    assert_eq!(controller.keys("q").exit(), None);
}
