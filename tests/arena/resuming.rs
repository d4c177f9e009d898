//! Matches of Khanjar against itself that end early, and go on. Unlike those of `stopping`, they need no shell.

use std::process::{Child, Command, Stdio};

use crate::keyboard::Keyboard;
use crate::matches::move_texts;
use crate::waiting::wait_until;
use crate::{KHANJAR, TestDir, assert_has, error, report};

/// Far more games than are played before it is stopped.
const ENDLESS: usize = 100_000;

fn short_games(dir: &TestDir, games: usize, more: &str) -> Command {
    dir.engine_match([KHANJAR; 2], &format!("--games {games} --depth 1 --max-moves 8 --option Hash=1 {more}"))
}

fn wait_for_three_games(dir: &TestDir) {
    wait_until(|| dir.tags("games.pgn", "Round").len() >= 3);
}

fn kill(mut running: Child) {
    running.kill().unwrap();
    running.wait().unwrap();
}

/// Plays two more games, and compares all with those of a match that nothing stopped.
fn assert_resumes(dir: &TestDir) {
    let games = dir.tags("games.pgn", "Round").len() + 2;
    assert_has(&error(&mut short_games(dir, games, "--pgn games.pgn")), "--resume");
    let resumed = report(&mut short_games(dir, games, "--pgn games.pgn --resume"));
    assert_eq!(resumed, report(&mut short_games(dir, games, "--pgn whole.pgn")));
    assert_eq!(move_texts(dir, "games.pgn"), move_texts(dir, "whole.pgn"));
    assert_eq!(move_texts(dir, "games.pgn").len(), games);
}

#[test]
fn a_running_match_can_be_scored_but_not_joined_and_goes_on_after_a_kill() {
    let dir = TestDir::new();
    let running = short_games(&dir, ENDLESS, "--pgn games.pgn").spawn().unwrap();
    wait_for_three_games(&dir);
    let [score, intruder] =
        [dir.khanjar("score games.pgn"), short_games(&dir, 2, "--pgn games.pgn --resume")].map(|mut run| run.output());
    kill(running);
    assert_has(&String::from_utf8_lossy(&score.unwrap().stdout), "move limit");
    assert_has(&String::from_utf8_lossy(&intruder.unwrap().stderr), "another match is writing to it");

    // Longer than the games that will follow, so that it must be cut off rather than written over.
    let torn = format!("[Event \"Khanjar match\"]\n[Site \"{}", "x".repeat(20_000));
    dir.write("games.pgn", &(dir.read("games.pgn") + &torn));
    assert_resumes(&dir);
    assert!(!dir.read("games.pgn").contains("xxx"));
}

#[test]
fn ctrl_c_ends_a_match_with_its_score_and_no_forfeit() {
    let keyboard = Keyboard::for_test("resuming::ctrl_c_ends_a_match_with_its_score_and_no_forfeit");
    let dir = TestDir::new();
    let running = keyboard.spawn(short_games(&dir, ENDLESS, "--pgn games.pgn").stdout(Stdio::piped()));
    wait_for_three_games(&dir);
    keyboard.press_ctrl_c(&running);
    let said = String::from_utf8(running.wait_with_output().unwrap().stdout).unwrap();
    assert_has(&said, &report(&mut dir.khanjar("score games.pgn")));
    assert_resumes(&dir);
}

#[test]
fn an_engine_that_ignores_its_input_ends_with_a_match_that_is_killed() {
    let dir = TestDir::new();
    // Its file is locked for as long as it lives.
    let deaf = format!("\"{KHANJAR}\" selfplay --minutes 2 --threads 1 --out a.games");
    let is_alive = || !dir.khanjar("selfplay --games 0 --out a.games").output().unwrap().status.success();
    let running = dir.engine_match([&deaf; 2], "--timeout 100").spawn().unwrap();
    wait_until(|| dir.path("a.games").metadata().is_ok_and(|file| file.len() > 0));
    let was_alive = is_alive();
    kill(running);
    assert!(was_alive);
    wait_until(|| !is_alive());
}

#[test]
fn the_games_and_the_log_may_go_to_a_device() {
    let device = if cfg!(windows) { "NUL" } else { "/dev/null" };
    assert_has(&report(&mut short_games(&TestDir::new(), 1, &format!("--pgn {device} --log {device}"))), "move limit");
}
