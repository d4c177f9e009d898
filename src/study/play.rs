//! How the games of a study are played.

use khanjar_rules::{Outcome, Reason, Record};
use khanjar_search::eval::Evaluation;
use khanjar_search::search::{Control, Limits, Noise, Request, SearchInfo};
use rand::Rng;

use crate::arena::self_play::{SelfPlayer, think};

/// The half-moves after which a game is called a draw, as some rules let it go on for ever.
const MAX_PLIES: usize = 1000;
const MOVE_LIMIT: Reason = Reason("stopped after 500 moves");

impl SelfPlayer<'_> {
    /// Makes up to `plies` moves, each chosen at random from those within `centipawns` of the best.
    pub(super) fn vary(&mut self, record: &mut Record, plies: usize, nodes: u64, centipawns: i32) {
        for _ in 0..plies {
            let noise = Some(Noise { centipawns, seed: self.rng.next_u64() });
            if !self.advance(record, &Request { noise, ..within(nodes) }) {
                return;
            }
        }
    }

    /// Plays to the end. No game is given up or agreed drawn, so that results owe nothing to the engine's opinion.
    pub(super) fn finish(&mut self, mut record: Record, nodes: u64) -> Record {
        let request = within(nodes);
        while self.advance(&mut record, &request) {}
        record
    }

    /// The best `count` moves, the best first, each with its line and score.
    pub(super) fn best_lines(&mut self, record: &Record, count: usize, nodes: u64) -> Vec<SearchInfo> {
        let (mut complete, mut iteration) = (Vec::new(), Vec::<SearchInfo>::new());
        let request = Request { multi_pv: count, ..within(nodes) };
        self.searcher.search(record, &request, &Control::new(), &mut |progress| {
            iteration.truncate(progress.multipv.saturating_sub(1));
            iteration.push(progress.clone());
            // The scores of an iteration that was broken off come from different depths, and do not compare.
            if iteration.len() >= complete.len() && iteration.iter().all(|line| line.depth == progress.depth) {
                complete.clone_from(&iteration);
            }
        });
        complete
    }

    /// Makes one move, unless the game has ended. Tells whether it did.
    fn advance(&mut self, record: &mut Record, request: &Request) -> bool {
        let goes_on = outcome_of(record).is_none();
        if goes_on {
            record.push(think(self.searcher, record, request).0);
        }
        goes_on
    }
}

pub fn outcome_of(record: &Record) -> Option<Outcome> {
    record.outcome().or_else(|| (record.moves().len() >= MAX_PLIES).then_some(Outcome::draw(MOVE_LIMIT)))
}

/// Every game is played with its hand-crafted evaluation, so that games with and without a network compare.
fn within(nodes: u64) -> Request {
    Request {
        evaluation: Some(Evaluation::HandCrafted),
        ..Request::limited_by(Limits { nodes: Some(nodes), ..Limits::default() })
    }
}
