//! An engine that fails loses that game, with the reason on record, and the match goes on.

use crate::scripted::FOOL;
use crate::{KHANJAR, TestDir, assert_has, error, report};

type Engine = fn(&TestDir, &str, &str) -> String;

/// Two games in which the engine that does `action` loses each at its first move.
fn assert_forfeits(engine: Engine, action: &str, limit: &str, [reason, termination, details]: [&str; 3]) {
    let dir = TestDir::new();
    let engines = [engine(&dir, "faulty", action), dir.uci_engine("sound", FOOL)];
    let arguments = format!("--games 2 --plies 0 --pgn games.pgn {limit}");
    let report = report(&mut dir.engine_match([&engines[0], &engines[1]], &arguments));
    assert_has(&report, &format!("2  {reason}  +0 =0 -2"));
    assert_eq!(dir.tags("games.pgn", "Result"), ["0-1", "1-0"]);
    assert_eq!(dir.tags("games.pgn", "Termination"), [termination; 2]);
    assert_has(&dir.read("games.pgn"), details);
    dir.assert_no_engine_is_left();
}

#[test]
fn a_crash() {
    let record = ["crash", "abandoned", "{faulty crashed (exit status: 3), after saying 'out of (memory)'}"];
    assert_forfeits(TestDir::uci_engine, "echo 'out of {memory}'; exit 3", "--depth 1", record);
    assert_forfeits(TestDir::xboard_engine, "kill -9 $$", "--depth 1", ["crash", "abandoned", "SIGKILL"]);
}

#[test]
fn a_crash_that_leaves_a_child_holding_the_output() {
    let action = "sleep 600 & echo $! >> pids; exit 1";
    assert_forfeits(TestDir::uci_engine, action, "--depth 1", ["crash", "abandoned", "exit status: 1"]);
}

#[test]
fn a_hang() {
    let action = "trap '' TERM; sleep 600 & echo $! >> pids; wait";
    assert_forfeits(
        TestDir::uci_engine,
        action,
        "--tc 2",
        ["hang", "abandoned", "faulty did not answer within 3.000 s"],
    );
}

#[test]
fn a_hang_that_chatters_where_there_is_no_clock() {
    let action = "while echo 1 0 0 0 e2e4; do sleep 0.01; done";
    assert_forfeits(TestDir::xboard_engine, action, "--nodes 9 --timeout 3", ["hang", "abandoned", "within 3.000 s"]);
}

/// The second that is allowed for a late move must not be eaten by a busy machine, so the clock is all but empty.
#[test]
fn an_overstep() {
    let dir = TestDir::new();
    let engines = [dir.uci_engine("slow", &format!("sleep 0.02; {FOOL}")), dir.uci_engine("sound", FOOL)];
    let arguments = "--games 1 --plies 0 --tc 0.01 --pgn games.pgn";
    assert_has(&report(&mut dir.engine_match([&engines[0], &engines[1]], arguments)), "1  loss on time  +0 =0 -1");
    assert_eq!(dir.tags("games.pgn", "Termination"), ["time forfeit"]);
    assert_has(&dir.read("games.pgn"), "s and had 0.0100 s} 0-1");

    let arguments = "--games 1 --plies 0 --tc 0.01 --margin 30";
    assert_has(&report(&mut dir.engine_match([&engines[0], &engines[1]], arguments)), "1  checkmate");
}

#[test]
fn an_illegal_move() {
    let record = |details| ["illegal move", "rules infraction", details];
    assert_forfeits(TestDir::uci_engine, "echo bestmove a1a5", "--depth 1", record("'a1a5' is illegal"));
    assert_forfeits(TestDir::uci_engine, "echo 'bestmove (none)'", "--depth 1", record("'(none)' is no move"));
    assert_forfeits(TestDir::uci_engine, r"printf 'bestmove \377}\n'", "--depth 1", record("'\u{fffd})' is no move"));
    assert_forfeits(TestDir::xboard_engine, "echo move e4e5", "--depth 1", record("no piece on e4"));
}

#[test]
fn a_refusal_of_a_legal_move() {
    let record = ["legal move refused", "rules infraction", "Illegal move: f2f3"];
    assert_forfeits(TestDir::xboard_engine, "echo 'Illegal move: f2f3'", "--depth 1", record);
}

#[test]
fn a_draw_offer_is_ignored_and_a_resignation_is_not() {
    let action = "echo offer draw; echo resign";
    assert_forfeits(TestDir::xboard_engine, action, "--depth 1", ["resignation", "normal", "{resignation}"]);
}

#[test]
fn a_flood_from_an_engine_that_reads_nothing() {
    let dir = TestDir::new();
    let sound = dir.uci_engine("sound", FOOL);
    // Each feature is answered, which fills the engine's input.
    dir.write("deaf", "echo $$ >> pids; exec yes feature a=1 done=0");
    let arguments = "--protocol 1:xboard --games 1 --depth 1 --timeout 2";
    assert_has(&report(&mut dir.engine_match(["sh deaf", &sound], arguments)), "1  hang  +0 =0 -1");
    dir.write("vain", "echo $$ >> pids; exec yes id name vain");
    assert_has(&error(&mut dir.engine_match(["sh vain", &sound], "--protocol uci --timeout 1")), "did not answer");
    dir.assert_no_engine_is_left();
}

#[test]
fn an_engine_plays_on_after_its_fault() {
    let dir = TestDir::new();
    let once = dir.uci_engine("once", &format!("[ -e crashed ] || {{ : > crashed; exit; }}; {FOOL}"));
    report(&mut dir.engine_match([&once, &dir.uci_engine("sound", FOOL)], "--games 3 --plies 0 --depth 1 --pgn g.pgn"));
    assert_eq!(dir.tags("g.pgn", "Reason"), ["crash", "checkmate", "checkmate"]);
}

#[test]
fn an_engine_that_cannot_play_stops_the_match_before_it_starts() {
    let dir = TestDir::new();
    let uci = dir.uci_engine("u", FOOL);
    dir.write("u", &dir.read("u").replace("UCI_Variant", "Style"));
    for (engine, arguments, message) in [
        ("./missing", "", "the engine './missing' cannot be started"),
        ("sh -c exit", "", "answers neither UCI nor XBoard"),
        (&uci, "--variant janus", "does not offer the variant janus"),
        (&uci, "--option 1:Hash=1", "has no option 'Hash'"),
        (KHANJAR, "--option 1:EvalFile=typo.net", "cannot use typo.net"),
    ] {
        assert_has(&error(&mut dir.engine_match([engine, &uci], arguments)), message);
    }
}

#[test]
fn a_network_is_held_against_the_game_of_the_match() {
    let dir = TestDir::new();
    std::fs::write(dir.path("jetan.net"), include_bytes!("../../nets/jetan.net")).unwrap();
    let arguments = "--games 1 --depth 1 --max-moves 9 --option EvalFile=jetan.net";
    report(&mut dir.engine_match([KHANJAR; 2], &format!("{arguments} --variant jetan")));
    assert_has(&error(&mut dir.engine_match([KHANJAR; 2], arguments)), "made for jetan");
}

#[test]
fn an_engine_that_cannot_be_started_again_stops_the_match_and_loses_no_more() {
    let dir = TestDir::new();
    std::os::unix::fs::symlink("/bin/sh", dir.path("mysh")).unwrap();
    let engines = [format!("./my{}", dir.uci_engine("once", "rm mysh; exit")), dir.uci_engine("sound", FOOL)];
    let message = error(&mut dir.engine_match([&engines[0], &engines[1]], "--games 4 --plies 0 --depth 1 --pgn g.pgn"));
    assert_has(&message, "the engine './mysh once' cannot be started");
    assert_eq!(dir.tags("g.pgn", "Reason"), ["crash"]);
}
