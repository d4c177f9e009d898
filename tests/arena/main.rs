//! `khanjar match`, `score`, `analyse`, `solve` and `perft --against`, run as a user runs them.

mod analysing;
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
mod perft_against;
mod resuming;
mod scoring;
#[cfg(unix)]
mod scripted;
#[cfg(unix)]
mod setup;
mod solving;
#[cfg(unix)]
mod stopping;
mod tournaments;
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

fn json(command: &mut Command) -> serde_json::Value {
    serde_json::from_slice(&command.arg("--json").output().unwrap().stdout).unwrap()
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
    fn engine_match<const N: usize>(&self, engines: [&str; N], arguments: &str) -> Command {
        let seed = if arguments.contains("--seed") { "" } else { "--seed 1" };
        let mut command = self.khanjar(&format!("match {arguments} {seed}"));
        command.args(engines.iter().flat_map(|engine| ["--engine", engine]));
        command
    }
}
