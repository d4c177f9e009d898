//! What other Rust programs may rely on. It speaks in text, so that everything behind it is free to change.

mod board;
mod error;
mod game;
mod pgn;
mod search;
mod variants;

pub use board::Board;
pub use error::Error;
pub use game::{Ending, Game};
pub use pgn::{PgnGame, read_pgn};
pub use search::{Analysis, Limit, Searcher};
pub use variants::variants;
