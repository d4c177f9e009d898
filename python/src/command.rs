//! The `khanjar` program, run by a script.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs the program, and returns its exit status.
#[pyfunction]
pub fn run_command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| khanjar::internals::run_for_script(arguments));
    // Only a Rust program does this at its end.
    let _ = std::io::stdout().flush();
    u8::from(code != ExitCode::SUCCESS)
}
