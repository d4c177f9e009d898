//! A position of any game, for everything that is not the inner loop.

use std::any::Any;
use std::sync::Arc;

use super::Variant;
use crate::board::{Color, Piece, Square};
use crate::games::configured::SELF_CAPTURE;
use crate::{Description, GameState, GenType, Move, Outcome, Rules, Setup, SetupError, with_rules};

/// A valid position together with its rules. It never changes, and is cheap to clone.
#[derive(Clone)]
pub struct Position {
    variant: Variant,
    state: Arc<dyn AnyState>,
    move_number: u32,
}

impl Variant {
    /// The position that a set-up describes, if the rules allow it.
    pub fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        let state: Arc<dyn AnyState> =
            with_rules!(self, |game| Arc::new(TypedState { game: Arc::clone(game), state: game.validate(setup)? }));
        Ok(Position { variant: self.clone(), state, move_number: setup.move_number })
    }
}

impl Position {
    /// The state under its own type, for [`with_rules`].
    pub fn state_in<G: Rules>(&self, _: &G) -> &G::State {
        let typed = (&*self.state as &dyn Any).downcast_ref::<TypedState<G>>();
        &typed.expect("a position is made by its own variant").state
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub fn description(&self) -> &Description {
        self.variant.description()
    }

    /// The side to move.
    pub fn side(&self) -> Color {
        self.state.side()
    }

    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.state.piece_at(square)
    }

    /// See [`GameState::victim_of`].
    pub fn victim_of(&self, mv: Move) -> Option<Piece> {
        self.state.victim_of(mv)
    }

    /// Whether a move captures an own piece on its destination.
    pub fn is_self_capture(&self, mv: Move) -> bool {
        self.variant.ruleset().is_some() && mv.kind() == SELF_CAPTURE.kind
    }

    /// Whether a move takes a piece of either side.
    pub fn captures(&self, mv: Move) -> bool {
        self.victim_of(mv).is_some() || self.is_self_capture(mv)
    }

    /// See [`GameState::is_noisy`].
    pub fn is_noisy(&self, mv: Move) -> bool {
        self.state.is_noisy(mv)
    }

    /// The enemies that `mv`, which leads to `after`, takes off the board. One that it only wounds is still there.
    pub fn captured_by(&self, mv: Move, after: &Self) -> impl Iterator<Item = (Square, Piece)> {
        let enemy_on = |position: &Self, square| position.piece_at(square).filter(|piece| piece.color() != self.side());
        let squares = mv.victim().filter(|&square| square != mv.to()).into_iter().chain([mv.to()]);
        let has_victim = self.victim_of(mv).is_some();
        squares
            .filter(move |&square| has_victim && enemy_on(after, square).is_none())
            .filter_map(move |square| Some((square, enemy_on(self, square)?)))
    }

    /// See [`GameState::key`].
    pub fn key(&self) -> u64 {
        self.state.key()
    }

    pub fn setup(&self) -> Setup {
        Setup { move_number: self.move_number, ..self.state.setup() }
    }

    /// See [`Rules::generate`].
    pub fn moves(&self, gen_type: GenType) -> Vec<Move> {
        self.state.moves(gen_type)
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        self.moves(GenType::All)
    }

    /// The position after one of the [`legal_moves`](Self::legal_moves).
    pub fn play(&self, mv: Move) -> Self {
        let state = self.state.play(mv);
        let ends_round = self.side() == Color::Black && state.side() == Color::White;
        Self { variant: self.variant.clone(), state, move_number: self.move_number.saturating_add(ends_round.into()) }
    }

    /// Whether the side that makes a legal move then has another.
    pub fn keeps_turn(&self, mv: Move) -> bool {
        self.description().has_multimoves && self.play(mv).side() == self.side()
    }

    /// See [`Rules::in_check`].
    pub fn in_check(&self) -> bool {
        self.state.in_check()
    }

    /// See [`Rules::must_capture`].
    pub fn must_capture(&self) -> bool {
        self.state.must_capture()
    }

    /// See [`Rules::can_win`].
    pub fn can_win(&self, color: Color) -> bool {
        self.state.can_win(color)
    }

    /// Whether neither side can win.
    pub fn is_dead(&self) -> bool {
        // It is quicker to find a win than to rule one out.
        let stronger = if self.state.piece_count(Color::White) >= self.state.piece_count(Color::Black) {
            Color::White
        } else {
            Color::Black
        };
        !self.can_win(stronger) && !self.can_win(!stronger)
    }

    /// How the game has ended, if that shows without its history.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome()
    }

    /// The end that this position brings by arising for the `count`th time; see [`Rules::repetition_outcome`].
    pub(super) fn repetition_outcome(&self, count: usize, cycle: &[Move]) -> Option<Outcome> {
        self.state.repetition_outcome(count, cycle)
    }
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (&self.variant, self.setup()).fmt(f)
    }
}

/// A state and the game that it belongs to.
struct TypedState<G: Rules> {
    game: Arc<G>,
    state: G::State,
}

/// [`TypedState`] without its type.
trait AnyState: Any + Send + Sync {
    fn side(&self) -> Color;
    fn piece_at(&self, square: Square) -> Option<Piece>;
    fn victim_of(&self, mv: Move) -> Option<Piece>;
    fn is_noisy(&self, mv: Move) -> bool;
    fn key(&self) -> u64;
    fn setup(&self) -> Setup;
    fn moves(&self, gen_type: GenType) -> Vec<Move>;
    fn play(&self, mv: Move) -> Arc<dyn AnyState>;
    fn in_check(&self) -> bool;
    fn must_capture(&self) -> bool;
    fn piece_count(&self, color: Color) -> usize;
    fn can_win(&self, color: Color) -> bool;
    fn outcome(&self) -> Option<Outcome>;
    fn repetition_outcome(&self, count: usize, cycle: &[Move]) -> Option<Outcome>;
}

impl<G: Rules> AnyState for TypedState<G> {
    fn side(&self) -> Color {
        self.state.side()
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.state.piece_at(square)
    }

    fn victim_of(&self, mv: Move) -> Option<Piece> {
        self.state.victim_of(mv)
    }

    fn is_noisy(&self, mv: Move) -> bool {
        self.state.is_noisy(mv)
    }

    fn key(&self) -> u64 {
        self.state.key()
    }

    fn setup(&self) -> Setup {
        self.game.setup(&self.state)
    }

    #[inline(never)]
    fn moves(&self, gen_type: GenType) -> Vec<Move> {
        self.game.list_moves(&self.state, gen_type)
    }

    fn play(&self, mv: Move) -> Arc<dyn AnyState> {
        let mut state = self.game.play_cold(&self.state, mv);
        if let Some(pass) = self.game.forced_pass(&state) {
            state = self.game.play_cold(&state, pass);
        }
        Arc::new(Self { game: Arc::clone(&self.game), state })
    }

    fn in_check(&self) -> bool {
        self.game.in_check(&self.state)
    }

    fn must_capture(&self) -> bool {
        self.game.forced_captures(&self.state) > 0
    }

    fn piece_count(&self, color: Color) -> usize {
        self.state.piece_count(color)
    }

    fn can_win(&self, color: Color) -> bool {
        self.game.can_win(&self.state, color)
    }

    fn outcome(&self) -> Option<Outcome> {
        let Self { game, state } = self;
        let stuck = || self.moves(GenType::All).is_empty().then(|| game.outcome_without_moves(state));
        game.immediate_outcome(state).or_else(stuck).or_else(|| game.move_rule_outcome(state))
    }

    fn repetition_outcome(&self, count: usize, cycle: &[Move]) -> Option<Outcome> {
        (count >= self.game.repetitions_to_end()?).then(|| self.game.repetition_outcome(&self.state, cycle))
    }
}
