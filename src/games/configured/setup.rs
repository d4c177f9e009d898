//! From a set-up to a position, and back.

use super::Configured;
use super::castling_field::Castlers;
use super::state::{Board, State};
use crate::board::{Bitboard, Color, Piece, Square, Step};
use crate::games::{Setup, SetupError};

impl<const W: usize> Configured<W> {
    pub(super) fn state_of(&self, setup: &Setup) -> Result<State<W>, SetupError> {
        let mut board = Board::EMPTY;
        for &(square, piece) in &setup.pieces {
            board.put(piece, square);
        }
        Color::BOTH.into_iter().try_for_each(|color| self.check_kings(&board, color))?;
        let waiting = !setup.side;
        if self.king_is_attacked(&board, waiting)
            || self.kings(&board, waiting).any(|king| self.faces_king(&board, waiting, king))
        {
            return Err(SetupError::OpponentInCheck);
        }
        let rights = |color| Castlers::new(&self.rules, self.geometry(), &setup.pieces, color).read(&setup.rights);
        let checks_left = setup.checks_left.or(self.rules.start.checks_left).unwrap_or([1; 2]);
        let mut state = State {
            rights: [rights(Color::White)?, rights(Color::Black)?],
            board,
            side: setup.side,
            en_passant: Bitboard::EMPTY,
            runner: Square::default(),
            checks_left,
            passes: 0,
            clock: setup.clock,
        };
        let named: Bitboard<W> = setup.en_passant.iter().chain(&setup.more_en_passant).copied().collect();
        let named_runner = (named & state.board.of_color(waiting)).first();
        if let Some(runner) = named_runner.or_else(|| self.implied_runner(&state, named)) {
            self.open_en_passant(&mut state, named, runner);
        }
        Ok(state)
    }

    pub(super) fn setup_of(&self, state: &State<W>) -> Setup {
        let board = &state.board;
        let must_name_runner =
            !state.en_passant.is_empty() && self.implied_runner(state, state.en_passant) != Some(state.runner);
        let mut named = state.en_passant | Bitboard::of(state.runner).only_if(must_name_runner);
        let pieces: Vec<_> = board.occupied().filter_map(|square| Some((square, board.at(square)?))).collect();
        let letters = |color: Color| {
            Castlers::new(&self.rules, self.geometry(), &pieces, color).write(state.rights[color.index()])
        };
        Setup {
            rights: Color::BOTH.map(letters).concat(),
            pieces,
            en_passant: named.next(),
            more_en_passant: named.collect(),
            checks_left: self.rules.laws.counts_checks.then_some(state.checks_left),
            clock: state.clock,
            ..Setup::empty(state.side)
        }
    }

    /// A side keeps the king that it starts with, unless it can gain more.
    fn check_kings(&self, board: &Board<W>, color: Color) -> Result<(), SetupError> {
        let Some(king) = self.king else { return Ok(()) };
        let found = board.pieces(color, king).len();
        let is_required =
            self.rules.start.pieces.iter().any(|(_, piece)| (piece.color(), piece.kind()) == (color, king));
        if (found > 1 && !self.rules.crowns(color)) || (found == 0 && is_required) {
            return Err(SetupError::piece_count(&self.description, Piece::new(color, king), found, is_required));
        }
        Ok(())
    }

    /// The piece that a FEN means when it names only empty squares: the next one along their file, if it can run.
    fn implied_runner(&self, state: &State<W>, passed: Bitboard<W>) -> Option<Square> {
        let (board, them) = (&state.board, !state.side);
        let first = passed.first()?;
        let runner =
            self.geometry().ray(first, Step::new(0, them.sign())).find(|&square| board.at(square).is_some())?;
        let runs = &self.mover_on(board, them, runner).runs;
        let has_run = self.geometry().ray(first, Step::new(0, -them.sign())).any(|from| runs[from].contains(runner));
        (board.of_color(them).contains(runner) && has_run).then_some(runner)
    }
}
