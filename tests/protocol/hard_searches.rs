//! Searches whose single steps are slow or many.

use crate::after;
use crate::client::Client;

fn engine_with(ini: &str) -> Client {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), ini).unwrap();
    let mut engine = Client::start(&["--variants", file.path().to_str().unwrap()]);
    engine.ask("uci\nsetoption name UCI_Variant value crowd\nposition startpos");
    engine
}

/// A square board whose first `rows` of each side are full of one piece.
fn crowd(side: usize, rows: usize, betza: &str) -> String {
    let mut ranks = vec![format!("{}k{}", "h".repeat(side / 2), "h".repeat(side / 2 - 1))];
    ranks.resize(rows, "h".repeat(side));
    let white: Vec<_> = ranks.iter().rev().map(|rank| rank.to_uppercase()).collect();
    ranks.resize(side - rows, side.to_string());
    let board = [ranks, white].concat().join("/");
    format!("[crowd:chess]\nmaxFile = {side}\nmaxRank = {side}\ncustomPiece1 = h:{betza}\nstartFen = {board} w - - 0 1")
}

#[test]
fn an_iteration_ends_though_every_piece_can_capture() {
    let mut engine = engine_with(&crowd(12, 3, "Q"));
    engine.send("go depth 1 nodes 500000");
    let lines = engine.until("bestmove");
    let last = after(&lines, "info depth ").pop().unwrap();
    let nodes: u64 = last.split(' ').skip_while(|&word| word != "nodes").nth(1).unwrap().parse().unwrap();
    assert!(last.starts_with("1 ") && nodes < 500_000, "{lines:?}");
}

#[test]
fn a_long_iteration_is_not_silent() {
    let mut engine = engine_with(&crowd(20, 2, "RasR"));
    engine.send("go infinite");
    let mut lines = std::iter::repeat_with(|| engine.until("info depth").pop().unwrap()).take(8);
    assert!(lines.any(|line| line.contains(" nodes ") && !line.contains(" score ")));
    engine.send("stop");
    assert!(!engine.until("bestmove").pop().unwrap().contains("(none)"));
}
