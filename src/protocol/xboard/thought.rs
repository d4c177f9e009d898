//! When the engine searches, and what becomes of the result.

use std::time::Duration;

use super::ending::Closing;
use super::{Mode, Task, XBoard, command, replies};
use crate::engine::{Activity, NO_POSITION, Order, Purpose};
use crate::games::{Move, Position};
use crate::notation::xboard as dialect;
use crate::search::{Limits, Progress, Skill};

const HINT_TIME: Duration = Duration::from_millis(300);
/// A search of this depth chooses the move to ponder on, where no earlier one expects any.
const GUESS_DEPTH: u32 = 6;

impl XBoard {
    /// Moves if there is a legal move, even in a game that a counter has drawn: the GUI may referee differently.
    pub(super) fn go(&mut self) {
        self.set_mode(Mode::Play);
        match self.engine.position().map(Position::side) {
            None => self.output.line(replies::illegal("go", NO_POSITION)),
            Some(own) if !self.has_moves() => self.close_game(own),
            Some(_) => self.think(),
        }
    }

    pub(super) fn play_other(&mut self) {
        self.set_mode(Mode::Play);
        self.turn.is_left_to_opponent = self.has_moves();
    }

    /// Answers the opponent's move, unless it has ended the game. A draw that is only offered may be declined.
    pub(super) fn answer_move(&mut self) {
        let Some(own) = self.engine.position().map(Position::side) else { return };
        self.close_game(own);
        if self.closing(own).is_none_or(|closing| closing == Closing::OfferDraw) && self.has_moves() {
            self.think();
        }
    }

    fn think(&mut self) {
        self.start(Task::Move, Order { limits: self.clock.limits(self.ply()), ..Order::default() });
    }

    pub(super) fn hint(&mut self) {
        let known = self.turn.analysis.as_ref().and_then(Progress::best_move).or(self.turn.expected);
        match (self.engine.position(), known) {
            (None, _) => self.output.line(command::error(NO_POSITION, "hint")),
            (Some(position), Some(mv)) => self.output.line(replies::hint(position, mv)),
            (Some(_), None) => {
                let limits = Limits { move_time: Some(HINT_TIME), ..Limits::default() };
                self.start(Task::Hint, Order { purpose: Purpose::Advise, limits, ..Order::default() });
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
        self.engine.halt();
    }

    /// Starts to analyse or to ponder, if that is wanted and nothing else runs.
    ///
    /// Pondering only fills the hash table. The search for the move starts afresh, with the clock as it then stands.
    pub(super) fn use_spare_time(&mut self) {
        if self.engine.activity() != Activity::Idle {
            return;
        }
        let endless = Order { purpose: Purpose::Analyse, ..Order::default() };
        let options = self.engine.options();
        let may_ponder = options.ponder && options.skill == Skill::MAX && !self.clock.is_rationed();
        match (self.mode, self.turn.expected) {
            (Mode::Analyse, _) => {
                let moves = self.included_moves();
                if !moves.is_empty() {
                    self.start(Task::Analysis, Order { moves, ..endless });
                }
            }
            (Mode::Play, Some(expected)) if may_ponder => {
                self.start(Task::Ponder(expected), Order { after: Some(expected), ..endless });
            }
            (Mode::Play, None) if may_ponder && self.turn.is_left_to_opponent => self.start(Task::Guess, endless),
            _ => {}
        }
    }

    /// Turns from guessing to pondering as soon as the guess is good enough.
    pub(super) fn follow_guess(&mut self, progress: &Progress) {
        if progress.depth >= GUESS_DEPTH {
            self.turn.expected = progress.best_move();
            self.engine.halt();
            self.use_spare_time();
        }
    }

    fn included_moves(&self) -> Vec<Move> {
        let mut moves = self.engine.position().map_or_else(Vec::new, Position::legal_moves);
        moves.retain(|mv| !self.turn.excluded.contains(mv));
        moves
    }

    fn start(&mut self, task: Task, order: Order) {
        self.task = task;
        if let Err(error) = self.engine.search(order) {
            self.output.line(replies::alert(error));
        }
    }

    pub(super) fn show_thinking(&mut self, progress: Progress) {
        let Some(position) = self.engine.position() else { return };
        let expected = if let Task::Ponder(expected) = self.task { Some(expected) } else { None };
        if self.task == Task::Analysis || (self.shows_thinking && self.task != Task::Hint) {
            let line: Vec<_> = expected.into_iter().chain(progress.line.iter().copied()).collect();
            self.output.line(replies::thinking(position, &line, &progress));
        }
        if self.task == Task::Analysis && progress.rank <= 1 {
            self.turn.analysis = Some(progress);
        }
    }

    pub(super) fn show_status(&mut self) {
        if let Some(position) = self.engine.position().filter(|_| self.mode == Mode::Analyse) {
            self.output.line(replies::status(position, self.turn.analysis.as_ref().unwrap_or(&Progress::default())));
        }
    }

    pub(super) fn conclude_search(&mut self, root: &Position, found: &Progress) {
        match (self.task, found.best_move()) {
            (Task::Move, Some(best)) => self.move_or_resign(root, best, found),
            (Task::Hint, Some(best)) => self.output.line(replies::hint(root, best)),
            _ => {}
        }
        self.use_spare_time();
    }

    fn move_or_resign(&mut self, root: &Position, best: Move, found: &Progress) {
        self.clock.charge(found, self.ply());
        self.prospects.note(found.score);
        if self.engine.options().resign && self.prospects.are_hopeless() {
            return self.output.line("resign");
        }
        self.make_move(root, best);
        self.turn.expected = found.line.get(1).copied();
    }
}
