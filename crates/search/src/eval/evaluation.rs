//! The choice of an evaluation.

use std::sync::Arc;

use khanjar_rules::{Description, Variant};

use super::{EvalData, Weights};
use crate::nnue::{FeatureLayout, Network};

#[derive(Clone, Debug)]
pub enum Evaluation {
    /// The game's own terms and weights.
    HandCrafted,
    /// The same terms, with weights that were tuned on games.
    Tuned(Arc<Weights>),
    Network(Arc<Network>),
}

impl Evaluation {
    /// What a user writes in place of a file to get the hand-crafted evaluation.
    pub const HAND_CRAFTED: &str = "hand-made";

    /// What a game is played with unless the user chooses: its network, if it has one.
    pub fn of(game: &Variant) -> Self {
        EvalData::network(game).map_or(Self::HandCrafted, Self::Network)
    }

    /// Whether it has the inputs that the game's positions call for.
    pub fn fits(&self, game: &Description) -> bool {
        let Self::Network(network) = self else { return true };
        let FeatureLayout { files, ranks, kinds, threat_feature_count, .. } = *network.feature_set.layout();
        [files, ranks, kinds] == [game.geometry.files(), game.geometry.ranks(), game.pieces.len()]
            && EvalData::of(game).takes_threat_features(threat_feature_count)
    }
}
