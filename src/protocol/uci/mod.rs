//! The Universal Chess Interface, and its dialects for shogi and xiangqi.

mod command;
mod dialect;
mod go;
mod options;
mod position;
mod replies;
mod setup;

use std::error::Error;
use std::fmt::Display;
use std::mem;
use std::ops::ControlFlow;

use command::{SETOPTION_FORM, UciCommand};
use dialect::Dialect;
use khanjar_rules::Position;
use khanjar_search::search::SearchInfo;

use super::dispatch::{Priority, Protocol};
use super::input::{InputLine, split_word};
use super::output::Output;
use super::replies::{display, evaluation};
use crate::engine::{Engine, EngineState, JobOutput, JobUpdate, StartError, WdlModel};
use crate::presentation::{Guide, sfen};

pub struct Uci {
    engine: Engine,
    output: Output,
    dialect: Dialect,
    /// Whether the client has named a game. Until then it is that of the dialect.
    is_game_chosen: bool,
    /// The unit of UCCI's clocks.
    clock_unit_ms: u64,
    /// Whether the running search is that of USI's `go mate`, which has an answer of its own.
    is_solving_tsume: bool,
    /// The best line that the running search has shown so far.
    last_info: Option<SearchInfo>,
}

/// The answer to a first line that starts no session of UCI or of a dialect.
pub fn refusal(line: &InputLine) -> Option<String> {
    match UciCommand::parse(line) {
        UciCommand::Refused(cause) => Some(replies::info_string(Dialect::Uci, cause)),
        UciCommand::BareSetOption { .. } => Some(replies::info_string(Dialect::Uci, SETOPTION_FORM)),
        _ => None,
    }
}

impl Uci {
    pub fn new(engine: Engine, output: Output) -> Self {
        Self {
            engine,
            output,
            dialect: Dialect::Uci,
            is_game_chosen: false,
            clock_unit_ms: 1,
            is_solving_tsume: false,
            last_info: None,
        }
    }

    fn info_string(&mut self, message: impl Display) {
        self.output.line(replies::info_string(self.dialect, message));
    }

    /// Starts a search or a perft. A search that cannot start is answered all the same, as the client waits for that.
    fn go(&mut self, arguments: Result<String, String>) {
        let outcome = match arguments.as_deref().map(|text| (text, split_word(text))) {
            Ok((_, ("perft", depth))) => return self.perft(depth).unwrap_or_else(|error| self.info_string(error)),
            Ok((_, ("mate", time))) if self.dialect == Dialect::Usi => self.solve_tsume(time),
            Ok((text, _)) => self.search(text),
            Err(cause) => Err(cause.as_str().into()),
        };
        if let Err(error) = outcome {
            self.info_string(error);
            let game = self.engine.variant().description();
            self.output.line(if mem::take(&mut self.is_solving_tsume) {
                replies::checkmate(game, &SearchInfo::default())
            } else {
                replies::best_move(self.dialect, game, &[])
            });
        }
    }

    fn search(&mut self, arguments: &str) -> Result<(), Box<dyn Error>> {
        let position = self.engine.position().ok_or(StartError::NoPosition)?;
        let (params, warnings) = go::parse(self.dialect, self.clock_unit_ms, position, arguments)?;
        if !warnings.is_empty() {
            self.info_string(warnings.join("; "));
        }
        Ok(self.engine.go(params)?)
    }

    fn solve_tsume(&mut self, time: &str) -> Result<(), Box<dyn Error>> {
        self.is_solving_tsume = true;
        Ok(self.engine.solve_tsume(go::parse_tsume_time(time)?)?)
    }

    fn perft(&mut self, depth: &str) -> Result<(), Box<dyn Error>> {
        Ok(self.engine.perft(go::parse_depth(depth)?)?)
    }

    fn display(&mut self) {
        match display(&self.engine) {
            Some(text) => self.output.line(text),
            None => self.info_string(StartError::NoPosition),
        }
        if let (Dialect::Usi, Some(position)) = (self.dialect, self.engine.position()) {
            self.output.line(format_args!("Sfen: {}", sfen::format(position)));
        }
    }

    /// Gives the move, after the line that it belongs to: match tools take the score and the time from there.
    fn send_best_move(&mut self, root: &Position, found: &SearchInfo) {
        let game = root.description();
        let is_shown = |last_info: SearchInfo| {
            (last_info.nodes, last_info.score, &last_info.pv) == (found.nodes, found.score, &found.pv)
        };
        if !self.last_info.take().is_some_and(is_shown) {
            self.send_info(root, found);
        }
        if let Some(moves) = found.no_mate_in {
            self.info_string(format!("no mate in {moves}"));
        }
        if let Some(call) = found.best_move().and_then(|mv| Guide::announcement(game, mv.kind())) {
            self.info_string(call);
        }
        self.output.line(replies::best_move(self.dialect, game, &found.pv));
    }

    fn send_info(&mut self, root: &Position, info: &SearchInfo) {
        let wdl = self.engine.options().show_wdl.then(|| WdlModel::of(root).chances(info.score));
        self.output.line(replies::info(self.dialect, root.description(), info, wdl));
    }

    fn send_checkmate(&mut self, root: &Position, found: &SearchInfo) {
        self.is_solving_tsume = false;
        if found.score.is_win() {
            self.send_info(root, found);
        }
        self.output.line(replies::checkmate(root.description(), found));
    }
}

impl Protocol for Uci {
    type Command = UciCommand;

    fn parse(line: &InputLine) -> UciCommand {
        UciCommand::parse(line)
    }

    fn schedule(&self, command: &UciCommand) -> Priority {
        match command {
            UciCommand::Stop => Priority::Stop,
            UciCommand::Go(_) => Priority::NextJob,
            // Scripts follow `go perft` with `isready` or `quit`, and expect the counts first.
            _ if self.engine.state() == EngineState::Perft => Priority::WhenIdle,
            UciCommand::SetOption { .. } | UciCommand::BareSetOption { .. } | UciCommand::NewGame => Priority::WhenIdle,
            UciCommand::Quit => Priority::Stop,
            UciCommand::IsReady | UciCommand::PonderHit => Priority::Urgent,
            _ => Priority::InTurn,
        }
    }

    fn execute(&mut self, command: UciCommand) -> ControlFlow<()> {
        match command {
            UciCommand::Greeting(dialect) => self.greet(dialect),
            UciCommand::Cyclone => self.switch_to(Dialect::Cyclone),
            UciCommand::IsReady => {
                self.engine.prepare();
                self.output.line("readyok");
            }
            UciCommand::BareSetOption { .. } if self.dialect != Dialect::Ucci => self.info_string(SETOPTION_FORM),
            UciCommand::SetOption { name, value } | UciCommand::BareSetOption { name, value } => {
                self.set_option(&name, &value).unwrap_or_else(|error| self.info_string(error));
            }
            UciCommand::NewGame => self.engine.clear_hash(),
            UciCommand::Position(arguments) => self.set_position(arguments),
            UciCommand::BarePosition(text) => self.set_bare_position(text),
            UciCommand::BanMoves(moves) => self.ban_moves(&moves).unwrap_or_else(|error| self.info_string(error)),
            // Every field of the answer is optional.
            UciCommand::Probe if self.dialect == Dialect::Ucci => self.output.line("pophash"),
            UciCommand::Probe => self.info_string("unknown command 'probe'"),
            UciCommand::Go(arguments) => self.go(arguments),
            UciCommand::PonderHit => self.engine.ponder_hit(),
            UciCommand::Stop => self.stop(),
            UciCommand::Display => self.display(),
            UciCommand::Eval => match evaluation(&self.engine) {
                Some(text) => self.output.line(text),
                None => self.info_string(StartError::NoPosition),
            },
            UciCommand::Ignored => {}
            UciCommand::Refused(cause) => self.info_string(cause),
            UciCommand::Quit => {
                self.stop();
                if self.dialect == Dialect::Ucci {
                    self.output.line("bye");
                }
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn on_update(&mut self, JobUpdate { root, output }: JobUpdate) {
        let (game, dialect) = (root.description(), self.dialect);
        match output {
            JobOutput::Info(progress) if progress.is_heartbeat() => {
                self.output.line(replies::heartbeat(dialect, &progress))
            }
            JobOutput::Info(progress) => {
                self.send_info(&root, &progress);
                if progress.multipv <= 1 {
                    self.last_info = Some(progress);
                }
            }
            JobOutput::SearchResult(found) if self.is_solving_tsume => self.send_checkmate(&root, &found),
            JobOutput::SearchResult(found) => self.send_best_move(&root, &found),
            JobOutput::PerftResult { depth, parts: Ok(parts) } => {
                self.output.line(replies::perft(dialect, game, depth, &parts))
            }
            JobOutput::PerftResult { parts: Err(error), .. } => self.info_string(error),
        }
    }

    fn stop(&mut self) {
        if let Some(update) = self.engine.stop() {
            self.on_update(update);
        }
    }

    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn output(&mut self) -> &mut Output {
        &mut self.output
    }
}
