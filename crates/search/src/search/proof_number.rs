//! Proof-number search for a forced win. It goes where the defender has few replies, whatever the evaluation thinks
//! of the sacrifices on the way, and so finds wins that alpha-beta prunes.

use khanjar_rules::{GameState, GenType, Move};

use super::game_end::score_of;
use super::parameters::*;
use super::proof_tree::{INFINITY, Numbers, ProofTree};
use super::root::RootMove;
use super::stack::Pv;
use super::thread::SearchThread;
use super::tt::{Bound, TtEntry};
use crate::eval::{Score, Searchable};

impl<G: Searchable> SearchThread<'_, G> {
    /// Gives the search its share of the nodes. A win that it proves comes to the front of `moves`, and goes into the
    /// TT for the usual search to follow. Tells whether there is one.
    #[inline(never)]
    pub fn proof_number_search(&mut self, root: &G::State, moves: &mut [RootMove], tree: &mut ProofTree) -> bool {
        let is_promising = u64::from(tree.nodes[0].numbers.phi) < PROMISING_PROOF_NUMBER * tree.effort.isqrt();
        let percent = if is_promising { PROMISING_PROOF_PERCENT } else { PROOF_PERCENT };
        let (due, nodes_before) = ((self.nodes * percent / 100).saturating_sub(tree.effort), self.nodes);
        if moves[0].score.is_decisive() || due < MIN_PROOF_NODES {
            return false;
        }
        self.mate.node_limit = self.nodes + due;
        self.explore(tree, 0, root, 0, Numbers { phi: INFINITY, delta: INFINITY });
        tree.effort += self.nodes - nodes_before;
        if tree.nodes[0].numbers.phi > 0 || self.stopped {
            return false;
        }
        self.store_proof(tree, 0, root, 0);
        let pv: Pv = tree.principal_variation().collect();
        let index =
            moves.iter().position(|root_move| root_move.mv == pv[0]).expect("the tree starts with the root moves");
        moves[index] = RootMove { score: Score::win_in(pv.len()), depth: self.root_depth as u32, pv, ..moves[index] };
        moves[..=index].rotate_right(1);
        true
    }

    /// Works below a node until one of its numbers reaches its `threshold`, as depth-first proof-number search does.
    fn explore(&mut self, tree: &mut ProofTree, node: usize, state: &G::State, ply: usize, threshold: Numbers) {
        if tree.children(node).is_empty() {
            self.expand(tree, node, state, ply);
        }
        loop {
            let ((child, second), own) = (tree.back_up(node), tree.nodes[node].numbers);
            let (mv, numbers) = (tree.nodes[child].mv, tree.nodes[child].numbers);
            if own.phi == 0 {
                self.stack[ply].killer = Some(mv);
            }
            let must_pause = self.stopped || self.nodes >= self.mate.node_limit || tree.nodes.len() >= MAX_PROOF_TREE;
            if must_pause || own.phi >= threshold.phi || own.delta >= threshold.delta {
                return;
            }
            // The margin keeps it from going to and fro between two children.
            let delta = threshold.phi.min(second + second / 4 + 1);
            let next = self.enter_child(state, mv, ply).0;
            self.explore(
                tree,
                child,
                &next,
                ply + 1,
                Numbers { phi: threshold.delta - own.delta + numbers.phi, delta },
            );
        }
    }

    /// Adds the children of a leaf, as far as one that decides it.
    fn expand(&mut self, tree: &mut ProofTree, node: usize, state: &G::State, ply: usize) {
        let mut moves = std::mem::take(&mut tree.move_buffer);
        if ply == 0 {
            moves.extend(&self.shared.root_moves);
        } else {
            let start = self.move_stack.generate(self.cpu, self.game, state, GenType::All);
            moves.extend(self.move_stack.moves_from::<G>(start));
            self.move_stack.entries.truncate(start);
        }
        if let Some(killer) = moves.iter().position(|&mv| Some(mv) == self.stack[ply].killer) {
            moves.swap(0, killer);
        }
        for mv in moves.drain(..) {
            let numbers = self.first_estimate(state, mv, ply);
            tree.add_child(node, mv, numbers);
            if numbers.delta == 0 || self.stopped {
                break;
            }
        }
        tree.move_buffer = moves;
    }

    /// The position after a move, and its score if the game is over or the position has come again.
    #[inline(never)]
    fn enter_child(&mut self, state: &G::State, mv: Move, ply: usize) -> (G::State, Option<Score>) {
        let next = self.game.play_cold(state, mv);
        self.count_node(ply, mv);
        let ended = self.enter_exact_node(&next, ply + 1);
        let score = ended.or_else(|| Some(score_of(self.repetition(&next, ply + 1, false)?, next.side(), ply + 1)));
        (next, score)
    }

    /// The numbers of the leaf after a move. The more replies the defender has, the longer a proof takes.
    fn first_estimate(&mut self, state: &G::State, mv: Move, ply: usize) -> Numbers {
        let ((next, score), ply) = (self.enter_child(state, mv, ply), ply + 1);
        let (is_attacker, moves) =
            (ply.is_multiple_of(2), if score.is_none() { self.count_moves(&next) as u32 } else { 0 });
        if moves == 0 || ply >= MAX_PROOF_PLIES {
            let score =
                score.unwrap_or_else(|| if moves == 0 { self.mate_or_stalemate(&next, ply) } else { Score::DRAW });
            let is_reached = if is_attacker { score.is_win() } else { !score.is_loss() };
            return if is_reached { Numbers::REACHED } else { Numbers::MISSED };
        }
        match (is_attacker, self.stack[ply].in_check) {
            (true, true) => Numbers { phi: CHECKED_ATTACKER_COST * proof_cost(ply), delta: moves },
            (true, false) => Numbers { phi: proof_cost(ply), delta: moves },
            (false, true) => Numbers { phi: 1, delta: proof_cost(ply) * moves },
            (false, false) => Numbers { phi: 1, delta: proof_cost(ply) * moves + proof_cost(ply) / 2 },
        }
    }

    #[inline(never)]
    fn store_proof(&mut self, tree: &ProofTree, node: usize, state: &G::State, ply: usize) {
        let is_attacker = ply.is_multiple_of(2);
        let (plies, best) = tree.distance(node, is_attacker);
        if plies == 0 {
            return;
        }
        for child in if is_attacker { best..best + 1 } else { tree.children(node) } {
            self.store_proof(tree, child, &self.game.play_cold(state, tree.nodes[child].mv), ply + 1);
        }
        let (score, bound) = if is_attacker {
            (Score::win_in(ply + plies), Bound::Lower)
        } else {
            (Score::loss_in(ply + plies), Bound::Upper)
        };
        let (best_move, raw_eval) = (Some(tree.nodes[best].mv.fingerprint()), self.evaluate(state));
        self.past_keys[self.root_index + ply] = state.key();
        self.tt_store(ply, TtEntry { best_move, score, bound, raw_eval, depth: 2 * MAX_PROOF_PLIES as i32 });
    }
}
