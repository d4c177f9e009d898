//! Opening books: files of positions (EPD) or of games (PGN).

use std::path::{Path, PathBuf};

use khanjar_rules::notation::fen::{self, FenError};
use khanjar_rules::notation::{epd, pgn};
use khanjar_rules::{Move, Position, Record, Variant};
use thiserror::Error;

use crate::text::{self, ReadError};
use crate::variants::Catalogue;

#[derive(Debug, Error)]
pub enum BookError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{}: {}", .0.display(), .1)]
    Content(PathBuf, InvalidBook),
}

#[derive(Debug, Error)]
pub enum InvalidBook {
    #[error("line {0}: invalid FEN: {1}")]
    Fen(usize, FenError),
    #[error(transparent)]
    Pgn(#[from] pgn::PgnError),
    #[error("line {0}: the game is already over; take the opening out, or cut it short with --plies")]
    Finished(usize),
    #[error("it holds no opening of the variant {0}")]
    Empty(String),
}

/// A [`Record`] without the positions on the way, which a large book has no room for.
pub struct Opening {
    start: Position,
    moves: Vec<Move>,
}

impl Opening {
    fn new(record: &Record, line: usize) -> Result<Self, InvalidBook> {
        match record.outcome() {
            Some(_) => Err(InvalidBook::Finished(line)),
            None => Ok(Self { start: record.start().clone(), moves: record.moves().to_vec() }),
        }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn record(&self) -> Record {
        let mut record = Record::new(self.start.clone());
        self.moves.iter().for_each(|&mv| record.push(mv));
        record
    }
}

#[derive(Default)]
pub struct Book {
    pub openings: Vec<Opening>,
    /// What may have been read otherwise than it was meant, each with its line.
    pub warnings: Vec<String>,
}

/// Reads the books of one game.
pub struct BookReader<'a> {
    pub catalogue: &'a Catalogue,
    pub variant: &'a Variant,
    /// The most half-moves of an opening.
    pub plies: usize,
}

impl BookReader<'_> {
    /// At least one opening. Those that name another variant are left out.
    pub fn read(&self, path: &Path) -> Result<Book, BookError> {
        self.parse(&text::read(path)?).map_err(|cause| BookError::Content(path.to_owned(), cause))
    }

    fn parse(&self, text: &str) -> Result<Book, InvalidBook> {
        let is_pgn = text.lines().map(str::trim_start).any(|line| line.starts_with('[') || line.starts_with("1."));
        let book = if is_pgn { self.parse_games(text) } else { self.parse_positions(text) }?;
        if book.openings.is_empty() { Err(InvalidBook::Empty(self.variant.name().to_owned())) } else { Ok(book) }
    }

    fn parse_positions(&self, text: &str) -> Result<Book, InvalidBook> {
        let mut book = Book::default();
        for line in epd::parse(text) {
            if self.is_wanted(line.get("variant"), line.number, &mut book) {
                let position =
                    fen::parse(self.variant, &line.fen).map_err(|cause| InvalidBook::Fen(line.number, cause))?;
                book.openings.push(Opening::new(&Record::new(position), line.number)?);
            }
        }
        Ok(book)
    }

    fn parse_games(&self, text: &str) -> Result<Book, InvalidBook> {
        let mut book = Book::default();
        for entry in pgn::read(text) {
            let entry = entry?;
            if self.is_wanted(entry.variant(), entry.line, &mut book) {
                let replay = entry.replay_up_to(self.variant, self.plies)?;
                book.warnings.extend(replay.warning.map(|warning| warning.to_string()));
                book.openings.push(Opening::new(&replay.record, entry.line)?);
            }
        }
        Ok(book)
    }

    /// Whether an entry is of this game. A name that is of no game at all earns a warning.
    fn is_wanted(&self, named: Option<&str>, line: usize, book: &mut Book) -> bool {
        match named.map(|name| self.catalogue.find(name)) {
            None => true,
            Some(Ok(found)) => found.name() == self.variant.name(),
            Some(Err(unknown)) => {
                book.warnings.push(format!("line {line}: the opening is left out, as {unknown}"));
                false
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The position after each opening, or what is wrong with the book.
    fn ends(text: &str, plies: usize) -> Result<Vec<String>, String> {
        let catalogue = &Catalogue::shipped();
        let reader = BookReader { catalogue, variant: &catalogue.find("chess").unwrap(), plies };
        let book = reader.parse(text).map_err(|error| error.to_string())?;
        Ok(book.openings.iter().map(|opening| fen::format(opening.record().position())).collect())
    }

    #[test]
    fn a_book_of_positions_may_mix_variants() {
        let text = "k7/8/8/8/8/8/P7/K7 b - - id \"a\";\nk9/10 w; variant janus";
        assert_eq!(ends(text, 8).unwrap(), ["k7/8/8/8/8/8/P7/K7 b - - 0 1"]);
        assert_eq!(ends("k9/10 w; variant janus", 8).unwrap_err(), "it holds no opening of the variant chess");
        assert_eq!(ends("\nk7/8 w", 8).unwrap_err(), "line 2: invalid FEN: the FEN has 2 ranks, and the board has 8");
    }

    #[test]
    fn a_book_of_games_is_cut_to_length() {
        let text = "[Variant \"janus\"]\n1. j4 *\n\n1. f3 e5 2. g4 Qh4# 0-1";
        assert_eq!(ends(text, 1).unwrap(), ["rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1"]);
        assert!(ends(text, 8).unwrap_err().starts_with("line 4: the game is already over"));
    }
}
