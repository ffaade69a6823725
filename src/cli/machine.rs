//! The options that say how much of the machine to use.

use clap::Args;

use super::values;
use crate::engine::{Limits, Resources, VectorLevel, cores};
use crate::system::{Failure, memory, streams};

/// Names a vector level to use in place of the best.
const VECTORS_VARIABLE: &str = "LIFE_VECTORS";

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub(super) struct Machine {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::count_in(1..=Limits::MAX_THREADS))]
    threads: Option<usize>,
    /// Memory to use, such as 500M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    max_memory: Option<usize>,
}

impl Machine {
    pub(super) fn resources(&self) -> Result<Resources, Failure> {
        let defaults = Resources::default();
        let wanted =
            self.max_memory.or_else(half_of_available_memory).unwrap_or(defaults.max_memory);
        let max_memory = cores::addressable(wanted);
        if self.max_memory.is_some() && max_memory < wanted {
            streams::tell(format!(
                "warning: --max-memory is lowered to {}M, a quarter of what `ulimit -v` and \
                 `ulimit -d` allow",
                max_memory >> 20
            ));
        }
        memory::keep_within(max_memory);
        Ok(Resources { threads: self.threads, max_memory, vectors: vectors()?, ..defaults })
    }
}

fn half_of_available_memory() -> Option<usize> {
    usize::try_from(memory::available()? / 2).ok().filter(|&bytes| bytes > 0)
}

pub(super) fn vectors() -> Result<VectorLevel, Failure> {
    let Some(wanted) = std::env::var_os(VECTORS_VARIABLE).filter(|wanted| !wanted.is_empty())
    else {
        return Ok(VectorLevel::best());
    };
    VectorLevel::available()
        .find(|(name, _)| wanted.eq_ignore_ascii_case(name))
        .map(|(_, level)| level)
        .ok_or_else(|| {
            let names: Vec<&str> = VectorLevel::available().map(|(name, _)| name).collect();
            Failure::Usage(format!(
                "{VECTORS_VARIABLE} is {}, but this machine has only {}",
                wanted.display(),
                names.join(", ")
            ))
        })
}
