//! The principal variation search of one node.

use khanjar_rules::GameState;

use super::move_picker::MovePicker;
use super::node::Node;
use super::parameters::CHECK_EXTENSION_DEPTH;
use super::singular::Singular;
use super::thread::SearchThread;
use super::tt::TtEntry;
use crate::eval::{Heuristics, Score, Searchable};
use crate::multiversion;

impl<G: Searchable> SearchThread<'_, G> {
    #[inline(always)]
    pub fn search(&mut self, state: &G::State, node: Node) -> Score {
        if node.depth <= 0 {
            return self.quiescence(state, Node { depth: 0, ..node });
        }
        self.search_node(state, node)
    }

    #[inline(never)]
    fn search_node(&mut self, state: &G::State, mut node: Node) -> Score {
        // 1. Terminal nodes: the end of the game, a draw by rule, or the last ply.
        if let Some(score) = self.enter_node(state, node.ply, node.is_pv) {
            return score;
        }
        if let Some(pass) = self.game.forced_pass(state) {
            return self.search_forced_pass(state, node, pass, Self::search);
        }

        // 2. Mate distance pruning.
        if node.alpha >= Score::win_in(node.ply) || node.beta <= Score::loss_in(node.ply) {
            return Score::DRAW.clamp(node.alpha, node.beta);
        }

        // 3. Transposition table cutoff. A PV node searches anyway, so that no line is cut short.
        let tt_entry = self.probe(state, node.ply);
        if let Some(entry) = tt_entry
            && !node.is_pv
            && entry.depth >= node.depth
            && entry.cuts_off(node.alpha, node.beta)
            && (entry.score.is_decisive() || !node.seeks_short_mate())
        {
            self.reward_tt_cutoff(state, node, entry);
            return entry.score;
        }

        // 4. Extensions, and the static evaluation.
        let is_forced = self.stack[node.ply].is_forced();
        node.depth += i32::from(self.check_extension(node) || self.one_reply_extension(node));
        let (raw_eval, eval) = self.static_eval(state, node.ply, tt_entry);
        self.set_improving(node.ply, (!is_forced).then_some(eval));
        self.reward_eval_gain(state, node.ply);

        // 5. Forward pruning of the whole node.
        if !node.is_pv && !is_forced && !node.is_lopsided() {
            let eval = TtEntry::refine(tt_entry, eval);
            if eval >= node.beta {
                self.store_eval(node.ply, tt_entry, raw_eval);
            }
            if let Some(score) = self.reverse_futility_pruning(node, eval) {
                return score;
            }
            if let Some(score) = self.null_move_search(state, node, eval) {
                return score;
            }
            if let Some(score) = self.razoring(state, node, eval) {
                return score;
            }
        }
        let tt_move = tt_entry.and_then(|entry| entry.best_move);
        self.stack[node.ply].has_noisy_tt_move = tt_move.is_some_and(|mv| state.is_noisy(mv));
        if let Some(mv) = tt_move {
            self.prefetch(state.key_after_pass() ^ state.key_change(mv));
        }
        if !self.stack[node.ply].must_capture() {
            let Self { game, heuristics, .. } = *self;
            self.stack[node.ply].threats = multiversion!(self.cpu, move || heuristics.threats(game, state));
        }

        // 6. The TT move, or the lack of one, changes the depth.
        node.depth -= Self::internal_iterative_reduction(node, tt_entry);
        let extension = match self.singular_extension(state, node, tt_entry) {
            Singular::Extension(plies) => plies,
            Singular::MultiCut(score) => return score,
        };

        // 7. The move loop.
        self.stack[node.ply + 1].killer = None;
        let picker = MovePicker::all(self.move_stack, tt_move);
        let Some(mut best) = self.move_loop(state, node, picker, extension) else {
            return self.mate_or_stalemate(state, node.ply);
        };

        // 8. Store the result, and update the histories.
        if !self.stopped {
            best.score = node.softened(best.score);
            if best.mv.is_none() {
                self.reward_fail_low(state, node, best.score);
            }
            let entry = best.tt_entry(node, raw_eval);
            self.tt_store(node.ply, entry);
            self.update_correction_history(state, node, TtEntry { best_move: best.mv, ..entry }, eval);
        }
        best.score
    }

    #[inline(always)]
    fn check_extension(&self, node: Node) -> bool {
        self.stack[node.ply].in_check && (node.is_pv || node.depth <= CHECK_EXTENSION_DEPTH)
    }

    /// A forced capture that leaves no choice costs no depth.
    #[inline(always)]
    fn one_reply_extension(&self, node: Node) -> bool {
        self.stack[node.ply].forced_captures == 1
    }

    #[inline(always)]
    fn set_improving(&mut self, ply: usize, eval: Option<Score>) {
        let earlier = ply.checked_sub(2).and_then(|earlier| self.stack[earlier].static_eval);
        // None is less than any score.
        (self.stack[ply].static_eval, self.stack[ply].improving) = (eval, eval > earlier);
    }
}
