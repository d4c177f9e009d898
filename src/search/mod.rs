//! Finding the best move: iterative deepening of a principal variation search, on several threads.

mod correction;
mod deepen;
mod endings;
mod history;
mod move_loop;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod request;
mod root;
mod searcher;
mod singular;
mod skill;
mod table;
#[cfg(test)]
mod tests;
mod timing;
mod tuning;
mod worker;

pub use request::{Clock, Control, Limits, Noise, Progress, Request};
pub use searcher::Searcher;
pub use skill::Skill;

/// The longest line that a search looks at.
const MAX_PLY: usize = 128;
const MAX_DEPTH: u32 = 100;
