//! What the histories learn from a node.

use arrayvec::ArrayVec;
use khanjar_rules::{GameState, Move};

use super::history::HistoryContext;
use super::node::Node;
use super::parameters::*;
use super::thread::SearchThread;
use super::tt::TtEntry;
use crate::eval::{Score, Searchable};

/// The first moves that were searched without a cutoff. They get a history malus if a later one has it.
#[derive(Default)]
pub struct SearchedMoves {
    pub quiet: ArrayVec<Move, 32>,
    pub noisy: ArrayVec<Move, 32>,
}

impl<G: Searchable> SearchThread<'_, G> {
    /// A cutoff by a noisy move says nothing against the quiet ones.
    #[inline(always)]
    pub fn reward_cutoff(&mut self, state: &G::State, node: Node, best_move: Move, searched: &SearchedMoves) {
        let (context, bonus) = (self.history_context(state.side(), node.ply), self.history_bonus(node));
        if state.is_noisy(best_move) {
            self.history.update_noisy(state, best_move, bonus / NOISY_BONUS_DIVISOR);
        } else {
            self.stack[node.ply].killer = Some(best_move);
            self.history.update_quiet(context, best_move, bonus);
            for &mv in &searched.quiet {
                self.history.update_quiet(context, mv, -bonus);
            }
        }
        for &mv in &searched.noisy {
            self.history.update_noisy(state, mv, -bonus / NOISY_BONUS_DIVISOR);
        }
    }

    /// The move may be illegal, and the node's threats are not known.
    #[inline(always)]
    pub fn reward_tt_cutoff(&mut self, state: &G::State, node: Node, entry: TtEntry) {
        if let Some(mv) = entry.best_move
            && entry.score >= node.beta
            && mv.is_simple()
            && state.piece_at(mv.to()).is_none()
        {
            let (context, bonus) = (self.history_context(state.side(), node.ply), self.history_bonus(node));
            self.history.update_continuations(context, mv, bonus / 2);
        }
    }

    /// Static evaluation history: a quiet move is as good as what it did to the evaluation.
    #[inline(always)]
    pub fn reward_eval_gain(&mut self, state: &G::State, ply: usize) {
        if let Some((context, mv, _)) = self.previous_quiet_move(state, ply)
            && let (Some(before), Some(after)) = (self.stack[ply - 1].static_eval, self.stack[ply].static_eval)
        {
            let gain = -after.centipawns() - before.centipawns();
            self.history.update_butterfly(context, mv, eval_gain_bonus(self.tunables.eval_gain_bonus, gain));
        }
    }

    /// The quiet move that made a node fail low earns a bonus for each way in which that was a surprise.
    #[inline(always)]
    pub fn reward_fail_low(&mut self, state: &G::State, node: Node, score: Score) {
        let Some((context, mv, number)) = self.previous_quiet_move(state, node.ply) else { return };
        let is_far_below = |eval: Option<Score>| eval.is_some_and(|eval| score + FAIL_LOW_SURPRISE <= eval);
        let surprises = i32::from(node.is_cut_node || node.is_pv)
            + i32::from(number >= FAIL_LOW_LATE_MOVE)
            + i32::from(is_far_below(self.stack[node.ply].static_eval))
            + i32::from(is_far_below(self.stack[node.ply - 1].static_eval.map(|eval| -eval)));
        self.history.update_quiet(context, mv, surprises * self.history_bonus(node) / 3);
    }

    /// Only a search that proves the evaluation wrong counts, and not if a check or a capture is the reason.
    #[inline(always)]
    pub fn update_correction_history(&mut self, state: &G::State, node: Node, result: TtEntry, eval: Score) {
        let is_quiet = !self.stack[node.ply].is_forced() && result.best_move.is_none_or(|mv| !state.is_noisy(mv));
        if is_quiet && !result.score.is_decisive() && result.cuts_off(eval, eval) {
            let error = result.score.centipawns() - eval.centipawns();
            self.correction_history.update(state, self.pawn, self.stack[node.ply].previous_moves, error, node.depth);
        }
    }

    #[inline(always)]
    fn history_bonus(&self, node: Node) -> i32 {
        history_bonus(self.tunables.history_bonus, node.depth)
    }

    /// The move that led to `state` if it was quiet, with its context and the number of moves before it.
    #[inline(always)]
    fn previous_quiet_move(&self, state: &G::State, ply: usize) -> Option<(HistoryContext, Move, usize)> {
        let number = self.stack[ply].quiet_move_number?;
        Some((self.history_context(!state.side(), ply - 1), self.past_moves[self.root_index + ply - 1], number))
    }
}
