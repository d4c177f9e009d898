//! Warnings and errors, which quote files and engines.

use std::io::{self, Write};
use std::path::Path;

use super::Failure;
use crate::arena::printable::printable;

/// The warnings that are shown of one file.
const MAX_WARNINGS: usize = 10;

pub fn warn(path: &Path, warnings: &[String]) {
    let rest = warnings.len().checked_sub(MAX_WARNINGS).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more"));
    for warning in warnings.iter().take(MAX_WARNINGS).chain(&rest) {
        let _ = writeln!(io::stderr(), "warning: {}", printable(format_args!("{}: {warning}", path.display())));
    }
}

/// The same failure, without control characters. One of the system keeps its type, by which a closed pipe is known.
pub fn printable_failure(failure: Failure) -> Failure {
    if failure.is::<io::Error>() { failure } else { printable(failure).into() }
}
