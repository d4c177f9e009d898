//! What becomes of a draw in a game that decides them.

use std::cmp::Ordering;

use super::game::Configured;
use super::ruleset::{Species, TieBreak};
use super::state::Board;
use crate::Outcome;
use crate::board::Color;

const JANGGI_POINTS: [(Species, u32); 6] = [
    (Species::Rook, 13),
    (Species::JanggiCannon, 7),
    (Species::Horse, 5),
    (Species::JanggiElephant, 3),
    (Species::Wazir, 3),
    (Species::Soldier, 2),
];
/// What the second player is given in janggi, in half-points.
const DEOM: u32 = 3;

impl<const W: usize> Configured<W> {
    pub(super) fn break_tie(&self, board: &Board<W>, outcome: Outcome) -> Outcome {
        let (Some(rule), None) = (self.rules.config.ending.tie_break, outcome.winner) else { return outcome };
        let [white, black] = Color::BOTH.map(|color| match rule {
            TieBreak::JanggiPoints => {
                let points =
                    |&(species, points): &(Species, u32)| points * self.of_species(board, color, species).len();
                2 * JANGGI_POINTS.iter().map(points).sum::<u32>() + if color == Color::Black { DEOM } else { 0 }
            }
            TieBreak::PieceCount => board.of_color(color).len(),
            TieBreak::DrawOdds(favoured) => u32::from(color == favoured),
        });
        match white.cmp(&black) {
            Ordering::Greater => Outcome::win(Color::White, outcome.reason),
            Ordering::Less => Outcome::win(Color::Black, outcome.reason),
            Ordering::Equal => outcome,
        }
    }
}
