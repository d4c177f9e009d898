//! What the training loop needs of an evaluation.

use khanjar_rules::Position;
use khanjar_search::eval::Evaluation;

use super::dataset::{Dataset, PackedSample};

/// An evaluation whose parameters are floating-point numbers.
pub trait Model: Sync {
    /// Appends the sparse features of a position.
    fn encode(&self, position: &Position, features: &mut Vec<u16>);

    /// About the most that it appends in the game that has this start.
    fn max_encoded_len(&self, start: &Position) -> usize;

    fn weight_count(&self) -> usize;

    /// The forward pass, which gives the sum of the squared errors of a batch. With a `gradient` the backward pass too,
    /// which adds to it.
    fn loss(&self, dataset: &Dataset, batch: &[PackedSample], gradient: Option<&mut [f32]>) -> f32;

    /// One step of the optimiser, at `lr_factor` times the model's peak learning rate.
    fn optimiser_step(&mut self, gradient: &[f32], lr_factor: f32, training_samples: usize);

    /// The evaluation in the integers that the search uses.
    fn quantise(&self) -> Evaluation;
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub fn add_gradient(total: &mut [f32], part: &[f32]) {
    total.iter_mut().zip(part).for_each(|(total, part)| *total += part);
}
