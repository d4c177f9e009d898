//! The network in floating point: a feature transformer for two perspectives, SCReLU, and bucketed output weights.

use khanjar_rules::Position;
use khanjar_search::cpu::Cpu;
use khanjar_search::eval::each_active_feature;
use khanjar_search::multiversion;
use khanjar_search::nnue::{FeatureLayout, FeatureSet, LANES, MAX_HIDDEN_SIZE, MAX_OUTPUT_WEIGHT, QB};

use super::dataset::{Dataset, PackedSample};
use super::model::sigmoid;

/// Output weights are clipped to what survives quantisation.
pub const OUTPUT_WEIGHT_CLIP: f32 = MAX_OUTPUT_WEIGHT as f32 / QB as f32;

type Lanes = [f32; LANES];
/// Both accumulators after clipping, that of the side to move first.
type Activations = [Lanes; 2 * MAX_HIDDEN_SIZE / LANES];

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

/// Appends what [`SparseInput::decode`] reads.
pub fn encode(feature_set: &FeatureSet, position: &Position, features: &mut Vec<u16>) {
    let header = features.len();
    features.extend([0, 0]);
    features[header] = each_active_feature(feature_set, position, &mut |perspective, feature| {
        features.push(feature as u16);
        features[header + 1] += u16::from(perspective == position.side());
    }) as u16;
}

pub struct FloatNetwork<'a> {
    pub feature_set: &'a FeatureSet,
    pub hidden_size: usize,
    /// Rows: the feature weights, the output weights, and one that starts with the output biases.
    pub weights: &'a [f32],
}

impl FloatNetwork<'_> {
    /// See [`Model::loss`](super::Model::loss).
    pub fn loss(&self, dataset: &Dataset, batch: &[PackedSample], mut gradient: Option<&mut [f32]>) -> f32 {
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

    #[inline(always)]
    pub fn output_weights_start(&self) -> usize {
        self.feature_set.feature_count() * self.hidden_size
    }

    #[inline(always)]
    pub fn output_biases_start(&self) -> usize {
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
