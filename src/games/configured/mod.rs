//! A game whose rules are data: any board, any pieces, and the rules of `variants.ini`.
//!
//! A [`Ruleset`] is resolved into tables once. What most moves of most games need is inlined into perft and search;
//! every rarer rule lives in a function of its own that is compiled once for each width.

mod army;
mod castling;
mod castling_field;
mod dead_material;
mod ending;
mod evaluate;
mod generate;
mod guide;
mod laws;
mod march;
mod movement;
mod mover;
mod play;
mod region;
mod ruleset;
mod safety;
mod scratch;
mod setup;
mod special;
mod state;
mod survey;
mod walk;
mod weights;

use std::sync::Arc;

pub use laws::{Laws, Verdict};
pub use movement::{Ends, Gates, Hop, Leg, Length, Origins, Route};
pub use region::Region;
pub use ruleset::{Nature, PieceRules, Role, Roles, Ruleset};
pub use survey::Survey;
pub use weights::estimate_weights;

use super::variant::Rules;
use super::{
    Description, Game, GameState, Move, MoveSink, Outcome, Phase, Reason, Selection, Setup, SetupError, Tally, Variant,
};
use crate::board::{Color, Geometry, Lines, PieceKind};
use army::Army;
use dead_material::DeadMaterial;
use evaluate::Landscape;
use state::State;
use weights::Material;

/// The game that a ruleset describes, in the narrowest width that holds its board.
pub fn variant(description: Description, rules: Ruleset) -> Variant {
    let description = Description { guide: guide::describe(&description, &rules), ..description };
    Variant::new(description, move |description| match description.geometry.area().div_ceil(64) {
        1 => Rules::Configured1(Arc::new(Configured::new(description, rules.clone()))),
        2 => Rules::Configured2(Arc::new(Configured::new(description, rules.clone()))),
        3 | 4 => Rules::Configured4(Arc::new(Configured::new(description, rules.clone()))),
        _ => Rules::Configured11(Arc::new(Configured::new(description, rules.clone()))),
    })
}

/// A configured game on a board of at most `64 * W` squares.
pub struct Configured<const W: usize> {
    description: Description,
    rules: Ruleset,
    lines: Lines<W>,
    armies: [Army<W>; 2],
    king: Option<PieceKind>,
    landscape: Landscape<W>,
    dead_material: Option<DeadMaterial<W>>,
    /// Whether a position can end the game although its pieces could move.
    ends_abruptly: bool,
    /// Whether one move's legality depends on what others there are.
    sifts_moves: bool,
    /// Whether there is more to legality than keeping one king safe.
    tests_every_move: bool,
}

impl<const W: usize> Configured<W> {
    fn new(description: Description, rules: Ruleset) -> Self {
        let (geometry, laws) = (&description.geometry, &rules.laws);
        let lines = Lines::new(geometry);
        let armies = Color::BOTH.map(|color| Army::new(&rules, geometry, &lines, color));
        let can_pass = laws.allows_passing() || armies.iter().any(|army| !army.strikers.is_empty());
        Self {
            king: rules.king(),
            landscape: Landscape::new(&rules, geometry),
            dead_material: DeadMaterial::new(&rules, geometry),
            ends_abruptly: laws.extinction.on_dying_out().is_some()
                || laws.has_flag()
                || laws.counts_checks
                || can_pass,
            sifts_moves: laws.must_capture || laws.allows_passing(),
            tests_every_move: laws.extinction.pseudo_royal
                || !laws.allows_checks
                || Color::BOTH.iter().any(|&color| rules.crowns(color)),
            description,
            rules,
            lines,
            armies,
        }
    }

    #[inline(always)]
    fn geometry(&self) -> &Geometry {
        &self.description.geometry
    }

    #[inline(always)]
    fn army(&self, color: Color) -> &Army<W> {
        &self.armies[color.index()]
    }
}

impl<const W: usize> Game for Configured<W> {
    type State = State<W>;

    #[inline(always)]
    fn description(&self) -> &Description {
        &self.description
    }

    fn validate(&self, setup: &Setup) -> Result<State<W>, SetupError> {
        self.state_of(setup)
    }

    fn setup(&self, state: &State<W>) -> Setup {
        self.setup_of(state)
    }

    #[inline(always)]
    fn generate(&self, state: &State<W>, selection: Selection, sink: &mut impl MoveSink) {
        self.generate_legal(state, selection, sink);
    }

    #[inline(always)]
    fn play(&self, state: &State<W>, mv: Move) -> State<W> {
        self.make(state, mv)
    }

    #[inline(always)]
    fn decided(&self, state: &State<W>) -> Option<Outcome> {
        let is_dead = || self.dead_material.as_ref().is_some_and(|dead| dead.holds(&state.board));
        let abrupt = if self.ends_abruptly { self.abrupt_end(state) } else { None };
        abrupt.or_else(|| is_dead().then_some(Outcome::draw(Reason::DEAD_MATERIAL)))
    }

    #[inline(always)]
    fn without_moves(&self, state: &State<W>) -> Outcome {
        self.end_without_moves(state)
    }

    #[inline(always)]
    fn by_counter(&self, state: &State<W>) -> Option<Outcome> {
        self.end_by_counter(state)
    }

    fn repetition_limit(&self) -> Option<usize> {
        Some(self.rules.laws.ending.repetitions as usize).filter(|&limit| limit > 0)
    }

    #[inline(always)]
    fn by_repetition(&self, state: &State<W>, checked_throughout: impl Fn(Color) -> bool) -> Outcome {
        self.end_by_repetition(state.side, checked_throughout)
    }

    #[inline(always)]
    fn in_danger(&self, state: &State<W>) -> bool {
        self.is_in_check(&state.board, state.side)
    }

    #[inline(always)]
    fn must_capture(&self, state: &State<W>) -> bool {
        self.rules.laws.must_capture
            && self.landscape.material != Material::Moot
            && self.sifted_moves(state).first().is_some_and(|&mv| state.victim_of(mv).is_some())
    }

    #[inline(always)]
    fn null_move(&self, state: &State<W>) -> Option<State<W>> {
        // Where there is no king to mate, or captures are forced, having to move is often a burden.
        let is_like_chess =
            self.king.is_some() && !self.rules.laws.must_capture && self.landscape.material == Material::Wealth;
        (is_like_chess && !self.landscape.officers(&state.board, state.side).is_empty()).then(|| state.handed_over())
    }

    #[inline(always)]
    fn exchange(&self, state: &State<W>, mv: Move) -> i32 {
        self.exchange_value(state, mv)
    }

    #[inline(always)]
    fn terms(&self, state: &State<W>, tally: &mut impl Tally) -> Phase {
        self.count_terms(state, tally)
    }

    /// The rights to castle, and the checks that are still to be given.
    #[inline(always)]
    fn marks(&self, state: &State<W>) -> [u8; 2] {
        [state.marks(Color::White), state.marks(Color::Black)]
    }
}
