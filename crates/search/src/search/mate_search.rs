//! The exact search for a win within some moves. It prunes nothing, so it can also prove that there is none.

use khanjar_rules::board::hashing::mix;
use khanjar_rules::{GameState, GenType, Move};

use super::move_picker::MovePicker;
use super::root::RootMove;
use super::stack::{MAX_PLY, Pv};
use super::thread::SearchThread;
use super::tt::{Bound, TtEntry};
use crate::eval::{Score, Searchable};

/// Keeps its entries in the TT apart from those of the usual search, which are only estimates.
const TT_SALT: u64 = 0x6d61_7465;

impl<G: Searchable> SearchThread<'_, G> {
    /// Seeks the shortest win of at most `most_moves`, for so many `nodes`. One that it finds comes to the front.
    pub fn mate_search(&mut self, root: &G::State, moves: &mut [RootMove], most_moves: u32, nodes: u64) {
        self.mate.node_limit = self.nodes.saturating_add(nodes);
        while self.mate.refuted < most_moves.min(MAX_PLY as u32 / 2 - 1) {
            // In some games the loser makes the last move.
            let plies = 2 * (self.mate.refuted as usize + 1);
            for index in 0..moves.len() {
                match self.wins_by(root, moves[index].mv, 0, plies) {
                    None => return,
                    Some(false) => {}
                    Some(true) => {
                        self.mate.node_limit = u64::MAX;
                        let (pv, score) = self.mating_line(root, moves[index].mv, plies);
                        moves[index] = RootMove { pv, score, depth: self.root_depth as u32, ..moves[index] };
                        return moves[..=index].rotate_right(1);
                    }
                }
            }
            self.mate.refuted += 1;
        }
    }

    /// Whether the root's side wins by the ply `horizon` after a move. None if the search must pause.
    #[inline(never)]
    fn wins_by(&mut self, state: &G::State, mv: Move, ply: usize, horizon: usize) -> Option<bool> {
        let next = self.game.play_cold(state, mv);
        self.count_node(ply, mv);
        if self.stopped || self.nodes >= self.mate.node_limit {
            return None;
        }
        self.wins(&next, ply + 1, horizon)
    }

    #[inline(never)]
    fn wins(&mut self, state: &G::State, ply: usize, horizon: usize) -> Option<bool> {
        let is_attacker = ply.is_multiple_of(2);
        let is_won = |score: Score| if is_attacker { score.is_win() } else { score.is_loss() };
        if let Some(score) = self.enter_exact_node(state, ply) {
            self.mate.repetitions += u64::from(self.repetition(state, ply, true).is_some());
            return Some(is_won(score));
        }
        if ply == horizon {
            return Some(is_won(self.mate_or_stalemate(state, ply)) && !self.has_moves(state));
        }

        // The move rule makes the counter a part of the position.
        let key = state.key() ^ mix(TT_SALT << 32 | u64::from(state.halfmove_clock()) << 1 | u64::from(is_attacker));
        let (depth, tt_entry) = ((horizon - ply) as i32, self.shared.tt.probe(key));
        match tt_entry {
            Some(entry) if entry.bound == Bound::Lower && entry.depth <= depth => return Some(true),
            Some(entry) if entry.bound == Bound::Upper && entry.depth >= depth => return Some(false),
            _ => {}
        }

        let mut picker = MovePicker::all(self.move_stack, tt_entry.and_then(|entry| entry.best_move));
        let (mut wins, mut best_move, repetitions) = (None, None, self.mate.repetitions);
        while let Some(mv) = self.next_move(&mut picker, state, ply) {
            wins = self.wins_by(state, mv, ply, horizon);
            if wins != Some(!is_attacker) {
                (best_move, self.stack[ply].killer) = (Some(mv), Some(mv));
                break;
            }
        }
        picker.finish(self.move_stack);
        if self.stopped || self.nodes >= self.mate.node_limit {
            return None;
        }
        let wins = wins.unwrap_or_else(|| is_won(self.mate_or_stalemate(state, ply)));
        if repetitions == self.mate.repetitions && depth > 1 {
            let bound = if wins { Bound::Lower } else { Bound::Upper };
            let best_move = best_move.map(Move::fingerprint);
            self.shared.tt.store(key, TtEntry { best_move, score: Score::DRAW, bound, raw_eval: Score::DRAW, depth });
        }
        Some(wins)
    }

    #[inline(never)]
    fn next_move(&mut self, picker: &mut MovePicker, state: &G::State, ply: usize) -> Option<Move> {
        picker.next(self, state, ply)
    }

    /// The line and the score of the shortest win, which starts with `first` and ends by the ply `horizon`.
    fn mating_line(&mut self, root: &G::State, first: Move, mut horizon: usize) -> (Pv, Score) {
        horizon -= usize::from(self.wins_by(root, first, 0, horizon - 1) == Some(true));
        let (mut pv, mut state) = (Pv::from_iter([first]), self.game.play_cold(root, first));
        for ply in 1..horizon {
            // The attacker keeps to the horizon, and the defender finds a move that lets it come no sooner.
            let is_attacker = ply.is_multiple_of(2);
            let (moves, wanted) = (self.game.list_moves(&state, GenType::All), horizon - usize::from(!is_attacker));
            let is_best = |&mv: &Move| wanted == ply || self.wins_by(&state, mv, ply, wanted) == Some(is_attacker);
            let Some(mv) = moves.iter().copied().find(is_best) else { break };
            pv.push(mv);
            state = self.game.play_cold(&state, mv);
        }
        (pv, Score::win_in(horizon))
    }
}
