//! The threads and tables that outlive a search, and the start of one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use khanjar_rules::{Position, Record, with_rules};

use super::contempt::Contempt;
use super::game_end::score_of;
use super::multimoves;
use super::request::{Control, Request, SearchInfo};
use super::thread::{SearchThread, Shared, ThreadData};
use super::time_manager::TimeLimits;
use super::tt::TranspositionTable;
use crate::clock::Instant;
use crate::eval::{EvalData, Evaluation, Heuristics, Score};
use crate::resources::ResourceError;
#[cfg(feature = "threads")]
use crate::resources::{self, MAX_THREADS};

/// The search looks no further back than this for a repetition, so that a long game does not slow it.
const MAX_PAST_PLIES: usize = 256;

/// Searches positions of any game, and learns from one search for the next.
pub struct Searcher {
    tt: TranspositionTable,
    /// One for each thread, the caller's first.
    thread_data: Vec<ThreadData>,
    /// The threads beside the caller's.
    #[cfg(feature = "threads")]
    helpers: Option<rayon::ThreadPool>,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    pub const DEFAULT_HASH_MB: usize = 16;

    /// One thread, and a table of the default size.
    pub fn new() -> Self {
        Self::with_hash(Self::DEFAULT_HASH_MB).expect("a process that runs at all has memory for the default table")
    }

    pub fn with_hash(megabytes: usize) -> Result<Self, ResourceError> {
        Ok(Self {
            tt: TranspositionTable::new(megabytes)?,
            thread_data: vec![ThreadData::new()?],
            #[cfg(feature = "threads")]
            helpers: None,
        })
    }

    /// On failure the old table stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        self.tt = TranspositionTable::new(megabytes)?;
        Ok(())
    }

    /// On failure the old threads stay.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(ResourceError::ThreadCount(threads));
        }
        let mut more = resources::try_with_capacity(threads)?;
        for _ in self.thread_data.len()..threads {
            more.push(ThreadData::new()?);
        }
        self.helpers = (threads > 1).then(|| resources::thread_pool(threads - 1)).transpose()?;
        self.thread_data.truncate(threads);
        self.thread_data.extend(more);
        Ok(())
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.tt.clear();
        self.thread_data.iter_mut().for_each(ThreadData::clear);
    }

    /// Searches the last position of `record`, on a thread with [`STACK_SIZE`](crate::resources::STACK_SIZE) of stack.
    ///
    /// `report` hears of each iteration, and at least once. With one thread and no limit of time, the same history
    /// of searches gives the same result.
    pub fn search(
        &mut self,
        record: &Record,
        request: &Request,
        control: &Control,
        report: &mut (dyn FnMut(&SearchInfo) + Send),
    ) -> SearchInfo {
        let position = record.position();
        let mut root_moves = position.legal_moves();
        if root_moves.is_empty() {
            let score = position.outcome().map_or(Score::DRAW, |outcome| score_of(outcome, position.side(), 0));
            let info = SearchInfo { multipv: 1, score, ..SearchInfo::default() };
            report(&info);
            return info;
        }
        if root_moves.iter().any(|mv| request.search_moves.contains(mv)) {
            root_moves.retain(|mv| request.search_moves.contains(mv));
        }

        // These may have to be built first, which must not use up the least time that a search is given.
        let evaluation = request.evaluation.clone().unwrap_or_else(|| Evaluation::of(position.variant()));
        let is_short_game = with_rules!(position.variant(), |game| EvalData::heuristics(&**game).is_short_game(game));

        self.tt.new_search();
        let (past_keys, past_moves) = multimoves::past_plies(record, MAX_PAST_PLIES);
        let request = &*multimoves::for_one_move(position, request);
        let report = &mut |info: &SearchInfo| report(&multimoves::in_turns(position, info));
        let shared = Shared {
            request,
            control,
            tt: &self.tt,
            evaluation,
            past_moves,
            past_keys,
            contempt: Contempt::new(position.side(), &request.limits),
            root_moves,
            time_limits: TimeLimits::new(request, is_short_game),
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        let (own, _helper_data) = self.thread_data.split_at_mut(1);
        let mut main_thread = || search_on_thread(position, &shared, &mut own[0], Some(&mut *report));
        // Lazy SMP: every thread searches the whole tree, and each profits from what the others put into the table.
        #[cfg(feature = "threads")]
        let best = match &self.helpers {
            None => main_thread(),
            Some(pool) => pool.in_place_scope(|scope| {
                for data in _helper_data {
                    scope.spawn(|_| drop(search_on_thread(position, &shared, data, None)));
                }
                main_thread()
            }),
        };
        #[cfg(not(feature = "threads"))]
        let best = main_thread();
        SearchInfo { nodes: shared.nodes.load(Relaxed), ..multimoves::in_turns(position, &best).into_owned() }
    }
}

fn search_on_thread(
    root: &Position,
    shared: &Shared,
    data: &mut ThreadData,
    report: Option<&mut dyn FnMut(&SearchInfo)>,
) -> SearchInfo {
    let report = report.map(|report| report as _);
    with_rules!(root, |game, state| SearchThread::new(game, shared, data, report).iterative_deepening(state))
}
