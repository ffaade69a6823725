//! The Python module `life`: arguments in, a call of the crate, and its answer out. One file a topic.
//!
//! The `///` comments of what Python sees are its docstrings, and `life/_life.pyi` has the types.

mod answers;
mod arguments;
mod arrays;
mod census;
mod changes;
mod errors;
mod files;
mod pattern;
mod pictures;
mod questions;
mod running;
mod solve;
mod work;

#[pyo3::pymodule]
mod _life {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::step,
        census::{Census, census, search},
        files::{load, loads, patterns},
        pattern::{Pattern, random},
        questions::identify,
        running::Run,
        solve::solve,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Run the `life` command, which takes over the signals and the terminal. Give its exit status.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| life::main_with(arguments));
        // Only a program in Rust does this as it ends.
        let _ = io::stdout().flush();
        status
    }
}
