//! Whoever repeats a position by checks alone loses.

use crate::games::configured::game::{Configured, Mechanics, RepetitionRule};
use crate::games::configured::state::State;
use crate::{Move, Outcome, Reason};

const PERPETUAL_CHECK: Reason = Reason("perpetual check");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.ending.perpetual_check_loses {
        mechanics.repetition_rules.push(Box::new(PerpetualCheck));
    }
}

struct PerpetualCheck;

impl<const W: usize> RepetitionRule<W> for PerpetualCheck {
    fn outcome(&self, game: &Configured<W>, state: &State<W>, cycle: &[Move]) -> Option<Outcome> {
        let (mut state, mut always_checks) = (*state, [true; 2]);
        for &mv in cycle {
            state = game.make_cold(&state, mv);
            always_checks[(!state.side).index()] &= game.is_in_check(&state.board, state.side);
            if always_checks == [false; 2] {
                break;
            }
        }
        Outcome::against(always_checks, PERPETUAL_CHECK)
    }
}
