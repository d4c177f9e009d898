//! The position type that the built-in games share.

use super::game::methods_from_fields;
use super::{Description, GameState, Setup, SetupError};
use crate::board::hashing::{mix, state_key};
use crate::board::{Color, Piece, PieceKind, Planes, Square};

/// Half-moves without progress after which every built-in game is drawn.
pub const COUNTER_LIMIT: u32 = 100;

/// A position of a game of `K` kinds on a board of `W` words.
#[derive(Clone, Debug)]
pub struct State<const W: usize, const K: usize> {
    pub board: Planes<W, K>,
    pub side: Color,
    /// One bit for each letter that the game allows in the third field of a FEN.
    pub rights: u8,
    /// Set only while the capture is legal.
    pub en_passant: Option<Square>,
    pub clock: u32,
    /// Set by a move that wins in a way that the board does not show afterwards.
    pub winner: Option<Color>,
}

impl<const W: usize, const K: usize> State<W, K> {
    /// Takes a set-up at its word, but for its en passant square. `letters` are the rights of the game.
    pub fn from_setup(setup: &Setup, letters: &'static str) -> Result<Self, SetupError> {
        let mut board = Planes::EMPTY;
        for &(square, piece) in &setup.pieces {
            board.put(piece, square);
        }
        Ok(Self {
            board,
            side: setup.side,
            rights: setup.rights_among(letters)?,
            en_passant: None,
            clock: setup.clock,
            winner: None,
        })
    }

    pub fn to_setup(&self, letters: &str) -> Setup {
        let held = letters.char_indices().filter(|(index, _)| self.rights & 1 << index != 0);
        Setup {
            pieces: self.board.occupied().filter_map(|square| Some((square, self.board.at(square)?))).collect(),
            rights: held.map(|(_, letter)| letter).collect(),
            en_passant: self.en_passant,
            clock: self.clock,
            ..Setup::empty(self.side)
        }
    }

    /// Refuses a side with more than one piece of `kind` or, if it is `required`, with none.
    pub fn check_single(&self, description: &Description, kind: PieceKind, required: bool) -> Result<(), SetupError> {
        for color in Color::BOTH {
            let found = self.board.pieces(color, kind).len();
            if found > 1 || (required && found == 0) {
                return Err(SetupError::piece_count(description, Piece::new(color, kind), found, required));
            }
        }
        Ok(())
    }

    /// In a game with one right a side, whether `color` holds it.
    #[inline(always)]
    pub fn has_right(&self, color: Color) -> bool {
        self.rights >> color.index() & 1 != 0
    }

    /// In a game with one right a side, its [`marks`](super::Game::marks).
    #[inline(always)]
    pub fn rights_as_marks(&self) -> [u8; 2] {
        [self.has_right(Color::White).into(), self.has_right(Color::Black).into()]
    }

    #[inline(always)]
    pub fn set_right(&mut self, color: Color, held: bool) {
        self.rights = self.rights & !(1 << color.index()) | u8::from(held) << color.index();
    }

    /// In a game with one right a side, drops it where its `holder` is not on the board.
    #[inline(always)]
    pub fn drop_rights_without(&mut self, holder: PieceKind) {
        for color in Color::BOTH {
            self.set_right(color, self.has_right(color) && !self.board.pieces(color, holder).is_empty());
        }
    }

    /// The same board, a half-move later and with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        let clock = self.clock.saturating_add(1);
        Self { board: self.board, side: !self.side, rights: self.rights, en_passant: None, clock, winner: None }
    }

    #[inline(always)]
    fn packed(&self) -> u64 {
        let en_passant = self.en_passant.map_or(0, |square| square.index() as u64 + 1);
        en_passant << 9 | u64::from(self.rights) << 1 | self.side as u64
    }
}

impl<const W: usize, const K: usize> GameState for State<W, K> {
    methods_from_fields!();

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key() ^ state_key(self.packed())
    }

    #[inline(always)]
    fn checksum(&self) -> u64 {
        mix(self.board.checksum() ^ self.packed())
    }
}
