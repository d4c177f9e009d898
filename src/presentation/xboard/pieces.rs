//! A game's pieces as XBoard knows them.

use khanjar_rules::board::PieceKind;
use khanjar_rules::{Description, MoveKind};

use crate::presentation::{Gui, GuiDesign, GuiPiece};

pub fn design(game: &Description) -> Option<&GuiDesign> {
    match Gui::of(game) {
        Gui::Defined(design) => Some(design),
        Gui::Known(_) | Gui::Unfit(_) => None,
    }
}

/// Every piece that XBoard tells apart, those that have lost a right included.
pub fn all_pieces(design: &GuiDesign) -> impl Iterator<Item = &GuiPiece> {
    design.pieces.iter().chain(design.rights.iter().map(|right| &right.spent))
}

/// How a game that the engine defines shows one kind of piece.
pub fn gui_piece(game: &Description, kind: PieceKind) -> Option<&GuiPiece> {
    design(game)?.pieces.iter().find(|piece| piece.symbol == game.piece(kind).symbol)
}

/// White's spelling of a kind of piece.
pub fn spelling(game: &Description, kind: PieceKind) -> &str {
    let piece = game.piece(kind);
    match (Gui::of(game), &piece.synonym) {
        // The horse and the elephant of xiangqi.
        (Gui::Known(_), Some(synonym)) => synonym,
        _ => gui_piece(game, kind).map_or(&piece.symbol, GuiPiece::spelling),
    }
}

/// Whether XBoard plays the game as a kind of shogi, where `+` after a move is a promotion and never a check.
pub fn is_shogi(game: &Description) -> bool {
    matches!(Gui::of(game), Gui::Known("shogi") | Gui::Defined(GuiDesign { parent: "shogi", .. }))
}

/// Whether the destinations of a kind of move are marked in a colour of their own.
pub fn is_marked(game: &Description, kind: MoveKind) -> bool {
    design(game).is_some_and(|design| design.marked_moves.contains(&kind))
}
