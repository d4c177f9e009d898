//! What both protocols say alike.

use khanjar_rules::notation::{diagram, fen};

use crate::engine::Engine;

/// What the engine calls itself.
pub const ENGINE_NAME: &str = concat!("Khanjar ", env!("CARGO_PKG_VERSION"));

/// The answer to `d`: the board, its FEN and the result so far.
pub fn display(engine: &Engine) -> Option<String> {
    let record = engine.record()?;
    let position = record.position();
    let result = record.outcome().map_or("*", |outcome| outcome.result());
    Some(format!("{}\n\nFen: {}\nResult: {result}", diagram::plain(position), fen::format(position)))
}
