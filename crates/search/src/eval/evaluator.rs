//! An evaluation at work on one thread.

use khanjar_rules::board::Color;
use khanjar_rules::{GameState, Move, Position, with_rules};

use super::{
    AccumulatorCache, EvalData, Evaluation, Heuristics, Phase, Score, Searchable, Term, Trace, Weights, hand_crafted,
};
use crate::cpu::Cpu;
use crate::multiversion;

/// The lead over a lone piece from which a network is taken to see a win.
const MOP_UP_THRESHOLD: i32 = 250;

pub struct Evaluator<'a, G: Searchable> {
    game: &'a G,
    heuristics: &'a G::Heuristics,
    weights: &'a Weights,
    network: Option<AccumulatorCache<'a, G>>,
}

impl<'a, G: Searchable> Evaluator<'a, G> {
    /// The evaluation must be one of the game.
    pub fn new(game: &'a G, evaluation: &'a Evaluation) -> Self {
        let own = &EvalData::of(game.description()).weights;
        let (weights, network) = match evaluation {
            Evaluation::HandCrafted => (own, None),
            Evaluation::Tuned(weights) => (&**weights, None),
            Evaluation::Network(network) => (own, Some(AccumulatorCache::new(network))),
        };
        Self { game, heuristics: EvalData::heuristics(game), weights, network }
    }

    /// The static evaluation, for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: Cpu, state: &G::State) -> Score {
        let Self { game, heuristics, weights, .. } = *self;
        let hand_crafted = || hand_crafted::evaluate(cpu, game, heuristics, weights, state);
        let Some(network) = &mut self.network else { return Score::from_centipawns(hand_crafted()) };
        let eval = multiversion!(cpu, avx512: true, move || network.evaluate(cpu, game, heuristics, state));
        // To a network all won endgames look alike but for noise. The hand-crafted terms know how to mop up a lone piece.
        let loser = if eval > 0 { !state.side() } else { state.side() };
        if eval.abs() >= MOP_UP_THRESHOLD && state.piece_count(loser) == 1 {
            let mop_up = (hand_crafted() * eval.signum()).max(0);
            return Score::from_centipawns((MOP_UP_THRESHOLD + mop_up) * eval.signum());
        }
        Score::from_centipawns(eval)
    }
}

/// The static evaluation of one position of any game.
pub fn evaluate_position(position: &Position, evaluation: &Evaluation) -> Score {
    with_rules!(position, |game, state| Evaluator::new(game, evaluation).evaluate(Cpu::current(), state))
}

/// Whether the static evaluation should explain the score of a position with this best move: the side to move can stand
/// pat, and quiescence would not find the move.
pub fn is_quiet(position: &Position, best: Move) -> bool {
    fn of<G: Searchable>(game: &G, state: &G::State, best: Move) -> bool {
        let is_tactical = state.is_noisy(best) && EvalData::heuristics(game).searches_captures();
        !(game.in_check(state) || is_tactical)
    }
    with_rules!(position, |game, state| of(game, state, best))
}

/// The count of each term of the hand-crafted evaluation, White's less Black's, and the phase.
pub fn trace_position(position: &Position) -> ([i32; Term::COUNT], Phase) {
    struct Coefficients([i32; Term::COUNT]);

    impl Trace for Coefficients {
        fn add(&mut self, side: Color, term: Term, count: i32) {
            self.0[term.index()] += side.sign() * count;
        }
    }

    let mut counts = Coefficients([0; _]);
    let phase = with_rules!(position, |game, state| EvalData::heuristics(game).trace(game, state, &mut counts));
    (counts.0, phase)
}
