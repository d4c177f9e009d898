//! The rules that perft counts do not show: endings, the fields of a FEN, and the spelling of moves.

use khanjar::{Game, Limit, Searcher};

use super::child;

const KNIGHTS_OUT_AND_BACK: &str = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn games_end_by_their_own_rules() {
    #[rustfmt::skip]
    let cases = [
        ("3check", "", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "a1a8", "1-0"),
        ("3check", "", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +1+0", "a1a8", "*"),
        ("kingofthehill", "", "4k3/8/8/8/8/4K3/8/8 w", "e3e4", "1-0"),
        ("racingkings", "", "8/k6K/8/8/8/8/8/8 w", "h7h8", "*"),
        ("racingkings", "", "8/k6K/8/8/8/8/8/8 w", "h7h8 a7a8", "1/2-1/2"),
        ("racingkings", "", "8/7K/k7/8/8/8/8/8 w", "h7h8", "1-0"),
        ("shatranj", "", "4k3/8/8/8/8/8/n7/R3K3 w", "a1a2 e8e7", "1-0"),
        ("shatranj", "", "8/8/8/8/8/1k6/n7/R3K3 w", "a1a2 b3a2", "1/2-1/2"),
        ("antichess", "", "8/8/8/8/8/8/r7/R7 w", "a1a2", "0-1"),
        ("suicide", "", "8/8/8/7p/7p/7P/8/8 w", "", "1-0"),
        ("misere", "", "k7/8/1K6/8/8/8/8/7R w", "h1h8", "0-1"),
        ("coregal", "", "qr5k/pp6/8/3N4/8/8/8/4K3 w", "d5c7", "1-0"),
        ("spartan", "", "k6k/hh4hh/8/8/8/8/8/3RK3 w", "d1d8", "1-0"),
        ("chess", "flagRegionWhite = *8\nflagPieceSafe = true", "7r/k7/8/8/8/8/8/4K1R1 w", "g1g8", "*"),
        ("chess", "flagRegionWhite = *8\nflagPieceSafe = true", "8/k7/8/8/8/8/8/4K1R1 w", "g1g8", "1-0"),
        ("chess", "pass = true", START, "e1e1 e8e8", "1/2-1/2"),
        ("chess", "nMoveRule = 2", START, "g1f3 g8f6 f3g1 f6g8", "1/2-1/2"),
        ("chess", "nFoldValue = loss", START, KNIGHTS_OUT_AND_BACK, "0-1"),
        ("chess", "nFoldRule = 0", START, KNIGHTS_OUT_AND_BACK, "*"),
        ("chess", "perpetualCheckIllegal = true\nnFoldRule = 2", "k7/8/8/8/8/8/8/1R2K3 w", "b1a1 a8b8 a1b1 b8a8", "0-1"),
        ("capablanca", "", "k9/10/10/10/10/10/10/KN8 w", "", "1/2-1/2"),
        // One lone piece can mate here. Fairy-Stockfish calls the first and the last position dead.
        ("knightmate", "", "8/8/8/8/3K4/8/8/k1B5 w", "c1b2", "1-0"),
        ("gustav3", "", "10/*8*/*8*/*8*/*2N5*/*8*/*1K6*/k9 w", "d4b3", "1-0"),
        ("chess", "aiwok = a", "k7/8/1K6/8/8/8/8/7A w", "h1h8", "1-0"),
    ];
    for (parent, keys, fen, moves, expected) in cases {
        let result = child(parent, keys, fen, moves).ending().map_or("*", |ending| ending.result());
        assert_eq!(result, expected, "{parent} {keys} {fen} {moves}");
    }
}

#[test]
fn material_with_which_nobody_can_win_ends_the_game() {
    for (variant, fen, is_dead) in [
        ("antichess", "8/8/8/3b4/8/8/8/2B5 w", true),
        ("giveaway", "b1b5/8/8/3b4/8/8/8/B1B1B1B1 w", true),
        ("suicide", "8/8/8/3b4/8/8/8/2B5 b", true),
        ("antichess", "8/8/8/4b3/8/8/8/2B5 w", false),
        ("antichess", "8/8/8/3n4/8/8/8/2N5 w", false),
        ("antichess", "8/8/8/3b4/8/8/P7/2B5 w", false),
        ("spartan", "4k3/8/8/8/8/8/8/4K3 w", true),
        ("spartan", "4k3/8/8/8/8/8/8/4KN2 w", true),
        ("spartan", "4k3/8/8/8/8/8/8/4K2R w", false),
        ("nightrider", "4k3/8/8/8/8/8/8/4KN2 w", true),
        ("3check", "4k3/8/8/8/8/8/8/4KN2 w", false),
        ("kingofthehill", "4k3/8/8/8/8/8/8/4K3 w", false),
        ("codrus", "4k3/8/8/8/8/8/8/4K3 w", false),
    ] {
        let reason = Game::from_fen(variant, fen).unwrap().ending().map(|ending| ending.reason().to_owned());
        assert_eq!(reason.as_deref(), is_dead.then_some("insufficient material"), "{variant} {fen}");
    }
}

#[test]
fn a_rule_that_speaks_of_a_king_holds_for_a_pseudo_royal_piece() {
    let game = |keys: &str, fen: &str, moves: &str| {
        let commoner =
            "king = -\ncommoner = k\nextinctionValue = loss\nextinctionPieceTypes = k\nextinctionPseudoRoyal = true";
        child("chess", &format!("{commoner}\n{keys}"), fen, moves)
    };
    let result = |game: Game| game.ending().map_or("*", |ending| ending.result());
    let allows = |game: Game, mv: &str| game.legal_moves().contains(&mv.to_owned());
    let rook = "4k3/8/8/8/8/8/8/R2K4 w";
    assert!(game("checkCounting = true", &format!("{rook} - - 3+3 0 1"), "a1a8").fen().contains(" 2+3 "));
    assert!(allows(game("", rook, ""), "a1a8") && !allows(game("checking = false", rook, ""), "a1a8"));
    assert!(allows(game("", rook, ""), "d1e1") && !allows(game("flyingGeneral = true", rook, ""), "d1e1"));
    let race = "flagPiece = k\nflagRegion = *8\nflagMove = true";
    assert_eq!(result(game(race, "8/k6K/8/8/8/8/8/8 w", "h7h8 a7a8")), "1/2-1/2");

    // The last one is left attacked by a FEN, promotes, or falls together with the last but one.
    assert_eq!(result(game("", "R3k3/7p/8/8/8/8/8/3K4 w", "a8e8")), "1-0");
    assert_eq!(result(game("promotedPieceType = k:q", "8/K6p/7k/8/8/8/8/8 w", "a7a8+")), "0-1");
    assert_eq!(result(game("customPiece1 = l:cafK", "k7/k6p/L7/8/8/8/8/3K4 w", "a6a7,a7a8")), "1-0");
}

#[test]
fn moves_and_fens_say_what_happened() {
    #[rustfmt::skip]
    let cases = [
        // A piece that has run along a diagonal is named after the square that it passed.
        ("berolina", "", "4k3/8/8/8/3p4/8/2P5/4K3 w", "c2e4", "4k3/8/8/8/3pP3/8/8/4K3 b - d3e4 0 1"),
        ("berolina", "", "4k3/8/8/8/3pP3/8/8/4K3 b - d3e4 0 1", "d4d3", "4k3/8/8/8/8/3p4/8/4K3 w - - 0 2"),
        ("chess", "tripleStepRegionWhite = *2", "4k3/8/8/3p4/3p4/8/4P3/4K3 w", "e2e5", "4k3/8/8/3pP3/3p4/8/8/4K3 b - e3e4 0 1"),
        ("chess", "tripleStepRegionWhite = *2", "4k3/8/8/4P3/3p4/8/8/4K3 b - e3", "d4e3", "4k3/8/8/8/8/4p3/8/4K3 w - - 0 2"),
        ("chess", "enPassantTypes = -", "4k3/8/8/8/3p4/8/4P3/4K3 w", "e2e4", "4k3/8/8/8/3pP3/8/8/4K3 b - - 0 1"),
        ("chess", "promotedPieceType = r:q", "8/7k/8/8/8/8/8/R2+RKQ~2 w", "a1a8+", "Q7/7k/8/8/8/8/8/3QKQ2 b - - 0 1"),
        ("crazyhouse", "promotionPieceTypes = -\npromotedPieceType = p:q\npromotionRegionBlack = *3", "4k3/8/8/8/3p4/8/4P3/4K3[] w", "e2e4 d4e3", "4k3/8/8/8/8/4p3/8/4K3[p] w - - 0 2"),
        // A king that could step to its castling square castles onto the rook.
        ("chess", "castlingKingsideFile = f", "k7/8/8/8/8/8/8/4K2R w K", "e1h1", "k7/8/8/8/8/8/8/4RK2 b - - 1 1"),
        ("chess", "", "k7/8/8/8/8/8/8/4K1RR w G", "", "k7/8/8/8/8/8/8/4K1RR w G - 0 1"),
        ("chess", "customPiece1 = p:fmWfceFifmnD", START, "e2e4 a7a6 e4e5 d7d5 e5d6", "rnbqkbnr/1pp1pppp/p2P4/8/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 3"),
        ("chess", "knight = n", "7k/P7/8/8/8/8/8/4K3 w", "a7a8n", "N6k/8/8/8/8/8/8/4K3 b - - 0 1"),
        ("rifle", "", "r3k3/8/8/8/8/8/8/R3K3 w Qq", "a1a8,a8a1", "4k3/8/8/8/8/8/8/R3K3 b - - 0 1"),
    ];
    for (parent, keys, fen, moves, expected) in cases {
        assert_eq!(child(parent, keys, fen, moves).fen(), expected, "{parent} {keys} {fen} {moves}");
    }
}

#[test]
fn the_search_plays_for_each_games_goal() {
    for (variant, fen, mate_in) in [
        ("kingofthehill", "4k3/8/8/8/8/8/4K3/8 w", 2),
        ("3check", "4k3/8/8/8/8/8/8/Q3K3 w - - 2+3 0 1", 2),
        ("antichess", "7r/8/8/8/8/8/8/R7 w", 1),
        ("breakthrough", "7p/8/P7/8/8/8/8/8 w", 2),
    ] {
        let analysis = Searcher::new().search(&Game::from_fen(variant, fen).unwrap(), Limit::Depth(6));
        assert_eq!(analysis.mate_in, Some(mate_in), "{variant}");
    }
}

#[test]
fn pieces_are_valued_by_their_moves_unless_the_file_says() {
    let values = |keys: &str, fen: &str| {
        ["F", "N", "R", "RN", "QN", "N\npieceValueMg = x:2700"]
            .map(|rest| child("chess", &format!("{keys}customPiece1 = x:{rest}"), fen, "").evaluate())
    };
    let estimates @ [_, knight, rook, .., given] =
        values("evalFile = hand-made\n", "4k3/pppppppp/8/8/8/8/PPPPPPPP/1X2K3 w");
    assert!(estimates[..5].is_sorted() && (230..370).contains(&knight) && (430..600).contains(&rook), "{estimates:?}");
    assert!((900..1100).contains(&given), "{estimates:?}");
    // To a network all won positions look alike, so here the piece takes the place of a rook.
    let by_network = values("", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/XNBQKBNR w");
    assert!(by_network[..5].is_sorted() && by_network[5] > by_network[1] + 150, "{by_network:?}");
}
