//! A position of a configured game.

mod counters;
mod hands;
mod promoted;

pub use counters::{Counters, Shuttle};
pub use hands::{Hands, USUAL_KINDS};
pub use promoted::{Former, Promoted};

use super::move_kinds::unloads_on;
use crate::board::hashing::{mix, piece_key, piece_key_on, state_key};
use crate::board::{Bitboard, Color, Mailbox, Piece, PieceKind, Placement, Square};
use crate::game::methods_from_fields;
use crate::{GameState, Move};

/// A move has no room for more.
pub const MAX_KINDS: usize = PieceKind::LIMIT - 1;

pub type Board<const W: usize> = Placement<W, USUAL_KINDS>;

#[derive(Clone, Copy, Debug)]
pub struct State<const W: usize> {
    pub board: Board<W>,
    pub side: Color,
    pub stage: Stage,
    pub rights: [CastlingRights; 2],
    /// The squares that a piece has just passed over, as far as it can legally be taken on them.
    pub en_passant: Bitboard<W>,
    /// Where that piece stands.
    pub en_passant_victim: Square,
    /// The checks that each side must still give to win, if the game counts them.
    pub checks_left: [u8; 2],
    /// The passes that have just been made in a row.
    pub passes: u8,
    /// Whether the last move was a drop.
    pub after_drop: bool,
    pub halfmove_clock: u32,
    pub hands: Hands,
    pub promoted: Promoted<W>,
    pub counters: Counters,
}

/// How far the turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The only stage of a game with one move a turn.
    LastMove,
    FirstOfTwo,
    /// The side to move must [pass](crate::Rules::forced_pass), as its opponent has a second move.
    Waiting,
}

/// The pieces with which one side may still castle.
#[derive(Clone, Copy, Debug, Default)]
pub struct CastlingRights {
    pub king: Square,
    /// Towards the last file, and towards the first.
    pub rooks: [Option<Square>; 2],
}

impl CastlingRights {
    #[inline(always)]
    pub fn any(&self) -> bool {
        self.rooks != [None; 2]
    }

    /// Ends the rights of whatever leaves a square or is captured on it.
    #[inline(always)]
    pub fn revoke(&mut self, square: Square) {
        self.rooks = self.rooks.map(|rook| rook.filter(|&rook| square != rook && square != self.king));
    }
}

impl<const W: usize> State<W> {
    /// With no rights, and nothing in hand.
    pub fn new(board: Board<W>, side: Color) -> Self {
        Self {
            board,
            side,
            stage: Stage::LastMove,
            rights: Default::default(),
            en_passant: Bitboard::EMPTY,
            en_passant_victim: Square::default(),
            checks_left: [0; 2],
            passes: 0,
            after_drop: false,
            halfmove_clock: 0,
            hands: Hands::default(),
            promoted: Promoted::default(),
            counters: Counters::default(),
        }
    }

    /// The same board, a half-move later and with the other side to move.
    #[inline(always)]
    pub fn pass_turn(&self) -> Self {
        let mut next = *self;
        next.pass_turn_in_place();
        next
    }

    #[inline(always)]
    pub fn pass_turn_in_place(&mut self) {
        (self.side, self.halfmove_clock) = (!self.side, self.halfmove_clock.saturating_add(1));
        (self.en_passant, self.passes, self.after_drop) = (Bitboard::EMPTY, 0, false);
    }

    /// Of the stage, the checks and the rights to castle, with `side` to move.
    #[inline(always)]
    fn rights_key(&self, side: Color) -> u64 {
        let [white_checks, black_checks] = self.checks_left.map(u64::from);
        let mut packed = (self.stage as u64) << 17 | (side as u64) << 16 | white_checks << 8 | black_checks;
        for rook in self.rights.iter().flat_map(|rights| rights.rooks) {
            packed = packed << Square::BITS | rook.map_or(0, |square| square.index() as u64 + 1);
        }
        state_key(packed)
    }

    /// A hash of all but the pieces that makes positions repeat.
    #[inline(always)]
    fn rest_key(&self) -> u64 {
        let with_square = |key: u64, square: Square| {
            mix(key ^ (square.index() << Square::BITS | self.en_passant_victim.index()) as u64)
        };
        let key =
            self.en_passant.fold(self.rights_key(self.side), with_square) ^ self.hands.key() ^ self.promoted.key();
        let unmoved = self.board.unmoved;
        if unmoved.is_empty() { key } else { unmoved.words().iter().fold(key, |key, word| mix(key ^ word)) }
    }
}

impl<const W: usize> GameState for State<W> {
    type Pieces = Mailbox<W>;

    methods_from_fields!();

    /// Neither an own piece nor one that is unloaded again is a victim.
    #[inline(always)]
    fn victim_of(&self, mv: Move) -> Option<Piece> {
        let enemy_on = |square| self.board.at(square).filter(|piece| piece.color() != self.side);
        if mv.is_simple() {
            return enemy_on(mv.to());
        }
        enemy_on(mv.to()).or_else(|| enemy_on(mv.victim()?)).filter(|_| unloads_on(mv).is_none())
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key() ^ self.rest_key()
    }

    #[inline(always)]
    fn key_after_pass(&self) -> u64 {
        self.board.key() ^ self.rights_key(!self.side) ^ self.hands.key() ^ self.promoted.key()
    }

    #[inline(always)]
    fn key_change(&self, mv: Move) -> u64 {
        let piece = Piece::new(self.side, mv.piece());
        let taken = self.board.at(mv.to()).map_or(0, |victim| piece_key_on::<W>(victim, mv.to()));
        let left = match mv.dropped() {
            Some(_) => self.hands.key() ^ self.hands.key().wrapping_sub(piece_key(piece, mv.from())),
            None => piece_key_on::<W>(piece, mv.from()),
        };
        left ^ piece_key_on::<W>(piece, mv.to()) ^ taken
    }

    /// Unlike the key it tells what of the last moves can end the game, which repetition ignores.
    #[inline(always)]
    fn checksum(&self) -> u64 {
        let past = [self.passes, self.counters.kings_facing, self.counters.has_castled_to_win.into(), 0];
        mix(mix(self.board.checksum() ^ u64::from(u32::from_le_bytes(past))) ^ self.rest_key())
    }
}
