//! The castling rights of Chess960, whose rooks may start on any file.

use super::{ChessLike, KING, PieceSet};
use crate::board::Color;
use crate::games::State;
use crate::{Move, SetupError};

/// The rights are numbered as in `KQkq`.
#[inline(always)]
fn right(color: Color, wing: usize) -> usize {
    2 * color.index() + wing
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLike<P, W, K> {
    #[inline(always)]
    pub(super) fn is_chess960(&self) -> bool {
        P::CASTLING.is_some() && self.description.castles_onto_rook
    }

    /// Reads `K` and `Q` for the outermost rooks, or files. Rights that the board contradicts are dropped.
    pub(super) fn read_960_rights(state: &mut State<W, K>, field: &str) -> Result<(), SetupError> {
        let Some([castle, _]) = P::CASTLING else { return Ok(()) };
        for letter in field.chars() {
            let color = if letter.is_ascii_lowercase() { Color::Black } else { Color::White };
            let (king, rank) = (Self::king(state, color), P::GEOMETRY.rank(P::GEOMETRY.relative_rank(color, 0)));
            let mut rooks = (state.board.pieces(color, castle.rook_kind) & rank).only_if(rank.contains(king));
            let rook = match letter.to_ascii_uppercase() {
                'K' => rooks.last().filter(|&rook| rook > king),
                'Q' => rooks.first().filter(|&rook| rook < king),
                capital => {
                    let file = ('A'..).take(P::GEOMETRY.files()).position(|name| name == capital);
                    let file = file.ok_or(SetupError::UnknownRight(letter))?;
                    rooks.find(|&rook| P::GEOMETRY.file_of(rook) == file)
                }
            };
            if let Some(rook) = rook {
                let right = right(color, usize::from(rook < king));
                state.rights |= 1 << right;
                state.rook_files[right] = P::GEOMETRY.file_of(rook) as u8;
            }
        }
        Ok(())
    }

    /// Outside Chess960 too, a Shredder-FEN may name the usual rooks by their files.
    pub(super) fn rights_by_wing(field: &str) -> String {
        let mut field = field.to_owned();
        for (castle, wing) in P::CASTLING.iter().flatten().zip(["K", "Q"]) {
            let file = char::from(b'A' + castle.rook as u8);
            field = field.replace(file, wing).replace(file.to_ascii_lowercase(), &wing.to_ascii_lowercase());
        }
        field
    }

    pub(super) fn write_960_rights(state: &State<W, K>) -> String {
        let held = (0..4).filter(|right| state.rights >> right & 1 != 0);
        held.map(|right| char::from(b"Aa"[right / 2] + state.rook_files[right])).collect()
    }

    /// The rights that a move leaves, of those that there are.
    #[inline(always)]
    pub(super) fn kept_after_960(state: &State<W, K>, mv: Move) -> u8 {
        let mut lost = if mv.piece() == KING { 3 << right(state.side, 0) } else { 0 };
        for (right, file) in state.rook_files.into_iter().enumerate() {
            let rook = P::GEOMETRY.square(file.into(), P::GEOMETRY.relative_rank(Color::BOTH[right / 2], 0));
            lost |= u8::from(rook == mv.from() || rook == mv.to()) << right;
        }
        !lost
    }
}
