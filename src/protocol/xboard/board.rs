//! Keeping the engine's game the same as the one on XBoard's board.

use std::mem;

use super::ending::{self, Closing, Opponent, Prospects};
use super::{Mode, Turn, XBoard, command, mouse, replies};
use crate::board::{Color, Square};
use crate::engine::{Engine, NO_POSITION, Setting};
use crate::games::{Move, MoveKind, Outcome, Position, Record};
use crate::notation::coordinates::MoveError;
use crate::notation::xboard as dialect;

impl XBoard {
    /// The number of half-moves since the position was set up.
    pub(super) fn ply(&self) -> usize {
        self.engine.record().map_or(0, |record| record.moves().len())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.engine.record()?.outcome()
    }

    pub(super) fn new_game(&mut self) {
        self.engine.choose(Engine::first_game(self.engine.catalogue()));
        self.engine.set_switch(Setting::OpeningVariety, false);
        self.clock.new_game();
        self.opponent = Opponent::Person;
        self.has_dots = false;
        self.prospects = Prospects::default();
        self.turn = Turn::default();
        if self.mode == Mode::Force {
            self.mode = Mode::Play;
        }
    }

    /// Takes Khanjar's name for a game as well as XBoard's, and also a game that is not offered.
    pub(super) fn choose_variant(&mut self, name: &str) {
        let catalogue = self.engine.catalogue();
        let known = catalogue.variants().iter().find(|variant| dialect::variant_name(variant.description()) == name);
        match known.cloned().map_or_else(|| catalogue.find(name), Ok) {
            Ok(variant) => {
                dialect::announcement(variant.description()).iter().for_each(|line| self.output.line(line));
                if let Some(unused) = self.engine.choose(variant) {
                    self.output.line(replies::alert(unused));
                }
                self.turn = Turn::default();
            }
            Err(error) => {
                self.output.line(replies::alert(error));
                self.set_up(None);
            }
        }
    }

    pub(super) fn set_board(&mut self, fen: &str) {
        let position = dialect::parse_fen(self.engine.variant(), fen);
        if let Err(error) = &position {
            self.output.line(replies::alert(format_args!("Illegal position: {error}")));
        }
        self.set_up(position.ok());
    }

    fn set_up(&mut self, position: Option<Position>) {
        self.engine.set_record(position.map(Record::new));
        self.clock.new_position();
        self.prospects = Prospects::default();
        self.position_changed();
    }

    pub(super) fn take_back(&mut self, plies: usize) {
        if self.ply() < plies {
            return self
                .output
                .line(command::error("no move to take back", if plies == 1 { "undo" } else { "remove" }));
        }
        (0..plies).for_each(|_| self.engine.undo());
        self.prospects = Prospects::default();
        self.position_changed();
    }

    pub(super) fn take_move(&mut self, text: &str) {
        let Some(position) = self.engine.position().cloned() else {
            return self.output.line(replies::illegal(text, NO_POSITION));
        };
        let Some(mv) = self.read_move(&position, text) else { return self.show_dots() };
        self.engine.play(mv);
        self.position_changed();
        match (self.mode, self.opponent) {
            (Mode::Play, _) => self.answer_move(),
            // Moves are also replayed in this mode, so a draw that the players went past must not end the game.
            (Mode::Force, Opponent::Person) if !self.has_moves() => self.close_game(position.side()),
            _ => {}
        }
    }

    /// The legal move that `text` means. Anything else is refused, which takes it back on XBoard's board.
    fn read_move(&mut self, position: &Position, text: &str) -> Option<Move> {
        if let Some(meant) = self.turn.mouse.misentered(position, text) {
            // XBoard lets an engine move for either side, so the right move can take the place of the wrong one.
            self.output.line(replies::illegal(text, "it is played as it was meant"));
            self.output.line(replies::play(position, meant));
            return Some(meant);
        }
        let room = self.engine.record().map_or(Ok(()), MoveError::check_room);
        let parsed = room.and_then(|()| dialect::parse_move(position, text));
        parsed.inspect_err(|error| self.output.line(replies::illegal(text, replies::cause_of(error)))).ok()
    }

    /// Makes the engine's own move, with all that it has to say about it.
    pub(super) fn make_move(&mut self, position: &Position, mv: Move) {
        self.engine.play(mv);
        let closing = self.closing(position.side());
        // XBoard passes an offer on with the move that follows it.
        if closing == Some(Closing::OfferDraw) {
            self.close_game(position.side());
        }
        self.output.line(replies::play(position, mv));
        if mv.kind() == MoveKind::Khanjar {
            // Between engines it goes into the game's comments, as nobody may be there to close a window.
            let audience = if self.opponent == Opponent::Person { "telluser" } else { "tellothers" };
            self.output.line(format_args!("{audience} {}", mv.kind().name()));
        }
        self.position_changed();
        if closing == Some(Closing::Claim) {
            self.close_game(position.side());
        }
    }

    pub(super) fn has_moves(&self) -> bool {
        self.engine.position().is_some_and(|position| !position.legal_moves().is_empty())
    }

    /// What the engine, playing `own`, has to do about the game, if it is over by rule.
    pub(super) fn closing(&self, own: Color) -> Option<Closing> {
        Some(Closing::of(self.engine.position()?.description(), self.outcome()?, own, self.opponent))
    }

    /// Does what the engine, playing `own`, can do to end a game that is over by rule.
    pub(super) fn close_game(&mut self, own: Color) {
        let (Some(outcome), Some(closing)) = (self.outcome(), self.closing(own)) else { return };
        match closing {
            Closing::Claim => self.output.line(ending::claim(outcome)),
            Closing::OfferDraw => {
                self.output.line(format_args!("telluser {}", ending::verdict(outcome)));
                self.output.line(ending::OFFER_DRAW);
            }
            Closing::Wait => {}
        }
    }

    pub(super) fn consider_draw(&mut self) {
        let is_welcome = |position: &Position| self.prospects.welcome_draw(position.move_number());
        let accepts = self.outcome().map_or(self.engine.position().is_some_and(is_welcome), |end| end.winner.is_none());
        if accepts {
            self.output.line(ending::OFFER_DRAW);
        }
    }

    pub(super) fn lift(&mut self, name: &str) {
        let Some(position) = self.engine.position() else { return };
        match self.square(name) {
            Some(square) => self.output.line(self.turn.mouse.lift(position, square)),
            None => self.output.line(command::error("no such square", name)),
        }
    }

    pub(super) fn put(&mut self, name: &str) {
        // With the control key held, XBoard adds a comma.
        self.turn.mouse.put(self.square(name.trim_end_matches(',')));
    }

    fn square(&self, name: &str) -> Option<Square> {
        dialect::parse_square(&self.engine.position()?.description().geometry, name)
    }

    fn position_changed(&mut self) {
        self.engine.halt();
        self.turn = Turn::default();
        self.show_dots();
    }

    /// XBoard wipes its markers at every move, but not when a move is taken back.
    fn show_dots(&mut self) {
        let Some(position) = self.engine.position().filter(|_| self.gui_draws_markers) else { return };
        let had_dots = mem::replace(&mut self.has_dots, mouse::dotted(position).next().is_some());
        if had_dots || self.has_dots {
            self.output.line(mouse::dots(position));
        }
    }
}
