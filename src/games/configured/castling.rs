//! Castling from any files, Chess960's included, and its field of the FEN.

use super::army::pieces_of;
use super::state::{Board, Rights, State};
use super::{Configured, Role};
use crate::board::{Bitboard, Color, Square};
use crate::games::{Move, MoveKind, SetupError};

/// The letters that name a wing and not a file.
const WING_LETTERS: [char; 2] = ['K', 'Q'];

/// The squares of one rank from `a` to `b`, both included.
fn span<const W: usize>(a: Square, b: Square) -> Bitboard<W> {
    (a.min(b).index()..=a.max(b).index()).map(Square::new).collect()
}

impl<const W: usize> Configured<W> {
    /// A quick test that every castling passes: a right, and nothing between the king and its rook.
    #[inline(always)]
    pub(super) fn may_castle(&self, state: &State<W>) -> bool {
        let Rights { king, rooks } = state.rights[state.side.index()];
        let in_sight = |rook: Option<Square>, seen: Bitboard<W>| rook.is_some_and(|rook| seen.contains(rook));
        rooks != [None; 2] && {
            let seen = self.lines.along_rank(king, state.board.occupied());
            in_sight(rooks[0], seen) || in_sight(rooks[1], seen)
        }
    }

    /// Castling on one wing, if everything but the position after it allows it.
    pub(super) fn castling(&self, state: &State<W>, wing: usize) -> Option<Move> {
        let (board, us) = (&state.board, state.side);
        let Rights { king, rooks } = state.rights[us.index()];
        let rook = rooks[wing]?;
        let lands = self.on_castling_rank(us, self.rules.laws.castling.king_lands[wing])?;
        let mv = Move::new(board.at(king)?.kind(), king, lands).involving(MoveKind::Castling, rook);
        let crossed = span::<W>(king, lands) | span(rook, mv.rook_destination(rook));
        let is_free =
            |square| [king, rook].contains(&square) || (self.geometry().exists(square) && board.at(square).is_none());
        let is_unsafe = |square| self.is_guarded(board, us, square, square) || self.faces_king(board, us, square);
        let mut before_landing = span::<W>(king, lands).filter(|&square| square != lands || square == king);
        let is_barred = !crossed.into_iter().all(is_free)
            || (self.royals(board, us).contains(king) && before_landing.any(is_unsafe));
        (!is_barred).then_some(mv)
    }

    /// Reads one side's letters of a FEN: K and Q for the outermost rooks, or files. Rights that the board
    /// contradicts are dropped.
    pub(super) fn read_rights(&self, board: &Board<W>, color: Color, field: &str) -> Result<Rights, SetupError> {
        let mut named = Vec::new();
        for letter in field.chars().filter(|letter| letter.is_ascii_lowercase() == (color == Color::Black)) {
            let capital = letter.to_ascii_uppercase();
            let file = ('A'..='Z').take(self.geometry().files()).position(|name| name == capital);
            named.push(match WING_LETTERS.iter().position(|&wing| wing == capital) {
                Some(wing) => Named::Wing(wing),
                None => Named::File(file.ok_or(SetupError::UnknownRight(letter))?),
            });
        }
        let Some(king) = self.castling_king(board, color, &named) else { return Ok(Rights::default()) };
        let mut rights = Rights { king, rooks: [None; 2] };
        for name in named {
            let rook = match name {
                Named::Wing(wing) => self.outermost_rook(board, color, king, wing),
                Named::File(file) => self.on_castling_rank(color, file),
            };
            if let Some(rook) =
                rook.filter(|&rook| rook != king && self.castlers(board, color, Role::CastlingRook).contains(rook))
            {
                let wing = usize::from(rook < king);
                rights.rooks[wing] = self.has_room_to_castle(color, wing).then_some(rook);
            }
        }
        Ok(rights)
    }

    /// One side's letters in a FEN: files in Chess960, and elsewhere only for a rook that is not the outermost.
    pub(super) fn write_rights(&self, state: &State<W>, color: Color) -> String {
        let (board, rights) = (&state.board, state.rights[color.index()]);
        let file_letter = |square: Square| char::from(b'A' + self.geometry().file_of(square) as u8);
        let mut letters = String::new();
        if rights.any() && self.castling_king(board, color, &[]) != Some(rights.king) {
            letters.push(file_letter(rights.king));
        }
        for (wing, rook) in rights.rooks.into_iter().enumerate() {
            let Some(rook) = rook else { continue };
            let by_file =
                self.rules.laws.castling.chess960 || self.outermost_rook(board, color, rights.king, wing) != Some(rook);
            letters.push(
                Some(file_letter(rook))
                    .filter(|letter| by_file && !WING_LETTERS.contains(letter))
                    .unwrap_or(WING_LETTERS[wing]),
            );
        }
        color.spell(&letters)
    }

    /// Of several kings on the rank, the one whose file is named first, or else the one that the rules name.
    fn castling_king(&self, board: &Board<W>, color: Color, named: &[Named]) -> Option<Square> {
        let laws = &self.rules.laws.castling;
        let kings = self.castlers(board, color, Role::CastlingKing).only_if(laws.allowed);
        let on_file = |file| self.on_castling_rank(color, file).filter(|&square| kings.contains(square));
        let chosen = if let [Named::File(file), ..] = named { on_file(*file) } else { None };
        chosen.or_else(|| if kings.has_several() && !laws.chess960 { on_file(laws.king_file) } else { kings.first() })
    }

    fn outermost_rook(&self, board: &Board<W>, color: Color, king: Square, wing: usize) -> Option<Square> {
        let limit = self.rules.laws.castling.rook_files[wing];
        let mut rooks = self.castlers(board, color, Role::CastlingRook);
        if wing == 0 {
            rooks.filter(|&rook| rook > king && self.geometry().file_of(rook) <= limit).last()
        } else {
            rooks.find(|&rook| rook < king && self.geometry().file_of(rook) >= limit)
        }
    }

    /// Whether the squares on which the king and the rook land are on the board.
    fn has_room_to_castle(&self, color: Color, wing: usize) -> bool {
        let king_lands = self.rules.laws.castling.king_lands[wing];
        let rook_lands = if wing == 0 { king_lands.wrapping_sub(1) } else { king_lands + 1 };
        [king_lands, rook_lands].iter().all(|&file| self.on_castling_rank(color, file).is_some())
    }

    /// A side's pieces of one role that stand on its castling rank.
    fn castlers(&self, board: &Board<W>, color: Color, role: Role) -> Bitboard<W> {
        let rank: Bitboard<W> =
            (0..self.geometry().files()).filter_map(|file| self.on_castling_rank(color, file)).collect();
        rank & pieces_of(board, color, &self.rules.with_role(color, role).collect::<Vec<_>>())
    }

    fn on_castling_rank(&self, color: Color, file: usize) -> Option<Square> {
        let (geometry, rank) = (self.geometry(), self.rules.laws.castling.rank);
        (file < geometry.files() && rank < geometry.ranks())
            .then(|| geometry.square(file, geometry.relative_rank(color, rank)))
    }
}

/// What one letter of the castling field names.
#[derive(Clone, Copy)]
enum Named {
    Wing(usize),
    File(usize),
}
