//! The engine against itself, inside this process and on many cores.

use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::eval::{Evaluator, Score};
use crate::games::{Move, Outcome, Reason, Record};
use crate::resources::{self, ResourceError};
use crate::search::{Control, Limits, Noise, Progress, Request, Searcher};

/// The half-moves after which a game is called a draw, as some rules let it go on for ever.
const MAX_PLIES: usize = 1000;
const MOVE_LIMIT: Reason = Reason("stopped after 500 moves");

/// Searches are short, and the table is cleared for each game.
const HASH_MB: usize = 1;

/// How many times its nodes a search may take to finish its first ply.
const WILD_FACTOR: u64 = 50;

/// The threads that play.
pub struct SelfPlay {
    pool: ThreadPool,
}

impl SelfPlay {
    pub fn new(threads: usize) -> Result<Self, ResourceError> {
        Ok(Self { pool: resources::thread_pool(threads)? })
    }

    pub fn pool(&self) -> &ThreadPool {
        &self.pool
    }

    /// Does `job` for each of `numbers`, and returns the results in order.
    ///
    /// Each job gets a fresh player whose luck follows from `seed` and the job's number alone. So the results are
    /// the same on any number of threads.
    pub fn run<T: Send>(
        &self,
        seed: u64,
        numbers: Range<u64>,
        job: impl Fn(u64, &mut SelfPlayer) -> T + Sync,
    ) -> Vec<T> {
        let one_job = |searcher: &mut Searcher, number| job(number, &mut SelfPlayer::new(searcher, seed, number));
        self.pool.install(|| numbers.into_par_iter().map_init(small_searcher, one_job).collect())
    }

    /// As [`run`](Self::run), in any order, until the numbers run out or a job answers `false`.
    pub fn stream(
        &self,
        seed: u64,
        numbers: impl Iterator<Item = u64> + Send,
        job: impl Fn(u64, &mut SelfPlayer) -> bool + Sync,
    ) {
        let one_job = |searcher: &mut Searcher, number| job(number, &mut SelfPlayer::new(searcher, seed, number));
        self.pool.install(|| numbers.par_bridge().map_init(small_searcher, one_job).all(|goes_on| goes_on));
    }

    /// Does one job, with the player that [`run`](Self::run) would give it.
    pub fn run_one<T: Send>(&self, seed: u64, number: u64, job: impl FnOnce(&mut SelfPlayer) -> T + Send) -> T {
        self.pool.install(|| job(&mut SelfPlayer::new(&mut small_searcher(), seed, number)))
    }
}

/// Plays both sides of a game.
pub struct SelfPlayer<'a> {
    pub searcher: &'a mut Searcher,
    pub rng: ChaCha8Rng,
}

impl<'a> SelfPlayer<'a> {
    fn new(searcher: &'a mut Searcher, seed: u64, number: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(number);
        searcher.clear();
        Self { searcher, rng }
    }

    /// Makes up to `plies` moves, each drawn by lot from those within `centipawns` of the best.
    pub fn vary(&mut self, record: &mut Record, plies: usize, nodes: u64, centipawns: i32) {
        for _ in 0..plies {
            let noise = Some(Noise { centipawns, seed: self.rng.next_u64() });
            if self.advance(record, &Request { noise, ..within(nodes) }).is_some() {
                return;
            }
        }
    }

    /// Plays to the end. No game is given up or agreed drawn, so that results owe nothing to the engine's opinion.
    pub fn finish(&mut self, record: &mut Record, nodes: u64) -> Outcome {
        let request = within(nodes);
        loop {
            if let Some(outcome) = self.advance(record, &request) {
                return outcome;
            }
        }
    }

    /// The best `count` moves, the best first, each with its line and score.
    pub fn best_lines(&mut self, record: &Record, count: usize, nodes: u64) -> Vec<Progress> {
        let (mut complete, mut iteration) = (Vec::new(), Vec::<Progress>::new());
        let request = Request { multi_pv: count, ..within(nodes) };
        self.searcher.search(record, &request, &Control::new(), &mut |progress| {
            iteration.truncate(progress.rank.saturating_sub(1));
            iteration.push(progress.clone());
            // The scores of an iteration that was broken off come from different depths, and do not compare.
            if iteration.len() >= complete.len() && iteration.iter().all(|line| line.depth == progress.depth) {
                complete.clone_from(&iteration);
            }
        });
        complete
    }

    /// Makes one move, unless the game has ended.
    fn advance(&mut self, record: &mut Record, request: &Request) -> Option<Outcome> {
        let too_long = || (record.moves().len() >= MAX_PLIES).then_some(Outcome::draw(MOVE_LIMIT));
        if let Some(outcome) = record.outcome().or_else(too_long) {
            return Some(outcome);
        }
        let (mv, _) = think(self.searcher, record, request);
        record.push(mv);
        None
    }
}

/// The move and the score of a search by nodes that gives each move at least a look. The game must not be over.
pub fn think(searcher: &mut Searcher, record: &Record, request: &Request) -> (Move, Score) {
    let mut search = |request: &Request| searcher.search(record, request, &Control::new(), &mut |_| ());
    let mut found = search(request);
    if let Some(nodes) = request.limits.nodes.filter(|&nodes| found.depth < 2 && found.nodes >= nodes) {
        let limits = Limits { depth: Some(1), nodes: Some(nodes.saturating_mul(WILD_FACTOR)), ..Limits::default() };
        found = search(&Request { limits, ..request.clone() });
    }
    (found.best_move().expect("a game that goes on has a legal move"), found.score)
}

pub fn small_searcher() -> Searcher {
    Searcher::with_hash(HASH_MB).expect("the smallest table fits in memory")
}

/// Every game is played with its hand-made evaluation, so that games with and without a network compare.
fn within(nodes: u64) -> Request {
    Request {
        evaluator: Some(Evaluator::HandMade),
        ..Request::limited_by(Limits { nodes: Some(nodes), ..Limits::default() })
    }
}
