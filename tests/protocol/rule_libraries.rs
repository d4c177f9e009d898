//! Seeded random games, judged by the rule libraries of each game's own community.
//!
//! `KHANJAR_TEST_ROUNDS` multiplies the work.

use std::process::Command;

use crate::KHANJAR;

fn compare(game: &str) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/protocol/rule_libraries.py");
    let output = Command::new("python3").args([script, game, KHANJAR]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs cshogi"]
fn shogi_agrees_with_cshogi() {
    compare("shogi");
}

#[test]
#[ignore = "needs cshogi"]
fn tsume_agrees_with_cshogi() {
    compare("tsume");
}

#[test]
#[ignore = "needs cchess"]
fn xiangqi_agrees_with_cchess() {
    compare("xiangqi");
}

#[test]
#[ignore = "needs python-chess"]
fn crazyhouse_agrees_with_python_chess() {
    compare("crazyhouse");
}

#[test]
#[ignore = "needs python-chess"]
fn atomic_agrees_with_python_chess() {
    compare("atomic");
}
