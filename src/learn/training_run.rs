//! The reinforcement-learning loop. Each generation is self-play, a fit, and a gating match against the best so far.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use khanjar_rules::board::hashing::mix;
use khanjar_search::eval::Evaluation;
use khanjar_search::nnue::Network;
use khanjar_trainer::NetworkModel;

use super::data_loader::DataLoader;
use super::datagen::DataGenerator;
use super::folder::TrainingFolder;
use super::game_file::{DataSize, GameFile};
use super::gating::{GatingMatch, GatingResult};
use super::schedule::GenerationSchedule;
use super::trainer::{EpochLoss, Trainer, TrainerSettings, TrainingError};
use crate::arena::self_play::SelfPlay;
use crate::arena::statistics::Pentanomial;
use crate::storage;
use crate::storage::{FileError, GameIdentity};

/// A gating match has at least this many pairs however little time it is given, and no more than that however much.
const GATING_PAIRS: RangeInclusive<u64> = 10..=1_000;

/// What a run is doing. Sizes are those of all the games in its folder.
pub enum TrainingEvent {
    SelfPlay(DataSize),
    /// A file of games that this generation does without.
    SkippedFile(FileError),
    Epoch(EpochLoss),
    Gating(Pentanomial),
    /// `results` are those of the new network against the best before it.
    GenerationEnd {
        size: DataSize,
        results: Pentanomial,
    },
}

pub struct TrainingRun<'a> {
    pub folder: &'a TrainingFolder,
    pub label: &'a GameIdentity,
    pub players: &'a SelfPlay,
    pub generator: DataGenerator,
    /// What a new network must beat.
    pub best: Evaluation,
    /// What the next fit starts from.
    pub latest: Evaluation,
    /// What weight decay pulls a fit towards.
    pub prior: Option<&'a Network>,
    /// Of the networks that it fits.
    pub hidden_size: usize,
    pub lambda: f32,
    pub settings: TrainerSettings,
    pub is_interrupted: &'a (dyn Fn() -> bool + Sync),
    pub report: &'a (dyn Fn(TrainingEvent) + Sync),
}

impl TrainingRun<'_> {
    /// Goes on until `time` has passed, or a little longer to finish its last generation.
    pub fn run(mut self, time: Duration) -> Result<(), TrainingError> {
        let (started, mut schedule) = (Instant::now(), GenerationSchedule::new(time));
        // Before this run's file is made, so that the folder of another game is refused untouched.
        let mut size = self.loader(&self.folder.game_files()?, None).size()?;
        let seed = self.generator.seed;
        let mut file = GameFile::open(&self.folder.game_file(seed), self.label, seed)?;
        loop {
            self.self_play(&mut file, size, &mut schedule, started)?;
            let self_play_end = started.elapsed();
            // Games of other runs may have been put into the folder meanwhile.
            let Some(fitted) = self.fit(&file)? else { return Ok(()) };
            size = fitted;
            schedule.record_fit(started.elapsed() - self_play_end, size.positions);
            self.gate(size, schedule.gating_time(self_play_end))?;
            if (self.is_interrupted)() || schedule.is_over(started.elapsed(), size.positions) {
                return Ok(());
            }
        }
    }

    /// Adds to a folder of this `size` until a fit is due.
    fn self_play(
        &self,
        file: &mut GameFile,
        size: DataSize,
        schedule: &mut GenerationSchedule,
        started: Instant,
    ) -> Result<(), FileError> {
        schedule.start_generation(started.elapsed(), size.positions);
        let (old_file_size, is_due) = (file.size(), AtomicBool::new(false));
        let should_stop = || is_due.load(Relaxed) || (self.is_interrupted)();
        file.generate(&self.generator, self.players, u64::MAX, &should_stop, &mut |file_size| {
            let size = size + (file_size - old_file_size);
            is_due.fetch_or(schedule.is_fit_due(started.elapsed(), size.positions), Relaxed);
            (self.report)(TrainingEvent::SelfPlay(size));
        })
    }

    fn loader<'a>(&'a self, files: &'a [PathBuf], open_file: Option<&'a GameFile>) -> DataLoader<'a> {
        DataLoader { open_file, ..DataLoader::new(files, self.generator.start.variant(), self.label, self.lambda) }
    }

    /// A file that is still being copied into the folder must not end the run.
    fn readable_files(&self, own: &GameFile) -> Result<Vec<PathBuf>, FileError> {
        let (mut files, loader) = (self.folder.game_files()?, self.loader(&[], Some(own)));
        files.retain(|path| {
            loader.records(path).map_err(|error| (self.report)(TrainingEvent::SkippedFile(error))).is_ok()
        });
        Ok(files)
    }

    /// Makes a new latest network, and returns the size of its data. None if it is interrupted.
    fn fit(&mut self, own: &GameFile) -> Result<Option<DataSize>, TrainingError> {
        if (self.is_interrupted)() {
            return Ok(None);
        }
        let (start, files) = (&self.generator.start, self.readable_files(own)?);
        let model = NetworkModel::starting_from(&self.latest, self.prior, start, self.hidden_size, self.settings.seed);
        let trainer = Trainer::new(model, &self.loader(&files, Some(own)), start, self.settings)?;
        let size = trainer.data_size;
        let mut report = |loss| (self.report)(TrainingEvent::Epoch(loss));
        let Some(network) = trainer.train(self.players.pool(), self.is_interrupted, &mut report) else {
            return Ok(None);
        };
        storage::save_evaluation(&self.folder.latest(), &network, start.variant(), self.label)?;
        self.latest = network;
        Ok(Some(size))
    }

    fn gate(&mut self, size: DataSize, time: Duration) -> Result<(), FileError> {
        let DataGenerator { start, seed, .. } = &self.generator;
        let gating = GatingMatch { start, candidate: &self.latest, best: &self.best, seed: mix(*seed) ^ size.games };
        let started = Instant::now();
        // To stop as soon as the candidate leads would bias the interval.
        let results = gating.run(self.players, &|results| {
            (self.report)(TrainingEvent::Gating(results));
            let is_late = started.elapsed() >= time && results.count() >= *GATING_PAIRS.start();
            is_late || results.count() >= *GATING_PAIRS.end() || (self.is_interrupted)()
        });
        if (self.is_interrupted)() {
            return Ok(());
        }
        let result = GatingResult::of(results);
        if result == GatingResult::Passed {
            storage::save_evaluation(&self.folder.best(), &self.latest, start.variant(), self.label)?;
            self.best = self.latest.clone();
        }
        // Self-play need not wait for proof, as the latest network has seen more data than any before it.
        if result != GatingResult::Failed {
            self.generator.evaluation = self.latest.clone();
        }
        (self.report)(TrainingEvent::GenerationEnd { size, results });
        Ok(())
    }
}
