//! How a game is brought to its end: claims, draw offers and resignation.
//!
//! Against a person XBoard believes any claim. Between engines a claim that it cannot verify forfeits, and it is sure
//! to verify only checkmate and stalemate in its own games. So there the loser announces the result, and a draw by
//! rule is offered by one engine and accepted by the other.

use khanjar_rules::board::Color;
use khanjar_rules::{Description, Outcome, Reason};
use khanjar_search::eval::Score;

use crate::presentation::Gui;

/// With `Resign`, the engine gives up after so many scores in a row at or below this.
const RESIGN_MOVES: usize = 3;
const RESIGN_CENTIPAWNS: i32 = -1000;

/// A draw is accepted at or below this score, and from this move on also in a level game.
const ACCEPT_DRAW_CENTIPAWNS: i32 = -100;
const LATE_MOVE: u32 = 40;
const LEVEL_CENTIPAWNS: i32 = 10;

pub const OFFER_DRAW: &str = "offer draw";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OpponentKind {
    #[default]
    Human,
    Engine,
}

/// What the engine does about a game that is over by rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndAction {
    Claim,
    OfferDraw,
    /// The loser will announce it.
    Wait,
}

impl EndAction {
    pub fn of(game: &Description, outcome: Outcome, own: Color, opponent: OpponentKind) -> Self {
        let verifiable = if outcome.winner.is_some() { Reason::CHECKMATE } else { Reason::STALEMATE };
        // Its atomic chess has no check, and it allows some drops that the rules forbid.
        let sees_the_same = matches!(Gui::of(game), Gui::Known(name) if *name != "atomic") && !game.has_hands;
        let is_verified = outcome.reason == verifiable && sees_the_same;
        match outcome.winner {
            _ if opponent == OpponentKind::Human || is_verified => Self::Claim,
            None => Self::OfferDraw,
            Some(winner) if winner == own => Self::Wait,
            Some(_) => Self::Claim,
        }
    }
}

/// The result and its reason in words, with the sides named as XBoard shows them.
pub fn result_comment(outcome: Outcome) -> String {
    match outcome.winner {
        Some(Color::White) => format!("White wins: {}", outcome.reason),
        Some(Color::Black) => format!("Black wins: {}", outcome.reason),
        None => format!("Draw: {}", outcome.reason),
    }
}

pub fn claim(outcome: Outcome) -> String {
    format!("{} {{{}}}", outcome.result(), result_comment(outcome))
}

/// The scores of the engine's moves in this game.
#[derive(Default)]
pub struct ScoreHistory(Vec<Score>);

impl ScoreHistory {
    pub fn push(&mut self, score: Score) {
        self.0.push(score);
    }

    pub fn should_resign(&self) -> bool {
        let latest = self.0.last_chunk::<RESIGN_MOVES>();
        latest.is_some_and(|scores| scores.iter().all(|score| score.centipawns() <= RESIGN_CENTIPAWNS))
    }

    pub fn accepts_draw(&self, move_number: u32) -> bool {
        let highest = if move_number >= LATE_MOVE { LEVEL_CENTIPAWNS } else { ACCEPT_DRAW_CENTIPAWNS };
        self.0.last().is_some_and(|score| score.centipawns() <= highest)
    }
}
