//! Sides and pieces.

use std::num::NonZeroU8;
use std::ops::Not;

/// A side. White is written in capitals and starts from the first rank, whatever its game calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    White,
    Black,
}

impl Color {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 for White and -1 for Black: the way its pawns walk, and the sign of its advantage.
    #[inline(always)]
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    /// White's `letters` as this side writes them.
    pub fn spell(self, letters: &str) -> String {
        if self == Self::White { letters.to_owned() } else { letters.to_ascii_lowercase() }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// A type of piece: an index into its game's list of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceKind(u8);

impl PieceKind {
    pub const BITS: u32 = 6;
    /// Every index is below this.
    pub const LIMIT: usize = (1 << Self::BITS) - 1;

    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A piece of one side. An `Option<Piece>` takes one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    const PRESENT: u8 = 0x80;

    #[inline(always)]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        Self(NonZeroU8::new(Self::PRESENT | kind.0 << 1 | color as u8).expect("one bit is always set"))
    }

    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.0.get() & 1 == 0 { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        PieceKind(self.index() as u8 >> 1)
    }

    /// Never 0.
    #[inline(always)]
    pub(super) const fn to_byte(self) -> u8 {
        self.0.get()
    }

    #[inline(always)]
    pub(super) fn from_byte(byte: u8) -> Option<Self> {
        NonZeroU8::new(byte).map(Self)
    }

    /// A number below twice the game's count of kinds.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0.get() & !Self::PRESENT) as usize
    }
}
