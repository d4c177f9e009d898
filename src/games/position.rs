//! A position of any game, for everything that is not the inner loop.

use std::any::Any;
use std::sync::Arc;

use super::variant::GameVisitor;
use super::{Description, Game, GameState, Move, Outcome, Selection, Setup, Variant};
use crate::board::{Color, Piece, Square};

/// A valid position together with its rules. It never changes, and is cheap to clone.
#[derive(Clone)]
pub struct Position {
    variant: Variant,
    bound: Arc<dyn AnyBound>,
    move_number: u32,
}

/// Work on a position that is compiled once for each game.
pub trait StateVisitor {
    type Output;

    fn visit<G: Game>(self, game: &G, state: &G::State) -> Self::Output;
}

impl Position {
    pub(super) fn new<G: Game>(variant: Variant, bound: Bound<G>, move_number: u32) -> Self {
        Self { variant, bound: Arc::new(bound), move_number }
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub fn description(&self) -> &Description {
        self.variant.description()
    }

    /// The side to move.
    pub fn side(&self) -> Color {
        self.bound.side()
    }

    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.bound.piece_at(square)
    }

    /// See [`GameState::victim_of`].
    pub fn victim_of(&self, mv: Move) -> Option<Piece> {
        self.bound.victim_of(mv)
    }

    /// See [`GameState::is_noisy`].
    pub fn is_noisy(&self, mv: Move) -> bool {
        self.bound.is_noisy(mv)
    }

    /// The enemies that `mv`, which leads to `after`, takes off the board. One that it only wounds is still there.
    pub fn killed_by(&self, mv: Move, after: &Self) -> impl Iterator<Item = (Square, Piece)> {
        let enemy_on = |position: &Self, square| position.piece_at(square).filter(|piece| piece.color() != self.side());
        let squares = mv.victim().filter(|&square| square != mv.to()).into_iter().chain([mv.to()]);
        squares
            .filter(move |&square| enemy_on(after, square).is_none())
            .filter_map(move |square| Some((square, enemy_on(self, square)?)))
    }

    /// See [`GameState::key`].
    pub fn key(&self) -> u64 {
        self.bound.key()
    }

    pub fn setup(&self) -> Setup {
        Setup { move_number: self.move_number, ..self.bound.setup() }
    }

    /// See [`Game::generate`].
    pub fn moves(&self, selection: Selection) -> Vec<Move> {
        self.bound.moves(selection)
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        self.moves(Selection::All)
    }

    /// The position after one of the [`legal_moves`](Self::legal_moves).
    pub fn play(&self, mv: Move) -> Self {
        let move_number = self.move_number.saturating_add(u32::from(self.side() == Color::Black));
        Self { variant: self.variant.clone(), bound: self.bound.play(mv), move_number }
    }

    /// See [`Game::in_danger`].
    pub fn in_danger(&self) -> bool {
        self.bound.in_danger()
    }

    /// How the game has ended, if that shows without its history.
    pub fn outcome(&self) -> Option<Outcome> {
        self.bound.outcome()
    }

    /// The end that this position brings by arising for the `count`th time; see [`Game::by_repetition`].
    pub(super) fn by_repetition(&self, count: usize, checked_throughout: [bool; 2]) -> Option<Outcome> {
        self.bound.by_repetition(count, checked_throughout)
    }

    /// Hands the game and the state to `visitor` under their own types.
    pub fn visit<V: StateVisitor>(&self, visitor: V) -> V::Output {
        struct Unwrap<'a, V>(&'a dyn Any, V);

        impl<V: StateVisitor> GameVisitor for Unwrap<'_, V> {
            type Output = V::Output;

            fn visit<G: Game>(self, game: &Arc<G>) -> V::Output {
                let bound: &Bound<G> = self.0.downcast_ref().expect("a position is made by its own variant");
                self.1.visit(&**game, &bound.state)
            }
        }

        self.variant.visit(Unwrap(&*self.bound, visitor))
    }
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (&self.variant, self.setup()).fmt(f)
    }
}

/// A state and the game that it belongs to.
pub(super) struct Bound<G: Game> {
    pub game: Arc<G>,
    pub state: G::State,
}

/// [`Bound`] without its type.
trait AnyBound: Any + Send + Sync {
    fn side(&self) -> Color;
    fn piece_at(&self, square: Square) -> Option<Piece>;
    fn victim_of(&self, mv: Move) -> Option<Piece>;
    fn is_noisy(&self, mv: Move) -> bool;
    fn key(&self) -> u64;
    fn setup(&self) -> Setup;
    fn moves(&self, selection: Selection) -> Vec<Move>;
    fn play(&self, mv: Move) -> Arc<dyn AnyBound>;
    fn in_danger(&self) -> bool;
    fn outcome(&self) -> Option<Outcome>;
    fn by_repetition(&self, count: usize, checked_throughout: [bool; 2]) -> Option<Outcome>;
}

impl<G: Game> AnyBound for Bound<G> {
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
    fn moves(&self, selection: Selection) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.game.generate(&self.state, selection, &mut moves);
        moves
    }

    fn play(&self, mv: Move) -> Arc<dyn AnyBound> {
        Arc::new(Self { game: Arc::clone(&self.game), state: self.game.play(&self.state, mv) })
    }

    fn in_danger(&self) -> bool {
        self.game.in_danger(&self.state)
    }

    fn outcome(&self) -> Option<Outcome> {
        let Self { game, state } = self;
        let stuck = || self.moves(Selection::All).is_empty().then(|| game.without_moves(state));
        game.decided(state).or_else(stuck).or_else(|| game.by_counter(state))
    }

    fn by_repetition(&self, count: usize, checked_throughout: [bool; 2]) -> Option<Outcome> {
        (count >= self.game.repetition_limit()?)
            .then(|| self.game.by_repetition(&self.state, |color| checked_throughout[color.index()]))
    }
}
