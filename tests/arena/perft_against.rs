//! `khanjar perft --against`, with a Khanjar that has other rules as the faulty engine.

use std::process::Command;

use crate::{KHANJAR, TestDir, assert_has, error, json, report};

fn against(dir: &TestDir, rule: &str, flags: &str) -> Command {
    dir.write("faulty.ini", &format!("[nocastle:nocastle]\n{rule}"));
    let mut command = dir.khanjar(&format!("perft --variant nocastle {flags}"));
    command.args(["--against", &format!("\"{KHANJAR}\" --variants faulty.ini")]);
    command
}

#[test]
fn the_descent_ends_where_the_moves_differ() {
    let dir = TestDir::new();
    assert_eq!(report(&mut against(&dir, "", "")), "Both count 8902 at depth 3 in 1 position\n");

    let mut command = against(&dir, "enPassantRegion = -", "3");
    let figures = json(command.args(["--moves", "e2e4 a7a6"]));
    let difference = &figures["difference"];
    assert_eq!(difference["moves"], serde_json::json!(["e2e4", "a7a6", "e4e5", "d7d5"]));
    assert!(difference["missing"][0] == "e5d6" && difference["extra"][0].is_null(), "{figures}");
    assert_eq!(figures["nodes"].as_u64(), figures["other_nodes"].as_u64().map(|nodes| nodes + 2));
}

#[test]
fn random_positions_find_a_fault_that_is_far_from_the_start() {
    let dir = TestDir::new();
    let fault = "promotionPieceTypes = nbq";
    assert_has(&report(&mut against(&dir, fault, "2")), "Both count 400");
    assert_has(&report(&mut against(&dir, "", "--random 20 1")), "in 20 positions");
    let output = against(&dir, fault, "--random 2000 2").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let missing = text.lines().find_map(|line| line.strip_prefix("Missing in the other engine: ")).unwrap();
    assert!(missing.split(' ').all(|mv| mv.ends_with('r')) && output.status.code() == Some(1), "{text}");
    assert_has(&text, "Extra in the other engine: none");
}

#[test]
fn an_engine_that_cannot_take_part_is_named() {
    let dir = TestDir::new();
    assert_has(&error(&mut dir.khanjar("perft --against no-such-program")), "'no-such-program' cannot be started");
    assert_has(&error(&mut against(&dir, "", "0")), "depth of 1 or more");
    assert_has(&error(&mut dir.khanjar("perft --random 5 2")), "--against");
}

#[cfg(unix)]
#[test]
fn moves_that_the_rules_lack_or_that_come_twice_are_extra() {
    let dir = TestDir::new();
    let lines = "a1a2 a1a2 a1b1 a1c1".split(' ').map(|mv| format!("echo {mv}: 1; ")).collect::<String>();
    let engine = dir.uci_engine("counter", &format!("{lines}echo Nodes searched: 4"));
    let figures = json(dir.khanjar("perft 1").args(["--fen", "k7/8/8/8/8/8/8/K7 w", "--against", &engine]));
    assert_eq!(
        ["missing", "extra"].map(|key| figures["difference"][key].to_string()),
        [r#"["a1b2"]"#, r#"["a1a2","a1c1"]"#]
    );
    let searcher = dir.uci_engine("searcher", "echo bestmove e2e4");
    assert_has(&error(dir.khanjar("perft --against").arg(searcher)), "does not know 'go perft'");
}
