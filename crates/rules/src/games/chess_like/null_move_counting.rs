//! Null-move counting, for perft: most quiet moves leave the opponent as many replies as a null move would, but for
//! those of his pawns, which a few sets tell. Most other moves at least leave his king alone.

use super::{ChessLike, KING, PAWN, PieceSet};
use crate::board::{Bitboard, Piece, PieceKind, Square};
use crate::games::State;
use crate::{GenType, Move, MoveCount, MoveKind, ReplyCounter};

pub struct NullMoveReplies<'a, P, const W: usize, const K: usize> {
    game: &'a ChessLike<P, W, K>,
    state: &'a State<W, K>,
    count: u32,
    king_moves: u64,
    /// For each kind, the origins and the destinations of the moves that must be made.
    masks: [[Bitboard<W>; 2]; K],
    /// The same of those that may bear on the king.
    king_masks: [[Bitboard<W>; 2]; K],
    /// Where a piece that arrives can be taken by a pawn from the one side and the other, and where it stops one and
    /// two pawn moves.
    gains: [Bitboard<W>; 2],
    losses: [Bitboard<W>; 2],
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ReplyCounter for NullMoveReplies<'_, P, W, K> {
    #[inline(always)]
    fn replies(&self, mv: Move) -> (bool, u32) {
        let [origins, destinations] = &self.masks[mv.piece().index()];
        let is_quiet = mv.is_simple() | (mv.kind() == MoveKind::DOUBLE_STEP);
        let among = |[a, b]: &[Bitboard<W>; 2]| u32::from(a.contains(mv.to())) + u32::from(b.contains(mv.to()));
        let is_known = is_quiet & !origins.contains(mv.from()) & !destinations.contains(mv.to());
        (is_known, (self.count + among(&self.gains)).wrapping_sub(among(&self.losses)))
    }

    #[inline(always)]
    fn recount(&self, mv: Move, replies: &mut MoveCount) -> bool {
        let [origins, destinations] = &self.king_masks[mv.piece().index()];
        let is_plain = mv.is_simple() | (mv.kind() == MoveKind::DOUBLE_STEP);
        if !is_plain | origins.contains(mv.from()) | destinations.contains(mv.to()) {
            return false;
        }
        let mut next = self.state.pass_turn();
        next.board.take(mv.to());
        next.board.relocate(Piece::new(self.state.side, mv.piece()), mv.from(), mv.to());
        self.game.unpinned_moves(&next, next.board.of_color(next.side), Bitboard::FULL, GenType::All, replies);
        replies.add(self.king_moves);
        true
    }
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLike<P, W, K> {
    #[inline(always)]
    pub(super) fn null_move_replies<'a>(&'a self, state: &'a State<W, K>) -> Option<NullMoveReplies<'a, P, W, K>> {
        let (null, board, them) = (&state.pass_turn(), &state.board, !state.side);
        let (king, theirs) = (Self::king(state, them), board.of_color(them));
        let check_info = self.check_info(null, king);
        // In Chess960 a castling rook may uncover an attack.
        if check_info.in_check || (self.is_chess960() && state.rights != 0) {
            return None;
        }
        let mut count = MoveCount::default();
        self.king_moves(null, king, !theirs, true, &mut count);
        let king_moves = count.total();
        self.unpinned_moves(null, theirs & !check_info.pinned, Bitboard::FULL, GenType::All, &mut count);
        for from in check_info.pinned {
            self.pinned_moves(null, king, from, Bitboard::FULL, GenType::All, &mut count);
        }

        // The squares that must be neither left nor entered.
        let (mut masks, mut blockers) = self.king_influence(null);
        let pawns = board.pieces(them, PAWN);
        // A double step may allow en passant.
        masks[PAWN.index()][1] |= Self::beside(pawns) & Self::double_steps(Bitboard::FULL, state.side);
        // A capture may give the king a move, or end a right to castle. Pins are not counted again.
        let guarded = self.king_attacks[king]
            | (theirs & Self::promotion_rank(state.side))
            | Bitboard::FULL.only_if(!check_info.pinned.is_empty());
        let mut king_masks = masks;
        for mask in &mut king_masks {
            *mask = [mask[0] | blockers, mask[1] | blockers | guarded];
        }

        Self::each_non_pawn_of(
            state,
            them,
            #[inline(always)]
            |kind, from| blockers |= self.blockers(kind, from, board.occupied()),
        );
        let promoting = Self::forward(Self::promotion_rank(them), state.side, 1);
        let special = pawns & (check_info.pinned | promoting);
        let [pushes, special_pushes] = [pawns & !special, special].map(|pawns| Self::forward(pawns, them, 1));
        blockers |= special_pushes | Self::beside(special_pushes) | Self::double_steps(special_pushes, them);

        let empty = !board.occupied();
        let double_steps = Self::double_steps(pushes & empty, them);
        let origins = blockers | pushes | double_steps | Self::beside(pushes);
        for mask in &mut masks {
            *mask = [mask[0] | origins, mask[1] | blockers | board.occupied()];
        }
        Some(NullMoveReplies {
            game: self,
            state,
            count: count.total() as u32,
            king_moves,
            masks,
            king_masks,
            gains: Self::left_and_right(pushes),
            losses: [(pushes | double_steps) & empty, Self::forward(double_steps & empty, state.side, 1)],
        })
    }

    /// What may change the checks and pins against the side to move, or the steps of its king: for each enemy kind the
    /// origins and destinations, and the squares that no piece may leave or enter.
    #[inline(always)]
    fn king_influence(&self, state: &State<W, K>) -> ([[Bitboard<W>; 2]; K], Bitboard<W>) {
        let (board, us, king) = (&state.board, state.side, Self::king(state, state.side));
        let (ours, theirs) = (board.of_color(us), board.of_color(!us));
        let mut zone = self.king_attacks[king] & !ours;
        let mut blockers = zone;
        for right in (2 * us.index()..2 * us.index() + 2).filter(|right| state.rights >> right & 1 != 0) {
            let path = self.castling.path(king, state.rook_files[right]);
            if !path.must_be_empty.intersects(ours) {
                blockers |= path.must_be_empty;
                zone |= path.must_be_safe;
            }
        }

        let mut masks = [[Bitboard::EMPTY; 2]; K];
        masks[PAWN.index()] = [Self::pawn_attacks_of(zone.with(king), us); 2];
        for target in zone.with(king) {
            // An own piece on the way to the king may be pinned, so it is looked through.
            let shields = (ours ^ Bitboard::of(king)).only_if(target != king);
            masks[KING.index()] = [masks[KING.index()][0] | self.king_attacks[target]; 2];
            P::each_non_pawn_kind(
                #[inline(always)]
                |kind| {
                    let [origins, destinations] = &mut masks[kind.index()];
                    let attackers = self.piece_set.attacks(kind, target, theirs | shields);
                    *origins |= attackers | self.blockers(kind, target, theirs | shields);
                    *destinations |= attackers;
                },
            );
            self.each_path_of(
                state,
                self.pseudo_attackers_of(state, target),
                target,
                #[inline(always)]
                |_, path| blockers |= path.only_if(!path.intersects(shields) & !(path & theirs).more_than_one()),
            );
        }
        (masks, blockers)
    }

    /// The squares that a piece may have to cross. Its attacks stay the same if one other is emptied and one filled.
    #[inline(always)]
    fn blockers(&self, kind: PieceKind, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        self.crossed[from].of(kind) & self.piece_set.open_ways(kind, from, occupied)
    }
}
