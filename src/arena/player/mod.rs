//! Another program as a player, over UCI or XBoard.

mod command;
mod config;
mod driver;
mod error;
mod options;
mod perft;
mod process;
mod process_group;
mod speed_test;
mod uci;
mod xboard;
mod xshogi;

use std::time::Duration;

pub use config::{EngineConfig, EngineProtocol};
pub use driver::{Action, MoveRequest, ReportedSearch, mate_score};
pub use error::PlayerError;
use khanjar_rules::{Position, Variant};
pub use perft::PerftEngine;
pub use process::ProcessSettings;
pub use speed_test::SpeedTest;

use self::driver::{Driver, EngineOutput, HANDSHAKE_TIME};
use self::process::{Deadline, Process};
use super::time_control::SearchLimit;

/// How long a move that is overdue is still waited for, to tell a slow engine from one that hangs.
const GRACE: Duration = Duration::from_secs(1);

pub struct Reply {
    pub action: Action,
    pub info: Option<ReportedSearch>,
    pub spent: Duration,
}

/// A running engine that has agreed to play a variant. Dropping it ends its process.
pub struct Player {
    process: Process,
    driver: Box<dyn Driver>,
    pub protocol: EngineProtocol,
}

impl Player {
    pub fn start(config: &EngineConfig, variant: &Variant, settings: &ProcessSettings) -> Result<Self, PlayerError> {
        let protocols =
            config.protocol.map_or(vec![EngineProtocol::Uci, EngineProtocol::XBoard], |protocol| vec![protocol]);
        let is_guess = config.protocol.is_none();
        let handshake_time = if is_guess { HANDSHAKE_TIME.min(settings.timeout) } else { settings.timeout };

        let mut last_error = None;
        for protocol in protocols {
            let mut process = Process::start(&config.command, settings)?;
            let started = match protocol {
                EngineProtocol::Uci => uci::handshake(&mut process, config, variant.description(), handshake_time),
                EngineProtocol::XBoard => {
                    xboard::handshake(&mut process, config, variant.description(), handshake_time)
                }
            };
            match started {
                Ok(driver) => return Ok(Self { process, driver, protocol }),
                Err(error @ (PlayerError::Hang { .. } | PlayerError::Crash { .. } | PlayerError::Refusal(_))) => {
                    last_error = Some(error)
                }
                Err(error) => return Err(error),
            }
        }
        Err(match last_error.expect("a protocol was tried") {
            error if is_guess => PlayerError::Unsupported(format!("answers neither UCI nor XBoard: it {error}")),
            error => error,
        })
    }

    pub fn name(&self) -> Option<String> {
        self.driver.name().map(error::excerpt).filter(|name| !name.is_empty())
    }

    pub fn is_reusable(&self) -> bool {
        self.driver.is_reusable()
    }

    pub fn can_set_up(&self, position: &Position) -> bool {
        self.driver.can_set_up(position)
    }

    pub fn start_game(&mut self, start: &Position, limit: SearchLimit) -> Result<(), PlayerError> {
        self.driver.start_game(&mut self.process, start, limit)
    }

    /// Asks for a move, which may take `allowed` or, without that, the time-out.
    pub fn think(&mut self, request: &MoveRequest, allowed: Option<Duration>) -> Result<Reply, PlayerError> {
        self.think_aloud(request, allowed, &mut |_, _| ())
    }

    /// As [`think`](Self::think). `listen` hears each line of thinking, and when it came.
    pub fn think_aloud(
        &mut self,
        request: &MoveRequest,
        allowed: Option<Duration>,
        listen: &mut dyn FnMut(ReportedSearch, Duration),
    ) -> Result<Reply, PlayerError> {
        let go = self.driver.prepare(&mut self.process, request)?;
        let deadline =
            allowed.map_or_else(|| self.process.default_deadline(), |allowed| Deadline::after(allowed + GRACE));
        self.process.send(&go);
        let mut info = None;
        loop {
            let line = self.process.receive(deadline)?;
            let action = match self.driver.parse_output(request.record.position(), &line.text)? {
                EngineOutput::Nothing => continue,
                EngineOutput::ReportedSearch(latest) => {
                    listen(latest, self.process.response_time(deadline, &line));
                    info = Some(latest);
                    continue;
                }
                EngineOutput::Action(action) => action,
            };
            let spent = self.process.response_time(deadline, &line);
            return match allowed {
                Some(allowed) if spent > allowed => Err(PlayerError::TimeForfeit { spent, allowed }),
                _ => Ok(Reply { action, info, spent }),
            };
        }
    }
}
