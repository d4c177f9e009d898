//! Iterative deepening.

use std::sync::atomic::Ordering::Relaxed;

use super::parameters::{ASPIRATION_DEPTH, NODE_TIME_BASE, NODE_TIME_SCALE};
use super::proof_tree::ProofTree;
use super::request::SearchInfo;
use super::root::RootMove;
use super::thread::SearchThread;
use crate::eval::Searchable;

const MAX_DEPTH: u32 = 100;

/// A win or a loss is looked at this much deeper than its length, in case the search skipped a quicker one.
const MATE_DEPTH_MARGIN: u32 = 8;
/// The exact search for a mate gets so many nodes more than each iteration took.
const MIN_MATE_NODES: u64 = 1_000;
/// With one legal move, this is deep enough for a score and a move to ponder on.
const FORCED_MOVE_DEPTH: u32 = 4;

impl<G: Searchable> SearchThread<'_, G> {
    /// Searches one ply deeper at a time until a limit is reached, and returns the best line.
    ///
    /// Every thread does this, and the others help the main one through the table alone.
    pub fn iterative_deepening(&mut self, root: &G::State) -> SearchInfo {
        let (request, is_main) = (self.shared.request, self.report.is_some());
        let mut moves = self.root_moves(root);
        let multi_pv = request.multi_pv.clamp(1, moves.len());
        let last_depth = request.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        // A search of a given depth, or of several lines, is not to be surprised by a far deeper one.
        let mut proof_tree = (is_main && request.limits.depth.is_none() && multi_pv == 1).then(ProofTree::default);

        let mut depth = 0;
        while depth < last_depth {
            depth += 1;
            let nodes_before = self.nodes;
            if proof_tree.take_if(|tree| self.proof_number_search(root, &mut moves, tree)).is_some() {
                // A shallower iteration would lose sight of the win.
                depth = depth.max(moves[0].pv.len() as u32 + 1);
                self.find_shorter_mate(root, &mut moves);
            }
            (self.seldepth, self.root_depth) = (0, depth as usize);
            if depth >= ASPIRATION_DEPTH {
                RootMove::sort_by_nodes(&mut moves[multi_pv..]);
            }
            for pv_index in 0..multi_pv {
                if !self.stopped {
                    self.aspiration_search(root, &mut moves[pv_index..], depth);
                }
            }
            if !self.stopped {
                RootMove::sort_by_score(&mut moves[..multi_pv]);
            }
            if let Some(most_moves) = request.limits.mate
                && is_main
                && !self.stopped
                && !self.has_settled_mate(&moves)
            {
                // The usual search finds long mates far sooner, so the two share the nodes while it can go on.
                let nodes = if depth == MAX_DEPTH { u64::MAX } else { self.nodes - nodes_before + MIN_MATE_NODES };
                self.mate_search(root, &mut moves, most_moves, nodes);
            }
            let is_last = self.stopped || (is_main && self.should_stop(&moves, depth));
            if let Some(report) = self.report.take() {
                let searched =
                    (1..).zip(&moves[..multi_pv]).filter(|(multipv, root_move)| *multipv == 1 || root_move.depth > 0);
                searched.for_each(|(multipv, root_move)| report(&self.info(root, multipv, root_move)));
                (self.report, self.last_report) = (Some(report), self.shared.started.elapsed());
            }
            if is_last {
                break;
            }
        }
        self.shared.finished.fetch_or(is_main, Relaxed);
        self.info(root, 1, &moves[0])
    }

    /// Whether a mate was asked for, and has been found or ruled out.
    fn has_settled_mate(&self, moves: &[RootMove]) -> bool {
        let is_found =
            |wanted| moves[0].score.mate_in().is_some_and(|found| found > 0 && found.unsigned_abs() <= wanted);
        self.shared.request.limits.mate.is_some_and(|wanted| is_found(wanted) || self.mate.refuted >= wanted)
    }

    fn should_stop(&self, moves: &[RootMove], depth: u32) -> bool {
        let mate = moves[0].score.mate_in();
        if self.has_settled_mate(moves) {
            return true;
        }
        if self.shared.request.limits.soft_nodes.is_some_and(|soft_nodes| self.nodes >= soft_nodes) {
            return true;
        }
        let Some((soft, used)) = self.shared.time_limits.soft.zip(self.shared.control.time_used()) else {
            return false;
        };
        let is_proved = mate.is_some_and(|moves| depth >= 2 * moves.unsigned_abs() + MATE_DEPTH_MARGIN);
        // Node time management: a move whose alternatives are refuted with few nodes is unlikely to be overtaken.
        let other_moves_fraction = 1.0 - moves[0].nodes as f64 / self.nodes.max(1) as f64;
        used >= soft.mul_f64(NODE_TIME_BASE + NODE_TIME_SCALE * other_moves_fraction)
            || is_proved
            || (moves.len() == 1 && depth >= FORCED_MOVE_DEPTH)
    }

    fn info(&mut self, root: &G::State, multipv: usize, root_move: &RootMove) -> SearchInfo {
        // The noise and the contempt only steer the choice.
        let score = root_move.score.offset_by(-root_move.noise);
        SearchInfo {
            multipv,
            depth: root_move.depth,
            seldepth: self.seldepth.max(root_move.pv.len()) as u32,
            score: self.shared.contempt.taken_from(score, self.game, root, &root_move.pv),
            pv: root_move.pv.to_vec(),
            nodes: self.publish_nodes(),
            elapsed: self.shared.started.elapsed(),
            hashfull: self.shared.tt.hashfull(),
            no_mate_in: self.shared.request.limits.mate.filter(|&moves| self.mate.refuted >= moves),
        }
    }
}
