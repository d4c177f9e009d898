//! Jetan, the chess of Barsoom: every piece walks a fixed number of steps, and there is no check.

mod attacks;
mod generate;
mod house_rules;
mod null_move_counting;
mod rules;
mod setup;
mod walk;

pub use generate::Jetan;
pub use house_rules::{Escape, HouseRules, ThoatOrder, WarriorSteps};
pub use setup::*;
