//! Exchanges, null moves and threats.

use khanjar_rules::board::{Bitboard, Color, Square};
use khanjar_rules::games::State;
use khanjar_rules::games::chess_like::{ChessLike, KING, PAWN, PieceSet};
use khanjar_rules::{GameState, Move};

use super::tables::ChessLikeHeuristics;
use crate::eval::see::swap;
use crate::eval::{Heuristics, PawnHashTable, Phase, ROYAL_VALUE, Searchable, ThreatFeatures, Trace, Weights};

impl<P: PieceSet<W, K>, const W: usize, const K: usize> Searchable for ChessLike<P, W, K> {
    type Heuristics = ChessLikeHeuristics<P, W, K>;
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> Heuristics<ChessLike<P, W, K>>
    for ChessLikeHeuristics<P, W, K>
{
    fn new(_: &ChessLike<P, W, K>) -> Self {
        Self::with_tables()
    }

    #[inline(always)]
    fn threats(&self, game: &ChessLike<P, W, K>, state: &State<W, K>) -> Bitboard<2> {
        game.attacked_by_enemy(state, |_| Bitboard::FULL, state.board.occupied()).resized()
    }

    #[inline(always)]
    fn check_test<'a>(&'a self, game: &'a ChessLike<P, W, K>, state: &'a State<W, K>) -> impl Fn(Move) -> bool {
        let king = ChessLike::<P, W, K>::king(state, !state.side);
        let mut squares = game.attack_origins(state, king);
        squares[PAWN.index()] = game.pawn_attacks[(!state.side).index()][king];
        #[inline(always)]
        move |mv: Move| squares[mv.piece().index() % squares.len()].contains(mv.to())
    }

    #[inline(always)]
    fn null_move(&self, _: &ChessLike<P, W, K>, state: &State<W, K>) -> Option<State<W, K>> {
        let has_non_pawns = ChessLike::<P, W, K>::non_pawns(state).intersects(state.board.of_color(state.side));
        if has_non_pawns { Some(state.pass_turn()) } else { None }
    }

    #[inline(always)]
    fn see_ge(
        &self,
        game: &ChessLike<P, W, K>,
        weights: &Weights,
        state: &State<W, K>,
        mv: Move,
        threshold: i32,
    ) -> bool {
        let value = |kind| weights.value(kind);
        let gain =
            state.victim_of(mv).map_or(0, |victim| value(victim.kind())) + value(mv.piece_after()) - value(mv.piece());
        let mut occupied = state.board.occupied() ^ Bitboard::of(mv.from());
        let mut side = state.side;
        // The king is worth nothing here, which is right: a legal move never lets it be taken.
        swap(
            gain - threshold,
            value(mv.piece_after()),
            #[inline(always)]
            || {
                side = !side;
                pop_least_valuable_attacker(game, weights, state, mv.to(), side, &mut occupied)
            },
        )
    }

    #[inline(always)]
    fn trace(&self, game: &ChessLike<P, W, K>, state: &State<W, K>, trace: &mut impl Trace) -> Phase {
        self.trace_terms(game, state, trace)
    }

    /// The rights to castle.
    #[inline(always)]
    fn state_bits(state: &State<W, K>) -> [u8; 2] {
        [state.rights & 3, state.rights >> 2]
    }

    #[inline(always)]
    fn threat_features(
        &self,
        game: &ChessLike<P, W, K>,
        state: &State<W, K>,
        pawn_table: &mut PawnHashTable,
        features: &mut [ThreatFeatures; 2],
    ) {
        self.add_threat_features(game, state, pawn_table, features);
    }
}

/// Takes the cheapest piece of `side` that attacks `target` out of `occupied`, and returns its value.
#[inline(always)]
fn pop_least_valuable_attacker<P: PieceSet<W, K>, const W: usize, const K: usize>(
    game: &ChessLike<P, W, K>,
    weights: &Weights,
    state: &State<W, K>,
    target: Square,
    side: Color,
    occupied: &mut Bitboard<W>,
) -> Option<i32> {
    let available = state.board.of_color(side) & *occupied;
    let pawns = game.pawn_attacks[(!side).index()][target] & state.board.of_kind(PAWN) & available;
    let mut found = pawns.first().map(|from| (from, weights.value(PAWN)));
    P::each_non_pawn_kind(
        #[inline(always)]
        |kind| {
            let near = game.pseudo_attackers[target].of(kind) & state.board.of_kind(kind) & available;
            if found.is_none() && !near.is_empty() {
                let from = (game.piece_set.attacks(kind, target, *occupied) & near).first();
                found = from.map(|from| (from, weights.value(kind)));
            }
        },
    );
    let king = (game.king_attacks[target] & state.board.of_kind(KING) & available).first();
    let (from, value) = found.or(king.map(|from| (from, ROYAL_VALUE)))?;
    *occupied ^= Bitboard::of(from);
    Some(value)
}
