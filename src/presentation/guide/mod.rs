//! What a game tells a person who has never seen it: its rules in words, how its pieces move, and why a move is illegal.

mod attempt;
mod bare_board;
mod reach;
#[cfg(test)]
mod tests;
mod words;

pub use attempt::{EXPLAINER, IllegalMove};
pub use reach::{Reach, Use};
pub use words::{Guide, Palette};
