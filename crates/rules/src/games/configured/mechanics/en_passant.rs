//! Capturing a piece on a square that it has just passed over.

use std::sync::{Arc, OnceLock};

use super::en_passant_routes::{Capturer, Opening, openings};
use crate::board::{Bitboard, Color, Piece, PieceKind, Square, SquareMap, Step};
use crate::games::configured::check_info::CheckInfo;
use crate::games::configured::dependencies::Dependencies;
use crate::games::configured::game::{Configured, Dependent, Effect, FenField, Mechanics, MoveSource, Turn};
use crate::games::configured::move_buffer::MoveBuffer;
use crate::games::configured::ruleset::Role;
use crate::games::configured::state::{Board, State};
use crate::games::configured::tables::{Occupancy, QuietSteps, Targets, pieces_of};
use crate::{GenType, Move, MoveKind, Setup, SetupError};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if let Some(en_passant) = (!game.rules.config.multimoves).then(|| EnPassant::new(game)).flatten() {
        mechanics.fen_fields.push(Box::new(en_passant.clone()));
        if en_passant.by_route.is_empty() && en_passant.openings.iter().all(Option::is_none) {
            mechanics.dependents.push(Box::new(Exposures::new(game, &en_passant)));
        }
        mechanics.sources.push(Box::new(en_passant.clone()));
        mechanics.effects.push(Box::new(en_passant));
    }
}

#[derive(Clone)]
pub struct EnPassant<const W: usize> {
    /// The kinds that do it with any of their captures.
    capturers: [Vec<PieceKind>; 2],
    by_route: Arc<[Capturer<W>]>,
    /// Where each side may land.
    pub regions: [Bitboard<W>; 2],
    /// For each piece and origin, the destinations that leave it open to the capture.
    double_steps: Arc<[Option<SquareMap<Bitboard<W>, W>>]>,
    openings: Arc<[Option<OpeningMap<W>>]>,
}

type OpeningMap<const W: usize> = SquareMap<Vec<Opening<W>>, W>;

impl<const W: usize> EnPassant<W> {
    /// None if no piece captures this way.
    pub fn new(game: &Configured<W>) -> Option<Self> {
        let (rules, geometry) = (&game.rules, game.geometry());
        let pieces = || rules.kinds().flat_map(|(kind, _)| Color::BOTH.map(|color| Piece::new(color, kind)));
        let by_route: Arc<[_]> = pieces().filter_map(|piece| Capturer::new(game, piece)).collect();
        let capturers: [Vec<_>; 2] = Color::BOTH.map(|color| {
            let has_no_route = |&kind: &PieceKind| by_route.iter().all(|capturer| capturer.piece.kind() != kind);
            rules.with_role(color, Role::TakesEnPassant).filter(has_no_route).collect()
        });
        if capturers.iter().all(Vec::is_empty) && by_route.is_empty() {
            return None;
        }
        let double_steps = |piece| {
            let steps = QuietSteps::new(rules, geometry, piece).double_steps;
            (!steps.is_empty()).then(|| SquareMap::of_leaps(geometry, &steps))
        };
        Some(Self {
            capturers,
            by_route,
            regions: rules.config.sides.each_ref().map(|side| side.en_passant_region.on(geometry)),
            double_steps: pieces().map(double_steps).collect(),
            openings: pieces().map(|piece| openings(game, piece)).collect(),
        })
    }

    fn double_steps(&self, piece: Piece, from: Square) -> Bitboard<W> {
        self.double_steps[piece.index()].as_ref().map_or(Bitboard::EMPTY, |steps| steps[from])
    }

    fn openings(&self, piece: Piece, from: Square) -> &[Opening<W>] {
        self.openings[piece.index()].as_ref().map_or(&[], |openings| &openings[from])
    }

    #[inline(never)]
    pub fn add_captures(&self, turn: &Turn<W>, origins: Bitboard<W>, moves: &mut MoveBuffer<W>) {
        let Turn { game, state, .. } = *turn;
        let (side, occupancy) = (game.side(state.side), Occupancy::of(&state.board, state.side));
        for capturer in self.by_route.iter().filter(|capturer| capturer.piece.color() == state.side) {
            capturer.add_captures(turn, origins, moves);
        }
        for to in state.en_passant {
            let as_if_there = Occupancy { theirs: occupancy.theirs.with(to), ..occupancy };
            for &kind in &self.capturers[state.side.index()] {
                let tables = &side.by_kind[kind.index()];
                for from in state.board.pieces(state.side, kind) & origins & side.origins_attacking(kind, to) {
                    let reaches = |occupancy| {
                        tables.destinations(game.geometry(), &game.lines, &state.board, from, occupancy).contains(to)
                    };
                    // A piece that can go to the empty square anyway does just that.
                    if reaches(as_if_there) && !reaches(occupancy) {
                        let mv =
                            Move::with_origin(kind, from).with_square(MoveKind::EN_PASSANT, state.en_passant_victim);
                        turn.add_in_each_form(tables, mv, Bitboard::of(to), Bitboard::FULL, moves);
                    }
                }
            }
        }
    }

    /// Records on which of the squares that it `passed` the side to move can capture the piece on `victim`.
    #[inline(always)]
    pub fn open(&self, game: &Configured<W>, state: &mut State<W>, passed: Bitboard<W>, victim: Square) {
        let mut capturers = Bitboard::EMPTY;
        for square in passed {
            for &kind in &self.capturers[state.side.index()] {
                capturers |=
                    game.side(state.side).origins_attacking(kind, square) & state.board.pieces(state.side, kind);
            }
        }
        if !capturers.is_empty() || !self.by_route.is_empty() {
            state.en_passant = passed & self.regions[state.side.index()] & !state.board.occupied();
            state.en_passant_victim = victim;
            let mut captures = MoveBuffer::new();
            let turn = Turn { game, state, check_info: &CheckInfo::unrestricted(None) };
            self.add_captures(&turn, Bitboard::FULL, &mut captures);
            state.en_passant = captures.iter().map(|mv| mv.to()).collect();
        }
    }

    /// The piece that a FEN means when it names only empty squares: the next one along their file, if it is of `color`
    /// and may have `passed` there.
    pub fn implied_victim(
        &self,
        game: &Configured<W>,
        board: &Board<W>,
        color: Color,
        passed: Square,
    ) -> Option<Square> {
        let along_file = |sign| game.geometry().ray(passed, Step::new(0, sign));
        let (square, piece) = along_file(color.sign()).find_map(|square| Some((square, board.at(square)?)))?;
        let has_passed = along_file(-color.sign()).any(|from| self.watches(piece, from).contains(square));
        (piece.color() == color && has_passed).then_some(square)
    }

    /// The squares on which a move leaves its piece open to the capture.
    #[inline(always)]
    pub fn passed_in(&self, game: &Configured<W>, before: &State<W>, mv: Move) -> Bitboard<W> {
        let (board, piece, from, to) = (&before.board, Piece::new(before.side, mv.piece()), mv.from(), mv.to());
        if mv.kind() != MoveKind::NORMAL || board.at(to).is_some() {
            return Bitboard::EMPTY;
        }
        let is_made = |opening: &&Opening<W>| {
            opening.to == to
                && !opening.passed.intersects(board.occupied())
                && (!opening.is_first_move || board.unmoved.contains(from))
        };
        if mv.promotion().is_none() && self.double_steps(piece, from).contains(to) {
            game.lines.between(from, to)
        } else {
            self.openings(piece, from).iter().find(is_made).map_or(Bitboard::EMPTY, |opening| opening.passed)
        }
    }
}

impl<const W: usize> MoveSource<W> for EnPassant<W> {
    fn generate(&self, turn: &Turn<W>, gen_type: GenType, moves: &mut MoveBuffer<W>) {
        if !turn.state.en_passant.is_empty() {
            self.add_captures(turn, gen_type.board_origins(), moves);
        }
    }
}

impl<const W: usize> Effect<W> for EnPassant<W> {
    fn watches(&self, piece: Piece, from: Square) -> Bitboard<W> {
        self.double_steps(piece, from) | self.openings(piece, from).iter().map(|opening| opening.to).collect()
    }

    fn apply(&self, game: &Configured<W>, before: &State<W>, mv: Move, after: &mut State<W>) {
        let passed = self.passed_in(game, before, mv);
        if !passed.is_empty() {
            self.open(game, after, passed, mv.to());
        }
    }
}

impl<const W: usize> FenField<W> for EnPassant<W> {
    fn read(&self, game: &Configured<W>, setup: &Setup, state: &mut State<W>) -> Result<(), SetupError> {
        let named: Bitboard<W> = setup.en_passant.iter().chain(&setup.more_en_passant).copied().collect();
        let named_victim = (named & state.board.of_color(!state.side)).first();
        let implied = || self.implied_victim(game, &state.board, !state.side, named.first()?);
        if let Some(victim) = named_victim.or_else(implied) {
            self.open(game, state, named, victim);
        }
        Ok(())
    }

    fn write(&self, game: &Configured<W>, state: &State<W>, setup: &mut Setup) {
        let (passed, victim) = (state.en_passant, state.en_passant_victim);
        let must_name_victim = passed
            .first()
            .is_some_and(|first| self.implied_victim(game, &state.board, !state.side, first) != Some(victim));
        let mut named = passed | Bitboard::of(victim).only_if(must_name_victim);
        setup.en_passant = named.next();
        setup.more_en_passant = named.collect();
    }
}

/// The double steps that may allow the capture.
struct Exposures<const W: usize> {
    en_passant: EnPassant<W>,
    steppers: Vec<PieceKind>,
    /// For each side and each square of a capturer, where those of its enemy end. Only perft needs it.
    destinations: OnceLock<[SquareMap<Bitboard<W>, W>; 2]>,
}

impl<const W: usize> Exposures<W> {
    fn new(game: &Configured<W>, en_passant: &EnPassant<W>) -> Self {
        let has_steps = |&kind: &PieceKind| {
            Color::BOTH.iter().any(|&color| en_passant.double_steps[Piece::new(color, kind).index()].is_some())
        };
        let steppers = game.rules.kinds().map(|(kind, _)| kind).filter(has_steps).collect();
        Self { en_passant: en_passant.clone(), steppers, destinations: OnceLock::new() }
    }

    #[cold]
    fn new_destinations(&self, game: &Configured<W>) -> [SquareMap<Bitboard<W>, W>; 2] {
        let Self { en_passant, steppers, .. } = self;
        let of_side = |color: Color| {
            let mut destinations = SquareMap::new(game.geometry(), |_| Bitboard::EMPTY);
            let mut expose = |from, to| {
                for passed in game.lines.between(from, to) {
                    let capturers = en_passant.capturers[color.index()].iter();
                    let origins = capturers.flat_map(|&kind| game.side(color).origins_attacking(kind, passed));
                    origins.for_each(|square| destinations[square] |= Bitboard::of(to));
                }
            };
            for tables in steppers.iter().map(|kind| &game.side(!color).by_kind[kind.index()]) {
                for from in game.geometry().squares() {
                    let reach = tables.look_up(
                        &game.lines,
                        &Board::EMPTY,
                        from,
                        Bitboard::EMPTY,
                        Targets::new(Bitboard::FULL, Bitboard::EMPTY),
                    );
                    let reach = reach | Bitboard::FULL.only_if(!tables.only_leaps_and_slides());
                    (en_passant.double_steps(tables.piece, from) & reach).for_each(|to| expose(from, to));
                }
            }
            destinations
        };
        Color::BOTH.map(of_side)
    }
}

impl<const W: usize> Dependent<W> for Exposures<W> {
    fn add_dependencies(&self, game: &Configured<W>, null: &State<W>, found: &mut Dependencies<W>) {
        let destinations = &self.destinations.get_or_init(|| self.new_destinations(game))[null.side.index()];
        let capturers = pieces_of(&null.board, null.side, &self.en_passant.capturers[null.side.index()]);
        let exposed = capturers.fold(Bitboard::EMPTY, |all, square| all | destinations[square]);
        self.steppers.iter().for_each(|kind| found.by_kind[kind.index()] |= exposed);
    }
}
