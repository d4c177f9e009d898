//! The network in floating point: a feature transformer for two perspectives, SCReLU, and bucketed output weights.

use std::sync::Arc;

use khanjar_rules::Position;
use khanjar_search::cpu::Cpu;
use khanjar_search::eval::{EvalData, Evaluation, each_active_feature};
use khanjar_search::multiversion;
use khanjar_search::nnue::{
    Block, Factor, FeatureLayout, FeatureSet, LANES, MAX_HIDDEN_SIZE, MAX_OUTPUT_WEIGHT, Network, QA, QB,
};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::adamw::AdamW;
use super::dataset::{Dataset, PackedSample};
use super::factoriser::Factoriser;
use super::model::{Model, sigmoid};

/// Output weights are clipped to what survives quantisation.
const OUTPUT_WEIGHT_CLIP: f32 = MAX_OUTPUT_WEIGHT as f32 / QB as f32;

const LEARNING_RATE: f32 = 0.004;
/// The weight decay of real features, times the number of samples: the fewer they are, the less a feature may differ
/// from its virtual ones. With a few million positions this matters more than any other number.
const WEIGHT_DECAY_TIMES_SAMPLES: f32 = 1e7;
const MAX_WEIGHT_DECAY: f32 = 30.0;
/// The weight decay of virtual features, as a share of that.
const VIRTUAL_WEIGHT_DECAY: f32 = 0.1;

type Lanes = [f32; LANES];
/// Both accumulators after clipping, that of the side to move first.
type Activations = [Lanes; 2 * MAX_HIDDEN_SIZE / LANES];

/// Each output bucket has a row for each perspective, and the buckets are factorised too.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum VirtualFeature {
    Input(Factor),
    Output { perspective: usize },
}

/// A position as the network sees it.
struct SparseInput<'a> {
    bucket: usize,
    /// The active features of the side to move, and of the other.
    perspectives: [&'a [u16]; 2],
}

impl<'a> SparseInput<'a> {
    /// From the bucket, the number of features of the first perspective, and the features of both.
    #[inline(always)]
    fn decode(encoded: &'a [u16]) -> Self {
        let (us, them) = encoded[2..].split_at(encoded[1].into());
        Self { bucket: encoded[0].into(), perspectives: [us, them] }
    }

    /// The features behind one block of the activations, and its place among the `blocks` of its accumulator.
    #[inline(always)]
    fn features_of(&self, index: usize, blocks: usize) -> (&'a [u16], usize) {
        if index < blocks { (self.perspectives[0], index) } else { (self.perspectives[1], index - blocks) }
    }
}

pub struct NetworkModel {
    feature_set: FeatureSet,
    hidden_size: usize,
    /// Coalesced rows: the feature weights, the output weights, and one row that starts with the output biases.
    weights: Vec<f32>,
    factoriser: Factoriser,
    /// The same, factorised. These are what the optimiser updates.
    parameters: Vec<f32>,
    parameter_gradient: Vec<f32>,
    optimiser: AdamW,
}

impl NetworkModel {
    /// Goes on from `evaluation` if that is a network, and else starts one of this `hidden_size`.
    pub fn starting_from(evaluation: &Evaluation, start: &Position, hidden_size: usize, seed: u64) -> Self {
        if let Evaluation::Network(network) = evaluation {
            Self::dequantise(network, start)
        } else {
            Self::random(start, hidden_size, seed)
        }
    }

    fn random(start: &Position, hidden_size: usize, seed: u64) -> Self {
        let feature_set = FeatureSet::new(EvalData::network_layout(start.description(), most_pieces(start)));
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut uniform = |count, bound: f32| (0..count).map(|_| rng.random_range(-bound..bound)).collect::<Vec<_>>();
        let mut weights = uniform(feature_set.feature_count() * hidden_size, 0.02);
        weights[feature_set.bias_feature() * hidden_size..][..hidden_size].fill(0.3);
        weights.extend(uniform(2 * hidden_size, 0.2).repeat(FeatureLayout::OUTPUT_BUCKETS));
        weights.resize(weights.len() + hidden_size, 0.0);
        Self::new(feature_set, hidden_size, weights)
    }

    /// A network that did without its game's threat features gains them.
    fn dequantise(network: &Network, start: &Position) -> Self {
        let threat_feature_count = EvalData::of(start.description()).threat_feature_count;
        let feature_set = FeatureSet::new(FeatureLayout { threat_feature_count, ..*network.feature_set.layout() });
        let floats = |blocks: &[Block], scale: i32| -> Vec<f32> {
            blocks.iter().flat_map(|block| block.0).map(|weight| f32::from(weight) / scale as f32).collect()
        };
        let mut feature_weights = floats(&network.feature_weights, QA);
        feature_weights.resize(feature_set.feature_count() * network.hidden_size, 0.0);
        let output_weights = floats(&network.output_weights, QB);
        let mut output_biases = network.output_biases.map(|bias| bias as f32 / (QA * QB) as f32).to_vec();
        output_biases.resize(network.hidden_size, 0.0);
        Self::new(feature_set, network.hidden_size, [feature_weights, output_weights, output_biases].concat())
    }

    fn new(feature_set: FeatureSet, hidden_size: usize, weights: Vec<f32>) -> Self {
        let of_input = |row| feature_set.factors(row).into_iter().map(VirtualFeature::Input).collect();
        let of_output = |row| vec![VirtualFeature::Output { perspective: row % 2 }];
        let factors =
            (0..feature_set.feature_count()).map(of_input).chain((0..2 * FeatureLayout::OUTPUT_BUCKETS).map(of_output));
        let factoriser = Factoriser::new(hidden_size, factors.chain([Vec::new()]).collect());
        let parameters = factoriser.factorise(&weights);
        let (parameter_gradient, optimiser) = (vec![0.0; parameters.len()], AdamW::new(parameters.len()));
        Self { feature_set, hidden_size, weights, factoriser, parameters, parameter_gradient, optimiser }
    }

    #[inline(always)]
    fn output_weights_start(&self) -> usize {
        self.feature_set.feature_count() * self.hidden_size
    }

    #[inline(always)]
    fn output_biases_start(&self) -> usize {
        self.output_weights_start() + 2 * FeatureLayout::OUTPUT_BUCKETS * self.hidden_size
    }

    /// The block at which the output weights of a bucket start.
    #[inline(always)]
    fn first_output_block(&self, bucket: usize) -> usize {
        (self.output_weights_start() + 2 * bucket * self.hidden_size) / LANES
    }

    /// The output, as a logit.
    #[inline(always)]
    fn forward(&self, input: &SparseInput, activations: &mut Activations) -> f32 {
        let (weights, blocks) = (self.weights.as_chunks::<LANES>().0, self.hidden_size / LANES);
        let output_weights = &weights[self.first_output_block(input.bucket)..];
        let mut products: Lanes = [0.0; LANES];
        for (index, clipped) in activations[..2 * blocks].iter_mut().enumerate() {
            let (features, block) = input.features_of(index, blocks);
            let mut accumulator: Lanes = [0.0; LANES];
            for &feature in features {
                add(&mut accumulator, &weights[usize::from(feature) * blocks + block]);
            }
            for lane in 0..LANES {
                clipped[lane] = accumulator[lane].clamp(0.0, 1.0);
                products[lane] += clipped[lane] * clipped[lane] * output_weights[index][lane];
            }
        }
        horizontal_sum(&products) + self.weights[self.output_biases_start() + input.bucket]
    }

    /// Adds the gradient of the weights, given that of the output.
    #[inline(always)]
    fn backward(&self, input: &SparseInput, activations: &Activations, output_grad: f32, gradient: &mut [f32]) {
        gradient[self.output_biases_start() + input.bucket] += output_grad;
        let (weights, gradient) = (self.weights.as_chunks::<LANES>().0, gradient.as_chunks_mut::<LANES>().0);
        let (first_output, blocks) = (self.first_output_block(input.bucket), self.hidden_size / LANES);
        for (index, clipped) in activations[..2 * blocks].iter().enumerate() {
            let (mut accumulator_grad, mut output_weight_grad): (Lanes, Lanes) = ([0.0; LANES], [0.0; LANES]);
            for lane in 0..LANES {
                let screlu_derivative = if clipped[lane] < 1.0 { 2.0 * clipped[lane] } else { 0.0 };
                accumulator_grad[lane] = output_grad * screlu_derivative * weights[first_output + index][lane];
                output_weight_grad[lane] = output_grad * clipped[lane] * clipped[lane];
            }
            add(&mut gradient[first_output + index], &output_weight_grad);
            let (features, block) = input.features_of(index, blocks);
            for &feature in features {
                add(&mut gradient[usize::from(feature) * blocks + block], &accumulator_grad);
            }
        }
    }

    #[inline(always)]
    fn update(&mut self, gradient: &[f32], learning_rate: f32, weight_decay: f32) {
        let (real, all) = (self.weights.len(), self.parameters.len());
        self.factoriser.backward(gradient, &mut self.parameter_gradient);
        self.optimiser.start_step();
        for (group, decay) in [(0..real, weight_decay), (real..all, weight_decay * VIRTUAL_WEIGHT_DECAY)] {
            self.optimiser.update(&mut self.parameters, &self.parameter_gradient, group, learning_rate, decay);
        }
        self.factoriser.coalesce(&self.parameters, &mut self.weights);
        self.clip_output_weights();
    }

    #[inline(always)]
    fn clip_output_weights(&mut self) {
        let outputs = self.output_weights_start()..self.output_biases_start();
        for (weight, parameter) in self.weights[outputs.clone()].iter_mut().zip(&mut self.parameters[outputs]) {
            let excess = *weight - weight.clamp(-OUTPUT_WEIGHT_CLIP, OUTPUT_WEIGHT_CLIP);
            (*weight, *parameter) = (*weight - excess, *parameter - excess);
        }
    }
}

/// How full the board can get. The output buckets divide this, and in a game that starts empty the start would not do.
fn most_pieces(start: &Position) -> usize {
    let (setup, squares) = (start.setup(), start.description().geometry.squares().count());
    let has_endless_supply =
        start.variant().ruleset().is_some_and(|rules| rules.config.drops.allowed && rules.config.drops.are_free);
    if has_endless_supply { squares } else { squares.min(setup.pieces.len() + setup.hands.len()) }
}

impl Model for NetworkModel {
    fn encode(&self, position: &Position, features: &mut Vec<u16>) {
        let header = features.len();
        features.extend([0, 0]);
        features[header] = each_active_feature(&self.feature_set, position, &mut |perspective, feature| {
            features.push(feature as u16);
            features[header + 1] += u16::from(perspective == position.side());
        }) as u16;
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

    fn loss(&self, dataset: &Dataset, batch: &[PackedSample], mut gradient: Option<&mut [f32]>) -> f32 {
        multiversion!(Cpu::current(), avx512: true, || {
            let (mut loss, mut activations) = (0.0, [[0.0; LANES]; _]);
            for &sample in batch {
                let input = SparseInput::decode(dataset.features(sample));
                let prediction = sigmoid(self.forward(&input, &mut activations));
                let error = prediction - sample.target;
                if let Some(gradient) = &mut gradient {
                    self.backward(&input, &activations, error * prediction * (1.0 - prediction), gradient);
                }
                loss += error * error;
            }
            loss
        })
    }

    fn optimiser_step(&mut self, gradient: &[f32], lr_factor: f32, training_samples: usize) {
        let weight_decay = (WEIGHT_DECAY_TIMES_SAMPLES / training_samples as f32).min(MAX_WEIGHT_DECAY);
        multiversion!(Cpu::current(), avx512: true, || self.update(gradient, LEARNING_RATE * lr_factor, weight_decay));
    }

    fn quantise(&self) -> Evaluation {
        let integers = |weights: &[f32], scale: i32| {
            let block = |lanes: &Lanes| Block(lanes.map(|weight| (weight * scale as f32).round() as i16));
            weights.as_chunks().0.iter().map(block).collect()
        };
        let (outputs, biases) = (self.output_weights_start(), self.output_biases_start());
        Evaluation::Network(Arc::new(Network {
            feature_set: self.feature_set.clone(),
            hidden_size: self.hidden_size,
            feature_weights: integers(&self.weights[..outputs], QA),
            output_weights: integers(&self.weights[outputs..biases], QB),
            output_biases: std::array::from_fn(|bucket| (self.weights[biases + bucket] * (QA * QB) as f32) as i32),
        }))
    }
}

#[inline(always)]
fn add(sums: &mut Lanes, more: &Lanes) {
    for lane in 0..LANES {
        sums[lane] += more[lane];
    }
}

/// Adds in a fixed order that vector code can follow.
#[inline(always)]
fn horizontal_sum(lanes: &Lanes) -> f32 {
    let mut eight = [0.0; 8];
    for part in lanes.as_chunks::<8>().0 {
        for lane in 0..8 {
            eight[lane] += part[lane];
        }
    }
    eight.iter().sum()
}
