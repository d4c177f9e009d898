//! The tables of one side.

use super::PieceTables;
use crate::board::{Bitboard, Color, Geometry, Lines, Piece, PieceKind, Square};
use crate::games::configured::ruleset::{PieceRules, Region, Role, Ruleset};
use crate::games::configured::state::{Board, USUAL_KINDS};

pub struct SideTables<const W: usize> {
    /// Indexed by [`PieceKind`].
    pub by_kind: Vec<PieceTables<W>>,
    /// For each square and then each kind, the squares from which that kind might capture there. A kind that gives no
    /// check has none.
    attack_origins: Vec<[Bitboard<W>; 2]>,
    /// The pairs of kinds that each square has there. A loop over pairs has no remainder to deal with.
    pairs: usize,
    pub promotion_choices: Vec<PieceKind>,
    /// For each of them, where it is offered.
    pub choice_squares: Vec<Bitboard<W>>,
    pub promotion_zone: Bitboard<W>,
    /// Indexed by [`PieceKind`]; empty in a game in which no piece morphs.
    pub morphs: Vec<Morphs<W>>,
}

pub struct Morphs<const W: usize> {
    /// What a kind becomes, and where.
    pub squares: Vec<(PieceKind, Bitboard<W>)>,
    /// Whether it can become its own kind again.
    pub is_reversible: bool,
}

impl<const W: usize> SideTables<W> {
    pub fn new(rules: &Ruleset, geometry: &Geometry, lines: &Lines<W>, color: Color) -> Self {
        let config = &rules.config.sides[color.index()];
        let mut by_kind: Vec<_> =
            rules.kinds().map(|(kind, _)| PieceTables::new(rules, geometry, lines, Piece::new(color, kind))).collect();
        if by_kind.len() > USUAL_KINDS {
            // The kinds that share a bitboard are moved one by one.
            by_kind[USUAL_KINDS - 1].simple_origins = Bitboard::EMPTY;
        }
        let choice_squares = |kind| {
            let ranks = rules.piece(kind).choice_ranks.clone();
            ranks.map_or(Bitboard::FULL, |ranks| Region::of_relative_ranks(color, ranks, geometry.ranks()).on(geometry))
        };
        let morphs = |(kind, piece): (PieceKind, &PieceRules)| Morphs {
            squares: piece
                .morphing
                .results_by_square(color)
                .map(|new| (new, piece.morphing.squares(geometry, color, Some(new))))
                .collect(),
            is_reversible: rules.morphs_back(color, kind),
        };
        Self {
            attack_origins: attack_origins(rules, geometry, &by_kind),
            choice_squares: rules.with_role(color, Role::PromotionChoice).map(choice_squares).collect(),
            morphs: if rules.has_morphing() { rules.kinds().map(morphs).collect() } else { Vec::new() },
            pairs: pairs_of(&by_kind),
            by_kind,
            promotion_choices: rules.with_role(color, Role::PromotionChoice).collect(),
            promotion_zone: config.promotion_region.on(geometry),
        }
    }

    /// The squares from which one kind might capture on `target`.
    #[inline(always)]
    pub fn origins_attacking(&self, kind: PieceKind, target: Square) -> Bitboard<W> {
        self.attack_origins[target.index() * self.pairs + kind.index() / 2][kind.index() % 2]
    }

    /// The pieces that might capture on `target` if they belonged to this side and nothing were in their way.
    #[inline(always)]
    pub fn pseudo_attackers(&self, board: &Board<W>, target: Square) -> Bitboard<W> {
        let origins = &self.attack_origins[target.index() * self.pairs..][..self.pairs];
        let (pieces, mut found) = (board.kinds().as_chunks::<2>().0, [Bitboard::EMPTY; 2]);
        let mut add = |pair: usize| {
            found = [found[0] | origins[pair][0] & pieces[pair][0], found[1] | origins[pair][1] & pieces[pair][1]];
        };
        for pair in 0..unrolled_pairs(W) {
            add(pair);
        }
        for pair in unrolled_pairs(W)..self.pairs.min(pieces.len()) {
            add(pair);
        }
        found[0] | found[1]
    }
}

/// On a small board so many pairs of kinds are always there, and take a few vector instructions and no loop.
const fn unrolled_pairs(words: usize) -> usize {
    if words <= 2 { 4 } else { 0 }
}

fn pairs_of<const W: usize>(by_kind: &[PieceTables<W>]) -> usize {
    by_kind.len().div_ceil(2).max(unrolled_pairs(W))
}

fn attack_origins<const W: usize>(
    rules: &Ruleset,
    geometry: &Geometry,
    by_kind: &[PieceTables<W>],
) -> Vec<[Bitboard<W>; 2]> {
    let pairs = pairs_of(by_kind);
    let mut attack_origins = vec![[Bitboard::EMPTY; 2]; geometry.area() * pairs];
    for tables in by_kind.iter().filter(|tables| !rules.spares_royals(tables.piece.color(), tables.piece.kind())) {
        let (own, threats) = (tables.piece.kind().index(), tables.threats(geometry));
        for from in geometry.squares() {
            for target in threats[from] {
                // The kinds that share a bitboard are also sought together.
                for kind in [own, own.min(USUAL_KINDS - 1)] {
                    attack_origins[target.index() * pairs + kind / 2][kind % 2] |= Bitboard::of(from);
                }
            }
        }
    }
    attack_origins
}

/// One side's pieces of several kinds.
#[inline(always)]
pub fn pieces_of<const W: usize>(board: &Board<W>, color: Color, kinds: &[PieceKind]) -> Bitboard<W> {
    kinds.iter().fold(Bitboard::EMPTY, |all, &kind| all | board.of_kind(kind)) & board.of_color(color)
}
