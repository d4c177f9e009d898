//! The occupied squares, from one side's point of view.

use crate::board::{Bitboard, Color};
use crate::games::configured::ruleset::Ends;
use crate::games::configured::state::Board;

/// The squares on which a move may end, by what the piece does there.
#[derive(Clone, Copy, Default)]
pub struct Targets<const W: usize> {
    pub moves: Bitboard<W>,
    pub captures: Bitboard<W>,
}

impl<const W: usize> Targets<W> {
    /// No square that is `allowed` holds an own piece.
    #[inline(always)]
    pub fn new(allowed: Bitboard<W>, occupied: Bitboard<W>) -> Self {
        Self { moves: allowed & !occupied, captures: allowed & occupied }
    }

    /// The squares that both have for the same use.
    #[inline(always)]
    pub fn among(self, other: Self) -> Bitboard<W> {
        self.moves & other.moves | self.captures & other.captures
    }

    pub fn add(&mut self, squares: Bitboard<W>, ends: Ends) {
        self.moves |= squares.only_if(ends.on_empty);
        self.captures |= squares.only_if(ends.by_capture);
    }
}

/// What limits the moves of every piece that is neither pinned nor royal.
#[derive(Clone, Copy)]
pub struct Masks<const W: usize> {
    pub occupied: Bitboard<W>,
    pub targets: Targets<W>,
    /// The squares on which a move needs no test.
    pub sure: Bitboard<W>,
}

/// The pieces on the board, as the side that moves or attacks sees them.
#[derive(Clone, Copy)]
pub struct Occupancy<const W: usize> {
    /// With the walls, which are as much in the way.
    pub ours: Bitboard<W>,
    pub theirs: Bitboard<W>,
}

impl<const W: usize> Occupancy<W> {
    #[inline(always)]
    pub fn of(board: &Board<W>, color: Color) -> Self {
        Self { ours: board.of_color(color) | board.walls(), theirs: board.of_color(!color) }
    }

    #[inline(always)]
    pub fn occupied(self) -> Bitboard<W> {
        self.ours | self.theirs
    }

    #[inline(always)]
    pub fn targets(self) -> Targets<W> {
        Targets { moves: !self.occupied(), captures: self.theirs }
    }
}
