//! Chess in words and in XBoard.

use super::chess_like::{CASTLING_CONDITIONS, DRAWS, GOAL, ORTHODOX};
use crate::presentation::{Gui, Guide};

const CASTLING: &str = "To castle, move the king two squares towards a rook (e1g1 or e1c1), which then jumps over it.";

pub fn guide() -> Guide {
    Guide::new(&[GOAL, CASTLING, CASTLING_CONDITIONS, DRAWS], &ORTHODOX)
}

pub fn gui() -> Gui {
    Gui::Known("normal")
}
