//! Exchanges, null moves and the hand-crafted evaluation.

use khanjar_rules::board::{Color, SquareMap};
use khanjar_rules::games::maetakai::*;
use khanjar_rules::{GameState, Move};

use super::threat_features;
use crate::eval::see::swap;
use crate::eval::{
    EvalData, Heuristics, PawnHashTable, Phase, PieceTerm, Searchable, SquareInfo, Term, ThreatFeatures, Trace, Weights,
};

const TEMPO: Term = Term::game_specific(0);
const MAY_COMMAND: Term = Term::game_specific(1);
/// A Lord on the middle rank, from where a throne may be a move or two away.
const PRETENDER: Term = Term::game_specific(2);
const SECOND_RULER: Term = Term::game_specific(3);
/// Without a Janshi only the death of every ruler wins.
const ANY_JANSHI: Term = Term::game_specific(4);
/// An enemy within the reach of an Archer or a Janshi.
const ENEMY_IN_REACH: Term = Term::game_specific(5);
/// The Emperor's free steps, when he is the last ruler.
const FLIGHT: Term = Term::game_specific(6);

const FULL_PHASE: u32 = 26;

pub fn data() -> EvalData {
    let mut weights = Weights::default();
    weights.set_piece(EMPEROR, [(500, 450), (-4, 8), (-10, 0), (0, 0), (0, 0), (0, 0)]);
    weights.set_piece(TALIK, [(220, 110), (2, 1), (0, 0), (0, 0), (0, 0), (0, 0)]);
    weights.set_piece(ARCHER, [(620, 620), (9, 7), (2, 0), (3, 2), (0, 0), (2, 7)]);
    weights.set_piece(LORD, [(280, 300), (3, 3), (3, 0), (0, 0), (0, 0), (1, 4)]);
    weights.set_piece(HEIR, [(420, 450), (0, 3), (-3, 0), (0, 0), (0, 0), (0, 2)]);
    weights.set_piece(MESSENGER, [(120, 90), (4, 3), (2, 0), (0, 0), (0, 0), (0, 2)]);
    weights.set_piece(SHIELD, [(75, 45), (3, 2), (0, 0), (0, 0), (0, 0), (0, 1)]);
    weights.set_piece(WOUNDED, [(45, 25), (1, 1), (0, 0), (0, 0), (0, 0), (0, 1)]);
    weights.set_piece(JANSHI, [(330, 350), (6, 5), (3, 0), (2, 1), (0, 0), (2, 7)]);
    weights.set_terms(&[
        (TEMPO, 15, 10),
        (MAY_COMMAND, 25, 20),
        (PRETENDER, 25, 40),
        (SECOND_RULER, 60, 60),
        (ANY_JANSHI, 40, 80),
        (ENEMY_IN_REACH, 18, 18),
        (FLIGHT, 8, 12),
    ]);
    EvalData::new(weights, threat_features::COUNT)
}

pub struct MaetakaiHeuristics {
    squares: SquareMap<SquareInfo, 2>,
}

impl Searchable for Maetakai {
    type Heuristics = MaetakaiHeuristics;
}

impl Heuristics<Maetakai> for MaetakaiHeuristics {
    fn new(_: &Maetakai) -> Self {
        Self { squares: SquareInfo::table(&GEOMETRY) }
    }

    #[inline(always)]
    fn threats(&self, game: &Maetakai, state: &MaetakaiState) -> Squares {
        threat_features::threats(game, state)
    }

    #[inline(always)]
    fn check_test<'a>(&'a self, game: &'a Maetakai, state: &'a MaetakaiState) -> impl Fn(Move) -> bool {
        let (rulers, mut squares) = (rulers(&state.board) & state.board.of_color(!state.side), [Squares::EMPTY; 16]);
        if let Some(ruler) = rulers.first().filter(|_| !rulers.more_than_one()) {
            squares[JANSHI.index()] = game.attacks.king[ruler];
            squares[ARCHER.index()] = game.attacks.arrows[ruler].only_if(game.house.arrows_jump);
        }
        #[inline(always)]
        move |mv: Move| squares[mv.piece().index() % squares.len()].contains(mv.to())
    }

    #[inline(always)]
    fn null_move(&self, _: &Maetakai, state: &MaetakaiState) -> Option<MaetakaiState> {
        let few = |color: Color| state.board.of_color(color).len() <= 2;
        if few(state.side) || few(!state.side) { None } else { Some(state.pass_turn()) }
    }

    #[inline(always)]
    fn see_ge(&self, game: &Maetakai, weights: &Weights, state: &MaetakaiState, mv: Move, threshold: i32) -> bool {
        let (board, target) = (&state.board, mv.to());
        let value = |kind| weights.value(kind);
        let mut occupied = board.occupied();
        let mut gain = value(mv.piece_after()) - value(mv.piece());
        if mv.kind() == WOUND {
            gain += value(SHIELD) - value(WOUNDED);
        } else if let Some(victim) = state.victim_of(mv) {
            occupied ^= Squares::of(mv.victim().unwrap_or(target));
            if ending::win(board, state.side, board.of_color(!state.side) & occupied).is_some() {
                return true;
            }
            gain += value(victim.kind());
        }
        if mv.from() == target {
            // The piece runs no risk that it did not run before.
            return gain >= threshold;
        }
        occupied = (occupied ^ Squares::of(mv.from())) | Squares::of(target);
        let (mut side, mut standing) = (state.side, mv.piece_after());
        swap(
            gain - threshold,
            value(standing),
            #[inline(always)]
            || {
                side = !side;
                let attackers = board.of_color(side) & occupied & !Squares::of(target);
                if game.kills_from_afar(board, attackers, standing, target, occupied) {
                    return Some(0);
                }
                let from;
                (from, standing) = game.attacker_by_landing(board, attackers, standing, target)?;
                occupied ^= Squares::of(from);
                Some(value(standing))
            },
        )
    }

    #[inline(always)]
    fn trace(&self, game: &Maetakai, state: &MaetakaiState, trace: &mut impl Trace) -> Phase {
        trace.add(state.side, TEMPO, 1);
        self.trace_side(game, state, Color::White, trace);
        self.trace_side(game, state, Color::Black, trace);
        Phase::of((state.board.occupied() & !shields(&state.board)).len(), FULL_PHASE)
    }

    /// The right to command. A wounded shield is a kind of piece, and needs no bit.
    #[inline(always)]
    fn state_bits(state: &MaetakaiState) -> [u8; 2] {
        [state.has_right(Color::White).into(), state.has_right(Color::Black).into()]
    }

    #[inline(always)]
    fn threat_features(
        &self,
        game: &Maetakai,
        state: &MaetakaiState,
        _: &mut PawnHashTable,
        features: &mut [ThreatFeatures; 2],
    ) {
        threat_features::add(game, state, features);
    }
}

impl MaetakaiHeuristics {
    #[inline(always)]
    fn trace_side(&self, game: &Maetakai, state: &MaetakaiState, us: Color, trace: &mut impl Trace) {
        let (board, attacks) = (&state.board, &game.attacks);
        let (ours, empty) = (board.of_color(us), ALL & !board.occupied());
        let their_royal = self.squares[(rulers(board) & !ours).first().unwrap_or_default()];
        for square in ours {
            let kind = board.kind_at(square);
            trace.add_piece(us, kind, self.squares[square]);
            trace.add(us, Term::of(kind, PieceTerm::Tropism), 10 - self.squares[square].distance(their_royal).max(2));
        }

        let mut attacked = Squares::EMPTY;
        for (kind, kills) in [(ARCHER, &attacks.arrows), (JANSHI, &attacks.king)] {
            for from in board.pieces(us, kind) {
                attacked |= kills[from];
                trace.add(us, Term::of(kind, PieceTerm::Mobility), (attacks.king[from] & empty).len() as i32);
            }
        }
        trace.add(us, ENEMY_IN_REACH, (attacked & board.of_color(!us) & !shields(board)).len() as i32);

        let has_second_ruler = (rulers(board) & ours).more_than_one();
        let their_rulers = rulers(board) & !ours;
        let their_flights = match their_rulers.first() {
            Some(ruler) if their_rulers == board.pieces(!us, EMPEROR) => {
                (attacks.ferz[ruler] & empty & !attacked).len()
            }
            _ => 3,
        };
        trace.add(!us, FLIGHT, their_flights as i32);
        trace.add(us, MAY_COMMAND, state.has_right(us).into());
        trace.add(us, PRETENDER, (board.pieces(us, LORD) & const { GEOMETRY.rank(5) }).len() as i32);
        trace.add(us, SECOND_RULER, has_second_ruler.into());
        trace.add(us, ANY_JANSHI, ours.intersects(board.of_kind(JANSHI)).into());
    }
}
