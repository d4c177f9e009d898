//! What can be wrong with the text of a move.

use thiserror::Error;

use crate::Record;

/// A move without its wall could be hundreds.
pub const MAX_CHOICES: usize = 12;

/// Why a text is no move of a position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum MoveError {
    #[error("'{0}' is no move on this board: write its origin and destination, as in e2e4")]
    Unreadable(String),
    #[error("'{0}' is no move on this board: a move and its wall must all be on it, and are written as in e2e4,e4d5")]
    UnreadableWithWall(String),
    #[error("'{0}' is no drop in this game: write a piece and a square, as in P@e4")]
    UnreadableDrop(String),
    #[error("'{text}' is illegal: {cause}")]
    Illegal { text: String, cause: String },
    #[error("'{text}' is incomplete: it could be {}{}", choices.join(" or "), if choices.len() < MAX_CHOICES { "" } else { ", among others" })]
    Ambiguous { text: String, choices: Vec<String> },
    #[error("a game may have at most {} half-moves", Record::MAX_PLIES)]
    GameTooLong,
}

impl MoveError {
    /// Refuses a further move of a game that is as long as any may be.
    pub fn check_room(record: &Record) -> Result<(), Self> {
        if record.moves().len() < Record::MAX_PLIES { Ok(()) } else { Err(Self::GameTooLong) }
    }
}
