//! The evaluation data that is attached to a game.

use std::any::Any;
use std::sync::{Arc, LazyLock, OnceLock};

use khanjar_rules::board::PieceKind;
use khanjar_rules::{Description, Variant};

use super::{Heuristics, Searchable, Weights};
use crate::nnue::{FeatureLayout, Network};

/// The weights and the network of one game. It cannot be searched until these are among its attachments.
#[derive(Debug)]
pub struct EvalData {
    pub weights: Weights,
    /// How many different [`ThreatFeatures`](super::ThreatFeatures) the game has.
    pub threat_feature_count: usize,
    /// How many it had in the first release. The others follow these, so its networks still serve.
    pub former_threat_feature_count: usize,
    pub network: DefaultNetwork,
    /// These two are built when they are first needed.
    derived: OnceLock<Option<Arc<Network>>>,
    heuristics: OnceLock<Box<dyn Any + Send + Sync>>,
}

/// The network that a game comes with.
#[derive(Clone, Debug, Default)]
pub enum DefaultNetwork {
    #[default]
    None,
    /// Built into the program, and unpacked when its game is first played.
    Embedded(&'static LazyLock<Arc<Network>>),
    /// Named by a section of an INI file.
    Loaded(Arc<Network>),
    /// Made from the shipped networks when its game is first played.
    Derived(fn(&Variant) -> Option<Network>),
}

impl EvalData {
    pub fn new(weights: Weights, threat_feature_count: usize) -> Self {
        Self {
            weights,
            threat_feature_count,
            former_threat_feature_count: 0,
            network: DefaultNetwork::None,
            derived: OnceLock::new(),
            heuristics: OnceLock::new(),
        }
    }

    pub fn of(game: &Description) -> &Self {
        game.attachments.get().expect("the catalogue attaches evaluation data to every game")
    }

    pub fn with_network(&self, network: DefaultNetwork) -> Self {
        let Self { former_threat_feature_count, .. } = *self;
        Self { network, former_threat_feature_count, ..Self::new(self.weights.clone(), self.threat_feature_count) }
    }

    pub fn with_former_threat_features(self, count: usize) -> Self {
        Self { former_threat_feature_count: count, ..self }
    }

    /// Whether a network with so many threat features numbers them as the game does.
    pub fn takes_threat_features(&self, count: usize) -> bool {
        [0, self.former_threat_feature_count, self.threat_feature_count].contains(&count)
    }

    /// The network that a game comes with, if any.
    pub fn network(game: &Variant) -> Option<Arc<Network>> {
        let data = Self::of(game.description());
        match &data.network {
            DefaultNetwork::None => None,
            DefaultNetwork::Embedded(network) => Some(Arc::clone(network)),
            DefaultNetwork::Loaded(network) => Some(Arc::clone(network)),
            DefaultNetwork::Derived(derive) => data.derived.get_or_init(|| derive(game).map(Arc::new)).clone(),
        }
    }

    pub fn heuristics<G: Searchable>(game: &G) -> &G::Heuristics {
        let heuristics = Self::of(game.description()).heuristics.get_or_init(|| Box::new(G::Heuristics::new(game)));
        heuristics.downcast_ref().expect("evaluation data belongs to one game")
    }

    /// The inputs of a new network, for a game that starts with so many pieces.
    pub fn network_layout(game: &Description, starting_pieces: usize) -> FeatureLayout {
        let (data, royals) = (Self::of(game), game.kinds().filter(|&kind| game.piece(kind).royal));
        FeatureLayout {
            files: game.geometry.files(),
            ranks: game.geometry.ranks(),
            kinds: game.pieces.len(),
            king: royals.max_by_key(|&kind| data.weights.value(kind)),
            king_radius: FeatureLayout::KING_RADIUS,
            starting_pieces,
            threat_feature_count: data.threat_feature_count,
        }
    }

    /// The pawn or its like: the least valuable kind of piece that is not royal.
    pub fn pawn(game: &Description) -> PieceKind {
        let pawn = game.kinds().min_by_key(|&kind| (game.piece(kind).royal, Self::of(game).weights.value(kind)));
        pawn.unwrap_or(PieceKind::new(0))
    }
}
