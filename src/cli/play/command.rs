//! What a person can type.

use crate::games::{Move, Position};
use crate::notation::coordinates::MoveError;
use crate::notation::san;
use crate::protocol::input::split_word;

pub const HELP: &str = "\
A move           by its squares (e2e4, b7b8q) or in SAN (Nf3, exd5)
moves [SQUARE]   mark where a piece can go, or list every legal move
rules [PIECE]    explain the game and every piece, or one piece by its letter or name
board            show the board again
hint             ask for the engine's best move
undo             take back your last move
save FILE        add this game to a PGN file
load FILE        go on with the last game of a PGN file
resign           give up the game
quit             leave";

/// One line of input. What follows the first word may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Moves(&'a str),
    Rules(&'a str),
    Save(&'a str),
    Load(&'a str),
    Board,
    Hint,
    Undo,
    Resign,
    Help,
    Quit,
    /// Anything else.
    Move(&'a str),
}

impl<'a> Command<'a> {
    /// None for an empty line.
    pub fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let (word, rest) = split_word(line);
        let rest = rest.trim_matches(['"', '\'']);
        Some(match (word.to_ascii_lowercase().as_str(), rest) {
            ("", _) => return None,
            ("moves", _) => Self::Moves(rest),
            ("rules", _) => Self::Rules(rest),
            ("save", _) => Self::Save(rest),
            ("load", _) => Self::Load(rest),
            ("board", "") => Self::Board,
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("resign", "") => Self::Resign,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit", "") => Self::Quit,
            _ => Self::Move(line),
        })
    }
}

/// SAN or coordinates, with spaces anywhere. A small letter names a piece where it gives no move as a file.
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let mut text: String = text.split_whitespace().collect();
    let as_typed = san::parse(position, &text);
    // A wrong `b2b5` must not become the move of a bishop on the second rank.
    if !matches!(text.as_bytes(), [b'a'..=b'z', b'a'..=b'z', ..]) {
        return as_typed;
    }
    text[..1].make_ascii_uppercase();
    match as_typed {
        Err(MoveError::Unreadable(_)) => san::parse(position, &text),
        Err(error @ MoveError::Illegal { .. }) => san::parse(position, &text).or(Err(error)),
        _ => as_typed,
    }
}
