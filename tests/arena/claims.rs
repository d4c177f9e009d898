//! Results that an engine claims, and flags that fall where the opponent cannot win.

use crate::scripted::FOOL;
use crate::{TestDir, assert_has, report};

/// The result and the reason of a game from `fen`, in which White is to move and is the engine that `white` makes.
fn outcome(white: impl Fn(&TestDir) -> String, fen: &str, flags: &str) -> String {
    let dir = TestDir::new();
    dir.write("book.epd", fen);
    let engines = [white(&dir), dir.uci_engine("sound", FOOL)];
    report(
        &mut dir.engine_match([&engines[0], &engines[1]], &format!("--book book.epd --games 1 --pgn g.pgn {flags}")),
    );
    format!("{} {}", dir.tags("g.pgn", "Result")[0], dir.tags("g.pgn", "Reason")[0])
}

#[test]
fn a_claim_ends_the_game_as_true_or_as_false() {
    let rooks = "r3k3/8/8/8/8/8/8/4K2R w - -";
    for (claim, fen, expected) in [
        ("1/2-1/2 {50-move rule}", &*format!("{rooks} 99 80"), "1/2-1/2 fifty-move rule"),
        ("1/2-1/2 {50-move rule}", &format!("{rooks} 98 80"), "0-1 false claim"),
        ("1/2-1/2{Draw}", "4k3/8/8/8/8/8/8/4K2R w - -", "1/2-1/2 draw claimed against insufficient material"),
        ("1-0 {White mates}", "4k3/8/4K3/8/8/8/8/7R w - -", "1-0 checkmate"),
        ("1-0 {White mates}", rooks, "0-1 false claim"),
        ("0-1 {White resigns}", rooks, "0-1 resignation"),
    ] {
        let white = |dir: &TestDir| dir.xboard_engine("claimant", &format!("echo '{claim}'"));
        assert_eq!(outcome(white, fen, "--tc 600"), expected, "{claim} in {fen}");
    }
}

#[test]
fn a_false_claim_after_a_move_loses_too() {
    let dir = TestDir::new();
    let hasty = dir.xboard_engine("hasty", "echo move f2f3; echo '1/2-1/2 {Draw by repetition}'");
    let arguments = "--games 1 --plies 0 --depth 1 --pgn g.pgn";
    assert_has(&report(&mut dir.engine_match([&hasty, &dir.uci_engine("sound", FOOL)], arguments)), "1  false claim");
    assert_eq!(dir.tags("g.pgn", "Termination"), ["rules infraction"]);
}

#[test]
fn a_flag_that_falls_against_a_side_that_cannot_win_draws() {
    let (draw, loss) = ("1/2-1/2 timeout against insufficient material", "0-1 loss on time");
    let slow = |dir: &TestDir| dir.uci_engine("slow", "sleep 0.02; echo bestmove a1b1");
    for (variant, board, expected) in [
        ("chess", "7k/8/8/8/8/8/7P/K7", draw),
        ("chess", "7k/7p/8/8/8/8/3Q4/K7", loss),
        ("chess", "6nk/8/8/8/8/8/3Q4/K7", draw),
        ("chess", "6nk/8/8/8/8/8/3R4/K7", loss),
        ("chess", "6bk/8/8/8/8/8/3RB3/K7", draw),
        ("chess", "6bk/8/8/8/8/8/3B4/K7", loss),
        ("chess", "6bk/8/8/8/8/8/3P4/K7", loss),
        ("janus", "9k/10/10/10/10/10/3R6/K9", draw),
        ("fischerandom", "7k/8/8/8/8/8/3R4/K7", draw),
        ("3check", "7k/8/8/8/8/8/3R4/K7", draw),
        ("3check", "6nk/8/8/8/8/8/3Q4/K7", loss),
        ("kingofthehill", "7k/8/8/8/8/8/3R4/K7", loss),
    ] {
        let flags = format!("--tc 0.01 --variant {variant}");
        assert_eq!(outcome(slow, &format!("{board} w - -"), &flags), expected, "{variant} {board}");
    }
    let silent = |dir: &TestDir| dir.uci_engine("silent", ":");
    assert_eq!(outcome(silent, "7k/8/8/8/8/8/7P/K7 w - -", "--tc 0.01"), draw);
}
