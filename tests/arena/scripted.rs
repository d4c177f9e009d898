//! Engines that are shell scripts. Each notes its process id in the file `pids`.

use std::process::{Command, Stdio};

use crate::TestDir;
use crate::waiting::wait_until;

/// Plays the fool's mate with either colour, so that Black always wins.
pub const FOOL: &str = r#"case $position in
    *g2g4) echo bestmove d8h4;; *e7e5) echo bestmove g2g4;; *f2f3) echo bestmove e7e5;; *) echo bestmove f2f3;;
  esac"#;

impl TestDir {
    /// The command of a UCI engine that does `action` when it should move.
    pub fn uci_engine(&self, name: &str, action: &str) -> String {
        let cases = format!(
            "uci) echo 'id name {name}'; echo 'option name UCI_Variant type string'; echo uciok;;\n isready) echo readyok;;\n position*) position=$line;;\n \
             go*) {action};;"
        );
        self.script(name, &cases)
    }

    /// The same for XBoard.
    pub fn xboard_engine(&self, name: &str, action: &str) -> String {
        let cases = format!(
            "uci) echo 'Error (unknown command): uci';;\n \
             protover*) echo 'feature myname=\"{name}\" ping=1 setboard=1 done=1';;\n \
             ping*) echo pong ${{line#ping }};;\n go) {action};;"
        );
        self.script(name, &cases)
    }

    fn script(&self, name: &str, cases: &str) -> String {
        let text =
            format!("echo $$ >> pids\nwhile read -r line; do case $line in\n quit) exit;;\n {cases}\nesac; done\n");
        self.write(name, &text);
        format!("sh {name}")
    }

    pub fn assert_no_engine_is_left(&self) {
        let pids = self.read("pids");
        assert!(!pids.is_empty());
        wait_until(|| !pids.lines().any(is_running));
    }
}

/// An orphan that has died stays in the table until somebody collects it.
fn is_running(pid: &str) -> bool {
    let output = Command::new("ps").args(["-o", "stat=", "-p", pid]).stderr(Stdio::null()).output().unwrap();
    output.stdout.trim_ascii().first().is_some_and(|&state| state != b'Z')
}
