//! The result of a repetition that no other rule judges.

use crate::board::Color;
use crate::games::configured::game::{Configured, Mechanics, RepetitionRule};
use crate::games::configured::ruleset::Wdl;
use crate::games::configured::state::State;
use crate::{Move, Outcome, Reason};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    let config = &game.rules.config.ending;
    mechanics.repetition_rules.push(Box::new(Repetition {
        result: config.repetition,
        is_for_white: config.repetition_for_white,
        reason: if config.repetitions == 3 { Reason::REPETITION } else { Reason("repetition") },
    }));
}

struct Repetition {
    result: Wdl,
    /// Otherwise the result is that of the side to move.
    is_for_white: bool,
    reason: Reason,
}

impl<const W: usize> RepetitionRule<W> for Repetition {
    fn outcome(&self, _: &Configured<W>, state: &State<W>, _: &[Move]) -> Option<Outcome> {
        Some(self.result.for_side(if self.is_for_white { Color::White } else { state.side }, self.reason))
    }
}
