//! When the engine searches, and what becomes of the result.

use std::time::Duration;

use khanjar_rules::board::Color;
use khanjar_rules::{Move, Position};
use khanjar_search::search::{Limits, SearchInfo};

use super::game_end::EndAction;
use super::{SearchTask, XBoard, XBoardMode, command, replies};
use crate::engine::{EngineState, GoParams, NO_POSITION, SearchMode};
use crate::presentation::xboard as dialect;

const HINT_TIME: Duration = Duration::from_millis(300);
/// A search of this depth chooses the move to ponder on, where no earlier one expects any.
const GUESS_DEPTH: u32 = 6;

impl XBoard {
    /// Moves if there is a legal move, even in a game that a counter has drawn: the GUI may referee differently.
    pub(super) fn go(&mut self) {
        self.set_mode(XBoardMode::Play);
        self.turn.is_to_move = true;
        match self.engine.position().map(Position::side) {
            None => self.output.line(replies::illegal("go", NO_POSITION)),
            Some(own) if !self.has_moves() => self.end_game(own),
            Some(_) => self.think(),
        }
    }

    pub(super) fn play_other(&mut self) {
        self.set_mode(XBoardMode::Play);
        self.turn.is_left_to_opponent = self.has_moves();
    }

    /// Answers the opponent's move, unless it has ended the game. A draw that is only offered may be declined.
    pub(super) fn answer_move(&mut self) {
        let Some(own) = self.engine.position().map(Position::side) else { return };
        self.end_game(own);
        self.play_on(own);
    }

    fn play_on(&mut self, own: Color) {
        self.turn.is_to_move = true;
        if self.end_action(own).is_none_or(|end_action| end_action == EndAction::OfferDraw) && self.has_moves() {
            self.think();
        }
    }

    pub(super) fn think(&mut self) {
        let search_moves = self.engine.position().map_or_else(Vec::new, playable_moves);
        let limits = self.clock.limits(self.ply());
        self.start(SearchTask::Move, GoParams { limits, search_moves, ..GoParams::default() });
    }

    pub(super) fn hint(&mut self) {
        let known = self.turn.analysis.as_ref().and_then(SearchInfo::best_move).or(self.turn.ponder_move);
        match (self.engine.position(), known) {
            (None, _) => self.output.line(command::error(NO_POSITION, "hint")),
            (Some(position), Some(mv)) => self.output.line(replies::hint(position, mv)),
            (Some(_), None) => {
                let limits = Limits { move_time: Some(HINT_TIME), ..Limits::default() };
                self.start(SearchTask::Hint, GoParams { mode: SearchMode::Hint, limits, ..GoParams::default() });
            }
        }
    }

    /// Takes one move, or `all`, into the analysis or out of it.
    pub(super) fn restrict(&mut self, text: &str, is_included: bool) {
        let Some(position) = self.engine.position() else { return self.output.line(command::error(NO_POSITION, text)) };
        let named = match text {
            "all" => Ok(position.legal_moves()),
            _ => dialect::parse_move(position, text).map(|mv| vec![mv]),
        };
        // Not `Illegal move`, on which XBoard would take back the last move of the game.
        let Ok(named) = named else { return self.output.line(command::error("no such move", text)) };
        self.turn.excluded.retain(|mv| !named.contains(mv));
        if !is_included {
            self.turn.excluded.extend(named);
        }
        self.turn.analysis = None;
        self.engine.stop();
    }

    /// Starts to analyse or to ponder, if that is wanted and nothing else runs.
    ///
    /// Pondering only fills the hash table. The search for the move starts afresh, with the clock as it then stands.
    pub(super) fn ponder_or_analyse(&mut self) {
        if self.engine.state() != EngineState::Idle {
            return;
        }
        let infinite = GoParams { mode: SearchMode::Infinite, ..GoParams::default() };
        let options = self.engine.options();
        let may_ponder = options.ponder && options.is_full_strength() && !self.clock.has_fixed_limit();
        match (self.mode, self.turn.ponder_move) {
            (XBoardMode::Analyse, _) => {
                let moves = self.included_moves();
                if !moves.is_empty() {
                    self.start(SearchTask::Analysis, GoParams { search_moves: moves, ..infinite });
                }
            }
            (XBoardMode::Play, Some(ponder_move)) if may_ponder => {
                self.start(SearchTask::Ponder(ponder_move), GoParams { ponder_move: Some(ponder_move), ..infinite });
            }
            (XBoardMode::Play, None) if may_ponder && self.turn.is_left_to_opponent => {
                self.start(SearchTask::Guess, infinite)
            }
            _ => {}
        }
    }

    /// Turns from guessing to pondering as soon as the guess is good enough.
    pub(super) fn on_guess_info(&mut self, progress: &SearchInfo) {
        if progress.depth >= GUESS_DEPTH {
            self.turn.ponder_move = progress.best_move();
            self.engine.stop();
            self.ponder_or_analyse();
        }
    }

    fn included_moves(&self) -> Vec<Move> {
        let mut moves = self.engine.position().map_or_else(Vec::new, Position::legal_moves);
        moves.retain(|mv| !self.turn.excluded.contains(mv));
        moves
    }

    fn start(&mut self, task: SearchTask, params: GoParams) {
        self.task = task;
        if let Err(error) = self.engine.go(params) {
            self.output.line(replies::alert(error));
        }
    }

    pub(super) fn show_thinking(&mut self, progress: SearchInfo) {
        let Some(position) = self.engine.position() else { return };
        let ponder_move = if let SearchTask::Ponder(ponder_move) = self.task { Some(ponder_move) } else { None };
        if self.task == SearchTask::Analysis || (self.post && self.task != SearchTask::Hint) {
            let line: Vec<_> = ponder_move.into_iter().chain(progress.pv.iter().copied()).collect();
            self.output.line(replies::thinking(position, &line, &progress));
        }
        if self.task == SearchTask::Analysis && progress.multipv <= 1 {
            self.turn.analysis = Some(progress);
        }
    }

    pub(super) fn show_status(&mut self) {
        if let Some(position) = self.engine.position().filter(|_| self.mode == XBoardMode::Analyse) {
            self.output.line(replies::status(position, self.turn.analysis.as_ref().unwrap_or(&SearchInfo::default())));
        }
    }

    pub(super) fn on_search_result(&mut self, root: &Position, found: &SearchInfo) {
        match (self.task, found.best_move()) {
            (SearchTask::Move, Some(best)) => self.move_or_resign(root, best, found),
            (SearchTask::Hint, Some(best)) => self.output.line(replies::hint(root, best)),
            _ => {}
        }
        self.ponder_or_analyse();
    }

    fn move_or_resign(&mut self, root: &Position, best: Move, found: &SearchInfo) {
        if root.keeps_turn(best) {
            self.clock.spend(found);
            self.make_move(root, best);
            return self.play_on(root.side());
        }
        self.clock.charge(found, self.ply());
        self.scores.push(found.score);
        if self.engine.options().resign && self.scores.should_resign() {
            self.turn.is_to_move = false;
            return self.output.line("resign");
        }
        self.make_move(root, best);
        self.turn.ponder_move = found.pv.get(1).copied();
    }
}

/// The moves that the engine may choose from, or none if it may choose any. Where an engine gates on the square of a
/// castling rook, XBoard makes another move on its board, and forfeits a legal one later.
fn playable_moves(position: &Position) -> Vec<Move> {
    let (garbled, playable): (Vec<_>, _) =
        position.legal_moves().into_iter().partition(|&mv| dialect::gates_on_rook(mv));
    if garbled.is_empty() { Vec::new() } else { playable }
}

#[cfg(test)]
mod tests {
    use khanjar_rules::notation::fen;

    use super::*;
    use crate::variants::Catalogue;

    #[test]
    fn the_engine_never_gates_on_the_square_of_a_castling_rook() {
        let variant = Catalogue::shipped().find("seirawan").unwrap();
        let position = fen::parse(&variant, "4k3/8/8/8/8/8/8/R3K2R[H] w KQ - 0 1").unwrap();
        let (mut left_out, playable) = (position.legal_moves(), playable_moves(&position));
        left_out.retain(|mv| !playable.contains(mv));
        let mut left_out: Vec<_> = left_out.into_iter().map(|mv| dialect::format_move(&position, mv)).collect();
        left_out.sort();
        assert_eq!(left_out, ["a1e1h", "h1e1h"]);
    }
}
