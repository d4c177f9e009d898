//! Reading a piece's moves from its tables.

use super::piece::{BlockableMoves, Lookup, PieceTables};
use super::{Masks, Occupancy, Targets};
use crate::board::{Bitboard, Geometry, Lines, Square};
use crate::games::configured::state::Board;
use crate::{Move, MoveSink};

impl<const W: usize> PieceTables<W> {
    /// Sends the moves of `pieces` that end on sure squares. Returns all their destinations, sure or not.
    #[inline(always)]
    pub fn generate(
        &self,
        lines: &Lines<W>,
        board: &Board<W>,
        pieces: Bitboard<W>,
        masks: Masks<W>,
        sink: &mut impl MoveSink,
    ) -> Bitboard<W> {
        let (Masks { occupied, targets, sure }, kind) = (masks, self.piece.kind());
        if let Some(setwise) = &self.setwise {
            return setwise.generate(kind, pieces, masks, sink);
        }
        let mut reached = Bitboard::EMPTY;
        macro_rules! each_piece {
            (|$from:ident| $destinations:expr) => {
                for $from in pieces {
                    let destinations = $destinations;
                    reached |= destinations;
                    sink.push_targets(Move::with_origin(kind, $from), destinations & sure);
                }
            };
        }
        // A loop for each case keeps its few values in registers. On large boards that gains too little for its code.
        match if W <= 2 { self.lookup } else { Lookup::General } {
            Lookup::Leaps => each_piece!(|from| self.pseudo_moves[from].leaps.among(targets)),
            Lookup::Straight => each_piece!(|from| self.pseudo_moves[from].among(lines.rook(from, occupied), targets)),
            Lookup::Diagonal => {
                each_piece!(|from| self.pseudo_moves[from].among(lines.bishop(from, occupied), targets))
            }
            Lookup::General => each_piece!(|from| self.look_up(lines, board, from, occupied, targets)),
        }
        reached
    }

    /// Its leaps, and its lines as far as the first piece.
    #[inline(always)]
    pub fn slider_view(&self, lines: &Lines<W>, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        let leaps = self.pseudo_moves[from].leaps;
        leaps.moves | leaps.captures | self.open_lines(lines, from, occupied)
    }

    #[inline(always)]
    fn open_lines(&self, lines: &Lines<W>, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        let straight = if self.slides_straight { lines.rook(from, occupied) } else { Bitboard::EMPTY };
        if self.slides_diagonally { straight | lines.bishop(from, occupied) } else { straight }
    }

    /// The pieces that it can neither jump nor capture.
    #[inline(always)]
    pub fn shunned(&self, board: &Board<W>) -> Bitboard<W> {
        board.of_kind(self.piece.kind()).only_if(self.shuns_own_kind)
    }

    /// The destinations of the moves in its tables.
    #[inline(always)]
    pub fn look_up(
        &self,
        lines: &Lines<W>,
        board: &Board<W>,
        from: Square,
        occupied: Bitboard<W>,
        targets: Targets<W>,
    ) -> Bitboard<W> {
        let pseudo_moves = &self.pseudo_moves[from];
        let mut found = pseudo_moves.leaps.among(targets);
        if self.slides_straight | self.slides_diagonally {
            found |= self.open_lines(lines, from, occupied) & pseudo_moves.slides.among(targets);
        }
        if let Some(blockable) = &self.blockable {
            for &(blockers, leaps) in &blockable[from].lame_leaps {
                found |= leaps.among(targets).only_if(!blockers.intersects(occupied));
            }
            let hops = blockable[from].hops.among(targets);
            if !hops.is_empty() {
                found |= hops & self.beyond_screens(lines, self.shunned(board), from, occupied);
            }
            let short_hops = blockable[from].short_hops.among(targets);
            if !short_hops.is_empty() {
                found |= short_hops & just_beyond_screens(lines, from, occupied);
            }
        }
        found
    }

    #[inline(never)]
    fn beyond_screens(
        &self,
        lines: &Lines<W>,
        shunned: Bitboard<W>,
        from: Square,
        occupied: Bitboard<W>,
    ) -> Bitboard<W> {
        let mut beyond = Bitboard::EMPTY;
        for line in if self.hops_straight { 0 } else { 2 }..if self.hops_diagonally { 4 } else { 2 } {
            let near = lines.slide(line, from, occupied);
            beyond |= lines.slide(line, from, occupied & !(near & !shunned)) & !near;
        }
        beyond & !shunned
    }

    /// Whether a hop or a lame leap captures on `target`.
    #[inline(never)]
    pub fn captures_past_blockers(
        &self,
        lines: &Lines<W>,
        board: &Board<W>,
        from: Square,
        target: Square,
        occupied: Bitboard<W>,
    ) -> bool {
        self.blockable.as_ref().is_some_and(|blockable| {
            let BlockableMoves { hops, short_hops, lame_leaps } = &blockable[from];
            let screen = || {
                let between = lines.between(from, target) & occupied;
                between.first().filter(|_| !between.more_than_one() && !between.intersects(self.shunned(board)))
            };
            (hops.captures.contains(target) && screen().is_some())
                || (short_hops.captures.contains(target)
                    && screen().is_some_and(|screen| lines.between(screen, target).is_empty()))
                || lame_leaps
                    .iter()
                    .any(|(blockers, leaps)| leaps.captures.contains(target) && !blockers.intersects(occupied))
        })
    }

    /// The destinations of its moves that leave their square and capture nothing on the way.
    #[inline(never)]
    pub fn destinations(
        &self,
        geometry: &Geometry,
        lines: &Lines<W>,
        board: &Board<W>,
        from: Square,
        occupancy: Occupancy<W>,
    ) -> Bitboard<W> {
        let lookup = self.look_up(lines, board, from, occupancy.occupied(), occupancy.targets());
        if self.walks() {
            lookup | self.walk(geometry, board, from, occupancy, None).landings & !Bitboard::of(from)
        } else {
            lookup
        }
    }
}

#[inline(never)]
fn just_beyond_screens<const W: usize>(lines: &Lines<W>, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
    let near = lines.rook(from, occupied) | lines.bishop(from, occupied);
    (lines.rook(from, !near) | lines.bishop(from, !near)) & !near
}
