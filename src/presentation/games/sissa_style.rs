//! Sissa Style Chess in words and in XBoard.

use super::chess_like::{DRAWS, GOAL, KING, PAWN};
use crate::presentation::{Gui, GuiDesign, GuiPiece, Guide, Picture};

const PATHS: &str = "Most pieces reach a square by several paths, and one open path is enough. So a piece may check along \
    two paths at once, or pin along a bent line. There is no castling.";

const PIECES: [(&str, &str); 8] = [
    PAWN,
    KING,
    ("W", "makes one or two steps along ranks and files, and may turn on the empty square between"),
    ("T", "makes one or two diagonal steps, and may turn on the empty square between"),
    ("R", "makes a king's step, or a straight and a diagonal step in either order by way of an empty square"),
    ("C", "makes a straight leap of two and a diagonal step, in either order, by way of an empty square"),
    ("J", "makes a diagonal leap of two and a straight step, in either order, by way of an empty square"),
    ("S", "slides as a rook and then as far again as a bishop, or the other way round, over empty squares"),
];

pub fn guide() -> Guide {
    Guide::new(&[GOAL, PATHS, DRAWS], &PIECES)
}

/// Sissa Style Chess in XBoard, which judges check and mate from these moves: they are exact.
pub fn gui() -> Gui {
    Gui::Defined(GuiDesign::new(vec![
        GuiPiece::new("P", "fmWfceFifmnD").shown_as(Picture::Pawn),
        GuiPiece::new("K", "K").shown_as(Picture::King),
        GuiPiece::new("W", "WaW").shown_as(Picture::CrestedHelmet),
        GuiPiece::new("T", "FaF").shown_as(Picture::HornedHelmet),
        GuiPiece::new("R", "KafsK").shown_as(Picture::Commoner),
        GuiPiece::new("C", "mpafafsbsWafsbsmpafF").shown_as(Picture::Wizard),
        // Like the knight, it cannot mate alone.
        GuiPiece::new("J", "mpafafsbsFafsbsmpafW").shown_as(Picture::Knight),
        // XBoard reads the inventor's `aivsQ` as a turn at right angles.
        GuiPiece::new("S", "aifsbsQ").shown_as(Picture::Queen),
    ]))
}
