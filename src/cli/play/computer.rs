//! The engine as an opponent.

use std::time::Duration;

use khanjar_rules::{Move, Record};
use khanjar_search::search::{Control, Limits, Request, Searcher, Skill};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

/// The engine as a player and as a source of hints.
pub struct Computer {
    pub skill: Skill,
    move_time: Duration,
    pub rng: ChaCha8Rng,
    searcher: Searcher,
}

impl Computer {
    pub fn new(skill: Skill, move_time: Duration, rng: ChaCha8Rng) -> Self {
        Self { skill, move_time, rng, searcher: Searcher::new() }
    }

    /// Forgets its earlier searches, which were of another game or another strength.
    pub fn clear_hash(&mut self) {
        self.searcher.clear();
    }

    /// Its move, at its level.
    pub fn choose(&mut self, record: &Record) -> Option<Move> {
        self.search(record, self.skill)
    }

    /// The best move that it can find.
    pub fn hint(&mut self, record: &Record) -> Option<Move> {
        let advice = self.search(record, Skill::MAX);
        // What a hint has left in the hash table would lift a low level above its strength.
        self.searcher.clear();
        advice
    }

    fn search(&mut self, record: &Record, skill: Skill) -> Option<Move> {
        let mut request = Request::limited_by(Limits { move_time: Some(self.move_time), ..Limits::default() });
        skill.apply(&mut request, self.rng.random());
        self.searcher.search(record, &request, &Control::new(), &mut |_| {}).best_move()
    }
}
