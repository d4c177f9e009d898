//! Timing a UCI engine's perft and search from outside, so that every engine is measured alike.

use std::time::Duration;

use khanjar_rules::notation::fen;
use khanjar_rules::{Position, Variant};

use super::config::{EngineConfig, EngineProtocol};
use super::error::PlayerError;
use super::process::{Process, ProcessSettings};
use super::uci;

/// A perft that is still too quick at this depth has run out of moves.
const DEEPEST_PERFT: u32 = 20;

/// Some nodes and how long they took.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub nodes: u64,
    pub time: Duration,
}

impl Timing {
    pub fn nodes_per_second(self) -> f64 {
        self.nodes as f64 / self.time.as_secs_f64()
    }
}

/// A running UCI engine with its default options, set to one variant.
pub struct SpeedTest(Process);

impl SpeedTest {
    pub fn start(command: &str, variant: &Variant, settings: &ProcessSettings) -> Result<Self, PlayerError> {
        let config = EngineConfig {
            command: command.to_owned(),
            protocol: Some(EngineProtocol::Uci),
            options: Vec::new(),
            variant_path: None,
        };
        let mut process = Process::start(command, settings)?;
        uci::handshake(&mut process, &config, variant.description(), settings.timeout)?;
        Ok(Self(process))
    }

    /// The perft of the first depth that takes `least` or longer.
    pub fn perft(&mut self, position: &Position, least: Duration) -> Result<Timing, PlayerError> {
        let mut depth = 1;
        loop {
            let timing = self.timing(position, &format!("go perft {depth}"), "searched:", "Nodes searched:")?;
            if timing.time >= least || depth == DEEPEST_PERFT {
                return Ok(timing);
            }
            depth += 1;
        }
    }

    pub fn search(&mut self, position: &Position, time: Duration) -> Result<Timing, PlayerError> {
        self.timing(position, &format!("go movetime {}", time.as_millis().max(1)), "nodes", "bestmove")
    }

    /// Sends `go` and waits for a line that starts with `end`. The nodes are the last number seen after `label`.
    fn timing(&mut self, position: &Position, go: &str, label: &str, end: &str) -> Result<Timing, PlayerError> {
        let process = &mut self.0;
        process.send(&format!("ucinewgame\nposition fen {}", fen::format(position)));
        uci::synchronise(process)?;
        let deadline = process.default_deadline();
        process.send(go);
        let mut timing = None;
        loop {
            let line = process.receive(deadline)?;
            let words: Vec<_> = line.text.split_whitespace().collect();
            let nodes = uci::word_after(&words, label).and_then(|number| number.parse().ok());
            // A stall can leave a very short search with no node, and no ratio can be taken to that.
            timing = nodes
                .map(|nodes: u64| Timing { nodes: nodes.max(1), time: process.response_time(deadline, &line) })
                .or(timing);
            if line.text.starts_with(end) {
                return timing
                    .ok_or_else(|| PlayerError::Unsupported(format!("answers '{go}' without a count of nodes")));
            }
        }
    }
}
