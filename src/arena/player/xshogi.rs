//! The referee's side of xshogi's protocol, an early offshoot of XBoard's that GNU Shogi 1.4 speaks. Files count from
//! the right as digits, and ranks from the top as letters: `7g7f`, `8h2b+`, `P*5e`.

use std::time::Duration;

use khanjar_rules::board::{Color, Geometry, Square};
use khanjar_rules::notation::coordinates::{MoveError, Written};
use khanjar_rules::notation::{drops, fen};
use khanjar_rules::{Description, Move, MoveKind, Position};

use super::config::EngineConfig;
use super::driver::{Action, Driver, EngineOutput, MoveRequest};
use super::error::{PlayerError, excerpt};
use super::options::OfferedOptions;
use super::process::Process;
use crate::arena::time_control::SearchLimit;

/// The moves over which the engine is to spread a clock that has no period.
const HORIZON: u32 = 30;
/// The time for a move that keeps the clock out of a search to a depth.
const AMPLE_TIME: Duration = Duration::from_secs(3600);

struct XShogiDriver {
    name: String,
    /// The moves of the game that the engine has on its board.
    moves_known: usize,
}

/// Whether an engine that greets with `banner`, and answers XBoard's `protover` with `line`, speaks this protocol.
pub fn is_spoken(banner: &str, line: &str) -> bool {
    banner.starts_with("GNU Shogi") && line.starts_with("Illegal move") && line.ends_with("protover")
}

pub fn driver(name: String, config: &EngineConfig, game: &Description) -> Result<Box<dyn Driver>, PlayerError> {
    if game.name != "shogi" {
        return Err(PlayerError::Unsupported(format!("does not offer the variant {}", game.name)));
    }
    for (option, _) in &config.options {
        OfferedOptions::default().require(option)?;
    }
    Ok(Box::new(XShogiDriver { name, moves_known: 0 }))
}

impl Driver for XShogiDriver {
    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_reusable(&self) -> bool {
        false
    }

    fn start_game(&mut self, process: &mut Process, start: &Position, limit: SearchLimit) -> Result<(), PlayerError> {
        // No `easy`, which here would turn pondering on.
        let mut commands = vec!["new".to_owned(), "force".to_owned()];
        if !fen::is_start(start) {
            commands.extend(edit(start));
        }
        match limit {
            SearchLimit::Clock(_) => {}
            SearchLimit::MoveTime(time) => commands.push(level(1, time)),
            SearchLimit::Depth(depth) => commands.extend([level(1, AMPLE_TIME), format!("depth\n{depth}")]),
            SearchLimit::Nodes(_) => return Err(PlayerError::Unsupported("cannot count nodes".into())),
        }
        process.send(&commands.join("\n"));
        Ok(())
    }

    fn prepare(&mut self, process: &mut Process, request: &MoveRequest) -> Result<String, PlayerError> {
        let (record, game) = (request.record, request.record.start().description());
        let mut commands = vec!["force".to_owned()];
        commands.extend(record.moves().iter().skip(self.moves_known).map(|&mv| format_move(game, mv)));
        self.moves_known = record.moves().len();
        if let SearchLimit::Clock(_) = request.limit {
            // It has no sudden death and no increment, so each move starts a period. One of a single move would be a
            // fixed time. Until `go`, the side to move is the opponent's.
            let clock = request.clocks[record.position().side().index()];
            commands.push(level(clock.moves_to_go.unwrap_or(HORIZON).max(2), clock.remaining));
            commands.push(format!("otime {}", clock.remaining.as_millis() / 10));
        }
        process.send(&commands.join("\n"));
        Ok("go".to_owned())
    }

    fn parse_output(&mut self, position: &Position, line: &str) -> Result<EngineOutput, PlayerError> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            // A prompt may stand in front.
            [.., "...", text, _] => {
                self.moves_known += 1;
                let mv =
                    parse_move(position, &excerpt(text)).map_err(|cause| PlayerError::IllegalMove(cause.to_string()));
                Ok(EngineOutput::Action(Action::Move(mv?)))
            }
            _ if line.contains("Illegal move") => Err(PlayerError::Refusal(excerpt(line))),
            _ => Ok(EngineOutput::Nothing),
        }
    }
}

fn level(moves: u32, time: Duration) -> String {
    let seconds = time.as_secs().max(1);
    format!("level {moves} {}:{:02}", seconds / 60, seconds % 60)
}

/// The commands that lead from a new game to `position`.
fn edit(position: &Position) -> Vec<String> {
    let (game, setup) = (position.description(), position.setup());
    // Only a move changes the side to move.
    let mut commands = Vec::from_iter((setup.side == Color::Black).then(|| "7g7f".to_owned()));
    commands.extend(["edit", "#"].map(String::from));
    for (color, end) in [(Color::White, "c"), (Color::Black, ".")] {
        for &(square, piece) in setup.pieces.iter().filter(|(_, piece)| piece.color() == color) {
            let former = setup.promoted.iter().find(|&&(at, _)| at == square).and_then(|&(_, former)| former);
            let (symbol, side) = (&game.piece(former.unwrap_or(piece.kind())).symbol, former.map_or("", |_| "+"));
            commands.push(format!("{symbol}{}{side}", square_name(&game.geometry, square)));
        }
        let held = setup.hands.iter().filter(|piece| piece.color() == color);
        commands.extend(held.map(|piece| format!("{}*", game.piece(piece.kind()).symbol)));
        commands.push(end.to_owned());
    }
    commands
}

fn square_name(geometry: &Geometry, square: Square) -> String {
    let rank = char::from(b'a' + (geometry.ranks() - 1 - geometry.rank_of(square)) as u8);
    format!("{}{rank}", geometry.files() - geometry.file_of(square))
}

fn format_move(game: &Description, mv: Move) -> String {
    let name = |square| square_name(&game.geometry, square);
    match mv.kind() {
        MoveKind::DROP => drops::format(game, mv, name).replace('@', "*"),
        _ => Written::of(game, mv).format(name),
    }
}

fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let found = position.legal_moves().into_iter().find(|&mv| format_move(position.description(), mv) == text);
    found.ok_or_else(|| MoveError::Illegal { text: text.to_owned(), cause: "there is no such move".into() })
}
