//! One square, and the step from one square to another.

use std::ops::Add;

use super::PieceKind;

/// A square, numbered along the ranks from a1. Only a [`Geometry`](super::Geometry) knows its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u16);

impl Square {
    /// Enough bits for any square of the largest board.
    pub const BITS: u32 = 10;

    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    /// The numbers from here on, which no board reaches, name the hand.
    const HAND: usize = 896;

    /// Where a drop of this kind starts.
    #[inline(always)]
    pub const fn in_hand(kind: PieceKind) -> Self {
        Self::new(Self::HAND + kind.index())
    }

    /// The kind that was given to [`in_hand`](Self::in_hand).
    #[inline(always)]
    pub const fn hand_kind(self) -> Option<PieceKind> {
        if self.index() >= Self::HAND { Some(PieceKind::new(self.index() - Self::HAND)) } else { None }
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square `by` indices on. The caller knows that it is on the board.
    #[inline(always)]
    pub const fn shifted(self, by: i32) -> Self {
        Self((self.0 as i32 + by) as u16)
    }
}

/// A displacement towards the last file and the last rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub files: i32,
    pub ranks: i32,
}

impl Step {
    #[inline(always)]
    pub const fn new(files: i32, ranks: i32) -> Self {
        Self { files, ranks }
    }

    #[inline(always)]
    pub const fn times(self, count: i32) -> Self {
        Self::new(self.files * count, self.ranks * count)
    }
}

impl Add for Step {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.files + other.files, self.ranks + other.ranks)
    }
}
