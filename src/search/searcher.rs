//! The threads and tables that outlive a search, and the start of one.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use rayon::ThreadPool;

use super::endings::{Visit, score_of};
use super::table::Table;
use super::timing::Budget;
use super::worker::{Memory, Shared, Worker};
use super::{Control, Progress, Request};
use crate::cpu::{Cpu, with_cpu};
use crate::eval::{Evaluator, Score};
use crate::games::{Game, Record, StateVisitor};
use crate::resources::{self, MAX_THREADS, ResourceError};

/// The search looks no further back than this for a repetition, so that a long game does not slow it.
const REMEMBERED_PLIES: usize = 256;

/// Searches positions of any game, and learns from one search for the next.
pub struct Searcher {
    table: Table,
    /// One for each thread, the caller's first.
    memories: Vec<Memory>,
    /// The threads beside the caller's.
    helpers: Option<ThreadPool>,
}

impl Searcher {
    pub const DEFAULT_HASH_MB: usize = 16;

    /// One thread, and a table of the default size.
    pub fn new() -> Self {
        Self::with_hash(Self::DEFAULT_HASH_MB).expect("a process that runs at all has memory for the default table")
    }

    pub fn with_hash(megabytes: usize) -> Result<Self, ResourceError> {
        Ok(Self { table: Table::new(megabytes)?, memories: vec![Memory::new()?], helpers: None })
    }

    /// On failure the old table stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        self.table = Table::new(megabytes)?;
        Ok(())
    }

    /// On failure the old threads stay.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(ResourceError::ThreadCount(threads));
        }
        let mut more = resources::room_for(threads)?;
        for _ in self.memories.len()..threads {
            more.push(Memory::new()?);
        }
        self.helpers = (threads > 1).then(|| resources::thread_pool(threads - 1)).transpose()?;
        self.memories.truncate(threads);
        self.memories.extend(more);
        Ok(())
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Searches the last position of `record`, on a thread with [`STACK_SIZE`](resources::STACK_SIZE) of stack.
    ///
    /// `report` hears of each iteration, and at least once. With one thread and no limit of time, the same history
    /// of searches gives the same result.
    pub fn search(
        &mut self,
        record: &Record,
        request: &Request,
        control: &Control,
        report: &mut (dyn FnMut(&Progress) + Send),
    ) -> Progress {
        let position = record.position();
        let mut root_moves = position.legal_moves();
        if root_moves.is_empty() {
            let score = position.outcome().map_or(Score::DRAW, |outcome| score_of(outcome, position.side(), 0));
            let progress = Progress { rank: 1, score, ..Progress::default() };
            report(&progress);
            return progress;
        }
        if root_moves.iter().any(|mv| request.search_moves.contains(mv)) {
            root_moves.retain(|mv| request.search_moves.contains(mv));
        }

        self.table.start_search();
        let past = record.positions().iter().rev().take(REMEMBERED_PLIES).rev();
        let shared = Shared {
            request,
            control,
            table: &self.table,
            evaluator: request.evaluator.clone().unwrap_or_else(|| Evaluator::of(position.description())),
            past: past.map(|position| Visit { key: position.key(), in_danger: position.in_danger() }).collect(),
            side: position.side(),
            root_moves,
            budget: Budget::new(request),
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        let team = Team { shared: &shared, memories: &mut self.memories, helpers: self.helpers.as_ref(), report };
        let best = position.visit(team);
        Progress { nodes: shared.nodes.load(Relaxed), ..best }
    }
}

/// Lazy SMP: every thread searches the whole tree, and each profits from what the others put into the table.
struct Team<'a> {
    shared: &'a Shared<'a>,
    memories: &'a mut [Memory],
    helpers: Option<&'a ThreadPool>,
    report: &'a mut dyn FnMut(&Progress),
}

impl StateVisitor for Team<'_> {
    type Output = Progress;

    fn visit<G: Game>(self, game: &G, root: &G::State) -> Progress {
        with_cpu!(|cpu| self.run(game, cpu, root))
    }
}

impl Team<'_> {
    fn run<G: Game>(self, game: &G, cpu: impl Cpu, root: &G::State) -> Progress {
        let Self { shared, memories, helpers, report } = self;
        let (own, others) = memories.split_at_mut(1);
        let mut lead = || Worker::new(game, cpu, shared, &mut own[0]).deepen(root, Some(report));
        let Some(pool) = helpers else { return lead() };
        pool.in_place_scope(|scope| {
            for memory in others {
                scope.spawn(move |_| drop(Worker::new(game, cpu, shared, memory).deepen(root, None)));
            }
            lead()
        })
    }
}
