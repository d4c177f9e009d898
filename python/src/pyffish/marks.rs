//! Which pieces have been promoted. pyffish knows that in every game, and a position only where a rule needs it.

use khanjar_rules::board::{PieceKind, Square};
use khanjar_rules::{Move, MoveKind, Position};

use super::history::History;

/// As [`Setup::promoted`](khanjar_rules::Setup::promoted): each with its former kind, or none for a pawn's choice.
pub struct Marks(pub Vec<(Square, Option<PieceKind>)>);

impl Marks {
    pub fn at_start(history: &History) -> Self {
        Self(history.written.promoted.clone())
    }

    /// Those after the first `plies` moves.
    pub fn after(history: &History, plies: usize) -> Self {
        let mut marks = Self::at_start(history);
        history.moves[..plies].iter().zip(&history.positions[1..]).for_each(|(&mv, after)| marks.follow(mv, after));
        marks
    }

    pub fn on(&self, square: Square) -> Option<Option<PieceKind>> {
        self.0.iter().find(|&&(marked, _)| marked == square).map(|&(_, former)| former)
    }

    /// Keeps up with a move that has led to the position `after`.
    pub fn follow(&mut self, mv: Move, after: &Position) {
        let carried = self.on(mv.from());
        let mark = match mv.promotion() {
            // In a hand-written game a change of type may be a wound.
            _ if after.variant().ruleset().is_none() => None,
            None => mv.dropped().filter(|&held| held != mv.piece()).map(Some).or(carried),
            Some(new) if mv.kind() == MoveKind::DEMOTION || carried == Some(Some(new)) => None,
            Some(new) => Some((after.description().piece(mv.piece()).promotes_to == Some(new)).then_some(mv.piece())),
        };
        let rook = mv.castling_rook().and_then(|rook| Some((mv.rook_destination(rook), self.on(rook)?)));
        self.0.retain(|&(square, _)| ![Some(mv.from()), Some(mv.to()), mv.castling_rook()].contains(&Some(square)));
        self.0.extend(mark.map(|former| (mv.to(), former)).into_iter().chain(rook));
        self.0.retain(|&(square, _)| after.piece_at(square).is_some());
    }
}
