//! Playing the games of a study, and gathering its figures.

use std::sync::{Mutex, PoisonError};

use khanjar_rules::{Description, Position};

use super::activity::Activity;
use super::archive::Archive;
use super::first_moves::{self, FirstMove};
use super::results::Results;
use super::settings::StudySettings;
use super::start_games::{self, GameSummary, StudiedGame};
use super::values::PieceValues;
use crate::arena::self_play::SelfPlay;

/// All that was found out about one game.
pub struct Study {
    pub(super) start: Position,
    pub(super) settings: StudySettings,
    pub(super) results: Results,
    pub(super) activity: Activity,
    pub(super) values: PieceValues,
    pub(super) first_moves: Vec<FirstMove>,
    pub(super) example: StudiedGame,
}

impl Study {
    /// Studies the game of each of the `starts`, and calls `on_game` after each game played.
    pub fn run_all(
        starts: Vec<Position>,
        settings: StudySettings,
        players: &SelfPlay,
        archive: &Archive,
        on_game: &(dyn Fn() + Sync),
    ) -> Vec<Self> {
        let mut studies: Vec<_> =
            starts.into_iter().map(|start| Self::run(start, settings, players, archive, on_game)).collect();
        PieceValues::share_unit(studies.iter_mut().map(|study| &mut study.values).collect());
        studies
    }

    fn run(
        start: Position,
        settings: StudySettings,
        players: &SelfPlay,
        archive: &Archive,
        on_game: &(dyn Fn() + Sync),
    ) -> Self {
        let activity = Mutex::new(Activity::new(start.description()));
        let games = players.run(settings.seed, 0..settings.games, |number, player| {
            let game = start_games::play(&start, &settings, number, player, archive);
            activity.lock().unwrap_or_else(PoisonError::into_inner).add_game(&game.record);
            on_game();
            GameSummary::of(&game)
        });
        let activity = activity.into_inner().unwrap_or_else(PoisonError::into_inner);
        // Playing the example again is cheaper than keeping every game.
        let typical = start_games::typical(&games);
        let example = players.run_one(settings.seed, typical, |player| {
            start_games::play(&start, &settings, typical, player, &Archive::default())
        });
        let kinds = start.description().kinds().filter(|kind| activity.pieces[kind.index()].occurs);
        Self {
            results: Results::of(&games, &settings),
            values: PieceValues::measure(&start, kinds, &settings, players, archive, on_game),
            activity,
            first_moves: players
                .run_one(settings.seed, 0, |player| first_moves::best(&start, &settings, &games, player)),
            example,
            start,
            settings,
        }
    }

    pub(super) fn game(&self) -> &Description {
        self.start.description()
    }
}
