//! A position, square by square.

use khanjar_rules::Position;
use khanjar_rules::board::Square;
use khanjar_rules::notation::diagram::{Diagram, WALL};

/// What stands where. A piece is spelt as in a FEN: `N` is White's, `n` Black's, and `+P` or `Q~` has been promoted.
///
/// ```
/// let board = khanjar::Game::from_fen("minishogi", "4k/5/5/2+P2/K4[g] w")?.board();
/// assert_eq!((board.squares.len(), board.squares[1][2].as_str()), (5, "+P"));
/// assert_eq!(board.hands, ["g"]);
/// # Ok::<(), khanjar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// By rank and then by file, so that `squares[0][1]` is b1: a piece, `*` for a wall or a hole, or an empty text.
    pub squares: Vec<Vec<String>>,
    /// The pieces that both sides have in hand.
    pub hands: Vec<String>,
}

impl Board {
    pub(super) fn of(position: &Position) -> Self {
        let (game, diagram) = (position.description(), Diagram::of(position));
        let geometry = &game.geometry;
        let content = |square: Square| match diagram.symbol(square) {
            Some(WALL) => "*",
            None if !geometry.exists(square) => "*",
            piece => piece.unwrap_or_default(),
        };
        let rank = |rank| (0..geometry.files()).map(|file| content(geometry.square(file, rank)).to_owned()).collect();
        Self {
            squares: (0..geometry.ranks()).map(rank).collect(),
            hands: position.setup().hands.into_iter().map(|piece| game.symbol(piece)).collect(),
        }
    }
}
