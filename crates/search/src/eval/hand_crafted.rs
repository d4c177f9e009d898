//! The hand-crafted evaluation: the tapered, weighted sum of a game's terms.

use khanjar_rules::GameState;
use khanjar_rules::board::Color;

use super::{Heuristics, Phase, Searchable, Tapered, Term, Trace, Weights};
use crate::cpu::Cpu;
use crate::multiversion;

/// The centipawns for the side to move.
#[inline(always)]
pub fn evaluate<G: Searchable>(
    cpu: Cpu,
    game: &G,
    heuristics: &G::Heuristics,
    weights: &Weights,
    state: &G::State,
) -> i32 {
    multiversion!(cpu, move || {
        let mut sum = WeightedSum { weights, sides: [Tapered::default(); 2] };
        let Phase(phase) = heuristics.trace(game, state, &mut sum);
        let for_white = sum.sides[0].plus(sum.sides[1], -1);
        let tapered =
            i64::from(for_white.mg()) * i64::from(phase) + i64::from(for_white.eg()) * i64::from(Phase::MAX - phase);
        (tapered / i64::from(Phase::MAX)) as i32 * state.side().sign()
    })
}

struct WeightedSum<'a> {
    weights: &'a Weights,
    sides: [Tapered; 2],
}

impl Trace for WeightedSum<'_> {
    #[inline(always)]
    fn add(&mut self, side: Color, term: Term, count: i32) {
        let weight = self.weights[term];
        // Not by index, which would keep the sums in memory.
        match side {
            Color::White => self.sides[0] = self.sides[0].plus(weight, count),
            Color::Black => self.sides[1] = self.sides[1].plus(weight, count),
        }
    }
}
