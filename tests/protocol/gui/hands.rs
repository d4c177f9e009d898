//! Drops, promotions, gating and the regional games at XBoard's mouse. `W0` is the first place of White's hand.

use super::desk::Desk;

/// Enters each move by its clicks, and expects XBoard to send the text after the colon, if there is one.
fn enter_all(desk: &mut Desk, moves: &str) {
    for mv in moves.split_whitespace() {
        let (clicks, expected) = mv.split_once(':').unwrap_or((mv, ""));
        let sent = desk.enter(clicks);
        assert!(expected.is_empty() || sent == expected, "{mv} is sent as {sent}");
    }
}

/// The engine has refused nothing, and moves in the position, which XBoard shows as `board`.
fn assert_ends_with(desk: &mut Desk, board: &str) {
    assert_eq!(desk.shown_board(), board);
    desk.press("ctrl+a");
    desk.engine_says("2 ");
    desk.assert_no_complaint();
}

#[test]
#[ignore = "needs xboard, xvfb and xdotool"]
fn in_crazyhouse_both_sides_drop_and_a_queen_remembers_the_pawn() {
    let mut desk = Desk::new("crazyhouse", (8, 8), "").with_hands();
    desk.edit_game();
    enter_all(&mut desk, "e2-e4 d7-d5 e4-d5 c7-c6 d5-c6 g8-f6 c6-b7 c8-f5 b7-a8:b7a8q d8-d2 b1-d2");
    desk.click("B0");
    assert_eq!(desk.engine_says("highlight "), "8/1YYY4/YYYYY1YY/YYYYY1YY/YYYYYYYY/YYYYYYYY/4Y3/8");
    desk.click("e3");
    assert_eq!(desk.xboard_says("usermove "), "P@e3");
    enter_all(&mut desk, "W3-c7:R@c7");
    assert_ends_with(&mut desk, "Q~n2kb1r/p1R1pppp/5n2/5b2/8/4p3/PPPN1PPP/R1BQKBNR[PPPQ]");
}

#[test]
#[ignore = "needs xboard, xvfb and xdotool"]
fn in_shogi_a_promotion_is_taken_or_declined() {
    let mut desk = Desk::new("shogi", (9, 9), "").with_hands();
    desk.edit_game();
    enter_all(&mut desk, "c3-c4 g7-g6 b2-h8:b2h8+ g9-h8 W2-c5:B@c5 B2-f6:B@f6");
    desk.click("c5");
    desk.engine_says("highlight");
    desk.pull("a7", 30);
    assert_eq!(desk.xboard_says("usermove "), "c5a7=");
    enter_all(&mut desk, "f6-b2:f6b2+");
    assert_ends_with(&mut desk, "lnsgkg1nl/1r5s1/Bppppp1pp/6p2/9/2P6/PP1PPPPPP/1+b5R1/LNSGKGSNL[P]");
}

#[test]
#[ignore = "needs xboard, xvfb and xdotool"]
fn in_minishogi_the_engine_teaches_xboard_the_hands() {
    let mut desk = Desk::new("minishogi", (5, 5), "").with_hands();
    desk.edit_game();
    enter_all(&mut desk, "e1-e4 d5-e4 W0-c4:P@c4 B2-e1:R@e1 a2-a3 e1-d1:e1d1+");
    assert_ends_with(&mut desk, "rbs1k/2P1g/P4/5/KGS+r1[b]");
}

#[test]
#[ignore = "needs xboard, xvfb and xdotool"]
fn in_seirawan_a_piece_is_gated_by_a_move_and_by_either_square_of_a_castling() {
    let mut desk = Desk::new("seirawan", (8, 8), "").with_hands();
    desk.edit_game();
    enter_all(&mut desk, "W5-b1-c3:b1c3h g8-f6 g1-f3 g7-g6 g2-g3 f8-g7 f1-g2 B5-e8-g8:e8g8h W6-h1-e1:h1e1e");
    assert_ends_with(&mut desk, "rnbqhrk1/ppppppbp/5np1/8/8/2N2NP1/PPPPPPBP/RHBQ1RKE[e]");
}

#[test]
#[ignore = "needs xboard, xvfb and xdotool"]
fn xiangqi_atomic_and_makruk_are_played_in_xboards_own_letters() {
    for (variant, board, moves, end) in [
        (
            "xiangqi",
            (9, 10),
            "b3-b10:b2b9 a10-b10 c1-e3 h10-g8 c4-c5 a7-a6 c5-c6 a6-a5 c6-d6:c5d5",
            "1reakae1r/9/1c4hc1/2p1p1p1p/3P5/p8/P3P1P1P/4E2C1/9/RH1AKAEHR",
        ),
        ("atomic", (8, 8), "g1-f3 a7-a6 f3-g5 a6-a5 g5-h7", "rnbqkb2/1pppppp1/8/p7/8/8/PPPPPPPP/RNBQKB1R"),
        (
            "makruk",
            (8, 8),
            "a3-a4 h6-h5 a4-a5 h5-h4 a5-b6:a5b6m h4-g3:h4g3m",
            "rnsmksnr/8/pMppppp1/8/8/1PPPPPmP/8/RNSKMSNR",
        ),
    ] {
        let mut desk = Desk::new(variant, board, "");
        desk.edit_game();
        enter_all(&mut desk, moves);
        assert_ends_with(&mut desk, end);
    }
}
