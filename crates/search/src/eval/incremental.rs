//! A network's accumulators, updated incrementally as the search moves from one position to the next.

use khanjar_rules::board::{Color, Piece};
use khanjar_rules::{GameState, Position, with_rules};

use super::{EvalData, Heuristics, Searchable, ThreatFeatures};
use crate::nnue::{Accumulator, FeatureSet, Network, Perspective};

/// The accumulator of the position that was last evaluated in one perspective.
struct CacheEntry<S> {
    perspective: Perspective,
    state: S,
    state_bits: [u8; 2],
    accumulator: Accumulator,
}

/// An accumulator cache ("Finny table") in place of a stack. An update is the difference from the cached position,
/// which in a search is a few pieces. So it needs to know nothing of moves, and serves every game.
pub struct AccumulatorCache<'a, G: Searchable> {
    network: &'a Network,
    /// For each side, by the square of its king, so that trying a king move forces no refresh afterwards.
    cache: [[Option<CacheEntry<G::State>>; Perspective::CACHE_SLOTS]; 2],
}

impl<'a, G: Searchable> AccumulatorCache<'a, G> {
    /// The network must be one of the game.
    pub fn new(network: &'a Network) -> Self {
        Self { network, cache: [const { [const { None }; _] }; 2] }
    }

    /// The centipawns for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, game: &G, heuristics: &G::Heuristics, state: &G::State) -> i32 {
        let (network, state_bits) = (self.network, G::Heuristics::state_bits(state));
        let mut accumulators = [&Accumulator::ZERO; 2];
        for (color, cache) in Color::BOTH.into_iter().zip(&mut self.cache) {
            let perspective = perspective_of(&network.feature_set, state, color);
            accumulators[usize::from(color != state.side())] =
                update(network, &mut cache[perspective.cache_slot()], perspective, state, state_bits);
        }
        let threats = threat_features(&network.feature_set, game, heuristics, state);
        let threats = [threats[state.side().index()].indices(), threats[(!state.side()).index()].indices()];
        network.forward(accumulators, threats, state.piece_count(Color::White) + state.piece_count(Color::Black))
    }
}

/// Calls `visit` with every active feature of each perspective, the side to move's first. Returns the output bucket.
pub fn each_active_feature(features: &FeatureSet, position: &Position, visit: &mut dyn FnMut(Color, usize)) -> usize {
    fn of<G: Searchable>(
        features: &FeatureSet,
        game: &G,
        state: &G::State,
        visit: &mut dyn FnMut(Color, usize),
    ) -> usize {
        let threats = threat_features(features, game, EvalData::heuristics(game), state);
        for color in [state.side(), !state.side()] {
            let perspective = perspective_of(features, state, color);
            let mut visit = |feature| visit(color, feature);
            features.perspective_features(perspective, &mut visit);
            features.state_features(perspective, G::Heuristics::state_bits(state), &mut visit);
            state.each_piece_not_in(None, |piece, square| {
                features.piece_features(perspective, piece, square, &mut visit)
            });
            for &threat in threats[color.index()].indices() {
                visit(features.first_threat_feature() + usize::from(threat));
            }
        }
        features.layout().output_bucket(state.piece_count(Color::White) + state.piece_count(Color::Black))
    }
    with_rules!(position, |game, state| of(features, game, state, visit))
}

#[inline(always)]
fn threat_features<G: Searchable>(
    features: &FeatureSet,
    game: &G,
    heuristics: &G::Heuristics,
    state: &G::State,
) -> [ThreatFeatures; 2] {
    let mut threats = [ThreatFeatures::NONE; 2];
    if features.layout().threat_feature_count > 0 {
        heuristics.threat_features(game, state, &mut threats);
    }
    threats
}

#[inline(always)]
fn perspective_of(features: &FeatureSet, state: &impl GameState, color: Color) -> Perspective {
    let king = match features.layout().king {
        Some(kind) => state.square_of(Piece::new(color, kind)),
        None => None,
    };
    features.perspective(color, king)
}

/// Brings a cached accumulator up to date, or refreshes it if it belongs to another perspective.
#[inline(always)]
fn update<'s, S: GameState>(
    network: &Network,
    slot: &'s mut Option<CacheEntry<S>>,
    perspective: Perspective,
    state: &S,
    bits: [u8; 2],
) -> &'s Accumulator {
    let features = &network.feature_set;
    let is_hit = slot.as_ref().is_some_and(|entry| entry.perspective == perspective);
    if !is_hit {
        *slot = None;
    }
    let CacheEntry { state: old, state_bits: old_bits, accumulator, .. } = match slot {
        Some(entry) => entry,
        None => slot.insert(CacheEntry {
            perspective,
            state: state.clone(),
            state_bits: [0; 2],
            accumulator: Accumulator::ZERO,
        }),
    };

    if is_hit {
        let mut remove = inlined(
            #[inline(always)]
            |feature| network.remove_feature(accumulator, feature),
        );
        features.state_features(perspective, [old_bits[0] & !bits[0], old_bits[1] & !bits[1]], &mut remove);
        old.each_piece_not_in(
            Some(state),
            #[inline(always)]
            |piece, square| features.piece_features(perspective, piece, square, &mut remove),
        );
    }
    let mut add = inlined(
        #[inline(always)]
        |feature| network.add_feature(accumulator, feature),
    );
    if !is_hit {
        features.perspective_features(perspective, &mut add);
    }
    features.state_features(perspective, [bits[0] & !old_bits[0], bits[1] & !old_bits[1]], &mut add);
    state.each_piece_not_in(
        is_hit.then_some(old),
        #[inline(always)]
        |piece, square| features.piece_features(perspective, piece, square, &mut add),
    );
    (*old, *old_bits) = (state.clone(), bits);
    accumulator
}

/// Rust takes an attribute on a closure only where that is an argument.
#[inline(always)]
fn inlined<F: FnMut(usize)>(visit: F) -> F {
    visit
}
