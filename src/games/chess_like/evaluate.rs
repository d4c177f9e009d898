//! The evaluation terms of the chess-like games.

use super::{Army, ChessLike, KING, PAWN};
use crate::board::{Bitboard, Color, PieceKind, Square, Step};
use crate::games::state::State;
use crate::games::{Feature, Phase, Tally, Term, Weights};

const TO_MOVE: Term = Term::own(0);
const CONNECTED_PAWN: Term = Term::own(1);
const DOUBLED_PAWN: Term = Term::own(2);
const ISOLATED_PAWN: Term = Term::own(3);
/// Counts the square of a passed pawn's progress.
const PASSED_PAWN: Term = Term::own(4);
/// The same, with nothing directly in its way.
const FREE_PASSER: Term = Term::own(5);
/// Its progress, times how much nearer its own king is than the other.
const ESCORTED_PASSER: Term = Term::own(6);
const SHELTER_PAWN: Term = Term::own(7);
/// Counts the square of all the pressure on a king, as attackers help one another.
const SIEGE: Term = Term::own(8);
const OFFICER_UNDER_PAWN: Term = Term::own(9);
const LOOSE_OFFICER_ATTACKED: Term = Term::own(10);
const BOTH_COLOURS: Term = Term::own(11);
/// Against a bare king: how far it is driven from the centre, and how near the other king has come.
const CORNERING: Term = Term::own(12);
const WITHOUT_PAWNS: Term = Term::own(13);

pub fn set_shared_weights(weights: &mut Weights) {
    weights.set_piece(PAWN, [(85, 110), (14, 0), (4, 8), (4, 4), (0, 0), (0, 0)]);
    weights.set_piece(KING, [(0, 0), (-10, 11), (-10, 6), (0, 0), (0, 0), (0, 0)]);
    weights.set_terms(&[
        (TO_MOVE, 14, 10),
        (CONNECTED_PAWN, 6, 6),
        (DOUBLED_PAWN, -8, -20),
        (ISOLATED_PAWN, -8, -8),
        (PASSED_PAWN, 2, 3),
        (FREE_PASSER, 1, 2),
        (ESCORTED_PASSER, 0, 3),
        (SHELTER_PAWN, 12, 0),
        (SIEGE, 2, 0),
        (OFFICER_UNDER_PAWN, 45, 30),
        (LOOSE_OFFICER_ATTACKED, 22, 18),
        (BOTH_COLOURS, 25, 45),
        (CORNERING, 10, 12),
        (WITHOUT_PAWNS, 0, -40),
    ]);
}

impl<A: Army<W, K>, const W: usize, const K: usize> ChessLike<A, W, K> {
    #[inline(always)]
    pub(super) fn count_terms(&self, state: &State<W, K>, tally: &mut impl Tally) -> Phase {
        tally.add(state.side, TO_MOVE, 1);
        let attacked = [self.count_side(state, Color::White, tally), self.count_side(state, Color::Black, tally)];
        let officers = Self::officers(state);
        for us in Color::BOTH {
            let loose = officers & state.board.of_color(!us) & !attacked[(!us).index()];
            tally.add(us, LOOSE_OFFICER_ATTACKED, (loose & attacked[us.index()]).len() as i32);
        }
        // The two strongest kinds of officer count double.
        let strongest = (K - 2..K).fold(Bitboard::EMPTY, |set, kind| set | state.board.of_kind(PieceKind::new(kind)));
        Phase::of(officers.len() + strongest.len(), 2 * Self::FILES as u32 + 4)
    }

    /// Counts one side's terms, and returns the squares that it attacks.
    #[inline(always)]
    fn count_side(&self, state: &State<W, K>, us: Color, tally: &mut impl Tally) -> Bitboard<W> {
        let (board, occupied) = (&state.board, state.board.occupied());
        let (king, their_king) = (Self::king(state, us), Self::king(state, !us));
        let pawns = board.pieces(us, PAWN);
        let mut attacked = Self::attacks_of_pawns(pawns, us);
        let their_officers = Self::officers(state) & board.of_color(!us);
        tally.add(us, OFFICER_UNDER_PAWN, (attacked & their_officers).len() as i32);

        let (room, their_court) = (Self::room(state, us), self.king_steps[their_king]);
        let mut siege = 0;
        Self::each_officer_of(
            state,
            us,
            #[inline(always)]
            |kind, from| {
                let attacks = self.army.attacks(kind, from, occupied);
                attacked |= attacks;
                tally.add_piece(us, kind, self.locations[from]);
                tally.add(us, Term::of(kind, Feature::Mobility), (attacks & room).len() as i32);
                if attacks.meets(their_court) {
                    let pressure = (attacks & their_court).len() as i32;
                    siege += pressure;
                    tally.add(us, Term::of(kind, Feature::Pressure), pressure);
                }
            },
        );
        tally.add(us, SIEGE, siege.min(14).pow(2));
        let bound = board.pieces(us, A::COLOUR_BOUND[0]);
        tally.add(us, BOTH_COLOURS, i32::from(bound.meets(self.light_squares) & bound.meets(!self.light_squares)));

        let court = self.king_steps[king];
        tally.add_piece(us, KING, self.locations[king]);
        tally.add(us, SHELTER_PAWN, ((court | Self::forward(court, us, 1)) & pawns).len().min(3) as i32);
        if !board.of_color(!us).has_several() {
            let (near, far) = (self.locations[king], self.locations[their_king]);
            tally.add(us, CORNERING, Self::FILES - near.distance(far) - 2 * i32::from(far.centre));
        }

        self.count_pawns(state, us, tally);
        attacked | court
    }

    #[inline(always)]
    fn count_pawns(&self, state: &State<W, K>, us: Color, tally: &mut impl Tally) {
        let pawns = state.board.pieces(us, PAWN);
        let empty = !state.board.occupied();
        let [centre, advanced] =
            (const { [Self::pawn_zones(Color::White), Self::pawn_zones(Color::Black)] })[us.index()];
        for (term, set) in [
            (Term::of(PAWN, Feature::Material), pawns),
            (Term::of(PAWN, Feature::Centre), pawns & centre),
            (Term::of(PAWN, Feature::Advance), pawns & advanced),
            (Term::of(PAWN, Feature::Mobility), Self::forward(pawns, us, 1) & empty),
            (CONNECTED_PAWN, pawns & Self::beside(pawns | Self::forward(pawns, us, 1))),
            (DOUBLED_PAWN, Self::doubled(pawns, us)),
            (ISOLATED_PAWN, Self::isolated(pawns)),
        ] {
            tally.add(us, term, set.len() as i32);
        }
        tally.add(us, WITHOUT_PAWNS, i32::from(pawns.is_empty()));

        for passer in Self::passers(state, us) {
            let to_go = A::GEOMETRY.ranks() as i32 - 1 - i32::from(self.locations[passer].advance[us.index()]);
            let progress = (6 - to_go).max(0);
            let next = passer.shifted(us.sign() * Self::FILES);
            let distance = |color| self.locations[Self::king(state, color)].distance(self.locations[next]);
            tally.add(us, PASSED_PAWN, progress * progress);
            tally.add(us, FREE_PASSER, progress * progress * i32::from(empty.contains(next)));
            tally.add(us, ESCORTED_PASSER, progress * (distance(!us) - distance(us)));
        }
    }

    /// The squares two or more steps on from a pawn's start: on the four middle files, and on any.
    const fn pawn_zones(color: Color) -> [Bitboard<W>; 2] {
        let advanced: Bitboard<W> = A::GEOMETRY.landings(Step::new(0, color.sign() * (A::PAWN_RANK as i32 + 2)));
        let (mut centre, mut index) = (Bitboard::EMPTY, 0);
        while index < A::GEOMETRY.area() {
            let square = Square::new(index);
            if advanced.contains(square) && (2 * A::GEOMETRY.file_of(square)).abs_diff(A::GEOMETRY.files() - 1) <= 3 {
                centre = centre.with(square);
            }
            index += 1;
        }
        [centre, advanced]
    }
}
