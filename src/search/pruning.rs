//! Where the search looks less deeply than it was asked to, or not at all.

use super::history::Arrival;
use super::node::Node;
use super::table::Entry;
use super::tuning::*;
use super::worker::{Frame, Worker};
use crate::cpu::Cpu;
use crate::eval::Score;
use crate::games::{Game, GameState, Move};

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Reverse futility: near the leaves, a lead this large will not be lost.
    #[inline(always)]
    pub fn safe_lead(&self, node: Node, evaluation: Score) -> Option<Score> {
        let momentum = SAFE_LEAD_MOMENTUM * i32::from(self.frames[node.ply].is_improving);
        let pessimistic = evaluation - (SAFE_LEAD_PER_PLY * node.depth - momentum);
        (node.depth <= SAFE_LEAD_DEPTH && pessimistic >= node.beta).then_some(pessimistic)
    }

    /// Null move: a side that could pass and still refute its opponent can surely do so with a move.
    #[inline(always)]
    pub fn lead_after_passing(&mut self, state: &G::State, node: Node, evaluation: Score) -> Option<Score> {
        if node.depth < NULL_MOVE_DEPTH || evaluation < node.beta || self.last_pass == Some(node.ply) {
            return None;
        }
        let passed = self.game.null_move(state)?;
        self.note_arrival(node.ply, Arrival::default());
        let reduction = NULL_MOVE_REDUCTION + node.depth / NULL_MOVE_DEPTH_DIVISOR;
        let earlier_pass = self.last_pass.replace(node.ply + 1);
        let score = -self.search(&passed, node.child(node.depth - 1 - reduction));
        self.last_pass = earlier_pass;
        // A win that starts with a pass is no proof of one.
        (score >= node.beta || self.aborted).then_some(if score.is_win() { node.beta } else { score })
    }

    /// Razoring: near the leaves, a side this far behind must catch up by captures or not at all.
    #[inline(always)]
    pub fn hopeless_lag(&mut self, state: &G::State, node: Node, evaluation: Score) -> Option<Score> {
        if node.depth > HOPELESS_LAG_DEPTH || !node.is_beyond(Some(evaluation), HOPELESS_LAG_PER_PLY * node.depth) {
            return None;
        }
        Some(self.search(state, Node { depth: 0, ..node })).filter(|&score| score <= node.alpha || self.aborted)
    }

    /// Late move pruning and futility: near the leaves, whether the quiet moves after `tried` others can be spared.
    #[inline(always)]
    pub fn quiet_moves_are_hopeless(&self, node: Node, tried: usize) -> bool {
        let Frame { evaluation, is_improving, .. } = self.frames[node.ply];
        let hope = FUTILITY_MARGIN + FUTILITY_PER_PLY * node.depth;
        !node.is_principal
            && !node.is_lopsided()
            && node.depth <= FUTILITY_DEPTH
            && (tried as i32 >= moves_to_try(node.depth, is_improving) || node.is_beyond(evaluation, hope))
    }

    /// Whether one move is skipped, after `tried` others.
    #[inline(always)]
    pub fn is_not_worth_a_look(&self, state: &G::State, node: Node, mv: Move, is_quiet: bool, tried: usize) -> bool {
        if node.is_lopsided() {
            return false;
        }
        let allowed_loss = if self.game.endangers(state, mv) {
            THREAT_LOSS_PER_PLY * node.depth
        } else if is_quiet {
            let history = self.history.of_quiet(self.context(state, node.ply), mv);
            let depth = (node.depth - usual_reduction(node, tried, history)).max(0);
            if has_failed_too_often(node, history) || self.comes_too_late(node, depth) {
                return true;
            }
            QUIET_LOSS_PER_SQUARED_PLY * depth * depth
        } else {
            NOISY_LOSS_PER_PLY * node.depth
        };
        // Exchange pruning: near the leaves, a move may not give away more than the plies left could win back.
        node.depth <= EXCHANGE_DEPTH && !self.wins_at_least(state, mv, -allowed_loss)
    }

    /// Futility of one quiet move, by the depth that it would be searched to.
    #[inline(always)]
    fn comes_too_late(&self, node: Node, depth: i32) -> bool {
        let hope = LATE_FUTILITY_MARGIN + FUTILITY_PER_PLY * depth;
        depth <= FUTILITY_DEPTH && node.is_beyond(self.frames[node.ply].evaluation, hope)
    }

    /// Once a move has raised `alpha`, the others are unlikely to raise it again.
    #[inline(always)]
    pub fn reduction_after_a_find(node: Node) -> i32 {
        i32::from(node.depth >= FIND_REDUCTION_DEPTH && !node.alpha.is_decisive())
    }

    /// A position for which no earlier search has found a move, though it should have one, is unlikely to matter.
    #[inline(always)]
    pub fn reduction_if_new(node: Node, entry: Option<Entry>) -> i32 {
        let is_new = entry.is_none_or(|entry| entry.best.is_none()) && (node.is_principal || node.expects_cutoff);
        i32::from(is_new && node.depth >= NEW_POSITION_DEPTH && !node.alpha.is_decisive())
    }

    /// Late move reduction: the plies taken off the first look at a quiet move, after `tried` others.
    #[inline(always)]
    pub fn reduction(&self, state: &G::State, node: Node, mv: Move, next: &G::State, tried: usize) -> i32 {
        if node.depth < REDUCTION_DEPTH || tried < UNREDUCED_MOVES || state.is_noisy(mv) || node.alpha.is_decisive() {
            return 0;
        }
        let history = self.history.of_quiet(self.context(state, node.ply), mv);
        let urgency = i32::from(node.is_principal) + i32::from(self.game.in_danger(next));
        (usual_reduction(node, tried, history) - urgency).clamp(0, node.depth - 2)
    }
}

/// History pruning: near the leaves, whether a quiet move has failed too often to be worth another try.
#[inline(always)]
fn has_failed_too_often(node: Node, history: i32) -> bool {
    node.depth <= HISTORY_PRUNING_DEPTH && history < -HISTORY_PRUNING_PER_PLY * node.depth
}

/// The more moves were tried before a quiet move, and the worse its history, the less it is searched.
#[inline(always)]
fn usual_reduction(node: Node, tried: usize, history: i32) -> i32 {
    1 + logarithm(node.depth as usize) * logarithm(tried.max(1)) / REDUCTION_DIVISOR - history / HISTORY_PER_PLY
}

/// Sixteen times the logarithm to base 2, linear between powers of two. Whole numbers give every processor the
/// same search.
#[inline(always)]
fn logarithm(number: usize) -> i32 {
    let whole = number.ilog2();
    (16 * whole + ((16 * number) >> whole) as u32 - 16) as i32
}
