//! Tells an inventor what a game is like, from games that the engine plays against itself.
//!
//! [`Study::run`] plays and counts, and [`report`] puts the figures into words, JSON and a page.

mod activity;
mod first_moves;
mod ordinary;
mod play;
pub mod report;
mod results;
mod scores;
mod values;

use std::sync::{Mutex, PoisonError};

use crate::arena::self_play::SelfPlay;
use crate::games::{Description, Position};
use activity::Activity;
use first_moves::FirstMove;
use ordinary::{Played, Summary};
use results::Results;
use values::Values;

/// The fewest games from which a share or a mean is given.
const MIN_GAMES: u64 = 30;

/// The games from uneven armies that are played for each ordinary one.
const ODDS_GAMES_PER_GAME: u64 = 1;

/// How much a study plays. The same settings give the same figures.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The games from the start position; at least one.
    pub games: u64,
    /// Nodes a move in the shallowest search.
    pub nodes: u64,
    pub seed: u64,
}

impl Settings {
    pub fn odds_games(&self) -> u64 {
        self.games * ODDS_GAMES_PER_GAME
    }
}

/// All that was found out about one game.
pub struct Study {
    start: Position,
    settings: Settings,
    results: Results,
    activity: Activity,
    values: Values,
    first_moves: Vec<FirstMove>,
    example: Played,
}

impl Study {
    /// Plays the games from `start`, and calls `on_game` after each.
    pub fn run(start: Position, settings: Settings, players: &SelfPlay, on_game: &(dyn Fn() + Sync)) -> Self {
        let activity = Mutex::new(Activity::new(start.description()));
        let games = players.run(settings.seed, 0..settings.games, |number, player| {
            let played = ordinary::play(&start, &settings, number, player);
            activity.lock().unwrap_or_else(PoisonError::into_inner).add_game(&played.record);
            on_game();
            Summary::of(&played)
        });
        // Playing the example again is cheaper than keeping every game.
        let typical = ordinary::typical(&games);
        let example =
            players.run_one(settings.seed, typical, |player| ordinary::play(&start, &settings, typical, player));
        Self {
            results: Results::of(&games, &settings),
            activity: activity.into_inner().unwrap_or_else(PoisonError::into_inner),
            values: Values::measure(&start, &settings, players, on_game),
            first_moves: players
                .run_one(settings.seed, 0, |player| first_moves::best(&start, &settings, &games, player)),
            example,
            start,
            settings,
        }
    }

    fn game(&self) -> &Description {
        self.start.description()
    }
}
