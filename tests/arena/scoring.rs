//! `khanjar score` on the files of other programs.

use crate::{TestDir, assert_has, error, report_and_warnings};

fn game(white: &str, black: &str, tags: &str, moves: &str) -> String {
    format!("[Event \"e\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n{tags}\n\n{moves}\n\n")
}

fn score(text: &str, flags: &str) -> [String; 2] {
    let dir = TestDir::new();
    dir.write("games.pgn", text);
    report_and_warnings(&mut dir.khanjar(&format!("score games.pgn {flags}")))
}

#[test]
fn games_in_the_order_of_their_ends_pair_by_round() {
    let [report, warnings] = score(include_str!("../data/rounds.pgn"), "");
    assert_has(&report, "Elo      +0.0");
    assert_has(&report, "Pairs    0, 0, 2, 0, 0 ");
    assert_eq!(warnings, "");
}

#[test]
fn a_short_sweep_does_not_decide_the_sprt() {
    let pair = game("A", "B", "", "1-0") + &game("B", "A", "", "0-1");
    assert_has(&score(&pair.repeat(21), "--sprt 0 5")[0], "undecided between 0 and 5 (LLR +0.30,");
}

#[test]
fn a_game_that_contradicts_its_result_earns_a_warning() {
    for (tag, moves, points, warning) in [
        ("1-0", "1. e4 0-1", "+0 =0 -1", "the Result tag says '1-0', and the moves end in 0-1; it is taken as 0-1"),
        ("1-0", "1. e4 *", "+1 =0 -0", "the Result tag says '1-0', and the moves end in *; it is taken as 1-0"),
        (
            "1-0",
            "1. f3 e5 2. g4 Qh4# 1-0",
            "+1 =0 -0",
            "the last move is checkmate, which gives 0-1; it is taken as 1-0",
        ),
    ] {
        let [report, warnings] = score(&game("A", "B", &format!("[Result \"{tag}\"]"), moves), "");
        assert_has(&report, points);
        assert_eq!(warnings, format!("warning: games.pgn: line 1: {warning}\n"));
    }
    for (tag, moves) in [("0-1", "1. f3 e5 2. g4 Qh4#0-1"), ("½–½", "1. e4 0.5-0.5"), ("1-0", "1. e4")] {
        assert_eq!(score(&game("A", "B", &format!("[Result \"{tag}\"]"), moves), "")[1], "", "{moves}");
    }
}

#[test]
fn two_spellings_of_a_variant_are_one_game() {
    let games = game("A", "B", "[Variant \"Chess960\"]", "1-0") + &game("B", "A", "[Variant \"fischerandom\"]", "1-0");
    assert_has(&score(&games, "")[0], "A against B at fischerandom\n");
}

#[test]
fn no_escape_sequence_of_a_file_reaches_the_terminal() {
    let is_text = |text: &str| text.chars().all(|letter| letter == '\n' || !letter.is_control());
    let escape = "\x1b[2J\u{9b}\x07";
    let tags = format!("[Reason \"r{escape}\"]\n[Variant \"v{escape}\"]\n[Result \"{escape}?\"]");
    let first = game(&format!("A{escape}"), "B", &tags, "1-0");
    let [report, warnings] = score(&first, "");
    assert_has(&report, "1  r [2J");
    assert!(is_text(&report) && is_text(&warnings) && !warnings.is_empty(), "{report:?} {warnings:?}");

    let dir = TestDir::new();
    dir.write("players.pgn", &(first + &game(escape, "C", "[Variant \"janus\"]", "1-0")));
    dir.write("move.pgn", "1. e4 \x1bc *");
    dir.write("fen.epd", "8/8/8/8/8/8/8/\x1bc w - -; D1 1");
    let book = |name| format!("match --engine a --engine b --book {name}");
    for arguments in ["score players.pgn", &book("move.pgn"), &book("fen.epd"), "perft --suite fen.epd", "score \x1bc"]
    {
        let message = error(&mut dir.khanjar(arguments));
        assert!(is_text(&message), "{message:?}");
    }
}
