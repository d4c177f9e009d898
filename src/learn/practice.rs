//! How one game of self-play is played, so that it teaches much for its time.

use rand::RngExt;

use super::played::{Origin, Played, Ply};
use crate::arena::adjudication::{Adjudication, Streak};
use crate::arena::openings::{draw_lot, random_move};
use crate::arena::self_play::{SelfPlayer, think};
use crate::eval::Evaluator;
use crate::games::{Position, Record};
use crate::search::{Limits, Request};

/// The half-moves by lot that a game starts with.
const OPENING_PLIES: std::ops::RangeInclusive<usize> = 4..=11;
/// A later move is drawn by lot this often, as a search meets many positions that good play never does.
const STRAY_CHANCE: f64 = 0.01;
/// This part of the games is played out however clear it is, so that endings are learnt too.
const PLAYED_OUT: f64 = 0.15;
const MAX_MOVES: usize = 200;
const CUT_SHORT: Adjudication = Adjudication {
    win: Some(Streak { centipawns: 1_000, moves: 2 }),
    draw: Some((Streak { centipawns: 25, moves: 10 }, 50)),
    max_moves: MAX_MOVES,
};
const TO_THE_END: Adjudication = Adjudication { win: None, draw: None, max_moves: MAX_MOVES };
/// An iteration is broken off at this many times the nodes after which none starts.
const HARD_LIMIT_FACTOR: u64 = 20;

/// The games of one run.
#[derive(Clone)]
pub struct Practice {
    pub start: Position,
    pub evaluator: Evaluator,
    pub seed: u64,
    /// After this many nodes a search starts no new iteration.
    pub nodes: u64,
}

impl Practice {
    pub fn play(&self, number: u64, player: &mut SelfPlayer) -> Played {
        let hard_limit = self.nodes.saturating_mul(HARD_LIMIT_FACTOR);
        let limits = Limits { soft_nodes: Some(self.nodes), nodes: Some(hard_limit), ..Limits::default() };
        let request = Request { evaluator: Some(self.evaluator.clone()), ..Request::limited_by(limits) };
        let referee = if player.rng.random_bool(PLAYED_OUT) { TO_THE_END } else { CUT_SHORT };
        let opening = player.rng.random_range(OPENING_PLIES);

        let start = Record::new(draw_lot(&self.start, &mut player.rng));
        let mut plies = Vec::new();
        let outcome = referee.play_out(start, &mut |record| {
            let before = record.position().clone();
            let (mv, score) = if plies.len() < opening || player.rng.random_bool(STRAY_CHANCE) {
                (random_move(&before, &mut player.rng).expect("a game that goes on has a legal move"), None)
            } else {
                let (mv, score) = think(player.searcher, record, &request);
                (mv, Some(score))
            };
            plies.push(Ply { before, mv, score });
            (mv, score)
        });
        Played { origin: Origin { seed: self.seed, number }, plies, winner: outcome.winner }
    }
}
