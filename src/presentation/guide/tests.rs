use khanjar_rules::Variant;
use khanjar_rules::notation::{fen, san};

use super::*;
use crate::variants::Catalogue;

fn variant(name: &str) -> Variant {
    Catalogue::shipped().find(name).unwrap()
}

/// Tries each move in a position, or at the start, and looks for the words in the reason.
fn assert_reasons(name: &str, position: Option<&str>, cases: &[(&str, &str)]) {
    let variant = variant(name);
    let position = fen::parse(&variant, position.unwrap_or(&variant.description().start_fen)).unwrap();
    for (text, words) in cases {
        let reason = san::parse(&position, text).unwrap_err().to_string();
        assert!(reason.contains(words), "{reason}");
    }
}

#[test]
fn a_move_of_chess_is_refused_with_its_reason() {
    let at_the_start = [
        ("a1a2", "White's own Pawn stands on a2"),
        ("a1a4", "the Rook on a1 is blocked on its way to a4"),
        ("b1b3", "the Knight on b1 has no such move (it leaps"),
        ("Ra4", "the Rook on a1 is blocked"),
        ("Nb4", "no Knight of White has such a move (it leaps"),
        ("e2d3", "only to capture"),
        ("e2e2", "ends where it begins"),
        ("e2e4q", "written e2e4"),
        ("e1g1", "castling needs f1 empty"),
    ];
    assert_reasons("chess", None, &at_the_start);
    let pinned = [
        ("d2f3", "leave White in check"),
        ("e4e5", "cannot capture with that move"),
        ("e1g1", "across or onto an attacked square"),
        ("e1c1", "no right to castle to c1"),
        ("a1f1", "blocked"),
    ];
    assert_reasons("chess", Some("4kr2/8/8/b3p3/4P3/8/3N4/R3K2R w K - 0 1"), &pinned);
    assert_reasons("chess", Some("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1"), &[("e1g1", "out of check")]);
    assert_reasons("chess", Some("4k2r/8/8/8/8/8/8/4K3 b k - 0 1"), &[("e8c8", "Black has no right to castle")]);
}

#[test]
fn a_piece_of_several_paths_is_blocked_only_on_all_of_them() {
    let position = "9k/10/10/10/10/10/10/10/PP8/WP7K w - - 0 1";
    assert_reasons("sissastyle", Some(position), &[("a1a3", "blocked"), ("a1a4", "no such move")]);
}

#[test]
fn the_princess_is_told_her_rules() {
    let cases =
        [("a2a3", "may not move to a threatened square"), ("a2a4", "never captures"), ("a2h5", "spent her escape")];
    assert_reasons("jetan", Some("9q/9c/10/10/10/10/d9/10/Q9/9C w - - 0 1"), &cases);
    assert_reasons("jetan", Some("9q/9c/10/10/10/10/d9/10/Q9/9C w Q - 0 1"), &[("a2j7", "threatened square")]);
    assert_reasons("jetan", None, &[("e1e4", "the Chief on e1 is blocked"), ("c2c1", "own Dwar")]);
}

#[test]
fn maetakai_tells_why_a_kill_or_a_command_fails() {
    let position =
        "*****e*****/****3****/***5***/**3j3**/*3j5*/4LT1m3/*4sA3*/**4J2**/***5***/****m1s****/*****E***** w - - 0 1";
    let cases = [
        ("f1e2", "last resort"),
        ("f1g2", "cannot kill a shield"),
        ("f1e1", "e1 is not on the board"),
        ("g4j4", "j4 is not on the board"),
        ("g4d4", "must step before he commands again"),
        ("g4f5", "written g4f5,f5g4"),
        ("g5h6", "written g5h6,h6g5"),
        ("g5g7,g7g5", "no enemy on g7"),
        ("e6e7,e7e6", "cannot take the Janshi"),
        ("f6f8", "cannot take the Janshi"),
        ("f6f5", "cannot capture with that move"),
    ];
    assert_reasons("maetakai", Some(position), &cases);
}

#[test]
fn the_reach_of_a_piece_is_that_of_the_rules() {
    // The counts of squares to move to, to attack, and for both.
    for (name, symbol, expected) in [
        ("chess", "P", [1, 2, 0]),
        ("chess", "K", [0, 0, 8]),
        ("chess", "Q", [0, 0, 27]),
        ("jchess", "J", [0, 0, 8]),
        ("sissastyle", "S", [0, 0, 34]),
        ("clobber", "P", [0, 4, 0]),
        ("grasshopper", "G", [0, 0, 0]),
        ("jesonmor", "N", [0, 0, 8]),
        ("losers", "K", [0, 0, 8]),
        ("amazons", "Q", [35, 0, 0]),
        ("ataxx", "P", [16, 0, 0]),
        ("shogi", "S", [0, 0, 5]),
        ("atomic", "K", [8, 0, 0]),
        ("duck", "N", [0, 0, 8]),
        ("jetan", "C", [0, 0, 48]),
        ("jetan", "Q", [48, 0, 0]),
        ("maetakai", "A", [4, 4, 4]),
        ("maetakai", "E", [4, 0, 0]),
        ("maetakai", "L", [4, 16, 0]),
        ("maetakai", "M", [4, 4, 0]),
        ("maetakai", "T", [4, 0, 16]),
    ] {
        let variant = variant(name);
        let reach = Reach::of(&variant, variant.description().piece_of_symbol(symbol).unwrap().kind());
        let count = |wanted| reach.squares.iter().filter(|&&(_, found)| found == wanted).count();
        assert_eq!([Use::Move, Use::Attack, Use::MoveOrAttack].map(count), expected, "{symbol} of {name}");
    }
}

#[test]
fn every_built_in_piece_is_explained() {
    for variant in Variant::built_in().iter().map(|built_in| variant(built_in.name())) {
        let game = variant.description();
        assert!(game.pieces.iter().all(|piece| Guide::of(game).explanation(piece).is_some()), "{}", game.name);
    }
}
