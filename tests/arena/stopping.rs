//! Matches that end early, and go on.

use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::scripted::{FOOL, wait_until};
use crate::{Venue, assert_has, error, report};

const SIX_GAMES: &str = "--games 6 --plies 0 --depth 1 --pgn games.pgn";

/// Sends `signal` to a match whose engine hangs in the fourth game, and returns the command of that engine, cured.
fn stop_in_the_fourth_game(venue: &Venue, signal: &str) -> String {
    let hang =
        "[ -e sick ] && [ $(grep -c Event games.pgn) = 3 ] && { sleep 600 & echo $! >> pids; echo > stuck; wait; }";
    let slow_start = "case $position in *startpos) sleep 0.05;; esac";
    let engine = venue.uci_engine("fool", &format!("{slow_start}; {hang}; {FOOL}"));
    venue.write("sick", "");
    let mut running =
        venue.contest([&engine; 2], SIX_GAMES).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| !venue.read("stuck").is_empty());
    assert_has(&error(&mut venue.contest([&engine; 2], SIX_GAMES)), "another match is writing to it");

    report(Command::new("sh").args(["-c", &format!("kill -s {signal} {}", running.id())]));
    assert!(!running.wait().unwrap().success());
    venue.assert_no_engine_is_left();
    assert_eq!(venue.tags("games.pgn", "Reason"), ["checkmate"; 3]);
    std::fs::remove_file(venue.path("sick")).unwrap();
    engine
}

#[test]
fn a_match_leaves_no_child_and_is_resumed_after_any_signal() {
    for signal in ["INT", "TERM", "KILL"] {
        let venue = Venue::new();
        let engine = stop_in_the_fourth_game(&venue, signal);
        venue.write("games.pgn", &(venue.read("games.pgn") + "[Event \"Khanjar match\"]\n[Si"));

        assert_has(&error(&mut venue.contest([&engine; 2], SIX_GAMES)), "--resume");
        let resumed = report(venue.contest([&engine; 2], SIX_GAMES).arg("--resume"));
        assert_has(&resumed, "+3 =0 -3");
        assert_eq!(venue.tags("games.pgn", "Round"), ["1.1", "1.2", "2.1", "2.2", "3.1", "3.2"]);
        assert_eq!(report(&mut venue.khanjar("score games.pgn")), resumed);
    }
}

#[test]
fn only_the_same_match_is_resumed_and_no_other_file_is_touched() {
    let venue = Venue::new();
    let engine = venue.uci_engine("fool", FOOL);
    report(&mut venue.contest([&engine; 2], &format!("{SIX_GAMES} --seed 1")));
    let games = venue.read("games.pgn");
    for (change, message) in [("--seed 2", "the Seed '1'"), ("--name 1:X", "the White"), ("--max-moves 9", "9 moves")] {
        assert_has(&error(&mut venue.contest([&engine; 2], &format!("{SIX_GAMES} --resume {change}"))), message);
        assert_eq!(venue.read("games.pgn"), games);
    }
    venue.write("notes", "1. e4 *");
    assert_has(&error(&mut venue.contest([&engine; 2], "--resume --pgn notes")), "cannot be resumed");
    assert_eq!(venue.read("notes"), "1. e4 *");
}

#[test]
fn the_sprt_stops_a_match_when_it_is_decided() {
    let venue = Venue::new();
    let engines = [&*venue.uci_engine("fool", FOOL), &venue.xboard_engine("quitter", "echo resign")];
    let arguments = "--sprt -5 50 --plies 0 --depth 1 --pgn games.pgn --resume";
    let first_run = report(&mut venue.contest(engines, arguments));
    assert_has(&first_run, "H1 accepted");
    assert_has(&first_run, "+14 =0 -0");
    assert_eq!(report(&mut venue.contest(engines, arguments)), first_run);
}

#[test]
fn scores_adjudicate_a_game() {
    let venue = Venue::new();
    let saying = |name, score: i32| venue.uci_engine(name, &format!("echo info depth 3 score cp {score}; {FOOL}"));
    let arguments = "--games 2 --plies 0 --depth 1 --adjudicate-win 500 1 --adjudicate-draw 10 1 1";
    for (scores, ending) in [
        ([600, -500], "2  adjudicated by score  +2 =0 -0"),
        ([5, 0], "2  adjudicated as level  +0 =2 -0"),
        ([600, 600], "2  checkmate"),
    ] {
        assert_has(&report(&mut venue.contest([&saying("a", scores[0]), &saying("b", scores[1])], arguments)), ending);
    }
}

#[test]
fn a_second_interrupt_ends_a_match_that_is_stuck() {
    let venue = Venue::new();
    // It asks for answers and reads none, so the referee blocks in writing them.
    venue.write("deaf", "echo $$ >> pids; exec yes feature a=1");
    let mut running = venue.contest(["sh deaf"; 2], "--protocol xboard --log log").spawn().unwrap();
    wait_until(|| {
        let before = venue.read("log").len();
        thread::sleep(Duration::from_millis(500));
        before > 60_000 && before == venue.read("log").len()
    });
    for pause in [0, 2] {
        thread::sleep(Duration::from_secs(pause));
        report(Command::new("sh").args(["-c", &format!("kill -s INT {}", running.id())]));
    }
    assert_eq!(running.wait().unwrap().code(), Some(130));
    venue.assert_no_engine_is_left();
}
