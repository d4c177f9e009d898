//! The arguments of `position`.

use std::error::Error;

use khanjar_rules::notation::coordinates::MoveError;
use khanjar_rules::notation::{fen, line};
use khanjar_rules::{Record, Variant};

use super::dialect::Dialect;
use crate::presentation::sfen;
use crate::protocol::input::split_word;

pub fn parse(dialect: Dialect, variant: &Variant, arguments: &str) -> Result<Record, Box<dyn Error>> {
    let (start, moves) = arguments.split_once("moves").unwrap_or((arguments, ""));
    let start_fen = start_fen(dialect, variant, start)?;
    if dialect == Dialect::Uci {
        return Ok(line::parse(variant, &start_fen, moves)?);
    }
    let (spelling, geometry) = (dialect.spelling(), &variant.description().geometry);
    let start = fen::parse(variant, &start_fen);
    let mut record = Record::new(start.map_err(|error| spelling.respell(geometry, &format!("invalid FEN: {error}")))?);
    for text in moves.split_whitespace() {
        MoveError::check_room(&record)?;
        record.push(spelling.parse(record.position(), text)?);
    }
    Ok(record)
}

/// Whether the position before any `moves` is one of this game.
pub fn starts_in(dialect: Dialect, variant: &Variant, arguments: &str) -> bool {
    parse(dialect, variant, arguments.split("moves").next().unwrap_or_default()).is_ok()
}

fn start_fen(dialect: Dialect, variant: &Variant, start: &str) -> Result<String, String> {
    match (dialect, split_word(start.trim())) {
        (_, ("startpos", "")) => Ok(variant.description().start_fen.clone()),
        (Dialect::Cyclone | Dialect::Ucci, ("fen", text)) => Ok(with_red_as_white(text)),
        (_, ("fen", text)) => Ok(text.to_owned()),
        (Dialect::Usi, ("sfen", text)) => sfen::to_fen(text).map_err(|error| format!("invalid SFEN: {error}")),
        (Dialect::Usi, _) => Err("write 'position startpos' or 'position sfen SFEN', and then any 'moves'".into()),
        _ => Err("write 'position startpos' or 'position fen FEN', and then any 'moves'".into()),
    }
}

fn with_red_as_white(fen: &str) -> String {
    let fields = fen.split_whitespace().enumerate().map(|field| if field == (1, "r") { "w" } else { field.1 });
    fields.collect::<Vec<_>>().join(" ")
}
