//! Exchanges, checks, null moves and the hand-crafted evaluation.

use khanjar_rules::board::{Color, Piece, SquareMap};
use khanjar_rules::games::configured::Wdl;
use khanjar_rules::games::jetan::*;
use khanjar_rules::{Move, Rules};

use super::threat_features;
use crate::eval::see::swap;
use crate::eval::{
    EvalData, Heuristics, PawnHashTable, Phase, PieceTerm, ROYAL_VALUE, Searchable, SquareInfo, Term, ThreatFeatures,
    Trace, Weights,
};

const TEMPO: Term = Term::game_specific(0);
const HAS_ESCAPE: Term = Term::game_specific(1);
/// The Princess's safe squares, of which only the first few matter.
const FLIGHT: Term = Term::game_specific(2);
/// The same, once she has no escape.
const FLIGHT_WITHOUT_ESCAPE: Term = Term::game_specific(3);
const ENOUGH_FLIGHTS: u32 = 12;
const HANGING_PIECE: Term = Term::game_specific(4);
const THREAT_BY_PANTHAN: Term = Term::game_specific(5);

const FULL_PHASE: u32 = 36;

/// Twice as much gained no more against a weaker engine, nor did letting it fall with the fifty-move counter.
const CONTEMPT_PER_PIECE: i32 = 10;
const DEAD_DRAW_PIECES: u32 = 8;

pub fn data() -> EvalData {
    let mut weights = Weights::default();
    weights.set_piece(PANTHAN, [(100, 100), (2, 2), (2, 0), (0, 0), (0, 0), (0, 0)]);
    weights.set_piece(WARRIOR, [(165, 170), (3, 3), (2, 0), (2, 2), (0, 0), (1, 3)]);
    weights.set_piece(PADWAR, [(155, 150), (3, 3), (2, 0), (2, 2), (0, 0), (1, 3)]);
    weights.set_piece(THOAT, [(240, 250), (3, 3), (2, 0), (2, 2), (0, 0), (1, 4)]);
    weights.set_piece(DWAR, [(300, 330), (3, 3), (1, 0), (2, 2), (0, 0), (1, 4)]);
    weights.set_piece(FLIER, [(340, 320), (3, 3), (1, 0), (2, 2), (0, 0), (1, 4)]);
    // Unless a house rule lets the game go on without a Chief, the values of these two matter in exchanges alone.
    weights.set_piece(CHIEF, [(1500, 1500), (0, 3), (0, 0), (1, 1), (0, 0), (1, 5)]);
    weights.set_piece(PRINCESS, [(ROYAL_VALUE, ROYAL_VALUE), (0, 3), (-4, 0), (0, 0), (0, 0), (0, 0)]);
    weights.set_terms(&[
        (TEMPO, 12, 8),
        (HAS_ESCAPE, 110, 130),
        (FLIGHT, 3, 3),
        (FLIGHT_WITHOUT_ESCAPE, 9, 9),
        (HANGING_PIECE, 15, 15),
        (THREAT_BY_PANTHAN, 25, 20),
    ]);
    EvalData::new(weights, threat_features::COUNT)
}

pub struct JetanHeuristics {
    squares: SquareMap<SquareInfo, 2>,
}

impl Searchable for Jetan {
    type Heuristics = JetanHeuristics;
}

impl Heuristics<Jetan> for JetanHeuristics {
    const CONTEMPT: i32 = 90;

    fn new(_: &Jetan) -> Self {
        Self { squares: SquareInfo::table(&GEOMETRY) }
    }

    #[inline(always)]
    fn tapered_contempt(game: &Jetan, state: &JetanState) -> i32 {
        let pieces = state.board.occupied().len().saturating_sub(DEAD_DRAW_PIECES) as i32;
        if game.house.chief_loss == Some(Wdl::Draw) { CONTEMPT_PER_PIECE * pieces } else { 0 }
    }

    #[inline(always)]
    fn check_test<'a>(&'a self, game: &'a Jetan, state: &'a JetanState) -> impl Fn(Move) -> bool {
        let (board, princess, mut squares) =
            (&state.board, square_of(state, !state.side, PRINCESS), [Squares::EMPTY; KINDS]);
        each_fighter(
            #[inline(always)]
            |kind| squares[kind.index()] = game.attacks.of(kind, princess, board.occupied()) & !board.of_kind(CHIEF),
        );
        #[inline(always)]
        move |mv: Move| match game.has_house_moves() {
            // A house rule may forbid the way back.
            true => game.gives_check(state, mv),
            false => squares[mv.piece().index() % KINDS].contains(mv.to()),
        }
    }

    #[inline(always)]
    fn null_move(&self, _: &Jetan, state: &JetanState) -> Option<JetanState> {
        Some(state.pass_turn())
    }

    #[inline(always)]
    fn see_ge(&self, game: &Jetan, weights: &Weights, state: &JetanState, mv: Move, threshold: i32) -> bool {
        let value = |kind| weights.value(kind);
        let gain = match state.board.at(mv.to()).map(Piece::kind) {
            // It ends the game, and only the search knows whether a draw is welcome.
            Some(PRINCESS) => return true,
            Some(CHIEF) if game.house.chief_loss.is_some() || mv.piece() == CHIEF => return true,
            Some(kind) => value(kind),
            None if mv.piece() == PRINCESS && !game.house.princess_enters_attack => return threshold <= 0,
            None => 0,
        };
        let mut occupied = state.board.occupied() ^ Squares::of(mv.from());
        let mut side = state.side;
        swap(
            gain - threshold,
            value(mv.piece()),
            #[inline(always)]
            || {
                side = !side;
                let (from, kind) = game.least_valuable_attacker(state, mv.to(), side, occupied)?;
                occupied ^= Squares::of(from);
                Some(value(kind))
            },
        )
    }

    #[inline(always)]
    fn trace(&self, game: &Jetan, state: &JetanState, trace: &mut impl Trace) -> Phase {
        let board = &state.board;
        trace.add(state.side, TEMPO, 1);
        let attacked =
            [self.trace_side(game, state, Color::White, trace), self.trace_side(game, state, Color::Black, trace)];
        for us in Color::BOTH {
            let (ours, theirs) = (attacked[us.index()], attacked[(!us).index()]);
            let princess = square_of(state, us, PRINCESS);
            let flights = (game.attacks.within_three(princess) & !board.occupied() & !theirs).len().min(ENOUGH_FLIGHTS);
            trace.add_piece(us, PRINCESS, self.squares[princess]);
            trace.add(us, HAS_ESCAPE, state.has_right(us).into());
            trace.add(us, FLIGHT, flights as i32);
            trace.add(us, FLIGHT_WITHOUT_ESCAPE, if state.has_right(us) { ENOUGH_FLIGHTS } else { flights } as i32);
            trace.add(us, HANGING_PIECE, (board.of_color(!us) & ours & !theirs).len() as i32);
        }
        Phase::of(board.occupied().len().saturating_sub(4), FULL_PHASE)
    }

    /// The right to escape.
    #[inline(always)]
    fn state_bits(state: &JetanState) -> [u8; 2] {
        [state.has_right(Color::White).into(), state.has_right(Color::Black).into()]
    }

    #[inline(always)]
    fn threat_features(
        &self,
        game: &Jetan,
        state: &JetanState,
        _: &mut PawnHashTable,
        features: &mut [ThreatFeatures; 2],
    ) {
        threat_features::add(game, state, features);
    }
}

impl JetanHeuristics {
    /// Counts the terms of one side's Panthans and fighters, and returns the squares that they attack.
    #[inline(always)]
    fn trace_side(&self, game: &Jetan, state: &JetanState, us: Color, trace: &mut impl Trace) -> Squares {
        let board = &state.board;
        let their_royal = self.squares[square_of(state, !us, PRINCESS)];
        let panthans = board.pieces(us, PANTHAN);
        for square in panthans {
            trace.add_piece(us, PANTHAN, self.squares[square]);
        }
        let mut attacked = game.panthan_attacks(panthans, us);
        trace.add(us, THREAT_BY_PANTHAN, (attacked & board.of_color(!us) & !board.of_kind(PANTHAN)).len() as i32);
        each_fighter(
            #[inline(always)]
            |kind| {
                board.pieces(us, kind).visit(
                    #[inline(always)]
                    |from| {
                        let reach = game.attacks.of(kind, from, board.occupied());
                        attacked |= reach;
                        trace.add_piece(us, kind, self.squares[from]);
                        trace.add(us, Term::of(kind, PieceTerm::Mobility), (reach & !board.of_color(us)).len() as i32);
                        trace.add(
                            us,
                            Term::of(kind, PieceTerm::Tropism),
                            9 - self.squares[from].distance(their_royal).max(3),
                        );
                    },
                );
            },
        );
        attacked
    }
}
