//! Carrying a network over to another game on the same board.

use khanjar_rules::Variant;
use khanjar_rules::board::PieceKind;

use super::EvalData;
use super::games::configured::features::{KIND_FEATURES, SIDE_FEATURES, feature_count, of_kind};
use crate::nnue::{Block, FeatureLayout, FeatureSet, LANES, Network};

/// `network` with its rows in the order of `game`, each of whose kinds has its counterpart in `kinds`, or none.
///
/// A kind without one takes its rows from `fallback`, a network of `game`. That makes sense if both have come from
/// the general network, as their neurons then mean much the same. None if the two games' features are unlike.
pub fn transfer(
    network: &Network,
    game: &Variant,
    kinds: &[Option<PieceKind>],
    fallback: Option<&Network>,
) -> Option<Network> {
    let (old, wanted) = (*network.feature_set.layout(), EvalData::network_layout(game.description(), 0));
    if [old.files, old.ranks] != [wanted.files, wanted.ranks] {
        return None;
    }
    if game.ruleset().is_none() || old.threat_feature_count != feature_count(old.kinds) {
        let is_same = (0..old.kinds).map(|kind| Some(PieceKind::new(kind))).eq(kinds.iter().copied());
        let has_features = EvalData::of(game.description()).takes_threat_features(old.threat_feature_count);
        return (is_same && has_features).then(|| network.clone());
    }
    let king = kinds.iter().position(|&kind| kind.is_some() && kind == old.king).map(PieceKind::new);
    let (kinds_count, threat_feature_count) = (wanted.kinds, wanted.threat_feature_count);
    let feature_set =
        FeatureSet::new(FeatureLayout { kinds: kinds_count, king: king.or(wanted.king), threat_feature_count, ..old });
    let fallback = fallback.filter(|fallback| fallback.feature_set.feature_count() == feature_set.feature_count());

    let blocks = network.hidden_size / LANES;
    let mut feature_weights = vec![Block([0; LANES]); feature_set.feature_count() * blocks];
    let mut copy = |source: &Network, from: Vec<usize>, to: Vec<usize>| {
        let source_blocks = source.hidden_size / LANES;
        for (from, to) in from.into_iter().zip(to) {
            let row = &source.feature_weights[from * source_blocks..][..source_blocks.min(blocks)];
            feature_weights[to * blocks..][..row.len()].copy_from_slice(row);
        }
    };
    copy(network, shared_features(&network.feature_set), shared_features(&feature_set));
    for (kind, counterpart) in game.description().kinds().zip(kinds) {
        let source = counterpart.map(|counterpart| (network, counterpart)).or(fallback.map(|own| (own, kind)));
        if let Some((source, source_kind)) = source {
            copy(source, features_of(&source.feature_set, source_kind), features_of(&feature_set, kind));
        }
    }
    Some(Network { feature_set, feature_weights, output_weights: network.output_weights.clone(), ..*network })
}

/// The features that name no kind of piece.
fn shared_features(features: &FeatureSet) -> Vec<usize> {
    (features.first_state_feature()..features.first_threat_feature() + SIDE_FEATURES).collect()
}

fn features_of(features: &FeatureSet, kind: PieceKind) -> Vec<usize> {
    let threats = features.first_threat_feature() + of_kind(kind);
    features.placement_features(kind).chain(threats..threats + KIND_FEATURES).collect()
}
