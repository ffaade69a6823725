//! The controller, driven as a front end drives it.

mod copying;
mod drawing;
mod files;
mod menu;
mod model;
mod rules;
mod selecting;
mod viewing;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::screen::{Line, Screen};
use super::*;
use crate::geometry::{Area, Point};
use crate::pattern::Pattern;
use crate::testing::{document, pattern};

const SCREEN: ScreenKind =
    ScreenKind { scales: &[1, 2, 4, 8], largest_fit: 4, for_editing: 4, is_text: false };
const ROOM: Room = Room { status: 200, hint: 200, panel: (76, 20) };
const GLIDER: &str = "bo$2bo$3o!";
const EMPTY: &str = "x = 0, y = 0\n!";

/// Takes up to 200 bytes.
#[derive(Clone, Default)]
struct SmallClipboard(Rc<RefCell<String>>);

impl SystemClipboard for SmallClipboard {
    fn put(&mut self, text: &str) -> Result<&'static str, ClipboardError> {
        if text.len() > 200 {
            return Err(ClipboardError::Other("it is full".into()));
        }
        self.0.replace(text.to_owned());
        Ok("")
    }

    fn get(&mut self) -> Result<String, ClipboardError> {
        Ok(self.0.borrow().clone())
    }
}

fn open(text: &str) -> Controller {
    open_with(document(text), SmallClipboard::default())
}

fn open_with(document: Document, clipboard: SmallClipboard) -> Controller {
    let startup = Startup {
        document,
        path: None,
        rule: None,
        theme: Theme::DARK,
        is_playing: false,
        colouring: Colouring::Plain,
        message: None,
        resources: Resources { threads: Some(1), ..Resources::default() },
        explain: RunError::to_string,
    };
    let (wake, clipboard) = (Arc::new(|| {}), Box::new(clipboard));
    Controller::new(startup, FrontEnd { screen: &SCREEN, size: (400, 300), wake, clipboard })
        .unwrap()
}

fn text_of(line: &Line) -> String {
    line.iter().map(|span| span.text.as_str()).collect()
}

impl Controller {
    fn hurry(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.handle(Input::Key(match key {
                '\n' => Key::Enter,
                '\x1b' => Key::Escape,
                '\t' => Key::Tab,
                '\x01'..='\x1a' => Key::Control(char::from(b'a' - 1 + key as u8)),
                '←' => Key::Left,
                '→' => Key::Right,
                '↓' => Key::Down,
                '⇤' => Key::Home,
                key => Key::Char(key),
            }));
        }
        self
    }

    fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) -> &mut Self {
        while !is_done(self) {
            let event = self.jobs.events.recv_timeout(Duration::from_secs(60)).unwrap();
            self.handle_event(event);
        }
        self
    }

    fn wait(&mut self) -> &mut Self {
        self.wait_until(|this| {
            let is_waiting = matches!(this.dialog, Some(Dialog::Waiting { .. }));
            this.playback.jump.is_none() && this.saves.under_way == 0 && !is_waiting
        })
    }

    /// Waits for the other threads after each key.
    fn keys(&mut self, keys: &str) -> &mut Self {
        keys.chars().for_each(|key| _ = self.hurry(&key.to_string()).wait());
        self
    }

    fn input(&mut self, input: Input) -> &mut Self {
        self.handle(input);
        self.wait()
    }

    fn drag(&mut self, from: Pixel, to: Pixel) -> &mut Self {
        self.input(Input::Press(Button::Main, from)).input(Input::Move(to)).input(Input::Release)
    }

    /// Walks the cursor there with the keys.
    fn walk_to(&mut self, (x, y): (i32, i32)) -> &mut Self {
        let way = &Point::new(x, y) - self.editing.cursor();
        for (distance, [back, on]) in [(way.x, ["h", "l"]), (way.y, ["k", "j"])] {
            let distance = isize::try_from(distance).unwrap();
            self.hurry(&if distance < 0 { back } else { on }.repeat(distance.unsigned_abs()));
        }
        self
    }

    fn select_between(&mut self, corner: (i32, i32), other: (i32, i32)) -> &mut Self {
        self.input(Input::Action(Action::Use(Tool::Select)));
        self.walk_to(corner).keys("v").walk_to(other).keys("v")
    }

    fn cells(&self) -> &Pattern {
        self.document().pattern()
    }

    fn rescued(&self) -> Option<Document> {
        self.unsaved().map(|make| make())
    }

    fn generation(&self) -> u64 {
        self.playback.generation().try_into().unwrap()
    }

    fn shows_everything(&self) -> bool {
        self.viewer.camera.shows(self.playback.frame.bounds.as_ref().unwrap())
    }

    /// The lines of the panel or the menus, with the panel's buttons.
    fn lines(&mut self, room: Room) -> Vec<Line> {
        let Screen { panel, menu, .. } = self.screen(room);
        let panel = panel.map(|panel| [panel.lines, vec![panel.buttons]].concat());
        let menus =
            menu.iter().flat_map(|menu| menu.placed((0, 0), (1, 1), 0, Area::new((0, 0), 80, 24)));
        panel.into_iter().flatten().chain(menus.flat_map(|(_, lines)| lines.to_vec())).collect()
    }

    /// Clicks the last piece of text that starts so.
    #[track_caller]
    fn click_on(&mut self, words: &str) -> &mut Self {
        let spans = self.lines(ROOM).concat();
        let found = spans.into_iter().rfind(|span| span.text.trim().starts_with(words));
        self.input(found.and_then(|span| span.click).expect(words))
    }

    /// All the words on the screen, with single spaces between them.
    fn said(&mut self) -> String {
        let Screen { status, hint, .. } = self.screen(ROOM);
        let lines = [hint].into_iter().chain(self.lines(ROOM));
        let text = lines.fold(status, |text, line| format!("{text} {}", text_of(&line)));
        Vec::from_iter(text.split_whitespace()).join(" ")
    }

    #[track_caller]
    fn says(&mut self, words: &str) -> &mut Self {
        let said = self.said();
        assert!(said.contains(words), "no `{words}` in: {said}");
        self
    }
}
