//! One iteration over the root moves.

use std::cmp::Reverse;

use khanjar_rules::board::hashing::mix;
use khanjar_rules::{GameState, Move};

use super::node::Node;
use super::parameters::{ASPIRATION_DEPTH, MAX_ASPIRATION_REDUCTION, MAX_ASPIRATION_SCORE, SHORT_MATE_PLIES};
use super::stack::{MAX_PLY, Pv};
use super::thread::SearchThread;
use crate::eval::{Heuristics, Score, Searchable};

pub struct RootMove {
    pub mv: Move,
    /// See [`Noise`](super::Noise).
    pub noise: i32,
    /// With the noise.
    pub score: Score,
    /// The depth at which the score and the line were found.
    pub depth: u32,
    pub pv: Pv,
    /// Spent on it in this search.
    pub nodes: u64,
}

// Not in the generic code, which would compile each sort for every game and path.
impl RootMove {
    pub fn sort_by_score(moves: &mut [Self]) {
        moves.sort_by_key(|root_move| Reverse(root_move.score));
    }

    /// A move that took many nodes to refute may be the next best. Those with about as many keep their order.
    pub fn sort_by_nodes(moves: &mut [Self]) {
        moves.sort_by_key(|root_move| Reverse((root_move.nodes + 1).ilog2()));
    }

    fn sort_by(moves: &mut [Self], key: &mut dyn FnMut(Move) -> (bool, bool, i32, i32)) {
        moves.sort_by_cached_key(|root_move| Reverse(key(root_move.mv)));
    }
}

impl<G: Searchable> SearchThread<'_, G> {
    /// The greatest captures that lose no exchange come first, so that even a search with no time makes a sane move.
    pub fn root_moves(&mut self, root: &G::State) -> Vec<RootMove> {
        let score = self.evaluate(root);
        let root_move = |&mv: &Move| {
            let wanted = self.shared.request.noise.filter(|wanted| wanted.centipawns > 0);
            let noise =
                wanted.map_or(0, |wanted| (mix(mix(wanted.seed) ^ mv.bits()) % (wanted.centipawns as u64 + 1)) as i32);
            RootMove { mv, noise, score: score.offset_by(noise), depth: 0, pv: Pv::from_iter([mv]), nodes: 0 }
        };
        self.stack[0].threats = self.heuristics.threats(self.game, root);
        let tt_move = self.tt_probe(0).and_then(|entry| entry.best_move);
        let mut moves: Vec<_> = self.shared.root_moves.iter().map(root_move).collect();
        RootMove::sort_by(&mut moves, &mut |mv| {
            self.count_skipped_move();
            let gain = root.victim_of(mv).map_or(0, |victim| self.weights.value(victim.kind()));
            let history = self.history.quiet(self.history_context(root.side(), 0)).of(mv);
            (Some(mv.fingerprint()) == tt_move, !self.stopped && self.see_ge(root, mv, 0), gain, history)
        });
        moves
    }

    /// Searches with a narrow window round the last score, and widens it on each fail low or fail high.
    pub fn aspiration_search(&mut self, root: &G::State, moves: &mut [RootMove], depth: u32) {
        let (mut node, mut delta) = (Node::root(depth as i32), self.tunables.aspiration_window.max(1));
        let bound_near = |score: Score, offset: i32| match score.centipawns() + offset {
            bound if bound.abs() <= MAX_ASPIRATION_SCORE => Score::from_centipawns(bound),
            _ if offset < 0 => -Score::INFINITE,
            _ => Score::INFINITE,
        };
        if depth >= ASPIRATION_DEPTH {
            (node.alpha, node.beta) = (bound_near(moves[0].score, -delta), bound_near(moves[0].score, delta));
        }
        let stop_score = if moves[0].score.is_win() { Score::INFINITE } else { Score::win_in(MAX_PLY) };
        let least_depth = depth as i32 - MAX_ASPIRATION_REDUCTION;
        loop {
            let score = self.search_root(root, moves, node, stop_score);
            delta *= 2;
            match score {
                _ if self.stopped => return,
                _ if score <= node.alpha => (node.alpha, node.depth) = (bound_near(score, -delta), depth as i32),
                _ if score >= node.beta => {
                    node.beta = bound_near(score, delta);
                    node.depth = (node.depth - i32::from(!node.is_lopsided())).max(least_depth);
                }
                _ if score >= stop_score => return self.find_shorter_mate(root, moves),
                _ => return,
            }
        }
    }

    /// The first win that is found may be a long way round, and to rule out a shorter one by each move in turn is slow.
    pub fn find_shorter_mate(&mut self, root: &G::State, moves: &mut [RootMove]) {
        self.is_full_width = true;
        for plies in (1..=SHORT_MATE_PLIES).step_by(2) {
            let wanted = Score::win_in(plies as usize);
            if wanted > moves[0].score && !self.stopped {
                self.search_root(root, moves, Node { alpha: wanted - 1, ..Node::root(plies) }, wanted);
            }
        }
        self.is_full_width = false;
    }

    /// Brings the best of `moves` to their front, if it beats `alpha`, and returns its score. One of `stop_score`
    /// ends the search, and one that is aborted leaves the best so far there.
    fn search_root(&mut self, root: &G::State, moves: &mut [RootMove], mut window: Node, stop_score: Score) -> Score {
        let mut best = -Score::INFINITE;
        for index in 0..moves.len() {
            let RootMove { mv, noise, .. } = moves[index];
            let node = Node { alpha: window.alpha.offset_by(-noise), beta: window.beta.offset_by(-noise), ..window };
            let nodes_before = self.nodes;
            let next = self.game.play_cold(root, mv);
            self.count_node(0, mv);
            let reduction = (index > 0).then(|| self.late_move_reduction(root, node, mv, &next, index));
            let score = self.search_move(&next, node, reduction).offset_by(noise);
            moves[index].nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.update_pv(0, mv);
                moves[index] =
                    RootMove { score, depth: self.root_depth as u32, pv: self.pvs[0].clone(), ..moves[index] };
                moves[..=index].rotate_right(1);
            }
            if score >= window.beta.min(stop_score) {
                break;
            }
        }
        best
    }
}
