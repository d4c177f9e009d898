//! The words that the games with a king share.

pub const GOAL: &str =
    "Checkmate the enemy king: attack it so that no move saves it. No move may leave your own king attacked.";

pub const DRAWS: &str = "The game is drawn by stalemate, when a position arises for the third time, after fifty moves \
    each with no capture or pawn move, and when neither side has the pieces to mate.";

pub const PAWN: (&str, &str) = (
    "P",
    "steps forward, or twice from its starting rank, captures a step diagonally forward, also en passant, and is \
     promoted on the last rank",
);

pub const KING: (&str, &str) = ("K", "steps to any neighbouring square that is not attacked");

/// The pieces of chess.
pub const ORTHODOX: [(&str, &str); 6] = [
    PAWN,
    KING,
    ("N", "leaps two squares one way and one the other"),
    ("B", "slides any distance diagonally"),
    ("R", "slides any distance along a rank or file"),
    ("Q", "slides any distance along a rank, file or diagonal"),
];

pub const CASTLING_CONDITIONS: &str = "Castling needs a king and a rook that have never moved, nothing between them, and \
    no attack on the king or on any square that it crosses or reaches.";
