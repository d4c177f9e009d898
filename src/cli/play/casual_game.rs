//! The game in progress, and who plays it.

use khanjar_rules::board::Color;
use khanjar_rules::{Description, Move, Outcome, Position, Reason, Record};

/// A game and its players.
pub struct CasualGame {
    record: Record,
    /// For each `undo` since the last new move, what it took back.
    undone: Vec<Undone>,
    /// The moves as they were last saved, loaded or given on the command line.
    saved: Vec<Move>,
    /// For each side, whether a person plays it.
    humans: [bool; 2],
    pub for_stakes: bool,
    /// Whether the side to move has given up.
    resigned: bool,
    is_flipped: bool,
}

enum Undone {
    Moves(Vec<Move>),
    Resignation,
}

impl CasualGame {
    pub fn new(record: Record, humans: [bool; 2], for_stakes: bool) -> Self {
        let saved = record.moves().to_vec();
        Self { record, undone: Vec::new(), saved, humans, for_stakes, resigned: false, is_flipped: false }
    }

    /// The same players at another game.
    pub fn replace(&mut self, record: Record) {
        *self = Self { is_flipped: self.is_flipped, ..Self::new(record, self.humans, self.for_stakes) };
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn position(&self) -> &Position {
        self.record.position()
    }

    pub fn game(&self) -> &Description {
        self.position().description()
    }

    pub fn is_human(&self, side: Color) -> bool {
        self.humans[side.index()]
    }

    /// The side at the bottom of the board: the one person's, or else the south, unless it is flipped.
    pub fn bottom_side(&self) -> Color {
        if (self.humans == [false, true]) != self.is_flipped { Color::Black } else { Color::White }
    }

    pub fn flip(&mut self) {
        self.is_flipped = !self.is_flipped;
    }

    /// Whether the engine plays both sides.
    pub fn is_watched(&self) -> bool {
        self.humans == [false; 2]
    }

    pub fn awaits_engine(&self) -> bool {
        !self.is_human(self.position().side()) && self.outcome().is_none()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let resignation = Outcome::win(!self.position().side(), Reason("resignation"));
        self.record.outcome().or(self.resigned.then_some(resignation))
    }

    pub fn push(&mut self, mv: Move) {
        self.undone.clear();
        self.record.push(mv);
    }

    pub fn resign(&mut self) {
        self.undone.clear();
        self.resigned = true;
    }

    /// Takes back a resignation, or else a person's last move and the answer to it. False if there is neither.
    pub fn undo(&mut self) -> bool {
        if std::mem::take(&mut self.resigned) {
            self.undone.push(Undone::Resignation);
            return true;
        }
        let Some(ply) = self.last_human_ply() else { return false };
        self.undone.push(Undone::Moves(self.record.moves()[ply..].to_vec()));
        while self.record.moves().len() > ply {
            self.record.undo();
        }
        true
    }

    /// Reverses the last [`undo`](Self::undo). False if there is none.
    pub fn redo(&mut self) -> bool {
        match self.undone.pop() {
            Some(Undone::Moves(moves)) => moves.into_iter().for_each(|mv| self.record.push(mv)),
            Some(Undone::Resignation) => self.resigned = true,
            None => return false,
        }
        true
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.record.moves().to_vec();
    }

    /// Whether leaving would lose moves. The engine's first move alone is not worth a question.
    pub fn is_unsaved(&self) -> bool {
        let last = if self.is_watched() { self.record.moves().len().checked_sub(1) } else { self.last_human_ply() };
        last.is_some_and(|ply| !self.saved.starts_with(&self.record.moves()[..=ply]))
    }

    fn last_human_ply(&self) -> Option<usize> {
        self.record.positions()[..self.record.moves().len()].iter().rposition(|before| self.is_human(before.side()))
    }
}
