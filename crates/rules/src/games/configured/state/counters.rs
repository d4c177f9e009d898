//! What some rules remember of the last moves. None of it makes positions differ for a repetition.

use crate::board::Square;

#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    /// The half-moves up to which the count of makruk runs, or 0 if nobody counts.
    pub count_limit: u16,
    pub counted: u16,
    /// For how many positions in a row the kings have faced each other.
    pub kings_facing: u8,
    /// For each side, whether its present series of checks has had one that allows a mate in shatar.
    pub has_given_shak: [bool; 2],
    /// The checks of each side since the halfmove clock was reset.
    pub checks_given: [u8; 2],
    pub shuttles: [Shuttle; 2],
    pub has_castled_to_win: bool,
}

/// A side's last move, and how long its piece has gone to and fro.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shuttle {
    pub from: Square,
    pub to: Square,
    /// The moves of that piece in a row, of which each but the first two took back the last.
    pub length: u8,
    pub has_paused: bool,
}
