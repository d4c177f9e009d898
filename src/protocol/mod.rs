//! UCI with its dialects USI and UCCI, and XBoard: two translations to and from the [`Engine`], driven by one event loop.

mod dispatch;
pub mod input;
mod output;
mod replies;
mod uci;
mod xboard;

use std::io::{self, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::{iter, thread};

use dispatch::Event;
use output::Output;

use crate::engine::Engine;
use crate::variants::Catalogue;

/// Speaks on standard output until `quit`, the end of the input, or the end of the output's reader.
pub fn serve(catalogue: Catalogue, commands: impl Read + Send + 'static) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let lines = sender.clone();
    // Never joined: it may be blocked in a read when the engine is told to quit.
    thread::Builder::new().name("input".into()).spawn(move || {
        let all = input::lines(BufReader::new(commands)).map(Event::Line).chain([Event::EndOfInput]);
        all.map(|event| lines.send(event)).find(Result::is_err)
    })?;
    let engine = Engine::new(catalogue, move |message| drop(sender.send(Event::Job(message))));
    detect_protocol(engine, &events, Output::default())
}

/// Answers in the protocol to which the first known command belongs.
fn detect_protocol(engine: Engine, events: &Receiver<Event>, mut output: Output) -> io::Result<()> {
    while let Ok(Event::Line(line)) = events.recv() {
        let (is_xboard, refusal) = (xboard::is_greeting(&line), uci::refusal(&line));
        let events = iter::once(Event::Line(line)).chain(events);
        match refusal {
            _ if is_xboard => return dispatch::run(xboard::XBoard::new(engine, output), events),
            None => return dispatch::run(uci::Uci::new(engine, output), events),
            Some(refusal) => output.line(refusal),
        }
        output.status()?;
    }
    Ok(())
}
