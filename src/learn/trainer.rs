//! Fitting a model to games, by mini-batch gradient descent on the mean squared error of its sigmoid.

use std::f32::consts::PI;
use std::fmt;

use khanjar_rules::Position;
use khanjar_search::eval::Evaluation;
use khanjar_trainer::{Dataset, Model, PackedSample, add_gradient};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rayon::ThreadPool;
use rayon::prelude::*;
use thiserror::Error;

use crate::learn::data_loader::{DataLoader, Sample, Skipped};
use crate::learn::game_file::DataSize;
use crate::storage::FileError;

const BATCH_SIZE: usize = 2048;
const MIN_SAMPLES_PER_THREAD: usize = 128;
/// Keeps the first steps from throwing a good start away.
const WARMUP_STEPS: f32 = 100.0;

#[derive(Clone, Copy, Debug)]
pub struct TrainerSettings {
    pub epochs: usize,
    /// For the dataset. Older games give way to newer ones.
    pub megabytes: usize,
    pub seed: u64,
}

/// The mean squared errors after an epoch, in points of a game.
#[derive(Clone, Copy, Debug)]
pub struct EpochLoss {
    pub epoch: usize,
    pub training: f32,
    /// None if the games are too few for a validation set.
    pub validation: Option<f32>,
}

impl fmt::Display for EpochLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Epoch {}: training loss {:.6}", self.epoch, self.training)?;
        self.validation.map_or(Ok(()), |loss| write!(f, ", validation loss {loss:.6}"))
    }
}

#[derive(Debug, Error)]
pub enum TrainingError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the games hold no quiet position to learn from")]
    NoSamples,
}

pub struct Trainer<M> {
    model: M,
    settings: TrainerSettings,
    dataset: Dataset,
    training_set: Vec<PackedSample>,
    validation_set: Vec<PackedSample>,
    /// Of all the games, the skipped ones included.
    pub data_size: DataSize,
    pub skipped: Skipped,
}

impl<M: Model> Trainer<M> {
    pub fn new(
        model: M,
        loader: &DataLoader,
        start: &Position,
        settings: TrainerSettings,
    ) -> Result<Self, TrainingError> {
        let sample_bytes = model.max_encoded_len(start) * size_of::<u16>() + size_of::<PackedSample>();
        let (data_size, capacity) = (loader.size()?, settings.megabytes.saturating_mul(1 << 20) / sample_bytes);

        let (mut dataset, mut training_set, mut validation_set) = (Dataset::default(), Vec::new(), Vec::new());
        let excess = data_size.positions.saturating_sub(capacity as u64);
        let skipped = loader.load(excess, |Sample { position, target, is_validation }| {
            let sample = dataset.push(target, |features| model.encode(position, features));
            if is_validation { &mut validation_set } else { &mut training_set }.push(sample);
        })?;
        if training_set.is_empty() {
            return Err(TrainingError::NoSamples);
        }
        Ok(Self { model, settings, dataset, training_set, validation_set, data_size, skipped })
    }

    pub fn training_samples(&self) -> usize {
        self.training_set.len()
    }

    /// None if `should_stop` came true first. The same seed and number of threads give the same result.
    pub fn train(
        mut self,
        pool: &ThreadPool,
        should_stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(EpochLoss),
    ) -> Option<Evaluation> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.settings.seed);
        let threads = pool.current_num_threads().min(BATCH_SIZE / MIN_SAMPLES_PER_THREAD);
        let mut gradients = vec![vec![0.0; self.model.weight_count()]; threads];
        let samples = self.training_set.len();
        let (mut step, total_steps) = (0.0, (self.settings.epochs * samples.div_ceil(BATCH_SIZE)) as f32);
        for epoch in 1..=self.settings.epochs {
            self.training_set.shuffle(&mut rng);
            let mut loss = 0.0;
            for batch in self.training_set.chunks(BATCH_SIZE) {
                if should_stop() {
                    return None;
                }
                loss += f64::from(pool.install(|| forward_backward(&self.model, &self.dataset, batch, &mut gradients)));
                step += 1.0;
                self.model.optimiser_step(&gradients[0], lr_schedule(step, total_steps), samples);
            }
            report(EpochLoss { epoch, training: (loss / samples as f64) as f32, validation: self.validation_loss() });
        }
        Some(self.model.quantise())
    }

    fn validation_loss(&self) -> Option<f32> {
        let batches = self.validation_set.chunks(BATCH_SIZE);
        let loss: f32 = batches.map(|batch| self.model.loss(&self.dataset, batch, None)).sum();
        (!self.validation_set.is_empty()).then(|| loss / self.validation_set.len() as f32)
    }
}

/// The share of the peak learning rate: a linear warm-up, and cosine decay to a hundredth.
pub fn lr_schedule(step: f32, total_steps: f32) -> f32 {
    (step / WARMUP_STEPS).min(1.0) * (0.505 + 0.495 * (PI * step / total_steps).cos())
}

/// Shares a batch among threads, each with one of the `gradients`. Leaves their sum in the first, and returns the loss.
fn forward_backward(model: &impl Model, dataset: &Dataset, batch: &[PackedSample], gradients: &mut [Vec<f32>]) -> f32 {
    let shard_size = batch.len().div_ceil(gradients.len());
    let shard_loss = |(index, gradient): (usize, &mut Vec<f32>)| {
        gradient.fill(0.0);
        model.loss(dataset, batch.chunks(shard_size).nth(index).unwrap_or_default(), Some(gradient))
    };
    let losses: Vec<f32> = gradients.par_iter_mut().enumerate().map(shard_loss).collect();
    let (total, others) = gradients.split_at_mut(1);
    for other in others {
        add_gradient(&mut total[0], other);
    }
    losses.iter().sum()
}
