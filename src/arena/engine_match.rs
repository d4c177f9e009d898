//! A match: its games are dealt out to threads, and written and scored as they end.

use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use khanjar_rules::Position;
use khanjar_rules::notation::pgn::UNFINISHED;
use khanjar_search::resources::STACK_SIZE;
use thiserror::Error;

use super::openings::Openings;
use super::pgn_file::{PgnFile, PgnFileError};
use super::player::{EngineConfig, Player, PlayerError, ProcessSettings};
use super::referee::{self, FinishedGame, GameSettings, PlayerSlot, Termination};
use super::scoresheet::{MatchHeader, Round};
use super::self_play::small_searcher;
use super::standings::{GameMismatch, Standings};
use super::statistics::Sprt;

#[derive(Debug, Error)]
pub enum MatchError {
    #[error("the engine '{command}' {error}")]
    Engine { command: String, error: PlayerError },
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
    #[error(transparent)]
    PgnFile(#[from] PgnFileError),
    #[error(transparent)]
    GameMismatch(#[from] GameMismatch),
}

/// Starts an engine once to see that it can play, and settles its protocol.
pub fn check_engine(
    config: &mut EngineConfig,
    start: &Position,
    game_settings: GameSettings,
    process_settings: &ProcessSettings,
) -> Result<Player, MatchError> {
    let player = Player::start(config, start.variant(), process_settings)
        .and_then(|mut player| player.start_game(start, game_settings.limit).map(|()| player))
        .map_err(|error| MatchError::Engine { command: config.command.clone(), error })?;
    config.protocol = Some(player.protocol);
    Ok(player)
}

pub struct Match {
    pub configs: [EngineConfig; 2],
    pub header: MatchHeader,
    pub game_settings: GameSettings,
    pub openings: Openings,
    /// The most games to play, those of an earlier run included.
    pub games: u64,
    pub sprt: Option<Sprt>,
    pub concurrency: usize,
    pub process_settings: ProcessSettings,
}

/// Is told the standings after each game, with the round and the details of a forfeit if there was one.
pub type ProgressCallback<'a> = &'a mut dyn FnMut(&Standings, Option<(Round, String)>);

impl Match {
    /// Plays the games that `standings` lack, until all are played, the test is decided or the match is stopped.
    pub fn run(
        &self,
        standings: &mut Standings,
        pgn_file: Option<&mut PgnFile>,
        on_progress: ProgressCallback,
    ) -> Result<(), MatchError> {
        if self.is_over(standings) {
            return Ok(());
        }
        let earlier = standings.clone();
        let rounds = (0..self.games).map(Round::of_game).filter(|&round| !earlier.has(self.header.seed, round));
        let rounds = &Mutex::new(rounds);
        thread::scope(|scope| {
            let (sender, games) = mpsc::channel();
            let spawn = |sender: Sender<_>| {
                let builder = thread::Builder::new().stack_size(STACK_SIZE);
                builder.spawn_scoped(scope, move || self.work(&|| rounds.lock().ok()?.next(), &sender)).map(drop)
            };
            let threads = self.concurrency.min(self.games.try_into().unwrap_or(usize::MAX));
            let spawned = std::iter::repeat_n(sender, threads).try_for_each(spawn).map_err(MatchError::from);
            let collected = spawned.and_then(|()| self.collect(&games, standings, pgn_file, on_progress));
            self.process_settings.stop.store(true, Ordering::Relaxed);
            collected
        })
    }

    /// Whether nothing is left to play for.
    pub fn is_over(&self, standings: &Standings) -> bool {
        self.is_decided(standings) || standings.results.count() >= self.games
    }

    fn is_decided(&self, standings: &Standings) -> bool {
        self.sprt.is_some_and(|sprt| sprt.decision(standings.pairs).is_some())
    }

    fn work(&self, next_round: &dyn Fn() -> Option<Round>, finished: &Sender<(Round, FinishedGame)>) {
        let mut slots = self.configs.each_ref().map(|config| PlayerSlot::new(config, &self.process_settings));
        let mut searcher = small_searcher();
        while let Some(round) = next_round() {
            let opening = self.openings.get(round.pair, &mut searcher);
            let Some(played) = referee::play(opening, round.by_color(slots.each_mut()), self.game_settings) else {
                return;
            };
            if finished.send((round, played)).is_err() {
                return;
            }
        }
    }

    fn collect(
        &self,
        games: &Receiver<(Round, FinishedGame)>,
        standings: &mut Standings,
        mut pgn_file: Option<&mut PgnFile>,
        on_progress: ProgressCallback,
    ) -> Result<(), MatchError> {
        for (round, played) in games {
            // That the system refuses a process says nothing of how the engine plays.
            if let Termination::Forfeit(side, error @ PlayerError::Spawn(_)) = &played.termination {
                let command = round.by_color(self.configs.each_ref())[side.index()].command.clone();
                return Err(MatchError::Engine { command, error: error.clone() });
            }
            let game = self.header.write(round, &played);
            if let Some(pgn_file) = &mut pgn_file {
                pgn_file.append(&game)?;
            }
            standings.add(&game.tags, game.tags.get("Result").unwrap_or(UNFINISHED))?;
            on_progress(standings, self.header.forfeit(round, &played).map(|details| (round, details)));
            if self.is_decided(standings) {
                break;
            }
        }
        Ok(())
    }
}
