//! What evaluation and search know of a game beyond its rules.

use khanjar_rules::board::{Bitboard, Color};
use khanjar_rules::{Move, Rules};

use super::{PawnHashTable, Phase, ThreatFeatures, Trace, Weights};

/// A game for which there are [`Heuristics`].
pub trait Searchable: Rules + Sized {
    type Heuristics: Heuristics<Self>;
}

/// The estimates of one game, with the tables that they need. Like the rules, they are inlined into the search.
pub trait Heuristics<G: Rules>: Send + Sync + 'static {
    /// The centipawns that the engine must be behind to welcome a draw by [`Rules::immediate_outcome`]. Without it, a
    /// game in which such a draw is always near would end at the first slight setback.
    const CONTEMPT: i32 = 0;

    fn new(game: &G) -> Self;

    /// In a game with [contempt](Self::CONTEMPT), what a side that plays for a win adds to its evaluation. It falls with
    /// the material, so that side avoids trades as well as draws.
    #[inline(always)]
    fn tapered_contempt(_game: &G, _state: &G::State) -> i32 {
        0
    }

    /// The squares that the opponent attacks, as far as they can be found quickly, for move ordering.
    #[inline(always)]
    fn threats(&self, _game: &G, _state: &G::State) -> Bitboard<2> {
        Bitboard::EMPTY
    }

    /// [`Rules::gives_check`] for many quiet moves of one position.
    #[inline(always)]
    fn check_test<'a>(&'a self, game: &'a G, state: &'a G::State) -> impl Fn(Move) -> bool {
        #[inline(always)]
        |mv| game.gives_check(state, mv)
    }

    /// Whether a side that can capture must, so that a move to a [threatened](Self::threats) square forces the reply.
    #[inline(always)]
    fn forces_captures(&self, _game: &G) -> bool {
        false
    }

    /// Whether the rules tend to decide a game early, so that time saved for an ending is lost.
    fn is_short_game(&self, _game: &G) -> bool {
        false
    }

    /// False where a capture is a move like any other, as material does not count.
    fn searches_captures(&self) -> bool {
        true
    }

    /// [`Rules::forced_captures`], if they keep the side to move from standing pat.
    #[inline(always)]
    fn forced_captures(&self, game: &G, state: &G::State) -> usize {
        game.forced_captures(state)
    }

    /// A move with which `side` would win at once by a rule other than mate, if it were its turn. No margin of the
    /// evaluation allows for such a move, so the search asks before it prunes anything.
    #[inline(always)]
    fn winning_move(&self, _game: &G, _state: &G::State, _side: Color) -> Option<Move> {
        None
    }

    /// Whether a check is a gain in itself, as a capture is.
    #[inline(always)]
    fn counts_checks(_game: &G) -> bool {
        false
    }

    /// The state after a null move by a side that is not in check; none where zugzwang is likely.
    fn null_move(&self, game: &G, state: &G::State) -> Option<G::State>;

    /// Static exchange evaluation: whether a move has won `threshold` centipawns once the captures on its square are over.
    fn see_ge(&self, game: &G, weights: &Weights, state: &G::State, mv: Move, threshold: i32) -> bool;

    /// Whether an exchange wins at least its victim, less the piece that starts it.
    #[inline(always)]
    fn risks_only_the_mover(&self) -> bool {
        true
    }

    /// Counts the terms of the hand-crafted evaluation.
    fn trace(&self, game: &G, state: &G::State, trace: &mut impl Trace) -> Phase;

    /// What White and Black hold that the board does not show, as bits with the same meaning for both. They are
    /// features of networks, so a bit keeps its meaning for good.
    fn state_bits(state: &G::State) -> [u8; 2];

    /// Adds to White's and Black's threat features.
    #[inline(always)]
    fn threat_features(
        &self,
        _game: &G,
        _state: &G::State,
        _pawn_table: &mut PawnHashTable,
        _features: &mut [ThreatFeatures; 2],
    ) {
    }
}
