use khanjar_rules::Position;
use khanjar_rules::notation::coordinates::{self, MoveError};
use khanjar_rules::notation::fen;
use khanjar_rules::notation::san::*;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::variants::Catalogue;

fn position(variant: &str, text: &str) -> Position {
    fen::parse(&Catalogue::shipped().find(variant).unwrap(), text).unwrap()
}

fn assert_spellings(position: &Position, spellings: &[(&str, &str)]) {
    for &(squares, text) in spellings {
        let mv = coordinates::parse(position, squares).unwrap();
        assert_eq!(format(position, mv), text);
        assert_eq!(parse(position, text), Ok(mv));
    }
}

fn assert_every_move_round_trips(position: &Position) {
    for mv in position.legal_moves() {
        let text = format(position, mv);
        assert_eq!(parse(position, &text), Ok(mv), "{text} in {}", fen::format(position));
    }
}

#[test]
fn chess_is_written_as_the_standard_says() {
    let busy = position("chess", "r3k3/1P6/8/3pP3/8/2N3N1/8/R3K2R w KQq d6");
    assert_spellings(&busy, &[("e1g1", "O-O"), ("e1c1", "O-O-O"), ("e5d6", "exd6"), ("e5e6", "e6")]);
    assert_spellings(&busy, &[("b7a8q", "bxa8=Q+"), ("b7b8n", "b8=N"), ("c3e4", "Nce4"), ("c3d5", "Nxd5")]);
    let queens = position("chess", "7k/8/8/8/Q1Q5/8/Q7/K5R1 w");
    assert_spellings(&queens, &[("a4b3", "Qa4b3"), ("a2b3", "Q2b3"), ("c4b3", "Qcb3"), ("c4h4", "Qh4#")]);
}

#[test]
fn janus_castles_with_king_moves_and_reads_the_short_castling_as_the_one_to_the_left() {
    let janus = position("janus", "r3k4r/10/10/10/10/10/10/R3K4R w KQkq");
    assert_spellings(&janus, &[("e1b1", "Kb1"), ("e1i1", "Ki1")]);
    assert_eq!(parse(&janus, "O-O"), parse(&janus, "Kb1"));
    assert_eq!(parse(&janus, "0-0-0"), parse(&janus, "Ki1"));
    assert_spellings(&position("jchess", "5k4/10/10/10/10/10/10/R4K3R w KQ"), &[("f1i1", "O-O"), ("f1c1", "O-O-O")]);
}

#[test]
fn a_victim_off_the_destination_is_the_first_of_two_legs() {
    let board =
        "*****e*****/****3****/***5***/**7**/*3ajm3*/2L2M2A1l/*3mL4*/**5s1**/***4J***/****1J1****/*****E***** w";
    let maetakai = position("maetakai", board);
    assert_spellings(&maetakai, &[("i6k6,k6i6", "Axk6-i6"), ("f6g7,g7h8", "Mxg7-h8"), ("h3h4,h4h3", "Jxh4-h3")]);
    assert_spellings(
        &maetakai,
        &[("f5e5,e5f5", "Lxe5-f5"), ("c6e7,e7e6", "Lxe7-e6"), ("c6e6", "Le6"), ("c6a6", "La6=H")],
    );
    for (short, full) in [("Axk6", "Axk6-i6"), ("Mh8", "Mxg7-h8"), ("La6", "La6=H"), ("i6k6,k6i6", "Axk6-i6")] {
        assert_eq!(parse(&maetakai, short).map(|mv| format(&maetakai, mv)).as_deref(), Ok(full));
    }
    assert_eq!(parse(&maetakai, "Lxe5").unwrap_err().to_string().matches(" or ").count(), 1);
}

#[test]
fn a_piece_that_is_no_pawn_keeps_its_p() {
    let jetan = position("jetan", "q8c/10/10/10/10/10/10/10/3PP5/8CQ w");
    assert_spellings(&jetan, &[("d2c3", "Pc3"), ("d2d3", "Pdd3"), ("e2f2", "Pf2")]);
}

/// A game on 26 x 26, where the king may pass, and so may the U, which also takes one piece or two on its way.
fn crowd_on_the_largest_board(pieces: &[(&str, &str)]) -> Position {
    let board = format!("k25/{}K25", "26/".repeat(24));
    let text = format!(
        "[huge:chess]\nmaxFile = z\nmaxRank = 26\ncastling = false\ncustomPiece1 = u:KcaKcabK\n\
         promotionRank = 26\npass = true\nstartFen = {board} w - - 0 1"
    );
    let (catalogue, diagnostics) = Catalogue::from_text("huge.ini", text);
    let variant = catalogue.find("huge").unwrap_or_else(|_| panic!("{diagnostics:?}"));
    let game = variant.description();
    let mut setup = fen::parse_setup(game, &board).unwrap();
    for (symbol, squares) in pieces {
        let piece = game.piece_of_symbol(symbol).unwrap();
        setup.pieces.extend(squares.split(' ').map(|name| (game.geometry.parse_square(name).unwrap(), piece)));
    }
    variant.position(&setup).unwrap()
}

#[test]
fn the_file_x_is_never_taken_for_a_capture() {
    let crowd = crowd_on_the_largest_board(&[
        ("N", "x10 v10 x14"),
        ("P", "x20 w25 x2"),
        ("U", "x5 v5 x7"),
        ("r", "w21 x26 y12"),
        ("n", "w6 x6 w4"),
    ]);
    assert_spellings(
        &crowd,
        &[("x10w12", "Nx10w12"), ("v10w12", "Nvw12"), ("x14w12", "N14w12"), ("x10y12", "N10xy12")],
    );
    assert_spellings(&crowd, &[("x20w21", "x20xw21"), ("x20x21", "x21"), ("w25x26q", "wxx26=Q+")]);
    assert_spellings(&crowd, &[("x5x6,x6w6", "U5xx6xw6"), ("x7x6,x6x7", "Uxx6-x7"), ("v5w6,w6x6", "Uvxw6xx6")]);
    assert_every_move_round_trips(&crowd);
}

#[test]
fn looser_spellings_are_read() {
    let busy = position("chess", "r3k3/1P6/8/3pP3/8/2N3N1/8/R3K2R w KQq d6");
    for (text, squares) in [
        ("Nd5", "c3d5"),
        ("Nc3xd5!?", "c3d5"),
        ("Ng3-e4", "g3e4"),
        ("g3e4", "g3e4"),
        ("e1g1", "e1g1"),
        ("b8Q", "b7b8q"),
        ("b7b8r", "b7b8r"),
        ("Pe6", "e5e6"),
        ("exd6e.p.", "e5d6"),
        ("exd6e.p.+", "e5d6"),
        ("exd6+e.p.", "e5d6"),
    ] {
        assert_eq!(parse(&busy, text).map(|mv| coordinates::format(busy.description(), mv)).as_deref(), Ok(squares));
    }
}

#[test]
fn a_bad_move_is_answered_with_the_cause() {
    let busy = position("chess", "r3k3/1P6/8/3pP3/8/2N3N1/8/R3K2R w Kq d6");
    let error = |text| parse(&busy, text).unwrap_err().to_string();
    assert_eq!(error("Ne4"), "'Ne4' is incomplete: it could be Nce4 or Nge4");
    assert_eq!(
        error("Na8"),
        "'Na8' is illegal: no Knight of White has such a move (it leaps two squares one way and one the other)"
    );
    assert!(error("O-O-O").starts_with("'O-O-O' is illegal: there is no such castling: it needs the right"));
    assert!(error("Ke3").starts_with("'Ke3' is illegal"));
    assert!(error("b8").contains("b8=Q+"));
    for text in ["", "x", "4", "é4", "Né4", "e4é", "Ze4", "e9", "N0e4", "e8=Z", "xx-x1", "N99999999999999999999e4"] {
        assert_eq!(parse(&busy, text), Err(MoveError::Unreadable(text.to_owned())));
    }
}

#[test]
fn every_move_of_random_games_round_trips() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for variant in Catalogue::shipped().variants() {
        let mut position = fen::start_position(variant).unwrap();
        for ply in 0..160 {
            if ply % 4 == 0 {
                assert_every_move_round_trips(&position);
            }
            let Some(&mv) = position.legal_moves().choose(&mut random) else { break };
            position = position.play(mv);
        }
    }
}
