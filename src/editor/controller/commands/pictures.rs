//! Saving a picture, as `life render` does.

use std::path::PathBuf;

use num_bigint::BigUint;

use crate::editor::controller::Controller;
use crate::editor::controller::state::{
    Dialog, EditorError, Finished, Prompt, Question, TextField,
};
use crate::picture::film::{Fit, Picture, PictureOptions, PictureWarning};
use crate::picture::render::image::ImageFormat;
use crate::picture::view::Colouring;
use crate::system::files;
use crate::text::grouped;

/// A warning in the editor's terms, for a picture that was run from generation `start`.
fn advice(warning: &PictureWarning, start: &BigUint) -> String {
    match warning {
        PictureWarning::EmptyRegion { .. } => "the selection holds no cells".to_owned(),
        PictureWarning::Dead { .. } => "there are no live cells".to_owned(),
        PictureWarning::Speck | PictureWarning::Scattered { .. } => {
            "the cells are specks in it: select the part to show".to_owned()
        }
        PictureWarning::NoLoop => "it does not loop: a gun does if you select it".to_owned(),
        PictureWarning::EarlyStart { generations } => {
            format!("it does not loop: it would from generation {}", grouped(start + generations))
        }
        PictureWarning::MissingCharacter { .. } => warning.to_string(),
    }
}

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
            let (generation, mut warnings) = (start.generation.clone(), Vec::new());
            let picture = Picture::new(start, &options, limits)?;
            files::write_whole(&path, |out| {
                warnings = picture.write(out)?;
                Ok(())
            })?;
            let warning = warnings.last().map(|warning| advice(warning, &generation));
            Ok(Finished::PictureSaved { path, warning })
        });
    }
}
