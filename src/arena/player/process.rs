//! An engine's process: lines in, and lines out by a deadline.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::command;
use super::error::{PlayerError, excerpt};
use super::process_group::ProcessGroup;
use crate::arena::printable::printable;

/// How often a wait looks for an interruption, or for an engine that has died and left its output open.
const POLL: Duration = Duration::from_millis(50);
/// How long an engine may take to exit before it is killed.
const EXIT_TIME: Duration = Duration::from_millis(300);
/// With these three, an engine that floods its output cannot fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_WAITING_LINES: usize = 256;
const MAX_WAITING_COMMANDS: usize = 4096;

/// What all the engines of a match have in common.
#[derive(Clone)]
pub struct ProcessSettings {
    /// How long an engine may take over anything that no clock bounds.
    pub timeout: Duration,
    /// Ends every wait.
    pub stop: Arc<AtomicBool>,
    /// Takes every line in either direction, and the engines' error output.
    pub log: Option<Arc<File>>,
}

/// A stretch of time in which an answer is due.
#[derive(Clone, Copy)]
pub struct Deadline {
    since: Instant,
    length: Duration,
}

impl Deadline {
    pub fn after(length: Duration) -> Self {
        Self { since: Instant::now(), length }
    }
}

pub struct OutputLine {
    pub text: String,
    /// When it left the pipe, which may be long before it is looked at.
    pub received: Instant,
}

pub struct Process {
    child: Child,
    /// To the thread that writes, as a pipe that the engine does not read would block the referee.
    input: Option<SyncSender<String>>,
    last_write: Arc<Mutex<Instant>>,
    lines: Receiver<OutputLine>,
    last_line: String,
    settings: ProcessSettings,
    started: Instant,
    _group: ProcessGroup,
}

impl Process {
    pub fn start(command: &str, settings: &ProcessSettings) -> Result<Self, PlayerError> {
        Self::spawn(command, settings).map_err(|cause| PlayerError::Spawn(cause.to_string()))
    }

    fn spawn(command: &str, settings: &ProcessSettings) -> io::Result<Self> {
        let (mut child, group) = command::launch(command, |command| {
            let errors = settings.log.as_deref().map(File::try_clone).transpose()?.map_or(Stdio::null(), Stdio::from);
            ProcessGroup::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors))
        })?;
        let stdout = child.stdout.take().expect("the output is piped");
        let (sender, lines) = mpsc::sync_channel(MAX_WAITING_LINES);
        thread::Builder::new().spawn(move || read_lines(stdout, &sender))?;

        let stdin = child.stdin.take().expect("the input is piped");
        let (input, commands) = mpsc::sync_channel(MAX_WAITING_COMMANDS);
        let last_write = Arc::new(Mutex::new(Instant::now()));
        let shared = Arc::clone(&last_write);
        thread::Builder::new().spawn(move || write_lines(stdin, &commands, &shared))?;

        let (settings, started) = (settings.clone(), Instant::now());
        Ok(Self {
            child,
            input: Some(input),
            last_write,
            lines,
            last_line: String::new(),
            settings,
            started,
            _group: group,
        })
    }

    /// The deadline of an answer that no clock bounds.
    pub fn default_deadline(&self) -> Deadline {
        Deadline::after(self.settings.timeout)
    }

    /// Sends one line or several, and never blocks. An engine that is gone, or that has left so much unread that its
    /// input is closed, shows in [`receive`](Self::receive).
    pub fn send(&mut self, lines: &str) {
        self.log('<', lines, Instant::now());
        self.input.take_if(|input| input.try_send(format!("{lines}\n")).is_err());
    }

    /// The time from the command that set off `deadline` to `line`, less what the command waited for our own thread.
    pub fn response_time(&self, deadline: Deadline, line: &OutputLine) -> Duration {
        let written = *self.last_write.lock().expect("the writer does not panic");
        line.received.saturating_duration_since(written.max(deadline.since))
    }

    /// The next line, if it comes before `deadline` is over.
    pub fn receive(&mut self, deadline: Deadline) -> Result<OutputLine, PlayerError> {
        let end = deadline.since + deadline.length;
        let mut has_exited = false;
        while !self.settings.stop.load(Ordering::Relaxed) {
            let left = end.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(left.min(POLL)) {
                Ok(line) if line.received <= end => {
                    self.log('>', &line.text, line.received);
                    self.last_line = excerpt(&line.text);
                    return Ok(line);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) if has_exited => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => has_exited = self.exit_status().is_some(),
                _ => return Err(PlayerError::Hang { timeout: deadline.length, last_line: self.last_line.clone() }),
            }
        }
        Err(PlayerError::Interrupted)
    }

    /// Sends `question`, and hands every line before `answer` to `notice`.
    pub fn ask(
        &mut self,
        question: &str,
        answer: &str,
        notice: impl Fn(&str) -> Result<(), PlayerError>,
    ) -> Result<(), PlayerError> {
        let deadline = self.default_deadline();
        self.send(question);
        loop {
            match self.receive(deadline)?.text {
                text if text == answer => return Ok(()),
                text => notice(&text)?,
            }
        }
    }

    fn crash(&mut self) -> PlayerError {
        let status = self.await_exit().map_or_else(|| "it closed its output".to_owned(), |status| status.to_string());
        PlayerError::Crash { status, last_line: self.last_line.clone() }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let since = Instant::now();
        while self.exit_status().is_none() && since.elapsed() < EXIT_TIME {
            thread::sleep(Duration::from_millis(2));
        }
        self.exit_status()
    }

    fn log(&self, direction: char, lines: &str, time: Instant) {
        let Some(mut log) = self.settings.log.as_deref() else { return };
        let seconds = time.saturating_duration_since(self.started).as_secs_f64();
        for line in lines.lines().map(printable) {
            let _ = log.write_all(format!("{} {seconds:.4} {direction} {line}\n", self.child.id()).as_bytes());
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.input = None;
        if self.await_exit().is_none() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// Passes on an engine's lines until it closes its output or nobody listens.
fn read_lines(output: ChildStdout, sender: &SyncSender<OutputLine>) {
    let mut output = BufReader::new(output);
    let mut bytes = Vec::new();
    while output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
        let line = OutputLine { received: Instant::now(), text: String::from_utf8_lossy(&bytes).trim().to_owned() };
        if sender.send(line).is_err() {
            return;
        }
        bytes.clear();
    }
}

/// Writes to an engine until it closes its input or nothing more will come.
fn write_lines(mut input: ChildStdin, commands: &Receiver<String>, last_write: &Mutex<Instant>) {
    for command in commands {
        *last_write.lock().expect("no reader panics") = Instant::now();
        if input.write_all(command.as_bytes()).is_err() {
            return;
        }
    }
}
