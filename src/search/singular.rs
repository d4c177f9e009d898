//! Singular extension: a move that is far better than all the others decides the score, so it earns another ply.

use super::node::Node;
use super::table::{Bound, Entry};
use super::tuning::*;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::eval::Score;
use crate::games::Game;

/// What a shallow search of the other moves says of the remembered one.
pub enum Rivalry {
    /// The plies to add to its search.
    Extension(i32),
    /// Another move reaches `beta` too, with this score. One of the two will hold.
    Cutoff(Score),
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    #[inline(always)]
    pub fn rivalry(&mut self, state: &G::State, node: Node, entry: Option<Entry>) -> Rivalry {
        let is_candidate = |entry: &Entry| {
            entry.bound != Bound::AtMost
                && entry.depth + SINGULAR_SLACK >= node.depth
                && entry.score.centipawns().abs() <= LOPSIDED
        };
        // Without a limit, a chain of only moves would never end.
        let may_extend = node.depth >= SINGULAR_DEPTH && node.ply < 2 * self.root_depth && !node.is_lopsided();
        let Some(Entry { best: Some(mv), score, .. }) = entry.filter(|entry| may_extend && is_candidate(entry)) else {
            return Rivalry::Extension(0);
        };
        let bar = score - SINGULAR_MARGIN_PER_PLY * node.depth;
        let question = Node { alpha: bar - 1, beta: bar, depth: (node.depth - 1) / 2, is_principal: false, ..node };
        match self.search_rivals(state, question, mv) {
            _ if self.aborted => Rivalry::Cutoff(Score::DRAW),
            rival if rival < bar - DOUBLE_EXTENSION_MARGIN && !node.is_principal => Rivalry::Extension(2),
            rival if rival < bar => Rivalry::Extension(1),
            _ if bar >= node.beta => Rivalry::Cutoff(bar),
            _ => Rivalry::Extension(-i32::from(score >= node.beta)),
        }
    }
}
