//! One thread's share of a search: its tables, its line, and when it must stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use khanjar_rules::Move;
use khanjar_rules::board::{Color, PieceKind};

use super::contempt::Contempt;
use super::correction_history::CorrectionHistory;
use super::history::{History, HistoryContext, PieceTo};
use super::request::{Control, Request, SearchInfo};
use super::stack::{MAX_PLY, Pv, Stack, StackEntries, StackEntry};
use super::time_manager::{SearchProgress, TimeLimits};
use super::tt::{Bound, TranspositionTable, TtEntry};
use super::tunables::Tunables;
use crate::clock::Instant;
use crate::cpu::Cpu;
use crate::eval::{EvalData, Evaluation, Evaluator, Score, Searchable, Weights};
use crate::move_stack::MoveStack;
use crate::resources::{ResourceError, try_with_capacity};

/// What all the threads of one search have in common.
pub struct Shared<'a> {
    pub request: &'a Request,
    pub control: &'a Control,
    pub tt: &'a TranspositionTable,
    pub evaluation: Evaluation,
    /// The keys of the last positions of the game, up to the root and with it, and the moves between them.
    pub past_keys: Vec<u64>,
    pub past_moves: Vec<Move>,
    pub contempt: Contempt,
    pub root_moves: Vec<Move>,
    pub time_limits: TimeLimits,
    pub started: Instant,
    pub nodes: AtomicU64,
    /// Set by whichever thread finds that the search is over.
    pub finished: AtomicBool,
}

/// What a thread keeps from one search to the next.
pub struct ThreadData {
    history: History,
    correction_history: CorrectionHistory,
    move_stack: MoveStack,
    stack: Box<StackEntries>,
    pvs: Vec<Pv>,
}

impl ThreadData {
    pub fn new() -> Result<Self, ResourceError> {
        let mut pvs = try_with_capacity(MAX_PLY + 1)?;
        pvs.resize_with(MAX_PLY + 1, Pv::new);
        let mut stack = try_with_capacity(2 * MAX_PLY)?;
        stack.resize(2 * MAX_PLY, StackEntry::default());
        Ok(Self {
            history: History::new()?,
            correction_history: CorrectionHistory::new()?,
            move_stack: MoveStack::with_capacity(1 << 14)?,
            stack: stack.try_into().map_err(|_| ResourceError::ThreadMemory)?,
            pvs,
        })
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.correction_history.clear();
        // Quiescence orders its moves by the threats that an earlier node has left here.
        self.stack.fill(StackEntry::default());
    }
}

/// How far the exact search for a mate has come. It goes on from there when it is given more nodes.
#[derive(Default)]
pub struct MateSearch {
    /// There is no win within so many moves.
    pub refuted: u32,
    /// It pauses at this count of the thread's nodes, and so does the proof-number search.
    pub node_limit: u64,
    /// How many lines have ended by a repetition, which holds for one path alone.
    pub repetitions: u64,
}

pub struct SearchThread<'a, G: Searchable> {
    pub game: &'a G,
    pub heuristics: &'a G::Heuristics,
    /// For the piece values of move ordering and SEE, whatever the evaluation.
    pub weights: &'a Weights,
    pub cpu: Cpu,
    pub tunables: Tunables,
    pub shared: &'a Shared<'a>,
    evaluator: Evaluator<'a, G>,
    pub history: &'a mut History,
    pub correction_history: &'a mut CorrectionHistory,
    pub move_stack: &'a mut MoveStack,
    pub stack: Stack<'a>,
    /// For each ply, kept in PV nodes only.
    pub pvs: &'a mut [Pv],
    /// One bit for each kind of piece whose loss may end the game.
    pub royal_kinds: u64,
    /// The kind of piece that the pawn key is made of.
    pub pawn: PieceKind,
    pub seldepth: usize,
    /// The depth of the current iteration.
    pub root_depth: usize,
    /// The ply of the position after the last null move of the current line.
    pub last_null_move: Option<usize>,
    /// Before this ply no null move is made, as one is being verified.
    pub null_move_min_ply: usize,
    /// Whether quiet moves must be neither reduced nor skipped, as the search is for a shorter mate.
    pub is_full_width: bool,
    pub mate: MateSearch,
    /// Once this is set, scores mean nothing and every node returns at once.
    pub stopped: bool,
    /// The keys of the game's past, and then one for each ply.
    pub past_keys: Vec<u64>,
    /// The move from each of those.
    pub past_moves: Vec<Move>,
    pub root_index: usize,
    pub nodes: u64,
    /// The nodes before the current quiescence search.
    pub quiescence_start: u64,
    published_nodes: u64,
    next_poll: u64,
    /// Only the main thread has one.
    pub report: Option<&'a mut dyn FnMut(&SearchInfo)>,
    pub last_report: Duration,
}

impl<'a, G: Searchable> SearchThread<'a, G> {
    pub fn new(
        game: &'a G,
        shared: &'a Shared<'a>,
        data: &'a mut ThreadData,
        report: Option<&'a mut dyn FnMut(&SearchInfo)>,
    ) -> Self {
        let ThreadData { history, correction_history, move_stack, stack, pvs } = data;
        stack.iter_mut().for_each(|entry| entry.killer = None);
        let royal_kinds =
            (0..).zip(&game.description().pieces).map(|(kind, piece)| u64::from(piece.royal) << kind).sum();
        let mut past_keys = shared.past_keys.clone();
        let root_index = past_keys.len() - 1;
        past_keys.resize(past_keys.len() + MAX_PLY, 0);
        let mut past_moves = shared.past_moves.clone();
        past_moves.resize(past_keys.len(), Move::from_bits(0));
        Self {
            game,
            heuristics: EvalData::heuristics(game),
            weights: &EvalData::of(game.description()).weights,
            cpu: Cpu::current(),
            tunables: shared.request.tunables.unwrap_or_else(|| Tunables::of_game(game)),
            shared,
            evaluator: Evaluator::new(game, &shared.evaluation),
            history,
            correction_history,
            move_stack,
            stack: Stack(stack),
            pvs,
            royal_kinds,
            pawn: EvalData::pawn(game.description()),
            past_moves,
            past_keys,
            root_index,
            seldepth: 0,
            root_depth: 0,
            last_null_move: None,
            null_move_min_ply: 0,
            is_full_width: false,
            mate: MateSearch::default(),
            stopped: false,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            quiescence_start: 0,
            report,
            last_report: Duration::ZERO,
        }
    }

    /// Makes a move, which is what counts as a node.
    #[inline(always)]
    pub fn make_move(&mut self, state: &G::State, ply: usize, mv: Move, next: &mut G::State) {
        self.game.play_into(state, mv, next);
        self.count_node(ply, mv);
    }

    #[inline(always)]
    pub fn count_node(&mut self, ply: usize, mv: Move) {
        self.push_previous_move(ply, PieceTo::of(mv));
        self.past_moves[self.root_index + ply] = mv;
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// A move that is looked at and not made is no node, but on a large board thousands of them take seconds.
    #[inline(always)]
    pub fn count_skipped_move(&mut self) {
        self.next_poll = self.next_poll.saturating_sub(1);
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Notes the move that is made at `ply`.
    #[inline(always)]
    pub fn push_previous_move(&mut self, ply: usize, piece_to: PieceTo) {
        self.stack[ply + 1].previous_moves = [piece_to, self.stack[ply].previous_moves[0]];
        self.stack[ply + 1].quiet_move_number = None;
    }

    #[inline(always)]
    pub fn history_context(&self, side: Color, ply: usize) -> HistoryContext {
        let StackEntry { previous_moves, threats, .. } = self.stack[ply];
        HistoryContext { side, previous_moves, threats, has_walls: G::HAS_WIDE_MOVES }
    }

    /// Adds this thread's new nodes to the count of all threads, and returns that.
    pub fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self) {
        let Shared { request, control, time_limits, started, finished, .. } = self.shared;
        let nodes = self.publish_nodes();
        let nodes_left = request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(nodes);
        let progress = SearchProgress { nodes: self.nodes, elapsed: started.elapsed() };
        self.next_poll = self.nodes + nodes_left.min(progress.nodes_until_poll());
        let out_of_time = progress.has_searched_enough_to_move()
            && time_limits.hard.is_some_and(|hard| control.time_used().is_some_and(|used| used >= hard));
        if nodes_left == 0 || out_of_time || control.is_stopped() {
            finished.store(true, Relaxed);
        }
        self.stopped = finished.load(Relaxed);
        if let Some(report) = &mut self.report
            && request.heartbeat.is_some_and(|interval| progress.elapsed >= self.last_report + interval)
        {
            self.last_report = progress.elapsed;
            let (depth, seldepth, hashfull) = (self.root_depth as u32, self.seldepth as u32, self.shared.tt.hashfull());
            report(&SearchInfo {
                depth,
                seldepth,
                nodes,
                elapsed: progress.elapsed,
                hashfull,
                ..SearchInfo::default()
            });
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, state: &G::State) -> Score {
        let eval = self.evaluator.evaluate(self.cpu, state);
        self.shared.contempt.added_to(eval, self.game, state)
    }

    /// Reads the correction history too, so that both wait for memory at once.
    #[inline(always)]
    pub fn probe(&mut self, state: &G::State, ply: usize) -> Option<TtEntry> {
        self.stack[ply].correction =
            self.correction_history.correction(state, self.pawn, self.stack[ply].previous_moves);
        self.tt_probe(ply)
    }

    /// After the [probe](Self::probe): the raw evaluation, which the TT keeps, and the corrected one. Both mean nothing
    /// where a move is forced.
    #[inline(always)]
    pub fn static_eval(&mut self, state: &G::State, ply: usize, entry: Option<TtEntry>) -> (Score, Score) {
        let raw_eval = match entry {
            _ if self.stack[ply].is_forced() => Score::DRAW,
            Some(entry) => entry.raw_eval,
            None => self.evaluate(state),
        };
        (raw_eval, Score::from_centipawns(raw_eval.centipawns() + self.stack[ply].correction))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.shared.tt.prefetch(self.shared.contempt.tt_key::<G>(key));
    }

    /// The key of the position that the current line has [entered](Self::enter_node) at a ply.
    #[inline(always)]
    fn key_at(&self, ply: usize) -> u64 {
        self.shared.contempt.tt_key::<G>(self.past_keys[self.root_index + ply])
    }

    /// The TT entry for that position, with a mate score counted from the root.
    #[inline(always)]
    pub fn tt_probe(&self, ply: usize) -> Option<TtEntry> {
        self.shared
            .tt
            .probe(self.key_at(ply))
            .map(|entry| TtEntry { score: entry.score.relative_to_root(ply), ..entry })
    }

    #[inline(always)]
    pub fn tt_store(&self, ply: usize, entry: TtEntry) {
        self.shared.tt.store(self.key_at(ply), TtEntry { score: entry.score.relative_to_node(ply), ..entry });
    }

    /// Keeps the evaluation of a position that is left without a search, as the next iteration will meet it again.
    #[inline(always)]
    pub fn store_eval(&self, ply: usize, known: Option<TtEntry>, raw_eval: Score) {
        if known.is_none() {
            let entry = TtEntry { best_move: None, score: Score::INFINITE, bound: Bound::Upper, raw_eval, depth: 0 };
            self.shared.tt.store(self.key_at(ply), entry);
        }
    }

    /// Makes `mv` and the PV after it the PV at `ply`.
    #[inline(never)]
    pub fn update_pv(&mut self, ply: usize, mv: Move) {
        let (above, below) = self.pvs.split_at_mut(ply + 1);
        let line = &mut above[ply];
        line.clear();
        line.push(mv);
        line.extend(below[0].iter().copied());
    }
}
