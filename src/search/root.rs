//! One iteration over the moves of the root.

use std::cmp::Reverse;

use super::MAX_PLY;
use super::node::Node;
use super::tuning::{ASPIRATION_DEPTH, ASPIRATION_WINDOW, LOPSIDED, SHORT_WIN};
use super::worker::{Line, Worker};
use crate::board::hashing::mix;
use crate::cpu::Cpu;
use crate::eval::Score;
use crate::games::{Game, Move};

pub struct RootMove {
    pub mv: Move,
    /// See [`Noise`](super::Noise).
    pub bonus: i32,
    /// With the bonus.
    pub score: Score,
    /// The depth at which the score and the line were found.
    pub depth: u32,
    pub line: Line,
    /// Spent on it in this search.
    pub nodes: u64,
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// The best exchanges first, so that even a search with no time makes a sane move.
    pub fn root_moves(&mut self, root: &G::State) -> Vec<RootMove> {
        let score = self.evaluate(root);
        let root_move = |&mv: &Move| {
            let noise = self.shared.request.noise.filter(|noise| noise.centipawns > 0);
            let bonus =
                noise.map_or(0, |noise| (mix(mix(noise.seed) ^ mv.bits()) % (noise.centipawns as u64 + 1)) as i32);
            RootMove { mv, bonus, score: score.biased(bonus), depth: 0, line: Line::from_iter([mv]), nodes: 0 }
        };
        let remembered = self.recall(root, 0).and_then(|entry| entry.best);
        let mut moves: Vec<_> = self.shared.root_moves.iter().map(root_move).collect();
        moves.sort_by_cached_key(|root_move| {
            Reverse((Some(root_move.mv) == remembered, self.exchange(root, root_move.mv)))
        });
        moves
    }

    /// Aspiration: looks for the score near the last one first, and further afield only if it is not there.
    pub fn aspire(&mut self, root: &G::State, moves: &mut [RootMove], depth: u32) {
        let (mut node, mut width) = (Node::root(depth as i32), ASPIRATION_WINDOW);
        let beside = |score: Score, offset: i32| match score.centipawns() + offset {
            bound if bound.abs() <= LOPSIDED => Score::estimate(bound),
            _ if offset < 0 => -Score::INFINITE,
            _ => Score::INFINITE,
        };
        if depth >= ASPIRATION_DEPTH {
            (node.alpha, node.beta) = (beside(moves[0].score, -width), beside(moves[0].score, width));
        }
        let enough = if moves[0].score.is_win() { Score::INFINITE } else { Score::win_in(MAX_PLY) };
        loop {
            let score = self.find_best(root, moves, node, enough);
            width *= 2;
            match score {
                _ if self.aborted => return,
                _ if score <= node.alpha => node.alpha = beside(score, -width),
                _ if score >= node.beta => node.beta = beside(score, width),
                _ if score >= enough => return self.shorten_win(root, moves),
                _ => return,
            }
        }
    }

    /// The first win that is found may be a long way round, and to rule out a shorter one by each move in turn is slow.
    fn shorten_win(&mut self, root: &G::State, moves: &mut [RootMove]) {
        for plies in (1..=SHORT_WIN).step_by(2) {
            let wanted = Score::win_in(plies as usize);
            if wanted > moves[0].score && !self.aborted {
                self.find_best(root, moves, Node { alpha: wanted - 1, ..Node::root(plies) }, wanted);
            }
        }
    }

    /// Brings the best of `moves` to their front, if it beats `alpha`, and returns its score. One that is `enough`
    /// ends the search, and one that is broken off leaves the best so far there.
    fn find_best(&mut self, root: &G::State, moves: &mut [RootMove], mut window: Node, enough: Score) -> Score {
        let mut best = -Score::INFINITE;
        for index in 0..moves.len() {
            let RootMove { mv, bonus, .. } = moves[index];
            let node = Node { alpha: window.alpha.biased(-bonus), beta: window.beta.biased(-bonus), ..window };
            let nodes_before = self.nodes;
            let next = self.make(root, 0, mv);
            let reduction = (index > 0).then(|| self.reduction(root, node, mv, &next, index));
            let score = self.search_move(&next, node, reduction).biased(bonus);
            moves[index].nodes += self.nodes - nodes_before;
            if self.aborted {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.extend_line(0, mv);
                moves[index] = RootMove {
                    score,
                    depth: self.root_depth as u32,
                    line: self.frames[0].line.clone(),
                    ..moves[index]
                };
                moves[..=index].rotate_right(1);
            }
            if score >= window.beta.min(enough) {
                break;
            }
        }
        best
    }
}
