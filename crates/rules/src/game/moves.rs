//! A move of any game, packed into one word.

use std::fmt;

use crate::board::{PieceKind, Square};

/// What sets a move apart from lifting a piece and putting it down. A game numbers the kinds that are its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveKind(u8);

impl MoveKind {
    /// Goes to its destination, and captures what stands there.
    pub const NORMAL: Self = Self(0);
    /// A pawn's long first step, which may allow en passant.
    pub const DOUBLE_STEP: Self = Self(1);
    /// Names the king's squares, and that of the [`castling_rook`](Move::castling_rook).
    pub const CASTLING: Self = Self(2);
    pub const PASS: Self = Self(3);
    /// Starts [in the hand](Square::in_hand). Its piece is what lands, which may be the promoted side.
    pub const DROP: Self = Self(7);
    /// Its [`promotion`](Move::promotion) turns a promoted piece back.
    pub const DEMOTION: Self = Self(8);
    /// This and all the kinds after it name a [`victim`](Move::victim) off the destination.
    pub const EN_PASSANT: Self = Self(9);

    /// One of a game's own kinds, which captures on its destination or not at all.
    pub const fn own(number: u8) -> Self {
        assert!(Self::PASS.0 + 1 + number < Self::DROP.0);
        Self(Self::PASS.0 + 1 + number)
    }

    /// One of a game's own kinds, which names a [`victim`](Move::victim).
    pub const fn own_with_victim(number: u8) -> Self {
        assert!(Self::EN_PASSANT.0 + 1 + number < 1 << KIND_BITS);
        Self(Self::EN_PASSANT.0 + 1 + number)
    }
}

/// A move: the piece, its origin and destination, a victim elsewhere, and a change of type.
///
/// A piece that captures without moving has its origin as its destination. A [wide](Self::is_wide) move also
/// places a wall or gates a piece in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u64);

const TO: u32 = 0;
const FROM: u32 = TO + Square::BITS;
const PIECE: u32 = FROM + Square::BITS;
const KIND: u32 = PIECE + PieceKind::BITS;
const KIND_BITS: u32 = 4;
const PROMOTION: u32 = KIND + KIND_BITS;
const THIRD: u32 = PROMOTION + PieceKind::BITS;
const PLACED_ON: u32 = Move::BITS;
/// The gated kind plus one, or [`WALL`].
const PLACED: u32 = PLACED_ON + Square::BITS;
const WALL: u64 = (1 << PieceKind::BITS) - 1;

impl Move {
    /// The low bits of [`bits`](Self::bits) that a move uses, unless it is wide.
    pub const BITS: u32 = THIRD + Square::BITS;

    #[inline(always)]
    pub const fn new(piece: PieceKind, from: Square, to: Square) -> Self {
        Self((piece.index() as u64) << PIECE | (from.index() as u64) << FROM | (to.index() as u64) << TO)
    }

    /// A move that still lacks its destination, for [`MoveSink::push_targets`](super::MoveSink::push_targets).
    #[inline(always)]
    pub const fn with_origin(piece: PieceKind, from: Square) -> Self {
        Self::new(piece, from, Square::new(0))
    }

    /// A move that still lacks both its squares, for [`MoveSink::push_shifted`](super::MoveSink::push_shifted).
    #[inline(always)]
    pub const fn of_piece(piece: PieceKind) -> Self {
        Self::with_origin(piece, Square::new(0))
    }

    /// Supplies the destination that a move lacks.
    #[inline(always)]
    pub const fn with_to(self, to: Square) -> Self {
        Self(self.0 | (to.index() as u64) << TO)
    }

    /// Supplies the origin that a move lacks.
    #[inline(always)]
    pub const fn with_from(self, from: Square) -> Self {
        Self(self.0 | (from.index() as u64) << FROM)
    }

    /// Gives a normal move its kind.
    #[inline(always)]
    pub const fn with_kind(self, kind: MoveKind) -> Self {
        Self(self.0 | (kind.0 as u64) << KIND)
    }

    /// Gives a normal move its kind, and the square of the victim or rook that this kind names.
    #[inline(always)]
    pub const fn with_square(self, kind: MoveKind, square: Square) -> Self {
        Self(self.with_kind(kind).0 | (square.index() as u64) << THIRD)
    }

    /// Adds a change of type.
    #[inline(always)]
    pub const fn with_promotion(self, kind: PieceKind) -> Self {
        Self(self.0 | (kind.index() as u64 + 1) << PROMOTION)
    }

    /// A drop that still lacks its destination. `held` lands as `piece`.
    #[inline(always)]
    pub const fn drop(held: PieceKind, piece: PieceKind) -> Self {
        Self::with_origin(piece, Square::in_hand(held)).with_kind(MoveKind::DROP)
    }

    #[inline(always)]
    pub const fn with_wall(self, square: Square) -> Self {
        Self(self.0 | (square.index() as u64) << PLACED_ON | WALL << PLACED)
    }

    /// Brings a piece from the hand to a square that the move leaves.
    #[inline(always)]
    pub const fn with_gate(self, kind: PieceKind, square: Square) -> Self {
        Self(self.0 | (square.index() as u64) << PLACED_ON | (kind.index() as u64 + 1) << PLACED)
    }

    #[inline(always)]
    pub const fn wall(self) -> Option<Square> {
        if self.0 >> PLACED == WALL { Some(self.square(PLACED_ON)) } else { None }
    }

    #[inline(always)]
    pub const fn gate(self) -> Option<(PieceKind, Square)> {
        match self.0 >> PLACED {
            0 | WALL => None,
            number => Some((PieceKind::new(number as usize - 1), self.square(PLACED_ON))),
        }
    }

    /// Whether it needs more than [`BITS`](Self::BITS), for a wall or a gate.
    #[inline(always)]
    pub const fn is_wide(self) -> bool {
        self.0 >> Self::BITS != 0
    }

    /// The move without its wall or its gate.
    #[inline(always)]
    pub const fn narrow(self) -> Self {
        Self::from_bits(self.0)
    }

    /// For the TT: the move itself or, if it is wide, a hash of it in [`BITS`](Self::BITS) with the same squares.
    #[inline(always)]
    pub const fn fingerprint(self) -> Self {
        Self(self.narrow().0 ^ (self.0 >> Self::BITS) << PROMOTION)
    }

    /// The kind that a drop takes from the hand.
    #[inline(always)]
    pub const fn dropped(self) -> Option<PieceKind> {
        self.from().hand_kind()
    }

    #[inline(always)]
    pub const fn piece(self) -> PieceKind {
        PieceKind::new(self.field(PIECE, PieceKind::BITS) as usize)
    }

    #[inline(always)]
    pub const fn from(self) -> Square {
        self.square(FROM)
    }

    #[inline(always)]
    pub const fn to(self) -> Square {
        self.square(TO)
    }

    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        MoveKind(self.field(KIND, KIND_BITS) as u8)
    }

    /// Whether the move is of the normal kind and changes no type.
    #[inline(always)]
    pub const fn is_simple(self) -> bool {
        self.0 >> KIND == 0
    }

    /// The new type, after a promotion.
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        match self.field(PROMOTION, PieceKind::BITS) {
            0 => None,
            number => Some(PieceKind::new(number as usize - 1)),
        }
    }

    /// The type that the piece has after the move.
    #[inline(always)]
    pub const fn piece_after(self) -> PieceKind {
        match self.promotion() {
            Some(kind) => kind,
            None => self.piece(),
        }
    }

    /// The square of a victim that is not on the destination.
    #[inline(always)]
    pub const fn victim(self) -> Option<Square> {
        if self.field(KIND, KIND_BITS) >= MoveKind::EN_PASSANT.0 as u64 { Some(self.square(THIRD)) } else { None }
    }

    /// Where the rook stands before castling.
    #[inline(always)]
    pub const fn castling_rook(self) -> Option<Square> {
        if matches!(self.kind(), MoveKind::CASTLING) { Some(self.square(THIRD)) } else { None }
    }

    /// Where the [`castling_rook`](Self::castling_rook) on `rook` lands: beside the king, on the side that it did not come from.
    #[inline(always)]
    pub fn rook_destination(self, rook: Square) -> Square {
        self.to().shifted(if rook > self.from() { -1 } else { 1 })
    }

    /// What tells the move from the others of its position, in 47 bits. Files hold this, so it never changes.
    pub fn signature(self) -> u64 {
        let third = self.victim().or(self.castling_rook()).map_or(0, |square| square.index() + 1);
        let third = if self.kind() == MoveKind::DROP { self.piece().index() + 1 } else { third };
        let promotion = self.promotion().map_or(0, |kind| kind.index() + 1);
        let gate = self.gate().map(|(kind, square)| 2 * kind.index() + usize::from(square != self.from()));
        let placed = self.wall().map(Square::index).or(gate).map_or(0, |number| number + 1);
        let parts = [(self.from().index(), 0), (self.to().index(), 10), (third, 20), (promotion, 30), (placed, 36)];
        parts.into_iter().map(|(part, start)| (part as u64) << start).sum()
    }

    /// The origin of the move that has this [`signature`](Self::signature).
    pub const fn origin_in(signature: u64) -> Square {
        Square::new(signature as usize % (1 << 10))
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The move in the low [`BITS`](Self::BITS) of a word.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & ((1 << Self::BITS) - 1))
    }

    #[inline(always)]
    const fn field(self, start: u32, bits: u32) -> u64 {
        self.0 >> start & ((1 << bits) - 1)
    }

    #[inline(always)]
    const fn square(self, start: u32) -> Square {
        Square::new(self.field(start, Square::BITS) as usize)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let third = self.victim().or(self.castling_rook());
        (self.piece(), self.from(), self.to(), self.kind(), third, self.promotion(), self.wall(), self.gate()).fmt(f)
    }
}
