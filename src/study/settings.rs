//! How much a study plays.

/// The fewest games from which a share or a mean is given.
pub const MIN_GAMES: u64 = 30;

/// The games between uneven armies that are played for each one from the start.
const ODDS_GAMES_PER_GAME: u64 = 1;

/// The same settings give the same figures.
#[derive(Clone, Copy, Debug)]
pub struct StudySettings {
    /// The games from the start position; at least one.
    pub games: u64,
    /// Nodes a move in the shallowest search.
    pub nodes: u64,
    pub seed: u64,
}

impl StudySettings {
    pub fn odds_games(&self) -> u64 {
        self.games * ODDS_GAMES_PER_GAME
    }
}
