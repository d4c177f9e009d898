//! The PGN file of a match. It only grows, a whole game at a time, and is all that resuming needs.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use khanjar_rules::Variant;
use khanjar_rules::notation::pgn::{self, PgnEntry};
use thiserror::Error;

use super::scoresheet::{EVENT, MatchHeader, Round};
use super::standings::{GameMismatch, Standings};
use crate::variants::Catalogue;
use crate::{storage, text};

#[derive(Debug, Error)]
#[error("{}: {cause}", path.display())]
pub struct PgnFileError {
    path: PathBuf,
    cause: Box<PgnFileErrorKind>,
}

#[derive(Debug, Error)]
enum PgnFileErrorKind {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another match is writing to it")]
    Locked,
    #[error("the file is not empty; go on with its match by --resume, or name another")]
    NotEmpty,
    #[error("it holds something other than the games of one match, and cannot be resumed")]
    Foreign,
    #[error("it is not in UTF-8; save it so to resume it")]
    Utf16,
    #[error(transparent)]
    Pgn(#[from] pgn::PgnError),
    #[error("line {0}: {1}")]
    GameMismatch(usize, GameMismatch),
    #[error("line {line}: the game has the {tag} '{found}', and this match has '{wanted}'")]
    OtherMatch { line: usize, tag: &'static str, found: String, wanted: String },
}

impl PgnFileErrorKind {
    fn at(self, path: &Path) -> PgnFileError {
        PgnFileError { path: path.to_owned(), cause: Box::new(self) }
    }
}

pub struct PgnFile {
    path: PathBuf,
    file: File,
    /// The whole games that it held when it was opened, and their length on disk.
    earlier: String,
    whole_bytes: usize,
    /// Whether anything followed them.
    has_tail: bool,
}

impl PgnFile {
    /// Opens and locks a file, which must be new or empty unless it is to be resumed.
    pub fn open(path: &Path, resume: bool) -> Result<Self, PgnFileError> {
        Self::try_open(path, resume).map_err(|cause| cause.at(path))
    }

    fn try_open(path: &Path, resume: bool) -> Result<Self, PgnFileErrorKind> {
        // A handle that appends may not shorten its file on Windows. Reading leaves this one at the end.
        let mut options = OpenOptions::new();
        options.read(true).write(true).append(!cfg!(windows)).create(true);
        let file = storage::open_alone(&mut options, path)?.ok_or(PgnFileErrorKind::Locked)?;
        // A pipe or a device holds no earlier games, and on Windows may have no metadata.
        let bytes = if file.metadata().is_ok_and(|file| file.is_file()) { text::bytes_of(&file)? } else { Vec::new() };
        if !resume && !bytes.is_empty() {
            return Err(PgnFileErrorKind::NotEmpty);
        }
        if bytes.contains(&0) {
            return Err(PgnFileErrorKind::Utf16);
        }
        let whole_bytes = length_of_whole_games(&bytes).ok_or(PgnFileErrorKind::Foreign)?;
        let earlier = text::decode_file(path, &bytes[..whole_bytes]);
        Ok(Self { path: path.to_owned(), file, earlier, whole_bytes, has_tail: bytes.len() > whole_bytes })
    }

    /// The seed of the games that it holds.
    pub fn seed(&self) -> Option<u64> {
        Some(Round::in_tags(&pgn::read(&self.earlier).next()?.ok()?.tags)?.0)
    }

    /// Scores the games that it holds, which must be of this match, and cuts off one that was torn in the writing.
    /// Returns a warning for each doubtful result.
    pub fn recover(&mut self, standings: &mut Standings, header: &MatchHeader) -> Result<Vec<String>, PgnFileError> {
        self.try_recover(standings, header).map_err(|cause| cause.at(&self.path))
    }

    fn try_recover(
        &mut self,
        standings: &mut Standings,
        header: &MatchHeader,
    ) -> Result<Vec<String>, PgnFileErrorKind> {
        let warnings = add_games(standings, &self.earlier, |entry| check_header(entry, header).map(|()| None))?;
        if self.has_tail {
            self.file.set_len(self.whole_bytes as u64)?;
            self.file.seek(SeekFrom::End(0))?;
        }
        if self.whole_bytes > 0 {
            self.file.write_all(b"\n\n")?;
        }
        Ok(warnings)
    }

    pub fn append(&mut self, game: &pgn::PgnGame) -> Result<(), PgnFileError> {
        self.file.write_all(game.to_string().as_bytes()).map_err(|cause| PgnFileErrorKind::Io(cause).at(&self.path))
    }
}

/// Adds the games of a file, which any program may have written, and returns a warning for each doubtful result.
pub fn score_file(standings: &mut Standings, path: &Path, catalogue: &Catalogue) -> Result<Vec<String>, PgnFileError> {
    let mut score = || -> Result<_, PgnFileErrorKind> {
        let text = text::decode_file(path, &text::bytes_of(&File::open(path)?)?);
        add_games(standings, &text, |entry| {
            let variant = catalogue.find(entry.variant().unwrap_or("chess")).ok();
            variant.iter().for_each(|variant| entry.tags.set("Variant", variant.name()));
            Ok(variant)
        })
    };
    score().map_err(|cause| cause.at(path))
}

/// `prepare` checks a game, and gives its rules if they are known.
fn add_games(
    standings: &mut Standings,
    text: &str,
    prepare: impl Fn(&mut PgnEntry) -> Result<Option<Variant>, PgnFileErrorKind>,
) -> Result<Vec<String>, PgnFileErrorKind> {
    let mut warnings = Vec::new();
    for entry in pgn::read(text) {
        let mut entry = entry?;
        let variant = prepare(&mut entry)?;
        let (line, result) = (entry.line, entry.result());
        standings.add(&entry.tags, result).map_err(|mismatch| PgnFileErrorKind::GameMismatch(line, mismatch))?;
        let conflict = entry.conflict_of_results(variant.as_ref());
        warnings.extend(conflict.map(|conflict| format!("line {line}: {conflict}; it is taken as {result}")));
    }
    standings.end_file();
    Ok(warnings)
}

fn check_header(entry: &PgnEntry, header: &MatchHeader) -> Result<(), PgnFileErrorKind> {
    let (_, round) = Round::in_tags(&entry.tags).ok_or(PgnFileErrorKind::Foreign)?;
    let mut wanted = pgn::Tags::default();
    for (tag, value) in header.tags(round) {
        wanted.set(tag, value);
        let [found, wanted] = [&entry.tags, &wanted].map(|tags| tags.get(tag).unwrap_or_default().to_owned());
        if found != wanted {
            return Err(PgnFileErrorKind::OtherMatch { line: entry.line, tag, found, wanted });
        }
    }
    Ok(())
}

/// The bytes up to the last result. What follows must be the start of one game of ours, as it will be cut off.
fn length_of_whole_games(bytes: &[u8]) -> Option<usize> {
    let (mut whole, mut offset) = (0, 0);
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
        let words = line.trim_ascii_end();
        if !words.starts_with(b"[") && pgn::RESULTS.iter().any(|result| words.ends_with(result.as_bytes())) {
            whole = offset + words.len();
        }
        offset += line.len();
    }
    let rest = String::from_utf8_lossy(bytes[whole..].trim_ascii());
    let first_line = format!("[Event \"{EVENT}\"]");
    let is_torn_game = rest.strip_prefix(&first_line).is_some_and(|tail| !tail.contains("[Event "));
    (is_torn_game || first_line.starts_with(&*rest)).then_some(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_torn_anywhere_is_cut_off_and_nothing_else() {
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
