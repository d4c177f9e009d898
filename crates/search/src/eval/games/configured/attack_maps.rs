//! The squares that one side attacks, by kind of piece.

use arrayvec::ArrayVec;
use khanjar_rules::Rules;
use khanjar_rules::board::{Bitboard, Color, PieceKind, Square, SquareMap, leaps};
use khanjar_rules::games::configured::{Board, Configured, MAX_KINDS, Occupancy, Targets};

use super::features::{self, KING_ATTACK, MOBILITY};
use super::kinds;
use super::pawn_leaps::PawnLeaps;
use crate::eval::{EvalData, ROYAL_VALUE, ThreatFeatures};

/// The features of single pieces leave the rest of the list to those of the king and of threats.
const MAX_PIECE_FEATURES: usize = 44;
/// On boards of more words than this, walking a piece's routes would cost more than knowing them is worth.
const MAX_WALKED_WORDS: usize = 2;

/// A kind of piece, among the others of its game.
#[derive(Clone, Copy)]
pub struct RankedKind {
    pub kind: PieceKind,
    pub value: i32,
    pub is_pawn: bool,
    /// Whether it moves to other squares than it attacks.
    is_divergent: bool,
    /// Whether either side's has other moves than leaps and slides.
    pub is_unusual: bool,
    /// How many kinds are worth clearly less, and how many are not worth clearly more.
    pub cheaper: usize,
    pub no_dearer: usize,
}

pub struct AttackTables<const W: usize> {
    /// The least valuable first.
    pub ranked: Vec<RankedKind>,
    pub king: Option<PieceKind>,
    pub pawns: Vec<PieceKind>,
    /// For each side and each of those kinds, its captures and its moves.
    pawn_leaps: [Vec<[PawnLeaps<W>; 2]>; 2],
    /// The squares one step away, and those two steps away.
    pub rings: SquareMap<[Bitboard<W>; 2], W>,
}

#[derive(Clone, Copy)]
pub struct KindMaps<const W: usize> {
    /// Where its pieces can go.
    pub destinations: Bitboard<W>,
    /// What they and all cheaper pieces attack.
    pub attacks_so_far: Bitboard<W>,
}

#[derive(Default)]
pub struct AttackMaps<const W: usize> {
    /// In the order of [`AttackTables::ranked`].
    pub by_kind: ArrayVec<KindMaps<W>, MAX_KINDS>,
    pub by_pawns: Bitboard<W>,
    pub by_non_king: Bitboard<W>,
    pub by_any: Bitboard<W>,
    pub twice: Bitboard<W>,
    /// The pieces that attack a neighbour of the enemy king.
    pub king_attackers: u32,
    /// Where its pawns stand, and the empty squares that they can step to.
    pub pawns: Bitboard<W>,
    pub pawn_steps: Bitboard<W>,
    pub king: Option<Square>,
}

impl<const W: usize> AttackTables<W> {
    const ANYWHERE: Targets<W> = Targets { moves: Bitboard::EMPTY, captures: Bitboard::FULL };

    pub fn new(game: &Configured<W>) -> Self {
        let (description, geometry) = (game.description(), game.geometry());
        let weights = &EvalData::of(description).weights;
        let king = kinds::king(description, &game.rules, weights);
        let value = |kind| if Some(kind) == king { ROYAL_VALUE } else { weights.value(kind) };
        let ranked = |kind: PieceKind| RankedKind {
            kind,
            value: value(kind),
            is_pawn: Some(kind) != king && kinds::is_pawn_like(&game.rules, weights, kind),
            is_divergent: game
                .rules
                .piece(kind)
                .routes
                .iter()
                .any(|route| route.leg.is_last() && route.leg.ends.on_empty != route.leg.ends.by_capture),
            is_unusual: Color::BOTH
                .iter()
                .any(|&color| !game.side(color).by_kind[kind.index()].only_leaps_and_slides()),
            cheaper: description.kinds().filter(|&other| 4 * value(other) < 3 * value(kind)).count(),
            no_dearer: description.kinds().filter(|&other| 3 * value(other) <= 4 * value(kind)).count(),
        };
        let mut ranked: Vec<_> = description.kinds().map(ranked).collect();
        ranked.sort_by_key(|ranked| ranked.value);
        let near = SquareMap::<Bitboard<W>, W>::of_leaps(geometry, &leaps::KING);
        let rings = SquareMap::new(geometry, |square| {
            let within_two = near[square].fold(Bitboard::EMPTY, |all, neighbour| all | near[neighbour]);
            [near[square], within_two & !near[square].with(square)]
        });
        let pawns: Vec<_> = ranked.iter().filter(|ranked| ranked.is_pawn).map(|ranked| ranked.kind).collect();
        let leaps = |color, kind: PieceKind| {
            let leaps = |from| game.side(color).by_kind[kind.index()].pseudo_moves[from].leaps;
            [
                PawnLeaps::new(geometry, &|from| leaps(from).captures),
                PawnLeaps::new(geometry, &|from| leaps(from).moves),
            ]
        };
        let pawn_leaps = Color::BOTH.map(|color| pawns.iter().map(|&kind| leaps(color, kind)).collect());
        Self { ranked, king, pawns, pawn_leaps, rings }
    }

    #[inline(always)]
    pub fn king_of(&self, board: &Board<W>, color: Color) -> Option<Square> {
        board.pieces(color, self.king?).first()
    }

    /// What the first kind of pawn would attack from `squares`.
    #[inline(always)]
    pub fn pawn_attacks_from(&self, squares: Bitboard<W>, us: Color) -> Bitboard<W> {
        match self.pawn_leaps[us.index()].first() {
            Some([captures, _]) => captures.of(squares)[0],
            None => Bitboard::EMPTY,
        }
    }

    #[inline(always)]
    pub fn pawn_attacks(&self, board: &Board<W>, us: Color) -> Bitboard<W> {
        let mut attacks = Bitboard::EMPTY;
        for (&kind, [captures, _]) in self.pawns.iter().zip(&self.pawn_leaps[us.index()]) {
            attacks |= captures.of(board.pieces(us, kind))[0];
        }
        attacks
    }

    /// What one side attacks, but for the routes that must be walked.
    #[inline(always)]
    pub fn all_attacks(&self, game: &Configured<W>, board: &Board<W>, us: Color) -> Bitboard<W> {
        let mut attacks = self.pawn_attacks(board, us);
        for &RankedKind { kind, is_pawn, .. } in &self.ranked {
            let tables = &game.side(us).by_kind[kind.index()];
            for from in board.pieces(us, kind).only_if(!is_pawn) {
                attacks |= tables.look_up(&game.lines, board, from, board.occupied(), Self::ANYWHERE);
            }
        }
        attacks
    }

    /// Fills empty `maps` with what one side attacks, and tells its enemy of each piece that is no pawn.
    #[inline(always)]
    pub fn attacks_of(
        &self,
        game: &Configured<W>,
        board: &Board<W>,
        us: Color,
        their_features: &mut ThreatFeatures,
        maps: &mut AttackMaps<W>,
    ) {
        let occupancy = Occupancy::of(board, us);
        let (occupied, mobility_area) = (occupancy.occupied(), !self.pawn_attacks(board, !us));
        maps.king = self.king_of(board, us);
        let [ring, outer_ring] = self.king_of(board, !us).map_or([Bitboard::EMPTY; 2], |king| self.rings[king]);
        let (mut by_any, mut twice, mut by_non_king) = (Bitboard::EMPTY, Bitboard::EMPTY, Bitboard::EMPTY);
        let (mut pawn_leaps, mut king_attackers) = (self.pawn_leaps[us.index()].iter(), 0);
        for &RankedKind { kind, is_pawn, is_divergent, .. } in &self.ranked {
            let (pieces, twice_before) = (board.pieces(us, kind), twice);
            let mut reached = Bitboard::EMPTY;
            by_non_king = by_any;
            if is_pawn && let Some([captures, moves]) = pawn_leaps.next() {
                let [attacks, by_two] = captures.of(pieces);
                let steps = moves.of(pieces)[0] & !occupied;
                reached = attacks & occupancy.theirs | steps;
                (maps.pawns, maps.pawn_steps) = (maps.pawns | pieces, maps.pawn_steps | steps);
                maps.by_pawns |= attacks;
                twice |= by_two | by_any & attacks;
                by_any |= attacks;
            } else {
                let (tables, first) = (&game.side(us).by_kind[kind.index()], features::of_kind(kind));
                let needs_destinations = if tables.walks() { W <= MAX_WALKED_WORDS } else { is_divergent };
                for from in pieces {
                    let mut attacks = tables.look_up(&game.lines, board, from, occupied, Self::ANYWHERE);
                    let mut destinations = attacks & !occupancy.ours;
                    if needs_destinations {
                        destinations = tables.destinations(game.geometry(), &game.lines, board, from, occupancy);
                        attacks |= destinations.only_if(!is_divergent) | destinations & occupancy.theirs;
                    }
                    let mobility = features::mobility_bucket((destinations & mobility_area).len());
                    their_features.add(first + MOBILITY.index([mobility]));
                    if attacks.intersects(ring | outer_ring) {
                        let (near, far) = ((attacks & ring).len(), (attacks & outer_ring).len());
                        their_features.add(first + KING_ATTACK.index([near, far]));
                        king_attackers += u32::from(near > 0);
                    }
                    twice |= by_any & attacks;
                    by_any |= attacks;
                    reached |= destinations;
                }
            }
            // A king would blow itself up.
            if game.rules.config.blast && Some(kind) == self.king {
                (by_any, twice) = (by_non_king, twice_before);
            }
            maps.by_kind.push(KindMaps { destinations: reached, attacks_so_far: by_any });
        }
        their_features.truncate(MAX_PIECE_FEATURES);
        // The king comes last.
        maps.by_non_king = if self.king.is_some() { by_non_king } else { by_any };
        (maps.by_any, maps.twice, maps.king_attackers) = (by_any, twice, king_attackers);
    }
}

impl<const W: usize> AttackMaps<W> {
    /// Where the side, which is `us`, has other pieces than pawns and its king.
    #[inline(always)]
    pub fn pieces(&self, board: &Board<W>, us: Color) -> Bitboard<W> {
        board.of_color(us) & !self.pawns & !self.king.map_or(Bitboard::EMPTY, Bitboard::of)
    }

    /// What the `kinds` least valuable kinds attack.
    #[inline(always)]
    pub fn by_cheapest(&self, kinds: usize) -> Bitboard<W> {
        self.by_kind.get(kinds.wrapping_sub(1)).map_or(Bitboard::EMPTY, |maps| maps.attacks_so_far)
    }
}
