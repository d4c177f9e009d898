//! The commands of UCI.
//!
//! `vampirc-uci` reads those whose grammar is the same in every game. Its moves stop at h8 and at the promotions of
//! chess, and it drops fields of `go`, so `position` and `go` are read here.

use vampirc_uci::UciMessage;

use crate::protocol::input::{Line, split_word};

pub enum Command {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// With the rest of the line, which only the game in force can read; or why it is refused unread.
    Position(Result<String, String>),
    Go(Result<String, String>),
    PonderHit,
    Stop,
    Display,
    Quit,
    /// Known, but of no use to this engine.
    Ignored,
    /// With the cause.
    Refused(String),
}

impl Command {
    /// The protocol has an engine skip unknown words and read the rest of the line.
    pub fn parse(line: &Line) -> Self {
        let mut rest = line.text.as_str();
        while !rest.is_empty() {
            if let Some(command) = Self::at_start_of(rest, line.is_cut) {
                return command;
            }
            rest = split_word(rest).1;
        }
        match line.split().0 {
            _ if line.is_cut => Self::Refused(Line::too_long()),
            "d" | "D" => Self::Display,
            word => Self::Refused(format!("unknown command '{word}'")),
        }
    }

    /// None unless the first word is a command of the protocol.
    fn at_start_of(text: &str, is_cut: bool) -> Option<Self> {
        let (word, rest) = split_word(text);
        let arguments = || if is_cut { Err(Line::too_long()) } else { Ok(rest.to_owned()) };
        let message = |text| if is_cut { Self::Refused(Line::too_long()) } else { Self::from_message(word, text) };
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
            UciMessage::Uci => Self::Uci,
            UciMessage::IsReady => Self::IsReady,
            UciMessage::SetOption { name, value } => Self::SetOption { name, value: value.unwrap_or_default() },
            UciMessage::UciNewGame => Self::NewGame,
            UciMessage::PonderHit => Self::PonderHit,
            UciMessage::Stop => Self::Stop,
            UciMessage::Quit => Self::Quit,
            UciMessage::Debug(_) | UciMessage::Register { .. } => Self::Ignored,
            _ if word.eq_ignore_ascii_case("setoption") => {
                Self::Refused("write 'setoption name NAME value VALUE'".into())
            }
            _ => Self::Refused(format!("cannot read '{text}'")),
        }
    }
}
