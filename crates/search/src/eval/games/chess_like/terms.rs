//! The terms of the hand-crafted evaluation.

use khanjar_rules::board::{Bitboard, Color, PieceKind, Square, Step};
use khanjar_rules::games::State;
use khanjar_rules::games::chess_like::{ChessLike, KING, PAWN, PieceSet};

use super::tables::ChessLikeHeuristics;
use crate::eval::{Phase, PieceTerm, Term, Trace, Weights};

const TEMPO: Term = Term::game_specific(0);
const CONNECTED_PAWN: Term = Term::game_specific(1);
const DOUBLED_PAWN: Term = Term::game_specific(2);
const ISOLATED_PAWN: Term = Term::game_specific(3);
/// Counts the square of a passed pawn's progress.
const PASSED_PAWN: Term = Term::game_specific(4);
/// The same, with nothing directly in its way.
const FREE_PASSER: Term = Term::game_specific(5);
/// Its progress, times how much nearer its own king is than the other.
const PASSER_KING_PROXIMITY: Term = Term::game_specific(6);
const PAWN_SHIELD: Term = Term::game_specific(7);
/// Counts the square of all the pressure on a king, as attackers help one another.
const KING_DANGER: Term = Term::game_specific(8);
const THREAT_BY_PAWN: Term = Term::game_specific(9);
const HANGING_PIECE: Term = Term::game_specific(10);
const BISHOP_PAIR: Term = Term::game_specific(11);
/// Against a bare king: how far it is driven from the centre, and how near the other king has come.
const MOP_UP: Term = Term::game_specific(12);
const WITHOUT_PAWNS: Term = Term::game_specific(13);

/// The weights of the pawn, the king and these terms.
pub fn shared_weights() -> Weights {
    let mut weights = Weights::default();
    weights.set_piece(PAWN, [(85, 110), (14, 0), (4, 8), (4, 4), (0, 0), (0, 0)]);
    weights.set_piece(KING, [(0, 0), (-10, 11), (-10, 6), (0, 0), (0, 0), (0, 0)]);
    weights.set_terms(&[
        (TEMPO, 14, 10),
        (CONNECTED_PAWN, 6, 6),
        (DOUBLED_PAWN, -8, -20),
        (ISOLATED_PAWN, -8, -8),
        (PASSED_PAWN, 2, 3),
        (FREE_PASSER, 1, 2),
        (PASSER_KING_PROXIMITY, 0, 3),
        (PAWN_SHIELD, 12, 0),
        (KING_DANGER, 2, 0),
        (THREAT_BY_PAWN, 45, 30),
        (HANGING_PIECE, 22, 18),
        (BISHOP_PAIR, 25, 45),
        (MOP_UP, 10, 12),
        (WITHOUT_PAWNS, 0, -40),
    ]);
    weights
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLikeHeuristics<P, W, K> {
    #[inline(always)]
    pub fn trace_terms(&self, game: &ChessLike<P, W, K>, state: &State<W, K>, trace: &mut impl Trace) -> Phase {
        trace.add(state.side, TEMPO, 1);
        let attacked =
            [self.trace_side(game, state, Color::White, trace), self.trace_side(game, state, Color::Black, trace)];
        let non_pawns = ChessLike::<P, W, K>::non_pawns(state);
        for us in Color::BOTH {
            let undefended = non_pawns & state.board.of_color(!us) & !attacked[(!us).index()];
            trace.add(us, HANGING_PIECE, (undefended & attacked[us.index()]).len() as i32);
        }
        // The two strongest kinds of non-pawn piece count double.
        let strongest = (K - 2..K).fold(Bitboard::EMPTY, |set, kind| set | state.board.of_kind(PieceKind::new(kind)));
        Phase::of(non_pawns.len() + strongest.len(), 2 * ChessLike::<P, W, K>::FILES as u32 + 4)
    }

    /// Counts one side's terms, and returns the squares that it attacks.
    #[inline(always)]
    fn trace_side(
        &self,
        game: &ChessLike<P, W, K>,
        state: &State<W, K>,
        us: Color,
        trace: &mut impl Trace,
    ) -> Bitboard<W> {
        let (board, occupied) = (&state.board, state.board.occupied());
        let (king, their_king) = (ChessLike::<P, W, K>::king(state, us), ChessLike::<P, W, K>::king(state, !us));
        let pawns = board.pieces(us, PAWN);
        let mut attacked = ChessLike::<P, W, K>::pawn_attacks_of(pawns, us);
        let their_non_pawns = ChessLike::<P, W, K>::non_pawns(state) & board.of_color(!us);
        trace.add(us, THREAT_BY_PAWN, (attacked & their_non_pawns).len() as i32);

        let (mobility_area, their_king_ring) = (Self::mobility_area(state, us), game.king_attacks[their_king]);
        let mut king_danger = 0;
        ChessLike::<P, W, K>::each_non_pawn_of(
            state,
            us,
            #[inline(always)]
            |kind, from| {
                let attacks = game.piece_set.attacks(kind, from, occupied);
                attacked |= attacks;
                trace.add_piece(us, kind, self.squares[from]);
                trace.add(us, Term::of(kind, PieceTerm::Mobility), (attacks & mobility_area).len() as i32);
                if attacks.intersects(their_king_ring) {
                    let pressure = (attacks & their_king_ring).len() as i32;
                    king_danger += pressure;
                    trace.add(us, Term::of(kind, PieceTerm::KingAttack), pressure);
                }
            },
        );
        trace.add(us, KING_DANGER, king_danger.min(14).pow(2));
        let bound = board.pieces(us, P::COLOUR_BOUND[0]);
        trace.add(
            us,
            BISHOP_PAIR,
            i32::from(bound.intersects(game.light_squares) & bound.intersects(!game.light_squares)),
        );

        let king_ring = game.king_attacks[king];
        trace.add_piece(us, KING, self.squares[king]);
        trace.add(
            us,
            PAWN_SHIELD,
            ((king_ring | ChessLike::<P, W, K>::forward(king_ring, us, 1)) & pawns).len().min(3) as i32,
        );
        if !board.of_color(!us).more_than_one() {
            let helpers = (board.of_color(us) & !pawns).len() - 1;
            trace.add(us, MOP_UP, self.mop_up.count(king, their_king, bound, helpers));
        }

        self.trace_pawns(state, us, trace);
        attacked | king_ring
    }

    #[inline(always)]
    fn trace_pawns(&self, state: &State<W, K>, us: Color, trace: &mut impl Trace) {
        let pawns = state.board.pieces(us, PAWN);
        let empty = !state.board.occupied();
        let [centre, advanced] =
            (const { [Self::pawn_zones(Color::White), Self::pawn_zones(Color::Black)] })[us.index()];
        for (term, set) in [
            (Term::of(PAWN, PieceTerm::Material), pawns),
            (Term::of(PAWN, PieceTerm::Centre), pawns & centre),
            (Term::of(PAWN, PieceTerm::Advance), pawns & advanced),
            (Term::of(PAWN, PieceTerm::Mobility), ChessLike::<P, W, K>::forward(pawns, us, 1) & empty),
            (CONNECTED_PAWN, pawns & ChessLike::<P, W, K>::beside(pawns | ChessLike::<P, W, K>::forward(pawns, us, 1))),
            (DOUBLED_PAWN, Self::doubled(pawns, us)),
            (ISOLATED_PAWN, Self::isolated(pawns)),
        ] {
            trace.add(us, term, set.len() as i32);
        }
        trace.add(us, WITHOUT_PAWNS, i32::from(pawns.is_empty()));

        for passer in Self::passed_pawns(state, us) {
            let to_go = P::GEOMETRY.ranks() as i32 - 1 - i32::from(self.squares[passer].advance[us.index()]);
            let progress = (6 - to_go).max(0);
            let next = passer.shifted(us.sign() * ChessLike::<P, W, K>::FILES);
            let distance = |color| self.squares[ChessLike::<P, W, K>::king(state, color)].distance(self.squares[next]);
            trace.add(us, PASSED_PAWN, progress * progress);
            trace.add(us, FREE_PASSER, progress * progress * i32::from(empty.contains(next)));
            trace.add(us, PASSER_KING_PROXIMITY, progress * (distance(!us) - distance(us)));
        }
    }

    /// The squares two or more steps on from a pawn's start: on the four middle files, and on any.
    const fn pawn_zones(color: Color) -> [Bitboard<W>; 2] {
        let advanced: Bitboard<W> = P::GEOMETRY.landings(Step::new(0, color.sign() * (P::PAWN_RANK as i32 + 2)));
        let (mut centre, mut index) = (Bitboard::EMPTY, 0);
        while index < P::GEOMETRY.area() {
            let square = Square::new(index);
            if advanced.contains(square) && (2 * P::GEOMETRY.file_of(square)).abs_diff(P::GEOMETRY.files() - 1) <= 3 {
                centre = centre.with(square);
            }
            index += 1;
        }
        [centre, advanced]
    }
}
