//! One thread's share of a search: its memory, its line, and when it must stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use arrayvec::ArrayVec;

use super::correction::Corrections;
use super::endings::Visit;
use super::history::{Arrival, Context, History};
use super::picker::MoveStack;
use super::table::{Bound, Entry, Table};
use super::timing::{Budget, Effort};
use super::{Control, MAX_PLY, Request};
use crate::board::{Bitboard, Color, PieceKind};
use crate::cpu::Cpu;
use crate::eval::{Evaluator, Judge, Score};
use crate::games::{Game, GameState, Move};
use crate::resources::{ResourceError, room_for};

pub type Line = ArrayVec<Move, MAX_PLY>;

/// What all the threads of one search have in common.
pub struct Shared<'a> {
    pub request: &'a Request,
    pub control: &'a Control,
    pub table: &'a Table,
    pub evaluator: Evaluator,
    /// The last positions of the game, up to the root and with it.
    pub past: Vec<Visit>,
    /// The side to move at the root.
    pub side: Color,
    pub root_moves: Vec<Move>,
    pub budget: Budget,
    pub started: Instant,
    pub nodes: AtomicU64,
    /// Set by whichever thread finds that the search is over.
    pub finished: AtomicBool,
}

/// What a thread keeps from one search to the next.
pub struct Memory {
    history: History,
    corrections: Corrections,
    moves: MoveStack,
    frames: Box<[Frame; MAX_PLY + 1]>,
}

impl Memory {
    pub fn new() -> Result<Self, ResourceError> {
        let mut frames = room_for(MAX_PLY + 1)?;
        frames.resize_with(MAX_PLY + 1, Frame::default);
        let Ok(frames) = frames.try_into() else { unreachable!("there is a frame for each ply") };
        Ok(Self { history: History::new()?, corrections: Corrections::new()?, moves: MoveStack::new()?, frames })
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.corrections.clear();
    }
}

/// What is known of the position at one ply of the current line.
#[derive(Default)]
pub struct Frame {
    pub in_danger: bool,
    /// With its correction. A side in danger has none, as the next move will change everything.
    pub evaluation: Option<Score>,
    /// Whether that is better than at the side's last turn.
    pub is_improving: bool,
    pub attacked: Bitboard<2>,
    /// The quiet move that last caused a cut-off at this ply.
    pub killer: Option<Move>,
    /// The last two moves, the opponent's first.
    last_moves: [Arrival; 2],
    /// The best line from here, kept in principal nodes only.
    pub line: Line,
}

pub struct Worker<'a, G: Game, C> {
    pub game: &'a G,
    pub cpu: C,
    pub shared: &'a Shared<'a>,
    judge: Judge<'a, G>,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    pub moves: &'a mut MoveStack,
    pub frames: &'a mut [Frame; MAX_PLY + 1],
    /// One bit for each kind of piece whose loss may end the game.
    pub royal_kinds: u64,
    /// The most humble kind of piece, whose places change least.
    pub pawn: PieceKind,
    pub deepest_ply: usize,
    /// The depth of the current iteration.
    pub root_depth: usize,
    /// The ply of the position after the last null move of the current line.
    pub last_pass: Option<usize>,
    /// Once this is set, scores mean nothing and every node returns at once.
    pub aborted: bool,
    /// The game's past, and then one visit for each ply.
    pub visits: Vec<Visit>,
    pub root_visit: usize,
    pub nodes: u64,
    published_nodes: u64,
    next_poll: u64,
}

impl<'a, G: Game, C: Cpu> Worker<'a, G, C> {
    pub fn new(game: &'a G, cpu: C, shared: &'a Shared<'a>, memory: &'a mut Memory) -> Self {
        let Memory { history, corrections, moves, frames } = memory;
        frames.iter_mut().for_each(|frame| frame.killer = None);
        let royal_kinds =
            (0..).zip(&game.description().pieces).map(|(kind, piece)| u64::from(piece.royal) << kind).sum();
        let mut visits = shared.past.clone();
        let root_visit = visits.len() - 1;
        visits.resize(visits.len() + MAX_PLY, Visit::default());
        Self {
            game,
            cpu,
            shared,
            judge: Judge::new(game, &shared.evaluator),
            history,
            corrections,
            moves,
            frames,
            royal_kinds,
            pawn: game.description().humblest_kind(),
            visits,
            root_visit,
            deepest_ply: 0,
            root_depth: 0,
            last_pass: None,
            aborted: false,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
        }
    }

    /// Makes a move, which is what counts as a node.
    #[inline(always)]
    pub fn make(&mut self, state: &G::State, ply: usize, mv: Move) -> G::State {
        self.note_arrival(ply, Arrival::of(mv));
        let next = self.game.play(state, mv);
        self.shared.table.prefetch(self.table_key(&next));
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
        next
    }

    /// Notes the move that is made at `ply`.
    #[inline(always)]
    pub fn note_arrival(&mut self, ply: usize, arrival: Arrival) {
        self.frames[ply + 1].last_moves = [arrival, self.frames[ply].last_moves[0]];
    }

    #[inline(always)]
    pub fn context(&self, state: &G::State, ply: usize) -> Context {
        let Frame { last_moves, attacked, .. } = self.frames[ply];
        Context { side: state.side(), last_moves, attacked }
    }

    /// Adds this thread's new nodes to the count of all threads, and returns that.
    pub fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self) {
        let Shared { request, control, budget, started, finished, .. } = self.shared;
        let nodes_left = request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.publish_nodes());
        let effort = Effort { nodes: self.nodes, elapsed: started.elapsed() };
        self.next_poll = self.nodes + nodes_left.min(effort.nodes_until_poll());
        let out_of_time = effort.has_had_a_look()
            && budget.hard.is_some_and(|hard| control.time_used().is_some_and(|used| used >= hard));
        if nodes_left == 0 || out_of_time || control.is_stopped() {
            finished.store(true, Relaxed);
        }
        self.aborted = finished.load(Relaxed);
    }

    #[inline(always)]
    pub fn evaluate(&mut self, state: &G::State) -> Score {
        self.judge.evaluate(self.cpu, state)
    }

    /// The evaluation that the table keeps, and the same with its correction. Both mean nothing for a side in danger.
    #[inline(always)]
    pub fn appraise(&mut self, state: &G::State, ply: usize, entry: Option<Entry>) -> (Score, Score) {
        let plain = match entry {
            _ if self.frames[ply].in_danger => Score::DRAW,
            Some(entry) => entry.evaluation,
            None => self.evaluate(state),
        };
        (plain, self.corrections.apply(state, self.pawn, plain))
    }

    #[inline(always)]
    pub fn exchange(&self, state: &G::State, mv: Move) -> i32 {
        let game = self.game;
        self.cpu.run(
            #[inline(always)]
            move || game.exchange(state, mv),
        )
    }

    /// Where the engine's own side shuns draws, what it found for one side does not hold for the other.
    #[inline(always)]
    fn table_key(&self, state: &G::State) -> u64 {
        if G::DRAW_RELUCTANCE > 0 && self.shared.side == Color::Black { !state.key() } else { state.key() }
    }

    /// The table's entry for a position, with a win or loss counted from the root.
    #[inline(always)]
    pub fn recall(&self, state: &G::State, ply: usize) -> Option<Entry> {
        self.shared
            .table
            .get(self.table_key(state))
            .map(|entry| Entry { score: entry.score.delayed(ply as i32), ..entry })
    }

    #[inline(always)]
    pub fn remember(&self, state: &G::State, ply: usize, entry: Entry) {
        self.shared.table.put(self.table_key(state), Entry { score: entry.score.delayed(-(ply as i32)), ..entry });
    }

    /// Keeps the evaluation of a position that is left without a search, as the next iteration will meet it again.
    #[inline(always)]
    pub fn remember_evaluation(&self, state: &G::State, known: Option<Entry>, evaluation: Score) {
        if known.is_none() {
            let entry = Entry { best: None, score: Score::INFINITE, bound: Bound::AtMost, evaluation, depth: 0 };
            self.remember(state, 0, entry);
        }
    }

    /// Makes `mv` and the best line after it the best line at `ply`.
    #[inline(never)]
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        let (above, below) = self.frames.split_at_mut(ply + 1);
        let line = &mut above[ply].line;
        line.clear();
        line.push(mv);
        line.extend(below[0].line.iter().copied());
    }
}
