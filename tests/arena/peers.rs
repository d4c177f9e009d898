//! Matches against other people's engines, and files that pass through XBoard.

use std::env;
use std::process::Command;

use crate::matches::move_texts;
use crate::{KHANJAR, TestDir, assert_has, report};

/// Both ways to castle, an en passant capture and a promotion to a Janus.
const SPECIAL_MOVES: &str =
    "[FEN \"r3k4r/1P1p5p/10/4P5/10/10/P8P/R3K4R b KQkq - 0 1\"]\n1... d5 2. exd6 Ki8 3. Kb1 j6 4. b8=J *";

/// Debian keeps these programs outside the path of most users.
fn with_games_on_path(command: &mut Command) -> &mut Command {
    command.env("PATH", format!("{}:/usr/games", env::var("PATH").unwrap()))
}

/// Games from the start and from a position with Black to move, none of which may be forfeited.
fn assert_plays_janus(engine: &str, name: &str, arguments: &str) {
    let dir = TestDir::new();
    // Fairy-Max has another letter for the Janus, and would make a queen without a word.
    dir.write("book.pgn", &SPECIAL_MOVES.replace("=J", if engine == "fairymax" { "=Q" } else { "=J" }));
    for (file, openings) in [("random.pgn", "--seed 1"), ("special.pgn", "--book book.pgn")] {
        let arguments = format!("--variant janus --games 2 --margin 10 --pgn {file} {openings} {arguments}");
        assert_has(&report(with_games_on_path(&mut dir.engine_match([KHANJAR, engine], &arguments))), name);
        assert_eq!(dir.tags(file, "Termination"), ["normal"; 2], "{}", dir.read(file));
    }
}

#[test]
#[ignore = "needs fairy-stockfish"]
fn fairy_stockfish_plays_janus_over_uci() {
    assert_plays_janus("fairy-stockfish", "against Fairy-Stockfish", "--nodes 2000 --option Hash=4");
}

#[test]
#[ignore = "needs fairymax"]
fn fairy_max_plays_janus_over_xboard() {
    assert_plays_janus("fairymax", "against Fairy-Max", "--tc 1+0.01 --option 2:Resign=false");
}

#[test]
#[ignore = "needs fairymax"]
fn fairy_max_plays_the_games_that_xboard_defines() {
    let dir = TestDir::new();
    for name in ["capablanca", "shatranj", "knightmate", "spartan", "berolina"] {
        let arguments = format!("--variant {name} --games 2 --depth 1 --max-moves 12 --seed 1 --pgn {name}.pgn");
        report(with_games_on_path(&mut dir.engine_match([KHANJAR, "fairymax"], &arguments)));
        assert_no_forfeit(&dir, &format!("{name}.pgn"), 2);
    }
}

/// Fairy-Max starts Courier Chess with every pawn at home, and has no `setboard`.
#[test]
#[ignore = "needs fairymax"]
fn fairy_max_plays_courier_from_our_start() {
    let dir = TestDir::new();
    dir.write("black.epd", "rnebmk1wbenr/1ppppp1pppp1/6f5/p5p4p/P5P4P/1P4F5/2PPPP1PPPP1/RNEBMK1WBENR b - -");
    for (file, openings) in [("random.pgn", "--seed 1"), ("black.pgn", "--book black.epd")] {
        let arguments = format!("--variant courier --games 2 --depth 2 --max-moves 30 --pgn {file} {openings}");
        report(with_games_on_path(&mut dir.engine_match([KHANJAR, "fairymax"], &arguments)));
        assert_no_forfeit(&dir, file, 2);
    }
}

#[test]
#[ignore = "needs fairymax"]
fn fairy_max_is_spared_an_opening_in_which_it_would_castle_without_the_right() {
    let dir = TestDir::new();
    let board = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R";
    dir.write("book.epd", &format!("{board} w - -\n{board} b KQkq -"));
    let arguments = "--book book.epd --games 4 --depth 4 --max-moves 20 --pgn games.pgn";
    report(with_games_on_path(&mut dir.engine_match([KHANJAR, "fairymax"], arguments)));
    assert_eq!(dir.tags("games.pgn", "FEN"), [&*format!("{board} b KQkq - 0 1"); 4]);
    assert_no_forfeit(&dir, "games.pgn", 4);
}

fn assert_no_forfeit(dir: &TestDir, file: &str, games: usize) {
    let is_regular = |termination: &&String| ["normal", "adjudication"].contains(&termination.as_str());
    assert_eq!(dir.tags(file, "Termination").iter().filter(is_regular).count(), games, "{}", dir.read(file));
}

/// XBoard takes our game as the opening of one of its own, and what it saves must begin with the same moves.
#[test]
#[ignore = "needs xboard, xvfb and fairymax"]
fn xboard_loads_our_janus_games_and_we_read_its_files() {
    for openings in ["--seed 1", "--book book.pgn"] {
        let dir = TestDir::new();
        dir.write("book.pgn", SPECIAL_MOVES);
        let short_game = "--variant janus --games 1 --depth 1 --max-moves 6";
        report(&mut dir.engine_match([KHANJAR; 2], &format!("{short_game} {openings} --name a\"b\\ --pgn ours.pgn")));

        let flags = "-mg 1 -tc 0:10 -xponder -xanimate -popupExitMessage false -saveSettingsOnExit false \
                     -soundProgram true -variant janus -fcp fairymax -scp fairymax -depth 1 -adjudicateDrawMoves 12 \
                     -lgf ours.pgn -sgf theirs.pgn";
        let mut xboard = Command::new("timeout");
        xboard.args(["60", "xvfb-run", "-a", "xboard"]).args(flags.split_whitespace()).current_dir(dir.path(""));
        // Fairy-Max takes `computer` for a move, and may crash.
        xboard.args(["-firstComputerString", "", "-secondComputerString", ""]);
        report(with_games_on_path(&mut xboard));

        report(
            &mut dir.engine_match([KHANJAR; 2], &format!("{short_game} --book theirs.pgn --plies 12 --pgn back.pgn")),
        );
        // No engine had to add a move.
        assert_has(&dir.read("back.pgn").replace('\n', " "), "{book} {move limit}");
        assert_eq!(move_texts(&dir, "back.pgn"), move_texts(&dir, "ours.pgn"));
    }
}
