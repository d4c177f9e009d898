//! Where the search looks less deeply than it was asked to, or not at all.

use super::history::Arrival;
use super::node::Node;
use super::table::Entry;
use super::tuning::*;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::eval::Score;
use crate::games::{Game, GameState, Move};

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Reverse futility: near the leaves, a lead this large will not be lost.
    #[inline(always)]
    pub fn safe_lead(node: Node, evaluation: Score) -> Option<Score> {
        let pessimistic = evaluation - SAFE_LEAD_PER_PLY * node.depth;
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

    /// Late move pruning and futility: near the leaves, whether the quiet moves after `tried` others can be spared.
    #[inline(always)]
    pub fn quiet_moves_are_hopeless(node: Node, evaluation: Score, tried: usize) -> bool {
        let enough = LEAST_MOVES_TRIED + node.depth * node.depth;
        let optimistic = evaluation + FUTILITY_MARGIN + FUTILITY_PER_PLY * node.depth;
        !node.is_principal
            && !node.is_lopsided()
            && node.depth <= FUTILITY_DEPTH
            && (tried as i32 >= enough || optimistic <= node.alpha)
    }

    /// Whether a move is skipped for what it is, wherever it comes in the order.
    #[inline(always)]
    pub fn is_not_worth_a_look(&self, state: &G::State, node: Node, mv: Move, is_quiet: bool) -> bool {
        !node.is_lopsided()
            && ((is_quiet && self.has_failed_too_often(state, node, mv))
                || self.gives_away_too_much(state, node, mv, is_quiet))
    }

    /// History pruning: near the leaves, whether a quiet move has failed too often to be worth another try.
    #[inline(always)]
    fn has_failed_too_often(&self, state: &G::State, node: Node, mv: Move) -> bool {
        node.depth <= HISTORY_PRUNING_DEPTH
            && self.history.of_quiet(self.context(state, node.ply), mv) < -HISTORY_PRUNING_PER_PLY * node.depth
    }

    /// Exchange pruning: near the leaves, whether a move gives away more than the plies left could win back.
    #[inline(always)]
    fn gives_away_too_much(&self, state: &G::State, node: Node, mv: Move, is_quiet: bool) -> bool {
        let allowed = node.depth * if is_quiet { QUIET_LOSS_PER_PLY } else { NOISY_LOSS_PER_PLY };
        node.depth <= EXCHANGE_DEPTH && !self.wins_at_least(state, mv, -allowed)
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
        let lateness = logarithm(node.depth as usize) * logarithm(tried) / REDUCTION_DIVISOR;
        let promise = self.history.of_quiet(self.context(state, node.ply), mv) / HISTORY_PER_PLY;
        let urgency = i32::from(node.is_principal) + i32::from(self.game.in_danger(next));
        (1 + lateness - promise - urgency).clamp(0, node.depth - 2)
    }
}

/// Sixteen times the logarithm to base 2, linear between powers of two. Whole numbers give every processor the
/// same search.
#[inline(always)]
fn logarithm(number: usize) -> i32 {
    let whole = number.ilog2();
    (16 * whole + ((16 * number) >> whole) as u32 - 16) as i32
}
