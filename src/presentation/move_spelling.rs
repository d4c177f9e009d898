//! Coordinate moves as UCI, UCCI and USI spell them. They differ in the names of squares, and in the sign of a drop.

use khanjar_rules::board::{Geometry, Square};
use khanjar_rules::notation::coordinates::{self, MoveError, Written};
use khanjar_rules::notation::drops;
use khanjar_rules::{Description, Move, MoveKind, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveSpelling {
    /// Khanjar's own: `h3e3`, `P@e5`.
    Coordinates,
    /// That of xiangqi programs, where ten ranks count from 0: `h2e2`.
    RanksFromZero,
    /// That of shogi programs, with files numbered from the right and ranks lettered from the top: `7g7f`, `P*5e`.
    Usi,
}

impl MoveSpelling {
    pub fn format(self, game: &Description, mv: Move) -> String {
        let name = |square| self.square_name(&game.geometry, square);
        match mv.kind() {
            MoveKind::DROP => drops::format(game, mv, name).replace('@', self.drop_sign()),
            _ => Written::of(game, mv).format(name),
        }
    }

    /// The moves of a line, with spaces between.
    pub fn format_line(self, game: &Description, line: &[Move]) -> String {
        line.iter().map(|&mv| self.format(game, mv)).collect::<Vec<_>>().join(" ")
    }

    /// The legal move that `text` spells, or why there is none, with every square in this spelling.
    pub fn parse(self, position: &Position, text: &str) -> Result<Move, String> {
        let geometry = &position.description().geometry;
        if self.on(geometry) == Self::Coordinates {
            return coordinates::parse(position, text).map_err(|error| error.to_string());
        }
        let found = if text.contains(self.drop_sign()) {
            drops::parse(position, &text.replace(self.drop_sign(), "@"), |text| self.split_square(geometry, text))
        } else {
            Written::parse(&text.to_ascii_lowercase(), |text| self.split_square(geometry, text))
                .ok_or_else(|| MoveError::Unreadable(text.to_owned()))
                .and_then(|written| written.resolve(position, text))
        };
        found.map_err(|error| match error {
            MoveError::Unreadable(_) | MoveError::UnreadableDrop(_) => {
                let examples = if self == Self::Usi { "7g7f, 8h2b+ or P*5e" } else { "h2e2" };
                format!("'{text}' is no move on this board: write it as in {examples}")
            }
            MoveError::Illegal { cause, .. } => format!("'{text}' is illegal: {}", self.respell(geometry, &cause)),
            error => self.respell(geometry, &error.to_string()),
        })
    }

    /// A message with those of its words that are squares or moves in coordinates put into this spelling.
    pub fn respell(self, geometry: &Geometry, message: &str) -> String {
        let name = |square| self.square_name(geometry, square);
        let respell_word = |word: &str| {
            let bare = word.trim_end_matches([',', ':', ';']);
            let as_move = || Some(Written::parse(bare, |text| geometry.split_square(text))?.format(name));
            let new = geometry.parse_square(bare).map(name).or_else(as_move);
            new.map_or_else(|| word.to_owned(), |new| new + &word[bare.len()..])
        };
        message.split(' ').map(respell_word).collect::<Vec<_>>().join(" ")
    }

    /// What it comes to on one board.
    fn on(self, geometry: &Geometry) -> Self {
        if self == Self::RanksFromZero && geometry.ranks() != 10 { Self::Coordinates } else { self }
    }

    fn drop_sign(self) -> &'static str {
        if self == Self::Usi { "*" } else { "@" }
    }

    fn square_name(self, geometry: &Geometry, square: Square) -> String {
        let (file, rank) = (geometry.file_of(square), geometry.rank_of(square));
        let letter = |index: usize| char::from(b'a' + index as u8);
        match self.on(geometry) {
            Self::Coordinates => geometry.name(square),
            Self::RanksFromZero => format!("{}{rank}", letter(file)),
            Self::Usi => format!("{}{}", geometry.files() - file, letter(geometry.ranks() - 1 - rank)),
        }
    }

    fn split_square<'t>(self, geometry: &Geometry, text: &'t str) -> Option<(Square, &'t str)> {
        let letter_at = |at: usize| {
            text.as_bytes().get(at).copied().filter(u8::is_ascii_lowercase).map(|byte| usize::from(byte - b'a'))
        };
        let (file, rank, length) = match self.on(geometry) {
            Self::Coordinates => return geometry.split_square(text),
            Self::RanksFromZero => (letter_at(0)?, text.get(1..2)?.parse().ok()?, 2),
            Self::Usi => {
                let digits = text.bytes().take_while(u8::is_ascii_digit).count();
                let file = geometry.files().checked_sub(text[..digits].parse().ok()?)?;
                (file, geometry.ranks().checked_sub(letter_at(digits)? + 1)?, digits + 1)
            }
        };
        (file < geometry.files()).then(|| (geometry.square(file, rank), &text[length..]))
    }
}
