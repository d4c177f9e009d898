//! Jetan, the chess of Barsoom: every piece walks a fixed number of steps, and there is no check.

mod attacks;
mod generate;
mod rules;
mod setup;
mod walk;

pub use generate::{Jetan, panthan_attacks};
pub use setup::*;
