//! Null-move counting, for perft: a move that does not check or pin changes only the moves of the kinds of piece whose
//! squares it touches, and most touch none.
//!
//! It serves games of leaps, slides and hops whose mechanics can all name their dependencies.

use arrayvec::ArrayVec;

use super::Configured;
use super::dependencies::{Dependencies, MAX_COUNTED_KINDS, Reach, ReplyTables};
use super::game::Turn;
use super::state::State;
use super::tables::{CheckTables, Lookup, Masks, Occupancy, PieceTables, Targets};
use crate::board::{Bitboard, Color, Square};
use crate::{GenType, Move, MoveCount, ReplyCounter};

/// On larger boards it would gain less than its code costs to compile.
const MAX_WORDS: usize = 2;

pub struct NullMoveReplies<'a, const W: usize> {
    game: &'a Configured<W>,
    state: &'a State<W>,
    count: u64,
    /// For each kind, the squares that a move leaves or enters if it may change that count.
    unknown: [Bitboard<W>; MAX_COUNTED_KINDS],
    must_make: Dependencies<W>,
    /// The moves that may change which of the king's steps are safe.
    on_steps: Dependencies<W>,
    king: Square,
    steps: Bitboard<W>,
    safe_steps: u64,
    groups: ArrayVec<Group<'a, W>, MAX_COUNTED_KINDS>,
}

/// The opponent's pieces of one kind that need nothing but tables.
struct Group<'a, const W: usize> {
    tables: &'a PieceTables<W>,
    pieces: Bitboard<W>,
    count: u64,
    /// The squares that matter to them in a quiet move, and in a capture.
    reach: [Bitboard<W>; 2],
}

impl<const W: usize> Configured<W> {
    #[cold]
    fn new_reply_tables(&self) -> Option<ReplyTables<W>> {
        let is_plain = |tables: &PieceTables<W>| {
            let is_lame = |from| tables.blockable.iter().any(|blockable| !blockable[from].lame_leaps.is_empty());
            !(tables.walks() || tables.shuns_own_kind || self.geometry().squares().any(is_lame))
        };
        let king = self.king?.index();
        let is_served = |color| {
            let by_kind = &self.side(color).by_kind;
            by_kind.len() <= MAX_COUNTED_KINDS && by_kind.iter().all(is_plain) && by_kind[king].lookup == Lookup::Leaps
        };
        let reach =
            |color| self.side(color).by_kind.iter().map(|it| Reach::table(self.geometry(), &self.lines, it)).collect();
        (!self.mechanics.has_unknown_dependencies && Color::BOTH.into_iter().all(is_served)).then(|| ReplyTables {
            checks: CheckTables::new(self.geometry(), self.sides.each_ref()),
            reach: Color::BOTH.map(reach),
        })
    }

    /// Adds the moves that may change whether the mover attacks `target`. Only the pieces of `blockers` are sure to stay.
    #[inline(always)]
    fn add_attacks_on(
        &self,
        checks: &CheckTables<W>,
        state: &State<W>,
        target: Square,
        blockers: Bitboard<W>,
        found: &mut Dependencies<W>,
    ) {
        let (board, side, ours) = (&state.board, self.side(state.side), state.board.of_color(state.side));
        let (squares, mut attackers) = (checks.against(&self.lines, blockers, target, state.side), Bitboard::EMPTY);
        for ((tables, &pieces), of_kind) in side.by_kind.iter().zip(board.kinds()).zip(&mut found.by_kind) {
            let kind = tables.piece.kind();
            let attacking =
                if tables.blockable.is_some() { side.origins_attacking(kind, target) } else { squares.of(kind) };
            *of_kind |= attacking;
            attackers |= attacking & pieces;
        }
        for from in attackers & ours {
            let path = self.lines.between(from, target);
            let hops = self.tables_on(board, state.side, from).blockable.is_some();
            found.occupied |= path.only_if(hops || !(path & ours).more_than_one());
        }
    }
}

impl<'a, const W: usize> NullMoveReplies<'a, W> {
    #[inline(always)]
    pub fn new(game: &'a Configured<W>, state: &'a State<W>) -> Option<Self> {
        if W > MAX_WORDS {
            return None;
        }
        let ReplyTables { checks, reach } = game.reply_tables.get_or_init(|| game.new_reply_tables()).as_ref()?;
        let (null, board) = (&state.pass_turn(), &state.board);
        let (check_info, occupancy) = (&game.check_info(null), Occupancy::of(board, null.side));
        let (king, king_kind) = check_info.king?;
        let king_tables = &game.side(null.side).by_kind[king_kind.index()];
        if !check_info.risky_to.is_empty()
            || check_info.check_mask != Bitboard::FULL
            || !king_tables.simple_origins.contains(king)
            || game.variant_outcome(null).is_some()
        {
            return None;
        }

        let (mut must_make, mut on_steps) = (Dependencies::NONE, Dependencies::NONE);
        must_make.occupied = reach[null.side.index()][king_kind.index()][king].all;
        for mechanic in &game.mechanics.dependents {
            mechanic.add_dependencies(game, null, &mut must_make);
        }
        // A piece on the way to the king may become pinned, so it is looked through.
        let shields = occupancy.ours ^ Bitboard::of(king);
        let near = (game.lines.rook(king, shields) | game.lines.bishop(king, shields)) & !board.walls();
        let (guarded, steps) =
            (must_make.attacked.with(king), king_tables.pseudo_moves[king].leaps.among(occupancy.targets()));
        for target in guarded | steps {
            let found = if guarded.contains(target) { &mut must_make } else { &mut on_steps };
            game.add_attacks_on(checks, state, target, shields & !near.only_if(target == king), found);
        }
        let safe_steps = game.safe_for_king(null, check_info, king, steps).len().into();

        let theirs = board.of_color(null.side);
        let (mut groups, mut count) = (ArrayVec::new(), safe_steps);
        let (mut sensitive, mut special, mut others) = (theirs, Bitboard::EMPTY, theirs ^ Bitboard::of(king));
        for ((tables, &all), reach) in
            game.side(null.side).by_kind.iter().zip(board.kinds()).zip(&reach[null.side.index()])
        {
            let simple = all & theirs & tables.simple_origins & !check_info.risky_from;
            for from in all & theirs & !simple {
                special |= reach[from].all.with(from);
            }
            // A pinned piece stays on its ray, which only the moves that are made can touch.
            let pieces = simple & !check_info.pinned;
            if pieces.is_empty() || tables.piece.kind() == king_kind {
                continue;
            }
            let mut group = Group { tables, pieces, count: 0, reach: [Bitboard::EMPTY, pieces] };
            for from in pieces {
                let open = match tables.lookup {
                    _ if tables.setwise.is_some() || tables.blockable.is_some() => Bitboard::FULL,
                    Lookup::Leaps => Bitboard::FULL,
                    _ => tables.slider_view(&game.lines, from, board.occupied()),
                };
                group.reach = [group.reach[0] | reach[from].sensitive & open, group.reach[1] | reach[from].all & open];
            }
            group.count = group.count_in(game, state, pieces, occupancy);
            (count, sensitive, others) = (count + group.count, sensitive | group.reach[0], others ^ pieces);
            groups.push(group);
        }

        let mut other_moves = MoveCount::default();
        game.other_moves(
            &Turn { game, state: null, check_info },
            GenType::All,
            others,
            Bitboard::EMPTY,
            &mut other_moves,
        );
        count += other_moves.total();

        // A capture may allow a promotion to what was taken.
        must_make.occupied |= special | theirs.only_if(!special.is_empty());
        sensitive |= must_make.occupied | on_steps.occupied;
        let mut unknown = must_make.by_kind;
        for (squares, &near_king) in unknown.iter_mut().zip(&on_steps.by_kind) {
            *squares |= near_king | sensitive;
        }
        Some(Self { game, state, count, unknown, must_make, on_steps, king, steps, safe_steps, groups })
    }

    /// After a move that touches none of the steps.
    #[inline(always)]
    fn count_safe_steps(&self, mv: Move) -> u64 {
        let (game, board, us) = (self.game, &self.state.board, self.state.side);
        let (side, before) = (game.side(us), Occupancy::of(board, us));
        // The board still has the piece on its origin. So on its destination it only blocks, and its attack is tested apart.
        let (ours, theirs) =
            (before.ours ^ Bitboard::of(mv.from()), (before.theirs | Bitboard::of(mv.to())) ^ Bitboard::of(self.king));
        let mut count = 0;
        for step in self.steps {
            let occupancy = Occupancy { ours: ours & !Bitboard::of(step), theirs: theirs | Bitboard::of(step) };
            let by_mover = side.origins_attacking(mv.piece(), step).contains(mv.to())
                && game.attacks(board, &side.by_kind[mv.piece().index()], mv.to(), step, occupancy);
            count += u64::from(!(by_mover || game.is_attacked(board, us, step, occupancy)));
        }
        count
    }
}

impl<const W: usize> Group<'_, W> {
    #[inline(always)]
    fn count_in(&self, game: &Configured<W>, state: &State<W>, pieces: Bitboard<W>, occupancy: Occupancy<W>) -> u64 {
        let masks = Masks {
            occupied: occupancy.occupied(),
            targets: Targets::new(!occupancy.ours, occupancy.occupied()),
            sure: Bitboard::FULL,
        };
        let mut count = MoveCount::default();
        self.tables.generate(&game.lines, &state.board, pieces, masks, &mut count);
        count.total()
    }
}

impl<const W: usize> ReplyCounter for NullMoveReplies<'_, W> {
    #[inline(always)]
    fn replies(&self, mv: Move) -> (bool, u32) {
        let touches = self.unknown[mv.piece().index() % MAX_COUNTED_KINDS].intersects(touched_by(mv));
        (mv.is_simple() & !touches, self.count as u32)
    }

    #[inline(always)]
    fn recount(&self, mv: Move, replies: &mut MoveCount) -> bool {
        let touched = touched_by(mv);
        if !mv.is_simple() | self.must_make.holds(mv.piece(), touched) {
            return false;
        }
        let (before, to) = (Occupancy::of(&self.state.board, !self.state.side), Bitboard::of(mv.to()));
        let is_capture = before.ours.intersects(to);
        let after = Occupancy { ours: before.ours & !to, theirs: before.theirs ^ touched };
        let mut changed = 0_u32;
        for (index, group) in self.groups.iter().enumerate() {
            changed |= u32::from(group.reach[usize::from(is_capture)].intersects(touched)) << index;
        }
        let mut count = self.count;
        if self.on_steps.holds(mv.piece(), touched) {
            count = count + self.count_safe_steps(mv) - self.safe_steps;
        }
        while changed != 0 {
            let group = &self.groups[changed.trailing_zeros() as usize];
            count = count + group.count_in(self.game, self.state, group.pieces & !to, after) - group.count;
            changed &= changed - 1;
        }
        replies.add(count);
        true
    }
}

#[inline(always)]
fn touched_by<const W: usize>(mv: Move) -> Bitboard<W> {
    Bitboard::of(mv.from()) | Bitboard::of(mv.to())
}
