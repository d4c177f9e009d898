//! The XBoard protocol, version 2.
//!
//! Unlike UCI it leaves the game to the engine, which must know when to move, ponder or analyse, and when the game
//! is over. Here the commands are handed out; `board` follows the game and `search` the searches.

mod board;
mod clock;
mod command;
mod game_end;
mod mouse;
mod replies;
mod search;

use std::ops::ControlFlow;

use clock::EngineClock;
use command::XBoardCommand;
use game_end::{OpponentKind, ScoreHistory};
use khanjar_rules::Move;
use khanjar_search::search::SearchInfo;
use mouse::Mouse;

use super::dispatch::{Priority, Protocol};
use super::input::InputLine;
use super::output::{Output, one_line};
use super::replies::{display, evaluation};
use crate::engine::{Engine, EngineState, JobOutput, JobUpdate, NO_POSITION, OptionError, OptionId, OptionType};

/// The options that have no command of their own.
const OPTIONS: [OptionId; 11] = [
    OptionId::SkillLevel,
    OptionId::Resign,
    OptionId::MultiPv,
    OptionId::MoveOverhead,
    OptionId::VariantPath,
    OptionId::EvalFile,
    OptionId::ClearHash,
    OptionId::LimitStrength,
    OptionId::Elo,
    OptionId::OwnBook,
    OptionId::BookFile,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum XBoardMode {
    /// Only follows the moves.
    Force,
    /// Answers each move with one of its own.
    Play,
    Analyse,
}

/// What the latest search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SearchTask {
    Move,
    Hint,
    /// To find a move to ponder on.
    Guess,
    /// With the opponent's expected move.
    Ponder(Move),
    Analysis,
}

/// What is known of the position on the board, and forgotten when it changes.
#[derive(Default)]
struct PositionState {
    /// The move that the engine's last search expects here.
    ponder_move: Option<Move>,
    /// Whether `playother` has given this move to the opponent.
    is_left_to_opponent: bool,
    /// Whether the engine has been asked for a move here.
    is_to_move: bool,
    /// The best line of the analysis so far.
    analysis: Option<SearchInfo>,
    excluded: Vec<Move>,
    mouse: Mouse,
}

pub struct XBoard {
    engine: Engine,
    output: Output,
    mode: XBoardMode,
    task: SearchTask,
    turn: PositionState,
    clock: EngineClock,
    opponent: OpponentKind,
    scores: ScoreHistory,
    post: bool,
    gui_draws_markers: bool,
    /// Whether the last position had pieces marked with a dot.
    has_dots: bool,
}

/// Whether a line opens a session in this protocol.
pub fn is_greeting(line: &InputLine) -> bool {
    matches!(line.split().0, "xboard" | "protover")
}

impl XBoard {
    pub fn new(engine: Engine, output: Output) -> Self {
        Self {
            engine,
            output,
            mode: XBoardMode::Play,
            task: SearchTask::Move,
            turn: PositionState::default(),
            clock: EngineClock::default(),
            opponent: OpponentKind::default(),
            scores: ScoreHistory::default(),
            post: false,
            gui_draws_markers: true,
            has_dots: false,
        }
    }

    fn identify(&mut self) {
        self.output.line(replies::features());
        self.output.line(replies::variants(self.engine.catalogue()));
        for option in OPTIONS {
            self.output.line(replies::option(option, self.engine.option_type(option)));
        }
        self.output.line("feature done=1");
    }

    fn set_mode(&mut self, mode: XBoardMode) {
        self.engine.stop();
        self.mode = mode;
        self.turn.is_to_move = false;
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let Some(option) = OptionId::find(&OPTIONS, name) else {
            return self.output.line(command::error("unknown option", name));
        };
        self.set(option, value);
        if option == OptionId::VariantPath {
            self.output.line(replies::variants(self.engine.catalogue()));
        }
    }

    /// Takes as much of a resource as the GUI allows and the engine can use.
    fn limit_resource(&mut self, option: OptionId, most: usize) {
        if let OptionType::Spin { range, .. } = self.engine.option_type(option) {
            self.set(option, &most.clamp(*range.start(), *range.end()).to_string());
        }
    }

    fn set(&mut self, option: OptionId, value: &str) {
        match self.engine.set(option, value) {
            Ok(warnings) => {
                replies::diagnostics(&warnings.variant_files).into_iter().for_each(|alert| self.output.line(alert));
                warnings.unused_eval_file.into_iter().for_each(|error| self.output.line(replies::alert(error)));
                warnings.book.iter().for_each(|warning| self.output.line(format_args!("# {}", one_line(warning))));
            }
            // XBoard sets the options before it names the game.
            // If it names one that the file does not fit, the user hears then.
            Err(OptionError::Evaluation(error))
                if error.is_of_other_game() && self.engine.variant().name() == Engine::DEFAULT_VARIANT => {}
            Err(error) => self.output.line(replies::alert(error)),
        }
    }

    fn set_pondering(&mut self, on: bool) {
        self.engine.set_check(OptionId::Ponder, on);
        if !on && matches!(self.task, SearchTask::Guess | SearchTask::Ponder(_)) {
            self.engine.stop();
        }
    }

    fn display(&mut self) {
        let text = display(&self.engine);
        self.output.line(text.unwrap_or_else(|| command::error(NO_POSITION, "d")));
    }

    fn run_command(&mut self, command: XBoardCommand) {
        match command {
            XBoardCommand::Protover => self.identify(),
            XBoardCommand::HighlightRejected => self.gui_draws_markers = false,
            XBoardCommand::Ping(number) => self.output.line(format_args!("pong {}", one_line(number))),

            XBoardCommand::New => self.new_game(),
            XBoardCommand::Variant(name) => self.choose_variant(&name),
            XBoardCommand::SetBoard(fen) => self.set_board(&fen),
            XBoardCommand::Holding(hands) => self.set_hands(&hands),
            XBoardCommand::UserMove(text) => self.user_move(&text),
            XBoardCommand::Undo(plies) => self.undo(plies),
            XBoardCommand::Display => self.display(),
            XBoardCommand::Eval => {
                self.output.line(evaluation(&self.engine).unwrap_or_else(|| command::error(NO_POSITION, "eval")));
            }
            XBoardCommand::Lift(square) => self.lift(&square),
            XBoardCommand::Put(square) => self.put(&square),

            XBoardCommand::Force => self.set_mode(XBoardMode::Force),
            XBoardCommand::ExitAnalysis if self.mode == XBoardMode::Analyse => self.set_mode(XBoardMode::Force),
            XBoardCommand::PlayOther => self.play_other(),
            XBoardCommand::Analyze => self.set_mode(XBoardMode::Analyse),
            XBoardCommand::Go => self.go(),
            XBoardCommand::MoveNow => self.stop(),
            XBoardCommand::Hint => self.hint(),
            XBoardCommand::Book => self.output.line(" Khanjar has no opening book.\n"),
            XBoardCommand::Computer => self.opponent = OpponentKind::Engine,
            XBoardCommand::DrawOffer => self.consider_draw(),
            XBoardCommand::Status => self.show_status(),
            XBoardCommand::Exclude(text) => self.restrict(&text, false),
            XBoardCommand::Include(text) => self.restrict(&text, true),

            XBoardCommand::Level(control) => self.clock.set_control(control, self.ply()),
            XBoardCommand::Depth(depth) => self.clock.set_depth(depth),
            XBoardCommand::NodeRate(rate) => self.clock.set_node_rate(rate),
            XBoardCommand::Time(remaining) => self.clock.set_remaining(remaining, self.ply()),

            XBoardCommand::Post(on) => self.post = on,
            XBoardCommand::Ponder(on) => self.set_pondering(on),
            XBoardCommand::Random => {
                self.engine.set_check(OptionId::OpeningVariety, !self.engine.options().opening_variety)
            }
            XBoardCommand::Limit(option, most) => self.limit_resource(option, most),
            XBoardCommand::Option { name, value } => self.set_option(&name, &value),

            XBoardCommand::Refused(answer) => self.output.line(answer),
            XBoardCommand::Ignored | XBoardCommand::ExitAnalysis | XBoardCommand::Quit => {}
        }
    }
}

impl Protocol for XBoard {
    type Command = XBoardCommand;

    fn parse(line: &InputLine) -> XBoardCommand {
        XBoardCommand::parse(line)
    }

    fn schedule(&self, command: &XBoardCommand) -> Priority {
        use XBoardCommand::*;
        match command {
            // Pondering and analysis give way to any command, and go on after it.
            _ if self.engine.state() != EngineState::Searching => Priority::InTurn,
            MoveNow => Priority::Stop,
            Quit | New | Force | Analyze | SetBoard(_) | Holding(_) | Variant(_) | Undo(_) => Priority::Urgent,
            Go | UserMove(_) => Priority::NextJob,
            Ping(_) | Display | Eval | Hint | DrawOffer | PlayOther | Level(_) | Time(_) => Priority::WhenIdle,
            Limit(..) | Option { .. } | Exclude(_) | Include(_) => Priority::WhenIdle,
            _ => Priority::InTurn,
        }
    }

    fn execute(&mut self, command: XBoardCommand) -> ControlFlow<()> {
        if matches!(command, XBoardCommand::Quit) {
            return ControlFlow::Break(());
        }
        self.run_command(command);
        self.ponder_or_analyse();
        ControlFlow::Continue(())
    }

    fn on_update(&mut self, update: JobUpdate) {
        match update.output {
            // XBoard asks for these figures when it wants them.
            JobOutput::Info(progress) if progress.is_heartbeat() => {
                if let Some(analysis) = &mut self.turn.analysis {
                    (analysis.nodes, analysis.elapsed) = (progress.nodes, progress.elapsed);
                }
            }
            JobOutput::Info(progress) if self.task == SearchTask::Guess => self.on_guess_info(&progress),
            JobOutput::Info(progress) => self.show_thinking(progress),
            JobOutput::SearchResult(found) => self.on_search_result(&update.root, &found),
            JobOutput::PerftResult { .. } => {}
        }
    }

    fn stop(&mut self) {
        if self.engine.state() == EngineState::Searching
            && let Some(update) = self.engine.stop()
        {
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
