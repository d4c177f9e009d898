//! SFEN, the FEN of shogi programs: the board, `b` for the first player or `w`, the hands, and the number of the ply.

use std::cmp::Reverse;

use khanjar_rules::Position;
use khanjar_rules::board::{Color, Piece};
use khanjar_rules::notation::fen;
use thiserror::Error;

/// The customary order of a hand, from its end. The pieces of other games come before these.
const HAND_ORDER: [&str; 7] = ["P", "L", "N", "S", "G", "B", "R"];

/// More than any game has, so that a short line cannot ask for much memory.
const MAX_IN_HANDS: usize = 1 << 14;

/// What is wrong in the fields that a FEN does not have.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum SfenError {
    #[error("write the board, b or w, the hands or -, and the number of the ply")]
    Fields,
    #[error("the side to move is '{0}', and must be 'b' or 'w'")]
    Side(String),
    #[error("the hands '{0}' must be letters, each after any count from 1 to 255, as in R2Pb")]
    Hands(String),
    #[error("the number of the ply '{0}' is not a whole number from 0 to 4294967295")]
    Ply(String),
}

/// The same position as a FEN, which is still to be checked. The last two fields may be left out.
pub fn to_fen(sfen: &str) -> Result<String, SfenError> {
    let (board, side, hands, ply) = match sfen.split_whitespace().collect::<Vec<_>>()[..] {
        [board, side] => (board, side, "-", "1"),
        [board, side, hands] => (board, side, hands, "1"),
        [board, side, hands, ply] => (board, side, hands, ply),
        _ => return Err(SfenError::Fields),
    };
    let side = match side {
        "b" => 'w',
        "w" => 'b',
        _ => return Err(SfenError::Side(side.to_owned())),
    };
    let hands = expand_hands(hands).ok_or_else(|| SfenError::Hands(hands.to_owned()))?;
    let ply: u32 = ply.parse().map_err(|_| SfenError::Ply(ply.to_owned()))?;
    Ok(format!("{board}[{hands}] {side} - - 0 {}", ply.div_ceil(2)))
}

/// A letter for each piece.
fn expand_hands(field: &str) -> Option<String> {
    let mut letters = String::new();
    for item in field.split_inclusive(|letter: char| !letter.is_ascii_digit()).filter(|_| field != "-") {
        let count = item.strip_suffix(|letter: char| letter.is_ascii_alphabetic())?;
        let letter = &item[count.len()..];
        let count = if count.is_empty() { 1 } else { count.parse::<u8>().ok().filter(|&count| count > 0)? };
        letters += &letter.repeat(count.into());
        if letters.len() > MAX_IN_HANDS {
            return None;
        }
    }
    Some(letters)
}

pub fn format(position: &Position) -> String {
    let (game, mut setup) = (position.description(), position.setup());
    let board = fen::format_board(game, &setup, |piece| game.symbol(piece));
    let board = board.split('[').next().unwrap_or_default();
    let place = |piece: &Piece| HAND_ORDER.iter().position(|&symbol| symbol == game.piece(piece.kind()).symbol);
    setup.hands.sort_by_key(|piece| (piece.color().index(), place(piece).map(Reverse), piece.index()));
    let format_run = |run: &[Piece]| match run.len() {
        1 => game.symbol(run[0]),
        count => format!("{count}{}", game.symbol(run[0])),
    };
    let hands: String = setup.hands.chunk_by(PartialEq::eq).map(format_run).collect();
    let (side, plies_to_come) = if setup.side == Color::White { ('b', 1) } else { ('w', 0) };
    let ply = (2 * u64::from(setup.move_number)).saturating_sub(plies_to_come);
    format!("{board} {side} {} {ply}", if hands.is_empty() { "-" } else { &hands })
}
