//! A board as lines of text, with coordinates: for UCI's `d` and for the terminal.

use crate::board::{Color, Piece, Square};
use crate::{Description, Position, Setup};

/// A FEN's `*` is taken: on a board it marks where a piece can go.
pub const WALL: &str = "#";

/// A position in plain letters, with White at the bottom and any hands below. The last line has no line break.
pub fn plain(position: &Position) -> String {
    let diagram = Diagram::of(position);
    let board = diagram.draw(Color::White, |square| diagram.cell([' ', ' '], diagram.symbol(square).unwrap_or(".")));
    diagram.hands().map_or_else(|| board.clone(), |hands| format!("{board}\n\n{hands}"))
}

/// The text of a position, square by square.
pub struct Diagram<'a> {
    game: &'a Description,
    symbols: Vec<Option<String>>,
    hands: Vec<Piece>,
    /// Of the widest symbol that the game can show, so that a promotion does not shift the board.
    width: usize,
}

impl<'a> Diagram<'a> {
    pub fn of(position: &'a Position) -> Self {
        let marks_promotions = position.variant().ruleset().is_some_and(|rules| {
            let has_shogi_promotion = rules.pieces.iter().any(|piece| piece.promotes_to.is_some());
            (rules.config.marks_piece_promotions() && has_shogi_promotion) || rules.config.marks_pawn_promotions()
        });
        Self::new(position.description(), position.setup(), marks_promotions)
    }

    fn new(game: &'a Description, setup: Setup, marks_promotions: bool) -> Self {
        let mut symbols = vec![None; game.geometry.area()];
        setup.walls.iter().for_each(|square| symbols[square.index()] = Some(WALL.to_owned()));
        for &(square, piece) in &setup.pieces {
            symbols[square.index()] = Some(match setup.promoted.iter().find(|&&(marked, _)| marked == square) {
                Some(&(_, Some(former))) => format!("+{}", game.symbol(Piece::new(piece.color(), former))),
                Some((_, None)) => game.symbol(piece) + "~",
                None => game.symbol(piece),
            });
        }
        let width =
            game.pieces.iter().map(|piece| piece.symbol.len()).fold(1 + usize::from(marks_promotions), usize::max);
        Self { game, symbols, hands: setup.hands, width }
    }

    /// The piece on a square as a FEN spells it, or [`WALL`].
    pub fn symbol(&self, square: Square) -> Option<&str> {
        self.symbols[square.index()].as_deref()
    }

    /// The text of one square: a symbol between two brackets, as wide as every other square of the game.
    pub fn cell(&self, [left, right]: [char; 2], symbol: &str) -> String {
        format!("{left}{symbol:>0$}{right}", self.width)
    }

    /// Lays out the [`cell`](Self::cell) of each square as the player at the `bottom` sees the board. Holes are left blank.
    pub fn draw(&self, bottom: Color, cell_of: impl Fn(Square) -> String) -> String {
        let geometry = &self.game.geometry;
        let mut files: Vec<_> = (0..geometry.files()).collect();
        let mut ranks: Vec<_> = (0..geometry.ranks()).collect();
        if bottom == Color::White {
            ranks.reverse()
        } else {
            files.reverse()
        }

        let bare = |symbol: &str| self.cell([' ', ' '], symbol);
        let line = |label: &str, cells: String| format!("{label:>2} {cells}").trim_end().to_owned();
        let rank_line = |&rank: &usize| {
            let squares = files.iter().map(|&file| geometry.square(file, rank));
            let cells = squares.map(|square| if geometry.exists(square) { cell_of(square) } else { bare("") });
            line(&(rank + 1).to_string(), cells.collect())
        };
        let letters = files.iter().map(|&file| bare(&geometry.name(geometry.square(file, 0))[..1]));
        ranks.iter().map(rank_line).chain([line("", letters.collect())]).collect::<Vec<_>>().join("\n")
    }

    /// A line for each side, in a game that has hands: `White's hand: Q, 2 P`.
    pub fn hands(&self) -> Option<String> {
        let line = |side| format!("{}'s hand: {}", self.game.side_name(side), self.hand(side));
        self.game.has_hands.then(|| Color::BOTH.map(line).join("\n"))
    }

    /// What a side holds: `Q, 2 P`, or `empty`.
    pub fn hand(&self, side: Color) -> String {
        let own: Vec<_> = self.hands.iter().filter(|piece| piece.color() == side).collect();
        let entries = own.chunk_by(|a, b| a == b).map(|run| match run.len() {
            1 => self.game.symbol(*run[0]),
            count => format!("{count} {}", self.game.symbol(*run[0])),
        });
        if own.is_empty() { "empty".to_owned() } else { entries.collect::<Vec<_>>().join(", ") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PieceInfo;
    use crate::board::Geometry;

    #[test]
    fn a_board_with_a_hole_is_drawn_from_either_side() {
        let geometry = Geometry::rectangle(3, 2).with_hole(Square::new(0));
        let game = Description::new("tiny", "Tiny", geometry, "", vec![PieceInfo::new("K", "King")]);
        let diagram = Diagram::new(&game, Setup::empty(Color::White), false);
        let drawn = |bottom| diagram.draw(bottom, |square| diagram.cell([' ', ' '], &square.index().to_string()));
        assert_eq!(drawn(Color::White), " 2  3  4  5\n 1     1  2\n    a  b  c");
        assert_eq!(drawn(Color::Black), " 1  2  1\n 2  5  4  3\n    c  b  a");
    }
}
