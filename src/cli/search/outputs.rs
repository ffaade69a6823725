//! Where a census goes: its file, standard output, a haul and a picture.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::saved;
use crate::analysis::json;
use crate::cli::plot::{check_figure_name, save_figure};
use crate::format::library;
use crate::pattern::{Document, Pattern};
use crate::picture::plot::{self, Card};
use crate::picture::render::theme::Theme;
use crate::search::Census;
use crate::search::report::{self, ViewCommands};
use crate::system::{Failure, files};
use crate::text::counted;

/// A sheet shows the rarest so many objects.
const MAX_CARDS: usize = 120;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Outputs {
    /// The census, saved every minute; the same command again goes on with it
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,

    /// Give the census as JSON on standard output
    #[arg(long)]
    json: bool,

    /// Write the census in the layout of apgsearch's log
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    haul: Option<PathBuf>,

    /// Draw the objects, rarest first: .png or .svg
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    sheet: Option<PathBuf>,
}

impl Outputs {
    /// Finds out before a long search whether all can be written, and gives the census that is saved.
    pub(super) fn open(&self) -> Result<Option<Census>, Failure> {
        self.sheet.as_deref().map_or(Ok(()), |path| check_figure_name(path, ""))?;
        let paths = Vec::from_iter([&self.output, &self.haul, &self.sheet].into_iter().flatten());
        for (index, &path) in paths.iter().enumerate() {
            if path == Path::new("-") || paths[..index].contains(&path) {
                let cause = "-o, --haul and --sheet each need a file of their own; --json gives the census on standard output";
                return Err(Failure::Usage(cause.to_owned()));
            }
            files::check_writable(path)?;
        }
        if let Some(path) =
            self.haul.as_deref().filter(|path| matches!(saved::read_if_any(path), Ok(Some(_))))
        {
            return Err(Failure::Failed(format!(
                "{} is a census, and is left as it is; give --haul another file",
                path.display()
            )));
        }
        let Some(path) = self.output.as_deref() else { return Ok(None) };
        if ["png", "svg", "gif", "gz"].iter().any(|kind| crate::format::has_extension(path, kind)) {
            return Err(Failure::Usage(format!(
                "-o writes plain JSON, which {} does not name; --sheet draws a picture",
                path.display()
            )));
        }
        saved::read_if_any(path)
    }

    pub(super) fn save(&self, census: &Census) -> Result<(), Failure> {
        self.output.as_deref().map_or(Ok(()), |path| saved::save(census, path))
    }

    /// Files first, since a pipe may be closed.
    pub(super) fn finish(&self, census: &Census, commands: &ViewCommands) -> Result<(), Failure> {
        self.sheet.as_deref().map_or(Ok(()), |path| draw_sheet(census, path))?;
        self.haul.as_deref().map_or(Ok(()), |path| write_haul(census, path))?;
        if self.json {
            return Ok(writeln!(io::stdout(), "{}", json::line(census))?);
        }
        Ok(report::summary(census, commands, &mut io::stdout().lock())?)
    }
}

fn write_haul(census: &Census, path: &Path) -> Result<(), Failure> {
    let root = census.ranges.iter().next().map_or("", |range| &range.seed);
    if census.ranges.iter().any(|range| range.seed != root) {
        return Err(Failure::Failed(format!(
            "cannot write {}: a haul has one seed, and this census has several",
            path.display()
        )));
    }
    files::write_whole(path, |out| Ok(report::haul(census, root, out)?))
}

fn draw_sheet(census: &Census, path: &Path) -> Result<(), Failure> {
    let (rule, symmetry) = (census.parameters.rule, census.parameters.symmetry_name());
    let ranked = census.ranked();
    let cards = ranked.iter().rev().take(MAX_CARDS).map(|&(apgcode, tally)| {
        // What grows has no shape in its code, and is shown by its first soup.
        let soup =
            || tally.samples.first().map(|soup| Pattern::from_cells(census.parameters.soup(soup)));
        let object = Document::read(apgcode.as_bytes()).ok().filter(|_| apgcode.starts_with('x'));
        Card {
            cells: object.map(|object| object.pattern().clone()).or_else(soup).unwrap_or_default(),
            name: library::name_of(apgcode, &rule).unwrap_or(apgcode).to_owned(),
            count: tally.count,
        }
    });
    let title = format!("{} of {rule} in {symmetry}", counted(census.soups(), "soup"));
    let shown = if ranked.len() > MAX_CARDS {
        format!("the rarest {MAX_CARDS}")
    } else {
        "rarest first".to_owned()
    };
    let caption = format!(
        "{} of {}, {shown}",
        counted(census.total(), "object"),
        counted(ranked.len(), "kind")
    );
    let figure = plot::sheet(&title, &caption, &Vec::from_iter(cards), Theme::DARK);
    save_figure(figure, path)
}
