//! The PGN file of a match or a study. It only grows, a whole game at a time, and is all that resuming needs.

use std::path::Path;

use khanjar_rules::notation::pgn::{self, PgnEntry, Tags};
use thiserror::Error;

use crate::storage::{OutputFile, OutputFileError};
use crate::text;

/// Why a file cannot be resumed.
#[derive(Debug, Error)]
pub enum ResumeError {
    #[error("it holds something other than the games of one {0}, and cannot be resumed")]
    Foreign(&'static str),
    #[error("line {line}: the game has the {tag} '{found}', and this {run} has '{wanted}'")]
    OtherRun { line: usize, run: &'static str, tag: &'static str, found: String, wanted: String },
}

pub struct PgnFile {
    pub file: OutputFile,
    /// The whole games that it held when it was opened, and their length on disk.
    pub earlier: String,
    whole_bytes: usize,
    /// Whether anything followed them.
    has_tail: bool,
}

/// The `Event` of the games of a `run`, such as a match.
pub fn event(run: &str) -> String {
    format!("Khanjar {run}")
}

impl PgnFile {
    /// Opens and locks a file, which must be new or empty unless it is to be resumed.
    pub fn open(path: &Path, resume: bool, run: &'static str) -> Result<Self, OutputFileError> {
        let (file, bytes) = OutputFile::open(path, resume, run)?;
        let whole_bytes = length_of_whole_games(&bytes, run).ok_or_else(|| file.error(ResumeError::Foreign(run)))?;
        let earlier = text::decode_file(path, &bytes[..whole_bytes]);
        Ok(Self { file, earlier, whole_bytes, has_tail: bytes.len() > whole_bytes })
    }

    /// Cuts off a game that was torn in the writing. To be called once the earlier games have been accepted.
    pub fn prepare_to_append(&mut self) -> Result<(), OutputFileError> {
        if self.has_tail {
            self.file.truncate(self.whole_bytes)?;
        }
        if self.whole_bytes > 0 { self.file.append("\n\n") } else { Ok(()) }
    }
}

/// Refuses a game of an earlier `run` whose tags are not those of this one.
pub fn check_tags(entry: &PgnEntry, tags: Vec<(&'static str, String)>, run: &'static str) -> Result<(), ResumeError> {
    let mut wanted = Tags::default();
    for (tag, value) in tags {
        wanted.set(tag, value);
        let [found, wanted] = [&entry.tags, &wanted].map(|tags| tags.get(tag).unwrap_or_default().to_owned());
        if found != wanted {
            return Err(ResumeError::OtherRun { line: entry.line, run, tag, found, wanted });
        }
    }
    Ok(())
}

/// The bytes up to the last result. What follows must be the start of one game of ours, as it will be cut off.
fn length_of_whole_games(bytes: &[u8], run: &str) -> Option<usize> {
    let (mut whole, mut offset) = (0, 0);
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
        let words = line.trim_ascii_end();
        if !words.starts_with(b"[") && pgn::RESULTS.iter().any(|result| words.ends_with(result.as_bytes())) {
            whole = offset + words.len();
        }
        offset += line.len();
    }
    let rest = String::from_utf8_lossy(bytes[whole..].trim_ascii());
    let first_line = format!("[Event \"{}\"]", event(run));
    let is_torn_game = rest.strip_prefix(&first_line).is_some_and(|tail| !tail.contains("[Event "));
    (is_torn_game || first_line.starts_with(&*rest)).then_some(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_torn_anywhere_is_cut_off_and_nothing_else() {
        let length_of_whole_games = |bytes: &[u8]| length_of_whole_games(bytes, "match");
        let game = "[Event \"Khanjar match\"]\n[Result \"1-0\"]\n[White \"é\"]\n\n1. e4 {book} 1-0";
        let text = format!("{game}\n\n{game}");
        for length in game.len()..text.len() {
            assert_eq!(length_of_whole_games(&text.as_bytes()[..length]), Some(game.len()), "{length}");
        }
        for line_end in ["\r", "\r\n"] {
            let text = text.replace('\n', line_end);
            assert_eq!(length_of_whole_games(text.as_bytes()), Some(text.len()));
        }
        assert_eq!(length_of_whole_games(b""), Some(0));
        assert_eq!(length_of_whole_games(format!("{game}\n\n[Event \"Mine\"]\n1. d4 *").as_bytes()), None);
        assert_eq!(length_of_whole_games(b"my notes"), None);
    }
}
