//! Saving a picture, as `life render` does.

use std::path::PathBuf;

use crate::editor::controller::Controller;
use crate::editor::controller::state::{
    Dialog, EditorError, Finished, Prompt, Question, TextField,
};
use crate::picture::film::{Fit, Picture, PictureOptions};
use crate::picture::render::image::ImageFormat;
use crate::picture::view::Colouring;
use crate::system::files;

impl Controller {
    pub(super) fn ask_where_to_save_picture(&mut self) {
        self.stop_here();
        let name = self.undo_stack.file.suggestion_for_picture().display().to_string();
        self.ask(Question::PictureToSave, TextField::suggesting(&name));
    }

    pub(super) fn save_picture_as_typed(&mut self, prompt: &Prompt) -> Result<(), EditorError> {
        let (path, format) = prompt.picture_destination()?;
        files::check_writable(&path)?;
        if path.exists() {
            self.dialog = Some(Dialog::OverwritePicture(path, format));
        } else {
            self.save_picture(path, format);
        }
        Ok(())
    }

    /// Of the selection or else everything, in the colours on the screen.
    pub(super) fn save_picture(&mut self, path: PathBuf, format: ImageFormat) {
        let (here, edited) = (self.document(), self.undo_stack.log().latest());
        let colours = self.viewer.colouring();
        // Ages and trails need the generations before this one.
        let has_past = colours != Colouring::Plain && edited.generation <= here.generation;
        let start = if has_past { edited } else { here }.clone();
        let options = PictureOptions {
            generations: &here.generation - &start.generation,
            fit: self.selection.area().cloned().map_or(Fit::All, Fit::Region),
            colours,
            theme: self.theme,
            ..PictureOptions::new(format)
        };
        self.start_task(format!("drawing {}", path.display()), move |limits| {
            let picture = Picture::new(start, &options, limits)?;
            files::write_whole(&path, |out| Ok(picture.write(out).map(drop)?))?;
            Ok(Finished::PictureSaved(path))
        });
    }
}
