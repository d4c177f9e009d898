//! The value of a position.

use std::ops::{Add, Neg, Sub};

/// A value for the side to move: centipawns, or a win or loss at some distance. It fits 16 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

impl Score {
    pub const DRAW: Self = Self(0);
    /// Above every score that a position can have.
    pub const INFINITE: Self = Self(32_001);
    const MATE: i32 = 32_000;
    /// Every score beyond this is a forced win.
    const MAX_EVAL: i32 = 30_000;

    /// An estimate, kept short of the scores that mean a forced result.
    #[inline(always)]
    pub fn from_centipawns(centipawns: i32) -> Self {
        Self(centipawns.clamp(-Self::MAX_EVAL, Self::MAX_EVAL))
    }

    #[inline(always)]
    pub const fn win_in(plies: usize) -> Self {
        Self(Self::MATE - plies as i32)
    }

    #[inline(always)]
    pub const fn loss_in(plies: usize) -> Self {
        Self(plies as i32 - Self::MATE)
    }

    /// Centipawns; beyond 30,000 either way for a forced result.
    #[inline(always)]
    pub const fn centipawns(self) -> i32 {
        self.0
    }

    #[inline(always)]
    pub const fn is_win(self) -> bool {
        self.0 > Self::MAX_EVAL
    }

    #[inline(always)]
    pub const fn is_loss(self) -> bool {
        self.0 < -Self::MAX_EVAL
    }

    #[inline(always)]
    pub const fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// Own moves to a forced win, the winning one included; negative for a loss, and 0 once the game is over.
    pub fn mate_in(self) -> Option<i32> {
        self.is_decisive().then(|| self.0.signum() * ((Self::MATE - self.0.abs() + 1) / 2))
    }

    /// From the TT, which counts a mate from its own node, `ply` half-moves from the root.
    #[inline(always)]
    pub const fn relative_to_root(self, ply: usize) -> Self {
        if self.is_decisive() { Self(self.0 - self.0.signum() * ply as i32) } else { self }
    }

    /// For the TT: the inverse of [`relative_to_root`](Self::relative_to_root).
    #[inline(always)]
    pub const fn relative_to_node(self, ply: usize) -> Self {
        if self.is_decisive() { Self(self.0 + self.0.signum() * ply as i32) } else { self }
    }

    /// With `centipawns` added. A mate score stays as it is.
    pub fn offset_by(self, centipawns: i32) -> Self {
        if self.is_decisive() { self } else { Self::from_centipawns(self.0.saturating_add(centipawns)) }
    }

    /// The score midway between this one and another.
    #[inline(always)]
    pub fn halfway_to(self, other: Self) -> Self {
        Self::from_centipawns(self.0.midpoint(other.0))
    }

    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits as i16 as i32)
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, centipawns: i32) -> Self {
        Self(self.0 + centipawns)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, centipawns: i32) -> Self {
        Self(self.0 - centipawns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mate_counts_own_moves_with_the_winning_one() {
        assert_eq!([1, 3, 5].map(|plies| Score::win_in(plies).mate_in()), [Some(1), Some(2), Some(3)]);
        assert_eq!([0, 2, 4].map(|plies| Score::loss_in(plies).mate_in()), [Some(0), Some(-1), Some(-2)]);
        assert_eq!(Score::from_centipawns(1_000_000).mate_in(), None);
    }
}
