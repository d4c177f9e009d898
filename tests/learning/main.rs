//! `khanjar selfplay`, `fit` and `train`, their files, and what the shipped networks can do.

mod commands;
mod endings;
mod files;
#[path = "../common/keyboard.rs"]
mod keyboard;
#[path = "../common/outcome.rs"]
mod outcome;
mod related;
#[path = "../common/waiting.rs"]
mod waiting;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The game of the stored files, small enough to learn in a moment.
const TINY: &str = "\
[tiny]
maxFile = d
maxRank = 5
king = k
rook = r
pawn = p
promotionRank = 5
promotionPieceTypes = r
castling = false
doubleStep = false
startFen = rk1r/pppp/4/PPPP/RK1R w - - 0 1
";

/// An empty folder but for a file of variants.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("tiny.ini", TINY);
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn khanjar(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_khanjar"));
        command.current_dir(self.0.path());
        command
    }

    /// A subcommand for the tiny game, on one thread.
    fn tiny(&self, arguments: &str) -> Command {
        let mut command = self.khanjar();
        command.args(arguments.split(' ')).args(["--variants", "tiny.ini", "--variant", "tiny", "--threads", "1"]);
        command
    }

    fn run(&self, arguments: &str) -> String {
        outcome::report(&mut self.tiny(arguments))
    }

    /// What the engine says to some commands, less what depends on the time.
    fn ask(&self, variants: &str, commands: &str) -> String {
        let mut engine = self.khanjar();
        let mut engine =
            engine.args(["--variants", variants]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(engine.stdin.take().unwrap(), "{commands}").unwrap();
        let answer = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
        answer.lines().map(|line| line.split(" nps ").next().unwrap().to_owned() + "\n").collect()
    }

    /// The messages and the search of a game after setting `EvalFile` to each of `files`.
    fn search(&self, variant: &str, files: &[&str]) -> (String, String) {
        self.search_in("tiny.ini", variant, files)
    }

    fn search_in(&self, variants: &str, variant: &str, files: &[&str]) -> (String, String) {
        let options: String = files.iter().map(|file| format!("setoption name EvalFile value {file}\n")).collect();
        let answer = self.ask(variants, &format!("setoption name UCI_Variant value {variant}\n{options}go depth 4"));
        let (messages, search): (Vec<_>, _) = answer.lines().partition(|line| line.starts_with("info string"));
        assert!(search.last().unwrap().starts_with("bestmove"), "{answer}");
        (messages.join("\n"), search.join("\n"))
    }
}

/// The number that comes before `word` for the last time.
fn number_before(text: &str, word: &str) -> f64 {
    text.rsplit_once(word).unwrap().0.split_whitespace().last().unwrap().parse().unwrap()
}
