//! The rights to castle as a FEN spells them: K and Q for the outermost rooks, or files.

use crate::SetupError;
use crate::board::{Bitboard, Color, Geometry, MAX_WORDS, Piece, Square};
use crate::games::configured::ruleset::{CastlingConfig, Role, Ruleset};
use crate::games::configured::state::CastlingRights;

/// The letters that name a wing and not a file.
const WING_LETTERS: [char; 2] = ['K', 'Q'];

/// What one letter of the field names.
#[derive(Clone, Copy)]
enum Named {
    Wing(usize),
    File(usize),
}

/// The pieces on one side's castling rank that its letters can name.
pub struct CastlingRank<'a> {
    config: &'a CastlingConfig,
    geometry: &'a Geometry,
    color: Color,
    kings: Bitboard<MAX_WORDS>,
    rooks: Bitboard<MAX_WORDS>,
}

impl<'a> CastlingRank<'a> {
    pub fn new(rules: &'a Ruleset, geometry: &'a Geometry, pieces: &[(Square, Piece)], color: Color) -> Self {
        let config = &rules.config.castling;
        let is_on_rank = |square| config.square_on(geometry, color, geometry.file_of(square)) == Some(square);
        let with_role = |role| -> Bitboard<MAX_WORDS> {
            let has_role = |piece: Piece| piece.color() == color && rules.has_role(color, piece.kind(), role);
            pieces.iter().filter(|&&(square, piece)| has_role(piece) && is_on_rank(square)).map(|&(at, _)| at).collect()
        };
        let kings = with_role(Role::CastlingKing).only_if(config.allowed);
        Self { config, geometry, color, kings, rooks: with_role(Role::CastlingRook) }
    }

    /// Reads the side's letters. Rights that the board contradicts are dropped.
    pub fn read(&self, field: &str) -> Result<CastlingRights, SetupError> {
        let mut named = Vec::new();
        for letter in field.chars().filter(|letter| letter.is_ascii_lowercase() == (self.color == Color::Black)) {
            let capital = letter.to_ascii_uppercase();
            let file = ('A'..='Z').take(self.geometry.files()).position(|name| name == capital);
            named.push(match WING_LETTERS.iter().position(|&wing| wing == capital) {
                Some(wing) => Named::Wing(wing),
                None => Named::File(file.ok_or(SetupError::UnknownRight(letter))?),
            });
        }
        let Some(king) = self.king(&named) else { return Ok(CastlingRights::default()) };
        let mut rights = CastlingRights { king, rooks: [None; 2] };
        for name in named {
            let rook = match name {
                Named::Wing(wing) => self.outermost_rook(king, wing),
                Named::File(file) => self.square_on(file),
            };
            if let Some(rook) = rook.filter(|&rook| rook != king && self.rooks.contains(rook)) {
                let wing = usize::from(rook < king);
                rights.rooks[wing] = self.config.has_room(self.geometry, self.color, wing).then_some(rook);
            }
        }
        Ok(rights)
    }

    /// The side's letters: files in Chess960, and elsewhere only for a rook that is not the outermost.
    pub fn write(&self, rights: CastlingRights) -> String {
        let file_letter = |square: Square| char::from(b'A' + self.geometry.file_of(square) as u8);
        let mut letters = String::new();
        if rights.any() && self.king(&[]) != Some(rights.king) {
            letters.push(file_letter(rights.king));
        }
        for (wing, rook) in rights.rooks.into_iter().enumerate() {
            let Some(rook) = rook else { continue };
            let by_file = self.config.chess960 || self.outermost_rook(rights.king, wing) != Some(rook);
            let file = file_letter(rook);
            letters.push(if by_file && !WING_LETTERS.contains(&file) { file } else { WING_LETTERS[wing] });
        }
        self.color.spell(&letters)
    }

    /// Of several kings, the one whose file is named first, or else the one that the rules name.
    fn king(&self, named: &[Named]) -> Option<Square> {
        let (config, kings) = (self.config, self.kings);
        let on_file = |file| self.square_on(file).filter(|&square| kings.contains(square));
        let chosen = if let [Named::File(file), ..] = named { on_file(*file) } else { None };
        chosen.or_else(|| {
            if kings.more_than_one() && !config.chess960 { on_file(config.king_file) } else { kings.first() }
        })
    }

    fn outermost_rook(&self, king: Square, wing: usize) -> Option<Square> {
        let (limit, mut rooks) = (self.config.rook_files[wing], self.rooks);
        if wing == 0 {
            rooks.filter(|&rook| rook > king && self.geometry.file_of(rook) <= limit).last()
        } else {
            rooks.find(|&rook| rook < king && self.geometry.file_of(rook) >= limit)
        }
    }

    fn square_on(&self, file: usize) -> Option<Square> {
        self.config.square_on(self.geometry, self.color, file)
    }
}
