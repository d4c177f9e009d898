//! Terminal nodes: where a line ends the game on the board, by the move rule, or by repetition.

use khanjar_rules::board::Color;
use khanjar_rules::{GameState, Outcome};

use super::stack::MAX_PLY;
use super::thread::SearchThread;
use crate::eval::{Heuristics, Score, Searchable};

impl<G: Searchable> SearchThread<'_, G> {
    /// Notes a position as part of the current line, and returns its score if it needs no search.
    #[inline(always)]
    pub fn enter_node(&mut self, state: &G::State, ply: usize, is_pv: bool) -> Option<Score> {
        self.enter(state, ply, is_pv, false)
    }

    /// As that, but only where the game is really over.
    #[inline(always)]
    pub fn enter_exact_node(&mut self, state: &G::State, ply: usize) -> Option<Score> {
        self.enter(state, ply, true, true)
    }

    #[inline(never)]
    fn enter(&mut self, state: &G::State, ply: usize, is_pv: bool, is_exact: bool) -> Option<Score> {
        self.pvs[ply].clear();
        self.seldepth = self.seldepth.max(ply);
        if let Some(outcome) = self.game.immediate_outcome(state) {
            return Some(score_of(outcome, state.side(), ply).offset_by(self.shared.contempt.of_draw::<G>(state)));
        }
        self.stack[ply].in_check = self.game.in_check(state);
        self.past_keys[self.root_index + ply] = state.key();
        if let Some(outcome) = self.game.move_rule_outcome(state) {
            let move_rule_outcome = score_of(outcome, state.side(), ply);
            return Some(if self.has_moves(state) { move_rule_outcome } else { self.mate_or_stalemate(state, ply) });
        }
        if let Some(outcome) = self.repetition(state, ply, is_exact) {
            return Some(score_of(outcome, state.side(), ply));
        }
        // A PV node searches on, so that its line shows the winning move.
        if !is_pv && self.game.can_capture_royal(state) {
            return Some(Score::win_in(ply + 1));
        }
        if ply == MAX_PLY || self.stopped {
            return Some(Score::DRAW);
        }
        if is_exact {
            self.stack[ply].forced_captures = 0;
        } else {
            if let Some(mv) = self.heuristics.winning_move(self.game, state, state.side()) {
                self.pvs[ply].push(mv);
                return Some(Score::win_in(ply + 1));
            }
            self.stack[ply].forced_captures = self.heuristics.forced_captures(self.game, state);
            // A threat to win must be met as a check must.
            self.stack[ply].in_check =
                self.stack[ply].in_check || self.heuristics.winning_move(self.game, state, !state.side()).is_some();
        }
        None
    }

    #[inline(never)]
    pub fn mate_or_stalemate(&self, state: &G::State, ply: usize) -> Score {
        score_of(self.game.outcome_without_moves(state), state.side(), ply)
    }

    /// Unless it `is_exact`, one repetition within the search is as good as all of them: whoever could force it
    /// once can force it again.
    #[inline(always)]
    pub fn repetition(&self, state: &G::State, ply: usize, is_exact: bool) -> Option<Outcome> {
        let limit = self.game.repetitions_to_end()?;
        let now = self.root_index + ply;
        let mut occurrences = 1;
        let plies_from_null = self.last_null_move.map_or(now, |null_move| ply - null_move);
        for back in (2..=plies_from_null.min(self.game.repetition_horizon(state))).step_by(2) {
            if self.past_keys[now - back] == self.past_keys[now] {
                occurrences += 1;
                if (back < ply && !is_exact) || occurrences >= limit {
                    return Some(self.game.repetition_outcome(state, &self.past_moves[now - back..now]));
                }
            }
        }
        None
    }
}

/// The end of a game, `ply` half-moves from the root, as `side` sees it.
#[inline(always)]
pub fn score_of(outcome: Outcome, side: Color, ply: usize) -> Score {
    match outcome.winner {
        None => Score::DRAW,
        Some(winner) if winner == side => Score::win_in(ply),
        Some(_) => Score::loss_in(ply),
    }
}
