//! The ways in which an engine fails.

use std::time::Duration;

use khanjar_rules::Reason;
use thiserror::Error;

use crate::arena::printable::printable;

/// Why an engine gave no answer that counts. The text fits after the engine's name.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum PlayerError {
    #[error("cannot be started: {0}")]
    Spawn(String),
    #[error("crashed ({status}){}", after(last_line))]
    Crash { status: String, last_line: String },
    #[error("did not answer within {:.3} s{}", timeout.as_secs_f64(), after(last_line))]
    Hang { timeout: Duration, last_line: String },
    #[error("took {:.4} s and had {:.4} s", spent.as_secs_f64(), allowed.as_secs_f64())]
    TimeForfeit { spent: Duration, allowed: Duration },
    #[error("made an illegal move: {0}")]
    IllegalMove(String),
    #[error("refused a legal move or position: {0}")]
    Refusal(String),
    #[error("claimed a result that the rules do not give: {0}")]
    FalseClaim(String),
    /// It cannot do what the match asks.
    #[error("{0}")]
    Unsupported(String),
    /// The match was stopped, which is nobody's fault.
    #[error("was interrupted")]
    Interrupted,
}

impl PlayerError {
    /// The heading under which such losses are counted.
    pub fn reason(&self) -> Reason {
        Reason(match self {
            Self::Spawn(_) | Self::Crash { .. } | Self::Unsupported(_) | Self::Interrupted => "crash",
            Self::Hang { .. } => "hang",
            Self::TimeForfeit { .. } => "loss on time",
            Self::IllegalMove(_) => "illegal move",
            Self::Refusal(_) => "legal move refused",
            Self::FalseClaim(_) => "false claim",
        })
    }

    /// The standard value of PGN's `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match self {
            Self::TimeForfeit { .. } => "time forfeit",
            Self::IllegalMove(_) | Self::Refusal(_) | Self::FalseClaim(_) => "rules infraction",
            _ => "abandoned",
        }
    }
}

/// As much of an engine's line as belongs in a message.
pub fn excerpt(line: &str) -> String {
    printable(line.chars().take(120).collect::<String>())
}

fn after(last_line: &str) -> String {
    if last_line.is_empty() { String::new() } else { format!(", after saying '{last_line}'") }
}
