//! The threat features: what each side has to fear from the other.

use khanjar_rules::board::{Bitboard, Color, PieceKind};
use khanjar_rules::games::State;
use khanjar_rules::games::chess_like::{ChessLike, KING, PAWN, PieceSet};

use super::tables::ChessLikeHeuristics;
use crate::eval::threat_features::{FeatureGroup, ThreatFeatures};

/// The squares that one side attacks.
struct AttackMaps<const W: usize, const K: usize> {
    by_kind: [Bitboard<W>; K],
    /// By any piece but the king.
    by_non_king: Bitboard<W>,
    by_any: Bitboard<W>,
    twice: Bitboard<W>,
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLikeHeuristics<P, W, K> {
    /// An enemy non-pawn piece: its kind, and the squares that it can use.
    const MOBILITY: FeatureGroup<2> = FeatureGroup::new(0, [K, 20]);
    /// An enemy non-pawn piece: its kind, and the squares that it attacks one step from the king, and two.
    const KING_ATTACK: FeatureGroup<3> = FeatureGroup::new(Self::MOBILITY.end(), [K, 4, 4]);
    /// A kind of non-pawn piece that can give check: on how many squares it could not be taken, and the king's flights.
    const CHECK: FeatureGroup<3> = FeatureGroup::new(Self::KING_ATTACK.end(), [K, 3, 3]);
    /// The king's flights, and those of his neighbours that are attacked and have no other guard.
    const KING_MOBILITY: FeatureGroup<2> = FeatureGroup::new(Self::CHECK.end(), [5, 5]);
    /// An attacked piece: its kind, that of the cheapest attacker, whether it is defended, and whether attacked twice.
    const THREAT: FeatureGroup<4> = FeatureGroup::new(Self::KING_MOBILITY.end(), [K, K, 2, 2]);
    /// An enemy's passed pawn: its steps to go, and whether the next square is occupied, defended and supported.
    const PASSED_PAWN: FeatureGroup<4> = FeatureGroup::new(Self::THREAT.end(), [7, 2, 2, 2]);
    /// The side's pawns that are isolated, and doubled.
    const WEAK_PAWNS: FeatureGroup<2> = FeatureGroup::new(Self::PASSED_PAWN.end(), [5, 3]);
    pub const THREAT_FEATURES: usize = Self::WEAK_PAWNS.end();

    #[inline(always)]
    pub fn add_threat_features(
        &self,
        game: &ChessLike<P, W, K>,
        state: &State<W, K>,
        [of_white, of_black]: &mut [ThreatFeatures; 2],
    ) {
        let white = self.attacks_of(game, state, Color::White, of_black);
        let black = self.attacks_of(game, state, Color::Black, of_white);
        self.add_dangers(game, state, Color::White, [&white, &black], of_white);
        self.add_dangers(game, state, Color::Black, [&black, &white], of_black);
    }

    /// Finds what one side attacks, and tells its enemy of each non-pawn piece.
    #[inline(always)]
    fn attacks_of(
        &self,
        game: &ChessLike<P, W, K>,
        state: &State<W, K>,
        us: Color,
        their_features: &mut ThreatFeatures,
    ) -> AttackMaps<W, K> {
        let (board, their_king, mobility_area) =
            (&state.board, ChessLike::<P, W, K>::king(state, !us), Self::mobility_area(state, us));
        let (king_ring, outer_ring) = (game.king_attacks[their_king], self.outer_ring[their_king]);
        // A piece that attacks the king also attacks what lies behind him.
        let occupied = board.occupied() ^ Bitboard::of(their_king);

        let mut by_kind = [Bitboard::EMPTY; K];
        by_kind[PAWN.index()] = ChessLike::<P, W, K>::pawn_attacks_of(board.pieces(us, PAWN), us);
        by_kind[KING.index()] = game.king_attacks[ChessLike::<P, W, K>::king(state, us)];
        let (mut by_non_king, mut twice) = (by_kind[PAWN.index()], Bitboard::EMPTY);
        ChessLike::<P, W, K>::each_non_pawn_of(
            state,
            us,
            #[inline(always)]
            |kind, from| {
                let attacks = game.piece_set.attacks(kind, from, occupied);
                twice |= by_non_king & attacks;
                by_non_king |= attacks;
                by_kind[kind.index()] |= attacks;
                let (kind, near, far) = (number(kind), (attacks & king_ring).len(), (attacks & outer_ring).len());
                their_features.add(Self::MOBILITY.index([kind, (attacks & mobility_area).len()]));
                their_features.add_if(near + far > 0, Self::KING_ATTACK.index([kind, near, far]));
            },
        );
        let by_king = by_kind[KING.index()];
        AttackMaps { by_kind, by_non_king, by_any: by_non_king | by_king, twice: twice | (by_non_king & by_king) }
    }

    #[inline(always)]
    fn add_dangers(
        &self,
        game: &ChessLike<P, W, K>,
        state: &State<W, K>,
        us: Color,
        attacks: [&AttackMaps<W, K>; 2],
        features: &mut ThreatFeatures,
    ) {
        self.add_king_safety(game, state, us, attacks, features);
        Self::add_threats(state, us, attacks, features);
        self.add_pawn_structure(state, us, attacks, features);
    }

    #[inline(always)]
    fn add_king_safety(
        &self,
        game: &ChessLike<P, W, K>,
        state: &State<W, K>,
        us: Color,
        [ours, theirs]: [&AttackMaps<W, K>; 2],
        features: &mut ThreatFeatures,
    ) {
        let (board, king) = (&state.board, ChessLike::<P, W, K>::king(state, us));
        let king_ring = game.king_attacks[king];
        let flights = (king_ring & !board.of_color(us) & !theirs.by_any).len();
        features.add(Self::KING_MOBILITY.index([flights, (king_ring & theirs.by_any & !ours.by_non_king).len()]));

        let safe = !ours.by_any | (!ours.by_non_king & theirs.twice);
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| {
                let reached = theirs.by_kind[kind.index()] & !board.of_color(!us);
                let checks = game.piece_set.attacks(kind, king, board.occupied()) & reached;
                features.add_if(!checks.is_empty(), Self::CHECK.index([number(kind), (checks & safe).len(), flights]));
            },
        );
    }

    #[inline(always)]
    fn add_threats(
        state: &State<W, K>,
        us: Color,
        [ours, theirs]: [&AttackMaps<W, K>; 2],
        features: &mut ThreatFeatures,
    ) {
        let board = &state.board;
        let safe = board.of_kind(KING) | (board.of_kind(PAWN) & ours.by_kind[PAWN.index()]);
        for square in board.of_color(us) & !safe & theirs.by_any {
            let mut attackers = 0_u32;
            for (kind, attacked) in theirs.by_kind.iter().enumerate() {
                attackers |= u32::from(attacked.contains(square)) << kind;
            }
            features.add(Self::THREAT.index([
                number(board.kind_at(square)),
                attackers.trailing_zeros(),
                ours.by_any.contains(square).into(),
                theirs.twice.contains(square).into(),
            ]));
        }
    }

    #[inline(always)]
    fn add_pawn_structure(
        &self,
        state: &State<W, K>,
        us: Color,
        [ours, theirs]: [&AttackMaps<W, K>; 2],
        features: &mut ThreatFeatures,
    ) {
        let pawns = state.board.pieces(us, PAWN);
        features.add(Self::WEAK_PAWNS.index([Self::isolated(pawns).len(), Self::doubled(pawns, us).len()]));
        for passer in Self::passed_pawns(state, !us) {
            let next = passer.shifted((!us).sign() * ChessLike::<P, W, K>::FILES);
            features.add(Self::PASSED_PAWN.index([
                self.squares[next].advance[us.index()] as u32,
                state.board.occupied().contains(next).into(),
                ours.by_any.contains(next).into(),
                theirs.by_any.contains(next).into(),
            ]));
        }
    }
}

#[inline(always)]
fn number(kind: PieceKind) -> u32 {
    kind.index() as u32
}
