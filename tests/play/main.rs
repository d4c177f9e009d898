//! `khanjar play`, driven through its standard input.

mod commands;
mod mechanics;
mod whole_games;

use std::io::Write;
use std::process::{Command, Output, Stdio};

fn command(flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_khanjar"));
    command.arg("play").args(flags).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs to the end of `input`, which must fit a pipe's buffer.
fn feed(command: &mut Command, input: &[u8]) -> Output {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// All that a session prints, which must end well.
fn transcript(flags: &[&str], input: &str) -> String {
    let output = feed(&mut command(flags), input.as_bytes());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Asserts that `text` holds all of `parts`, in their order, wherever its lines are broken.
#[track_caller]
fn assert_shows(text: &str, parts: &[&str]) {
    let unbroken = text.replace('\n', " ");
    let mut rest = unbroken.as_str();
    for part in parts {
        rest = rest
            .split_once(&part.replace('\n', " "))
            .unwrap_or_else(|| panic!("no '{part}' in its place in:\n{text}"))
            .1;
    }
}
