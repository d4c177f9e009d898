//! Texel tuning: the hand-crafted evaluation as a linear model.

use std::sync::Arc;

use khanjar_rules::Position;
use khanjar_search::eval::{Evaluation, Phase, Tapered, Term, Weights, trace_position};
use khanjar_search::nnue::EVAL_SCALE;

use super::adamw::AdamW;
use super::dataset::{Dataset, PackedSample};
use super::model::{Model, sigmoid};

/// In centipawns.
const LEARNING_RATE: f32 = 1.0;

pub struct TexelModel {
    /// For each term its middlegame and its endgame weight.
    weights: Vec<f32>,
    optimiser: AdamW,
}

impl TexelModel {
    pub fn new(start: &Weights) -> Self {
        let pair = |term| [start[term].mg() as f32, start[term].eg() as f32];
        Self { weights: Term::all().flat_map(pair).collect(), optimiser: AdamW::new(2 * Term::COUNT) }
    }
}

/// A position is encoded as its phase, and then pairs of a term and its coefficient for the side to move.
impl Model for TexelModel {
    fn encode(&self, position: &Position, features: &mut Vec<u16>) {
        let ((coefficients, Phase(phase)), side) = (trace_position(position), position.side());
        features.push(phase as u16);
        let active = (0..).zip(coefficients).filter(|&(_, coefficient)| coefficient != 0);
        features.extend(active.flat_map(|(term, coefficient)| [term, (coefficient * side.sign()) as u16]));
    }

    fn max_encoded_len(&self, start: &Position) -> usize {
        2 * Term::count_for(start.description().pieces.len())
    }

    fn weight_count(&self) -> usize {
        self.weights.len()
    }

    fn loss(&self, dataset: &Dataset, batch: &[PackedSample], mut gradient: Option<&mut [f32]>) -> f32 {
        let squared_error = |&sample: &PackedSample| {
            let features = dataset.features(sample);
            let mg_share = f32::from(features[0]) / Phase::MAX as f32;
            let inputs = features[1..].as_chunks().0.iter().flat_map(|&[term, coefficient]| {
                let (index, coefficient) = (2 * usize::from(term), f32::from(coefficient as i16));
                [(index, coefficient * mg_share), (index + 1, coefficient * (1.0 - mg_share))]
            });
            let centipawns: f32 = inputs.clone().map(|(index, input)| self.weights[index] * input).sum();
            let prediction = sigmoid(centipawns / EVAL_SCALE as f32);
            let error = prediction - sample.target;
            if let Some(gradient) = &mut gradient {
                inputs.for_each(|(index, input)| gradient[index] += error * prediction * (1.0 - prediction) * input);
            }
            error * error
        };
        batch.iter().map(squared_error).sum()
    }

    fn optimiser_step(&mut self, gradient: &[f32], lr_factor: f32, _: usize) {
        self.optimiser.start_step();
        self.optimiser.update(&mut self.weights, gradient, 0..gradient.len(), LEARNING_RATE * lr_factor, 0.0);
    }

    fn quantise(&self) -> Evaluation {
        let mut weights = Weights::default();
        for (term, [mg, eg]) in Term::all().zip(self.weights.as_chunks().0) {
            weights[term] = Tapered::new(mg.round() as i32, eg.round() as i32);
        }
        Evaluation::Tuned(Arc::new(weights))
    }
}
