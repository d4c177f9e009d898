//! The tables that the evaluation adds to those of the rules.

use std::marker::PhantomData;

use khanjar_rules::board::{Bitboard, SquareMap};
use khanjar_rules::games::chess_like::PieceSet;

use crate::eval::SquareInfo;
use crate::eval::mop_up::MopUp;

pub struct ChessLikeHeuristics<P, const W: usize, const K: usize> {
    pub squares: SquareMap<SquareInfo, W>,
    /// The squares exactly two king's steps away.
    pub outer_ring: SquareMap<Bitboard<W>, W>,
    /// White's half of the board, and Black's.
    pub halves: [Bitboard<W>; 2],
    pub mop_up: MopUp<W>,
    piece_set: PhantomData<P>,
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLikeHeuristics<P, W, K> {
    pub fn with_tables() -> Self {
        let geometry = &P::GEOMETRY;
        let outer_ring = |king| geometry.squares().filter(|&square| geometry.distance(king, square) == 2).collect();
        Self {
            squares: SquareInfo::table(geometry),
            outer_ring: SquareMap::new(geometry, outer_ring),
            halves: [0, 1]
                .map(|half| geometry.squares().filter(|at| 2 * at.index() / geometry.area() == half).collect()),
            mop_up: MopUp::new(geometry),
            piece_set: PhantomData,
        }
    }
}
