//! Fitting a general network to the games of many variants.

use khanjar_rules::Position;
use khanjar_search::eval::general::{Expansion, GeneralNetwork};
use khanjar_trainer::{Dataset, GeneralModel, GeneralWorker, PackedSample};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::data_loader::{DataLoader, Sample};
use super::trainer::{EpochLoss, TrainerSettings, TrainingError, lr_schedule};
use crate::storage::FileError;

/// The samples of one variant that go through one expansion. That costs about as much as 200 of them.
const SHARD_SIZE: usize = 384;
const SHARDS_PER_BATCH: usize = 16;

/// The samples of one variant.
pub struct GameData {
    expansion: Expansion,
    dataset: Dataset,
    training_set: Vec<PackedSample>,
    validation_set: Vec<PackedSample>,
}

impl GameData {
    /// The oldest games give way to keep it to about `bytes`. The game must be a configured one.
    pub fn load(loader: &DataLoader, start: &Position, bytes: usize) -> Result<Self, FileError> {
        let rules = start.variant().ruleset().expect("the caller has refused hand-written games");
        let expansion = Expansion::new(start.description(), rules);
        let mut of_start = Vec::new();
        GeneralModel::encode(&expansion, start, &mut of_start);
        let capacity = bytes / (size_of_val(&of_start[..]) + size_of::<PackedSample>());

        let (mut dataset, mut training_set, mut validation_set) = (Dataset::default(), Vec::new(), Vec::new());
        let excess = loader.size()?.positions.saturating_sub(capacity as u64);
        loader.load(excess, |Sample { position, target, is_validation }| {
            let sample = dataset.push(target, |features| GeneralModel::encode(&expansion, position, features));
            if is_validation { &mut validation_set } else { &mut training_set }.push(sample);
        })?;
        Ok(Self { expansion, dataset, training_set, validation_set })
    }

    pub fn training_samples(&self) -> usize {
        self.training_set.len()
    }
}

type Shard<'a> = (&'a GameData, &'a [PackedSample]);

/// The same seed and number of threads give the same result.
pub fn train(
    mut model: GeneralModel,
    mut games: Vec<GameData>,
    settings: TrainerSettings,
    pool: &ThreadPool,
    report: &mut dyn FnMut(EpochLoss),
) -> Result<GeneralNetwork, TrainingError> {
    let samples: usize = games.iter().map(GameData::training_samples).sum();
    if samples == 0 {
        return Err(TrainingError::NoSamples);
    }
    let mut rng = ChaCha8Rng::seed_from_u64(settings.seed);
    let threads = pool.current_num_threads().min(SHARDS_PER_BATCH);
    let mut workers: Vec<_> = (0..threads).map(|_| GeneralWorker::default()).collect();
    let mut step = 0.0;
    for epoch in 1..=settings.epochs {
        games.iter_mut().for_each(|game| game.training_set.shuffle(&mut rng));
        let mut shards: Vec<Shard> = games
            .iter()
            .flat_map(|game| game.training_set.chunks(SHARD_SIZE).map(move |shard| (game, shard)))
            .collect();
        shards.shuffle(&mut rng);
        let total_steps = (settings.epochs * shards.len().div_ceil(SHARDS_PER_BATCH)) as f32;
        let mut loss = 0.0;
        for batch in shards.chunks(SHARDS_PER_BATCH) {
            loss += pool.install(|| loss_of(&model, batch, &mut workers, true));
            step += 1.0;
            model.optimiser_step(&mut workers, lr_schedule(step, total_steps));
        }

        let shards: Vec<Shard> = games.iter().map(|game| (game, &game.validation_set[..])).collect();
        let validation_samples: usize = shards.iter().map(|(_, shard)| shard.len()).sum();
        let validation = pool.install(|| loss_of(&model, &shards, &mut workers, false)) / validation_samples as f64;
        let validation = (validation_samples > 0).then_some(validation as f32);
        report(EpochLoss { epoch, training: (loss / samples as f64) as f32, validation });
    }
    Ok(model.into_network())
}

/// Shares the shards among the workers.
fn loss_of(model: &GeneralModel, shards: &[Shard], workers: &mut [GeneralWorker], learns: bool) -> f64 {
    let share = shards.len().div_ceil(workers.len());
    let of_worker = |(worker, shards): (&mut GeneralWorker, &[Shard])| -> f64 {
        let of_shard = |&(game, shard): &Shard| model.loss(&game.expansion, &game.dataset, shard, worker, learns);
        shards.iter().map(of_shard).map(f64::from).sum()
    };
    workers.par_iter_mut().zip(shards.par_chunks(share)).map(of_worker).collect::<Vec<_>>().iter().sum()
}
