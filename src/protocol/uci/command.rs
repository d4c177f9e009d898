//! The commands of UCI and its dialects.
//!
//! `vampirc-uci` reads those whose grammar is the same in every game. Its moves stop at h8 and at the promotions of
//! chess, and it drops fields of `go`, so `position` and `go` are read here.

use vampirc_uci::UciMessage;

use super::dialect::Dialect;
use crate::protocol::input::{InputLine, split_word};

pub const SETOPTION_FORM: &str = "write 'setoption name NAME value VALUE'";

pub enum UciCommand {
    /// `uci`, `usi` or `ucci`.
    Greeting(Dialect),
    /// `ucicyclone`, which has no answer.
    Cyclone,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    /// UCCI's form, without the words `name` and `value`.
    BareSetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// With the rest of the line, which only the game in force can read; or why it is refused unread.
    Position(Result<String, String>),
    /// The arguments of `position` as a line of their own, as in the Cyclone dialect.
    BarePosition(String),
    BanMoves(String),
    /// UCCI's look into the hash table.
    Probe,
    Go(Result<String, String>),
    PonderHit,
    Stop,
    Display,
    Eval,
    Quit,
    /// Known, but of no use to this engine.
    Ignored,
    /// With the cause.
    Refused(String),
}

impl UciCommand {
    /// The protocol has an engine skip unknown words and read the rest of the line.
    pub fn parse(line: &InputLine) -> Self {
        let mut rest = line.text.as_str();
        while !rest.is_empty() {
            if let Some(command) = Self::at_start_of(rest, line.is_truncated) {
                return command;
            }
            rest = split_word(rest).1;
        }
        let (word, rest) = line.split();
        match word.to_ascii_lowercase().as_str() {
            _ if line.is_truncated => Self::Refused(InputLine::too_long()),
            "d" => Self::Display,
            "eval" => Self::Eval,
            "usi" => Self::Greeting(Dialect::Usi),
            "ucci" => Self::Greeting(Dialect::Ucci),
            "ucicyclone" => Self::Cyclone,
            "usinewgame" | "uccinewgame" => Self::NewGame,
            "gameover" => Self::Stop,
            "fen" | "startpos" => Self::BarePosition(line.text.clone()),
            "banmoves" => Self::BanMoves(rest.to_owned()),
            "probe" => Self::Probe,
            _ => Self::Refused(format!("unknown command '{word}'")),
        }
    }

    /// None unless the first word is a command of UCI itself.
    fn at_start_of(text: &str, is_truncated: bool) -> Option<Self> {
        let (word, rest) = split_word(text);
        let arguments = || if is_truncated { Err(InputLine::too_long()) } else { Ok(rest.to_owned()) };
        let message =
            |text| if is_truncated { Self::Refused(InputLine::too_long()) } else { Self::from_message(word, text) };
        Some(match word.to_ascii_lowercase().as_str() {
            "position" => Self::Position(arguments()),
            "go" => Self::Go(arguments()),
            "setoption" | "debug" | "register" => message(text),
            // Alone, as the crate would take a word for any command that it starts with.
            "uci" | "isready" | "ucinewgame" | "ponderhit" | "stop" | "quit" => message(word),
            _ => return None,
        })
    }

    fn from_message(word: &str, text: &str) -> Self {
        match vampirc_uci::parse_one(text) {
            UciMessage::Uci => Self::Greeting(Dialect::Uci),
            UciMessage::IsReady => Self::IsReady,
            UciMessage::SetOption { name, value } => Self::SetOption { name, value: value.unwrap_or_default() },
            UciMessage::UciNewGame => Self::NewGame,
            UciMessage::PonderHit => Self::PonderHit,
            UciMessage::Stop => Self::Stop,
            UciMessage::Quit => Self::Quit,
            UciMessage::Debug(_) | UciMessage::Register { .. } => Self::Ignored,
            _ if word.eq_ignore_ascii_case("setoption") => match split_word(split_word(text).1) {
                ("" | "name", _) => Self::Refused(SETOPTION_FORM.into()),
                (name, value) => Self::BareSetOption { name: name.to_owned(), value: value.to_owned() },
            },
            _ => Self::Refused(format!("cannot read '{text}'")),
        }
    }
}
