//! Matches between engines, with XBoard as referee.

use std::collections::HashSet;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::{Running, Screen, program};
use crate::KHANJAR;

/// The flags that the manual gives for games without a king.
const WITHOUT_KINGS: &str = "-checkMates false -ruleMoves 0";
/// XBoard leaves a game unfinished at move 500, which about one in 300 of Jetan's reaches.
const MOVE_LIMIT: &str = "-adjudicateDrawMoves 490";
const LONGEST_MATCH: Duration = Duration::from_secs(600);

/// The moves of each game of a match, which ends with no forfeit. A depth limits the games, so no load can lose one.
fn play(variant: &str, opponent: &str, games: usize, flags: &str) -> Vec<String> {
    play_on(&Screen::new(), variant, opponent, games, flags)
}

/// The same, which leaves the games in `games.pgn`.
fn play_on(screen: &Screen, variant: &str, opponent: &str, games: usize, flags: &str) -> Vec<String> {
    let flags =
        format!("{MOVE_LIMIT} {flags} -mg {games} -tc 10 -inc 0 -matchPause 50 -popupExitMessage false -sgf games.pgn");
    let mut command = screen.xboard(variant, &flags);
    command.args(["-scp", &format!("\"{opponent}\""), "-pgnExtendedInfo", "false"]);
    if opponent != KHANJAR {
        // Fairy-Max takes `computer` for a move, and may crash.
        command.args(["-secondComputerString", ""]);
    }
    let (mut xboard, start) = (Running(command.spawn().unwrap()), Instant::now());
    while xboard.0.try_wait().unwrap().is_none() {
        assert!(start.elapsed() < LONGEST_MATCH, "the match of {variant} does not end");
        thread::sleep(Duration::from_millis(100));
    }

    let pgn = fs::read_to_string(screen.home.path().join("games.pgn")).unwrap();
    for game in pgn.split("[Event ") {
        let faults = ["Forfeit", "False", "on time", "exited", "[Result \"*\"]"];
        assert!(!faults.iter().any(|fault| game.contains(fault)), "{game}");
    }
    let moves: Vec<_> =
        pgn.split("[Event ").skip(1).map(|game| game.split_once("\n1. ").unwrap().1.to_owned()).collect();
    assert_eq!(moves.len(), games, "{pgn}");
    moves
}

/// Each game has one of these ends, except that half of them may reach the move limit.
fn assert_ends(games: &[String], ends: &[&str]) {
    let finished: Vec<_> = games.iter().filter(|game| !game.contains("adjudication: long game")).collect();
    assert!(2 * finished.len() >= games.len(), "only {} of {} games end", finished.len(), games.len());
    for game in finished {
        assert!(ends.iter().any(|end| game.contains(end)), "{game}");
    }
}

#[test]
#[ignore = "needs xboard, xvfb and fairymax"]
fn janus_is_played_against_fairymax() {
    play("janus", program("fairymax").to_str().unwrap(), 2, "-depth 3");
}

#[test]
#[ignore = "needs xboard and xvfb"]
fn the_games_with_kings_need_no_flags() {
    for variant in ["jchess", "sissastyle", "normal"] {
        play(variant, KHANJAR, 2, "-depth 3");
    }
}

#[test]
#[ignore = "needs xboard and xvfb"]
fn jetan_ends_by_its_own_rules() {
    let games = play("jetan", KHANJAR, 4, &format!("{WITHOUT_KINGS} -depth 3"));
    assert_ends(&games, &["Princess is taken", "Chief takes Chief", "{Draw "]);
}

#[test]
#[ignore = "needs xboard and xvfb"]
fn twenty_games_of_maetakai_differ_and_end_by_its_own_rules() {
    let games = play("maetakai", KHANJAR, 20, &format!("{WITHOUT_KINGS} -depth 2"));
    assert_ends(&games, &[" is killed}", "{Draw "]);
    assert!(games.iter().collect::<HashSet<_>>().len() >= 18);
}

#[test]
#[ignore = "needs xboard and xvfb"]
fn configured_games_are_played_too() {
    for variant in ["rifle", "cylinderchess", "fischerandom"] {
        play(variant, KHANJAR, 2, &format!("{WITHOUT_KINGS} -depth 2"));
    }
}

/// XBoard's own, and one or two for each game that it may take as a parent.
#[test]
#[ignore = "needs xboard and xvfb"]
fn games_with_hands_and_the_regional_games_are_played_and_read_back() {
    let own = ["crazyhouse", "shogi", "xiangqi", "atomic", "makruk", "asean", "seirawan"];
    for variant in own.into_iter().chain(["capahouse", "dragon", "torishogi", "dobutsu", "cambodian"]) {
        let screen = Screen::new();
        let game = &play_on(&screen, variant, KHANJAR, 1, "-ruleMoves 0 -adjudicateDrawMoves 80 -depth 2")[0];
        // As a book, which takes no finished game. A draw by repetition may be agreed a move or two late.
        let plies = game.split('{').next().unwrap().split_whitespace().filter(|word| !word.ends_with('.')).count();
        let book = format!("--variant {variant} --book games.pgn --plies {}", plies.saturating_sub(3));
        let mut command = Command::new(KHANJAR);
        command.args(format!("match {book} --games 1 --depth 1 --max-moves 1").split(' '));
        let output = command.args(["--engine", KHANJAR].repeat(2)).current_dir(screen.home.path()).output().unwrap();
        assert!(output.status.success(), "{}{game}", String::from_utf8_lossy(&output.stderr));
    }
}
