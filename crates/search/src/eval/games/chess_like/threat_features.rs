//! The threat features: what each side has to fear from the other.

use khanjar_rules::board::{Bitboard, Color, PieceKind};
use khanjar_rules::games::State;
use khanjar_rules::games::chess_like::{ChessLike, KING, PAWN, PieceSet};

use super::tables::ChessLikeHeuristics;
use crate::eval::pawn_hash::{PawnHashTable, PawnStructure};
use crate::eval::threat_features::{ThreatFeatures, first_attacker, number};

/// The squares that one side attacks.
pub(super) struct AttackMaps<const W: usize, const K: usize> {
    pub by_kind: [Bitboard<W>; K],
    /// By any piece but the king.
    pub by_non_king: Bitboard<W>,
    pub by_any: Bitboard<W>,
    pub twice: Bitboard<W>,
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLikeHeuristics<P, W, K> {
    #[inline(always)]
    pub fn add_threat_features(
        &self,
        game: &ChessLike<P, W, K>,
        state: &State<W, K>,
        pawn_table: &mut PawnHashTable,
        [of_white, of_black]: &mut [ThreatFeatures; 2],
    ) {
        let pawns =
            [state.board.pieces(Color::White, PAWN).resized(), state.board.pieces(Color::Black, PAWN).resized()];
        let structure = &pawn_table.probe(
            pawns,
            #[inline(always)]
            || self.pawn_structure(state),
        );
        let white = self.attacks_of(game, state, Color::White, of_black);
        let black = self.attacks_of(game, state, Color::Black, of_white);
        self.add_dangers(game, state, Color::White, [&white, &black], structure, of_white);
        self.add_dangers(game, state, Color::Black, [&black, &white], structure, of_black);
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
                their_features.add(Self::MOBILITY.index([number(kind), (attacks & mobility_area).len()]));
                if attacks.intersects(king_ring | outer_ring) {
                    let (near, far) = ((attacks & king_ring).len(), (attacks & outer_ring).len());
                    their_features.add(Self::KING_ATTACK.index([number(kind), near, far]));
                }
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
        structure: &PawnStructure,
        features: &mut ThreatFeatures,
    ) {
        self.add_king_safety(game, state, us, attacks, features);
        Self::add_threats(state, us, attacks, features);
        for feature in structure.features[us.index()] {
            features.add(feature.into());
        }
        self.add_passed_pawns(state, us, structure.passed_pawns.resized(), attacks, features);
        Self::add_material(game, state, us, features);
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
        let (king_ring, origins) = (
            game.king_attacks[king],
            if P::HAS_SLIDERS { game.attack_origins(state, king) } else { Default::default() },
        );
        let flights = (king_ring & !board.of_color(us) & !theirs.by_any).len();
        features.add(Self::KING_MOBILITY.index([flights, (king_ring & theirs.by_any & !ours.by_non_king).len()]));

        let safe = !ours.by_any | (!ours.by_non_king & theirs.twice);
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| {
                let reached = theirs.by_kind[kind.index()] & !board.of_color(!us);
                // Sliders share their look-ups, and any other piece is seldom near enough to need one.
                let checks = match P::HAS_SLIDERS {
                    true => origins[kind.index()] & reached,
                    false if reached.intersects(game.pseudo_attackers[king].of(kind)) => {
                        game.piece_set.attacks(kind, king, board.occupied()) & reached
                    }
                    false => Bitboard::EMPTY,
                };
                if !checks.is_empty() {
                    features.add(Self::CHECK.index([number(kind), (checks & safe).len(), flights]));
                }
            },
        );
        for square in game.blockers_for_king(state, us) {
            let (is_pinned, is_twice) = (board.of_color(us).contains(square), theirs.twice.contains(square));
            features.add(Self::BLOCKER.index([number(board.read(square).kind()), is_pinned.into(), is_twice.into()]));
        }
    }

    #[inline(always)]
    fn add_threats(
        state: &State<W, K>,
        us: Color,
        [ours, theirs]: [&AttackMaps<W, K>; 2],
        features: &mut ThreatFeatures,
    ) {
        let board = &state.board;
        let (own, guarded) = (board.of_color(us), ours.by_kind[PAWN.index()]);
        let attacked = own & theirs.by_any & !(board.of_kind(KING) | (board.of_kind(PAWN) & guarded));
        for square in attacked {
            features.add(Self::THREAT.index([
                number(board.read(square).kind()),
                first_attacker(&theirs.by_kind, square),
                ours.by_any.contains(square).into(),
                theirs.twice.contains(square).into(),
            ]));
        }

        let (pieces, hanging) = (ChessLike::<P, W, K>::non_pawns(state) & own, attacked & !ours.by_any);
        // The first two kinds are worth about the same.
        let (mut by_cheaper, mut by_earlier) = (Bitboard::EMPTY, theirs.by_kind[PAWN.index()]);
        for kind in KING.index() + 1..K {
            let cheaper = if kind == KING.index() + 2 { theirs.by_kind[PAWN.index()] } else { by_earlier };
            by_cheaper |= board.of_kind(PieceKind::new(kind)) & cheaper;
            by_earlier |= theirs.by_kind[kind];
        }
        features.add(Self::EN_PRISE.index([
            (pieces & (hanging | by_cheaper)).len(),
            (attacked & !pieces & (hanging | theirs.twice & !ours.twice)).len(),
            (attacked & !(hanging | ours.twice | guarded)).len(),
        ]));
        let pushes = ChessLike::<P, W, K>::forward(board.pieces(!us, PAWN), !us, 1) & !board.occupied();
        let by_push = ChessLike::<P, W, K>::pawn_attacks_of(pushes & !guarded & (theirs.by_any | !ours.by_any), !us);
        features.add(Self::TARGETS.index([(pieces & by_push).len(), (pieces & !ours.by_any).len()]));
    }
}
