//! Contempt: how the side at the root avoids a draw, in a game that nearly always ends in one.

use khanjar_rules::board::Color;
use khanjar_rules::board::hashing::mix;
use khanjar_rules::{GameState, Move};

use super::request::Limits;
use crate::eval::{Heuristics, Score, Searchable};

/// The contempt of one search. In a game without [any](Heuristics::CONTEMPT), it compiles to nothing.
#[derive(Clone, Copy)]
pub struct Contempt {
    /// The side to move at the root.
    side: Color,
    /// Only a game on a clock is played for a win, since analysis and self-play want no bias.
    plays_for_win: bool,
    key: u64,
}

impl Contempt {
    pub fn new(side: Color, limits: &Limits) -> Self {
        let plays_for_win = limits.clock.is_some();
        let key = if side == Color::Black { u64::MAX } else { 0 } ^ if plays_for_win { mix(1) } else { 0 };
        Self { side, plays_for_win, key }
    }

    /// What was found with one contempt does not hold with another, so each has keys of its own.
    #[inline(always)]
    pub fn tt_key<G: Searchable>(self, key: u64) -> u64 {
        if G::Heuristics::CONTEMPT > 0 { key ^ self.key } else { key }
    }

    /// What is added to the score of a draw on the board.
    #[inline(always)]
    pub fn of_draw<G: Searchable>(self, state: &G::State) -> i32 {
        -self.for_mover(state, G::Heuristics::CONTEMPT)
    }

    #[inline(always)]
    pub fn added_to<G: Searchable>(self, eval: Score, game: &G, state: &G::State) -> Score {
        if G::Heuristics::CONTEMPT > 0 {
            eval.offset_by(self.for_mover(state, self.tapered(game, state)))
        } else {
            eval
        }
    }

    /// The score of a line from the root, less the contempt at its end.
    pub fn taken_from<G: Searchable>(self, score: Score, game: &G, root: &G::State, line: &[Move]) -> Score {
        if G::Heuristics::CONTEMPT == 0 || score.is_decisive() || score == Score::DRAW {
            return score;
        }
        let end = line.iter().fold(root.clone(), |state, &mv| game.play_cold(&state, mv));
        if game.immediate_outcome(&end).is_some() { Score::DRAW } else { score.offset_by(-self.tapered(game, &end)) }
    }

    #[inline(always)]
    fn tapered<G: Searchable>(self, game: &G, state: &G::State) -> i32 {
        if self.plays_for_win { G::Heuristics::tapered_contempt(game, state) } else { 0 }
    }

    /// Turns centipawns for the side at the root into those for the side to move.
    #[inline(always)]
    fn for_mover(self, state: &impl GameState, centipawns: i32) -> i32 {
        if state.side() == self.side { centipawns } else { -centipawns }
    }
}
