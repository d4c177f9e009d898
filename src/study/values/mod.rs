//! What each piece is worth, fitted to the results of games between uneven armies.

mod ini;
mod odds;
mod regression;

use std::cmp::Reverse;

use khanjar_rules::board::PieceKind;
use khanjar_rules::{Description, Position};
use khanjar_search::eval::EvalData;
use regression::{LogisticRegression, Observation};

use super::archive::Archive;
use super::settings::StudySettings;
use crate::arena::self_play::SelfPlay;
use crate::arena::statistics::Estimate;

/// The games are played in rounds. The engine's weights even out the armies of the first, and the fit so far
/// those of the others. That steers which games are played, but only their results enter the fit.
const ROUNDS: u64 = 4;
/// About the lead that makes the log-odds of a game 1.
const CENTIPAWNS_PER_LOG_ODDS: f64 = 250.0;
/// The games get this many times the nodes of the shallowest search, which fails to win too many won endings.
const NODES_FACTOR: u64 = 2;

const MIN_ODDS_GAMES: usize = 100;
/// A piece serves as the unit only if it is this many standard errors away from being worthless.
const MIN_UNIT_Z_SCORE: f64 = 5.0;

/// A piece that could count as 1.
struct UnitCandidate {
    kind: PieceKind,
    name: String,
    count_at_start: usize,
}

pub struct PieceValues {
    pub games: usize,
    pub decisive_games: usize,
    pub nodes: u64,
    /// The piece that counts as 1: the commonest whose worth the games have shown.
    pub unit: Option<PieceKind>,
    /// The pieces that occur and are not royal.
    kinds: Vec<PieceKind>,
    unit_candidates: Vec<UnitCandidate>,
    regression: LogisticRegression,
}

impl PieceValues {
    /// Whether a game has kinds of piece to set against each other.
    pub fn apply_to(game: &Description) -> bool {
        game.pieces.len() > 1
    }

    /// Values those of the `occurring` kinds that are not royal.
    pub fn measure(
        start: &Position,
        occurring: impl Iterator<Item = PieceKind>,
        settings: &StudySettings,
        players: &SelfPlay,
        archive: &Archive,
        on_game: &(dyn Fn() + Sync),
    ) -> Self {
        let (game, nodes) = (start.description(), settings.nodes * NODES_FACTOR);
        let is_weighed = Self::apply_to(game);
        let kinds: Vec<_> = occurring.filter(|&kind| is_weighed && !game.piece(kind).royal).collect();
        let games =
            if is_weighed { play(start, &kinds, settings, nodes, players, archive, on_game) } else { Vec::new() };
        let regression = LogisticRegression::fit(&games, odds::feature_count(game));
        let unit_candidates = kinds
            .iter()
            .filter(|kind| games.len() >= MIN_ODDS_GAMES && regression.z_score(kind.index()) > MIN_UNIT_Z_SCORE)
            .map(|&kind| UnitCandidate {
                kind,
                name: game.piece(kind).name.clone(),
                count_at_start: odds::count(start, kind),
            });
        let unit_candidates: Vec<_> = unit_candidates.collect();
        let unit = unit_candidates.iter().min_by_key(|unit| Reverse(unit.count_at_start)).map(|unit| unit.kind);
        let decisive_games = games.iter().filter(|game| game.score != 0.5).count();
        Self { games: games.len(), decisive_games, nodes, unit, kinds, unit_candidates, regression }
    }

    /// Gives all these games one unit, if a piece of one name can serve in each: the commonest such.
    pub fn share_unit(all: Vec<&mut Self>) {
        let total_count = |name| -> Option<usize> {
            all.iter().map(|values| Some(values.unit_candidate(name)?.count_at_start)).sum()
        };
        let names = all.iter().flat_map(|values| &values.unit_candidates).map(|unit| unit.name.as_str());
        let shared = names.filter_map(|name| Some((name, total_count(name)?))).min_by_key(|&(_, count)| Reverse(count));
        let Some(name) = shared.map(|(name, _)| name.to_owned()) else { return };
        for values in all {
            values.unit = values.unit_candidate(&name).map(|unit| unit.kind);
        }
    }

    /// Each piece, with its value unless the games are too few.
    pub fn pieces(&self) -> impl Iterator<Item = (PieceKind, Option<Estimate>)> {
        let value = |kind: PieceKind| self.regression.ratio(kind.index(), self.unit?.index()).filter(is_informative);
        self.kinds.iter().map(move |&kind| (kind, value(kind)))
    }

    /// The pieces that have a value.
    pub fn known(&self) -> impl Iterator<Item = (PieceKind, Estimate)> {
        self.pieces().filter_map(|(kind, estimate)| Some((kind, estimate?)))
    }

    pub fn ini_lines(&self, game: &Description) -> Option<String> {
        ini::lines(game, self.known().map(|(kind, estimate)| (kind, estimate.value)))
    }

    fn unit_candidate(&self, name: &str) -> Option<&UnitCandidate> {
        self.unit_candidates.iter().find(|unit| unit.name == name)
    }
}

fn play(
    start: &Position,
    kinds: &[PieceKind],
    settings: &StudySettings,
    nodes: u64,
    players: &SelfPlay,
    archive: &Archive,
    on_game: &(dyn Fn() + Sync),
) -> Vec<Observation> {
    let game = start.description();
    let mut guess = vec![0.0; odds::feature_count(game)];
    for &kind in kinds {
        guess[kind.index()] = f64::from(EvalData::of(game).weights.value(kind)) / CENTIPAWNS_PER_LOG_ODDS;
    }
    // Numbered on from the games from the start, so that none shares its random numbers with one of those.
    let first_of = |round| settings.games + settings.odds_games() * round / ROUNDS;
    let mut games = Vec::new();
    for round in 0..ROUNDS {
        if games.len() >= MIN_ODDS_GAMES {
            guess = LogisticRegression::fit(&games, guess.len()).weights;
        }
        let played = players.run(settings.seed, first_of(round)..first_of(round + 1), |number, player| {
            let played = archive.get_or_play(start, number, nodes, || odds::play(start, kinds, &guess, nodes, player));
            on_game();
            played.map(|(record, outcome)| odds::observation(&record, outcome))
        });
        games.extend(played.into_iter().flatten());
    }
    games
}

/// Whether an interval is narrower than the value itself or, for a small value, than half the unit.
fn is_informative(estimate: &Estimate) -> bool {
    estimate.high - estimate.low < estimate.value.abs().max(0.5)
}
