//! What the games with generators of their own share.

use crate::board::hashing::{mix, state_key};
use crate::board::{Color, Piece, PieceKind, Planes, Square};
use crate::game::methods_from_fields;
use crate::{Description, GameState, Move, Rules, Setup, SetupError};

/// A game with a generator of its own.
pub trait BuiltIn: Rules {
    fn describe() -> Description;

    /// Builds the tables. The description is [`describe`](Self::describe)'s, with any name, set-up, prices or
    /// house rules.
    fn new(description: Description) -> Self;
}

/// Half-moves without progress after which every built-in game is drawn.
pub const MOVE_RULE_PLIES: u32 = 100;

/// A position of a game of `K` kinds on a board of `W` words.
#[derive(Clone, Debug)]
pub struct State<const W: usize, const K: usize> {
    pub board: Planes<W, K>,
    pub side: Color,
    /// In a chess-like game: the king of the side to move, and the other.
    pub kings: [Square; 2],
    /// One bit for each letter that the game allows in the third field of a FEN.
    pub rights: u8,
    /// In a game with castling, the file of the rook that each right belongs to.
    pub rook_files: [u8; 4],
    /// Set only while the capture is legal.
    pub en_passant: Option<Square>,
    pub halfmove_clock: u32,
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
            kings: [Square::default(); 2],
            rights: setup.rights_among(letters)?,
            rook_files: [0; 4],
            en_passant: None,
            halfmove_clock: setup.clock,
            winner: None,
        })
    }

    pub fn to_setup(&self, letters: &str) -> Setup {
        let held = letters.char_indices().filter(|(index, _)| self.rights & 1 << index != 0);
        Setup {
            pieces: self.board.occupied().filter_map(|square| Some((square, self.board.at(square)?))).collect(),
            rights: held.map(|(_, letter)| letter).collect(),
            en_passant: self.en_passant,
            clock: self.halfmove_clock,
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
    pub fn pass_turn(&self) -> Self {
        let halfmove_clock = self.halfmove_clock.saturating_add(1);
        Self {
            board: self.board,
            side: !self.side,
            kings: [self.kings[1], self.kings[0]],
            rights: self.rights,
            rook_files: self.rook_files,
            en_passant: None,
            halfmove_clock,
            winner: None,
        }
    }

    #[inline(always)]
    fn packed(&self) -> u64 {
        let en_passant = self.en_passant.map_or(0, |square| square.index() as u64 + 1);
        en_passant << 9 | u64::from(self.rights) << 1 | self.side as u64
    }
}

impl<const W: usize, const K: usize> GameState for State<W, K> {
    type Pieces = Planes<W, K>;

    methods_from_fields!();

    #[inline(always)]
    fn key(&self) -> u64 {
        static WITHOUT_EN_PASSANT: [u64; 1 << 9] = {
            let (mut keys, mut packed) = ([0; _], 0);
            while packed < keys.len() {
                keys[packed] = state_key(packed as u64);
                packed += 1;
            }
            keys
        };
        let packed = self.packed();
        self.board.key()
            ^ if self.en_passant.is_none() { WITHOUT_EN_PASSANT[packed as usize] } else { state_key(packed) }
    }

    #[inline(always)]
    fn key_after_pass(&self) -> u64 {
        self.pass_turn().key()
    }

    #[inline(always)]
    fn key_change(&self, mv: Move) -> u64 {
        self.board.key_change(Piece::new(self.side, mv.piece()), [mv.from(), mv.to(), mv.victim().unwrap_or(mv.to())])
    }

    #[inline(always)]
    fn checksum(&self) -> u64 {
        mix(self.board.checksum() ^ self.packed() ^ u64::from(self.winner.is_some()) << 63)
    }
}
