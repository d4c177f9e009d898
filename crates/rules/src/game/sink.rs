//! What a move generator is asked for, and where it sends the answer.

use super::Move;
use crate::board::{Bitboard, Square};

/// Which of the legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GenType {
    All,
    /// Captures and promotions.
    Noisy,
    /// All the others.
    Quiet,
    /// Every move that starts on one square, or [in the hand](Square::in_hand).
    From(Square),
}

impl GenType {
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

    /// The same, in a game in which the origin may be the hand.
    #[inline(always)]
    pub fn board_origins<const W: usize>(self) -> Bitboard<W> {
        self.origins().only_if(!matches!(self, Self::From(square) if square.hand_kind().is_some()))
    }

    /// Whether a move is among the selected ones.
    #[inline(always)]
    pub fn selects(self, mv: Move, is_noisy: impl FnOnce() -> bool) -> bool {
        match self {
            Self::All => true,
            Self::Noisy | Self::Quiet => is_noisy() == (self == Self::Noisy),
            Self::From(square) => mv.from() == square,
        }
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
    /// Whether it only counts, and so need not hear where the one wall of a move goes.
    const ONLY_COUNTS: bool = false;

    /// The move is not [wide](Move::is_wide).
    fn push(&mut self, mv: Move);

    /// Moves of which any may be wide.
    #[inline(always)]
    fn push_all(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&mv| self.push(mv));
    }

    /// One move for each of the `squares` on which `mv` can place its wall.
    #[inline(always)]
    fn push_walls<const W: usize>(&mut self, mv: Move, squares: Bitboard<W>) {
        squares.for_each(|square| self.push_all(&[mv.with_wall(square)]));
    }

    /// One move for each of `squares`.
    #[inline(always)]
    fn push_each<const W: usize>(&mut self, squares: Bitboard<W>, make: impl Fn(Square) -> Move) {
        for square in squares {
            self.push(make(square));
        }
    }

    /// One piece, made by [`Move::with_origin`], goes to each of `destinations`.
    #[inline(always)]
    fn push_targets<const W: usize>(&mut self, mv: Move, destinations: Bitboard<W>) {
        self.push_each(destinations, |to| mv.with_to(to));
    }

    /// Several pieces, made by [`Move::of_piece`], each go `shift` indices to one of `destinations`.
    #[inline(always)]
    fn push_shifted<const W: usize>(&mut self, mv: Move, shift: i32, destinations: Bitboard<W>) {
        self.push_each(destinations, |to| mv.with_from(to.shifted(-shift)).with_to(to));
    }
}

impl MoveSink for Vec<Move> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        Vec::push(self, mv);
    }

    #[inline(always)]
    fn push_all(&mut self, moves: &[Move]) {
        self.extend_from_slice(moves);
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

    #[inline(always)]
    pub fn add(&mut self, moves: u64) {
        self.0[0] += moves;
    }
}

impl MoveSink for MoveCount {
    const ONLY_COUNTS: bool = true;

    #[inline(always)]
    fn push(&mut self, _: Move) {
        self.0[0] += 1;
    }

    #[inline(always)]
    fn push_all(&mut self, moves: &[Move]) {
        self.0[0] += moves.len() as u64;
    }

    #[inline(always)]
    fn push_walls<const W: usize>(&mut self, _: Move, squares: Bitboard<W>) {
        self.0[0] += u64::from(squares.len());
    }

    #[inline(always)]
    fn push_each<const W: usize>(&mut self, squares: Bitboard<W>, _: impl Fn(Square) -> Move) {
        if W == 2 {
            let counts =
                wide::u64x2::from([squares.words()[0].count_ones().into(), squares.words()[W - 1].count_ones().into()]);
            self.0 = (wide::u64x2::from(self.0) + counts).to_array();
        } else {
            self.0[0] += u64::from(squares.len());
        }
    }
}
