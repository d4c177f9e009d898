//! Gathering tokens into games.

use std::iter::Peekable;

use super::lexer::{self, Lexer, Place, Token};
use super::{PgnError, PgnErrorKind, Tags, UNFINISHED};

/// One game as a file has it: its tags, and the moves of its main line still as text.
#[derive(Clone, Debug, Default)]
pub struct PgnEntry<'t> {
    /// The line on which it starts.
    pub line: usize,
    pub tags: Tags,
    /// Each with its line.
    pub(super) moves: Vec<(usize, &'t str)>,
    /// The result that closes the moves. A game that was cut short in the writing has none.
    pub(super) closing: Option<&'static str>,
    /// Whether the main line has had its `1.`.
    is_numbered: bool,
}

impl PgnEntry<'_> {
    /// See [`Tags::variant`].
    pub fn variant(&self) -> Option<&str> {
        self.tags.variant()
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`. The one that closes the moves comes before that of the tag.
    pub fn result(&self) -> &'static str {
        let tagged = self.tags.get("Result").and_then(lexer::result);
        self.closing.filter(|&result| result != UNFINISHED).or(tagged).unwrap_or(UNFINISHED)
    }

    /// The half-moves of the main line.
    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// Words without tags or a result are a title, unless they are numbered moves.
    fn is_title(&self) -> bool {
        let starts_with_move =
            self.moves.first().is_some_and(|(_, text)| text.contains(|it: char| it.is_ascii_digit()));
        self.tags.0.is_empty() && self.closing.is_none() && !(self.is_numbered && starts_with_move)
    }
}

/// Yields the games of a text one at a time, in time linear in its length. A faulty game does not spoil the next.
pub fn read(text: &str) -> impl Iterator<Item = Result<PgnEntry<'_>, PgnError>> {
    split(text).map(|(_, entry)| entry)
}

/// As [`read`], with the text of each game, up to the first token of the next.
pub fn split(text: &str) -> impl Iterator<Item = (&str, Result<PgnEntry<'_>, PgnError>)> {
    let is_note = |token: &Token| matches!(token, Token::Comment(_) | Token::Glyph(_));
    let (mut tokens, mut start) = (Lexer::new(text).filter(move |(_, token)| !is_note(token)).peekable(), 0);
    std::iter::from_fn(move || {
        loop {
            let line = tokens.peek()?.0.line;
            let (game, next) = (read_game(&mut tokens, line), tokens.peek().map(|(place, _)| place.offset));
            let end = next.unwrap_or(text.len());
            let own = &text[std::mem::replace(&mut start, end)..end];
            if next.is_none() || !game.as_ref().is_ok_and(PgnEntry::is_title) {
                return Some((own, game));
            }
        }
    })
}

fn read_game<'t>(
    tokens: &mut Peekable<impl Iterator<Item = (Place, Token<'t>)>>,
    first_line: usize,
) -> Result<PgnEntry<'t>, PgnError> {
    let mut entry = PgnEntry { line: first_line, ..PgnEntry::default() };
    let mut error = None;
    let mut note = |line, cause| _ = error.get_or_insert(PgnError { line, cause });
    let mut open_variations = Vec::new();

    while let Some((Place { line, .. }, token)) =
        tokens.next_if(|(_, token)| !starts_next_game(&entry, token, open_variations.is_empty()))
    {
        match token {
            Token::Tag(name, value) => entry.tags.0.push((name.to_owned(), value.replace(char::is_control, " "))),
            Token::FirstMoveNumber => entry.is_numbered |= open_variations.is_empty(),
            Token::PgnError(cause) => note(line, cause),
            Token::OpenVariation => open_variations.push(line),
            Token::CloseVariation if open_variations.pop().is_none() => note(line, PgnErrorKind::Variation),
            Token::Move(text) if open_variations.is_empty() => entry.moves.push((line, text)),
            Token::Result(result) if open_variations.is_empty() => {
                entry.closing = Some(result);
                break;
            }
            _ => {}
        }
    }
    if let Some(line) = open_variations.pop() {
        note(line, PgnErrorKind::Variation);
    }
    error.map_or(Ok(entry), Err)
}

fn starts_next_game(entry: &PgnEntry, token: &Token, is_main_line: bool) -> bool {
    match token {
        Token::Tag(name, _) => !entry.moves.is_empty() || (*name == "Event" && entry.tags.get(name).is_some()),
        Token::FirstMoveNumber => is_main_line && !entry.moves.is_empty() && (entry.is_numbered || entry.is_title()),
        _ => false,
    }
}
