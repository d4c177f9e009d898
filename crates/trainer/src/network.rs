//! One game's network as a model.

use std::sync::Arc;

use khanjar_rules::Position;
use khanjar_search::cpu::Cpu;
use khanjar_search::eval::{EvalData, Evaluation};
use khanjar_search::multiversion;
use khanjar_search::nnue::{Block, Factor, FeatureLayout, FeatureSet, Network, QA, QB};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::adamw::AdamW;
use super::dataset::{Dataset, PackedSample};
use super::factoriser::Factoriser;
use super::float_network::{self, FloatNetwork, OUTPUT_WEIGHT_CLIP};
use super::model::Model;

/// The weight decay of real features, times the number of samples: the fewer they are, the less a feature may differ
/// from its virtual ones. With a few million positions this matters more than any other number.
const WEIGHT_DECAY_TIMES_SAMPLES: f32 = 1e7;
const MAX_WEIGHT_DECAY: f32 = 30.0;
/// The share of that for the features of state and threats, which are frequent and have no virtual ones.
const THREAT_WEIGHT_DECAY: f32 = 0.2;

struct Hyperparameters {
    learning_rate: f32,
    /// The weight decay of virtual features, as a share of that of real ones.
    virtual_weight_decay: f32,
}

const FROM_SCRATCH: Hyperparameters = Hyperparameters { learning_rate: 0.004, virtual_weight_decay: 0.1 };
/// A prior already knows what the virtual features would learn.
const FINE_TUNING: Hyperparameters = Hyperparameters { learning_rate: 0.0018, virtual_weight_decay: 0.6 };

/// Each output bucket has a row for each perspective, and the buckets are factorised too.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum VirtualFeature {
    Input(Factor),
    Output { perspective: usize },
}

pub struct NetworkModel {
    feature_set: FeatureSet,
    hidden_size: usize,
    /// Those of a [`FloatNetwork`].
    weights: Vec<f32>,
    /// What weight decay pulls them towards.
    prior: Vec<f32>,
    hyperparameters: Hyperparameters,
    factoriser: Factoriser,
    /// The difference of the two, factorised. These are what the optimiser updates.
    parameters: Vec<f32>,
    parameter_gradient: Vec<f32>,
    optimiser: AdamW,
}

impl NetworkModel {
    /// Goes on from `evaluation` if that is a network, and else starts afresh. A `hidden_size` beyond the network's
    /// adds neurons. Where its data are silent it keeps to `prior`, if that has the same features.
    pub fn starting_from(
        evaluation: &Evaluation,
        prior: Option<&Network>,
        start: &Position,
        hidden_size: usize,
        seed: u64,
    ) -> Self {
        let network = if let Evaluation::Network(network) = evaluation { Some(&**network) } else { None };
        let fresh = EvalData::network_layout(start.description(), most_pieces(start));
        // A network that lacks some of its game's threat features gains them.
        let threat_feature_count = fresh.threat_feature_count;
        let layout =
            network.map_or(fresh, |network| FeatureLayout { threat_feature_count, ..*network.feature_set.layout() });
        let feature_set = FeatureSet::new(layout);

        let mut weights = random_weights(&feature_set, hidden_size, seed);
        let mut prior_weights = vec![0.0; weights.len()];
        if let Some(network) = network {
            weights[feature_set.feature_count() * hidden_size..].fill(0.0);
            dequantise(network, &feature_set, hidden_size, &mut weights);
            let has_features =
                |prior: &Network| FeatureLayout { threat_feature_count, ..*prior.feature_set.layout() } == layout;
            if let Some(prior) = prior.filter(|prior| has_features(prior) && prior.hidden_size <= hidden_size) {
                dequantise(prior, &feature_set, hidden_size, &mut prior_weights);
            }
        }
        Self::new(feature_set, hidden_size, weights, prior_weights)
    }

    fn new(feature_set: FeatureSet, hidden_size: usize, weights: Vec<f32>, prior: Vec<f32>) -> Self {
        let of_input = |row| feature_set.factors(row).into_iter().map(VirtualFeature::Input).collect();
        let of_output = |row| vec![VirtualFeature::Output { perspective: row % 2 }];
        let factors =
            (0..feature_set.feature_count()).map(of_input).chain((0..2 * FeatureLayout::OUTPUT_BUCKETS).map(of_output));
        let factoriser = Factoriser::new(hidden_size, factors.chain([Vec::new()]).collect());
        let parameters =
            factoriser.factorise(&weights.iter().zip(&prior).map(|(weight, prior)| weight - prior).collect::<Vec<_>>());
        let (parameter_gradient, optimiser) = (vec![0.0; parameters.len()], AdamW::new(parameters.len()));
        let hyperparameters = if prior.iter().any(|&weight| weight != 0.0) { FINE_TUNING } else { FROM_SCRATCH };
        Self {
            feature_set,
            hidden_size,
            weights,
            prior,
            hyperparameters,
            factoriser,
            parameters,
            parameter_gradient,
            optimiser,
        }
    }

    #[inline(always)]
    fn network(&self) -> FloatNetwork<'_> {
        FloatNetwork { feature_set: &self.feature_set, hidden_size: self.hidden_size, weights: &self.weights }
    }

    #[inline(always)]
    fn update(&mut self, gradient: &[f32], learning_rate: f32, weight_decay: f32) {
        let (real, all) = (self.weights.len(), self.parameters.len());
        self.factoriser.backward(gradient, &mut self.parameter_gradient);
        self.optimiser.start_step();
        let (state, outputs) =
            (self.feature_set.first_state_feature() * self.hidden_size, self.network().output_weights_start());
        for (group, share) in [
            (0..state, 1.0),
            (state..outputs, THREAT_WEIGHT_DECAY),
            (outputs..real, 1.0),
            (real..all, self.hyperparameters.virtual_weight_decay),
        ] {
            self.optimiser.update(
                &mut self.parameters,
                &self.parameter_gradient,
                group,
                learning_rate,
                weight_decay * share,
            );
        }
        self.factoriser.coalesce(&self.parameters, &mut self.weights);
        self.weights.iter_mut().zip(&self.prior).for_each(|(weight, prior)| *weight += prior);
        self.clip_output_weights();
    }

    #[inline(always)]
    fn clip_output_weights(&mut self) {
        let outputs = self.network().output_weights_start()..self.network().output_biases_start();
        for (weight, parameter) in self.weights[outputs.clone()].iter_mut().zip(&mut self.parameters[outputs]) {
            let excess = *weight - weight.clamp(-OUTPUT_WEIGHT_CLIP, OUTPUT_WEIGHT_CLIP);
            (*weight, *parameter) = (*weight - excess, *parameter - excess);
        }
    }
}

fn random_weights(feature_set: &FeatureSet, hidden_size: usize, seed: u64) -> Vec<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut uniform = |count, bound: f32| (0..count).map(|_| rng.random_range(-bound..bound)).collect::<Vec<_>>();
    let mut weights = uniform(feature_set.feature_count() * hidden_size, 0.02);
    weights[feature_set.bias_feature() * hidden_size..][..hidden_size].fill(0.3);
    weights.extend(uniform(2 * hidden_size, 0.2).repeat(FeatureLayout::OUTPUT_BUCKETS));
    weights.resize(weights.len() + hidden_size, 0.0);
    weights
}

/// Overwrites the first neurons of `weights` with those of a network, which may lack the last features.
fn dequantise(network: &Network, feature_set: &FeatureSet, hidden_size: usize, weights: &mut [f32]) {
    let floats = |blocks: &[Block], scale: i32| -> Vec<f32> {
        blocks.iter().flat_map(|block| block.0).map(|weight| f32::from(weight) / scale as f32).collect()
    };
    let mut rows = floats(&network.feature_weights, QA);
    rows.resize(feature_set.feature_count() * network.hidden_size, 0.0);
    rows.extend(floats(&network.output_weights, QB));
    rows.extend(network.output_biases.map(|bias| bias as f32 / (QA * QB) as f32));
    for (wide, row) in weights.chunks_mut(hidden_size).zip(rows.chunks(network.hidden_size)) {
        wide[..row.len()].copy_from_slice(row);
    }
}

/// How full the board can get. The output buckets divide this, and in a game that starts empty the start would not do.
fn most_pieces(start: &Position) -> usize {
    let rules = start.variant().ruleset();
    rules.map_or_else(|| start.setup().pieces.len(), |rules| rules.most_pieces(&start.description().geometry))
}

impl Model for NetworkModel {
    fn encode(&self, position: &Position, features: &mut Vec<u16>) {
        float_network::encode(&self.feature_set, position, features);
    }

    /// That of the start with the pieces that may join it, though later positions have some more threat features.
    fn max_encoded_len(&self, start: &Position) -> usize {
        let mut features = Vec::new();
        self.encode(start, &mut features);
        let per_piece = 2 * (1 + usize::from(self.feature_set.layout().king.is_some()));
        features.len() + per_piece * (most_pieces(start) - start.setup().pieces.len())
    }

    fn weight_count(&self) -> usize {
        self.weights.len()
    }

    fn loss(&self, dataset: &Dataset, batch: &[PackedSample], gradient: Option<&mut [f32]>) -> f32 {
        self.network().loss(dataset, batch, gradient)
    }

    fn optimiser_step(&mut self, gradient: &[f32], lr_factor: f32, training_samples: usize) {
        let weight_decay = (WEIGHT_DECAY_TIMES_SAMPLES / training_samples as f32).min(MAX_WEIGHT_DECAY);
        let learning_rate = self.hyperparameters.learning_rate * lr_factor;
        multiversion!(Cpu::current(), avx512: true, || self.update(gradient, learning_rate, weight_decay));
    }

    fn quantise(&self) -> Evaluation {
        Evaluation::Network(Arc::new(Network::quantise(self.feature_set.clone(), self.hidden_size, &self.weights)))
    }
}
