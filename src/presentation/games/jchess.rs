//! J-Chess in words and in XBoard.

use super::chess_like::{CASTLING_CONDITIONS, DRAWS, GOAL, ORTHODOX};
use crate::presentation::{Gui, GuiDesign, GuiPiece, Guide, Picture};

const CASTLING: &str =
    "To castle, move the king three squares towards a rook (f1c1 or f1i1), which then jumps over it.";

pub fn guide() -> Guide {
    let pieces = [&ORTHODOX[..], &[("J", "leaps three squares one way and one the other")]].concat();
    Guide::new(&[GOAL, CASTLING, CASTLING_CONDITIONS, DRAWS], &pieces)
}

/// J-Chess in XBoard: Capablanca Chess, for its castling, with another piece.
pub fn gui() -> Gui {
    let pieces = vec![
        GuiPiece::inherited("P", Picture::Pawn),
        GuiPiece::inherited("N", Picture::Knight),
        GuiPiece::inherited("B", Picture::Bishop),
        GuiPiece::inherited("R", Picture::Rook),
        GuiPiece::inherited("Q", Picture::Queen),
        GuiPiece::inherited("K", Picture::King),
        GuiPiece::new("J", "C").shown_as(Picture::Camel),
    ];
    Gui::Defined(GuiDesign { parent: "capablanca", ..GuiDesign::new(pieces) })
}
