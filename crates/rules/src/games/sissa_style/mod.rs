//! Sissa Style Chess: the rules of chess, with pieces that reach a square by several paths.

mod paths;
mod piece_set;
mod setup;
mod sissa;

pub use piece_set::{SissaPieces, SissaStyle};
pub use setup::{CONJURER, JENNET, PRINCE, SISSA, TITAN, WARRIOR};
