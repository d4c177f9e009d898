//! The flags that limit the engines' thinking and the length of a game.

use std::time::Duration;

use clap::ArgAction::Set;
use clap::{Args, value_parser};
use khanjar_rules::Record;

use crate::arena::adjudication::{Adjudication, ScoreThreshold};
use crate::arena::referee::GameSettings;
use crate::arena::time_control::{SearchLimit, TimeControl, parse_seconds, parse_some_seconds};

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// The clock, as [MOVES/]SECONDS[+INCREMENT]
    #[arg(long, value_name = "CLOCK", default_value = "10+0.1", group = "search")]
    tc: TimeControl,
    /// Instead of a clock, a time for each move
    #[arg(long, value_name = "SECONDS", value_parser = parse_some_seconds, group = "search")]
    movetime: Option<Duration>,
    /// Instead of a clock, the nodes for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), group = "search")]
    nodes: Option<u64>,
    /// Instead of a clock, the depth of each search
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), group = "search")]
    depth: Option<u32>,
    /// By how much an engine may overstep its time
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "0")]
    margin: Duration,
    /// How long an engine may take over anything that no time limit bounds
    #[arg(long, value_name = "SECONDS", value_parser = parse_some_seconds, default_value = "60")]
    pub timeout: Duration,
    /// Give the game to a side that both engines see CP centipawns ahead, for MOVES moves each
    #[arg(long, num_args = 2, value_names = ["CP", "MOVES"], action = Set)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    adjudicate_win: Vec<u16>,
    /// From move FROM on, draw a game that both engines see within CP centipawns of level, for MOVES moves each
    #[arg(long, num_args = 3, value_names = ["CP", "MOVES", "FROM"], action = Set)]
    adjudicate_draw: Vec<u16>,
    /// Draw a game after this many moves a side
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Record::MAX_PLIES as i64 / 2), default_value = "1000")]
    max_moves: u16,
}

impl LimitArgs {
    /// That of the engines which have none of their own.
    pub fn common_limit(&self) -> SearchLimit {
        let others = self.movetime.map(SearchLimit::MoveTime).or(self.nodes.map(SearchLimit::Nodes));
        others.or(self.depth.map(SearchLimit::Depth)).unwrap_or(SearchLimit::Clock(self.tc))
    }

    pub fn game_settings(&self) -> GameSettings {
        let streak = |numbers: &[u16]| {
            let &[centipawns, moves, ..] = numbers else { return None };
            Some(ScoreThreshold { centipawns: centipawns.into(), moves: moves.max(1).into() })
        };
        let adjudication = Adjudication {
            win: streak(&self.adjudicate_win),
            draw: streak(&self.adjudicate_draw).zip(self.adjudicate_draw.last().map(|&from| from.into())),
            max_moves: self.max_moves.into(),
        };
        GameSettings { margin: self.margin, adjudication }
    }

    /// What bears on the results, in a few words each.
    pub fn settings(&self) -> impl Iterator<Item = String> {
        let rules = [("win", &self.adjudicate_win), ("draw", &self.adjudicate_draw)];
        let rules = rules.into_iter().filter(|(_, numbers)| !numbers.is_empty());
        let limits = [self.common_limit().to_string(), format!("at most {} moves", self.max_moves)];
        let spell = |name: &str, numbers: &[u16]| numbers.iter().fold(name.to_owned(), |text, n| format!("{text} {n}"));
        limits.into_iter().chain(rules.map(move |(name, numbers)| spell(name, numbers)))
    }
}
