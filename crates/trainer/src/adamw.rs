//! The AdamW optimiser: Adam with decoupled weight decay.

use std::ops::Range;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
/// Added to both moments, lest those of an idle weight sink into denormal numbers, which are slow.
const EPSILON: f32 = 1e-12;

pub struct AdamW {
    momentum: Vec<f32>,
    velocity: Vec<f32>,
    steps: i32,
}

impl AdamW {
    pub fn new(parameter_count: usize) -> Self {
        Self { momentum: vec![0.0; parameter_count], velocity: vec![0.0; parameter_count], steps: 0 }
    }

    pub fn start_step(&mut self) {
        self.steps = self.steps.saturating_add(1);
    }

    /// Updates one parameter `group`.
    #[inline(always)]
    pub fn update(
        &mut self,
        parameters: &mut [f32],
        gradient: &[f32],
        group: Range<usize>,
        learning_rate: f32,
        weight_decay: f32,
    ) {
        // With the bias correction of both moments.
        let step_size = learning_rate * (1.0 - BETA2.powi(self.steps)).sqrt() / (1.0 - BETA1.powi(self.steps));
        let moments = self.momentum[group.clone()].iter_mut().zip(&mut self.velocity[group.clone()]);
        let parameters = parameters[group.clone()].iter_mut().zip(&gradient[group]);
        for ((parameter, grad), (momentum, velocity)) in parameters.zip(moments) {
            *momentum = BETA1 * *momentum + (1.0 - BETA1) * grad + EPSILON;
            *velocity = BETA2 * *velocity + (1.0 - BETA2) * grad * grad + EPSILON;
            *parameter -= step_size * *momentum / velocity.sqrt() + learning_rate * weight_decay * *parameter;
        }
    }
}
