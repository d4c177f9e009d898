//! The trait that every game implements, and over which perft and search are compiled.

use std::convert::Infallible;

use super::{Description, GenType, Move, MoveCount, MoveSink, Outcome, Reason, Setup, SetupError};
use crate::board::{Color, Piece, PieceKind, Pieces, Square};

/// The rules of one game, with the tables that it needs.
///
/// Whatever runs at every node is `#[inline(always)]` all the way down: only inlined code is compiled with the
/// processor features of its caller.
pub trait Rules: Send + Sync + 'static {
    type State: GameState;

    /// Whether some game of this type has [wide](Move::is_wide) moves.
    const HAS_WIDE_MOVES: bool = false;

    fn description(&self) -> &Description;

    /// Checks a set-up, and drops rights or an en passant square that the board contradicts.
    fn validate(&self, setup: &Setup) -> Result<Self::State, SetupError>;

    /// The inverse of [`validate`](Self::validate), but for the move number.
    fn setup(&self, state: &Self::State) -> Setup;

    /// Sends each selected legal move to `sink` once. A game that the board has decided has none;
    /// one that is drawn by a counter or by material keeps them.
    fn generate(&self, state: &Self::State, gen_type: GenType, sink: &mut impl MoveSink);

    /// The same as a list, where speed matters less than a further copy of the generator.
    fn list_moves(&self, state: &Self::State, gen_type: GenType) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.generate(state, gen_type, &mut moves);
        moves
    }

    /// For perft's last two plies, if the game has such a short cut and no [house moves](Self::has_house_moves).
    #[inline(always)]
    fn reply_counter<'a>(&'a self, _state: &'a Self::State) -> Option<impl ReplyCounter> {
        None::<Infallible>
    }

    /// The state after a legal move.
    fn play(&self, state: &Self::State, mv: Move) -> Self::State;

    /// The same into a copy of `state`, which spares a large one a second copy.
    #[inline(always)]
    fn play_into(&self, state: &Self::State, mv: Move, next: &mut Self::State) {
        *next = self.play(state, mv);
    }

    /// The same as a function of its own, which spares the compiler a copy where speed does not matter.
    #[inline(never)]
    fn play_cold(&self, state: &Self::State, mv: Move) -> Self::State {
        self.play(state, mv)
    }

    /// The only move of a side that waits between its opponent's two moves. It keeps the sides alternating for the
    /// search; perft does not count it, and a [`Position`](crate::Position) never shows it.
    #[inline(always)]
    fn forced_pass(&self, _state: &Self::State) -> Option<Move> {
        None
    }

    /// Counts the replies to a move, in a game without [house moves](Self::has_house_moves).
    #[inline(always)]
    fn count_replies(&self, state: &Self::State, mv: Move, replies: &mut MoveCount) {
        // This lets the compiler leave the house rules out.
        assert!(!self.has_house_moves());
        let mut next = state.clone();
        self.play_into(state, mv, &mut next);
        self.generate(&next, GenType::All, replies);
    }

    /// Whether house rules or forced passes take [`generate`](Self::generate) and [`play`](Self::play) off their
    /// fastest paths.
    #[inline(always)]
    fn has_house_moves(&self) -> bool {
        false
    }

    /// The end that the board alone shows: a captured royal piece, insufficient material.
    fn immediate_outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// The end of an undecided game whose side to move has no legal move.
    fn outcome_without_moves(&self, state: &Self::State) -> Outcome;

    /// The end that the fifty-move rule or its like brings, unless [`outcome_without_moves`](Self::outcome_without_moves) comes first.
    fn move_rule_outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// False only if no series of legal moves lets a side win. It may be slow, and the search never asks.
    fn can_win(&self, _state: &Self::State, _color: Color) -> bool {
        true
    }

    /// How often a position must arise to end the game, if ever.
    fn repetitions_to_end(&self) -> Option<usize> {
        Some(3)
    }

    /// How many half-moves back the same position may have stood.
    #[inline(always)]
    fn repetition_horizon(&self, state: &Self::State) -> usize {
        state.halfmove_clock() as usize
    }

    /// The end by repetition. The moves of `cycle` have led from this position back to it.
    #[inline(always)]
    fn repetition_outcome(&self, _state: &Self::State, _cycle: &[Move]) -> Outcome {
        Outcome::draw(Reason::REPETITION)
    }

    /// Whether the side to move is in check or, in a game without check, would lose its last royal piece by passing.
    fn in_check(&self, state: &Self::State) -> bool;

    /// Whether the side to move can win by capturing a royal piece. A short cut for the search, which may miss some wins.
    #[inline(always)]
    fn can_capture_royal(&self, _state: &Self::State) -> bool {
        false
    }

    /// Whether a move puts the opponent [in check](Self::in_check). A hint for the search, which may miss some.
    #[inline(always)]
    fn gives_check(&self, _state: &Self::State, _mv: Move) -> bool {
        false
    }

    /// How many captures the side to move has, if a rule allows it no other move. Else 0.
    #[inline(always)]
    fn forced_captures(&self, _state: &Self::State) -> usize {
        0
    }
}

/// Counts the replies to some of the moves of one position without making them.
pub trait ReplyCounter {
    /// Whether it knows the number of replies to a legal move, and if so that number.
    #[inline(always)]
    fn replies(&self, _mv: Move) -> (bool, u32) {
        (false, 0)
    }

    /// For another move: counts its replies if only some of them need counting again, and tells whether it did.
    #[inline(always)]
    fn recount(&self, _mv: Move, _replies: &mut MoveCount) -> bool {
        false
    }
}

impl ReplyCounter for Infallible {}

/// A position of one game, without its history.
pub trait GameState: Clone + Send + Sync + 'static {
    type Pieces: Pieces;

    fn pieces(&self) -> &Self::Pieces;

    /// The side to move.
    fn side(&self) -> Color;

    fn piece_at(&self, square: Square) -> Option<Piece>;

    /// Where a piece stands; of several, one.
    fn square_of(&self, piece: Piece) -> Option<Square>;

    /// How many pieces a side has.
    fn piece_count(&self, color: Color) -> usize;

    /// The pawn key and each side's non-pawn key, good in their high bits, with `kind` as the pawn.
    fn structure_keys(&self, kind: PieceKind) -> [u64; 3];

    /// Half-moves since the counter was last reset.
    fn halfmove_clock(&self) -> u32;

    /// A hash of all that makes positions repeat.
    fn key(&self) -> u64;

    /// The first part of a quick guess at the key after a move, for a prefetch: what all moves have in common.
    fn key_after_pass(&self) -> u64;

    /// What a move changes of that. The guess is right for most moves, and harmless for any.
    fn key_change(&self, mv: Move) -> u64;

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

    /// Whether a move belongs to [`GenType::Noisy`].
    #[inline(always)]
    fn is_noisy(&self, mv: Move) -> bool {
        mv.promotion().is_some() || self.victim_of(mv).is_some()
    }
}

/// The methods of [`GameState`] that follow from the fields `board`, `side` and `halfmove_clock`. The board may be a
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
        fn piece_count(&self, color: $crate::board::Color) -> usize {
            self.board.of_color(color).len() as usize
        }

        #[inline(always)]
        fn pieces(&self) -> &Self::Pieces {
            self.board.as_pieces()
        }

        #[inline(always)]
        fn structure_keys(&self, kind: $crate::board::PieceKind) -> [u64; 3] {
            let (white, black) =
                (self.board.of_color($crate::board::Color::White), self.board.of_color($crate::board::Color::Black));
            $crate::board::hashing::structure_keys(self.board.of_kind(kind), white, black)
        }

        #[inline(always)]
        fn halfmove_clock(&self) -> u32 {
            self.halfmove_clock
        }
    };
}
pub(crate) use methods_from_fields;
