//! A move of any game, packed into one word.

use std::fmt;

use crate::board::{PieceKind, Square};

/// What sets a move apart from lifting a piece and putting it down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MoveKind {
    /// Goes to its destination, and takes what stands there.
    Plain,
    /// A pawn's long first step, which may allow en passant.
    LongStep,
    /// Names the king's squares, and the rook as its [`partner`](Move::partner).
    Castling,
    Pass,
    /// The Princess's one long move.
    Escape,
    /// A piece moved by its Emperor.
    Command,
    /// A kill by the Emperor.
    LastResort,
    /// This and all the kinds below name a [`victim`](Move::victim) off the destination.
    EnPassant,
    /// Any capture on the way, or without moving, that has no name of its own.
    SideCapture,
    /// An Archer's kill.
    Shot,
    /// A Lord's or an Heir's kill, with or without moving.
    Strike,
    /// A Messenger's kill.
    Khanjar,
    /// The victim stays on the board, wounded.
    Wound,
}

impl MoveKind {
    /// The name that players use for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain move",
            Self::LongStep => "long pawn step",
            Self::Castling => "castling",
            Self::Pass => "pass",
            Self::Escape => "escape",
            Self::Command => "command",
            Self::LastResort => "last resort",
            Self::EnPassant => "en passant",
            Self::SideCapture => "capture without landing",
            Self::Shot => "shot",
            Self::Strike => "strike",
            Self::Khanjar => "khanjar",
            Self::Wound => "wound",
        }
    }

    #[inline(always)]
    const fn from_bits(bits: u64) -> Self {
        match bits {
            0 => Self::Plain,
            1 => Self::LongStep,
            2 => Self::Castling,
            3 => Self::Pass,
            4 => Self::Escape,
            5 => Self::Command,
            6 => Self::LastResort,
            7 => Self::EnPassant,
            8 => Self::SideCapture,
            9 => Self::Shot,
            10 => Self::Strike,
            11 => Self::Khanjar,
            _ => Self::Wound,
        }
    }
}

/// A move: the piece, its origin and destination, a victim elsewhere, and a change of type.
///
/// A piece that kills without moving has its origin as its destination.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u64);

const TO: u32 = 0;
const FROM: u32 = TO + Square::BITS;
const PIECE: u32 = FROM + Square::BITS;
const KIND: u32 = PIECE + PieceKind::BITS;
const KIND_BITS: u32 = 4;
const BECOMES: u32 = KIND + KIND_BITS;
const THIRD: u32 = BECOMES + PieceKind::BITS;

impl Move {
    /// The low bits of [`bits`](Self::bits) that a move uses. The rest are free for whoever stores it.
    pub const BITS: u32 = THIRD + Square::BITS;

    #[inline(always)]
    pub const fn new(piece: PieceKind, from: Square, to: Square) -> Self {
        Self((piece.index() as u64) << PIECE | (from.index() as u64) << FROM | (to.index() as u64) << TO)
    }

    /// A move that still lacks its destination, for [`MoveSink::spread`](super::MoveSink::spread).
    #[inline(always)]
    pub const fn leaving(piece: PieceKind, from: Square) -> Self {
        Self::new(piece, from, Square::new(0))
    }

    /// A move that still lacks both its squares, for [`MoveSink::march`](super::MoveSink::march).
    #[inline(always)]
    pub const fn by(piece: PieceKind) -> Self {
        Self::leaving(piece, Square::new(0))
    }

    /// Supplies the destination that a move lacks.
    #[inline(always)]
    pub const fn arriving(self, to: Square) -> Self {
        Self(self.0 | (to.index() as u64) << TO)
    }

    /// Supplies the origin that a move lacks.
    #[inline(always)]
    pub const fn starting(self, from: Square) -> Self {
        Self(self.0 | (from.index() as u64) << FROM)
    }

    /// Gives a plain move its kind.
    #[inline(always)]
    pub const fn of_kind(self, kind: MoveKind) -> Self {
        Self(self.0 | (kind as u64) << KIND)
    }

    /// Gives a plain move its kind, and the square of the victim or partner that this kind names.
    #[inline(always)]
    pub const fn involving(self, kind: MoveKind, square: Square) -> Self {
        Self(self.of_kind(kind).0 | (square.index() as u64) << THIRD)
    }

    /// Adds a change of type.
    #[inline(always)]
    pub const fn becoming(self, kind: PieceKind) -> Self {
        Self(self.0 | (kind.index() as u64 + 1) << BECOMES)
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
        MoveKind::from_bits(self.field(KIND, KIND_BITS))
    }

    /// Whether the move is of the plain kind and changes no type.
    #[inline(always)]
    pub const fn is_simple(self) -> bool {
        self.0 >> KIND == 0
    }

    /// The new type, after a promotion or a raising.
    #[inline(always)]
    pub const fn becomes(self) -> Option<PieceKind> {
        match self.field(BECOMES, PieceKind::BITS) {
            0 => None,
            number => Some(PieceKind::new(number as usize - 1)),
        }
    }

    /// The type that the piece has after the move.
    #[inline(always)]
    pub const fn arrives_as(self) -> PieceKind {
        match self.becomes() {
            Some(kind) => kind,
            None => self.piece(),
        }
    }

    /// The square of a victim that is not on the destination.
    #[inline(always)]
    pub const fn victim(self) -> Option<Square> {
        if self.field(KIND, KIND_BITS) >= MoveKind::EnPassant as u64 { Some(self.square(THIRD)) } else { None }
    }

    /// Where the rook stands before castling.
    #[inline(always)]
    pub const fn partner(self) -> Option<Square> {
        if matches!(self.kind(), MoveKind::Castling) { Some(self.square(THIRD)) } else { None }
    }

    /// Where the [`partner`](Self::partner) on `rook` lands: beside the king, on the side that it did not come from.
    #[inline(always)]
    pub fn rook_destination(self, rook: Square) -> Square {
        self.to().shifted(if rook > self.from() { -1 } else { 1 })
    }

    /// What tells the move from the others of its position, in 36 bits. Files hold this, so it never changes.
    pub fn signature(self) -> u64 {
        let third = self.victim().or(self.partner()).map_or(0, |square| square.index() + 1);
        let becomes = self.becomes().map_or(0, |kind| kind.index() + 1);
        self.from().index() as u64 | (self.to().index() as u64) << 10 | (third as u64) << 20 | (becomes as u64) << 30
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
        let third = self.victim().or(self.partner());
        (self.piece(), self.from(), self.to(), self.kind(), third, self.becomes()).fmt(f)
    }
}
