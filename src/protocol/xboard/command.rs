//! The commands of the XBoard protocol.

use std::str::FromStr;
use std::time::Duration;

use super::clock::XBoardTimeControl;
use crate::engine::OptionId;
use crate::protocol::input::{InputLine, MAX_LINE};
use crate::protocol::output::one_line;

/// Longer than any game lasts, and short enough to add up without overflow.
const MAX_SECONDS: f64 = 1e9;

pub enum XBoardCommand {
    Protover,
    /// The GUI draws no markers.
    HighlightRejected,
    Ping(String),
    Quit,

    New,
    Variant(String),
    SetBoard(String),
    Holding(String),
    UserMove(String),
    /// With the number of half-moves.
    Undo(usize),
    Display,
    Eval,
    Lift(String),
    Put(String),

    Force,
    Go,
    PlayOther,
    MoveNow,
    Hint,
    Book,
    Computer,
    DrawOffer,

    Analyze,
    ExitAnalysis,
    Status,
    Exclude(String),
    Include(String),

    Level(XBoardTimeControl),
    Depth(u32),
    NodeRate(u64),
    Time(Duration),

    Post(bool),
    Ponder(bool),
    Random,
    /// `memory` or `cores`, which are upper limits rather than orders.
    Limit(OptionId, usize),
    Option {
        name: String,
        value: String,
    },

    /// Known, but of no use to this engine.
    Ignored,
    /// With the answer.
    Refused(String),
}

/// The protocol's complaint about `command`.
pub fn error(cause: &str, command: &str) -> String {
    format!("Error ({cause}): {}", one_line(command))
}

impl XBoardCommand {
    pub fn parse(line: &InputLine) -> Self {
        let (word, rest) = line.split();
        // What is left of a FEN so long is refused as a position, which keeps the engine off the stale board.
        if line.is_truncated && word != "setboard" {
            return Self::Refused(error(&format!("longer than {MAX_LINE} bytes"), word));
        }
        let known = Self::bare(word).or_else(|| Self::with_text(word, rest)).or_else(|| Self::with_numbers(line));
        match known {
            Some(command) => command,
            None if looks_like_move(word) => Self::UserMove(line.text.clone()),
            None => Self::Refused(error("unknown command", word)),
        }
    }

    fn bare(word: &str) -> Option<Self> {
        Some(match word {
            "protover" => Self::Protover,
            "quit" => Self::Quit,
            "new" => Self::New,
            "undo" => Self::Undo(1),
            "remove" => Self::Undo(2),
            "d" => Self::Display,
            "eval" => Self::Eval,
            "force" | "result" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "?" => Self::MoveNow,
            "hint" => Self::Hint,
            "bk" => Self::Book,
            "computer" => Self::Computer,
            "draw" => Self::DrawOffer,
            "analyze" => Self::Analyze,
            "exit" => Self::ExitAnalysis,
            "." => Self::Status,
            "post" => Self::Post(true),
            "nopost" => Self::Post(false),
            "hard" => Self::Ponder(true),
            "easy" => Self::Ponder(false),
            "random" => Self::Random,
            "xboard" | "accepted" | "otim" | "name" | "rating" | "ics" | "hover" => Self::Ignored,
            "partner" | "ptell" => Self::Ignored,
            _ => return None,
        })
    }

    fn with_text(word: &str, text: &str) -> Option<Self> {
        Some(match word {
            "rejected" if text == "highlight" => Self::HighlightRejected,
            "rejected" => Self::Ignored,
            "ping" => Self::Ping(text.into()),
            "variant" => Self::Variant(text.into()),
            "setboard" => Self::SetBoard(text.into()),
            "holding" => Self::Holding(text.into()),
            "usermove" => Self::UserMove(text.into()),
            "exclude" => Self::Exclude(text.into()),
            "include" => Self::Include(text.into()),
            "lift" => Self::Lift(text.into()),
            "put" => Self::Put(text.into()),
            "option" => {
                let (name, value) = text.split_once('=').unwrap_or((text, ""));
                Self::Option { name: name.into(), value: value.into() }
            }
            _ => return None,
        })
    }

    fn with_numbers(line: &InputLine) -> Option<Self> {
        let (word, text) = line.split();
        let command = match word {
            "level" => level(text).map(Self::Level),
            "st" => seconds(text, 1.0).map(|time| Self::Level(XBoardTimeControl::PerMove(time))),
            "time" => seconds(text, 0.01).map(Self::Time),
            "sd" => number(text).map(Self::Depth),
            "nps" => number(text).map(Self::NodeRate),
            "memory" => number(text).map(|megabytes| Self::Limit(OptionId::Hash, megabytes)),
            "cores" => number(text).map(|cores| Self::Limit(OptionId::Threads, cores)),
            _ => return None,
        };
        command.or_else(|| Some(Self::Refused(error("a number is missing or unreadable", &line.text))))
    }
}

/// Whether a line without `usermove` is meant as a move.
fn looks_like_move(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'a'..=b'z', b'0'..=b'9', _, _, ..] | [b'O', b'-', ..] | [_, b'@', _, _, ..] | [b'+', _, b'@', ..]
    )
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

/// A time given in units of so many seconds. A clock that has run out may be negative, which counts as 0.
fn seconds(text: &str, unit: f64) -> Option<Duration> {
    let count = number::<f64>(text).filter(|count| count.is_finite())?;
    Some(Duration::from_secs_f64((count * unit).clamp(0.0, MAX_SECONDS)))
}

/// Reads `MOVES MINUTES[:SECONDS] INCREMENT`.
fn level(text: &str) -> Option<XBoardTimeControl> {
    let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    // The protocol reserves whatever follows the time.
    let base = base.split(|letter: char| !letter.is_ascii_digit() && !".:".contains(letter)).next()?;
    let (minutes, more) = base.split_once(':').unwrap_or((base, "0"));
    let base = seconds(minutes, 60.0)? + seconds(more, 1.0)?;
    Some(XBoardTimeControl::Level { moves: number(moves)?, base, increment: seconds(increment, 1.0)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_may_have_seconds_fractions_and_a_later_session() {
        let sessions = |moves, base, increment| {
            Some(XBoardTimeControl::Level {
                moves,
                base: Duration::from_secs(base),
                increment: Duration::from_millis(increment),
            })
        };
        assert_eq!(level("40 5 0"), sessions(40, 300, 0));
        assert_eq!(level("0 1:05 0.25"), sessions(0, 65, 250));
        assert_eq!(level("40 25+5 0"), sessions(40, 1500, 0));
        assert_eq!([level("40 5"), level("x 5 0"), level("0 1 nan")], [None; 3]);
    }
}
