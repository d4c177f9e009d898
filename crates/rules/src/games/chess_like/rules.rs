//! Making moves, and how a game ends.

use super::{ChessLike, KING, PAWN, PieceSet};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::games::{BuiltIn, MOVE_RULE_PLIES, State};
use crate::{Description, GenType, Move, MoveKind, MoveSink, Outcome, Reason, ReplyCounter, Rules, Setup, SetupError};

const RIGHTS: &str = "KQkq";

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLike<P, W, K> {
    #[inline(always)]
    fn is_insufficient_material(&self, state: &State<W, K>) -> bool {
        let board = &state.board;
        if !board.of_kind(PAWN).is_empty() {
            return false;
        }
        let non_pawns = Self::non_pawns(state);
        let bound = P::COLOUR_BOUND.iter().fold(Bitboard::EMPTY, |set, &kind| set | board.of_kind(kind));
        let on_one_colour = !bound.intersects(self.light_squares) || !bound.intersects(!self.light_squares);
        (non_pawns == bound && on_one_colour)
            || (non_pawns == board.of_kind(P::CANNOT_MATE_ALONE) && non_pawns.len() == 1)
    }

    /// Does what a move of a special kind adds to moving the piece.
    #[inline(always)]
    fn make_special(&self, next: &mut State<W, K>, mv: Move) {
        if mv.kind() == MoveKind::DOUBLE_STEP {
            let passed = Square::new(mv.from().index().midpoint(mv.to().index()));
            next.en_passant = (!self.en_passant_takers(next, passed).is_empty()).then_some(passed);
        } else if let Some(kind) = mv.promotion() {
            next.board.take(mv.to());
            next.board.put(Piece::new(!next.side, kind), mv.to());
        } else if let (Some(corner), Some([castle, _])) = (mv.castling_rook(), P::CASTLING) {
            if !self.is_chess960() {
                next.board.take(corner);
            }
            next.board.put(Piece::new(!next.side, castle.rook_kind), mv.rook_destination(corner));
        } else if let Some(victim) = mv.victim() {
            next.board.take(victim);
        }
    }
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> BuiltIn for ChessLike<P, W, K> {
    fn describe() -> Description {
        P::describe()
    }

    fn new(description: Description) -> Self {
        Self::with_tables(description)
    }
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> Rules for ChessLike<P, W, K> {
    type State = State<W, K>;

    #[inline(always)]
    fn description(&self) -> &Description {
        &self.description
    }

    fn validate(&self, setup: &Setup) -> Result<Self::State, SetupError> {
        let rights = if self.is_chess960() { String::new() } else { Self::rights_by_wing(&setup.rights) };
        let mut state = State::from_setup(&Setup { rights, ..setup.clone() }, RIGHTS)?;
        state.check_single(&self.description, KING, true)?;
        state.kings =
            [state.side, !state.side].map(|color| state.board.pieces(color, KING).first().unwrap_or_default());
        for color in Color::BOTH {
            if let Some(square) = (state.board.pieces(color, PAWN) & Self::promotion_rank(color)).first() {
                let piece = format!("{} pawn", self.description.side_name(color));
                return Err(SetupError::Misplaced { piece, square: P::GEOMETRY.name(square) });
            }
        }
        if !setup.may_expose_king && self.in_check(&state.pass_turn()) {
            return Err(SetupError::OpponentInCheck);
        }
        state.rights &= self.castling.supported_by(&state.board);
        state.rook_files = std::array::from_fn(|right| P::CASTLING.map_or(0, |castles| castles[right % 2].rook as u8));
        if self.is_chess960() {
            Self::read_960_rights(&mut state, &setup.rights)?;
        }
        state.en_passant = setup.en_passant.filter(|&passed| self.allows_en_passant(&state, passed));
        Ok(state)
    }

    fn setup(&self, state: &Self::State) -> Setup {
        let setup = state.to_setup(RIGHTS);
        if self.is_chess960() { Setup { rights: Self::write_960_rights(state), ..setup } } else { setup }
    }

    #[inline(always)]
    fn generate(&self, state: &Self::State, gen_type: GenType, sink: &mut impl MoveSink) {
        self.generate_legal(state, gen_type, sink);
    }

    #[inline(always)]
    fn reply_counter<'a>(&'a self, state: &'a Self::State) -> Option<impl ReplyCounter> {
        self.null_move_replies(state)
    }

    #[inline(always)]
    fn play(&self, state: &Self::State, mv: Move) -> Self::State {
        let (mut next, mut lifted) = (state.pass_turn(), mv.to());
        if self.is_chess960() {
            next.rights &= Self::kept_after_960(state, mv);
            // The king may land on the rook's square, or stay on its own.
            lifted = mv.castling_rook().unwrap_or(lifted);
        } else if P::CASTLING.is_some() {
            next.rights &= self.castling.kept_after(mv);
        }
        let taken = next.board.take(lifted);
        if (taken.is_some() && mv.kind() != MoveKind::CASTLING) || mv.piece() == PAWN {
            next.halfmove_clock = 0;
        }
        next.board.relocate(Piece::new(state.side, mv.piece()), mv.from(), mv.to());
        Self::follow_king(&mut next, mv);
        if !mv.is_simple() {
            self.make_special(&mut next, mv);
        }
        next
    }

    #[inline(always)]
    fn immediate_outcome(&self, state: &Self::State) -> Option<Outcome> {
        self.is_insufficient_material(state).then_some(Outcome::draw(Reason::INSUFFICIENT_MATERIAL))
    }

    #[inline(always)]
    fn outcome_without_moves(&self, state: &Self::State) -> Outcome {
        if self.in_check(state) {
            Outcome::win(!state.side, Reason::CHECKMATE)
        } else {
            Outcome::draw(Reason::STALEMATE)
        }
    }

    #[inline(always)]
    fn move_rule_outcome(&self, state: &Self::State) -> Option<Outcome> {
        (state.halfmove_clock >= MOVE_RULE_PLIES).then_some(Outcome::draw(Reason::FIFTY_MOVES))
    }

    fn can_win(&self, state: &Self::State, color: Color) -> bool {
        state.board.of_color(color).more_than_one()
            && !self.is_insufficient_material(state)
            && !P::lacks_mating_material(&state.board, color)
    }

    #[inline(always)]
    fn in_check(&self, state: &Self::State) -> bool {
        self.is_attacked(state, Self::king(state, state.side), state.board.occupied())
    }

    #[inline(always)]
    fn gives_check(&self, state: &Self::State, mv: Move) -> bool {
        self.gives_direct_check(state, mv)
    }
}
