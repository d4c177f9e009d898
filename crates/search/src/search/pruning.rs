//! Forward pruning and reductions.

use khanjar_rules::board::Color;
use khanjar_rules::{GameState, Move};

use super::history::PieceTo;
use super::move_picker::MoveClass;
use super::node::Node;
use super::parameters::*;
use super::stack::StackEntry;
use super::thread::SearchThread;
use super::tt::TtEntry;
use super::tunables::Tunables;
use crate::eval::{Heuristics, Score, Searchable};

/// What is skipped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pruned {
    Move,
    /// A quiet move and those after it, which have a worse history.
    RemainingQuiets,
}

impl<G: Searchable> SearchThread<'_, G> {
    /// Near the leaves, a lead this large will not be lost.
    #[inline(always)]
    pub fn reverse_futility_pruning(&self, node: Node, eval: Score) -> Option<Score> {
        let margin = self.tunables.rfp_margin * node.depth
            - self.tunables.rfp_improving * i32::from(self.stack[node.ply].improving);
        (node.depth <= RFP_DEPTH && eval - margin >= node.beta).then_some(eval - margin)
    }

    /// A side that could pass and still fail high can surely do so with a move.
    #[inline(always)]
    pub fn null_move_search(&mut self, state: &G::State, node: Node, eval: Score) -> Option<Score> {
        let lead = eval.centipawns() - node.beta.centipawns();
        if node.depth < NULL_MOVE_DEPTH
            || lead < null_move_margin(self.tunables.null_move_margin, node.depth)
            || self.last_null_move == Some(node.ply)
            || node.ply < self.null_move_min_ply
        {
            return None;
        }
        let next = self.heuristics.null_move(self.game, state)?;
        self.prefetch(next.key());
        self.push_previous_move(node.ply, PieceTo::default());
        let reduction = null_move_reduction(node.depth, lead);
        let earlier = self.last_null_move.replace(node.ply + 1);
        let score = -self.search(&next, node.child(node.depth - 1 - reduction));
        self.last_null_move = earlier;
        let holds = score >= node.beta && self.verifies_null_move(state, node, node.depth - reduction);
        // A mate that starts with a null move is no proof of one.
        (holds || self.stopped).then_some(if score.is_win() { node.beta } else { score })
    }

    /// Against zugzwang, a deep node must also fail high in a shallower search whose first plies make no null move.
    #[inline(always)]
    fn verifies_null_move(&mut self, state: &G::State, node: Node, depth: i32) -> bool {
        if node.depth < NULL_MOVE_VERIFICATION_DEPTH || self.null_move_min_ply > 0 {
            return true;
        }
        self.null_move_min_ply = node.ply + 1 + 3 * depth as usize / 4;
        let score = self.search(state, Node { depth, ..node });
        self.null_move_min_ply = 0;
        score >= node.beta
    }

    /// Near the leaves, a side this far behind must catch up in quiescence or not at all.
    #[inline(always)]
    pub fn razoring(&mut self, state: &G::State, node: Node, eval: Score) -> Option<Score> {
        if node.depth > RAZOR_DEPTH || !node.is_futile(Some(eval), self.tunables.razor_margin * node.depth) {
            return None;
        }
        Some(self.search(state, Node { depth: 0, ..node })).filter(|&score| score <= node.alpha || self.stopped)
    }

    /// Late move pruning and futility pruning, of all the quiet moves that are left.
    #[inline(always)]
    pub fn prunes_remaining_quiets(&self, state: &G::State, node: Node, move_count: usize) -> bool {
        if node.is_pv || node.depth > FUTILITY_DEPTH || self.is_full_width {
            return false;
        }
        let StackEntry { static_eval, improving, .. } = self.stack[node.ply];
        let scale = if improving { self.tunables.lmp_improving_scale } else { self.tunables.lmp_scale };
        let enough = (4 + node.depth * node.depth) * scale / 16;
        if node.is_lopsided() {
            let fewest_pieces = state.piece_count(Color::White).min(state.piece_count(Color::Black));
            return move_count as i32 >= enough / LOPSIDED_LMP_DIVISOR && fewest_pieces >= LOPSIDED_LMP_PIECES;
        }
        move_count as i32 >= enough
            || node.is_futile(static_eval, self.tunables.futility_base + self.tunables.futility_per_ply * node.depth)
    }

    /// History pruning, futility pruning and SEE pruning, of one move.
    #[inline(always)]
    pub fn prunes_move(
        &self,
        state: &G::State,
        node: Node,
        mv: Move,
        class: MoveClass,
        move_count: usize,
    ) -> Option<Pruned> {
        if node.is_lopsided() {
            return None;
        }
        let is_quiet = class == MoveClass::Quiet;
        let see_margin = if self.is_forcing(state, node.ply, mv) {
            self.tunables.see_check_margin * node.depth
        } else if is_quiet {
            let history = self.history.quiet(self.history_context(state.side(), node.ply)).of(mv);
            let lmr_depth = (node.depth - self.base_reduction(node, move_count, history, 0)).max(0);
            if self.history_pruning(node, history) || self.futility_pruning(node, lmr_depth, history) {
                // The killer and a king's evasions come out of order, and the PV must not lose a late check.
                let StackEntry { killer, in_check, .. } = self.stack[node.ply];
                let is_alone = in_check || killer == Some(mv) || node.is_pv;
                return Some(if is_alone { Pruned::Move } else { Pruned::RemainingQuiets });
            }
            self.tunables.see_quiet_margin * lmr_depth * lmr_depth
        } else {
            if class == MoveClass::BadNoisy && self.bad_noisy_futility_pruning(node) {
                return Some(Pruned::Move);
            }
            self.tunables.see_noisy_margin * node.depth
        };
        // A piece that is not attacked hides no attacker of its destination either.
        let threats = self.stack[node.ply].threats;
        let is_safe = is_quiet & !threats.is_empty() & !threats.contains(mv.from()) & !threats.contains(mv.to());
        (node.depth <= SEE_PRUNING_DEPTH && !is_safe && !self.see_ge(state, mv, -see_margin)).then_some(Pruned::Move)
    }

    #[inline(always)]
    fn futility_pruning(&self, node: Node, lmr_depth: i32, history: i32) -> bool {
        let Tunables { lmr_futility_base, futility_per_ply, futility_history_divisor, .. } = self.tunables;
        let margin = lmr_futility_base + futility_per_ply * lmr_depth + history / futility_history_divisor.max(1);
        lmr_depth <= FUTILITY_DEPTH && node.is_futile(self.stack[node.ply].static_eval, margin)
    }

    #[inline(always)]
    fn bad_noisy_futility_pruning(&self, node: Node) -> bool {
        let margin = self.tunables.bad_noisy_futility_margin * node.depth;
        node.depth < FUTILITY_DEPTH && node.is_futile(self.stack[node.ply].static_eval, margin)
    }

    /// A node that should have a TT move and has none is unlikely to matter.
    #[inline(always)]
    pub fn internal_iterative_reduction(node: Node, tt_entry: Option<TtEntry>) -> i32 {
        let lacks_tt_move = tt_entry.is_none_or(|entry| entry.best_move.is_none()) && (node.is_pv || node.is_cut_node);
        i32::from(lacks_tt_move && node.depth >= IIR_DEPTH && !node.alpha.is_decisive())
    }

    /// The plies taken off the first search of a quiet move.
    #[inline(always)]
    pub fn late_move_reduction(
        &self,
        state: &G::State,
        node: Node,
        mv: Move,
        next: &G::State,
        move_count: usize,
    ) -> i32 {
        if node.depth < LMR_DEPTH || move_count < LMR_MOVE_COUNT || state.is_noisy(mv) || self.is_full_width {
            return 0;
        }
        let history = self.history.quiet(self.history_context(state.side(), node.ply)).of(mv);
        let is_forcing = self.game.in_check(next) || self.heuristics.forced_captures(self.game, next) > 0;
        let StackEntry { has_noisy_tt_move, correction, .. } = self.stack[node.ply];
        let sixteenths = NOISY_TT_MOVE_REDUCTION * i32::from(has_noisy_tt_move) - complexity_extension(correction);
        let reduction =
            self.base_reduction(node, move_count, history, sixteenths) - i32::from(node.is_pv) - i32::from(is_forcing);
        // A move that earns two plies at depth 2 is first tried in quiescence.
        let may_reach_horizon = reduction >= 2 && !node.is_pv && !node.is_lopsided();
        reduction.clamp(0, (node.depth - 2).max(may_reach_horizon.into()))
    }

    #[inline(always)]
    fn history_pruning(&self, node: Node, history: i32) -> bool {
        node.depth <= HISTORY_PRUNING_DEPTH && history < -self.tunables.history_pruning_margin * node.depth
    }

    /// The later a quiet move comes, and the worse its history, the more it is reduced. The `sixteenths` of a ply are
    /// added before it is rounded.
    #[inline(always)]
    fn base_reduction(&self, node: Node, move_count: usize, history: i32, sixteenths: i32) -> i32 {
        let Tunables { lmr_base, lmr_divisor, lmr_history_divisor, .. } = self.tunables;
        let lateness = log2_times_16(node.depth as usize) * log2_times_16(move_count);
        (16 * (lmr_base + lateness) / lmr_divisor.max(1) + sixteenths).div_euclid(16)
            - history / lmr_history_divisor.max(1)
    }
}

/// Linear between powers of two. Integers give every processor the same search.
#[inline(always)]
fn log2_times_16(number: usize) -> i32 {
    static LOGARITHMS: [u8; 256] = {
        let (mut logarithms, mut number) = ([0; _], 1);
        while number < logarithms.len() {
            logarithms[number] = (16 * number.ilog2() + ((16 * number) >> number.ilog2()) as u32 - 16) as u8;
            number += 1;
        }
        logarithms
    };
    LOGARITHMS[number.min(LOGARITHMS.len() - 1)].into()
}
