//! The squares on which a piece acts from the middle of an open board, as its game's generator finds them.

use std::collections::BTreeSet;

use khanjar_rules::Variant;
use khanjar_rules::board::{Bitboard, Color, MAX_WORDS, Piece, PieceKind, Square};

use super::Guide;
use super::bare_board::BareBoard;

/// A large board is looked at only this far from the piece.
const HORIZON: i32 = 6;

/// What a piece can do with one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// Go there if it is empty, and no more.
    Move,
    /// Attack an enemy there, by landing or not, and no more.
    Attack,
    MoveOrAttack,
}

/// The reach of one of White's pieces.
#[derive(Clone, Debug)]
pub struct Reach {
    pub origin: Square,
    pub squares: Vec<(Square, Use)>,
}

impl Reach {
    /// From the middle of the squares that it keeps to or, if it has no move there, from the nearest where it has one.
    pub fn of(variant: &Variant, kind: PieceKind) -> Self {
        let (geometry, piece) = (&variant.description().geometry, Piece::new(Color::White, kind));
        let region: Option<Bitboard<MAX_WORDS>> =
            variant.ruleset().map(|rules| rules.piece(kind).region[0].on(geometry));
        let region = region.filter(|region| !region.is_empty()).unwrap_or_else(|| geometry.all());
        let centre = |line_of: &dyn Fn(Square) -> usize| {
            (region.map(line_of).min().unwrap_or(0) + region.map(line_of).max().unwrap_or(0)) / 2
        };
        let middle = geometry.square(centre(&|at| geometry.file_of(at)), centre(&|at| geometry.rank_of(at)));
        let mut origins: Vec<_> = region.filter(|&at| geometry.distance(at, middle) < HORIZON).collect();
        origins.sort_by_key(|&origin| geometry.distance(origin, middle));
        let can_move = |&at: &Square| BareBoard::new(variant, (at, piece), "").moves_among(&[]).next().is_some();
        let fallback = origins.first().copied().unwrap_or(middle);
        Self::around(variant, piece, origins.into_iter().find(can_move).unwrap_or(fallback))
    }

    fn around(variant: &Variant, piece: Piece, origin: Square) -> Self {
        let (geometry, board) = (&variant.description().geometry, BareBoard::new(variant, (origin, piece), ""));
        let destinations: BTreeSet<_> = board.moves_among(&[]).map(|mv| mv.to()).collect();
        // These arise only where the royal pieces happen to hem the piece in, which would mark squares at random.
        let emergencies = Guide::of(variant.description()).emergency_moves;
        let attacks = |square| board.attacks_on(square).any(|mv| !emergencies.contains(&mv.kind()));
        let use_of = |square| match (destinations.contains(&square), attacks(square)) {
            (true, true) => Some(Use::MoveOrAttack),
            (true, false) => Some(Use::Move),
            (false, true) => Some(Use::Attack),
            (false, false) => None,
        };
        let near = geometry.squares().filter(|&square| (1..=HORIZON).contains(&geometry.distance(square, origin)));
        Self { origin, squares: near.filter_map(|square| Some((square, use_of(square)?))).collect() }
    }
}
