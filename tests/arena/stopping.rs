//! Matches that end early, and go on.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::scripted::FOOL;
use crate::waiting::wait_until;
use crate::{TestDir, assert_has, error, report};

const SIX_GAMES: &str = "--games 6 --plies 0 --depth 1 --pgn games.pgn";

/// Sends `signal` to a match whose engine hangs in the fourth game, and returns the command of that engine, cured.
fn stop_in_the_fourth_game(dir: &TestDir, signal: &str) -> String {
    let hang =
        "[ -e sick ] && [ $(grep -c Event games.pgn) = 3 ] && { sleep 600 & echo $! >> pids; echo > stuck; wait; }";
    let slow_start = "case $position in *startpos) sleep 0.05;; esac";
    let engine = dir.uci_engine("fool", &format!("{slow_start}; {hang}; {FOOL}"));
    dir.write("sick", "");
    let mut running =
        dir.engine_match([&engine; 2], SIX_GAMES).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| !dir.read("stuck").is_empty());
    assert_has(&error(&mut dir.engine_match([&engine; 2], SIX_GAMES)), "another match is writing to it");

    report(Command::new("sh").args(["-c", &format!("kill -s {signal} {}", running.id())]));
    assert!(!running.wait().unwrap().success());
    dir.assert_no_engine_is_left();
    assert_eq!(dir.tags("games.pgn", "Reason"), ["checkmate"; 3]);
    std::fs::remove_file(dir.path("sick")).unwrap();
    engine
}

#[test]
fn a_match_leaves_no_child_and_is_resumed_after_any_signal() {
    for signal in ["INT", "TERM", "KILL"] {
        let dir = TestDir::new();
        let engine = stop_in_the_fourth_game(&dir, signal);
        dir.write("games.pgn", &(dir.read("games.pgn") + "[Event \"Khanjar match\"]\n[Si"));

        assert_has(&error(&mut dir.engine_match([&engine; 2], SIX_GAMES)), "--resume");
        let resumed = report(dir.engine_match([&engine; 2], SIX_GAMES).arg("--resume"));
        assert_has(&resumed, "+3 =0 -3");
        assert_eq!(dir.tags("games.pgn", "Round"), ["1.1", "1.2", "2.1", "2.2", "3.1", "3.2"]);
        assert_eq!(report(&mut dir.khanjar("score games.pgn")), resumed);
    }
}

#[test]
fn only_the_same_match_is_resumed_and_no_other_file_is_touched() {
    let dir = TestDir::new();
    let engine = dir.uci_engine("fool", FOOL);
    report(&mut dir.engine_match([&engine; 2], &format!("{SIX_GAMES} --seed 1")));
    let games = dir.read("games.pgn");
    for (change, message) in [("--seed 2", "the Seed '1'"), ("--name 1:X", "the White"), ("--max-moves 9", "9 moves")] {
        assert_has(&error(&mut dir.engine_match([&engine; 2], &format!("{SIX_GAMES} --resume {change}"))), message);
        assert_eq!(dir.read("games.pgn"), games);
    }
    dir.write("notes", "1. e4 *");
    assert_has(&error(&mut dir.engine_match([&engine; 2], "--resume --pgn notes")), "cannot be resumed");
    assert_eq!(dir.read("notes"), "1. e4 *");
}

#[test]
fn the_sprt_stops_a_match_when_it_is_decided() {
    let dir = TestDir::new();
    let engines = [&*dir.uci_engine("fool", FOOL), &dir.xboard_engine("quitter", "echo resign")];
    let arguments = "--sprt -5 50 --plies 0 --depth 1 --pgn games.pgn --resume";
    let first_run = report(&mut dir.engine_match(engines, arguments));
    assert_has(&first_run, "H1 accepted");
    assert_has(&first_run, "+40 =0 -0");
    assert_eq!(report(&mut dir.engine_match(engines, arguments)), first_run);
}

#[test]
fn scores_adjudicate_a_game() {
    let dir = TestDir::new();
    let saying = |name, score: i32| dir.uci_engine(name, &format!("echo info depth 3 score cp {score}; {FOOL}"));
    let arguments = "--games 2 --plies 0 --depth 1 --adjudicate-win 500 1 --adjudicate-draw 10 1 1";
    for (scores, ending) in [
        ([600, -500], "2  adjudicated by score  +2 =0 -0"),
        ([5, 0], "2  adjudicated as level  +0 =2 -0"),
        ([600, 600], "2  checkmate"),
    ] {
        assert_has(
            &report(&mut dir.engine_match([&saying("a", scores[0]), &saying("b", scores[1])], arguments)),
            ending,
        );
    }
}

#[test]
fn a_second_interrupt_ends_a_match_that_is_stuck() {
    let dir = TestDir::new();
    // The log is a pipe that is full and never read, so the referee blocks in writing to it.
    report(Command::new("mkfifo").arg(dir.path("log")));
    dir.write("loud", "echo $$ >> pids; exec yes");
    let mut running = dir.engine_match(["sh loud"; 2], "--log log").spawn().unwrap();
    let mut log = File::open(dir.path("log")).unwrap();
    log.read_exact(&mut [0; 1000]).unwrap();
    thread::sleep(Duration::from_secs(2));
    for pause in [0, 2] {
        thread::sleep(Duration::from_secs(pause));
        report(Command::new("sh").args(["-c", &format!("kill -s INT {}", running.id())]));
    }
    assert_eq!(running.wait().unwrap().code(), Some(130));
    dir.assert_no_engine_is_left();
}
