//! Input while a dialog is open.

use crate::editor::controller::Controller;
use crate::editor::controller::action::Action;
use crate::editor::controller::input::{Input, Key};
use crate::editor::controller::state::{
    Departure, Dialog, Prompt, Question, TextField, typed_path,
};

impl Controller {
    pub(super) fn ask(&mut self, question: Question, field: TextField) {
        self.dialog = Some(Dialog::Prompt(Box::new(Prompt::new(question, field))));
    }

    /// The dialog is closed, unless this puts it back.
    pub(super) fn answer(&mut self, dialog: Dialog, input: Input) {
        match (dialog, input) {
            (Dialog::Waiting { .. }, Input::Key(Key::Escape)) => {
                self.jobs.awaited.renew();
                self.tell("cancelled");
            }
            (Dialog::Waiting { task, mut held }, input) => {
                held.push(input);
                self.dialog = Some(Dialog::Waiting { task, held });
            }
            (dialog, Input::Move(_) | Input::Release) => {
                (self.dialog, self.gesture) = (Some(dialog), None);
            }
            (Dialog::Menu(menu), input) => self.answer_menu(menu, input),
            (dialog, Input::Hover(_)) => self.dialog = Some(dialog),
            (Dialog::Help { page }, input) => match pages_turned_by(&input) {
                Some(turned) => self.dialog = Some(Dialog::Help { page: page + turned }),
                None => self.dismiss(input),
            },
            (Dialog::Identity(_), input) => self.dismiss(input),
            (dialog @ Dialog::Prompt(_), Input::DroppedFile(path)) => {
                self.answer(dialog, Input::Paste(path.display().to_string()))
            }
            // The toolbar and a dropped file get past any other question.
            (_, input @ (Input::Action(_) | Input::DroppedFile(_))) => self.handle(input),
            (_, Input::Key(Key::Escape)) => {}
            (Dialog::Prompt(prompt), input) => self.type_into(prompt, input),
            (_, Input::Key(Key::Char('q' | 'n' | 'N'))) => {}
            (Dialog::Overwrite(save, _), Input::Key(Key::Char('y' | 'Y'))) => self.save(save),
            (Dialog::OverwritePicture(path, format), Input::Key(Key::Char('y' | 'Y'))) => {
                self.save_picture(path, format)
            }
            (Dialog::OpenInstead(pattern, _), Input::Key(Key::Enter)) => {
                self.depart(Departure::OpenBuiltIn(pattern))
            }
            (Dialog::OpenInstead(_, document), Input::Key(Key::Char('p' | 'P'))) => {
                self.insert_pattern(*document, false, true)
            }
            (Dialog::Unsaved { departure, .. }, Input::Key(Key::Char('y' | 'Y'))) => {
                self.leave(departure)
            }
            (Dialog::Unsaved { departure, .. }, Input::Key(Key::Char('s' | 'S'))) => {
                self.ask_where_to_save_before(departure)
            }
            (dialog, _) => self.dialog = Some(dialog),
        }
    }

    /// Any input closes the help or an identity. Unless it only means "close", it then acts too.
    fn dismiss(&mut self, input: Input) {
        self.jobs.awaited.renew();
        if !matches!(
            input,
            Input::Key(Key::Escape | Key::Enter | Key::Char('q' | '?'))
                | Input::Action(Action::Help)
                | Input::Press(..)
        ) {
            self.handle(input);
        }
    }

    fn type_into(&mut self, mut prompt: Box<Prompt>, input: Input) {
        match input {
            Input::Key(Key::Enter) => return self.accept(prompt),
            Input::Choose(index) if prompt.choices.chosen() == Some(index) => {
                return self.accept(prompt);
            }
            Input::Choose(index) => prompt.choices.choose(index),
            Input::Scroll { first, .. } => prompt.choices.scroll_to(first),
            Input::Wheel(notches, _) if notches != 0 => {
                prompt.choices.move_choice(-notches as isize)
            }
            Input::Paste(text) => prompt.insert(text.trim()),
            Input::Key(Key::Control('v')) => {
                prompt.insert(self.clipboard.text().unwrap_or_default().trim())
            }
            Input::Key(Key::Control('o')) => {
                if let Some(pattern) = prompt.choices.choice().and_then(|choice| choice.pattern) {
                    return self.depart(Departure::OpenBuiltIn(pattern));
                }
            }
            Input::Key(key) => prompt.press(key),
            _ => {}
        }
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    /// If the answer is refused, the prompt stays open and says why.
    fn accept(&mut self, mut prompt: Box<Prompt>) {
        if prompt.enter_folder() {
            return self.dialog = Some(Dialog::Prompt(prompt));
        }
        let text = prompt.answer().to_owned();
        let outcome = match &prompt.question {
            Question::Generation => self.go_to_typed(&text),
            Question::Pattern => self.pick_built_in(&prompt),
            Question::FileToOpen if typed_path(&text).is_dir() => {
                prompt.set_text(&format!("{}/", text.trim_end_matches('/')));
                return self.dialog = Some(Dialog::Prompt(prompt));
            }
            Question::FileToOpen => self.open_typed(&prompt),
            Question::FileToSave { draft, .. } => self.save_as_typed(&prompt, draft),
            Question::PictureToSave => self.save_picture_as_typed(&prompt),
            Question::Rule => {
                self.change_rule(&text).or_else(|error| match &prompt.choices.items[..] {
                    [only] => self.change_rule(&only.answer),
                    _ => Err(error),
                })
            }
            Question::Board(_) => self.change_board(&text),
        };
        if let Err(error) = outcome {
            self.tell(error);
            self.dialog = Some(Dialog::Prompt(prompt));
        }
    }
}

fn pages_turned_by(input: &Input) -> Option<isize> {
    match input {
        Input::Key(Key::Down | Key::Right | Key::PageDown | Key::Tab) => Some(1),
        Input::Key(Key::Up | Key::Left | Key::PageUp) => Some(-1),
        Input::Wheel(notches, _) => Some(-notches.signum() as isize),
        _ => None,
    }
}
