//! The lines that the engine sends to XBoard.

use std::fmt::Display;
use std::time::Duration;

use crate::engine::{Domain, Setting};
use crate::games::{Move, Position};
use crate::notation::coordinates::MoveError;
use crate::notation::xboard as dialect;
use crate::protocol::NAME;
use crate::protocol::output::one_line;
use crate::search::Progress;
use crate::variants::{Catalogue, Diagnostic};

/// Cute Chess says `computer` only to an engine that asks for its opponent's `name`.
const FEATURES: &str = "ping=1 setboard=1 usermove=1 playother=1 analyze=1 exclude=1 highlight=1 nps=1 memory=1 smp=1 \
                        name=1 colors=0 san=0 sigint=0 sigterm=0";

/// XBoard takes a refusal that holds any of these for a complaint about a command, and leaves the move on its board.
const MISLEADING: [&str; 17] = [
    "name", "rating", "?", "result", "board", "bk", "computer", "variant", "hint", "random", "depth", "accepted",
    "protover", "draw", "time", "otim", "analyze",
];

pub fn features() -> String {
    format!("feature done=0 myname=\"{NAME}\" {FEATURES}")
}

/// The games that XBoard can carry, in the catalogue's order: its menu has room only for the first.
pub fn variants(catalogue: &Catalogue) -> String {
    let mut names = Vec::new();
    for game in catalogue.variants().iter().map(|variant| variant.description()) {
        if dialect::can_carry(game) && !names.contains(&dialect::variant_name(game)) {
            names.push(dialect::variant_name(game));
        }
    }
    format!("feature variants=\"{}\"", names.join(","))
}

pub fn option(setting: Setting, domain: Domain) -> String {
    let control = match domain {
        Domain::Number { default, range } => format!("-spin {default} {} {}", range.start(), range.end()),
        Domain::Switch => "-check 0".to_owned(),
        Domain::Choice { choices, .. } => format!("-combo {}", choices.join(" /// ")),
        Domain::File => "-file ".to_owned(),
        Domain::Button => "-button".to_owned(),
    };
    format!("feature option=\"{} {control}\"", setting.name())
}

/// A message that the GUI shows as an error.
pub fn alert(message: impl Display) -> String {
    format!("tellusererror {}", one_line(message))
}

/// The first of the worst problems of a file: XBoard shows one message at a time.
pub fn problems(problems: &[Diagnostic]) -> Option<String> {
    let worst = problems.iter().min_by_key(|problem| !problem.is_error())?;
    Some(match problems.len() - 1 {
        0 => alert(worst),
        more => alert(format_args!("{worst}; and {more} more, which 'khanjar check' shows")),
    })
}

/// One `move` line for each leg.
pub fn play(position: &Position, mv: Move) -> String {
    format!("move {}", dialect::format_move(position, mv).replace(',', ",\nmove "))
}

/// XBoard reads two legs in a hint only as it writes them in a game: `f6xh6-f6`.
pub fn hint(position: &Position, mv: Move) -> String {
    let written = dialect::spell_move(position, mv);
    let name = |square| dialect::square_name(&position.description().geometry, square);
    match written.via {
        Some(via) => format!("Hint: {}x{}-{}", name(written.from), name(via), name(written.to)),
        None => format!("Hint: {}", dialect::format_move(position, mv)),
    }
}

pub fn illegal(text: &str, cause: &str) -> String {
    if MISLEADING.iter().any(|word| cause.contains(word)) {
        format!("Illegal move: {}", one_line(text))
    } else {
        // Clients take the first closing bracket for the end of the cause.
        format!("Illegal move ({}): {}", one_line(cause.replace(" (", "; ").replace(')', "")), one_line(text))
    }
}

pub fn cause_of(error: &MoveError) -> &str {
    match error {
        MoveError::Unreadable(_) => "write origin and destination, as in e2e4",
        MoveError::Illegal { cause, .. } => cause,
        MoveError::Ambiguous { .. } => "it could be several moves",
        MoveError::GameTooLong => "the game is too long",
    }
}

/// A line of thinking, whose moves are `line` from `position`.
pub fn thinking(position: &Position, line: &[Move], progress: &Progress) -> String {
    let sign = progress.score.centipawns().signum();
    let score = progress.score.mate_in().map_or(progress.score.centipawns(), |moves| sign * dialect::MATE + moves);
    let moves = dialect::format_line(position, line);
    format!("{} {score} {} {} {moves}", progress.depth, centiseconds(progress.elapsed), progress.nodes)
}

/// The answer to `.`, as of the last line of thinking.
pub fn status(position: &Position, progress: &Progress) -> String {
    let moves = position.legal_moves().len();
    format!("stat01: {} {} {} 0 {moves}", centiseconds(progress.elapsed), progress.nodes, progress.depth)
}

fn centiseconds(time: Duration) -> u128 {
    time.as_millis() / 10
}
