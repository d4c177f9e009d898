//! The weights of a network.

use super::{FeatureLayout, FeatureSet};

/// The quantisation factors: what stands for 1 in an accumulator, and in the output weights.
pub const QA: i32 = 255;
pub const QB: i32 = 64;
/// An output weight times a clipped activation must fit 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// Centipawns for each unit of the output: the lead at which the odds of winning are e to 1.
pub const EVAL_SCALE: i32 = 280;

pub const LANES: usize = 64;
pub const MAX_HIDDEN_SIZE: usize = 256;

/// As many numbers as a whole count of vectors holds on every path.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Block(pub [i16; LANES]);

#[derive(Clone, PartialEq)]
pub struct Network {
    pub feature_set: FeatureSet,
    /// The size of the hidden layer of one perspective, a multiple of [`LANES`].
    pub hidden_size: usize,
    /// The feature transformer: `hidden_size` weights for each feature.
    pub feature_weights: Vec<Block>,
    /// For each output bucket, the weights of the perspective to move, and then of the other.
    pub output_weights: Vec<Block>,
    /// In units of `QA * QB`.
    pub output_biases: [i32; FeatureLayout::OUTPUT_BUCKETS],
}

impl Network {
    /// From rows of `hidden_size` floats: the feature weights, the output weights, and one that starts with the output biases.
    pub fn quantise(feature_set: FeatureSet, hidden_size: usize, weights: &[f32]) -> Self {
        let integers = |weights: &[f32], scale: i32, limit: i16| {
            let integer = |weight: f32| ((weight * scale as f32).round() as i16).clamp(-limit, limit);
            weights.as_chunks().0.iter().map(|lanes: &[f32; LANES]| Block(lanes.map(integer))).collect()
        };
        let (features, rest) = weights.split_at(feature_set.feature_count() * hidden_size);
        let (outputs, biases) = rest.split_at(2 * FeatureLayout::OUTPUT_BUCKETS * hidden_size);
        Self {
            feature_set,
            hidden_size,
            feature_weights: integers(features, QA, i16::MAX),
            output_weights: integers(outputs, QB, MAX_OUTPUT_WEIGHT),
            output_biases: std::array::from_fn(|bucket| (biases[bucket] * (QA * QB) as f32) as i32),
        }
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (self.feature_set.layout(), self.hidden_size).fmt(f)
    }
}
