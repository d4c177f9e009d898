//! A network's accumulators, updated incrementally as the search moves from one position to the next.

use khanjar_rules::board::{Color, Piece, PieceKind, Pieces, Square};
use khanjar_rules::{GameState, Position, with_rules};

use super::{EvalData, Heuristics, PawnHashTable, Searchable, ThreatFeatures};
use crate::cpu::Cpu;
use crate::nnue::{Accumulator, FeatureSet, NO_FEATURE, Network, Perspective, Update};

/// The accumulator of the position that was last evaluated in one perspective.
struct CacheEntry<P> {
    accumulator: Accumulator,
    pieces: P,
    /// The number of that evaluation, or 0 for the empty board. Entries with the same number have the same pieces.
    evaluation: u64,
}

/// It has room for the squares of any board.
struct PieceList {
    pieces: [(Square, Piece); 1 << Square::BITS],
    length: usize,
}

impl PieceList {
    const EMPTY: Self = Self { pieces: [(Square::new(0), Piece::new(Color::White, PieceKind::new(0))); _], length: 0 };

    /// Makes it the list of the `pieces` that `other` lacks.
    #[inline(always)]
    fn set_to_difference<P: Pieces>(&mut self, pieces: &P, other: &P) {
        let mut length = 0;
        pieces.each_not_in(
            other,
            #[inline(always)]
            |square, piece| {
                self.pieces[length % self.pieces.len()] = (square, piece);
                length += 1;
            },
        );
        self.length = length;
    }

    #[inline(always)]
    fn as_slice(&self) -> &[(Square, Piece)] {
        &self.pieces[..self.length]
    }
}

type Slots<S> = [Option<CacheEntry<<S as GameState>::Pieces>>; Perspective::CACHE_SLOTS];

/// An accumulator cache ("Finny table") in place of a stack. An update is the difference from the cached position,
/// which in a search is a few pieces. So it needs to know nothing of moves, and serves every game.
pub struct AccumulatorCache<'a, G: Searchable> {
    network: &'a Network,
    /// For each side, by the square of its king, so that trying a king move forces no refresh afterwards.
    cache: [Slots<G::State>; 2],
    /// For each side, the pieces that have gone and those that have come.
    changes: Box<[[PieceList; 2]; 2]>,
    pawn_table: PawnHashTable,
    evaluations: u64,
}

impl<'a, G: Searchable> AccumulatorCache<'a, G> {
    /// The network must be one of the game.
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            cache: [const { [const { None }; _] }; 2],
            changes: Box::new([const { [PieceList::EMPTY; 2] }; 2]),
            pawn_table: PawnHashTable::new(),
            evaluations: 0,
        }
    }

    /// The centipawns for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: Cpu, game: &G, heuristics: &G::Heuristics, state: &G::State) -> i32 {
        let (network, [white, black]) = (self.network, &mut self.cache);
        let mut entries = [entry(network, white, state, Color::White), entry(network, black, state, Color::Black)];
        // Unless a king has moved, one comparison serves both.
        let lists = 1 + usize::from(entries[0].evaluation != entries[1].evaluation);
        for (entry, [removed, added]) in entries.iter().zip(&mut *self.changes).take(lists) {
            removed.set_to_difference(&entry.pieces, state.pieces());
            added.set_to_difference(state.pieces(), &entry.pieces);
        }
        self.evaluations += 1;
        for entry in &mut entries {
            (entry.pieces, entry.evaluation) = (*state.pieces(), self.evaluations);
            entry.accumulator.set_state_bits(network, G::Heuristics::state_bits(state));
        }

        let mut threats = [ThreatFeatures::NONE; 2];
        add_threat_features(&network.feature_set, game, heuristics, state, &mut self.pawn_table, &mut threats);
        let ([white, black], changes) = (entries, |list: usize| self.changes[list].each_ref().map(PieceList::as_slice));
        let mut updates = [
            Update { accumulator: &mut white.accumulator, changes: changes(0), threats: threats[0].indices() },
            Update { accumulator: &mut black.accumulator, changes: changes(lists - 1), threats: threats[1].indices() },
        ];
        let pieces = state.piece_count(Color::White) + state.piece_count(Color::Black);
        network.forward(cpu, &mut updates, state.side(), pieces)
    }
}

/// The entry of a side's perspective, which starts from the empty board if it was another's.
#[inline(always)]
fn entry<'c, S: GameState>(
    network: &Network,
    cache: &'c mut Slots<S>,
    state: &S,
    color: Color,
) -> &'c mut CacheEntry<S::Pieces> {
    let perspective = perspective_of(&network.feature_set, state, color);
    let slot = &mut cache[perspective.cache_slot()];
    if slot.as_ref().is_some_and(|entry| entry.accumulator.perspective() != perspective) {
        *slot = None;
    }
    slot.get_or_insert_with(|| CacheEntry {
        accumulator: Accumulator::new(network, perspective),
        pieces: Pieces::NONE,
        evaluation: 0,
    })
}

/// Calls `visit` with every active feature of each perspective, the side to move's first. Returns the output bucket.
pub fn each_active_feature(features: &FeatureSet, position: &Position, visit: &mut dyn FnMut(Color, usize)) -> usize {
    fn of<G: Searchable>(
        features: &FeatureSet,
        game: &G,
        state: &G::State,
        visit: &mut dyn FnMut(Color, usize),
    ) -> usize {
        let mut threats = [ThreatFeatures::NONE; 2];
        add_threat_features(
            features,
            game,
            EvalData::heuristics(game),
            state,
            &mut PawnHashTable::default(),
            &mut threats,
        );
        for color in [state.side(), !state.side()] {
            let perspective = perspective_of(features, state, color);
            let mut visit = |feature| visit(color, feature);
            features.perspective_features(perspective, &mut visit);
            features.state_features(perspective, G::Heuristics::state_bits(state), &mut visit);
            state.pieces().each_not_in(&Pieces::NONE, |square, piece| {
                let of_piece = features.piece_features(perspective).of(square, piece);
                of_piece.into_iter().filter(|&feature| feature < NO_FEATURE).for_each(&mut visit);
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
fn add_threat_features<G: Searchable>(
    features: &FeatureSet,
    game: &G,
    heuristics: &G::Heuristics,
    state: &G::State,
    pawn_table: &mut PawnHashTable,
    threats: &mut [ThreatFeatures; 2],
) {
    if features.layout().threat_feature_count > 0 {
        heuristics.threat_features(game, state, pawn_table, threats);
    }
}

#[inline(always)]
fn perspective_of(features: &FeatureSet, state: &impl GameState, color: Color) -> Perspective {
    let king = match features.layout().king {
        Some(kind) => state.square_of(Piece::new(color, kind)),
        None => None,
    };
    features.perspective(color, king)
}
