//! Quiescence search: beyond the horizon, only noisy moves and check evasions.

use arrayvec::ArrayVec;
use khanjar_rules::{GameState, Move};

use super::move_loop::Best;
use super::move_picker::{MovePicker, Quiets};
use super::node::Node;
use super::parameters::{QUIESCENCE_FULL_WIDTH_NODES, QUIESCENCE_MOVE_COUNT, quiescence_full_width_plies};
use super::thread::SearchThread;
use super::tt::TtEntry;
use crate::eval::{Heuristics, ROYAL_VALUE, Score, Searchable};

impl<G: Searchable> SearchThread<'_, G> {
    /// From a node of the main search.
    #[inline(always)]
    pub fn quiescence(&mut self, state: &G::State, node: Node) -> Score {
        self.quiescence_start = self.nodes;
        self.quiescence_node(state, node)
    }

    #[inline(never)]
    fn quiescence_node(&mut self, state: &G::State, mut node: Node) -> Score {
        // 1. Terminal nodes, and the transposition table.
        if let Some(score) = self.enter_node(state, node.ply, node.is_pv) {
            return score;
        }
        if let Some(pass) = self.game.forced_pass(state) {
            return self.search_forced_pass(state, node, pass, Self::quiescence_node);
        }
        let tt_entry = self.probe(state, node.ply);
        if let Some(entry) = tt_entry.filter(|entry| !node.is_pv && entry.cuts_off(node.alpha, node.beta)) {
            return entry.score;
        }

        // 2. Stand pat, unless a move is forced. Delta pruning leaves the captures whose SEE could raise alpha.
        let (raw_eval, eval) = self.static_eval(state, node.ply, tt_entry);
        let stand_pat = TtEntry::refine(tt_entry, eval);
        let is_forced = self.stack[node.ply].is_forced();
        let mut best = Best { score: -Score::INFINITE, mv: None };
        let mut picker = MovePicker::all(self.move_stack, None);
        if !is_forced {
            if stand_pat >= node.beta {
                self.store_eval(node.ply, tt_entry, raw_eval);
                return if node.is_lopsided() { stand_pat } else { stand_pat.halfway_to(node.beta) };
            }
            let delta = node.alpha.centipawns() - stand_pat.centipawns() - self.tunables.delta_margin;
            // In a lopsided position the question is where the mate is.
            let wants_checks = (!node.is_pv && node.is_lopsided()) || G::Heuristics::counts_checks(self.game);
            let quiets = if node.depth == 0 && wants_checks { Quiets::Forcing } else { Quiets::None };
            picker = MovePicker::good_noisy(self.move_stack, delta.clamp(0, ROYAL_VALUE), quiets);
            // The pruned captures may have been worth something.
            best.score =
                if delta > 0 { Score::from_centipawns(node.alpha.centipawns() - delta / 2) } else { stand_pat };
            node.alpha = node.alpha.max(stand_pat);
        }

        // 3. The move loop. Once a move has averted mate, quiet evasions have done their job.
        let (mut tried, mut move_count) = (ArrayVec::<Move, 8>::new(), 0);
        while let Some(mv) = picker.next(self, state, node.ply) {
            // A capture comes once for each place of its wall, and one of them must stand for all.
            if G::HAS_WIDE_MOVES && mv.wall().is_some() {
                if !best.score.is_loss() && tried.contains(&mv.narrow()) {
                    continue;
                }
                let _ = tried.try_push(mv.narrow());
            }
            move_count += 1;
            if move_count > QUIESCENCE_MOVE_COUNT && !is_forced && self.prunes_late_capture(state, node, mv) {
                continue;
            }
            let mut next = state.clone();
            self.make_move(state, node.ply, mv, &mut next);
            let score = -self.quiescence_node(&next, node.child(node.depth - 1));
            if self.stopped || self.update_best(&mut node, &mut best, mv, score) {
                break;
            }
            if !best.score.is_loss() {
                // Against a search explosion on a crowded board, only the first move is followed far out.
                if node.depth <= -quiescence_full_width_plies(self.stack[node.ply].must_capture())
                    || self.nodes - self.quiescence_start > QUIESCENCE_FULL_WIDTH_NODES * self.root_depth as u64
                {
                    break;
                }
                if is_forced {
                    picker.limit_quiets(Quiets::None);
                }
            }
        }
        picker.finish(self.move_stack);

        if self.stopped {
            return Score::DRAW;
        }
        if best.score == -Score::INFINITE {
            return self.mate_or_stalemate(state, node.ply);
        }
        self.tt_store(node.ply, best.tt_entry(node, raw_eval));
        best.score
    }

    /// Any but a recapture, a promotion and a check.
    #[inline(always)]
    fn prunes_late_capture(&self, state: &G::State, node: Node, mv: Move) -> bool {
        let is_recapture = mv.to() == self.past_moves[self.root_index + node.ply - 1].to();
        let is_plain = state.is_noisy(mv) && mv.promotion().is_none() && !is_recapture;
        is_plain && !node.is_lopsided() && !self.game.gives_check(state, mv)
    }
}
