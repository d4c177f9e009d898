//! Searching the moves of a node, one after the other.

use khanjar_rules::{GameState, Move};

use super::history_updates::SearchedMoves;
use super::move_picker::{MovePicker, Quiets};
use super::node::Node;
use super::pruning::Pruned;
use super::thread::SearchThread;
use super::tt::{Bound, TtEntry};
use crate::eval::{Heuristics, Score, Searchable};

/// The best that the moves searched so far have shown.
pub struct Best {
    pub score: Score,
    /// Only a move that raised `alpha`.
    pub mv: Option<Move>,
}

impl Best {
    #[inline(always)]
    pub fn tt_entry(&self, node: Node, raw_eval: Score) -> TtEntry {
        let bound = match self.mv {
            _ if self.score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        TtEntry {
            best_move: self.mv.map(Move::fingerprint),
            score: self.score,
            bound,
            raw_eval,
            depth: node.depth.max(0),
        }
    }
}

impl<G: Searchable> SearchThread<'_, G> {
    /// None if the picker has no move. The first move is searched deeper by `extension`.
    #[inline(never)]
    pub fn move_loop(
        &mut self,
        state: &G::State,
        mut node: Node,
        mut picker: MovePicker,
        extension: i32,
    ) -> Option<Best> {
        let mut best = Best { score: -Score::INFINITE, mv: None };
        let (mut searched, mut move_count) = (SearchedMoves::default(), 0);
        while let Some(mv) = picker.next(self, state, node.ply) {
            let is_quiet = !state.is_noisy(mv);
            if !best.score.is_loss()
                && let Some(pruned) = self.prunes_move(state, node, mv, picker.class_of(is_quiet), move_count)
            {
                if pruned == Pruned::RemainingQuiets {
                    picker.limit_quiets(self.quiets_after_pruning(node));
                }
                move_count += 1;
                self.count_skipped_move();
                if self.stopped {
                    break;
                }
                continue;
            }
            let mut next = state.clone();
            self.make_move(state, node.ply, mv, &mut next);
            self.stack[node.ply + 1].quiet_move_number = is_quiet.then_some(move_count);
            let reduction = (move_count > 0).then(
                #[inline(always)]
                || self.late_move_reduction(state, node, mv, &next, move_count),
            );
            let depth = node.depth + if move_count == 0 { extension } else { 0 };
            let score = self.search_move(&next, Node { depth, ..node }, reduction);
            move_count += 1;
            if self.stopped {
                break;
            }
            if self.update_best(&mut node, &mut best, mv, score) {
                self.reward_cutoff(state, node, mv, &searched);
                break;
            }
            let _ = if is_quiet { &mut searched.quiet } else { &mut searched.noisy }.try_push(mv);
            if !best.score.is_loss() && self.prunes_remaining_quiets(state, node, move_count) {
                picker.limit_quiets(self.quiets_after_pruning(node));
            }
        }
        picker.finish(self.move_stack);
        (move_count > 0).then_some(best)
    }

    #[inline(always)]
    fn quiets_after_pruning(&self, node: Node) -> Quiets {
        let keeps_forcing =
            node.is_lopsided() || G::Heuristics::counts_checks(self.game) || self.heuristics.forces_captures(self.game);
        if keeps_forcing { Quiets::Forcing } else { Quiets::None }
    }

    /// The score of the move that led from `node` to `next`. Any move but the first has a `reduction`, if only of 0:
    /// it gets a null-window search, and a re-search at full depth and then with the full window if it beats `alpha`.
    #[inline(always)]
    pub fn search_move(&mut self, next: &G::State, node: Node, reduction: Option<i32>) -> Score {
        let depth = node.depth - 1;
        if let Some(reduction) = reduction {
            let reduced = node.null_window_child(depth - reduction);
            let mut score = -self.search(next, Node { is_cut_node: reduced.is_cut_node || reduction > 0, ..reduced });
            if score > node.alpha && reduction > 0 && !self.stopped {
                score = -self.search(next, node.null_window_child(depth));
            }
            if score <= node.alpha || !node.is_pv || self.stopped {
                return score;
            }
        }
        -self.search(next, node.child(depth))
    }

    /// Takes a move's score into account, and tells whether it is a beta cutoff.
    #[inline(always)]
    pub fn update_best(&mut self, node: &mut Node, best: &mut Best, mv: Move, score: Score) -> bool {
        best.score = best.score.max(score);
        if score > node.alpha {
            best.mv = Some(mv);
            node.alpha = score;
            if node.is_pv {
                self.update_pv(node.ply, mv);
            }
        }
        score >= node.beta
    }
}
