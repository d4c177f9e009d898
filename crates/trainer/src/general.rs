//! The general network as a model. It learns from many games at once, each through its own [`Expansion`].

use khanjar_rules::Position;
use khanjar_search::cpu::Cpu;
use khanjar_search::eval::general::{Expansion, GeneralNetwork, ROWS, Row};
use khanjar_search::multiversion;
use khanjar_search::nnue::LANES;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::adamw::AdamW;
use super::dataset::{Dataset, PackedSample};
use super::float_network::{self, FloatNetwork, OUTPUT_WEIGHT_CLIP};

/// A weight is the sum of some dozens of parameters, so they must move more slowly than a game's own network.
const LEARNING_RATE: f32 = 0.0012;
/// Without it, what a game has to itself would take over from what games have in common.
const WEIGHT_DECAY: f32 = 1.0;
/// The weight decay of the rows that all games share, as a part of that.
const SHARED_WEIGHT_DECAY: f32 = 0.1;

pub struct GeneralModel {
    network: GeneralNetwork,
    optimiser: AdamW,
}

/// The buffers of one thread.
pub struct GeneralWorker {
    /// Of the parameters.
    gradient: Vec<Row>,
    slots: Vec<Row>,
    weights: Vec<Row>,
    weight_gradient: Vec<Row>,
}

impl Default for GeneralWorker {
    fn default() -> Self {
        Self { gradient: vec![[0.0; LANES]; ROWS], slots: Vec::new(), weights: Vec::new(), weight_gradient: Vec::new() }
    }
}

impl GeneralModel {
    pub fn starting_from(network: GeneralNetwork) -> Self {
        Self { network, optimiser: AdamW::new(ROWS * LANES) }
    }

    pub fn random(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut uniform = |bound: f32| [(); LANES].map(|()| rng.random_range(-bound..bound));
        let row = |row| if Expansion::is_shared_by_all(row) { uniform(0.01) } else { [0.0; LANES] };
        let mut parameters: Vec<_> = (0..ROWS).map(row).collect();
        parameters[Expansion::BIAS_ROW] = [0.3; LANES];
        Expansion::OUTPUT_ROWS.into_iter().for_each(|row| parameters[row] = uniform(0.2));
        Self::starting_from(GeneralNetwork { parameters })
    }

    pub fn encode(game: &Expansion, position: &Position, features: &mut Vec<u16>) {
        float_network::encode(&game.feature_set, position, features);
    }

    /// The sum of the squared errors of some samples of one game. If it `learns`, it adds to the worker's gradient.
    pub fn loss(
        &self,
        game: &Expansion,
        dataset: &Dataset,
        batch: &[PackedSample],
        worker: &mut GeneralWorker,
        learns: bool,
    ) -> f32 {
        let GeneralWorker { gradient, slots, weights, weight_gradient } = worker;
        multiversion!(Cpu::current(), || game.forward(&self.network.parameters, slots, weights));
        let (first_output, biases) = (game.feature_set.feature_count(), weights.len() - 1);
        for weight in weights[first_output..biases].as_flattened_mut() {
            *weight = weight.clamp(-OUTPUT_WEIGHT_CLIP, OUTPUT_WEIGHT_CLIP);
        }
        let network =
            FloatNetwork { feature_set: &game.feature_set, hidden_size: LANES, weights: weights.as_flattened() };
        if !learns {
            return network.loss(dataset, batch, None);
        }
        weight_gradient.clear();
        weight_gradient.resize(weights.len(), [0.0; LANES]);
        let loss = network.loss(dataset, batch, Some(weight_gradient.as_flattened_mut()));
        multiversion!(Cpu::current(), || game.backward(weight_gradient, slots, gradient));
        loss
    }

    /// One step of the optimiser on the sum of the workers' gradients, which it clears.
    pub fn optimiser_step(&mut self, workers: &mut [GeneralWorker], lr_factor: f32) {
        let Some((first, others)) = workers.split_first_mut() else { return };
        let (parameters, gradient) = (self.network.parameters.as_flattened_mut(), first.gradient.as_flattened_mut());
        self.optimiser.start_step();
        multiversion!(Cpu::current(), || {
            for other in others {
                for (total, part) in gradient.iter_mut().zip(other.gradient.as_flattened_mut()) {
                    *total += std::mem::take(part);
                }
            }
            let mut start = 0;
            for end in 1..=ROWS {
                let is_shared = Expansion::is_shared_by_all(start);
                if end == ROWS || Expansion::is_shared_by_all(end) != is_shared {
                    let decay = WEIGHT_DECAY * if is_shared { SHARED_WEIGHT_DECAY } else { 1.0 };
                    self.optimiser.update(
                        parameters,
                        gradient,
                        start * LANES..end * LANES,
                        LEARNING_RATE * lr_factor,
                        decay,
                    );
                    start = end;
                }
            }
            gradient.fill(0.0);
        });
    }

    pub fn into_network(self) -> GeneralNetwork {
        self.network
    }
}
