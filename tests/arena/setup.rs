//! How an engine is found, and told its game and position.

use crate::scripted::FOOL;
use crate::{KHANJAR, TestDir, assert_has, error, report, report_and_warnings};

#[test]
fn the_start_of_any_game_but_chess_is_sent() {
    let dir = TestDir::new();
    let arguments = "--variant courier --games 1 --plies 0 --depth 1 --max-moves 1 --protocol 2:xboard --log log";
    report(&mut dir.engine_match([KHANJAR; 2], arguments));
    for command in ["position fen", "setboard"] {
        assert_has(&dir.read("log"), &format!("< {command} rnebmk1wbenr/1ppppp1pppp1/6f5/"));
    }
}

#[test]
fn an_xboard_engine_without_a_list_of_variants_plays_them_all() {
    let dir = TestDir::new();
    let engine = dir.xboard_engine("any", "echo resign");
    assert_has(
        &report(&mut dir.engine_match([&engine, KHANJAR], "--variant janus --games 2 --depth 1")),
        "2  resignation",
    );

    for (from, to, message) in [
        ("ping=1", "ping=1 variants=\"normal\"", "does not offer the variant janus"),
        ("quit)", "variant*) echo \"Illegal move: $line\";;\nquit)", "Illegal move: variant janus"),
    ] {
        dir.write("other", &dir.read("any").replace(from, to));
        assert_has(&error(&mut dir.engine_match(["sh other", KHANJAR], "--variant janus")), message);
    }
}

#[test]
fn an_engine_with_only_edit_gets_no_opening_that_it_would_misread() {
    let dir = TestDir::new();
    let engine = dir.xboard_engine("old", "echo resign");
    dir.write("old", &dir.read("old").replace("setboard=1", ""));
    let fit = "r3k2r/8/8/8/8/8/8/R2K3R b kq - 0 1";
    let unfit = "r3k2r/8/8/8/8/8/8/R3K2R w - -\nr3k2r/8/8/8/8/8/8/R3K2R w KQk -\n4k3/8/8/3pP3/8/8/8/4K3 w - d6";
    dir.write("mixed.epd", &format!("{unfit}\n{fit}"));
    let arguments = "--book mixed.epd --games 4 --depth 1 --pgn g.pgn";
    let [_, warnings] = report_and_warnings(&mut dir.engine_match([KHANJAR, &engine], arguments));
    assert_has(&warnings, "3 of 4 openings are left out: old has no 'setboard'");
    assert_eq!(dir.tags("g.pgn", "FEN"), [fit; 4]);

    dir.write("unfit.epd", unfit);
    assert_has(&error(&mut dir.engine_match([KHANJAR, &engine], "--book unfit.epd")), "no opening can be played");
}

#[test]
fn a_program_in_the_current_folder_hides_none_on_the_path() {
    let dir = TestDir::new();
    std::os::unix::fs::symlink(KHANJAR, dir.path("sh")).unwrap();
    let engine = dir.uci_engine("fool", FOOL);
    assert_has(&report(&mut dir.engine_match([&engine; 2], "--games 1 --plies 0 --depth 1")), "fool #1 against");
}

#[test]
fn no_escape_sequence_of_an_engine_reaches_the_terminal_or_the_log() {
    let dir = TestDir::new();
    let engine = dir.xboard_engine("loud", "echo 'move \x1bc'");
    dir.write("loud", &dir.read("loud").replace("myname=\"loud\"", "myname=\"lo\x1bud\" option=\"\x1bc -check 0\""));
    let [report, warnings] =
        report_and_warnings(&mut dir.engine_match([&engine, KHANJAR], "--games 1 --log log --pgn g.pgn"));
    assert_has(&warnings, "lo ud made an illegal move");
    let refusal = error(&mut dir.engine_match([&engine, KHANJAR], "--option Hash=1"));
    for text in [report, warnings, refusal, dir.read("log"), dir.read("g.pgn")] {
        assert!(!text.contains('\x1b'), "{text:?}");
    }
}
