//! `life run --plot`: where the chart of a run goes.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use num_bigint::BigUint;

use super::values;
use crate::engine::Simulation;
use crate::pattern::Document;
use crate::picture::plot::{Chart, Figure, Series};
use crate::picture::render::theme::Theme;
use crate::system::{Failure, files, streams};
use crate::text::{abbreviated, printable};

/// The characters across a plot in a pipe, and the range of them in a terminal.
const COLUMNS: u16 = 80;
const TERMINAL_COLUMNS: (u16, u16) = (30, 160);

#[derive(Args)]
pub(super) struct PlotOptions {
    /// Plot population against generation: .png, .svg, or - for the terminal
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,
    /// The colours of the plot [default: dark]
    #[arg(long, requires = "plot", value_parser = values::one_of(Theme::NAMED))]
    theme: Option<Theme>,
}

/// A plot in the making.
pub(super) struct Plot<'a> {
    /// `None` for the terminal.
    pub file: Option<&'a Path>,
    theme: Theme,
    title: String,
    rule: String,
    series: Series,
}

impl PlotOptions {
    /// Finds out before the run whether its plot could be written.
    pub(super) fn open(
        &self,
        source: Option<&OsStr>,
        document: &Document,
        end: &BigUint,
    ) -> Result<Option<Plot<'_>>, Failure> {
        let Some(path) = self.plot.as_deref() else { return Ok(None) };
        let file = Some(path).filter(|&path| path != Path::new("-"));
        file.map_or(Ok(()), |path| check_figure_name(path, ", or give - for the terminal"))?;
        if *end == document.generation {
            return Err(Failure::Usage("--plot needs generations to run: add -g N".to_owned()));
        }
        file.map_or(Ok(()), files::check_writable)?;
        let file_name =
            source.filter(|&name| name != "-").and_then(|name| Path::new(name).file_name());
        let file_name = file_name.map(|name| printable(&name.to_string_lossy()));
        let title = document.name().map(str::to_owned).or(file_name);
        Ok(Some(Plot {
            file,
            theme: self.theme.unwrap_or(Theme::DARK),
            title: title.unwrap_or_else(|| "Population".to_owned()),
            rule: document.full_rule(),
            series: Series::new(&document.generation, end),
        }))
    }
}

impl Plot<'_> {
    /// Counts the population if that is due, and gives the generation at which it next is.
    pub(super) fn watch(&mut self, simulation: &mut Simulation) -> &BigUint {
        if simulation.generation() == self.series.due() {
            let population = simulation.population();
            self.series.record(simulation.generation(), population);
        }
        self.series.due()
    }

    /// A run that was cut short replaces no finished plot. Text keeps out of the way of a program
    /// that reads standard output.
    pub(super) fn finish(
        mut self,
        last: &Document,
        is_cut_short: bool,
        is_stdout_free: bool,
    ) -> Result<(), Failure> {
        self.series.record(&last.generation, last.pattern().population());
        let Some(chart) = Chart::new(&self.title, &self.rule, &self.series) else { return Ok(()) };
        match self.file {
            Some(path) if is_cut_short => {
                let path =
                    files::unused_beside(path, &format!(".gen{}", abbreviated(&last.generation)));
                save_figure(chart.figure(self.theme), &path)?;
                streams::tell(format!("plotted as {}", path.display()));
            }
            Some(path) => save_figure(chart.figure(self.theme), path)?,
            None => {
                let lines = chart.lines(columns().into(), !streams::has_unicode());
                if is_stdout_free {
                    writeln!(io::stdout(), "{}", lines.join("\n"))?;
                } else {
                    lines.iter().for_each(streams::tell);
                }
            }
        }
        Ok(())
    }
}

/// `otherwise` names any other way out.
pub(super) fn check_figure_name(path: &Path, otherwise: &str) -> Result<(), Failure> {
    if ["png", "svg"].iter().any(|kind| crate::format::has_extension(path, kind)) {
        return Ok(());
    }
    Err(Failure::Usage(format!(
        "cannot tell the format of {}: end it in .png or .svg{otherwise}",
        path.display()
    )))
}

pub(super) fn save_figure(figure: Figure, path: &Path) -> Result<(), Failure> {
    files::write_whole(path, |out| match crate::format::has_extension(path, "png") {
        true => Ok(figure.write_png(out)?),
        false => Ok(figure.write_svg(out)?),
    })
}

fn columns() -> u16 {
    let size = streams::can_draw().then(streams::terminal_size).flatten();
    let (least, most) = TERMINAL_COLUMNS;
    size.map_or(COLUMNS, |(columns, _)| columns.clamp(least, most))
}
