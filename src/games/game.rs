//! The trait that every game implements, and over which perft and search are compiled.

use super::{Cues, Description, Move, MoveSink, Outcome, Phase, Reason, Selection, Setup, SetupError, Tally};
use crate::board::{Bitboard, Color, Piece, PieceKind, Square};

/// The rules of one game, with the tables that it needs.
///
/// Whatever runs at every node is `#[inline(always)]` all the way down: only inlined code is compiled with the
/// processor features of its caller (see `cpu`).
pub trait Game: Send + Sync + 'static {
    type State: GameState;

    /// The centipawns that the engine must be behind to welcome what [`decided`](Self::decided) calls a draw.
    /// Without it, a game in which such a draw is always near would end at the first slight setback.
    const DRAW_RELUCTANCE: i32 = 0;

    fn description(&self) -> &Description;

    /// Checks a set-up, and drops rights or an en passant square that the board contradicts.
    fn validate(&self, setup: &Setup) -> Result<Self::State, SetupError>;

    /// The inverse of [`validate`](Self::validate), but for the move number.
    fn setup(&self, state: &Self::State) -> Setup;

    /// Sends each selected legal move to `sink` once. A game that the board has decided has none;
    /// one that is drawn by a counter or by material keeps them.
    fn generate(&self, state: &Self::State, selection: Selection, sink: &mut impl MoveSink);

    /// The state after a legal move.
    fn play(&self, state: &Self::State, mv: Move) -> Self::State;

    /// The end that the board alone shows: a fallen ruler, dead material.
    fn decided(&self, state: &Self::State) -> Option<Outcome>;

    /// The end of an undecided game whose side to move has no legal move.
    fn without_moves(&self, state: &Self::State) -> Outcome;

    /// The end that the move counter brings, unless [`without_moves`](Self::without_moves) comes first.
    fn by_counter(&self, state: &Self::State) -> Option<Outcome>;

    /// How often a position must arise to end the game, if ever.
    fn repetition_limit(&self) -> Option<usize> {
        Some(3)
    }

    /// The end by repetition. `checked_throughout` tells, for each colour, whether it was in danger at each of
    /// its turns since the position last arose.
    #[inline(always)]
    fn by_repetition(&self, _state: &Self::State, _checked_throughout: impl Fn(Color) -> bool) -> Outcome {
        Outcome::draw(Reason::REPETITION)
    }

    /// Whether the side to move is in check or, in a game without check, would lose its ruler by passing.
    fn in_danger(&self, state: &Self::State) -> bool;

    /// Whether the side to move can win by taking a ruler. A short cut for the search, which may miss some wins.
    #[inline(always)]
    fn can_take_ruler(&self, _state: &Self::State) -> bool {
        false
    }

    /// Whether a move puts the opponent [in danger](Self::in_danger). A hint for the search, which may miss some.
    #[inline(always)]
    fn endangers(&self, _state: &Self::State, _mv: Move) -> bool {
        false
    }

    /// The squares that the opponent attacks. A hint for the order of moves, in games that can find them quickly.
    #[inline(always)]
    fn attacked(&self, _state: &Self::State) -> Bitboard<2> {
        Bitboard::EMPTY
    }

    /// Whether the side to move has a noisy move and may make no other, so that it cannot rest on its evaluation.
    #[inline(always)]
    fn must_capture(&self, _state: &Self::State) -> bool {
        false
    }

    /// The state if the side to move, which is in no danger, passed; none where having to move may be a burden.
    fn null_move(&self, state: &Self::State) -> Option<Self::State>;

    /// An estimate of the centipawns that a move wins once the captures on its square are over.
    fn exchange(&self, state: &Self::State, mv: Move) -> i32;

    /// Counts the terms of the hand-made evaluation.
    fn terms(&self, state: &Self::State, tally: &mut impl Tally) -> Phase;

    /// What White and Black hold that the board does not show, as bits with the same meaning for both. They are
    /// inputs of networks, so a bit keeps its meaning for good.
    fn marks(&self, state: &Self::State) -> [u8; 2];

    /// Adds to White's and Black's cues, each of which is below [`Description::cues`].
    #[inline(always)]
    fn cues(&self, _state: &Self::State, _cues: &mut [Cues; 2]) {}
}

/// A position of one game, without its history.
pub trait GameState: Clone + Send + Sync + 'static {
    /// The side to move.
    fn side(&self) -> Color;

    fn piece_at(&self, square: Square) -> Option<Piece>;

    /// Where a piece stands; of several, one.
    fn square_of(&self, piece: Piece) -> Option<Square>;

    /// How many pieces a side has.
    fn army_size(&self, color: Color) -> usize;

    /// Calls `visit` with each piece, but for those that `other` has on the same square.
    fn pieces_beyond(&self, other: Option<&Self>, visit: impl FnMut(Piece, Square));

    /// Rough hashes, good in their high bits, of the squares of one kind of piece, and of each side's other pieces.
    fn outlines(&self, kind: PieceKind) -> [u64; 3];

    /// Half-moves since the counter was last reset. No position from before then can come again.
    fn clock(&self) -> u32;

    /// A hash of all that makes positions repeat.
    fn key(&self) -> u64;

    /// A second hash of the same, independent of the key, for tables in which no collision may occur.
    fn checksum(&self) -> u64;

    /// The enemy that a move kills or wounds; of two, the one on its destination.
    #[inline(always)]
    fn victim_of(&self, mv: Move) -> Option<Piece> {
        match self.piece_at(mv.to()) {
            Some(piece) if piece.color() != self.side() => Some(piece),
            _ => self.piece_at(mv.victim()?),
        }
    }

    /// Whether a move belongs to [`Selection::Noisy`].
    #[inline(always)]
    fn is_noisy(&self, mv: Move) -> bool {
        mv.becomes().is_some() || self.victim_of(mv).is_some()
    }
}

/// The methods of [`GameState`] that follow from the fields `board`, `side` and `clock`. The board may be a
/// [`Planes`](crate::board::Planes) or a [`Placement`](crate::board::Placement).
macro_rules! methods_from_fields {
    () => {
        #[inline(always)]
        fn side(&self) -> $crate::board::Color {
            self.side
        }

        #[inline(always)]
        fn piece_at(&self, square: $crate::board::Square) -> Option<$crate::board::Piece> {
            self.board.at(square)
        }

        #[inline(always)]
        fn square_of(&self, piece: $crate::board::Piece) -> Option<$crate::board::Square> {
            self.board.pieces(piece.color(), piece.kind()).first()
        }

        #[inline(always)]
        fn army_size(&self, color: $crate::board::Color) -> usize {
            self.board.of_color(color).len() as usize
        }

        #[inline(always)]
        fn pieces_beyond(&self, other: Option<&Self>, visit: impl FnMut($crate::board::Piece, $crate::board::Square)) {
            self.board.pieces_beyond(other.map(|other| &other.board), visit);
        }

        #[inline(always)]
        fn outlines(&self, kind: $crate::board::PieceKind) -> [u64; 3] {
            let (white, black) =
                (self.board.of_color($crate::board::Color::White), self.board.of_color($crate::board::Color::Black));
            $crate::board::hashing::outlines(self.board.of_kind(kind), white, black)
        }

        #[inline(always)]
        fn clock(&self) -> u32 {
            self.clock
        }
    };
}
pub(super) use methods_from_fields;
