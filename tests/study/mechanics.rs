//! Games with drops, walls, blasts and flips.

use crate::Sandbox;

const NOUGHTS: &str = "\
[noughts]
maxFile = c
maxRank = 3
immobile = p
startFen = 3/3/3[PPPPPpppp] w - - 0 1
pieceDrops = true
connectN = 3
";

#[test]
fn a_game_may_start_with_an_empty_board() {
    let sandbox = Sandbox::with(NOUGHTS);
    let summary = sandbox.study("--variant noughts --games 30 --nodes 10");
    assert!(summary.contains("one kind of piece") && summary.contains("P@b2"), "{summary}");
    let page = sandbox.read("study-noughts.html");
    assert!(page.contains("data-hands=\"White's hand: 4 P") && !page.contains("NaN") && !page.contains("pieces die<"));
}

#[test]
fn the_page_shows_the_walls_that_moves_place() {
    let sandbox = Sandbox::new();
    sandbox.study("--variant snailtrail --games 2 --nodes 2");
    let page = sandbox.read("study-snailtrail.html");
    assert!(page.contains("id=\"game0-wall\"") && page.contains("data-changes=\"0:wall "));
}
