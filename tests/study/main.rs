//! `khanjar study`, run as an inventor would run it.

mod figures;
mod mechanics;
mod page;
mod saving;
mod usage;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const VARIANTS: &str = "\
[rigged:chess]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1

[rigged-black-starts:chess]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR b Kkq - 0 1

[mated:chess]
startFen = 7k/8/8/8/8/8/5PPP/r5K1 w - - 0 1
";

/// An empty folder but for a file of variants.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        Self::with("")
    }

    fn with(more_variants: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("mine.ini"), format!("{VARIANTS}\n{more_variants}")).unwrap();
        Self(folder)
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_khanjar"));
        command.current_dir(self.0.path()).args(["study", "--variants", "mine.ini"]);
        command.args(arguments.split(' ')).output().unwrap()
    }

    /// What a study that must succeed prints.
    fn study(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn figures(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.study(&format!("{arguments} --json"))).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}
