//! Reading a line: with editing and history at a terminal, and plainly from a pipe.

use std::io::{self, IsTerminal, Write};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::protocol::input::{InputLine, all_lines};

pub enum Prompt {
    Editor(Box<DefaultEditor>),
    Plain { lines: Box<dyn Iterator<Item = InputLine>>, is_terminal: bool },
}

impl Prompt {
    pub fn on_stdin() -> rustyline::Result<Self> {
        let is_terminal = io::stdin().is_terminal();
        if is_terminal && io::stdout().is_terminal() {
            let config = Config::builder().auto_add_history(true).build();
            Ok(Self::Editor(Box::new(DefaultEditor::with_config(config)?)))
        } else {
            Ok(Self::Plain { lines: Box::new(all_lines(io::stdin().lock())), is_terminal })
        }
    }

    /// Whether a person can answer a question. A script's next line is no answer.
    pub fn is_interactive(&self) -> bool {
        matches!(self, Self::Editor(_) | Self::Plain { is_terminal: true, .. })
    }

    /// None at the end of the input, which Ctrl-D and Ctrl-C mean at a terminal.
    pub fn read(&mut self, prompt: &str, out: &mut impl Write) -> io::Result<Option<InputLine>> {
        match self {
            Self::Editor(editor) => loop {
                out.flush()?;
                match editor.readline(prompt) {
                    Ok(text) => return Ok(Some(InputLine { text: text.trim().to_owned(), is_truncated: false })),
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
                    // A stray key must not cost the game.
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                        writeln!(out, "That is not valid UTF-8.")?;
                    }
                    Err(error) => return Err(io::Error::other(error)),
                }
            },
            Self::Plain { lines, is_terminal } => {
                write!(out, "{prompt}")?;
                out.flush()?;
                let line = lines.next();
                // No terminal has shown the line, or the end of it.
                if !*is_terminal || line.is_none() {
                    writeln!(out, "{}", line.as_ref().map_or("", |line| &line.text))?;
                }
                Ok(line)
            }
        }
    }
}
