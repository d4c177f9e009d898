//! The two ways to win.

use super::setup::{ARCHER, Board, JANSHI, Squares, TALIK, nobles, rulers, shields};
use crate::board::Color;
use crate::{Outcome, Reason};

const NO_RULER: Reason = Reason("the last ruler is killed");
const NO_DEFENDER: Reason = Reason("the last defender is killed");

#[inline(always)]
pub fn decided(board: &Board) -> Option<Outcome> {
    win(board, Color::White, board.of_color(Color::Black))
        .or_else(|| win(board, Color::Black, board.of_color(Color::White)))
}

/// The win that `winner` has if its enemy is left with the pieces on `survivors`.
#[inline(always)]
pub fn win(board: &Board, winner: Color, survivors: Squares) -> Option<Outcome> {
    if !survivors.intersects(rulers(board)) {
        return Some(Outcome::win(winner, NO_RULER));
    }
    if survivors.intersects(board.of_kind(JANSHI))
        || survivors.intersects(nobles(board) | board.of_kind(ARCHER) | board.of_kind(TALIK))
    {
        return None;
    }
    let army = board.of_color(winner) & !shields(board);
    let suffices = army.intersects(rulers(board)) && army.intersects(board.of_kind(JANSHI)) && army.len() >= 3;
    suffices.then_some(Outcome::win(winner, NO_DEFENDER))
}
