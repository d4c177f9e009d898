//! Writing a game in PGN's export format.

use std::collections::BTreeMap;
use std::fmt;

use super::tags::{Tags, UNFINISHED, on_one_line};
use crate::board::Color;
use crate::notation::{fen, san};
use crate::{Outcome, Record};

const LINE_WIDTH: usize = 79;

/// A game to be written. Its text ends with an empty line, so that games can be appended to one file.
#[derive(Clone, Debug)]
pub struct PgnGame<'a> {
    record: &'a Record,
    pub tags: Tags,
    /// By the number of moves made before them.
    comments: BTreeMap<usize, Vec<String>>,
}

impl<'a> PgnGame<'a> {
    /// Sets every tag that the standard demands or that a replay needs. The result is the one that the rules give.
    pub fn new(record: &'a Record, date: impl fmt::Display) -> Self {
        let mut tags = Tags::default();
        for name in ["Event", "Site", "Date", "Round", "White", "Black"] {
            tags.set(name, "?");
        }
        tags.set("Date", date);
        tags.set("Result", record.outcome().map_or(UNFINISHED, Outcome::result));

        tags.set("Variant", record.start().variant().name());
        if !fen::is_start(record.start()) {
            tags.set("SetUp", 1);
            tags.set("FEN", fen::format(record.start()));
        }
        Self { record, tags, comments: BTreeMap::new() }
    }

    /// Adds a comment after the first `plies` moves.
    pub fn comment(&mut self, plies: usize, text: &str) {
        self.comments.entry(plies).or_default().push(text.to_owned());
    }

    /// The pieces of the move text, none of which may be split between lines.
    fn words(&self) -> Vec<String> {
        let comments = |plies| self.comments.get(&plies).into_iter().flatten().map(|text| enclose_comment(text));
        let mut words: Vec<_> = comments(0).collect();
        for (ply, (position, &mv)) in self.record.positions().iter().zip(self.record.moves()).enumerate() {
            let text = san::format(position, mv);
            words.push(match position.side() {
                Color::White => format!("{}. {text}", position.move_number()),
                Color::Black if ply == 0 || self.comments.contains_key(&ply) => {
                    format!("{}... {text}", position.move_number())
                }
                Color::Black => text,
            });
            words.extend(comments(ply + 1));
        }
        words.push(self.tags.get("Result").unwrap_or(UNFINISHED).to_owned());
        words
    }
}

impl fmt::Display for PgnGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in &self.tags.0 {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', r"\\").replace('"', "\\\""))?;
        }
        let mut column = LINE_WIDTH;
        for word in self.words() {
            let fits = column + 1 + word.len() <= LINE_WIDTH;
            column = if fits { column + 1 + word.len() } else { word.len() };
            write!(f, "{}{word}", if fits { ' ' } else { '\n' })?;
        }
        f.write_str("\n\n")
    }
}

/// PGN has no escape for a brace in a comment.
fn enclose_comment(text: &str) -> String {
    format!("{{{}}}", on_one_line(text).replace('{', "(").replace('}', ")"))
}
