//! The vocabulary of hand-crafted evaluations: a game counts terms, and each term has a weight.

use std::ops::{Index, IndexMut};

use bytes::{Buf, BufMut};
use khanjar_rules::board::{Color, Geometry, PieceKind, Square, SquareMap};

use crate::Malformed;

/// Something that is counted for each piece and weighed by its kind.
#[derive(Clone, Copy, Debug)]
pub enum PieceTerm {
    /// One for being on the board.
    Material,
    /// See [`SquareInfo::centre`].
    Centre,
    /// See [`SquareInfo::advance`].
    Advance,
    /// The squares that it can go to.
    Mobility,
    /// The squares that it attacks around the piece that the enemy must not lose.
    KingAttack,
    /// How near it stands to that piece.
    Tropism,
}

const PIECE_TERMS: usize = PieceTerm::Tropism as usize + 1;
const GAME_TERMS: usize = 32;

/// Something that an evaluation counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term(usize);

impl Term {
    pub const COUNT: usize = Self::count_for(PieceKind::LIMIT);

    /// How many terms a game of so many kinds of piece can use.
    pub const fn count_for(kinds: usize) -> usize {
        GAME_TERMS + kinds * PIECE_TERMS
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// Files of tuned weights are in this order, so a term keeps its number for good.
    pub const fn index(self) -> usize {
        self.0
    }

    #[inline(always)]
    pub const fn of(kind: PieceKind, term: PieceTerm) -> Self {
        Self(GAME_TERMS + kind.index() * PIECE_TERMS + term as usize)
    }

    /// One of the terms that each game defines for itself.
    pub const fn game_specific(number: usize) -> Self {
        assert!(number < GAME_TERMS);
        Self(number)
    }
}

/// Centipawns in the middlegame and in the endgame, packed so that one multiplication scales both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered(i64);

impl Tapered {
    pub const fn new(mg: i32, eg: i32) -> Self {
        Self(((eg as i64) << 32) + mg as i64)
    }

    #[inline(always)]
    pub const fn mg(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub const fn eg(self) -> i32 {
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    #[inline(always)]
    pub const fn plus(self, weight: Self, count: i32) -> Self {
        Self(self.0 + weight.0 * count as i64)
    }
}

/// The weight of every term of one game.
#[derive(Clone, Debug)]
pub struct Weights(Box<[Tapered; Term::COUNT]>);

impl Weights {
    /// Sets the (mg, eg) weight of each [`PieceTerm`] of one kind, in their order.
    pub fn set_piece(&mut self, kind: PieceKind, weights: [(i32, i32); PIECE_TERMS]) {
        let first = Term::of(kind, PieceTerm::Material).0;
        for (slot, (mg, eg)) in self.0[first..].iter_mut().zip(weights) {
            *slot = Tapered::new(mg, eg);
        }
    }

    /// Sets the (mg, eg) weights of terms.
    pub fn set_terms(&mut self, weights: &[(Term, i32, i32)]) {
        for &(term, mg, eg) in weights {
            self[term] = Tapered::new(mg, eg);
        }
    }

    /// The content of a file of weights.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for half in self.0.iter().flat_map(|weight| [weight.mg(), weight.eg()]) {
            bytes.put_i16_le(half.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        }
        bytes
    }

    pub fn decode(mut bytes: &[u8]) -> Result<Self, Malformed> {
        let mut weights = Self::default();
        for weight in weights.0.iter_mut() {
            *weight = Tapered::new(bytes.try_get_i16_le()?.into(), bytes.try_get_i16_le()?.into());
        }
        Malformed::unless_empty(bytes).map(|()| weights)
    }

    /// What a piece is worth in an exchange, in centipawns.
    #[inline(always)]
    pub fn value(&self, kind: PieceKind) -> i32 {
        self[Term::of(kind, PieceTerm::Material)].mg()
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self(Box::new([Tapered::default(); _]))
    }
}

impl Index<Term> for Weights {
    type Output = Tapered;

    #[inline(always)]
    fn index(&self, term: Term) -> &Tapered {
        &self.0[term.0]
    }
}

impl IndexMut<Term> for Weights {
    fn index_mut(&mut self, term: Term) -> &mut Tapered {
        &mut self.0[term.0]
    }
}

/// The game phase: from 0, a bare board, to [`Phase::MAX`].
#[derive(Clone, Copy, Debug)]
pub struct Phase(pub i32);

impl Phase {
    pub const MAX: i32 = 256;

    /// The phase with `left` of the `full` army on the board.
    #[inline(always)]
    pub fn of(left: u32, full: u32) -> Self {
        Self((left.min(full) * Self::MAX as u32 / full.max(1)) as i32)
    }
}

/// Receives the terms of a position: to sum them, or as the coefficients for tuning.
pub trait Trace {
    fn add(&mut self, side: Color, term: Term, count: i32);

    /// A piece's [`PieceTerm::Material`], and the terms of its square.
    #[inline(always)]
    fn add_piece(&mut self, side: Color, kind: PieceKind, info: SquareInfo) {
        self.add(side, Term::of(kind, PieceTerm::Material), 1);
        self.add(side, Term::of(kind, PieceTerm::Centre), info.centre.into());
        self.add(side, Term::of(kind, PieceTerm::Advance), info.advance[side.index()].into());
    }
}

/// What evaluations want to know of a square.
#[derive(Clone, Copy, Debug, Default)]
pub struct SquareInfo {
    /// Orthogonal steps nearer to the middle than the average square is.
    pub centre: i8,
    /// Ranks from each side's own edge.
    pub advance: [i8; 2],
    pub file: i8,
}

impl SquareInfo {
    pub fn table<const W: usize>(geometry: &Geometry) -> SquareMap<Self, W> {
        let from_middle = |at: usize, size: usize| (2 * at).abs_diff(size - 1) as i32 / 2;
        let remoteness = |square: Square| {
            from_middle(geometry.file_of(square), geometry.files())
                + from_middle(geometry.rank_of(square), geometry.ranks())
        };
        let average = geometry.squares().map(remoteness).sum::<i32>() / geometry.squares().count().max(1) as i32;
        SquareMap::new(geometry, |square| Self {
            centre: (average - remoteness(square)) as i8,
            advance: Color::BOTH.map(|color| geometry.relative_rank(color, geometry.rank_of(square)) as i8),
            file: geometry.file_of(square) as i8,
        })
    }

    /// The number of king's steps to another square.
    #[inline(always)]
    pub fn distance(self, other: Self) -> i32 {
        self.file.abs_diff(other.file).max(self.advance[0].abs_diff(other.advance[0])).into()
    }
}
