//! The engine against itself, inside this process and on many cores.

use std::ops::Range;

use khanjar_rules::{Move, Record};
use khanjar_search::eval::Score;
use khanjar_search::resources::{self, ResourceError};
use khanjar_search::search::{Control, Limits, Request, Searcher};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rayon::ThreadPool;
use rayon::prelude::*;

/// Searches are short, and the table is cleared for each game.
const HASH_MB: usize = 1;

/// How many times its nodes a search may take to finish its first ply.
const FIRST_PLY_NODE_FACTOR: u64 = 50;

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
    /// Each job gets a fresh player whose random numbers follow from `seed` and the job's number alone. So the
    /// results are the same on any number of threads.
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
}

/// The move and the score of a search by nodes that gives each move at least a look. The game must not be over.
pub fn think(searcher: &mut Searcher, record: &Record, request: &Request) -> (Move, Score) {
    let mut search = |request: &Request| searcher.search(record, request, &Control::new(), &mut |_| ());
    let mut found = search(request);
    if let Some(nodes) = request.limits.nodes.filter(|&nodes| found.depth < 2 && found.nodes >= nodes) {
        let limits =
            Limits { depth: Some(1), nodes: Some(nodes.saturating_mul(FIRST_PLY_NODE_FACTOR)), ..Limits::default() };
        found = search(&Request { limits, ..request.clone() });
    }
    (found.best_move().expect("a game that goes on has a legal move"), found.score)
}

pub fn small_searcher() -> Searcher {
    Searcher::with_hash(HASH_MB).expect("the smallest table fits in memory")
}
