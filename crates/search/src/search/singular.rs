//! Singular extension: a TT move that is far better than all the others decides the score, so it earns another ply.

use super::move_picker::MovePicker;
use super::node::Node;
use super::parameters::*;
use super::thread::SearchThread;
use super::tt::{Bound, TtEntry};
use crate::eval::{Score, Searchable};

/// What a shallow search that excludes the TT move says of it.
pub enum Singular {
    /// The plies to add to its search: 2 for a double extension, and less than 0 for a negative one.
    Extension(i32),
    /// Another move fails high too, with this score. One of the two will hold.
    MultiCut(Score),
}

impl<G: Searchable> SearchThread<'_, G> {
    #[inline(always)]
    pub fn singular_extension(&mut self, state: &G::State, node: Node, tt_entry: Option<TtEntry>) -> Singular {
        let is_candidate = |entry: &TtEntry| {
            entry.bound != Bound::Upper
                && entry.depth + SINGULAR_TT_DEPTH_MARGIN >= node.depth
                && entry.score.centipawns().abs() <= MAX_SINGULAR_SCORE
        };
        // Without a limit, a chain of only moves would never end.
        let may_extend = node.depth >= SINGULAR_DEPTH && node.ply < 2 * self.root_depth && !node.is_lopsided();
        let Some(TtEntry { best_move: Some(tt_move), score: tt_score, .. }) =
            tt_entry.filter(|entry| may_extend && is_candidate(entry))
        else {
            return Singular::Extension(0);
        };
        let singular_beta = tt_score - SINGULAR_MARGIN * node.depth;
        let singular_node =
            Node { alpha: singular_beta - 1, beta: singular_beta, depth: (node.depth - 1) / 2, is_pv: false, ..node };
        // Only the move loop, as the transposition table must not hear of a search with an excluded move.
        let picker = MovePicker::excluding(self.move_stack, tt_move);
        match self.move_loop(state, singular_node, picker, 0).map_or(singular_node.alpha, |best| best.score) {
            _ if self.stopped => Singular::MultiCut(Score::DRAW),
            score if score < singular_beta - self.tunables.double_extension_margin && !node.is_pv => {
                Singular::Extension(2)
            }
            score if score < singular_beta => Singular::Extension(1),
            _ if singular_beta >= node.beta => Singular::MultiCut(singular_beta),
            _ if tt_score >= node.beta => Singular::Extension(-2),
            _ => Singular::Extension(-i32::from(node.is_cut_node)),
        }
    }
}
