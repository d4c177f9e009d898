//! The event loop: when each command is carried out.
//!
//! A GUI sends commands in the middle of a search and needs some of them answered at once. A script sends all its
//! commands before the first search is over, and needs them carried out one after the other. Both are served by
//! one queue, and a [`Priority`] for each command.

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow;

use super::input::InputLine;
use super::output::Output;
use crate::engine::{Engine, EngineState, JobMessage, JobUpdate};

/// Everything that the event loop waits for.
pub enum Event {
    Line(InputLine),
    EndOfInput,
    Job(JobMessage),
}

/// When a command is carried out if the engine is busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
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

    fn parse(line: &InputLine) -> Self::Command;

    fn schedule(&self, command: &Self::Command) -> Priority;

    /// Carries out a command, and breaks if it ends the session.
    fn execute(&mut self, command: Self::Command) -> ControlFlow<()>;

    fn on_update(&mut self, update: JobUpdate);

    /// Makes the running job give its answer now, if one is owed.
    fn stop(&mut self);

    fn engine(&mut self) -> &mut Engine;

    fn output(&mut self) -> &mut Output;
}

/// Runs a session to its end. The only place where it waits is for the next event.
pub fn run<P: Protocol>(protocol: P, events: impl Iterator<Item = Event>) -> io::Result<()> {
    let mut event_loop = EventLoop { protocol, queue: VecDeque::new(), is_at_eof: false };
    for event in events {
        let flow = event_loop.handle(event);
        event_loop.protocol.output().status()?;
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

struct EventLoop<P: Protocol> {
    protocol: P,
    queue: VecDeque<P::Command>,
    is_at_eof: bool,
}

impl<P: Protocol> EventLoop<P> {
    fn handle(&mut self, event: Event) -> ControlFlow<()> {
        match event {
            Event::Line(line) => self.receive(P::parse(&line))?,
            Event::EndOfInput => self.is_at_eof = true,
            Event::Job(message) => {
                if let Some(update) = self.protocol.engine().receive(message) {
                    self.protocol.on_update(update);
                }
            }
        }
        self.run_queue()?;
        if self.is_at_eof { self.shut_down() } else { ControlFlow::Continue(()) }
    }

    fn receive(&mut self, command: P::Command) -> ControlFlow<()> {
        if self.protocol.schedule(&command) == Priority::Stop {
            while !self.queue.is_empty() {
                self.protocol.stop();
                self.run_queue()?;
            }
        }
        self.queue.push_back(command);
        ControlFlow::Continue(())
    }

    /// Carries out every command that need not wait.
    fn run_queue(&mut self) -> ControlFlow<()> {
        while let Some(command) = self.next_due().and_then(|index| self.queue.remove(index)) {
            self.protocol.execute(command)?;
        }
        ControlFlow::Continue(())
    }

    fn next_due(&mut self) -> Option<usize> {
        let state = self.protocol.engine().state();
        let mut schedules = self.queue.iter().map(|command| self.protocol.schedule(command)).enumerate().peekable();
        if state == EngineState::Idle || !matches!(schedules.peek()?, (_, Priority::WhenIdle | Priority::NextJob)) {
            return Some(0);
        }
        match schedules
            .find(|(_, schedule)| matches!(schedule, Priority::Urgent | Priority::NextJob | Priority::Stop))?
        {
            (index, Priority::Urgent) => Some(index),
            // A stop came while it had to wait for an earlier job, or the running job would never end by itself.
            (_, schedule) if schedule == Priority::Stop || state == EngineState::Infinite => {
                self.protocol.stop();
                Some(0)
            }
            _ => None,
        }
    }

    /// With no more input to come, lets a finite job finish and stops any other.
    fn shut_down(&mut self) -> ControlFlow<()> {
        while matches!(self.protocol.engine().state(), EngineState::Idle | EngineState::Infinite) {
            self.protocol.stop();
            if self.queue.is_empty() {
                return ControlFlow::Break(());
            }
            self.run_queue()?;
        }
        ControlFlow::Continue(())
    }
}
