//! A result as a rule states it.

use crate::board::Color;
use crate::{Outcome, Reason};

/// The result for the side that a rule speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wdl {
    Win,
    Loss,
    Draw,
}

impl Wdl {
    pub fn for_side(self, side: Color, reason: Reason) -> Outcome {
        match self {
            Self::Win => Outcome::win(side, reason),
            Self::Loss => Outcome::win(!side, reason),
            Self::Draw => Outcome::draw(reason),
        }
    }
}
