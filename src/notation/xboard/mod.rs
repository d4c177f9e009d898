//! XBoard's dialect: its names for games and squares, its moves and its FEN. Each is read and written the same way
//! whichever side of the protocol Khanjar is on.

mod moves;
mod names;
mod positions;
mod san;
mod setup;

pub use moves::{format_line, format_move, parse_move, read_move, spell_move};
pub use names::{mistaken_for, parse_square, square_name, variant_name};
pub use positions::{format_fen, parse_fen};
pub use san::parse_san;
pub use setup::{announcement, can_carry};

use crate::board::PieceKind;
use crate::games::{Description, Gui, GuiDesign, GuiPiece};

/// The score that stands for a mate, to which the number of moves is added.
pub const MATE: i32 = 100_000;

fn design(game: &Description) -> Option<&GuiDesign> {
    match &game.gui {
        Gui::Defined(design) => Some(design),
        Gui::Known(_) | Gui::Unfit => None,
    }
}

/// Every piece that XBoard tells apart, those that have lost a right included.
fn all_pieces(design: &GuiDesign) -> impl Iterator<Item = &GuiPiece> {
    design.pieces.iter().chain(design.rights.iter().map(|right| &right.spent))
}

/// How a game that the engine defines shows one kind of piece.
pub fn gui_piece(game: &Description, kind: PieceKind) -> Option<&GuiPiece> {
    design(game)?.pieces.iter().find(|piece| piece.symbol == game.piece(kind).symbol)
}

/// White's spelling of a kind of piece.
fn spelling(game: &Description, kind: PieceKind) -> &str {
    gui_piece(game, kind).map_or(&game.piece(kind).symbol, GuiPiece::spelling)
}

#[cfg(test)]
mod tests;
