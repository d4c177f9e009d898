//! What a person can type.

use std::env;
use std::path::{Path, PathBuf};

use khanjar_search::search::Skill;

use crate::protocol::input::split_word;

pub const HELP: &str = "\
A move           by its squares (e2e4, b7b8q) or in SAN (Nf3, exd5)
                 P@e4 drops, Nc3/H gates, e2e4,d5 places a wall, 'pass' passes
moves [SQUARE]   mark where a piece can go, or list every legal move
moves PIECE      mark where a piece can be dropped
rules [PIECE]    explain the game and every piece, or one piece by its letter or name
board            show the board again
hint             ask for the engine's best move
undo, redo       take back your last move, or make it again
history          list the moves so far
fen [FEN]        show the position as a FEN, or set one up
flip             turn the board round
level [N]        show or set the engine's level, from 1 to 8
new [GAME]       start again, or start another game
save FILE        add this game to a PGN file
load FILE        go on with the last game of a PGN file
resign           give up the game
quit             leave";

/// One line of input. What follows the first word may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayCommand<'a> {
    Moves(&'a str),
    Rules(&'a str),
    Save(&'a str),
    Load(&'a str),
    New(&'a str),
    Level(&'a str),
    Fen(&'a str),
    Board,
    Flip,
    History,
    Hint,
    Undo,
    Redo,
    Resign,
    Help,
    Quit,
    /// Anything else.
    Move(&'a str),
}

impl<'a> PlayCommand<'a> {
    /// None for an empty line.
    pub fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let (word, rest) = split_word(line);
        let rest = rest.trim_matches(['"', '\'']);
        Some(match (word.to_ascii_lowercase().as_str(), rest) {
            ("", _) => return None,
            ("moves", _) => Self::Moves(rest),
            ("rules", _) => Self::Rules(rest),
            ("save", _) => Self::Save(rest),
            ("load", _) => Self::Load(rest),
            ("new", _) => Self::New(rest),
            ("level", _) => Self::Level(rest),
            ("fen", _) => Self::Fen(rest),
            ("flip", "") => Self::Flip,
            ("history", "") => Self::History,
            ("redo", "") => Self::Redo,
            ("board", "") => Self::Board,
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("resign", "") => Self::Resign,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit", "") => Self::Quit,
            _ => Self::Move(line),
        })
    }
}

pub fn parse_level(text: &str) -> Result<Skill, String> {
    text.parse().ok().and_then(Skill::new).ok_or_else(|| format!("the levels are {} to {}", Skill::MIN, Skill::MAX))
}

/// A leading `~` is the home folder, as in a shell.
pub fn parse_path(text: &str) -> PathBuf {
    match (Path::new(text).strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
