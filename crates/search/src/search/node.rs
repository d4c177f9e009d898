//! The window and the depth to which one position is searched.

use super::parameters::{LOPSIDED_LEAD, SHORT_MATE_PLIES};
use crate::eval::Score;

#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub ply: usize,
    /// Whether the position may lie on the principal variation. The others have a null window.
    pub is_pv: bool,
    /// Whether it is expected to fail high.
    pub is_cut_node: bool,
}

impl Node {
    /// The root, with a full window.
    pub fn root(depth: i32) -> Self {
        Self { alpha: -Score::INFINITE, beta: Score::INFINITE, depth, ply: 0, is_pv: true, is_cut_node: false }
    }

    /// The position after a move, with the same window.
    #[inline(always)]
    pub fn child(self, depth: i32) -> Self {
        let is_cut_node = !self.is_pv && !self.is_cut_node;
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, is_cut_node, ..self }
    }

    /// The position after a move, with a null window at `alpha`.
    #[inline(always)]
    pub fn null_window_child(self, depth: i32) -> Self {
        Self { beta: self.alpha + 1, is_pv: false, ..self }.child(depth)
    }

    /// Whether one side is so far ahead that the search is for the way to mate, on which evaluations are silent.
    #[inline(always)]
    pub fn is_lopsided(self) -> bool {
        self.alpha.centipawns().abs() > LOPSIDED_LEAD
    }

    /// Whether the window asks for a mate within a few plies. A stored estimate is no answer to that, as the search
    /// that made it may have pruned the mate.
    #[inline(always)]
    pub fn seeks_short_mate(self) -> bool {
        let horizon = self.ply + SHORT_MATE_PLIES as usize;
        self.alpha >= Score::win_in(horizon) || self.beta <= Score::loss_in(horizon)
    }

    /// A fail high that is moved towards `beta`, the more the shallower the search.
    #[inline(always)]
    pub fn softened(self, score: Score) -> Score {
        if score <= self.beta || score.is_decisive() || self.is_lopsided() {
            return score;
        }
        score - (score.centipawns() - self.beta.centipawns()) / (self.depth + 1)
    }

    /// Whether the static evaluation, even with a margin, does not raise `alpha`.
    #[inline(always)]
    pub fn is_futile(self, static_eval: Option<Score>, margin: i32) -> bool {
        static_eval.is_some_and(|eval| eval + margin <= self.alpha)
    }
}
