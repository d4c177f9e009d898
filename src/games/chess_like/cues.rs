//! The cues of the chess-like games: what each side has to fear from the other.

use super::{Army, ChessLike, KING, PAWN};
use crate::board::{Bitboard, Color, PieceKind};
use crate::games::cues::{Cues, Family};
use crate::games::state::State;

/// The squares that one side attacks.
struct Attacks<const W: usize, const K: usize> {
    by_kind: [Bitboard<W>; K],
    /// By any piece but the king.
    by_army: Bitboard<W>,
    by_any: Bitboard<W>,
    twice: Bitboard<W>,
}

impl<A: Army<W, K>, const W: usize, const K: usize> ChessLike<A, W, K> {
    /// An enemy officer: its kind, and the squares that it can use.
    const MOBILITY: Family<2> = Family::new(0, [K, 20]);
    /// An enemy officer: its kind, and the squares that it attacks one step from the king, and two.
    const PRESSURE: Family<3> = Family::new(Self::MOBILITY.end(), [K, 4, 4]);
    /// A kind of officer that can give check: on how many squares it could not be taken, and the king's flights.
    const CHECK: Family<3> = Family::new(Self::PRESSURE.end(), [K, 3, 3]);
    /// The king's flights, and those of his neighbours that are attacked and have no other guard.
    const KING_ROOM: Family<2> = Family::new(Self::CHECK.end(), [5, 5]);
    /// An attacked piece: its kind, that of the cheapest attacker, whether it is guarded, and whether attacked twice.
    const THREAT: Family<4> = Family::new(Self::KING_ROOM.end(), [K, K, 2, 2]);
    /// An enemy's passed pawn: its steps to go, and whether the next square is occupied, guarded and supported.
    const PASSER: Family<4> = Family::new(Self::THREAT.end(), [7, 2, 2, 2]);
    /// The side's pawns that are isolated, and doubled.
    const WEAK_PAWNS: Family<2> = Family::new(Self::PASSER.end(), [5, 3]);
    pub(super) const CUE_COUNT: usize = Self::WEAK_PAWNS.end();

    #[inline(always)]
    pub(super) fn find_cues(&self, state: &State<W, K>, [of_white, of_black]: &mut [Cues; 2]) {
        let white = self.survey(state, Color::White, of_black);
        let black = self.survey(state, Color::Black, of_white);
        self.find_dangers(state, Color::White, [&white, &black], of_white);
        self.find_dangers(state, Color::Black, [&black, &white], of_black);
    }

    /// Finds what one side attacks, and tells its enemy of each officer.
    #[inline(always)]
    fn survey(&self, state: &State<W, K>, us: Color, their_cues: &mut Cues) -> Attacks<W, K> {
        let (board, their_king, room) = (&state.board, Self::king(state, !us), Self::room(state, us));
        let (court, outskirts) = (self.king_steps[their_king], self.two_king_steps[their_king]);
        // An officer that attacks the king also attacks what lies behind him.
        let occupied = board.occupied() ^ Bitboard::of(their_king);

        let mut by_kind = [Bitboard::EMPTY; K];
        by_kind[PAWN.index()] = Self::attacks_of_pawns(board.pieces(us, PAWN), us);
        by_kind[KING.index()] = self.king_steps[Self::king(state, us)];
        let (mut by_army, mut twice) = (by_kind[PAWN.index()], Bitboard::EMPTY);
        Self::each_officer_of(
            state,
            us,
            #[inline(always)]
            |kind, from| {
                let attacks = self.army.attacks(kind, from, occupied);
                twice |= by_army & attacks;
                by_army |= attacks;
                by_kind[kind.index()] |= attacks;
                let (kind, near, far) = (number(kind), (attacks & court).len(), (attacks & outskirts).len());
                their_cues.add(Self::MOBILITY.cue([kind, (attacks & room).len()]));
                their_cues.add_if(near + far > 0, Self::PRESSURE.cue([kind, near, far]));
            },
        );
        let by_king = by_kind[KING.index()];
        Attacks { by_kind, by_army, by_any: by_army | by_king, twice: twice | (by_army & by_king) }
    }

    #[inline(always)]
    fn find_dangers(&self, state: &State<W, K>, us: Color, attacks: [&Attacks<W, K>; 2], cues: &mut Cues) {
        self.find_checks(state, us, attacks, cues);
        Self::find_threats(state, us, attacks, cues);
        self.find_pawn_troubles(state, us, attacks, cues);
    }

    #[inline(always)]
    fn find_checks(&self, state: &State<W, K>, us: Color, [ours, theirs]: [&Attacks<W, K>; 2], cues: &mut Cues) {
        let (board, king) = (&state.board, Self::king(state, us));
        let court = self.king_steps[king];
        let flights = (court & !board.of_color(us) & !theirs.by_any).len();
        cues.add(Self::KING_ROOM.cue([flights, (court & theirs.by_any & !ours.by_army).len()]));

        let safe = !ours.by_any | (!ours.by_army & theirs.twice);
        A::each_officer(
            #[inline(always)]
            |kind| {
                let reached = theirs.by_kind[kind.index()] & !board.of_color(!us);
                let checks = self.army.attacks(kind, king, board.occupied()) & reached;
                cues.add_if(!checks.is_empty(), Self::CHECK.cue([number(kind), (checks & safe).len(), flights]));
            },
        );
    }

    #[inline(always)]
    fn find_threats(state: &State<W, K>, us: Color, [ours, theirs]: [&Attacks<W, K>; 2], cues: &mut Cues) {
        let board = &state.board;
        let untroubled = board.of_kind(KING) | (board.of_kind(PAWN) & ours.by_kind[PAWN.index()]);
        for square in board.of_color(us) & !untroubled & theirs.by_any {
            let mut attackers = 0_u32;
            for (kind, attacked) in theirs.by_kind.iter().enumerate() {
                attackers |= u32::from(attacked.contains(square)) << kind;
            }
            cues.add(Self::THREAT.cue([
                number(board.kind_at(square)),
                attackers.trailing_zeros(),
                ours.by_any.contains(square).into(),
                theirs.twice.contains(square).into(),
            ]));
        }
    }

    #[inline(always)]
    fn find_pawn_troubles(&self, state: &State<W, K>, us: Color, [ours, theirs]: [&Attacks<W, K>; 2], cues: &mut Cues) {
        let pawns = state.board.pieces(us, PAWN);
        cues.add(Self::WEAK_PAWNS.cue([Self::isolated(pawns).len(), Self::doubled(pawns, us).len()]));
        for passer in Self::passers(state, !us) {
            let next = passer.shifted((!us).sign() * Self::FILES);
            cues.add(Self::PASSER.cue([
                self.locations[next].advance[us.index()] as u32,
                state.board.occupied().contains(next).into(),
                ours.by_any.contains(next).into(),
                theirs.by_any.contains(next).into(),
            ]));
        }
    }
}

#[inline(always)]
fn number(kind: PieceKind) -> u32 {
    kind.index() as u32
}
