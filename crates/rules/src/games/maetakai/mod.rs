//! Maetakai: a diamond of 61 squares, kills that do not land, wounds and heirs. There is no check.

mod attacks;
pub mod ending;
mod generate;
mod house_moves;
mod house_rules;
mod null_move_counting;
mod play;
mod rules;
mod setup;
mod threats;

pub use house_rules::{EmperorKills, HouseRules, Stride};
pub use setup::*;
pub use threats::Maetakai;
