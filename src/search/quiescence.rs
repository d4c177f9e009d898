//! The search beyond the last ply: kills, wounds and promotions, until the position is calm enough to judge.

use super::node::{Best, Node};
use super::picker::Picker;
use super::tuning::{QUIESCENCE_MARGIN, QUIESCENCE_PLIES};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::eval::Score;
use crate::games::{Game, RULER_VALUE};

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    #[inline(always)]
    pub fn quiesce(&mut self, state: &G::State, node: Node) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || self.quiesce_steps(state, node),
        )
    }

    #[inline(always)]
    fn quiesce_steps(&mut self, state: &G::State, mut node: Node) -> Score {
        // 1. The game may be over, or an earlier search may answer.
        if let Some(score) = self.enter(state, node.ply, node.is_principal) {
            return score;
        }
        let entry = self.recall(state, node.ply);
        if let Some(entry) = entry.filter(|entry| !node.is_principal && entry.settles(node.alpha, node.beta)) {
            return entry.score;
        }

        // 2. A side that is not forced to act may rest on its evaluation, and tries only what could beat that.
        let (plain, evaluation) = self.appraise(state, node.ply, entry);
        let is_forced = self.frames[node.ply].in_danger || self.game.must_capture(state);
        let mut best = Best { score: -Score::INFINITE, mv: None };
        let mut picker = Picker::all(self.moves, None);
        if !is_forced {
            if evaluation >= node.beta {
                self.remember_evaluation(state, entry, plain);
                return if node.is_lopsided() { evaluation } else { evaluation.halfway_to(node.beta) };
            }
            let shortfall = node.alpha.centipawns() - evaluation.centipawns() - QUIESCENCE_MARGIN;
            picker = Picker::winning(self.moves, shortfall.clamp(0, RULER_VALUE));
            // The captures that are left out may have been worth something.
            best.score =
                if shortfall > 0 { Score::estimate(node.alpha.centipawns() - shortfall / 2) } else { evaluation };
            node.alpha = node.alpha.max(evaluation);
        }

        // 3. Try the moves. Once one has averted a loss, quiet ones have done their job.
        while let Some(mv) = picker.next(self, state, node.ply) {
            let next = self.make(state, node.ply, mv);
            let score = -self.quiesce(&next, node.child(node.depth - 1));
            if self.aborted || self.weigh(&mut node, &mut best, mv, score) {
                break;
            }
            if !best.score.is_loss() {
                // On a crowded board the orders of captures are past counting, so far out only the likeliest is followed.
                if node.depth <= -QUIESCENCE_PLIES {
                    break;
                }
                picker.skip_quiet();
            }
        }
        picker.finish(self.moves);

        if self.aborted {
            return Score::DRAW;
        }
        if best.score == -Score::INFINITE {
            return self.without_moves(state, node.ply);
        }
        self.remember(state, node.ply, best.entry(node, plain));
        best.score
    }
}
