//! Lines of output.

use std::fmt::Display;
use std::io::{self, Write};

/// The most bytes of a message, which may quote a line of any length. XBoard's buffers hold 512 bytes.
const MAX_MESSAGE: usize = 400;

/// Standard output. A failure is kept for the event loop to find, so that no reply has to handle it.
#[derive(Default)]
pub struct Output {
    failure: Option<io::Error>,
}

impl Output {
    /// Sends `text` and a line break at once.
    pub fn line(&mut self, text: impl Display) {
        let mut stdout = io::stdout().lock();
        if let Err(error) = stdout.write_all(format!("{text}\n").as_bytes()).and_then(|()| stdout.flush()) {
            self.failure.get_or_insert(error);
        }
    }

    /// The first failure since this was last asked.
    pub fn status(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

/// Makes one short line of a message that quotes the user. A long one loses its middle, as the cause may come last.
pub fn one_line(message: impl Display) -> String {
    let line = message.to_string().replace(char::is_control, " ");
    if line.len() <= MAX_MESSAGE {
        return line;
    }
    let boundary_after = |at| (at..).find(|&at| line.is_char_boundary(at)).unwrap_or(line.len());
    format!("{}[..]{}", &line[..boundary_after(MAX_MESSAGE / 2)], &line[boundary_after(line.len() - MAX_MESSAGE / 2)..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_message_is_cut_by_its_bytes() {
        let kings = |count| "♔".repeat(count);
        assert_eq!(one_line(kings(300)), format!("{}[..]{}", kings(67), kings(66)));
    }
}
