//! What chess, Janus Chess, J-Chess and Sissa Style Chess share: king, pawns, check and the endings.
//!
//! Each game supplies an [`Army`]: its board, and hand-written moves and paths for its other pieces, the officers.

mod castling;
mod cues;
mod evaluate;
mod generate;
pub mod guide;
pub mod orthodox;
mod pawns;
mod safety;
mod structure;

pub use castling::Castle;

use super::exchange::{RULER_VALUE, swap_off};
use super::state::{COUNTER_LIMIT, State};
use super::variant::BuiltIn;
use super::{
    Cues, Description, Game, GameState, Location, Move, MoveKind, MoveSink, Outcome, Phase, PieceInfo, Reason,
    Selection, Setup, SetupError, Tally,
};
use crate::board::{Bitboard, Color, Geometry, Piece, PieceKind, Square, SquareMap, leaps};
use castling::Castling;
use safety::Approaches;

pub const PAWN: PieceKind = PieceKind::new(0);
pub const KING: PieceKind = PieceKind::new(1);

const RIGHTS: &str = "KQkq";

/// The board and the officers of one game of `K` kinds. The kinds after [`KING`] are the officers, cheapest first.
///
/// Every officer's move is reversible: it attacks a square exactly when it would attack its origin from there.
pub trait Army<const W: usize, const K: usize>: Send + Sync + 'static {
    const GEOMETRY: Geometry;
    /// The rank, counted from 0 at its own edge, from which a pawn may make its double step.
    const PAWN_RANK: usize;
    /// White's castling towards the last file and towards the first, if the game has any.
    const CASTLING: Option<[Castle; 2]>;
    /// The officers that never change the colour of their square.
    const COLOUR_BOUND: &[PieceKind];
    /// The officer that changes colour, yet cannot mate with the king alone.
    const HARMLESS_ALONE: PieceKind;

    fn describe() -> Description;

    fn new() -> Self;

    /// Calls `visit` with each kind of officer. Written out, so that each call is compiled for its own kind.
    fn each_officer(visit: impl FnMut(PieceKind));

    /// The squares that an officer reaches, whoever stands on them.
    fn attacks(&self, officer: PieceKind, from: Square, occupied: Bitboard<W>) -> Bitboard<W>;

    /// Calls `visit` with the squares that must be empty, for each path by which the piece on `from` reaches `to`.
    /// The piece, which may be a pawn, is known to reach `to` on an empty board.
    fn each_path(&self, kind: PieceKind, from: Square, to: Square, visit: impl FnMut(Bitboard<W>));
}

/// The game of one [`Army`].
pub struct ChessLike<A, const W: usize, const K: usize> {
    army: A,
    description: Description,
    king_steps: SquareMap<Bitboard<W>, W>,
    /// The squares that take him exactly two.
    two_king_steps: SquareMap<Bitboard<W>, W>,
    pawn_attacks: [SquareMap<Bitboard<W>, W>; 2],
    approaches: SquareMap<Approaches<W, K>, W>,
    approaches_to_neighbours: SquareMap<Approaches<W, K>, W>,
    castling: Castling<W>,
    locations: SquareMap<Location, W>,
    light_squares: Bitboard<W>,
}

/// The description of a chess-like game from its name and title, and the symbol and name of each officer.
pub fn describe<A: Army<W, K>, const W: usize, const K: usize>(
    (name, title): (&str, &str),
    start_fen: &str,
    officers: &[(&str, &str)],
) -> Description {
    let mut pieces = vec![PieceInfo::new("P", "Pawn"), PieceInfo::new("K", "King").royal()];
    pieces.extend(officers.iter().map(|(symbol, name)| PieceInfo::new(symbol, name)));
    let mut description = Description::new(name, title, A::GEOMETRY, start_fen, pieces);
    description.special_moves.extend(A::CASTLING.map(|_| MoveKind::Castling));
    description.special_moves.push(MoveKind::EnPassant);
    description.promotion_name = Some("promotion");
    description.cues = ChessLike::<A, W, K>::CUE_COUNT;
    evaluate::set_shared_weights(&mut description.weights);
    description
}

impl<A: Army<W, K>, const W: usize, const K: usize> BuiltIn for ChessLike<A, W, K> {
    fn describe() -> Description {
        A::describe()
    }

    fn new(description: Description) -> Self {
        let geometry = &A::GEOMETRY;
        let army = A::new();
        let king_steps = SquareMap::of_leaps(geometry, &leaps::KING);
        let pawn_attacks = Color::BOTH.map(|color| SquareMap::of_leaps(geometry, &pawns::capture_steps(color)));
        Self {
            approaches: SquareMap::new(geometry, |target| Approaches::new(&army, Bitboard::of(target))),
            approaches_to_neighbours: SquareMap::new(geometry, |king| Approaches::new(&army, king_steps[king])),
            two_king_steps: SquareMap::new(geometry, |king| {
                geometry.squares().filter(|&square| geometry.distance(king, square) == 2).collect()
            }),
            castling: Castling::new(geometry, A::CASTLING),
            locations: Location::table(geometry),
            light_squares: geometry.light_squares(),
            army,
            description,
            king_steps,
            pawn_attacks,
        }
    }
}

impl<A: Army<W, K>, const W: usize, const K: usize> ChessLike<A, W, K> {
    #[inline(always)]
    fn king(state: &State<W, K>, color: Color) -> Square {
        state.board.pieces(color, KING).first().unwrap_or_default()
    }

    #[inline(always)]
    fn officers(state: &State<W, K>) -> Bitboard<W> {
        state.board.occupied() & !(state.board.of_kind(PAWN) | state.board.of_kind(KING))
    }

    /// Calls `visit` with the kind and the square of each officer of one side.
    #[inline(always)]
    fn each_officer_of(state: &State<W, K>, color: Color, mut visit: impl FnMut(PieceKind, Square)) {
        A::each_officer(
            #[inline(always)]
            |kind| {
                state.board.pieces(color, kind).visit(
                    #[inline(always)]
                    |square| visit(kind, square),
                );
            },
        );
    }

    #[inline(always)]
    fn is_dead(&self, state: &State<W, K>) -> bool {
        let board = &state.board;
        if !board.of_kind(PAWN).is_empty() {
            return false;
        }
        let officers = Self::officers(state);
        let bound = A::COLOUR_BOUND.iter().fold(Bitboard::EMPTY, |set, &kind| set | board.of_kind(kind));
        let on_one_colour = !bound.meets(self.light_squares) || !bound.meets(!self.light_squares);
        (officers == bound && on_one_colour) || (officers == board.of_kind(A::HARMLESS_ALONE) && officers.len() == 1)
    }

    /// Does what a move of a special kind adds to moving the piece.
    #[inline(always)]
    fn finish_special(&self, next: &mut State<W, K>, mv: Move) {
        if mv.kind() == MoveKind::LongStep {
            let passed = Square::new(mv.from().index().midpoint(mv.to().index()));
            next.en_passant = (!self.en_passant_takers(next, passed).is_empty()).then_some(passed);
        } else if let Some(officer) = mv.becomes() {
            next.board.take(mv.to());
            next.board.put(Piece::new(!next.side, officer), mv.to());
        } else if let Some(corner) = mv.partner() {
            if let Some(rook) = next.board.take(corner) {
                next.board.put(rook, mv.rook_destination(corner));
            }
        } else if let Some(victim) = mv.victim() {
            next.board.take(victim);
        }
    }

    /// Takes the cheapest piece of `side` that attacks `target` out of `occupied`, and returns its value.
    #[inline(always)]
    fn recapture(&self, state: &State<W, K>, target: Square, side: Color, occupied: &mut Bitboard<W>) -> Option<i32> {
        let available = state.board.of_color(side) & *occupied;
        let pawns = self.pawn_attacks[(!side).index()][target] & state.board.of_kind(PAWN) & available;
        let mut found = pawns.first().map(|from| (from, self.description.weights.value(PAWN)));
        A::each_officer(
            #[inline(always)]
            |kind| {
                let near = self.approaches[target].of(kind) & state.board.of_kind(kind) & available;
                if found.is_none() && !near.is_empty() {
                    let from = (self.army.attacks(kind, target, *occupied) & near).first();
                    found = from.map(|from| (from, self.description.weights.value(kind)));
                }
            },
        );
        let king = (self.king_steps[target] & state.board.of_kind(KING) & available).first();
        let (from, value) = found.or(king.map(|from| (from, RULER_VALUE)))?;
        *occupied ^= Bitboard::of(from);
        Some(value)
    }
}

impl<A: Army<W, K>, const W: usize, const K: usize> Game for ChessLike<A, W, K> {
    type State = State<W, K>;

    #[inline(always)]
    fn description(&self) -> &Description {
        &self.description
    }

    fn validate(&self, setup: &Setup) -> Result<Self::State, SetupError> {
        let mut state = State::from_setup(setup, RIGHTS)?;
        state.check_single(&self.description, KING, true)?;
        for color in Color::BOTH {
            if let Some(square) = (state.board.pieces(color, PAWN) & Self::promotion_rank(color)).first() {
                let piece = format!("{} pawn", self.description.side_name(color));
                return Err(SetupError::Misplaced { piece, square: A::GEOMETRY.name(square) });
            }
        }
        if !setup.may_expose_king && self.in_danger(&state.passed()) {
            return Err(SetupError::OpponentInCheck);
        }
        state.rights &= self.castling.supported_by(&state.board);
        state.en_passant = setup.en_passant.filter(|&passed| self.allows_en_passant(&state, passed));
        Ok(state)
    }

    fn setup(&self, state: &Self::State) -> Setup {
        state.to_setup(RIGHTS)
    }

    #[inline(always)]
    fn generate(&self, state: &Self::State, selection: Selection, sink: &mut impl MoveSink) {
        self.generate_legal(state, selection, sink);
    }

    #[inline(always)]
    fn play(&self, state: &Self::State, mv: Move) -> Self::State {
        let mut next = state.passed();
        if next.board.take(mv.to()).is_some() || mv.piece() == PAWN {
            next.clock = 0;
        }
        if A::CASTLING.is_some() {
            next.rights &= self.castling.kept_after(mv);
        }
        next.board.relocate(Piece::new(state.side, mv.piece()), mv.from(), mv.to());
        if !mv.is_simple() {
            self.finish_special(&mut next, mv);
        }
        next
    }

    #[inline(always)]
    fn decided(&self, state: &Self::State) -> Option<Outcome> {
        self.is_dead(state).then_some(Outcome::draw(Reason::DEAD_MATERIAL))
    }

    #[inline(always)]
    fn without_moves(&self, state: &Self::State) -> Outcome {
        if self.in_danger(state) {
            Outcome::win(!state.side, Reason::CHECKMATE)
        } else {
            Outcome::draw(Reason::STALEMATE)
        }
    }

    #[inline(always)]
    fn by_counter(&self, state: &Self::State) -> Option<Outcome> {
        (state.clock >= COUNTER_LIMIT).then_some(Outcome::draw(Reason::FIFTY_MOVES))
    }

    #[inline(always)]
    fn in_danger(&self, state: &Self::State) -> bool {
        self.is_attacked(state, Self::king(state, state.side), state.board.occupied())
    }

    #[inline(always)]
    fn endangers(&self, state: &Self::State, mv: Move) -> bool {
        self.checks_directly(state, mv)
    }

    #[inline(always)]
    fn attacked(&self, state: &Self::State) -> Bitboard<2> {
        self.attacked_by_enemy(state, |_| Bitboard::FULL, state.board.occupied()).resized()
    }

    #[inline(always)]
    fn null_move(&self, state: &Self::State) -> Option<Self::State> {
        if Self::officers(state).meets(state.board.of_color(state.side)) { Some(state.passed()) } else { None }
    }

    #[inline(always)]
    fn exchange(&self, state: &Self::State, mv: Move) -> i32 {
        let value = |kind| self.description.weights.value(kind);
        let gain =
            state.victim_of(mv).map_or(0, |victim| value(victim.kind())) + value(mv.arrives_as()) - value(mv.piece());
        let mut occupied = state.board.occupied() ^ Bitboard::of(mv.from());
        let mut side = state.side;
        // The king is worth nothing here, which is right: a legal move never lets it be taken.
        swap_off(
            gain,
            value(mv.arrives_as()),
            #[inline(always)]
            || {
                side = !side;
                self.recapture(state, mv.to(), side, &mut occupied)
            },
        )
    }

    #[inline(always)]
    fn terms(&self, state: &Self::State, tally: &mut impl Tally) -> Phase {
        self.count_terms(state, tally)
    }

    #[inline(always)]
    fn cues(&self, state: &Self::State, cues: &mut [Cues; 2]) {
        self.find_cues(state, cues);
    }

    /// The rights to castle.
    #[inline(always)]
    fn marks(&self, state: &Self::State) -> [u8; 2] {
        [state.rights & 3, state.rights >> 2]
    }
}
