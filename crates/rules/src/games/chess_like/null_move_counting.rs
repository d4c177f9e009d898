//! Null-move counting, for perft: most quiet moves leave the opponent as many replies as a null move would, but for
//! those of his pawns, which a few sets tell. Most other moves change only the replies of one or two kinds of piece.

use super::attacks::CheckInfo;
use super::{ChessLike, KING, PAWN, PieceSet};
use crate::board::{Bitboard, Piece, PieceKind, Square};
use crate::games::State;
use crate::{GenType, Move, MoveCount, MoveKind, ReplyCounter};

pub struct NullMoveReplies<'a, P, const W: usize, const K: usize> {
    game: &'a ChessLike<P, W, K>,
    state: &'a State<W, K>,
    king: Square,
    pinned: Bitboard<W>,
    /// The replies to the null move: all, and those of the king and of each kind of unpinned non-pawn piece.
    count: u32,
    counts: [u32; K],
    /// For each kind of non-pawn piece, the squares on which a change may change its count.
    sensitive: [Bitboard<W>; K],
    /// The moves that may check, pin or unpin, allow en passant, or take a piece next to the king or a castling rook.
    must_make: Influence<W, K>,
    /// Those, and the ones that may change the king's moves.
    on_king: Influence<W, K>,
    /// For each kind, the origins and the destinations of the moves that may change any count but that of the pawns.
    unknown: [[Bitboard<W>; 2]; K],
    /// Where a piece that arrives can be taken by a pawn from the one side and the other, and where it stops one and
    /// two pawn moves.
    gains: [Bitboard<W>; 2],
    losses: [Bitboard<W>; 2],
}

/// The moves that may change whether some squares are attacked.
#[derive(Clone, Copy)]
struct Influence<const W: usize, const K: usize> {
    /// For each kind, their origins and their destinations.
    by_kind: [[Bitboard<W>; 2]; K],
    /// The squares that any of them leaves or enters.
    blockers: Bitboard<W>,
    /// The pieces that attack one of the squares, or would once another has moved.
    attackers: Bitboard<W>,
}

impl<const W: usize, const K: usize> Influence<W, K> {
    #[inline(always)]
    fn holds(&self, mv: Move) -> bool {
        // A promoted piece may attack across the square that its pawn has left.
        let [origins, destinations] = self.by_kind[mv.piece_after().index()];
        let leaves = (self.by_kind[mv.piece().index()][0] | origins | self.blockers) & Bitboard::of(mv.from());
        !(leaves | (destinations | self.blockers) & Bitboard::of(mv.to())).is_empty()
    }
}

/// Whether it changes no other squares than its own two.
#[inline(always)]
fn is_plain(mv: Move) -> bool {
    matches!(mv.kind(), MoveKind::NORMAL | MoveKind::DOUBLE_STEP)
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ReplyCounter for NullMoveReplies<'_, P, W, K> {
    #[inline(always)]
    fn replies(&self, mv: Move) -> (bool, u32) {
        let [origins, destinations] = &self.unknown[mv.piece().index()];
        let among = |[a, b]: &[Bitboard<W>; 2]| u32::from(a.contains(mv.to())) + u32::from(b.contains(mv.to()));
        let is_known = is_plain(mv) & !origins.contains(mv.from()) & !destinations.contains(mv.to());
        (is_known, (self.count + among(&self.gains)).wrapping_sub(among(&self.losses)))
    }

    #[inline(always)]
    fn recount(&self, mv: Move, replies: &mut MoveCount) -> bool {
        if !is_plain(mv) | self.must_make.holds(mv) {
            return false;
        }
        let (game, mut next) = (self.game, self.state.pass_turn());
        next.board.take(mv.to());
        next.board.take(mv.from());
        next.board.put(Piece::new(self.state.side, mv.piece_after()), mv.to());
        ChessLike::<P, W, K>::follow_king(&mut next, mv);
        let (theirs, touched) = (next.board.of_color(next.side), Bitboard::of(mv.from()) | Bitboard::of(mv.to()));
        let (free, mut unchanged) = (theirs & !self.pinned, 0);
        if self.on_king.holds(mv) {
            game.king_moves(&next, self.king, !theirs, true, self.on_king.attackers | touched, replies);
        } else {
            unchanged = self.counts[KING.index()];
        }
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| {
                if self.sensitive[kind.index()].intersects(touched) {
                    game.piece_moves(kind, next.board.of_kind(kind) & free, next.board.occupied(), !theirs, replies);
                } else {
                    unchanged += self.counts[kind.index()];
                }
            },
        );
        game.pawn_and_pinned_moves(&next, self.king, self.pinned, replies);
        replies.add(unchanged.into());
        true
    }
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLike<P, W, K> {
    #[inline(always)]
    pub(super) fn null_move_replies<'a>(&'a self, state: &'a State<W, K>) -> Option<NullMoveReplies<'a, P, W, K>> {
        let (null, board, them) = (&state.pass_turn(), &state.board, !state.side);
        let (king, theirs, pawns) = (Self::king(state, them), board.of_color(them), board.pieces(them, PAWN));
        let CheckInfo { pinned, in_check, .. } = self.check_info(null, king);
        // In Chess960 a castling rook may uncover an attack.
        if in_check || (self.is_chess960() && state.rights != 0) {
            return None;
        }

        let mut must_make =
            Influence { by_kind: [[Bitboard::EMPTY; 2]; K], blockers: Bitboard::EMPTY, attackers: Bitboard::EMPTY };
        // An own piece on the way to the king may be pinned, so it is no shield.
        self.add_attacks_on(null, king, Bitboard::EMPTY, &mut must_make);
        // A double step may allow en passant.
        must_make.by_kind[PAWN.index()][1] |= Self::beside(pawns) & Self::double_steps(Bitboard::FULL, state.side);
        // A capture may give the king a move.
        must_make.blockers |= theirs & self.king_attacks[king];
        let on_king = self.with_king_moves(null, king, &mut must_make);

        let (mut counts, mut sensitive, mut blockers) = ([0; K], [Bitboard::EMPTY; K], on_king.blockers);
        let mut count = MoveCount::default();
        self.king_moves(null, king, !theirs, true, on_king.attackers, &mut count);
        counts[KING.index()] = count.total() as u32;
        self.pawn_and_pinned_moves(null, king, pinned, &mut count);
        Self::each_non_pawn_of(
            state,
            them,
            #[inline(always)]
            |kind, from| {
                let attacks = self.piece_set.attacks(kind, from, board.occupied());
                let crossed = self.blockers(kind, from, board.occupied());
                let moves = (attacks & !theirs).only_if(!pinned.contains(from)).len();
                counts[kind.index()] += moves;
                count.add(moves.into());
                sensitive[kind.index()] |= crossed | (attacks & theirs) | Bitboard::of(from);
                blockers |= crossed;
            },
        );

        let promoting = Self::forward(Self::promotion_rank(them), state.side, 1);
        let special = pawns & (pinned | promoting);
        let [pushes, special_pushes] = [pawns & !special, special].map(|pawns| Self::forward(pawns, them, 1));
        blockers |= special_pushes | Self::beside(special_pushes) | Self::double_steps(special_pushes, them);
        let empty = !board.occupied();
        let double_steps = Self::double_steps(pushes & empty, them);
        let origins = blockers | pushes | double_steps | Self::beside(pushes);
        let mut unknown = on_king.by_kind;
        unknown[PAWN.index()][1] |= Self::promotion_rank(state.side);
        for mask in &mut unknown {
            *mask = [mask[0] | origins, mask[1] | blockers | board.occupied()];
        }
        Some(NullMoveReplies {
            game: self,
            state,
            king,
            pinned,
            count: count.total() as u32,
            counts,
            sensitive,
            must_make,
            on_king,
            unknown,
            gains: Self::left_and_right(pushes),
            losses: [(pushes | double_steps) & empty, Self::forward(double_steps & empty, state.side, 1)],
        })
    }

    /// Of a side that is not in check.
    #[inline(always)]
    fn pawn_and_pinned_moves(&self, state: &State<W, K>, king: Square, pinned: Bitboard<W>, count: &mut MoveCount) {
        Self::pawn_moves(state, state.board.pieces(state.side, PAWN) & !pinned, Bitboard::FULL, GenType::All, count);
        for from in pinned {
            self.pinned_moves(state, king, from, Bitboard::FULL, GenType::All, count);
        }
    }

    /// With the enemy's moves that may change the steps and the castling of the king to move. Those that end a right to
    /// castle are added to `must_make`.
    #[inline(always)]
    fn with_king_moves(&self, state: &State<W, K>, king: Square, must_make: &mut Influence<W, K>) -> Influence<W, K> {
        let mut found = *must_make;
        let (us, ours) = (state.side, state.board.of_color(state.side));
        let mut zone = self.king_attacks[king] & !ours;
        found.blockers |= zone;
        for right in (2 * us.index()..2 * us.index() + 2).filter(|right| state.rights >> right & 1 != 0) {
            let path = self.castling.path(king, state.rook_files[right]);
            if !path.must_be_empty.intersects(ours) {
                must_make.blockers |= path.changed & ours;
                found.blockers |= path.must_be_empty | path.changed;
                zone |= path.must_be_safe;
            }
        }
        for target in zone {
            self.add_attacks_on(state, target, ours ^ Bitboard::of(king), &mut found);
        }
        found
    }

    /// Adds the moves that may change whether the enemy attacks `target`, which `shields` keep from further away.
    #[inline(always)]
    fn add_attacks_on(&self, state: &State<W, K>, target: Square, shields: Bitboard<W>, found: &mut Influence<W, K>) {
        let (theirs, by_kind) = (state.board.of_color(!state.side), &mut found.by_kind);
        let by_pawn = self.pawn_attacks[state.side.index()][target];
        by_kind[PAWN.index()] = [by_kind[PAWN.index()][0] | by_pawn, by_kind[PAWN.index()][1] | by_pawn];
        by_kind[KING.index()] = [by_kind[KING.index()][0] | self.king_attacks[target]; 2];
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| {
                let [origins, destinations] = &mut by_kind[kind.index()];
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
            |from, path| {
                let may_open = !path.intersects(shields) & !(path & theirs).more_than_one();
                found.blockers |= path.only_if(may_open);
                found.attackers |= Bitboard::of(from).only_if(may_open);
            },
        );
    }

    /// The squares that a piece may have to cross. Its attacks stay the same if one other is emptied and one filled.
    #[inline(always)]
    fn blockers(&self, kind: PieceKind, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        self.crossed[from].of(kind) & self.piece_set.open_ways(kind, from, occupied)
    }
}
