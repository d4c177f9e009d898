//! What a game holds beside its moves: glyphs, comments and variations.

use std::fmt;

use super::lexer::{Lexer, NOVELTY, Token, moves_in};
use super::tags::on_one_line;
use crate::board::Color;
use crate::notation::san;
use crate::{Description, Move, Position, Record};

/// The signs that have a numeric annotation glyph, each with its other spellings.
const GLYPHS: [(u8, &str); 16] = [
    (1, "!"),
    (2, "?"),
    (3, "!! ‼"),
    (4, "?? ⁇"),
    (5, "!? ⁉"),
    (6, "?! ⁈"),
    (7, "□"),
    (10, "="),
    (13, "∞"),
    (14, "⩲ +/="),
    (15, "⩱ =/+"),
    (16, "± +/-"),
    (17, "∓ -/+"),
    (18, "+-"),
    (19, "-+"),
    (146, NOVELTY),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Nag(u8),
    Comment(String),
    /// What stands between the brackets.
    Variation(String),
}

impl Note {
    pub fn variation(start: &Position, moves: &[Move]) -> Self {
        let mut line = Record::new(start.clone());
        moves.iter().for_each(|&mv| line.push(mv));
        Self::Variation((0..moves.len()).map(|ply| numbered(&line, ply, ply == 0)).collect::<Vec<_>>().join(" "))
    }

    /// Where it stands among the notes of one move.
    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Nag(_) => 0,
            Self::Comment(_) => 1,
            Self::Variation(_) => 2,
        }
    }

    /// None for a sign of check or of en passant, which belongs to the move.
    fn of_glyph(text: &str) -> Option<Self> {
        let by_sign = GLYPHS.iter().find(|(_, signs)| signs.split(' ').any(|sign| sign == text));
        let nag = text.strip_prefix('$').and_then(|number| number.parse().ok()).or(by_sign.map(|&(nag, _)| nag));
        let is_opinion = !text.chars().all(|letter| "+#†‡ep.".contains(letter));
        nag.map(Self::Nag).or_else(|| is_opinion.then(|| Self::Comment(text.to_owned())))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nag(number) => write!(f, "${number}"),
            // PGN has no escape for a brace in a comment.
            Self::Comment(text) => write!(f, "{{{}}}", on_one_line(text).replace('{', "(").replace('}', ")")),
            // A line end may close a comment, and an empty line would end the game.
            Self::Variation(text) => {
                let lines: Vec<_> = text.split('\n').map(on_one_line).filter(|line| !line.trim().is_empty()).collect();
                let is_in_comment = lines.last().is_some_and(|line| line.contains(';'));
                write!(f, "({}{})", lines.join("\n"), if is_in_comment { "\n" } else { "" })
            }
        }
    }
}

/// The move at `ply` in SAN, after its number if it begins a turn that is White's or `resumes` the moves. A comma
/// follows the first of two moves in one turn.
pub fn numbered(record: &Record, ply: usize, resumes: bool) -> String {
    let position = &record.positions()[ply];
    let comma = if ply + 1 < record.moves().len() && record.continues_turn(ply + 1) { "," } else { "" };
    let text = san::format(position, record.moves()[ply]) + comma;
    match position.side() {
        _ if record.continues_turn(ply) => text,
        Color::White => format!("{}. {text}", position.move_number()),
        Color::Black if resumes => format!("{}... {text}", position.move_number()),
        Color::Black => text,
    }
}

/// The notes in the text of one game that [`split`](super::split) has found sound, each with the moves before it.
pub fn notes(rules: &Description, game: &str) -> Vec<(usize, Note)> {
    let (mut notes, mut plies, mut open_variations) = (Vec::new(), 0, Vec::new());
    for (place, token) in Lexer::new(game) {
        let note = match token {
            Token::OpenVariation => {
                open_variations.push(place.offset + 1);
                None
            }
            Token::CloseVariation => {
                let start = open_variations.pop().filter(|_| open_variations.is_empty());
                start.map(|start| Note::Variation(game[start..place.offset].to_owned()))
            }
            _ if !open_variations.is_empty() => None,
            Token::Move(text) => {
                for text in moves_in(rules, text) {
                    plies += 1;
                    let glyph = Note::of_glyph(&text.replace(|letter| !"!?‼⁇⁉⁈".contains(letter), ""));
                    notes.extend(glyph.map(|note| (plies, note)));
                }
                None
            }
            Token::Glyph(text) => Note::of_glyph(text),
            Token::Comment(text) => Some(Note::Comment(text.trim().to_owned())),
            _ => None,
        };
        notes.extend(note.map(|note| (plies, note)));
    }
    notes
}
