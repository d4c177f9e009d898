//! The place where a game's prose joins the message about an illegal move.

use crate::board::{Piece, Square};
use crate::{Description, PieceInfo, Position};

/// An illegal move by a piece of the side to move.
pub struct Attempt<'a> {
    pub position: &'a Position,
    pub piece: Piece,
    pub from: Square,
    /// A victim off the destination.
    pub via: Option<Square>,
    pub to: Square,
}

/// Words for illegal moves, which may be [attached](crate::Attachments) to a game.
#[derive(Clone, Copy)]
pub struct Explainer {
    /// Why the move is illegal, as a clause.
    pub reason: fn(&Attempt) -> String,
    /// Whether the piece could make the move on an open board.
    pub is_in_reach: fn(&Attempt) -> bool,
    /// How a piece moves, to end a message with.
    pub reminder: fn(&Description, &PieceInfo) -> String,
}

impl Explainer {
    const TERSE: Self =
        Self { reason: |_| "the rules forbid it".to_owned(), is_in_reach: |_| false, reminder: |_, _| String::new() };

    pub fn of(game: &Description) -> Self {
        *game.attachments.get().unwrap_or(&Self::TERSE)
    }
}
