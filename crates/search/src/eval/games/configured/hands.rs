//! The pieces in hand, as terms and as features of a network.

use khanjar_rules::board::{Color, Piece};
use khanjar_rules::games::configured::State;

use super::features::{self, HAND};
use super::weights::IN_HAND;
use crate::eval::{PieceTerm, Term, ThreatFeatures, Trace};

#[inline(always)]
pub fn add_features<const W: usize>(state: &State<W>, features: &mut [ThreatFeatures; 2]) {
    for color in Color::BOTH {
        for kind in state.hands.kinds(color) {
            let more = state.hands.count(Piece::new(color, kind)) - 1;
            features[color.index()].add(features::of_kind(kind) + HAND.index([0, more]));
            features[(!color).index()].add(features::of_kind(kind) + HAND.index([1, more]));
        }
    }
}

/// Returns how many pieces the side has in hand.
#[inline(always)]
pub fn trace<const W: usize>(state: &State<W>, us: Color, trace: &mut impl Trace) -> i32 {
    let mut total = 0;
    for kind in state.hands.kinds(us) {
        let count = state.hands.count(Piece::new(us, kind)) as i32;
        trace.add(us, Term::of(kind, PieceTerm::Material), count);
        total += count;
    }
    trace.add(us, IN_HAND, total);
    total
}
