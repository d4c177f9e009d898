//! The Universal Chess Interface.

mod command;
mod go;
mod position;
mod replies;

use std::error::Error;
use std::fmt::Display;
use std::ops::ControlFlow;

use vampirc_uci::UciMessage;

use super::dispatch::{Protocol, Timing};
use super::input::{Line, split_word};
use super::output::Output;
use crate::engine::{Activity, Engine, News, Remarks, Report, Setting, StartError};
use crate::games::{Description, MoveKind};
use crate::search::Progress;
use command::Command;

const SETTINGS: [Setting; 12] = [
    Setting::Threads,
    Setting::Hash,
    Setting::ClearHash,
    Setting::MultiPv,
    Setting::Ponder,
    Setting::MoveOverhead,
    Setting::SkillLevel,
    Setting::OpeningVariety,
    Setting::Chess960,
    Setting::Variant,
    Setting::VariantPath,
    Setting::EvalFile,
];

pub struct Uci {
    engine: Engine,
    output: Output,
    /// The best line that the running search has shown so far.
    shown: Option<Progress>,
}

/// The answer to a line that is no command of UCI.
pub fn refusal(line: &Line) -> Option<String> {
    if let Command::Refused(cause) = Command::parse(line) { Some(replies::note(cause)) } else { None }
}

impl Uci {
    pub fn new(engine: Engine, output: Output) -> Self {
        Self { engine, output, shown: None }
    }

    fn note(&mut self, message: impl Display) {
        self.output.line(replies::note(message));
    }

    fn introduce(&mut self) {
        self.output.line(UciMessage::id_name(super::NAME));
        self.output.line(UciMessage::id_author("the Khanjar developers"));
        for setting in SETTINGS {
            self.output.line(replies::option(setting, self.engine.domain(setting)));
        }
        self.output.line(UciMessage::UciOk);
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let Some(setting) = Setting::find(&SETTINGS, name) else {
            return self.note(format_args!("there is no option '{name}'"));
        };
        match self.engine.set(setting, if value == replies::EMPTY { "" } else { value }) {
            Ok(Remarks { problems, unused }) => {
                problems.iter().for_each(|problem| self.note(problem));
                unused.iter().for_each(|error| self.note(error));
            }
            Err(error) => self.note(error),
        }
    }

    fn set_position(&mut self, arguments: Result<String, String>) {
        let record =
            arguments.and_then(|text| position::parse(self.engine.variant(), &text).map_err(|error| error.to_string()));
        if let Err(cause) = &record {
            self.note(cause);
        }
        self.engine.set_record(record.ok());
    }

    /// Starts a search or a perft. A search that cannot start is answered all the same, as the client waits for that.
    fn go(&mut self, arguments: Result<String, String>) {
        let outcome = match arguments.as_deref().map(|text| (text, split_word(text))) {
            Ok((_, ("perft", depth))) => return self.count(depth).unwrap_or_else(|error| self.note(error)),
            Ok((text, _)) => self.search(text),
            Err(cause) => Err(cause.as_str().into()),
        };
        if let Err(error) = outcome {
            self.note(error);
            self.output.line(replies::best_move(self.engine.variant().description(), &[]));
        }
    }

    fn search(&mut self, arguments: &str) -> Result<(), Box<dyn Error>> {
        let (order, remarks) = go::parse(self.engine.position().ok_or(StartError::NoPosition)?, arguments)?;
        if !remarks.is_empty() {
            self.note(remarks.join("; "));
        }
        Ok(self.engine.search(order)?)
    }

    fn count(&mut self, depth: &str) -> Result<(), Box<dyn Error>> {
        Ok(self.engine.count(go::parse_depth(depth)?)?)
    }

    fn display(&mut self) {
        match super::display(&self.engine) {
            Some(text) => self.output.line(text),
            None => self.note(StartError::NoPosition),
        }
    }

    /// Gives the move, after the line that it belongs to: match tools take the score and the time from there.
    fn answer(&mut self, game: &Description, found: &Progress) {
        let is_shown =
            |shown: Progress| (shown.nodes, shown.score, &shown.line) == (found.nodes, found.score, &found.line);
        if !self.shown.take().is_some_and(is_shown) {
            self.output.line(replies::info(game, found));
        }
        if found.best_move().is_some_and(|mv| mv.kind() == MoveKind::Khanjar) {
            self.note(MoveKind::Khanjar.name());
        }
        self.output.line(replies::best_move(game, &found.line));
    }
}

impl Protocol for Uci {
    type Command = Command;

    fn parse(line: &Line) -> Command {
        Command::parse(line)
    }

    fn timing(&self, command: &Command) -> Timing {
        match command {
            Command::Stop => Timing::Stop,
            Command::Go(_) => Timing::NextJob,
            // Scripts follow `go perft` with `isready` or `quit`, and expect the counts first.
            _ if self.engine.activity() == Activity::Counting => Timing::WhenIdle,
            Command::SetOption { .. } | Command::NewGame => Timing::WhenIdle,
            Command::Quit => Timing::Stop,
            Command::IsReady | Command::PonderHit => Timing::Urgent,
            _ => Timing::InTurn,
        }
    }

    fn execute(&mut self, command: Command) -> ControlFlow<()> {
        match command {
            Command::Uci => self.introduce(),
            Command::IsReady => {
                self.engine.prepare();
                self.output.line(UciMessage::ReadyOk);
            }
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::NewGame => self.engine.clear_hash(),
            Command::Position(arguments) => self.set_position(arguments),
            Command::Go(arguments) => self.go(arguments),
            Command::PonderHit => self.engine.ponder_hit(),
            Command::Stop => self.stop(),
            Command::Display => self.display(),
            Command::Ignored => {}
            Command::Refused(cause) => self.note(cause),
            Command::Quit => {
                self.stop();
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn report(&mut self, Report { root, news }: Report) {
        let game = root.description();
        match news {
            News::Progress(progress) => {
                self.output.line(replies::info(game, &progress));
                if progress.rank <= 1 {
                    self.shown = Some(progress);
                }
            }
            News::Searched(found) => self.answer(game, &found),
            News::Counted { depth, parts: Ok(parts) } => self.output.line(replies::perft(game, depth, &parts)),
            News::Counted { parts: Err(error), .. } => self.note(error),
        }
    }

    fn stop(&mut self) {
        if let Some(report) = self.engine.halt() {
            self.report(report);
        }
    }

    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn output(&mut self) -> &mut Output {
        &mut self.output
    }
}
