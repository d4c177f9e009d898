//! Where a line of the search ends the game: on the board, by the move counter, or by repetition.

use super::MAX_PLY;
use super::worker::Worker;
use crate::board::Color;
use crate::cpu::Cpu;
use crate::eval::Score;
use crate::games::{Game, GameState, Outcome};

/// A position of the game or of the current line, as the rule of repetition needs it.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    pub key: u64,
    pub in_danger: bool,
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Notes a position as part of the current line, and returns its score if it needs no search.
    #[inline(always)]
    pub fn enter(&mut self, state: &G::State, ply: usize, is_principal: bool) -> Option<Score> {
        self.cpu.run(
            #[inline(always)]
            move || {
                self.frames[ply].line.clear();
                self.deepest_ply = self.deepest_ply.max(ply);
                if let Some(outcome) = self.game.decided(state) {
                    let reluctance = if ply.is_multiple_of(2) { -G::DRAW_RELUCTANCE } else { G::DRAW_RELUCTANCE };
                    return Some(score_of(outcome, state.side(), ply).biased(reluctance));
                }
                let in_danger = self.game.in_danger(state);
                self.frames[ply].in_danger = in_danger;
                self.visits[self.root_visit + ply] = Visit { key: state.key(), in_danger };
                if let Some(outcome) = self.game.by_counter(state) {
                    let by_counter = score_of(outcome, state.side(), ply);
                    return Some(if self.has_moves(state) { by_counter } else { self.without_moves(state, ply) });
                }
                if let Some(outcome) = self.by_repetition(state, ply) {
                    return Some(score_of(outcome, state.side(), ply));
                }
                // A principal node searches on, so that its line shows the winning move.
                if !is_principal && self.game.can_take_ruler(state) {
                    return Some(Score::win_in(ply + 1));
                }
                (ply == MAX_PLY || self.aborted).then_some(Score::DRAW)
            },
        )
    }

    #[inline(never)]
    pub fn without_moves(&self, state: &G::State, ply: usize) -> Score {
        score_of(self.game.without_moves(state), state.side(), ply)
    }

    /// One repetition within the search is as good as all of them: whoever could force it once can force it again.
    #[inline(always)]
    fn by_repetition(&self, state: &G::State, ply: usize) -> Option<Outcome> {
        let limit = self.game.repetition_limit()?;
        let now = self.root_visit + ply;
        let mut occurrences = 1;
        let real_moves = self.last_pass.map_or(now, |pass| ply - pass);
        for back in (2..=real_moves.min(state.clock() as usize)).step_by(2) {
            if self.visits[now - back].key == self.visits[now].key {
                occurrences += 1;
                if back < ply || occurrences >= limit {
                    let cycle = &self.visits[now - back + 1..=now];
                    let turns = |color| cycle.iter().skip(usize::from(color == state.side())).step_by(2);
                    return Some(self.game.by_repetition(state, |color| turns(color).all(|visit| visit.in_danger)));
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
