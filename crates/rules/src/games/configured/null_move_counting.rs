//! Null-move counting, for perft: a move that does not bear on the enemy king changes only the moves of the kinds of
//! piece whose squares it touches, and most touch none.
//!
//! It serves games of leaps, slides and hops whose mechanics can all name their dependencies.

use arrayvec::ArrayVec;

use super::Configured;
use super::dependencies::{Dependencies, MAX_COUNTED_KINDS, Reach, ReplyTables};
use super::state::State;
use super::tables::{CheckTables, Lookup, Masks, Occupancy, PieceTables, Targets};
use crate::board::{Bitboard, Color, Square};
use crate::{Move, MoveCount, ReplyCounter};

/// On larger boards it would gain less than its code costs to compile.
const MAX_WORDS: usize = 2;

pub struct NullMoveReplies<'a, const W: usize> {
    game: &'a Configured<W>,
    state: &'a State<W>,
    count: u64,
    /// For each kind, the origins and the destinations of the moves that must be made.
    masks: [[Bitboard<W>; 2]; MAX_COUNTED_KINDS],
    groups: ArrayVec<Group<'a, W>, MAX_COUNTED_KINDS>,
    /// The opponent's pieces, and the sensitive squares of all the groups.
    sensitive: Bitboard<W>,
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
        for ((tables, &pieces), [origins, destinations]) in
            side.by_kind.iter().zip(board.kinds()).zip(&mut found.by_kind)
        {
            let kind = tables.piece.kind();
            let attacking =
                if tables.blockable.is_some() { side.origins_attacking(kind, target) } else { squares.of(kind) };
            *origins |= attacking;
            *destinations |= attacking;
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
        let (check_info, occupancy) = (game.check_info(null), Occupancy::of(board, null.side));
        let (king, king_kind) = check_info.king?;
        if !check_info.risky_to.is_empty()
            || check_info.check_mask != Bitboard::FULL
            || game.variant_outcome(null).is_some()
        {
            return None;
        }

        let steps = reach[null.side.index()][king_kind.index()][king].all;
        let mut found =
            Dependencies { occupied: steps, attacked: steps & !occupancy.ours, by_kind: [[Bitboard::EMPTY; 2]; _] };
        game.mechanics.dependents.iter().for_each(|mechanic| mechanic.add_dependencies(game, null, &mut found));
        // A piece on the way to the king may become pinned, so it is looked through.
        let shields = occupancy.ours ^ Bitboard::of(king);
        let near = (game.lines.rook(king, shields) | game.lines.bishop(king, shields)) & !board.walls();
        for target in found.attacked.with(king) {
            game.add_attacks_on(checks, state, target, shields & !near.only_if(target == king), &mut found);
        }

        let theirs = board.of_color(null.side);
        let (mut groups, mut sensitive, mut special) = (ArrayVec::new(), theirs, Bitboard::EMPTY);
        let free = theirs & !(check_info.pinned | check_info.risky_from);
        for ((tables, &all), reach) in
            game.side(null.side).by_kind.iter().zip(board.kinds()).zip(&reach[null.side.index()])
        {
            let pieces = all & free & tables.simple_origins;
            for from in all & theirs & !pieces {
                special |= reach[from].all.with(from);
            }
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
            sensitive |= group.reach[0];
            groups.push(group);
        }

        // A capture may allow a promotion to what was taken.
        let (blockers, victims) = (found.occupied | special, theirs.only_if(!special.is_empty()));
        for [origins, destinations] in found.by_kind.iter_mut().take(game.side(state.side).by_kind.len()) {
            (*origins, *destinations) = (*origins | blockers, *destinations | blockers | victims);
        }
        Some(Self { game, state, count: game.count_moves(null), masks: found.by_kind, groups, sensitive })
    }

    #[inline(always)]
    fn must_make(&self, mv: Move) -> bool {
        let [origins, destinations] = &self.masks[mv.piece().index() % MAX_COUNTED_KINDS];
        !mv.is_simple() | origins.contains(mv.from()) | destinations.contains(mv.to())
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
        let touches = self.sensitive.contains(mv.from()) | self.sensitive.contains(mv.to());
        (!(self.must_make(mv) | touches), self.count as u32)
    }

    #[inline(always)]
    fn recount(&self, mv: Move, replies: &mut MoveCount) -> bool {
        if self.must_make(mv) {
            return false;
        }
        let (before, to) = (Occupancy::of(&self.state.board, !self.state.side), Bitboard::of(mv.to()));
        let (touched, is_capture) = (to | Bitboard::of(mv.from()), before.ours.intersects(to));
        let after = Occupancy { ours: before.ours & !to, theirs: before.theirs ^ touched };
        let mut changed = 0_u32;
        for (index, group) in self.groups.iter().enumerate() {
            changed |= u32::from(group.reach[usize::from(is_capture)].intersects(touched)) << index;
        }
        let mut count = self.count;
        while changed != 0 {
            let group = &self.groups[changed.trailing_zeros() as usize];
            count = count + group.count_in(self.game, self.state, group.pieces & !to, after) - group.count;
            changed &= changed - 1;
        }
        replies.add(count);
        true
    }
}
