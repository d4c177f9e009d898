//! Khanjar against itself.

use tempfile::TempDir;

use crate::{KHANJAR, TestDir, assert_has, error, report};

const SELF: [&str; 2] = [KHANJAR; 2];

/// The moves of each game of a file, without the comments and the move numbers that only follow from them.
pub fn move_texts(dir: &TestDir, file: &str) -> Vec<String> {
    let bare = |text: &str| {
        let outside_comments = text.split(['{', '}']).step_by(2);
        let words = outside_comments.flat_map(str::split_whitespace).enumerate();
        words
            .filter(|(at, word)| *at == 0 || !word.ends_with("..."))
            .map(|(_, word)| word)
            .collect::<Vec<_>>()
            .join(" ")
    };
    dir.read(file).split("\n\n").skip(1).step_by(2).map(bare).collect()
}

#[test]
fn every_game_is_played_between_the_protocols_and_its_file_is_read_back() {
    for variant in ["janus", "jchess", "sissastyle", "jetan", "maetakai", "chess"] {
        let dir = TestDir::new();
        let common = format!("--variant {variant} --games 4 --seed 1 --depth 2 --option Hash=1 --protocol 2:xboard");
        report(&mut dir.engine_match(SELF, &format!("{common} --concurrency 2 --pgn games.pgn")));
        assert_eq!(dir.tags("games.pgn", "Termination"), ["normal"; 4], "{}", dir.read("games.pgn"));

        // A book is replayed to its end, and only then found to hold a finished game.
        assert_has(&error(&mut dir.engine_match(SELF, &format!("{common} --book games.pgn"))), "already over");
    }
}

#[test]
fn a_file_of_variants_is_passed_on_over_both_protocols() {
    let dir = TestDir::new();
    let mine = "[mine:chess]\nmaxFile = z\nmaxRank = 12\n\
                startFen = 23k2/20pppppp/26/26/26/26/26/26/26/26/20PPPPPP/22NK2 w - - 0 1";
    dir.write("my variants.ini", mine);
    // No mate comes within two moves of this start, however the engine plays.
    let arguments = "--variant mine --games 2 --depth 1 --plies 0 --max-moves 2 --protocol 2:xboard";
    let mut command = dir.engine_match(SELF, arguments);
    assert_has(&report(command.args(["--variants", "my variants.ini"])), "2  move limit");
}

#[test]
fn every_limit_reaches_the_engines() {
    for (limit, over_uci, over_xboard) in [
        ("--tc 40/0.5+0.01", "go wtime 500 btime 500 winc 10 binc 10 movestogo 36", "level 40 0:01 0.01"),
        ("--movetime 0.02", "go movetime 20", "time 2"),
        ("--nodes 300", "go nodes 300", "nps 300"),
        ("--depth 2", "go depth 2", "sd 2"),
    ] {
        let dir = TestDir::new();
        let arguments = format!("{limit} --margin 30 --games 1 --max-moves 6 --protocol 2:xboard --log log");
        assert_has(&report(&mut dir.engine_match(SELF, &arguments)), "1  move limit");
        assert_has(&dir.read("log"), &format!("< {over_uci}\n"));
        assert_has(&dir.read("log"), &format!("< {over_xboard}\n"));
    }
}

#[test]
fn a_pair_shares_its_opening_and_runs_are_scored_together() {
    let dir = TestDir::new();
    for (seed, file) in [(1, "a.pgn"), (1, "again.pgn"), (2, "b.pgn")] {
        let arguments = format!("--games 4 --depth 1 --max-moves 4 --name 1:A --name 2:B --seed {seed} --pgn {file}");
        report(&mut dir.engine_match(SELF, &arguments));
    }
    assert_eq!(dir.tags("a.pgn", "White"), ["A", "B", "A", "B"]);
    let [games, again, others] = ["a.pgn", "again.pgn", "b.pgn"].map(|file| move_texts(&dir, file));
    assert!(games[0] == games[1] && games[1] != games[2] && games == again && games[0] != others[0]);

    assert_eq!(
        report(&mut dir.khanjar("score a.pgn b.pgn again.pgn --sprt 0 5")),
        "A against B at chess\n\
         Score    +0 =8 -0, 4 of 8 (50.0%)\n\
         Elo      +0.0 (95%: -296.6 to +296.6)\n\
         Pairs    0, 0, 4, 0, 0 with 0, ½, 1, 1½ and 2 points\n\
         SPRT     undecided between 0 and 5 (LLR -0.05, bounds ±2.94)\n\
         Endings\n      8  move limit  +0 =8 -0\n\
         Games left out for repeating the seed and round of another: 4\n"
    );
}

#[test]
fn openings_come_from_either_kind_of_book() {
    let dir = TestDir::new();
    dir.write("book.epd", "7k/r7/8/8/8/8/1r6/7K b - - id \"mate\";\n");
    let report_of = |arguments| report(&mut dir.engine_match(SELF, arguments));
    assert_has(
        &report_of("--games 2 --depth 3 --protocol 1:xboard --book book.epd --pgn a.pgn"),
        "checkmate  +1 =0 -1",
    );
    assert_eq!(move_texts(&dir, "a.pgn"), ["1... Ra1# 0-1"; 2]);

    dir.write("book.pgn", "1. f3 e5 2. g4 a6 *");
    report_of("--games 1 --depth 3 --book book.pgn --plies 3 --pgn b.pgn");
    assert_eq!(move_texts(&dir, "b.pgn"), ["1. f3 e5 2. g4 Qh4# 0-1"]);
}

#[test]
fn stakes_are_added_up_for_the_first_engine() {
    let dir = TestDir::new();
    dir.write("book.pgn", "[FEN \"q8c/10/10/10/10/10/f9/P9/10/8CQ w - - 0 1\"]\n1. Pxa4 *");
    let arguments = "--variant jetan --stakes --book book.pgn --max-moves 1 --depth 1 --games 3 --pgn games.pgn";
    assert_has(&report(&mut dir.engine_match(SELF, arguments)), "Stakes   +3\n");
    assert_eq!(dir.tags("games.pgn", "Stakes"), ["+3"; 3]);
}

#[test]
fn a_program_in_the_current_folder_is_found_by_its_bare_name() {
    let dir = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).map(TestDir).unwrap();
    for name in ["k.exe", "my k.exe"] {
        std::fs::hard_link(KHANJAR, dir.path(name)).unwrap();
    }
    dir.write("none.ini", "");
    let without_suffix = cfg!(windows).then_some(["k --variants none.ini", "my k"]);
    for engines in [["k.exe --variants none.ini", "my k.exe"]].into_iter().chain(without_suffix) {
        assert_has(&report(&mut dir.engine_match(engines, "--games 1 --depth 1 --max-moves 5")), "1  move limit");
    }
}

#[test]
fn a_list_of_files_of_variants_is_passed_on_over_both_protocols() {
    let dir = TestDir::new();
    dir.write("a.ini", "[slow:chess]\ndoubleStep = false");
    dir.write("b c.ini", "[mine:slow]\ncastling = false");
    let list = if cfg!(windows) { "a.ini;b c.ini" } else { "a.ini:b c.ini" };
    let mut command =
        dir.engine_match(SELF, "--variant mine --games 1 --depth 1 --plies 0 --max-moves 1 --protocol 2:xboard");
    assert_has(&report(command.args(["--variants", list])), "1  move limit");
}

#[test]
fn a_name_stays_text() {
    let dir = TestDir::new();
    let name = r#"a"] [Result "1-0\"#;
    let played = report(dir.engine_match(SELF, "--games 2 --max-moves 1 --pgn g.pgn").args(["--name", name]));
    assert_has(&played, &format!("{name} #1 against {name} #2"));
    assert_eq!(report(&mut dir.khanjar("score g.pgn")), played);
}

#[test]
fn bad_input_is_answered_with_its_cause() {
    let dir = TestDir::new();
    for (arguments, message) in [
        ("--engine third", "the engine 'third' cannot be started"),
        ("--tc 1,5", "as in 10+0.1"),
        ("--tc 1 --depth 2", "cannot be used with"),
        ("--sprt 5 0", "the lower one first"),
        ("--stakes", "whose pieces have prices"),
        ("--book missing.epd", "cannot read missing.epd"),
        ("--pgn missing/games.pgn", "games.pgn"),
        ("--option Hash", "as in Hash=64"),
        ("--option 2:Threads=0", "does not take '0' for Threads"),
    ] {
        assert_has(&error(&mut dir.engine_match(SELF, arguments)), message);
    }
    dir.write("empty.pgn", "");
    assert_has(&error(&mut dir.khanjar("score empty.pgn")), "no game to score");
}
