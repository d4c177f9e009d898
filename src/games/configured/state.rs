//! A position of a configured game.

use crate::board::hashing::{mix, state_key};
use crate::board::{Bitboard, Color, Placement, Square};
use crate::games::GameState;
use crate::games::game::methods_from_fields;

/// One kind of piece for each letter.
pub const MAX_KINDS: usize = 26;

pub type Board<const W: usize> = Placement<W, MAX_KINDS>;

#[derive(Debug)]
pub struct State<const W: usize> {
    pub board: Board<W>,
    pub side: Color,
    pub rights: [Rights; 2],
    /// The squares that a piece has just passed over, as far as it can legally be taken on them.
    pub en_passant: Bitboard<W>,
    /// Where that piece stands.
    pub runner: Square,
    /// The checks that each side must still give to win, if the game counts them.
    pub checks_left: [u8; 2],
    /// The passes that have just been made in a row.
    pub passes: u8,
    pub clock: u32,
}

/// The pieces with which one side may still castle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rights {
    pub king: Square,
    /// Towards the last file, and towards the first.
    pub rooks: [Option<Square>; 2],
}

impl Rights {
    #[inline(always)]
    pub fn any(&self) -> bool {
        self.rooks != [None; 2]
    }

    /// Ends the rights of whatever leaves a square or is captured on it.
    #[inline(always)]
    pub fn disturb(&mut self, square: Square) {
        self.rooks = self.rooks.map(|rook| rook.filter(|&rook| square != rook && square != self.king));
    }
}

impl<const W: usize> State<W> {
    /// The same board, a half-move later and with the other side to move.
    #[inline(always)]
    pub fn handed_over(&self) -> Self {
        let (board, clock) = (self.board.clone(), self.clock.saturating_add(1));
        Self { board, side: !self.side, en_passant: Bitboard::EMPTY, passes: 0, clock, ..*self }
    }

    /// A bit for each right to castle, and one for each of the next six checks that the side needs.
    #[inline(always)]
    pub fn marks(&self, color: Color) -> u8 {
        let [towards_last, towards_first] = self.rights[color.index()].rooks;
        let checks = (1 << self.checks_left[color.index()].min(6)) - 1;
        u8::from(towards_last.is_some()) | u8::from(towards_first.is_some()) << 1 | checks << 2
    }

    /// A hash of all but the pieces that makes positions repeat.
    #[inline(always)]
    fn rest_key(&self) -> u64 {
        let [white_checks, black_checks] = self.checks_left.map(u64::from);
        let mut packed = (self.side as u64) << 16 | white_checks << 8 | black_checks;
        for rook in self.rights.iter().flat_map(|rights| rights.rooks) {
            packed = packed << Square::BITS | rook.map_or(0, |square| square.index() as u64 + 1);
        }
        let with_square =
            |key: u64, square: Square| mix(key ^ (square.index() << Square::BITS | self.runner.index()) as u64);
        self.en_passant.fold(state_key(packed), with_square)
    }
}

impl<const W: usize> Clone for State<W> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { board: self.board.clone(), ..*self }
    }
}

impl<const W: usize> GameState for State<W> {
    methods_from_fields!();

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key() ^ self.rest_key()
    }

    /// Unlike the key it tells whether the last move was a pass, which repetition ignores.
    #[inline(always)]
    fn checksum(&self) -> u64 {
        mix(mix(self.board.checksum() ^ u64::from(self.passes)) ^ self.rest_key())
    }
}
