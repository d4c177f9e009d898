//! How to start this program again.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

/// The script that has started the program, where the process itself is an interpreter.
pub static LAUNCHER: OnceLock<PathBuf> = OnceLock::new();

pub fn get() -> io::Result<PathBuf> {
    LAUNCHER.get().cloned().map_or_else(std::env::current_exe, Ok)
}
