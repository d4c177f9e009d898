//! Iterative deepening.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::root::RootMove;
use super::tuning::{TIME_FOR_DOUBT, TIME_WITHOUT_DOUBT};
use super::worker::Worker;
use super::{MAX_DEPTH, Progress};
use crate::cpu::Cpu;
use crate::eval::Score;
use crate::games::Game;

/// A win or a loss is looked at this much deeper than its length, in case the search skipped a quicker one.
const PROOF_MARGIN: u32 = 8;
/// With one legal move, this is deep enough for a score and a move to ponder on.
const FORCED_MOVE_DEPTH: u32 = 4;

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Searches one ply deeper at a time until a limit is reached, and returns the best line.
    ///
    /// Every thread does this, and the others help the one that `report`s through the table alone.
    pub fn deepen(&mut self, root: &G::State, mut report: Option<&mut dyn FnMut(&Progress)>) -> Progress {
        let request = self.shared.request;
        let mut moves = self.root_moves(root);
        let lines = request.multi_pv.clamp(1, moves.len());
        let mate_depth = request.limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(PROOF_MARGIN));
        let last_depth = request.limits.depth.or(mate_depth).unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);

        for depth in 1..=last_depth {
            (self.deepest_ply, self.root_depth) = (0, depth as usize);
            for rank in 0..lines {
                if !self.aborted {
                    self.aspire(root, &mut moves[rank..], depth);
                }
            }
            if !self.aborted {
                moves[..lines].sort_by_key(|root_move| Reverse(root_move.score));
            }
            let is_last = self.aborted || (report.is_some() && self.has_seen_enough(&moves, depth));
            if let Some(report) = &mut report {
                let searched = (1..).zip(&moves[..lines]).filter(|(rank, root_move)| *rank == 1 || root_move.depth > 0);
                searched.for_each(|(rank, root_move)| report(&self.progress(root, rank, root_move)));
            }
            if is_last {
                break;
            }
        }
        self.shared.finished.fetch_or(report.is_some(), Relaxed);
        self.progress(root, 1, &moves[0])
    }

    fn has_seen_enough(&self, moves: &[RootMove], depth: u32) -> bool {
        let mate = moves[0].score.mate_in();
        let wanted = self.shared.request.limits.mate;
        if mate.zip(wanted).is_some_and(|(found, wanted)| found > 0 && found.unsigned_abs() <= wanted) {
            return true;
        }
        if self.shared.request.limits.soft_nodes.is_some_and(|enough| self.nodes >= enough) {
            return true;
        }
        let Some((soft, used)) = self.shared.budget.soft.zip(self.shared.control.time_used()) else { return false };
        let is_proved = mate.is_some_and(|moves| depth >= 2 * moves.unsigned_abs() + PROOF_MARGIN);
        // A move whose rivals are refuted with little effort is unlikely to be overtaken.
        let doubt = 1.0 - moves[0].nodes as f64 / self.nodes.max(1) as f64;
        used >= soft.mul_f64(TIME_WITHOUT_DOUBT + TIME_FOR_DOUBT * doubt)
            || is_proved
            || (moves.len() == 1 && depth >= FORCED_MOVE_DEPTH)
    }

    /// The score without what only steers the choice: the noise, and the reluctance to draw.
    fn true_score(&self, root: &G::State, root_move: &RootMove) -> Score {
        let score = root_move.score.biased(-root_move.bonus);
        let end = || root_move.line.iter().fold(root.clone(), |state, &mv| self.game.play(&state, mv));
        let is_drawn = G::DRAW_RELUCTANCE > 0 && !score.is_decisive() && self.game.decided(&end()).is_some();
        if is_drawn { Score::DRAW } else { score }
    }

    fn progress(&mut self, root: &G::State, rank: usize, root_move: &RootMove) -> Progress {
        Progress {
            rank,
            depth: root_move.depth,
            selective_depth: self.deepest_ply.max(root_move.line.len()) as u32,
            score: self.true_score(root, root_move),
            line: root_move.line.to_vec(),
            nodes: self.publish_nodes(),
            elapsed: self.shared.started.elapsed(),
            hash_full: self.shared.table.fullness(),
        }
    }
}
