//! The event loop: when each command is carried out.
//!
//! A GUI sends commands in the middle of a search and needs some of them answered at once. A script sends all its
//! commands before the first search is over, and needs them carried out one after the other. Both are served by
//! one queue, and a [`Timing`] for each command.

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow;

use super::Event;
use super::input::Line;
use super::output::Output;
use crate::engine::{Activity, Engine, Report};

/// When a command is carried out if the engine is busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// After the commands before it.
    InTurn,
    /// After the commands before it, and after the running job.
    WhenIdle,
    /// The same, and it starts the next job: the commands after it are meant for that one.
    NextJob,
    /// At once, unless it is meant for the next job.
    Urgent,
    /// At once, for the running job and for every job in the queue.
    Stop,
}

/// One protocol's translation of lines into calls on the engine, and of its reports into lines.
pub trait Protocol {
    type Command;

    fn parse(line: &Line) -> Self::Command;

    fn timing(&self, command: &Self::Command) -> Timing;

    /// Carries out a command, and breaks if it ends the session.
    fn execute(&mut self, command: Self::Command) -> ControlFlow<()>;

    fn report(&mut self, report: Report);

    /// Makes the running job give its answer now, if one is owed.
    fn stop(&mut self);

    fn engine(&mut self) -> &mut Engine;

    fn output(&mut self) -> &mut Output;
}

/// Runs a session to its end. The only place where it waits is for the next event.
pub fn run<P: Protocol>(protocol: P, events: impl Iterator<Item = Event>) -> io::Result<()> {
    let mut session = Session { protocol, queue: VecDeque::new(), input_is_over: false };
    for event in events {
        let flow = session.handle(event);
        session.protocol.output().status()?;
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

struct Session<P: Protocol> {
    protocol: P,
    queue: VecDeque<P::Command>,
    input_is_over: bool,
}

impl<P: Protocol> Session<P> {
    fn handle(&mut self, event: Event) -> ControlFlow<()> {
        match event {
            Event::Line(line) => self.receive(P::parse(&line))?,
            Event::EndOfInput => self.input_is_over = true,
            Event::Notice(notice) => {
                if let Some(report) = self.protocol.engine().digest(notice) {
                    self.protocol.report(report);
                }
            }
        }
        self.work_off()?;
        if self.input_is_over { self.wind_down() } else { ControlFlow::Continue(()) }
    }

    fn receive(&mut self, command: P::Command) -> ControlFlow<()> {
        if self.protocol.timing(&command) == Timing::Stop {
            while !self.queue.is_empty() {
                self.protocol.stop();
                self.work_off()?;
            }
        }
        self.queue.push_back(command);
        ControlFlow::Continue(())
    }

    /// Carries out every command that need not wait.
    fn work_off(&mut self) -> ControlFlow<()> {
        while let Some(command) = self.next_due().and_then(|index| self.queue.remove(index)) {
            self.protocol.execute(command)?;
        }
        ControlFlow::Continue(())
    }

    fn next_due(&mut self) -> Option<usize> {
        let activity = self.protocol.engine().activity();
        let mut timings = self.queue.iter().map(|command| self.protocol.timing(command)).enumerate().peekable();
        if activity == Activity::Idle || !matches!(timings.peek()?, (_, Timing::WhenIdle | Timing::NextJob)) {
            return Some(0);
        }
        match timings.find(|(_, timing)| matches!(timing, Timing::Urgent | Timing::NextJob | Timing::Stop))? {
            (index, Timing::Urgent) => Some(index),
            // A stop came while it had to wait for an earlier job, or the running job would never end by itself.
            (_, timing) if timing == Timing::Stop || activity == Activity::Waiting => {
                self.protocol.stop();
                Some(0)
            }
            _ => None,
        }
    }

    /// With no more input to come, lets a finite job finish and stops any other.
    fn wind_down(&mut self) -> ControlFlow<()> {
        while matches!(self.protocol.engine().activity(), Activity::Idle | Activity::Waiting) {
            self.protocol.stop();
            if self.queue.is_empty() {
                return ControlFlow::Break(());
            }
            self.work_off()?;
        }
        ControlFlow::Continue(())
    }
}
