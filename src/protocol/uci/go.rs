//! The arguments of `go`.

use std::time::Duration;

use khanjar_rules::Position;
use khanjar_search::search::{Clock, Limits};
use thiserror::Error;

use super::dialect::Dialect;
use crate::engine::{GoParams, SearchMode};

const NUMBERED_FIELDS: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];
const UCCI_FIELDS: [&str; 5] = ["time", "increment", "opptime", "oppincrement", "oppmovestogo"];
const OTHER_FIELDS: [&str; 3] = ["searchmoves", "ponder", "infinite"];

#[derive(Debug, Error, PartialEq, Eq)]
pub enum GoError {
    #[error("'{field}' needs a whole number, not '{found}'")]
    Number { field: String, found: String },
    #[error("none of the 'searchmoves' is legal: {0}")]
    NoSearchMove(String),
}

/// The search that `arguments` ask for, and a warning for each word that is ignored.
///
/// `clock_unit_ms` is the unit of UCCI's `time` and `increment`.
pub fn parse(
    dialect: Dialect,
    clock_unit_ms: u64,
    position: &Position,
    arguments: &str,
) -> Result<(GoParams, Vec<String>), GoError> {
    let is_numbered = |word: &str| {
        NUMBERED_FIELDS.contains(&word)
            || (dialect == Dialect::Usi && word == "byoyomi")
            || (dialect == Dialect::Ucci && UCCI_FIELDS.contains(&word))
    };
    let [own_time, own_increment] = dialect.clock_fields(position.side());
    let mut params = GoParams::default();
    let mut warnings = Vec::new();
    let (mut is_pondering, mut is_infinite, mut has_own_time, mut byoyomi) = (false, false, false, Duration::ZERO);
    let mut words = arguments.split_whitespace().peekable();
    while let Some(word) = words.next() {
        match word {
            "ponder" => is_pondering = true,
            "infinite" => is_infinite = true,
            "depth" if dialect == Dialect::Ucci && words.peek() == Some(&"infinite") => {}
            // An offer, which a plain `bestmove` declines.
            "draw" if dialect == Dialect::Ucci => {}
            "searchmoves" => {
                let is_move = |word: &&str| !is_numbered(word) && !OTHER_FIELDS.contains(word);
                let texts = std::iter::from_fn(|| words.next_if(is_move));
                warnings.extend(add_moves(&mut params, dialect, position, texts)?);
            }
            _ if is_numbered(word) => {
                let number = number(word, words.next().unwrap_or_default())?;
                let (field, number) = match word {
                    "time" | "increment" => (word, number.saturating_mul(clock_unit_ms)),
                    _ if word == own_time => ("time", number),
                    _ if word == own_increment => ("increment", number),
                    _ => (word, number),
                };
                has_own_time |= field == "time";
                match field {
                    "byoyomi" => byoyomi = millis(number),
                    _ => set_limit(&mut params.limits, field, number),
                }
            }
            _ => warnings.push(format!("'{word}' is no field of go, and is ignored")),
        }
    }
    // An increment or the opponent's clock does not mean that the engine's own has run out.
    let clockless = Limits { clock: None, ..params.limits.clone() };
    if clockless != Limits::default() && !has_own_time {
        params.limits = clockless;
    }
    if !byoyomi.is_zero() {
        add_byoyomi(&mut params.limits, byoyomi);
    }
    if is_infinite || params.limits == Limits::default() {
        params.mode = SearchMode::Infinite;
        params.limits = Limits { clock: None, move_time: None, ..params.limits };
    } else if is_pondering {
        params.mode = SearchMode::Ponder;
    }
    Ok((params, warnings))
}

/// The depth that follows `go perft`.
pub fn parse_depth(text: &str) -> Result<u32, GoError> {
    text.parse().map_err(|_| GoError::Number { field: "perft".to_owned(), found: text.to_owned() })
}

/// The time that follows USI's `go mate`, if it is not `infinite`.
pub fn parse_tsume_time(text: &str) -> Result<Option<Duration>, GoError> {
    if ["", "infinite"].contains(&text) { Ok(None) } else { Ok(Some(millis(number("mate", text)?))) }
}

/// Adds the legal ones of `texts`, and returns what is wrong with the others.
fn add_moves<'t>(
    params: &mut GoParams,
    dialect: Dialect,
    position: &Position,
    texts: impl Iterator<Item = &'t str>,
) -> Result<Vec<String>, GoError> {
    let mut errors = Vec::new();
    for text in texts {
        match dialect.spelling().parse(position, text) {
            Ok(mv) => params.search_moves.push(mv),
            Err(error) => errors.push(error),
        }
    }
    if params.search_moves.is_empty() && !errors.is_empty() {
        Err(GoError::NoSearchMove(errors.swap_remove(0)))
    } else {
        Ok(errors)
    }
}

/// Reads a number. A clock that has run out may be negative, which counts as 0.
fn number(field: &str, text: &str) -> Result<u64, GoError> {
    let number =
        text.parse::<i128>().map_err(|_| GoError::Number { field: field.to_owned(), found: text.to_owned() })?;
    Ok(number.clamp(0, i128::from(u64::MAX)) as u64)
}

fn millis(number: u64) -> Duration {
    Duration::from_millis(number.min(u32::MAX.into()))
}

fn set_limit(limits: &mut Limits, field: &str, number: u64) {
    let count = u32::try_from(number).unwrap_or(u32::MAX);
    match field {
        "depth" => limits.depth = Some(count.max(1)),
        "nodes" => limits.nodes = Some(number.max(1)),
        "mate" => limits.mate = Some(count.max(1)),
        "movetime" => limits.move_time = Some(millis(number)),
        _ => {
            let clock = limits.clock.get_or_insert_default();
            match field {
                "time" => clock.remaining = millis(number),
                "increment" => clock.increment = millis(number),
                "movestogo" => clock.moves_to_go = (count > 0).then_some(count),
                _ => {}
            }
        }
    }
}

/// Byoyomi comes with every move and cannot be saved. It counts as an increment while there is main time to share out,
/// and after that it is used in full.
fn add_byoyomi(limits: &mut Limits, byoyomi: Duration) {
    let clock = limits.clock.take().unwrap_or_default();
    let remaining = clock.remaining + byoyomi;
    if clock.remaining > byoyomi {
        limits.clock = Some(Clock { remaining, increment: clock.increment + byoyomi, ..clock });
    } else {
        limits.move_time = Some(limits.move_time.map_or(remaining, |asked| asked.min(remaining)));
    }
}

#[cfg(test)]
mod tests {
    use khanjar_rules::notation::{coordinates, fen};

    use super::*;
    use crate::variants::Catalogue;

    fn params(moves: &str, arguments: &str) -> Result<GoParams, GoError> {
        params_in(Dialect::Uci, 1, moves, arguments)
    }

    fn params_in(dialect: Dialect, unit: u64, moves: &str, arguments: &str) -> Result<GoParams, GoError> {
        let start = fen::start_position(&Catalogue::shipped().find("janus").unwrap()).unwrap();
        parse(dialect, unit, coordinates::replay(start, moves).unwrap().position(), arguments).map(|(params, _)| params)
    }

    #[test]
    fn every_field_is_kept_beside_every_other() {
        let all = "searchmoves j7j5 a7a6 ponder wtime 1 btime 2000 winc 3 binc 40 movestogo 1 depth 1000 nodes 5000000000 \
                   mate 300 movetime 60";
        let params = params("e2e4", all).unwrap();
        let clock = Some(Clock { remaining: millis(2000), increment: millis(40), moves_to_go: Some(1) });
        let limits = Limits {
            depth: Some(1000),
            nodes: Some(5_000_000_000),
            mate: Some(300),
            move_time: Some(millis(60)),
            clock,
            soft_nodes: None,
        };
        assert_eq!((params.mode, params.limits, params.search_moves.len()), (SearchMode::Ponder, limits, 2));
    }

    #[test]
    fn a_search_without_limits_is_analysis() {
        for arguments in ["", "infinite", "infinite wtime 5", "searchmoves j2j4"] {
            let params = params("", arguments).unwrap();
            assert_eq!((params.mode, params.limits), (SearchMode::Infinite, Limits::default()), "{arguments}");
        }
    }

    #[test]
    fn a_limit_is_not_cut_short_by_a_clock_that_was_never_given() {
        for arguments in ["depth 8 movestogo 5", "depth 8 btime 60000 winc 100"] {
            assert_eq!(params("", arguments).unwrap().limits, Limits { depth: Some(8), ..Limits::default() });
        }
    }

    fn on_clock(remaining: u64, increment: u64) -> Limits {
        let clock = Clock { remaining: millis(remaining), increment: millis(increment), moves_to_go: None };
        Limits { clock: Some(clock), ..Limits::default() }
    }

    #[test]
    fn in_usi_black_moves_first_and_byoyomi_is_used_in_full_at_the_end() {
        let limits = |moves, arguments| params_in(Dialect::Usi, 1, moves, arguments).unwrap().limits;
        let fischer = "btime 100 wtime 200 binc 1 winc 2";
        assert_eq!([limits("", fischer), limits("e2e4", fischer)], [on_clock(100, 1), on_clock(200, 2)]);
        assert_eq!(limits("", "btime 9000 wtime 0 byoyomi 500"), on_clock(9500, 500));
        assert_eq!(limits("", "btime 9000 wtime 0 byoyomi 0"), on_clock(9000, 0));
        for arguments in ["btime 0 wtime 9000 byoyomi 500", "byoyomi 500"] {
            assert_eq!(limits("", arguments), Limits { move_time: Some(millis(500)), ..Limits::default() });
        }
    }

    #[test]
    fn in_ucci_the_clock_is_that_of_the_side_to_move_in_either_unit() {
        let arguments = "draw time 60 increment 2 opptime 5 oppincrement 1";
        for (moves, unit) in [("", 1), ("e2e4", 1000)] {
            assert_eq!(params_in(Dialect::Ucci, unit, moves, arguments).unwrap().limits, on_clock(60 * unit, 2 * unit));
        }
        assert_eq!(params_in(Dialect::Ucci, 1, "", "depth infinite").unwrap().mode, SearchMode::Infinite);
    }

    #[test]
    fn a_flag_that_has_fallen_leaves_no_time() {
        assert_eq!(params("", "wtime -30 btime 500").unwrap().limits.clock, Some(Clock::default()));
    }
}
