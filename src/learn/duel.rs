//! A match between two evaluations, inside this process.

use std::sync::Mutex;

use crate::arena::adjudication::{Adjudication, Streak};
use crate::arena::openings::Openings;
use crate::arena::self_play::{SelfPlay, small_searcher, think};
use crate::arena::statistics::Pairs;
use crate::board::Color;
use crate::eval::Evaluator;
use crate::games::{Position, Record};
use crate::search::{Limits, Request, Searcher};

/// For each move.
const NODES: u64 = 1_000;
const REFEREE: Adjudication = Adjudication {
    win: Some(Streak { centipawns: 1_200, moves: 3 }),
    draw: Some((Streak { centipawns: 15, moves: 10 }, 50)),
    max_moves: 200,
};

pub struct Duel<'a> {
    pub start: &'a Position,
    pub challenger: &'a Evaluator,
    pub champion: &'a Evaluator,
    pub seed: u64,
}

impl Duel<'_> {
    /// Plays pairs of games until `is_enough`, and returns the challenger's results.
    pub fn run(&self, players: &SelfPlay, is_enough: &(dyn Fn(Pairs) -> bool + Sync)) -> Pairs {
        let openings = Openings::Random { start: self.start.clone(), plies: Openings::RANDOM_PLIES, seed: self.seed };
        let results = Mutex::new(Pairs::default());
        players.stream(self.seed, 0.., |number, player| {
            let opening = openings.get(number, player.searcher);
            // A searcher remembers evaluations, so each of the two needs its own.
            let mut rival = small_searcher();
            let half_points = Color::BOTH.map(|side| self.play(opening.clone(), side, player.searcher, &mut rival));
            let mut results = results.lock().expect("no player panics");
            results.add(half_points.iter().sum());
            !is_enough(*results)
        });
        results.into_inner().expect("no player panics")
    }

    /// The half-points that the challenger gets with one side.
    fn play(&self, opening: Record, side: Color, challenger: &mut Searcher, champion: &mut Searcher) -> usize {
        challenger.clear();
        champion.clear();
        let request = |evaluator: &Evaluator| Request {
            evaluator: Some(evaluator.clone()),
            ..Request::limited_by(Limits { nodes: Some(NODES), ..Limits::default() })
        };
        let outcome = REFEREE.play_out(opening, &mut |record| {
            let (mv, score) = if record.position().side() == side {
                think(challenger, record, &request(self.challenger))
            } else {
                think(champion, record, &request(self.champion))
            };
            (mv, Some(score))
        });
        outcome.winner.map_or(1, |winner| 2 * usize::from(winner == side))
    }
}
