//! `khanjar match` and `khanjar score`, run as a user runs them.

mod books;
#[cfg(unix)]
mod claims;
#[cfg(unix)]
mod forfeits;
#[path = "../common/keyboard.rs"]
mod keyboard;
mod matches;
mod mechanics;
#[path = "../common/outcome.rs"]
mod outcome;
#[cfg(unix)]
mod peers;
mod resuming;
mod scoring;
#[cfg(unix)]
mod scripted;
#[cfg(unix)]
mod setup;
#[cfg(unix)]
mod stopping;
#[path = "../common/waiting.rs"]
mod waiting;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use outcome::{assert_has, error, report};
use tempfile::TempDir;

const KHANJAR: &str = env!("CARGO_BIN_EXE_khanjar");

/// The report and the warnings of a command that succeeds.
fn report_and_warnings(command: &mut Command) -> [String; 2] {
    let output = command.output().unwrap();
    let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{}", texts[1]);
    texts
}

/// A folder in which commands run and leave their files.
struct TestDir(TempDir);

impl TestDir {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The text of a file, which is empty until the file exists.
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The values of one tag in a PGN file.
    fn tags(&self, file: &str, tag: &str) -> Vec<String> {
        let start = format!("[{tag} \"");
        self.read(file)
            .lines()
            .filter_map(|line| Some(line.strip_prefix(&start)?.strip_suffix("\"]")?.into()))
            .collect()
    }

    /// The program with arguments that hold no spaces.
    fn khanjar(&self, arguments: &str) -> Command {
        let mut command = Command::new(KHANJAR);
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// A match. It always has a seed, as chance would otherwise choose its openings.
    fn engine_match(&self, [first, second]: [&str; 2], arguments: &str) -> Command {
        let seed = if arguments.contains("--seed") { "" } else { "--seed 1" };
        let mut command = self.khanjar(&format!("match {arguments} {seed}"));
        command.args(["--engine", first, "--engine", second]);
        command
    }
}
