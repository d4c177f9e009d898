//! The pieces in hand, as terms and as features of a network.

use khanjar_rules::board::{Color, Piece, PieceKind};
use khanjar_rules::games::configured::{Ruleset, State};

use super::weights::IN_HAND;
use crate::eval::{PieceTerm, Term, ThreatFeatures, Trace};

/// A network tells so many of a kind apart. Files depend on this.
const COUNTED: u32 = 4;

/// One for each of the first few pieces of each kind.
pub fn feature_count(rules: &Ruleset) -> usize {
    if rules.config.has_hands() { rules.pieces.len() * COUNTED as usize } else { 0 }
}

#[inline(always)]
pub fn add_features<const W: usize>(state: &State<W>, features: &mut [ThreatFeatures; 2]) {
    for color in Color::BOTH {
        let of_kind = |kind: PieceKind| {
            let first = COUNTED as usize * kind.index();
            first..first + state.hands.count(Piece::new(color, kind)).min(COUNTED) as usize
        };
        for feature in state.hands.kinds(color).flat_map(of_kind).take(ThreatFeatures::CAPACITY - 1) {
            features[color.index()].add(feature);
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
