//! The best first moves: what a long search thinks of them, and how the games that began with them ended.

use khanjar_rules::{Move, Position, Record};
use khanjar_search::eval::Score;

use super::settings::StudySettings;
use super::start_games::GameSummary;
use super::wdl::WdlCounts;
use crate::arena::self_play::SelfPlayer;

const COUNT: usize = 5;
/// The search gets this many times the nodes of a move in the shallowest games.
const NODES_FACTOR: u64 = 10_000;

pub struct FirstMove {
    pub mv: Move,
    pub score: Score,
    pub games: WdlCounts,
}

pub fn nodes(settings: &StudySettings) -> u64 {
    settings.nodes * NODES_FACTOR
}

pub fn best(
    start: &Position,
    settings: &StudySettings,
    games: &[GameSummary],
    player: &mut SelfPlayer,
) -> Vec<FirstMove> {
    let lines = player.best_lines(&Record::new(start.clone()), COUNT, nodes(settings));
    let first_moves = lines.into_iter().filter_map(|found| {
        let mv = found.best_move()?;
        let began_so = |game: &&GameSummary| game.first_player == start.side() && game.first_move == Some(mv);
        Some(FirstMove { mv, score: found.score, games: WdlCounts::of(games.iter().filter(began_so)) })
    });
    first_moves.collect()
}
