//! What a move generator is asked for, and where it sends the answer.

use super::Move;
use crate::board::{Bitboard, Square};

/// Which of the legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    All,
    /// Moves that have a victim or change a type.
    Noisy,
    /// All the others.
    Quiet,
    /// Every move that starts on one square.
    From(Square),
}

impl Selection {
    #[inline(always)]
    pub fn wants_noisy(self) -> bool {
        self != Self::Quiet
    }

    #[inline(always)]
    pub fn wants_quiet(self) -> bool {
        self != Self::Noisy
    }

    /// The squares on which a selected move may start.
    #[inline(always)]
    pub fn origins<const W: usize>(self) -> Bitboard<W> {
        if let Self::From(square) = self { Bitboard::of(square) } else { Bitboard::FULL }
    }

    /// The squares on which a selected move that captures by landing may end.
    #[inline(always)]
    pub fn targets<const W: usize>(self, ours: Bitboard<W>, theirs: Bitboard<W>) -> Bitboard<W> {
        match self {
            Self::Noisy => theirs,
            Self::Quiet => !(ours | theirs),
            Self::All | Self::From(_) => !ours,
        }
    }
}

/// Receives legal moves, whole sets at a time where it can, so that counting them is a population count.
pub trait MoveSink {
    fn push(&mut self, mv: Move);

    /// One move for each of `squares`.
    #[inline(always)]
    fn each<const W: usize>(&mut self, squares: Bitboard<W>, make: impl Fn(Square) -> Move) {
        for square in squares {
            self.push(make(square));
        }
    }

    /// One piece, made by [`Move::leaving`], goes to each of `destinations`.
    #[inline(always)]
    fn spread<const W: usize>(&mut self, leaving: Move, destinations: Bitboard<W>) {
        self.each(destinations, |to| leaving.arriving(to));
    }

    /// Several pieces, made by [`Move::by`], each go `shift` indices to one of `destinations`.
    #[inline(always)]
    fn march<const W: usize>(&mut self, by: Move, shift: i32, destinations: Bitboard<W>) {
        self.each(destinations, |to| by.starting(to.shifted(-shift)).arriving(to));
    }
}

impl MoveSink for Vec<Move> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        Vec::push(self, mv);
    }
}

/// Counts moves and keeps none. Even and odd words are summed apart, which vector code does in one step.
#[derive(Default)]
pub struct MoveCount([u64; 2]);

impl MoveCount {
    #[inline(always)]
    pub fn total(&self) -> u64 {
        self.0[0] + self.0[1]
    }
}

impl MoveSink for MoveCount {
    #[inline(always)]
    fn push(&mut self, _: Move) {
        self.0[0] += 1;
    }

    #[inline(always)]
    fn each<const W: usize>(&mut self, squares: Bitboard<W>, _: impl Fn(Square) -> Move) {
        if W == 2 {
            let counts =
                wide::u64x2::from([squares.words()[0].count_ones().into(), squares.words()[W - 1].count_ones().into()]);
            self.0 = (wide::u64x2::from(self.0) + counts).to_array();
        } else {
            self.0[0] += u64::from(squares.len());
        }
    }
}
