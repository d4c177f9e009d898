//! A match or a tournament: its games are dealt out to threads, and written and scored as they end.

use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use khanjar_rules::Position;
use khanjar_rules::notation::pgn::UNFINISHED;
use khanjar_search::resources::STACK_SIZE;
use thiserror::Error;

use super::crosstable::{Crosstable, GameMismatch};
use super::openings::Openings;
use super::player::{EngineConfig, Player, PlayerError, ProcessSettings};
use super::referee::{self, FinishedGame, GameSettings, PlayerSlot, Termination};
use super::scoresheet::{Encounter, MatchHeader, Round};
use super::self_play::small_searcher;
use super::statistics::Sprt;
use super::time_control::SearchLimit;
use crate::storage::{OutputFile, OutputFileError};

#[derive(Debug, Error)]
pub enum MatchError {
    #[error("the engine '{command}' {error}")]
    Engine { command: String, error: PlayerError },
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
    #[error(transparent)]
    PgnFile(#[from] OutputFileError),
    #[error(transparent)]
    GameMismatch(#[from] GameMismatch),
}

/// Starts an engine once to see that it can play, and settles its protocol.
pub fn check_engine(
    config: &mut EngineConfig,
    start: &Position,
    limit: SearchLimit,
    process_settings: &ProcessSettings,
) -> Result<Player, MatchError> {
    let player = Player::start(config, start.variant(), process_settings)
        .and_then(|mut player| player.start_game(start, limit).map(|()| player))
        .map_err(|error| MatchError::Engine { command: config.command.clone(), error })?;
    config.protocol = Some(player.protocol);
    Ok(player)
}

pub struct Match {
    pub configs: Vec<EngineConfig>,
    pub header: MatchHeader,
    pub game_settings: GameSettings,
    pub openings: Openings,
    /// The most games of each encounter, those of an earlier run included.
    pub games: u64,
    /// Only for two engines.
    pub sprt: Option<Sprt>,
    pub concurrency: usize,
    pub process_settings: ProcessSettings,
}

/// Is told the results after each game, with the round and the details of a forfeit if there was one.
pub type ProgressCallback<'a> = &'a mut dyn FnMut(&Crosstable, Option<(Round, String)>);

type Fixture = (Encounter, Round);

impl Match {
    /// Plays the games that `table` lacks, until all are played, the test is decided or the match is stopped.
    pub fn run(
        &self,
        table: &mut Crosstable,
        pgn_file: Option<&mut OutputFile>,
        on_progress: ProgressCallback,
    ) -> Result<(), MatchError> {
        if self.is_over(table) {
            return Ok(());
        }
        let earlier = table.matches.clone();
        let is_played = |(encounter, round): &Fixture| {
            earlier.get(encounter).is_some_and(|standings| standings.has(self.header.seed, *round))
        };
        let fixtures = &Mutex::new(self.fixtures().filter(|fixture| !is_played(fixture)));
        thread::scope(|scope| {
            let (sender, games) = mpsc::channel();
            let spawn = |sender: Sender<_>| {
                let builder = thread::Builder::new().stack_size(STACK_SIZE);
                builder.spawn_scoped(scope, move || self.work(&|| fixtures.lock().ok()?.next(), &sender)).map(drop)
            };
            let threads = self.concurrency.min(self.total_games().try_into().unwrap_or(usize::MAX));
            let spawned = std::iter::repeat_n(sender, threads).try_for_each(spawn).map_err(MatchError::from);
            let collected = spawned.and_then(|()| self.collect(&games, table, pgn_file, on_progress));
            self.process_settings.stop.store(true, Ordering::Relaxed);
            collected
        })
    }

    pub fn total_games(&self) -> u64 {
        self.games.saturating_mul(self.header.encounters.len() as u64)
    }

    /// Whether nothing is left to play for.
    pub fn is_over(&self, table: &Crosstable) -> bool {
        let is_complete = |encounter| table.matches.get(encounter).is_some_and(|it| it.results.count() >= self.games);
        self.is_decided(table) || self.header.encounters.iter().all(is_complete)
    }

    fn is_decided(&self, table: &Crosstable) -> bool {
        self.sprt.zip(table.only_match()).is_some_and(|(sprt, standings)| sprt.decision(standings.pairs).is_some())
    }

    /// Every encounter plays an opening before any plays the next, so that a tournament is fair whenever it stops.
    fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send {
        (0..self.games.div_ceil(2)).flat_map(move |pair| {
            let rounds = (2 * pair..self.games).take(2).map(Round::of_game);
            self.header
                .encounters
                .iter()
                .flat_map(move |&encounter| rounds.clone().map(move |round| (encounter, round)))
        })
    }

    fn work(&self, next: &dyn Fn() -> Option<Fixture>, finished: &Sender<(Fixture, FinishedGame)>) {
        let engines = self.configs.iter().zip(&self.header.limits);
        let mut slots: Vec<_> =
            engines.map(|(config, &limit)| PlayerSlot::new(config, limit, &self.process_settings)).collect();
        let mut searcher = small_searcher();
        while let Some((encounter, round)) = next() {
            // An idle engine would keep its hash table.
            (0..slots.len()).filter(|engine| !encounter.contains(engine)).for_each(|engine| slots[engine].release());
            let opening = self.openings.get(round.pair, &mut searcher);
            let players = slots.get_disjoint_mut(round.by_color(encounter)).expect("no engine plays itself");
            let Some(played) = referee::play(opening, players, self.game_settings) else { return };
            if finished.send(((encounter, round), played)).is_err() {
                return;
            }
        }
    }

    fn collect(
        &self,
        games: &Receiver<(Fixture, FinishedGame)>,
        table: &mut Crosstable,
        mut pgn_file: Option<&mut OutputFile>,
        on_progress: ProgressCallback,
    ) -> Result<(), MatchError> {
        for ((encounter, round), played) in games {
            // That the system refuses a process says nothing of how the engine plays.
            if let Termination::Forfeit(side, error @ PlayerError::Spawn(_)) = &played.termination {
                let command = self.configs[round.by_color(encounter)[side.index()]].command.clone();
                return Err(MatchError::Engine { command, error: error.clone() });
            }
            let game = self.header.write(encounter, round, &played);
            if let Some(pgn_file) = &mut pgn_file {
                pgn_file.append(&game.to_string())?;
            }
            table.add(&game.tags, game.tags.get("Result").unwrap_or(UNFINISHED))?;
            on_progress(table, self.header.forfeit(encounter, round, &played).map(|details| (round, details)));
            if self.is_decided(table) {
                break;
            }
        }
        Ok(())
    }
}
