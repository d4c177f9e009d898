//! What both protocols say alike.

use khanjar_rules::notation::{diagram, fen};
use khanjar_search::eval::{Evaluation, evaluate_position};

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

/// The answer to `eval`: the static evaluation in pawns, with a last line as Stockfish has it.
pub fn evaluation(engine: &Engine) -> Option<String> {
    let position = engine.position()?;
    let line = |label: &str, evaluation: &Evaluation| {
        let centipawns = evaluate_position(position, evaluation).centipawns() * position.side().sign();
        format!("{label:<24}{:+.2} (white side)", f64::from(centipawns) / 100.0)
    };
    let hand_crafted = line("Hand-crafted evaluation", &Evaluation::HandCrafted);
    Some(format!("{hand_crafted}\n{}", line("Final evaluation", &engine.evaluation(position))))
}
