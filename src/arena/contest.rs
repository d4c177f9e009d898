//! A match: its games are dealt out to threads, and written and scored as they end.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use thiserror::Error;

use super::ledger::{Ledger, LedgerError};
use super::openings::Openings;
use super::player::{Entrant, Fault, Player, Supervision};
use super::referee::{self, Conditions, Ending, Played, Seat};
use super::scoresheet::{Heading, Round};
use super::self_play::small_searcher;
use super::standings::{Mismatch, Standings};
use super::statistics::Sprt;
use crate::games::Position;
use crate::notation::pgn::UNFINISHED;
use crate::resources::STACK_SIZE;

#[derive(Debug, Error)]
pub enum ContestError {
    #[error("the engine '{command}' {fault}")]
    Engine { command: String, fault: Fault },
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
}

/// Starts an engine once to see that it can play, settles its protocol, and returns its own name or its command.
pub fn audition(
    entrant: &mut Entrant,
    start: &Position,
    conditions: Conditions,
    supervision: &Supervision,
) -> Result<String, ContestError> {
    let player = Player::start(entrant, start.variant(), supervision)
        .and_then(|mut player| player.start_game(start, conditions.limit).map(|()| player))
        .map_err(|fault| ContestError::Engine { command: entrant.command.clone(), fault })?;
    entrant.protocol = Some(player.protocol);
    Ok(player.name().unwrap_or(&entrant.command).to_owned())
}

pub struct Contest {
    pub entrants: [Entrant; 2],
    pub heading: Heading,
    pub conditions: Conditions,
    pub openings: Openings,
    /// The most games to play, those of an earlier run included.
    pub games: u64,
    pub sprt: Option<Sprt>,
    pub concurrency: usize,
    pub supervision: Supervision,
}

/// Is told the standings after each game, with the round and the story of a forfeit if there was one.
pub type Observer<'a> = &'a mut dyn FnMut(&Standings, Option<(Round, String)>);

impl Contest {
    /// Plays the games that `standings` lack, until all are played, the test is decided or the match is stopped.
    pub fn run(
        &self,
        standings: &mut Standings,
        ledger: Option<&mut Ledger>,
        observer: Observer,
    ) -> Result<(), ContestError> {
        if self.is_over(standings) {
            return Ok(());
        }
        let earlier = standings.clone();
        let rounds = (0..self.games).map(Round::of_game).filter(|&round| !earlier.has(self.heading.seed, round));
        let rounds = &Mutex::new(rounds);
        thread::scope(|scope| {
            let (sender, games) = mpsc::channel();
            let spawn = |sender: Sender<_>| {
                let builder = thread::Builder::new().stack_size(STACK_SIZE);
                builder.spawn_scoped(scope, move || self.work(&|| rounds.lock().ok()?.next(), &sender)).map(drop)
            };
            let threads = self.concurrency.min(self.games.try_into().unwrap_or(usize::MAX));
            let spawned = std::iter::repeat_n(sender, threads).try_for_each(spawn).map_err(ContestError::from);
            let collected = spawned.and_then(|()| self.collect(&games, standings, ledger, observer));
            self.supervision.stop.store(true, Ordering::Relaxed);
            collected
        })
    }

    /// Whether nothing is left to play for.
    pub fn is_over(&self, standings: &Standings) -> bool {
        self.is_decided(standings) || standings.results.count() >= self.games
    }

    fn is_decided(&self, standings: &Standings) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(standings.pairs).is_some())
    }

    fn work(&self, next_round: &dyn Fn() -> Option<Round>, finished: &Sender<(Round, Played)>) {
        let mut seats = self.entrants.each_ref().map(|entrant| Seat::new(entrant, &self.supervision));
        let mut searcher = small_searcher();
        while let Some(round) = next_round() {
            let opening = self.openings.get(round.pair, &mut searcher);
            let Some(played) = referee::play(opening, round.seat(seats.each_mut()), self.conditions) else { return };
            if finished.send((round, played)).is_err() {
                return;
            }
        }
    }

    fn collect(
        &self,
        games: &Receiver<(Round, Played)>,
        standings: &mut Standings,
        mut ledger: Option<&mut Ledger>,
        observer: Observer,
    ) -> Result<(), ContestError> {
        for (round, played) in games {
            // That the system refuses a process says nothing of how the engine plays.
            if let Ending::Forfeit(side, fault @ Fault::NoStart(_)) = &played.ending {
                let command = round.seat(self.entrants.each_ref())[side.index()].command.clone();
                return Err(ContestError::Engine { command, fault: fault.clone() });
            }
            let game = self.heading.write(round, &played);
            if let Some(ledger) = &mut ledger {
                ledger.append(&game)?;
            }
            standings.add(&game.tags, game.tags.get("Result").unwrap_or(UNFINISHED))?;
            observer(standings, self.heading.forfeit(round, &played).map(|story| (round, story)));
            if self.is_decided(standings) {
                break;
            }
        }
        Ok(())
    }
}
