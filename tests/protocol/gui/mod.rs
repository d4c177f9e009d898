//! The real XBoard, on a virtual screen.

mod clicks;
mod desk;
mod hands;
mod matches;

use std::env;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::KHANJAR;

/// A program on the path or in Debian's folder for games.
fn program(name: &str) -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut places = env::split_paths(&path).chain(["/usr/games".into()]).map(|folder| folder.join(name));
    places.find(|place| place.is_file()).unwrap_or_else(|| panic!("{name} is not installed"))
}

/// A child that does not outlive its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Not `kill`, after which an X server leaves its lock behind.
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("kill").arg(self.0.id().to_string()).status();
            let _ = self.0.wait();
        }
    }
}

/// An X server, and a home without settings.
struct Screen {
    _server: Running,
    display: String,
    home: TempDir,
}

impl Screen {
    fn new() -> Self {
        let mut command = Command::new(program("Xvfb"));
        command.args(["-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]);
        let mut server = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, display: format!(":{number}"), home: TempDir::new().unwrap() }
    }

    fn command(&self, name: &str) -> Command {
        let mut command = Command::new(program(name));
        command.current_dir(self.home.path()).env("HOME", self.home.path()).env("DISPLAY", &self.display);
        command.env("LANG", "C").stderr(Stdio::null());
        command
    }

    /// XBoard with Khanjar as its first engine.
    fn xboard(&self, variant: &str, flags: &str) -> Command {
        let mut command = self.command("xboard");
        command.args(["-fcp", &format!("\"{KHANJAR}\""), "-variant", variant]);
        command.args("-saveSettingsOnExit false -soundProgram true -xponder -xanimate".split(' '));
        command.args(flags.split_whitespace());
        command
    }
}
