//! Fitting an evaluation to games, by gradient descent.

mod adam;
mod network;
mod sharing;
mod shelf;
mod weights;

use std::f32::consts::PI;
use std::fmt;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::ThreadPool;
use rayon::prelude::*;
use thiserror::Error;

use super::lessons::{Lesson, Sources};
use crate::eval::Evaluator;
use crate::games::Position;
use crate::storage::FileError;
pub use network::NetworkModel;
use shelf::{Sample, Shelf};
pub use weights::WeightsModel;

/// The samples behind one step.
const BATCH: usize = 2048;
/// The steps over which the pace rises from nothing, so that a good start is not thrown away.
const WARM_UP: f32 = 100.0;

/// An evaluation whose weights are real numbers.
pub trait Model: Sync {
    /// Appends what the model needs to know of a position.
    fn describe(&self, position: &Position, words: &mut Vec<u16>);

    /// About the most that it appends in the game that has this start.
    fn most_words(&self, start: &Position) -> usize;

    /// How many numbers a gradient has.
    fn gradient_size(&self) -> usize;

    /// The sum of the squared errors of some samples. Adds its slope to a `gradient`.
    fn measure(&self, shelf: &Shelf, samples: &[Sample], gradient: Option<&mut [f32]>) -> f32;

    /// Takes one step downhill, at a `pace` of at most 1, in a fit to so many `samples`.
    fn descend(&mut self, gradient: &[f32], pace: f32, samples: usize);

    fn finish(&self) -> Evaluator;
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Passes over the positions.
    pub epochs: usize,
    /// For the positions. Older games give way to newer ones.
    pub megabytes: usize,
    pub seed: u64,
}

/// Where a fit stands after a pass. Errors are root mean squares, in points of a game.
#[derive(Clone, Copy, Debug)]
pub struct Epoch {
    pub number: usize,
    pub error: f32,
    /// None if the games are too few for any to be held out.
    pub held_out_error: Option<f32>,
}

impl fmt::Display for Epoch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pass {}: error {:.5}", self.number, self.error)?;
        self.held_out_error.map_or(Ok(()), |error| write!(f, ", and {error:.5} on games held out"))
    }
}

#[derive(Debug, Error)]
pub enum FitError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the games hold no calm position to learn from")]
    NoPositions,
}

/// The positions of a fit, and the model that learns from them.
pub struct Fit<M> {
    model: M,
    plan: Plan,
    shelf: Shelf,
    training: Vec<Sample>,
    held_out: Vec<Sample>,
    /// The plies of all the games, and of those that did not fit into the memory.
    pub plies: usize,
    pub left_out: usize,
}

impl<M: Model> Fit<M> {
    pub fn prepare(model: M, sources: &Sources, start: &Position, plan: Plan) -> Result<Self, FitError> {
        let bytes_each = model.most_words(start) * size_of::<u16>() + size_of::<Sample>();
        let (plies, room) = (sources.plies()?, plan.megabytes.saturating_mul(1 << 20) / bytes_each);

        let (mut shelf, mut training, mut held_out) = (Shelf::default(), Vec::new(), Vec::new());
        let left_out = sources.teach(plies.saturating_sub(room), |Lesson { position, target, is_held_out }| {
            let sample = shelf.add(target, |words| model.describe(position, words));
            if is_held_out { &mut held_out } else { &mut training }.push(sample);
        })?;
        if training.is_empty() {
            return Err(FitError::NoPositions);
        }
        Ok(Self { model, plan, shelf, training, held_out, plies, left_out })
    }

    pub fn positions(&self) -> usize {
        self.training.len()
    }

    /// None if `is_stopped` came true first. The same seed and number of threads give the same result.
    pub fn run(
        mut self,
        pool: &ThreadPool,
        is_stopped: &dyn Fn() -> bool,
        report: &mut dyn FnMut(Epoch),
    ) -> Option<Evaluator> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.plan.seed);
        let mut gradients = vec![vec![0.0; self.model.gradient_size()]; pool.current_num_threads().min(BATCH / 128)];
        let (mut step, steps) = (0.0, (self.plan.epochs * self.training.len().div_ceil(BATCH)) as f32);
        for number in 1..=self.plan.epochs {
            self.training.shuffle(&mut rng);
            let mut squares = 0.0;
            for batch in self.training.chunks(BATCH) {
                if is_stopped() {
                    return None;
                }
                squares += f64::from(pool.install(|| gradient_of(&self.model, &self.shelf, batch, &mut gradients)));
                step += 1.0;
                let pace = (step / WARM_UP).min(1.0) * (0.505 + 0.495 * (PI * step / steps).cos());
                self.model.descend(&gradients[0], pace, self.training.len());
            }
            let error = (squares / self.training.len() as f64).sqrt() as f32;
            report(Epoch { number, error, held_out_error: self.held_out_error() });
        }
        Some(self.model.finish())
    }

    fn held_out_error(&self) -> Option<f32> {
        let squares: f32 = self.held_out.chunks(BATCH).map(|batch| self.model.measure(&self.shelf, batch, None)).sum();
        (!self.held_out.is_empty()).then(|| (squares / self.held_out.len() as f32).sqrt())
    }
}

/// Leaves the gradient of a batch in the first of `gradients`, and returns the sum of its squared errors.
fn gradient_of(model: &impl Model, shelf: &Shelf, batch: &[Sample], gradients: &mut [Vec<f32>]) -> f32 {
    let share = batch.len().div_ceil(gradients.len());
    let measure = |(index, gradient): (usize, &mut Vec<f32>)| {
        gradient.fill(0.0);
        model.measure(shelf, batch.chunks(share).nth(index).unwrap_or_default(), Some(gradient))
    };
    let squares: Vec<f32> = gradients.par_iter_mut().enumerate().map(measure).collect();
    let (total, others) = gradients.split_at_mut(1);
    for other in others {
        total[0].iter_mut().zip(&*other).for_each(|(total, part)| *total += part);
    }
    squares.iter().sum()
}
