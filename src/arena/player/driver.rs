//! What the two protocols have in common, from the side of the referee.

use std::time::Duration;

use khanjar_rules::board::Color;
use khanjar_rules::notation::fen;
use khanjar_rules::{Move, Position, Record};
use khanjar_search::eval::Score;
use khanjar_search::search::Clock;

use super::error::PlayerError;
use super::process::Process;
use crate::arena::time_control::SearchLimit;

/// How long silence may last before an engine is taken not to know a handshake.
pub const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// What an engine is told when it must move.
pub struct MoveRequest<'a> {
    pub record: &'a Record,
    pub limit: SearchLimit,
    /// White's and Black's, if the limit is a clock.
    pub clocks: [Clock; 2],
}

/// What an engine thinks of the position in which it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReportedSearch {
    pub score: Score,
    pub depth: u32,
    pub nodes: Option<u64>,
    /// The first of its line, if that can be read.
    pub best_move: Option<Move>,
}

/// What a line of a thinking engine says.
#[derive(Debug, PartialEq, Eq)]
pub enum EngineOutput {
    Nothing,
    ReportedSearch(ReportedSearch),
    Action(Action),
}

/// What an engine does with its turn.
#[derive(Debug, PartialEq, Eq)]
pub enum Action {
    Move(Move),
    Resign,
    /// It says that the game is over, in these words.
    Claim {
        winner: Option<Color>,
        text: String,
    },
}

/// One protocol, from the side of the referee, after the handshake.
pub trait Driver: Send {
    /// The name that the engine gave itself.
    fn name(&self) -> Option<&str>;

    /// Whether the process can play a second game.
    fn is_reusable(&self) -> bool;

    /// Whether the protocol can tell this engine all that decides the legal moves of a position.
    fn can_set_up(&self, _position: &Position) -> bool {
        true
    }

    fn start_game(&mut self, process: &mut Process, start: &Position, limit: SearchLimit) -> Result<(), PlayerError>;

    /// Brings the engine up to date, and returns the command that sets it thinking.
    fn prepare(&mut self, process: &mut Process, request: &MoveRequest) -> Result<String, PlayerError>;

    fn parse_output(&mut self, position: &Position, line: &str) -> Result<EngineOutput, PlayerError>;
}

/// Whether an engine has this position without being sent it. Programs agree on the start of no game but chess.
pub fn is_standard_start(position: &Position) -> bool {
    position.variant().name() == "chess" && fen::is_start(position)
}

/// The score of a win in some moves or, if they are not above zero, of a loss.
pub fn mate_score(moves: i32) -> Score {
    let plies = 2 * moves.unsigned_abs().min(500) as usize;
    if moves > 0 { Score::win_in(plies - 1) } else { Score::loss_in(plies) }
}
