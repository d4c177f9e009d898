//! The threat features of pawn structure and material.

use khanjar_rules::board::{Bitboard, Color};
use khanjar_rules::games::State;
use khanjar_rules::games::chess_like::{ChessLike, PAWN, PieceSet};

use super::tables::ChessLikeHeuristics;
use super::threat_features::AttackMaps;
use crate::eval::pawn_hash::PawnStructure;
use crate::eval::threat_features::{ThreatFeatures, by_square_colour};

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLikeHeuristics<P, W, K> {
    #[inline(always)]
    pub(super) fn pawn_structure(&self, state: &State<W, K>) -> PawnStructure {
        PawnStructure {
            passed_pawns: (Self::passed_pawns(state, Color::White) | Self::passed_pawns(state, Color::Black)).resized(),
            features: [self.pawn_features(state, Color::White), self.pawn_features(state, Color::Black)],
        }
    }

    #[inline(always)]
    fn pawn_features(&self, state: &State<W, K>, us: Color) -> [u16; 3] {
        let (pawns, their_pawns) = (state.board.pieces(us, PAWN), state.board.pieces(!us, PAWN));
        let weak = Self::WEAK_PAWNS.index([Self::isolated(pawns).len(), Self::doubled(pawns, us).len()]);

        let supported = pawns & ChessLike::<P, W, K>::pawn_attacks_of(pawns, us);
        let phalanx = pawns & ChessLike::<P, W, K>::beside(pawns);
        let advanced = (supported | phalanx) & self.halves[(!us).index()];
        let connected = Self::CONNECTED_PAWNS.index([supported.len(), phalanx.len() / 2, advanced.len()]);

        let unsupportable = pawns & !ChessLike::<P, W, K>::beside(pawns | Self::front_span(pawns, us));
        let blocked = ChessLike::<P, W, K>::forward(their_pawns, !us, 1);
        let stopped = blocked | ChessLike::<P, W, K>::pawn_attacks_of(blocked, !us);
        let fixed = Self::FIXED_PAWNS.index([
            (unsupportable & stopped).len(),
            (unsupportable & !Self::front_span(their_pawns, !us)).len(),
            (pawns & blocked).len(),
        ]);
        [weak as u16, connected as u16, fixed as u16]
    }

    /// Tells a side of the enemy's.
    #[inline(always)]
    pub(super) fn add_passed_pawns(
        &self,
        state: &State<W, K>,
        us: Color,
        passed_pawns: Bitboard<W>,
        [ours, theirs]: [&AttackMaps<W, K>; 2],
        features: &mut ThreatFeatures,
    ) {
        let board = &state.board;
        for passer in passed_pawns & board.of_color(!us) {
            let next = passer.shifted((!us).sign() * ChessLike::<P, W, K>::FILES);
            let steps = self.squares[next].advance[us.index()] as u32;
            features.add(Self::PASSED_PAWN.index([
                steps,
                board.occupied().contains(next).into(),
                ours.by_any.contains(next).into(),
                theirs.by_any.contains(next).into(),
            ]));

            let escort = self.squares[ChessLike::<P, W, K>::king(state, !us)].distance(self.squares[next]) as u32;
            let defender = self.squares[ChessLike::<P, W, K>::king(state, us)].distance(self.squares[next]) as u32;
            features.add(Self::PASSER_KINGS.index([steps, escort.saturating_sub(1), defender]));

            let path = Self::front_span(Bitboard::of(passer), !us);
            let connected = theirs.by_kind[PAWN.index()] | ChessLike::<P, W, K>::beside(board.pieces(!us, PAWN));
            features.add(Self::PASSER_PATH.index([
                steps,
                path.intersects(board.of_color(us)).into(),
                path.intersects(ours.by_any & !theirs.by_any).into(),
                connected.contains(passer).into(),
            ]));
        }
    }

    #[inline(always)]
    pub(super) fn add_material(
        game: &ChessLike<P, W, K>,
        state: &State<W, K>,
        us: Color,
        features: &mut ThreatFeatures,
    ) {
        let (board, pieces) = (&state.board, ChessLike::<P, W, K>::non_pawns(state));
        let (own, other) = (board.of_color(us), board.of_color(!us));
        features.add(Self::MATERIAL.index([
            board.pieces(us, PAWN).len(),
            (pieces & own).len(),
            (pieces & other).len(),
        ]));
        let mut bound = Bitboard::EMPTY;
        for &kind in P::COLOUR_BOUND {
            bound |= board.of_kind(kind);
        }
        features.add(Self::COLOUR_BOUND.index(by_square_colour(bound & own, bound & other, game.light_squares)));
    }
}
