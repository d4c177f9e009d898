//! A small quantised network, efficiently updatable (NNUE): its input features, its inference and its file.
//!
//! The feature transformer sums the weights of the active features of a [`FeatureSet`] into one [`Accumulator`] for
//! each side's [`Perspective`]. After a squared clipped ReLU, both feed one output neuron, in the output bucket that
//! the number of pieces selects.

mod features;
mod file;
mod inference;
mod network;

pub use features::{Factor, FeatureLayout, FeatureSet, Input, NO_FEATURE, Perspective, STATE_BITS};
pub use inference::{Accumulator, Update};
pub use network::{Block, EVAL_SCALE, LANES, MAX_HIDDEN_SIZE, MAX_OUTPUT_WEIGHT, Network, QA, QB};
