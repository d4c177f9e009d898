//! Trying the moves of a position, one after the other.

use arrayvec::ArrayVec;

use super::node::{Best, Node};
use super::picker::Picker;
use super::tuning;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::eval::Score;
use crate::games::{Game, GameState, Move};

/// The first moves of a position that did not end its search.
#[derive(Default)]
struct Failures {
    quiet: ArrayVec<Move, 32>,
    noisy: ArrayVec<Move, 32>,
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// The score of a position without one of its moves. The table must not hear of it.
    #[inline(always)]
    pub fn search_rivals(&mut self, state: &G::State, node: Node, of: Move) -> Score {
        self.search_moves(state, node, Picker::rivals(self.moves, of), 0).map_or(node.alpha, |best| best.score)
    }

    /// None if the picker has no move. The first move is searched deeper by `extension`.
    #[inline(always)]
    pub fn search_moves(&mut self, state: &G::State, node: Node, picker: Picker, extension: i32) -> Option<Best> {
        self.cpu.run(
            #[inline(always)]
            move || self.try_moves(state, node, picker, extension),
        )
    }

    #[inline(always)]
    fn try_moves(&mut self, state: &G::State, mut node: Node, mut picker: Picker, extension: i32) -> Option<Best> {
        let mut best = Best { score: -Score::INFINITE, mv: None };
        let (mut failures, mut tried) = (Failures::default(), 0);
        while let Some(mv) = picker.next(self, state, node.ply) {
            let is_quiet = !state.is_noisy(mv);
            if !best.score.is_loss() && self.is_not_worth_a_look(state, node, mv, is_quiet, tried) {
                tried += 1;
                continue;
            }
            let next = self.make(state, node.ply, mv);
            let reduction = (tried > 0).then(
                #[inline(always)]
                || self.reduction(state, node, mv, &next, tried),
            );
            let depth = node.depth + if tried == 0 { extension } else { 0 };
            let score = self.search_move(&next, Node { depth, ..node }, reduction);
            tried += 1;
            if self.aborted {
                break;
            }
            if self.weigh(&mut node, &mut best, mv, score) {
                self.learn_from_cutoff(state, node, mv, &failures);
                break;
            }
            let _ = if is_quiet { &mut failures.quiet } else { &mut failures.noisy }.try_push(mv);
            if best.mv == Some(mv) {
                node.depth -= Self::reduction_after_a_find(node);
            }
            if !best.score.is_loss() && self.quiet_moves_are_hopeless(node, tried) {
                picker.skip_quiet();
            }
        }
        picker.finish(self.moves);
        (tried > 0).then_some(best)
    }

    /// The score of the move that led from `node` to `next`. Any move but the first has a `reduction`, if only of 0,
    /// and must show in a cheap search that it beats the best so far.
    #[inline(always)]
    pub fn search_move(&mut self, next: &G::State, node: Node, reduction: Option<i32>) -> Score {
        let depth = node.depth - 1;
        if let Some(reduction) = reduction {
            let glance = node.scout(depth - reduction);
            let mut score =
                -self.search(next, Node { expects_cutoff: glance.expects_cutoff || reduction > 0, ..glance });
            if score > node.alpha && reduction > 0 && !self.aborted {
                score = -self.search(next, node.scout(depth));
            }
            if score <= node.alpha || !node.is_principal || self.aborted {
                return score;
            }
        }
        -self.search(next, node.child(depth))
    }

    /// Takes a move's score into account, and tells whether it ends the node.
    #[inline(always)]
    pub fn weigh(&mut self, node: &mut Node, best: &mut Best, mv: Move, score: Score) -> bool {
        best.score = best.score.max(score);
        if score > node.alpha {
            best.mv = Some(mv);
            node.alpha = score;
            if node.is_principal {
                self.extend_line(node.ply, mv);
            }
        }
        score >= node.beta
    }

    /// That a noisy move refutes says nothing against the quiet ones.
    #[inline(always)]
    fn learn_from_cutoff(&mut self, state: &G::State, node: Node, refutation: Move, failures: &Failures) {
        let (context, bonus) = (self.context(state, node.ply), tuning::history_bonus(node.depth));
        if state.is_noisy(refutation) {
            self.history.reward_noisy(state, refutation, bonus / tuning::NOISY_BONUS_DIVISOR);
        } else {
            self.frames[node.ply].killer = Some(refutation);
            self.history.reward_quiet(context, refutation, bonus);
            for &mv in &failures.quiet {
                self.history.reward_quiet(context, mv, -bonus);
            }
        }
        for &mv in &failures.noisy {
            self.history.reward_noisy(state, mv, -bonus / tuning::NOISY_BONUS_DIVISOR);
        }
    }
}
