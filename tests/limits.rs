//! The stated limits, with the memory and the processor time of the program capped.
#![cfg(target_os = "linux")]

#[path = "common/outcome.rs"]
mod outcome;

use std::fs::{self, File};
use std::process::Command;

use outcome::{assert_has, error, report};
use tempfile::TempDir;

/// The program in a folder, with 500 MB of address space and a minute of a processor.
fn capped(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 500000 && ulimit -t 60 && exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_khanjar")]);
    shell.args(arguments).current_dir(folder).env("MALLOC_ARENA_MAX", "1");
    shell
}

fn replies(commands: &str) -> String {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("commands");
    fs::write(&path, commands).unwrap();
    report(capped(&folder, &[]).stdin(File::open(path).unwrap()))
}

#[test]
fn a_file_beyond_its_limit_is_refused_unread() {
    let folder = TempDir::new().unwrap();
    File::create(folder.path().join("huge")).unwrap().set_len(3 << 30).unwrap();
    for (arguments, limit) in [
        (&["check", "huge"][..], "limit of 16 MB"),
        (&["score", "huge"], "limit of 2048 MB"),
        (&["perft", "--suite", "huge"], "limit of 2048 MB"),
        (&["selfplay", "--games", "1", "--out", "new.games", "--eval", "huge"], "limit of 256 MB"),
        (&["check", "/dev/zero"], "limit of 16 MB"),
    ] {
        assert_has(&error(&mut capped(&folder, arguments)), limit);
    }
}

#[test]
fn the_engine_searches_on_after_memory_or_threads_are_refused() {
    for (option, refusal) in [
        ("Hash value 4000", "no memory for a hash table of 4000 MB"),
        ("Hash value 1048577", "from 1 to 1048576"),
        ("Threads value 20", "cannot start 19 threads"),
        ("Threads value 1024", "no memory for the tables of so many threads"),
        ("Threads value 1025", "from 1 to 1024"),
    ] {
        let said = replies(&format!("isready\nsetoption name {option}\ngo depth 3\n"));
        assert_has(&said, refusal);
        assert_has(&said, "info depth 3");
    }
}

#[test]
fn a_line_or_a_game_beyond_its_limit_is_refused() {
    let said = replies(&format!("position startpos moves {}\nisready\n", "x".repeat(4 << 20)));
    assert_has(&said, "longer than 1048576 bytes");
    assert_has(&said, "readyok");

    let longest = "g1f3 g8f6 f3g1 f6g8 ".repeat(25_000);
    assert_has(&replies(&format!("position startpos moves {longest}\ngo depth 1\n")), "info depth 1");
    assert_has(&replies(&format!("position startpos moves {longest} e2e4\n")), "at most 100000 half-moves");
}
