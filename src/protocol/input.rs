//! Lines of input, of bounded length and in any state of repair.

use std::io::{BufRead, Read};
use std::iter;

use crate::text;

/// The most bytes in a line: room for a `position` with more than 100,000 moves.
pub const MAX_LINE: usize = 1 << 20;

/// One line of input.
#[derive(Debug, PartialEq, Eq)]
pub struct InputLine {
    /// Without white space at either end.
    pub text: String,
    /// Whether more than [`MAX_LINE`] bytes came, of which the rest were dropped.
    pub is_truncated: bool,
}

impl InputLine {
    /// Why a line that is cut is refused.
    pub fn too_long() -> String {
        format!("the line is longer than {MAX_LINE} bytes")
    }

    /// The first word, and the rest.
    pub fn split(&self) -> (&str, &str) {
        split_word(&self.text)
    }
}

/// The first word of `text`, and the rest from its next word on.
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The lines of `input` that are not blank.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = InputLine> {
    all_lines(input).filter(|line| !line.text.is_empty())
}

/// The lines of `input` up to its end, or up to an error that leaves no more to read.
pub fn all_lines(mut input: impl BufRead) -> impl Iterator<Item = InputLine> {
    iter::from_fn(move || {
        let mut bytes = Vec::new();
        input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
        let is_truncated = bytes.len() > MAX_LINE && !bytes.ends_with(b"\n");
        if is_truncated {
            input.skip_until(b'\n').ok()?;
        }
        let text = text::decode_stream("standard input", &bytes).trim().to_owned();
        Some(InputLine { text, is_truncated })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_blank_lines_and_bad_bytes_do_no_harm() {
        let texts: Vec<_> = lines(&b"\xef\xbb\xbfuci\r\n\n \t\n\xff x\nquit"[..]).map(|line| line.text).collect();
        assert_eq!(texts, ["uci", "\u{fffd} x", "quit"]);
    }

    #[test]
    fn only_a_line_over_the_limit_is_cut() {
        let input = format!("{}\n{}\nnext\n", "a".repeat(MAX_LINE), "b".repeat(MAX_LINE + 1));
        assert_eq!(lines(input.as_bytes()).map(|line| line.is_truncated).collect::<Vec<_>>(), [false, true, false]);
    }
}
