//! Logistic regression of the results of games, and intervals for the ratios of its weights.

use crate::arena::matrix::{Matrix, add_outer_product, add_scaled, diagonal, dot, invert, multiply};
use crate::arena::statistics::{Estimate, Z_95};

/// The precision of a vague prior around zero. It keeps a weight finite when the games say nothing about it.
const PRIOR_PRECISION: f64 = 0.1;
const MAX_ITERATIONS: usize = 50;
const TOLERANCE: f64 = 1e-9;

/// One game. Its positions share a result and so are not independent, but different games must be.
#[derive(Clone, Debug)]
pub struct Observation {
    pub stages: Vec<Segment>,
    /// 1 for a win, a half for a draw and 0 for a loss.
    pub score: f64,
}

/// A part of a game in which the features stay the same.
#[derive(Clone, Debug)]
pub struct Segment {
    pub features: Vec<f64>,
    /// The shares of one game add up to 1, so that a long game counts no more than a short one.
    pub share: f64,
}

/// The weights under which the log-odds of the expected score are the weighted sum of the features.
#[derive(Clone, Debug)]
pub struct LogisticRegression {
    pub weights: Vec<f64>,
    covariance: Matrix,
}

impl LogisticRegression {
    /// Fits `size` weights by Newton's method.
    pub fn fit(observations: &[Observation], size: usize) -> Self {
        let mut weights = vec![0.0; size];
        for _ in 0..MAX_ITERATIONS {
            let mut gradient: Vec<_> = weights.iter().map(|weight| -PRIOR_PRECISION * weight).collect();
            observations
                .iter()
                .for_each(|game| add_scaled(&mut gradient, &log_likelihood_gradient(game, &weights), 1.0));
            let step = multiply(&invert(fisher_information(observations, &weights)), &gradient);
            // A full step can overshoot where one side wins nearly every game.
            let length = dot(&step, &step).sqrt();
            weights.iter_mut().zip(&step).for_each(|(weight, step)| *weight += step / length.max(1.0));
            if length < TOLERANCE {
                break;
            }
        }
        Self { covariance: covariance(observations, &weights), weights }
    }

    pub fn z_score(&self, index: usize) -> f64 {
        self.weights[index] / self.standard_error(index)
    }

    fn standard_error(&self, index: usize) -> f64 {
        self.covariance[index][index].sqrt()
    }

    /// One weight in units of another, with Fieller's 95% interval, which allows for the error of both.
    /// There is none if the unit may be zero.
    pub fn ratio(&self, index: usize, unit: usize) -> Option<Estimate> {
        let moment = |i: usize, j: usize| self.weights[i] * self.weights[j] - Z_95 * Z_95 * self.covariance[i][j];
        let (a, b, c) = (moment(unit, unit), moment(index, unit), moment(index, index));
        let spread = (b * b - a * c).max(0.0).sqrt();
        let value = self.weights[index] / self.weights[unit];
        (a > 0.0).then(|| Estimate { value, low: (b - spread) / a, high: (b + spread) / a })
    }
}

fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Of one game.
fn log_likelihood_gradient(game: &Observation, weights: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; weights.len()];
    for Segment { features, share } in &game.stages {
        add_scaled(&mut sum, features, share * (game.score - sigmoid(dot(features, weights))));
    }
    sum
}

fn fisher_information(observations: &[Observation], weights: &[f64]) -> Matrix {
    let mut sum = diagonal(weights.len(), PRIOR_PRECISION);
    for Segment { features, share } in observations.iter().flat_map(|game| &game.stages) {
        let expected = sigmoid(dot(features, weights));
        add_outer_product(&mut sum, features, share * expected * (1.0 - expected));
    }
    sum
}

/// The cluster-robust sandwich estimate: how much whole games disagree about the weights. It assumes nothing about draws, nor
/// about how alike the positions of one game are.
fn covariance(observations: &[Observation], weights: &[f64]) -> Matrix {
    let inverse = invert(fisher_information(observations, weights));
    let mut sum = diagonal(weights.len(), 0.0);
    inverse.iter().for_each(|row| add_outer_product(&mut sum, row, PRIOR_PRECISION));
    for game in observations {
        add_outer_product(&mut sum, &multiply(&inverse, &log_likelihood_gradient(game, weights)), 1.0);
    }
    sum
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Each result is the mean of two tosses, so that many are draws. Each game says the same thing in four stages,
    /// which must not narrow any interval.
    fn simulate(weights: &[f64], games: usize, rng: &mut ChaCha8Rng) -> Vec<Observation> {
        let mut game = || {
            let features: Vec<_> = weights.iter().map(|_| f64::from(rng.random_range(-2..=2))).collect();
            let expected = sigmoid(dot(&features, weights));
            let wins = (0..2).filter(|_| rng.random_bool(expected)).count();
            Observation { stages: vec![Segment { features, share: 0.25 }; 4], score: wins as f64 / 2.0 }
        };
        (0..games).map(|_| game()).collect()
    }

    #[test]
    fn nineteen_intervals_in_twenty_hold_the_true_ratio() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let holds_three = |_: &usize| {
            let ratio = LogisticRegression::fit(&simulate(&[0.3, 0.9, -0.2], 300, &mut rng), 3).ratio(1, 0);
            ratio.is_none_or(|ratio| (ratio.low..ratio.high).contains(&3.0))
        };
        let held = (0..400).filter(holds_three).count();
        assert!((368..=392).contains(&held), "{held} of 400");
    }

    #[test]
    fn a_unit_that_may_be_worthless_gives_no_ratio() {
        let fit = LogisticRegression::fit(&simulate(&[0.0, 0.9], 300, &mut ChaCha8Rng::seed_from_u64(2)), 2);
        assert!(fit.ratio(1, 0).is_none() && fit.ratio(0, 1).is_some());
    }

    #[test]
    fn a_feature_that_decides_all_stays_finite_and_one_that_never_varies_stays_unknown() {
        let game = |lead, score| Observation { stages: vec![Segment { features: vec![lead, 0.0], share: 1.0 }], score };
        let fit = LogisticRegression::fit(&[game(3.0, 1.0), game(-3.0, 0.0)], 2);
        assert!((1.0..5.0).contains(&fit.weights[0]) && fit.standard_error(1) > 3.0, "{fit:?}");
    }
}
