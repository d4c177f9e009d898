//! Training from start to end: self-play, a fit, a match against the best so far, and again.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::archive::{Archive, Stock};
use super::duel::Duel;
use super::fit::{Epoch, Fit, FitError, NetworkModel, Plan};
use super::folder::Folder;
use super::lessons::Sources;
use super::practice::Practice;
use super::timetable::Timetable;
use crate::arena::self_play::SelfPlay;
use crate::arena::statistics::Pairs;
use crate::board::hashing::mix;
use crate::eval::Evaluator;
use crate::storage::{FileError, Kind, Label, LogReader};

/// A match has at least this many pairs however little time it is given, and no more than that however much.
const DUEL_PAIRS: std::ops::RangeInclusive<u64> = 10..=1_000;

/// What a course is doing.
pub enum Event {
    Playing(Stock),
    /// A file of games that this round does without.
    PassedOver(FileError),
    Fitting(Epoch),
    Duelling(Pairs),
    /// The end of a round. `results` are those of the new network against the best before it.
    Judged {
        stock: Stock,
        results: Pairs,
        is_best: bool,
    },
}

pub struct Course<'a> {
    pub folder: &'a Folder,
    pub label: &'a Label,
    pub players: &'a SelfPlay,
    /// Its evaluator is the best so far.
    pub practice: Practice,
    /// What the next fit starts from.
    pub latest: Evaluator,
    /// Of a new network.
    pub width: usize,
    pub hindsight: f32,
    pub plan: Plan,
    pub is_interrupted: &'a (dyn Fn() -> bool + Sync),
    pub report: &'a (dyn Fn(Event) + Sync),
}

impl Course<'_> {
    /// Goes on until `time` has passed, or a little longer to finish its last round.
    pub fn run(mut self, time: Duration) -> Result<(), FitError> {
        let (started, mut timetable) = (Instant::now(), Timetable::new(time));
        let mut elsewhere = self.positions_of_other_runs()?;
        loop {
            let stock = self.play(&mut timetable, started, elsewhere)?;
            let played = started.elapsed();
            let Some(positions) = self.fit()? else { return Ok(()) };
            // Games of other runs may have been put into the folder meanwhile.
            elsewhere = positions.saturating_sub(stock.positions);
            timetable.note_fit(started.elapsed() - played, positions);
            self.judge(stock, timetable.duel_time(played))?;
            if (self.is_interrupted)() || timetable.is_over(started.elapsed(), positions) {
                return Ok(());
            }
        }
    }

    fn positions_of_other_runs(&self) -> Result<u64, FitError> {
        let (own, mut others) = (self.folder.games_of(self.practice.seed), self.folder.games()?);
        others.retain(|path| *path != own);
        Ok(self.sources(&others).plies()? as u64)
    }

    /// Plays until a fit is due, and returns the stock of this run. Other runs have left positions `elsewhere`.
    ///
    /// The file is closed again afterwards, as on Windows its lock would shut the fit out.
    fn play(&self, timetable: &mut Timetable, started: Instant, elsewhere: u64) -> Result<Stock, FitError> {
        let mut archive = Archive::open(&self.folder.games_of(self.practice.seed), self.label, self.practice.seed)?;
        timetable.start_round(started.elapsed(), elsewhere + archive.stock().positions);

        let is_due = AtomicBool::new(false);
        let is_enough = || is_due.load(Relaxed) || (self.is_interrupted)();
        archive.fill(&self.practice, self.players, u64::MAX, &is_enough, &mut |stock| {
            is_due.fetch_or(timetable.is_fit_due(started.elapsed(), elsewhere + stock.positions), Relaxed);
            (self.report)(Event::Playing(stock));
        })?;
        Ok(archive.stock())
    }

    fn sources<'a>(&'a self, files: &'a [PathBuf]) -> Sources<'a> {
        Sources { files, variant: self.practice.start.variant(), label: self.label, hindsight: self.hindsight }
    }

    /// A file that is still being copied into the folder must not end the course.
    fn sound_games(&self) -> Result<Vec<PathBuf>, FileError> {
        let mut files = self.folder.games()?;
        files.retain(|path| {
            let opened = LogReader::open(path, Kind::Games, self.label).map_err(FileError::at(path));
            opened.map_err(|error| (self.report)(Event::PassedOver(error))).is_ok()
        });
        Ok(files)
    }

    /// Makes a new latest network, and returns the positions of the whole folder. None if it is interrupted.
    fn fit(&mut self) -> Result<Option<u64>, FitError> {
        if (self.is_interrupted)() {
            return Ok(None);
        }
        let (start, files) = (&self.practice.start, self.sound_games()?);
        let model = NetworkModel::after(&self.latest, start, self.width, self.plan.seed);
        let fit = Fit::prepare(model, &self.sources(&files), start, self.plan)?;
        let positions = fit.plies as u64;
        let mut report = |epoch| (self.report)(Event::Fitting(epoch));
        let Some(network) = fit.run(self.players.pool(), self.is_interrupted, &mut report) else { return Ok(None) };
        network.save(&self.folder.latest(), start.description(), self.label)?;
        self.latest = network;
        Ok(Some(positions))
    }

    /// The latest network has seen more than the best, so it takes its place unless it loses to it.
    fn judge(&mut self, stock: Stock, time: Duration) -> Result<(), FitError> {
        let Practice { start, evaluator: champion, seed, .. } = &self.practice;
        let duel = Duel { start, challenger: &self.latest, champion, seed: mix(*seed) ^ stock.games };
        let started = Instant::now();
        let results = duel.run(self.players, &|results| {
            (self.report)(Event::Duelling(results));
            let is_late = started.elapsed() >= time && results.count() >= *DUEL_PAIRS.start();
            is_late || results.count() >= *DUEL_PAIRS.end() || (self.is_interrupted)()
        });
        if (self.is_interrupted)() {
            return Ok(());
        }
        let is_best = results.score().is_some_and(|score| score.value >= 0.5);
        if is_best {
            self.latest.save(&self.folder.best(), start.description(), self.label)?;
            self.practice.evaluator = self.latest.clone();
        }
        (self.report)(Event::Judged { stock, results, is_best });
        Ok(())
    }
}
