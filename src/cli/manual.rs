//! `life completions` and `life man`, both made from the definitions of the arguments.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::Arguments;
use crate::system::Failure;

pub(super) fn completions(shell: Shell) -> Result<(), Failure> {
    // The generator panics if a write fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "life", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page, with a section for each command.
pub(super) fn man_page() -> Result<(), Failure> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let front = Man::new(command.clone());
    for render in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ] {
        render(&front, &mut page)?;
    }
    for subcommand in command.get_subcommands() {
        let (man, mut section) = (Man::new(subcommand.clone()), Vec::new());
        for render in [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
        ] {
            render(&man, &mut section)?;
        }
        writeln!(page, ".SH LIFE {}", subcommand.get_name().to_uppercase())?;
        page.extend(String::from_utf8_lossy(&section).replace(".SH ", ".SS ").bytes());
        if let Some(examples) = subcommand.get_after_help() {
            writeln!(page, ".PP\n.nf\n{}\n.fi", examples.to_string().replace('-', "\\-"))?;
        }
    }
    Ok(io::stdout().write_all(&page)?)
}
