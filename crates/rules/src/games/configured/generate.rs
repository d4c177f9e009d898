//! The legal moves of a configured game.
//!
//! Most go to the sink a set at a time, under masks for checks and pins. The others are found out of line, by
//! `move_list` and by the game's move sources.

use super::Configured;
use super::check_info::CheckInfo;
use super::game::Turn;
use super::move_buffer::MoveBuffer;
use super::pooled::PooledVec;
use super::state::{Stage, State};
use super::tables::{Lookup, Masks, Occupancy, Targets};
use crate::board::Bitboard;
use crate::{GameState, GenType, Move, MoveSink, Outcome};

impl<const W: usize> Configured<W> {
    #[inline(always)]
    pub(super) fn generate_legal<S: MoveSink>(&self, state: &State<W>, gen_type: GenType, sink: &mut S) {
        if self.variant_outcome(state).is_some() {
            return;
        }
        let needs_walls = self.mechanics.wall_rule.is_some() && !(S::ONLY_COUNTS && self.mechanics.one_wall_each);
        if needs_walls || self.mechanics.list_filters.iter().any(|filter| filter.is_active(state)) {
            if !self.only_forces_captures() {
                return self.listed_moves(state, gen_type, sink);
            }
            let mut captures = self.captures(state);
            if !captures.is_empty() {
                state.select(gen_type, &mut captures);
                return sink.push_all(&captures);
            }
        }
        self.unfiltered_moves(state, gen_type, sink);
    }

    /// Whether no other rule edits the list of moves, so that the quiet ones need not be listed.
    #[inline(always)]
    fn only_forces_captures(&self) -> bool {
        self.rules.config.must_capture && self.mechanics.list_filters.len() == 1 && self.mechanics.wall_rule.is_none()
    }

    #[inline(never)]
    fn captures(&self, state: &State<W>) -> PooledVec<Move> {
        let mut moves = self.unfiltered_list(state, GenType::Noisy);
        moves.retain(|&mv| state.victim_of(mv).is_some());
        moves
    }

    /// The end that leaves no legal move.
    #[inline(always)]
    pub(super) fn variant_outcome(&self, state: &State<W>) -> Option<Outcome> {
        self.mechanics.variant_endings.iter().find_map(|ending| ending.outcome(self, state))
    }

    /// Every legal move of a game that goes on.
    pub(super) fn all_moves(&self, state: &State<W>) -> PooledVec<Move> {
        let mut moves = PooledVec::new();
        self.listed_moves(state, GenType::All, &mut moves);
        moves
    }

    #[inline(always)]
    pub(super) fn listed_moves(&self, state: &State<W>, gen_type: GenType, sink: &mut impl MoveSink) {
        let moves = self.filtered_moves(state, gen_type);
        let Some(rule) = &self.mechanics.wall_rule else { return sink.push_all(&moves) };
        for &mv in moves.iter() {
            sink.push_walls(mv, rule.squares(self, state, mv));
        }
    }

    #[inline(never)]
    fn filtered_moves(&self, state: &State<W>, gen_type: GenType) -> PooledVec<Move> {
        let is_waiting = state.stage == Stage::Waiting;
        let mut moves = if is_waiting { PooledVec::new() } else { self.unfiltered_list(state, GenType::All) };
        for filter in self.mechanics.list_filters.iter().filter(|filter| filter.is_active(state)) {
            filter.apply(self, state, gen_type, &mut moves);
        }
        state.select(gen_type, &mut moves);
        moves
    }

    /// In a game with forced captures.
    pub(super) fn count_captures(&self, state: &State<W>) -> usize {
        if self.only_forces_captures() {
            return self.captures(state).len();
        }
        self.all_moves(state).iter().filter(|&&mv| state.victim_of(mv).is_some()).count()
    }

    #[inline(never)]
    fn unfiltered_list(&self, state: &State<W>, gen_type: GenType) -> PooledVec<Move> {
        let mut moves = PooledVec::new();
        self.unfiltered_moves(state, gen_type, &mut moves);
        moves
    }

    #[inline(always)]
    fn unfiltered_moves(&self, state: &State<W>, gen_type: GenType, sink: &mut impl MoveSink) {
        let check_info = &self.check_info(state);
        let origins = state.board.of_color(state.side) & gen_type.board_origins();
        let (done, unfinished) = self.simple_moves(state, check_info, origins, state.selected(gen_type), sink);
        self.other_moves(&Turn { game: self, state, check_info }, gen_type, origins ^ done, unfinished, sink);
    }

    /// Those of the move sources, and those of [`add_piece_moves`](Turn::add_piece_moves).
    #[inline(always)]
    pub(super) fn other_moves(
        &self,
        turn: &Turn<W>,
        gen_type: GenType,
        origins: Bitboard<W>,
        unfinished: Bitboard<W>,
        sink: &mut impl MoveSink,
    ) {
        let (state, mut moves) = (turn.state, MoveBuffer::new());
        if !(origins | unfinished).is_empty() {
            turn.add_piece_moves(origins, unfinished, &mut moves);
        }
        for source in &self.mechanics.sources {
            source.generate(turn, gen_type, &mut moves);
        }
        for &(mv, destinations) in &moves.sets {
            let is_noisy = mv.promotion().is_some() || mv.victim().is_some();
            let wanted =
                if is_noisy { Bitboard::FULL.only_if(gen_type.wants_noisy()) } else { state.selected(gen_type) };
            sink.push_targets(mv, destinations & wanted);
        }
        if !moves.singles.is_empty() {
            state.select(gen_type, &mut moves.singles);
            sink.push_all(&moves.singles);
        }
    }

    /// Sends the moves that need nothing but tables and masks. Returns those of `origins` that it has dealt with, and
    /// those among them whose moves to risky squares are left.
    #[inline(always)]
    fn simple_moves(
        &self,
        state: &State<W>,
        check_info: &CheckInfo<W>,
        origins: Bitboard<W>,
        selected: Bitboard<W>,
        sink: &mut impl MoveSink,
    ) -> (Bitboard<W>, Bitboard<W>) {
        let (board, side, risky) = (&state.board, self.side(state.side), check_info.risky_to);
        let (occupied, allowed) = (board.occupied(), selected & (check_info.check_mask | risky));
        let mut free = origins & !(check_info.pinned | check_info.risky_from);
        let (mut done, mut unfinished) = (Bitboard::EMPTY, Bitboard::EMPTY);
        if let Some((king, kind)) = check_info.king {
            let tables = &side.by_kind[kind.index()];
            if (free & tables.simple_origins).contains(king) && tables.lookup == Lookup::Leaps {
                let steps = tables.pseudo_moves[king].leaps.among(Targets::new(selected, occupied));
                (done, unfinished) = (Bitboard::of(king), Bitboard::of(king).only_if(steps.intersects(risky)));
                let safe = self.safe_for_king(state, check_info, king, steps & !risky);
                sink.push_targets(Move::with_origin(kind, king), safe);
            }
            free &= !Bitboard::of(king);
        }
        let masks = Masks { occupied, targets: Targets::new(allowed, occupied), sure: !risky };
        for (tables, &pieces) in side.by_kind.iter().zip(board.kinds()) {
            let simple = pieces & free & tables.simple_origins;
            if !simple.is_empty() {
                let reached = tables.generate(&self.lines, board, simple, masks, sink);
                done |= simple;
                unfinished |= simple.only_if(reached.intersects(risky));
            }
        }
        (done, unfinished)
    }
}

impl<const W: usize> State<W> {
    /// The squares on which a move of one type may end, if it captures by landing.
    #[inline(always)]
    fn selected(&self, gen_type: GenType) -> Bitboard<W> {
        let occupancy = Occupancy::of(&self.board, self.side);
        gen_type.targets(occupancy.ours, occupancy.theirs)
    }

    /// Keeps the moves of one type.
    #[inline]
    pub(super) fn select(&self, gen_type: GenType, moves: &mut PooledVec<Move>) {
        if gen_type != GenType::All {
            moves.retain(|&mv| gen_type.selects(mv, || self.is_noisy(mv)));
        }
    }
}
