//! Talking to a running engine.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::{KHANJAR, after};

/// Only an engine that hangs takes so long, however loaded the machine.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    child: Child,
    lines: Receiver<String>,
    /// The command that asks for a sign of life, and its answer.
    probe: [&'static str; 2],
}

impl Client {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child =
            Command::new(KHANJAR).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().map(|line| sender.send(line.unwrap())).find(Result::is_err));
        Self { child, lines, probe: ["isready", "readyok"] }
    }

    pub fn uci(variant: &str) -> Self {
        let mut client = Self::start(&[]);
        client.ask(&format!("uci\nsetoption name UCI_Variant value {variant}"));
        client
    }

    /// An engine that has answered `usi`, `ucci` or the like.
    pub fn greeted(greeting: &str) -> Self {
        let mut client = Self::start(&[]);
        client.ask(greeting);
        client
    }

    /// An engine at the start of a game in which it plays Black.
    pub fn xboard(variant: &str) -> Self {
        let mut client = Self::start(&[]);
        client.probe = ["ping 7", "pong 7"];
        client.ask(&format!("xboard\nprotover 2\nnew\nvariant {variant}"));
        client
    }

    pub fn send(&mut self, commands: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{commands}").unwrap();
    }

    /// The lines up to and with the next that starts with `prefix`.
    #[track_caller]
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(cause) => panic!("no '{prefix}' ({cause}) after {lines:#?}"),
            }
        }
        lines
    }

    /// All that the engine says before it answers a probe sent after `commands`.
    #[track_caller]
    pub fn ask(&mut self, commands: &str) -> Vec<String> {
        let [question, answer] = self.probe;
        self.send(&format!("{commands}\n{question}"));
        let mut lines = self.until(answer);
        lines.pop();
        lines
    }

    /// The position and the result, as `d` shows them.
    #[track_caller]
    pub fn display(&mut self) -> (String, String) {
        let lines = self.ask("d");
        (after(&lines, "Fen: ")[0].to_owned(), after(&lines, "Result: ")[0].to_owned())
    }

    /// The hundredths of a second for which it has run.
    #[cfg(target_os = "linux")]
    pub fn processor_ticks(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// Ends the input, and returns the rest of the output of an engine that exits well.
    #[track_caller]
    pub fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        self.await_exit()
    }

    #[track_caller]
    pub fn await_exit(mut self) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the engine does not exit after {lines:#?}"),
            }
        }
        assert!(self.child.wait().unwrap().success(), "{lines:#?}");
        lines
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// All that the engine answers to commands that come through a pipe at once.
#[track_caller]
pub fn pipe(commands: &str) -> Vec<String> {
    let mut client = Client::start(&[]);
    client.send(commands);
    client.finish()
}
