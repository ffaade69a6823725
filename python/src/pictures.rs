//! Pictures: in a file, and in a notebook.

use std::path::PathBuf;

use life::{Colouring, Fit, ImageFormat, Picture, PictureOptions, Theme};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Int, one_of, rectangle, within};
use crate::errors::{Error, Result, warn};
use crate::pattern::Pattern;
use crate::work::Work;

const FITS: [(&str, Fit); 2] = [("all", Fit::All), ("core", Fit::Core)];

#[pymethods]
impl Pattern {
    /// Draw a .png, an .svg or an animated .gif.
    ///
    /// The options are those of `life render`: `generations`, `frames`, `step`, `delay`, `scale`,
    /// `fit`, `region`, `colours`, `theme`, `caption`, `show_generation`, `threads` and `max_memory`.
    #[pyo3(signature = (path, **options))]
    fn render(&self, py: Python, path: PathBuf, options: Option<Bound<PyDict>>) -> Result<()> {
        let format = ImageFormat::for_path(&path).ok_or_else(|| {
            Error::input("the name must end in .png, .svg or .gif").in_file(&path)
        })?;
        self.draw(py, format, options, |picture, _| {
            picture.save(&path).map_err(|error| Error::from(error).in_file(&path))
        })
    }

    /// An animation that plays in a notebook. The options are those of `render`.
    #[pyo3(signature = (**options))]
    fn animate<'py>(
        &self,
        py: Python<'py>,
        options: Option<Bound<PyDict>>,
    ) -> Result<Bound<'py, PyAny>> {
        let mut gif = Vec::new();
        self.draw(py, ImageFormat::Gif, options, |picture, work| {
            Ok(picture.write(work.writer(&mut gif))?)
        })?;
        Ok(py.import("life.notebook")?.call_method1("Animation", (gif,))?)
    }

    /// The picture that a notebook shows. It has no options to mend, and so no warnings.
    fn _repr_png_(&self, py: Python) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        self.draw(py, ImageFormat::Png, None, |picture, _| {
            Ok(picture.write(&mut png).map(|_| Vec::new())?)
        })?;
        Ok(png)
    }
}

impl Pattern {
    fn draw(
        &self,
        py: Python,
        format: ImageFormat,
        options: Option<Bound<PyDict>>,
        write: impl FnOnce(Picture, &Work) -> Result<Vec<life::PictureWarning>> + Send,
    ) -> Result<()> {
        let (work, given) = Work::among(options)?;
        let mut options = PictureOptions::new(format);
        for (name, value) in given {
            set(&mut options, &name, &value).map_err(|error| error.in_argument(py, &name))?;
        }
        let warnings = work.run_aside(py, |limits| {
            write(Picture::new(self.0.clone(), &options, limits)?, &work)
        })?;
        warn(py, warnings)
    }
}

fn set(options: &mut PictureOptions, name: &str, value: &Bound<PyAny>) -> Result<()> {
    let count = || within(name, value.extract()?, 0..=u32::MAX);
    match name {
        "generations" => options.generations = value.extract::<Int>()?.at_least(0, name)?,
        "step" => options.step = value.extract::<Int>()?.at_least(1, name)?,
        "frames" => options.frames = Some(count()?.into()),
        "delay" => options.delay = count()?,
        "scale" => options.scale = Some(count()? as usize),
        "fit" | "region" if options.fit != Fit::All => {
            return Err(Error::input("give fit or region, not both"));
        }
        "fit" => options.fit = one_of(name, value.extract()?, &FITS)?,
        "region" => options.fit = Fit::Region(rectangle(value.extract()?)?),
        "colours" | "colors" => options.colours = one_of(name, value.extract()?, Colouring::NAMED)?,
        "theme" => options.theme = one_of(name, value.extract()?, Theme::NAMED)?,
        "caption" => options.caption = value.extract()?,
        "show_generation" => options.show_generation = value.is_truthy()?,
        _ => return Err(Error::Unexpected(name.to_owned())),
    }
    Ok(())
}
