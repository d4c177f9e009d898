use khanjar_rules::notation::{coordinates, fen};
use khanjar_rules::{Position, Variant};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::*;
use crate::variants::Catalogue;

fn variant(name: &str) -> Variant {
    Catalogue::shipped().find(name).unwrap()
}

/// A position of Maetakai with these for its ranks 7 to 5.
fn maetakai(middle: &str, side: char) -> Position {
    let text = format!("*****e*****/****1j1****/***5***/**7**/{middle}/**7**/***5***/****1J1****/*****E***** {side}");
    fen::parse(&variant("maetakai"), &text).unwrap()
}

fn own_text(position: &Position, text: &str) -> String {
    coordinates::format(position.description(), parse_move(position, text).unwrap())
}

#[test]
fn moves_and_positions_of_every_game_come_back_as_they_went() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for variant in Catalogue::shipped().variants() {
        let mut position = fen::start_position(variant).unwrap();
        for _ in 0..80 {
            assert_eq!(fen::format(&parse_fen(variant, &format_fen(&position)).unwrap()), fen::format(&position));
            let moves = position.legal_moves();
            for &mv in moves.sample(&mut random, 6) {
                assert_eq!(parse_move(&position, &format_move(&position, mv)), Ok(mv), "{position:?}");
            }
            let Some(&mv) = moves.choose(&mut random) else { break };
            position = position.play(mv);
        }
    }
}

#[test]
fn several_en_passant_squares_come_back() {
    let text = "4k3/8/2p5/2pP4/8/8/8/4K3 w - c5d6 0 1";
    assert_eq!(format_fen(&parse_fen(&variant("berolina"), text).unwrap()), text);
}

#[test]
fn each_wound_of_a_hemmed_in_janshi_has_an_empty_square_of_its_own() {
    let position = maetakai("*3sss3*/4sJs4/*3sss3*", 'w');
    let wounds: Vec<_> =
        position.legal_moves().into_iter().filter(|&mv| position.description().spares_victim(mv)).collect();
    assert_eq!(wounds.len(), 8);
    for wound in wounds {
        assert_eq!(position.piece_at(spell_move(&position, wound).via.unwrap()), None);
        assert_eq!(parse_move(&position, &format_move(&position, wound)), Ok(wound));
    }
}

#[test]
fn a_garbled_wound_is_read_even_where_it_ends_off_the_board() {
    let position = maetakai("*9*/9Sj/*9*", 'b');
    let wound = parse_move(&position, "k6j6,j6k6").unwrap();
    assert_eq!(format_move(&position, wound), "k6j5,j5k6");
    assert_eq!(parse_move(&position, "k6k6,j5l6"), Ok(wound));
}

#[test]
fn a_raising_has_a_plus() {
    let position = maetakai("*9*/2L8/*9*", 'w');
    assert_eq!([own_text(&position, "c6a6+"), own_text(&position, "c6a6h")], ["c6a6h"; 2]);
    assert!(format_fen(&position.play(parse_move(&position, "c6a6+").unwrap())).contains("/+L10/"));
}

#[test]
fn castling_may_be_written_in_words() {
    let position = fen::parse(&variant("janus"), "r3k4r/10/10/10/10/10/10/R3K4R w KQ").unwrap();
    assert_eq!([own_text(&position, "O-O"), own_text(&position, "0-0-0")], ["e1i1", "e1b1"]);
}

#[test]
fn a_spent_right_is_told_by_its_piece_or_by_the_games_own_letters() {
    let rights = |princess: &str, field: &str| {
        let text = format!("9c/9q/10/10/10/10/10/10/{princess}9/C9 w {field} - 0 1");
        parse_fen(&variant("jetan"), &text).unwrap().setup().rights
    };
    assert_eq!([rights("Q", "-"), rights("+Q", "-"), rights("Q", "KQkq"), rights("Q", "Q")], ["Qq", "q", "Qq", "Q"]);
}

#[test]
fn names_that_xboard_takes_for_its_own_are_known() {
    let mistaken = ["janus-big", "grand16", "my-suicide", "grandeur", "big-janus", "jetan"].map(mistaken_for);
    assert_eq!(mistaken, [Some("janus"), Some("grand"), Some("suicide"), None, None, None]);
}

fn read_san(game: &str, fen: &str, text: &str) -> String {
    let position = parse_fen(&variant(game), fen).unwrap();
    coordinates::format(position.description(), parse_san(&position, text).unwrap())
}

#[test]
fn in_shogi_a_plus_promotes_and_a_gold_is_not_a_promoted_pawn() {
    let read = |text| read_san("shogi", "4k4/9/9/G1+P1P4/9/9/9/1B7/K8[-] w 0 1", text);
    assert_eq!(
        ["Gb7", "+Pb7", "e7+", "e7=", "Bg7+", "Bg7="].map(read),
        ["a6b7", "c6b7", "e6e7+", "e6e7", "b2g7+", "b2g7"]
    );
}

#[test]
fn a_gate_behind_a_castling_rook_is_written_as_its_capture_of_the_king() {
    assert_eq!(read_san("seirawan", "4k3/8/8/8/8/8/8/4K2R[H] w K - 0 1", "Rxe1/H"), "h1e1h");
}

#[test]
fn such_a_gate_is_understood_as_xboard_passes_it_on() {
    let position = fen::parse(&variant("seirawan"), "4k3/8/8/8/8/8/8/R3K2R[H] w KQ - 0 1").unwrap();
    assert_eq!(["h1d1h", "a1g1h", "h1g1h"].map(|text| own_text(&position, text)), ["h1e1h", "a1e1h", "h1g1h"]);
    assert!(parse_move(&position, "h1d1").is_err());
}

#[test]
fn xiangqi_has_horses_and_elephants() {
    let start = fen::start_position(&variant("xiangqi")).unwrap();
    assert!(format_fen(&start).starts_with("rheakaehr/"));
    assert_eq!(read_san("xiangqi", &format_fen(&start), "Hc2"), "b1c3");
}

#[test]
fn a_pawn_that_names_no_file_stays_on_its_own() {
    let soldiers = "3k5/4P4/5P3/9/9/9/9/9/9/4K4 w 0 1";
    assert_eq!(["f8", "ef8"].map(|text| read_san("xiangqi", soldiers, text)), ["f8f9", "e9f9"]);
}

#[test]
fn a_promotion_that_must_be_made_cannot_be_declined() {
    let position = parse_fen(&variant("dobutsu"), "l2/2C/3/L2[-] w 0 1").unwrap();
    assert_eq!([own_text(&position, "c3c4+"), own_text(&position, "c3c4h")], ["c3c4+"; 2]);
    assert!(parse_move(&position, "c3c4=").is_err());
}

#[test]
fn the_places_of_the_hands_lie_beside_the_board() {
    let shogi = variant("shogi");
    let game = shogi.description();
    let symbol = |name| parse_hand_square(game, name).map(|piece| game.symbol(piece)).unwrap_or_default();
    assert_eq!(["k1", "k7", "_9", "_5", "k8", "k0", "_10", "j1", "é", ""].map(symbol).concat(), "PGpl");
}
