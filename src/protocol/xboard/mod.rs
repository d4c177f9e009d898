//! The XBoard protocol, version 2.
//!
//! Unlike UCI it leaves the game to the engine, which must know when to move, ponder or analyse, and when the game
//! is over. Here the commands are handed out; `board` follows the game and `thought` the searches.

mod board;
mod clock;
mod command;
mod ending;
mod mouse;
mod replies;
mod thought;

use std::ops::ControlFlow;

use super::dispatch::{Protocol, Timing};
use super::input::Line;
use super::output::{Output, one_line};
use crate::engine::{Activity, Domain, Engine, NO_POSITION, News, OptionError, Report, Setting};
use crate::games::Move;
use crate::search::Progress;
use clock::Timekeeper;
use command::Command;
use ending::{Opponent, Prospects};
use mouse::Mouse;

/// The options that have no command of their own.
const SETTINGS: [Setting; 7] = [
    Setting::SkillLevel,
    Setting::Resign,
    Setting::MultiPv,
    Setting::MoveOverhead,
    Setting::VariantPath,
    Setting::EvalFile,
    Setting::ClearHash,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// Only follows the moves.
    Force,
    /// Answers each move with one of its own.
    Play,
    Analyse,
}

/// What the latest search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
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
struct Turn {
    /// The move that the engine's last search expects here.
    expected: Option<Move>,
    /// Whether `playother` has given this move to the opponent.
    is_left_to_opponent: bool,
    /// The best line of the analysis so far.
    analysis: Option<Progress>,
    excluded: Vec<Move>,
    mouse: Mouse,
}

pub struct XBoard {
    engine: Engine,
    output: Output,
    mode: Mode,
    task: Task,
    turn: Turn,
    clock: Timekeeper,
    opponent: Opponent,
    prospects: Prospects,
    shows_thinking: bool,
    gui_draws_markers: bool,
    /// Whether the last position had pieces marked with a dot.
    has_dots: bool,
}

/// Whether a line opens a session in this protocol.
pub fn is_greeting(line: &Line) -> bool {
    matches!(line.split().0, "xboard" | "protover")
}

impl XBoard {
    pub fn new(engine: Engine, output: Output) -> Self {
        Self {
            engine,
            output,
            mode: Mode::Play,
            task: Task::Move,
            turn: Turn::default(),
            clock: Timekeeper::default(),
            opponent: Opponent::default(),
            prospects: Prospects::default(),
            shows_thinking: false,
            gui_draws_markers: true,
            has_dots: false,
        }
    }

    fn introduce(&mut self) {
        self.output.line(replies::features());
        self.output.line(replies::variants(self.engine.catalogue()));
        for setting in SETTINGS {
            self.output.line(replies::option(setting, self.engine.domain(setting)));
        }
        self.output.line("feature done=1");
    }

    fn set_mode(&mut self, mode: Mode) {
        self.engine.halt();
        self.mode = mode;
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let Some(setting) = Setting::find(&SETTINGS, name) else {
            return self.output.line(command::error("unknown option", name));
        };
        self.set(setting, value);
        if setting == Setting::VariantPath {
            self.output.line(replies::variants(self.engine.catalogue()));
        }
    }

    /// Takes as much of a resource as the GUI allows and the engine can use.
    fn allow(&mut self, setting: Setting, most: usize) {
        if let Domain::Number { range, .. } = self.engine.domain(setting) {
            self.set(setting, &most.clamp(*range.start(), *range.end()).to_string());
        }
    }

    fn set(&mut self, setting: Setting, value: &str) {
        match self.engine.set(setting, value) {
            Ok(remarks) => {
                replies::problems(&remarks.problems).into_iter().for_each(|alert| self.output.line(alert));
                remarks.unused.into_iter().for_each(|error| self.output.line(replies::alert(error)));
            }
            // XBoard sets the options before it names the game.
            // If it names one that the file does not fit, the user hears then.
            Err(OptionError::Evaluation(error))
                if error.is_of_other_game() && self.engine.variant().name() == Engine::FIRST_GAME => {}
            Err(error) => self.output.line(replies::alert(error)),
        }
    }

    fn set_pondering(&mut self, on: bool) {
        self.engine.set_switch(Setting::Ponder, on);
        if !on && matches!(self.task, Task::Guess | Task::Ponder(_)) {
            self.engine.halt();
        }
    }

    fn display(&mut self) {
        let text = super::display(&self.engine);
        self.output.line(text.unwrap_or_else(|| command::error(NO_POSITION, "d")));
    }

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::Protover => self.introduce(),
            Command::HighlightRejected => self.gui_draws_markers = false,
            Command::Ping(number) => self.output.line(format_args!("pong {}", one_line(number))),

            Command::New => self.new_game(),
            Command::Variant(name) => self.choose_variant(&name),
            Command::SetBoard(fen) => self.set_board(&fen),
            Command::UserMove(text) => self.take_move(&text),
            Command::Undo(plies) => self.take_back(plies),
            Command::Display => self.display(),
            Command::Lift(square) => self.lift(&square),
            Command::Put(square) => self.put(&square),

            Command::Force => self.set_mode(Mode::Force),
            Command::ExitAnalysis if self.mode == Mode::Analyse => self.set_mode(Mode::Force),
            Command::PlayOther => self.play_other(),
            Command::Analyze => self.set_mode(Mode::Analyse),
            Command::Go => self.go(),
            Command::MoveNow => self.stop(),
            Command::Hint => self.hint(),
            Command::Book => self.output.line(" Khanjar has no opening book.\n"),
            Command::Computer => self.opponent = Opponent::Engine,
            Command::DrawOffer => self.consider_draw(),
            Command::Status => self.show_status(),
            Command::Exclude(text) => self.restrict(&text, false),
            Command::Include(text) => self.restrict(&text, true),

            Command::Level(control) => self.clock.set_control(control, self.ply()),
            Command::Depth(depth) => self.clock.set_depth(depth),
            Command::NodeRate(rate) => self.clock.set_node_rate(rate),
            Command::Time(remaining) => self.clock.set_remaining(remaining, self.ply()),

            Command::Post(on) => self.shows_thinking = on,
            Command::Ponder(on) => self.set_pondering(on),
            Command::Random => self.engine.set_switch(Setting::OpeningVariety, !self.engine.options().opening_variety),
            Command::Allow(setting, most) => self.allow(setting, most),
            Command::Option { name, value } => self.set_option(&name, &value),

            Command::Refused(answer) => self.output.line(answer),
            Command::Ignored | Command::ExitAnalysis | Command::Quit => {}
        }
    }
}

impl Protocol for XBoard {
    type Command = Command;

    fn parse(line: &Line) -> Command {
        Command::parse(line)
    }

    fn timing(&self, command: &Command) -> Timing {
        use Command::*;
        match command {
            // Pondering and analysis give way to any command, and go on after it.
            _ if self.engine.activity() != Activity::Thinking => Timing::InTurn,
            MoveNow => Timing::Stop,
            Quit | New | Force | Analyze | SetBoard(_) | Variant(_) | Undo(_) => Timing::Urgent,
            Go | UserMove(_) => Timing::NextJob,
            Ping(_) | Display | Hint | DrawOffer | PlayOther | Level(_) | Time(_) => Timing::WhenIdle,
            Allow(..) | Option { .. } | Exclude(_) | Include(_) => Timing::WhenIdle,
            _ => Timing::InTurn,
        }
    }

    fn execute(&mut self, command: Command) -> ControlFlow<()> {
        if matches!(command, Command::Quit) {
            return ControlFlow::Break(());
        }
        self.carry_out(command);
        self.use_spare_time();
        ControlFlow::Continue(())
    }

    fn report(&mut self, report: Report) {
        match report.news {
            News::Progress(progress) if self.task == Task::Guess => self.follow_guess(&progress),
            News::Progress(progress) => self.show_thinking(progress),
            News::Searched(found) => self.conclude_search(&report.root, &found),
            News::Counted { .. } => {}
        }
    }

    fn stop(&mut self) {
        if self.engine.activity() == Activity::Thinking
            && let Some(report) = self.engine.halt()
        {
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
