//! Janus Chess in words and in XBoard.

use super::chess_like::{CASTLING_CONDITIONS, DRAWS, GOAL, ORTHODOX};
use crate::presentation::{Gui, Guide};

const CASTLING: &str = "To castle, move the king to the b-file or the i-file (e1b1 or e1i1). The rook jumps over it.";

pub fn guide() -> Guide {
    let pieces = [&ORTHODOX[..], &[("J", "moves as a bishop or as a knight")]].concat();
    Guide {
        rights: &[
            ("KQ", "may castle either way"),
            ("K", "may castle to the i-file"),
            ("Q", "may castle to the b-file"),
        ],
        ..Guide::new(&[GOAL, CASTLING, CASTLING_CONDITIONS, DRAWS], &pieces)
    }
}

pub fn gui() -> Gui {
    Gui::Known("janus")
}
