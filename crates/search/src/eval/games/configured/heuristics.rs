//! The evaluation terms of a configured game, and its exchanges.

use std::hint::select_unpredictable;

use khanjar_rules::board::{Bitboard, Color, Piece, PieceKind, Square, SquareMap};
use khanjar_rules::games::configured::{
    Blast, Board, Configured, Occupancy, Role, SELF_CAPTURE, Stage, State, pieces_of,
};
use khanjar_rules::{GameState, Move, Rules};

use super::threat_features::ThreatTables;
use super::weights::*;
use super::{connection, hands, kinds};
use crate::eval::mop_up::MopUp;
use crate::eval::see::swap;
use crate::eval::{
    Heuristics, PawnHashTable, Phase, PieceTerm, ROYAL_VALUE, Searchable, SquareInfo, Term, ThreatFeatures, Trace,
    Weights,
};

/// Beyond this many steps from a goal a piece counts as far away.
const FAR: i32 = 7;
/// In an exchange a counted check is worth this, divided by the checks that are still to give.
const LAST_CHECK_VALUE: i32 = 800;

/// What the evaluation wants to know of the squares and of the game.
pub struct ConfiguredHeuristics<const W: usize> {
    squares: SquareMap<SquareInfo, W>,
    /// For each side, how many steps nearer than [`FAR`] a square is to the promotion zone, and to the flag.
    near_promotion: [SquareMap<i8, W>; 2],
    near_flag: [SquareMap<i8, W>; 2],
    promoting: [Vec<PieceKind>; 2],
    /// The kinds that are neither pawns nor kings, and how many such pieces the game starts with.
    non_pawns: Vec<PieceKind>,
    starting_non_pawns: u32,
    /// None of a side that has no flag to reach.
    flag_pieces: [Vec<PieceKind>; 2],
    material: MaterialRole,
    /// Where the game is decided by the pieces on the board, those in hand are only a supply.
    values_hands: bool,
    colour_bound: Vec<PieceKind>,
    mop_up: MopUp<W>,
    threats: ThreatTables<W>,
}

impl<const W: usize> Searchable for Configured<W> {
    type Heuristics = ConfiguredHeuristics<W>;
}

impl<const W: usize> Heuristics<Configured<W>> for ConfiguredHeuristics<W> {
    fn new(game: &Configured<W>) -> Self {
        let (rules, geometry) = (&game.rules, game.geometry());
        let nearness = |goal: Bitboard<W>| {
            let distance = |square| goal.map(|target| geometry.distance(square, target)).min().unwrap_or(FAR);
            SquareMap::new(geometry, |square| (FAR - distance(square)).max(0) as i8)
        };
        let kinds = || rules.kinds().map(|(kind, _)| kind);
        let non_pawns: Vec<_> = kinds().filter(|&kind| !rules.is_pawn(kind) && Some(kind) != rules.king()).collect();
        Self {
            squares: SquareInfo::table(geometry),
            near_promotion: rules.config.sides.each_ref().map(|side| nearness(side.promotion_region.on(geometry))),
            near_flag: rules.config.sides.each_ref().map(|side| nearness(side.flag_region.on(geometry))),
            promoting: Color::BOTH
                .map(|color| kinds().filter(|&kind| rules.promotions(color, kind).next().is_some()).collect()),
            starting_non_pawns: non_pawns
                .iter()
                .flat_map(|&kind| Color::BOTH.map(|color| rules.starting_count(Piece::new(color, kind)) as u32))
                .sum(),
            colour_bound: non_pawns
                .iter()
                .copied()
                .filter(|&kind| kinds::is_colour_bound(rules, geometry, kind))
                .collect(),
            mop_up: MopUp::new(geometry),
            non_pawns,
            threats: ThreatTables::new(game),
            flag_pieces: Color::BOTH.map(|color| {
                let has_flag = !rules.config.sides[color.index()].flag_region.on::<W>(geometry).is_empty();
                rules.with_role(color, Role::FlagPiece).filter(|_| has_flag).collect()
            }),
            material: MaterialRole::of(rules),
            values_hands: rules.config.has_hands()
                && rules.config.flips.is_none()
                && MaterialRole::of(rules) == MaterialRole::Asset,
        }
    }

    /// A game with walls has another use for the table.
    #[inline(always)]
    fn threats(&self, game: &Configured<W>, state: &State<W>) -> Bitboard<2> {
        if W > 2 || game.rules.config.walls.rule.is_some() {
            return Bitboard::EMPTY;
        }
        self.threats.attacks.all_attacks(game, &state.board, !state.side).resized()
    }

    #[inline(always)]
    fn check_test<'a>(&'a self, game: &'a Configured<W>, state: &'a State<W>) -> impl Fn(Move) -> bool {
        let king = game.king.and_then(|king| state.board.pieces(!state.side, king).first());
        let squares = king.map(
            #[inline(always)]
            |king| self.threats.checks.against(&game.lines, state.board.occupied(), king, state.side),
        );
        #[inline(always)]
        move |mv: Move| matches!(&squares, Some(squares) if squares.of(mv.piece()).contains(mv.to()))
    }

    #[inline(always)]
    fn forces_captures(&self, game: &Configured<W>) -> bool {
        game.rules.config.must_capture && self.material != MaterialRole::Irrelevant
    }

    fn is_short_game(&self, game: &Configured<W>) -> bool {
        let config = &game.rules.config;
        let ends_without_mate = config.has_flag() || config.counts_checks || config.connect.is_active();
        ends_without_mate || config.blast || config.must_capture || (config.drops.captures_to_hand && W == 1)
    }

    fn searches_captures(&self) -> bool {
        self.material != MaterialRole::Irrelevant
    }

    #[inline(always)]
    fn forced_captures(&self, game: &Configured<W>, state: &State<W>) -> usize {
        if self.material == MaterialRole::Irrelevant { 0 } else { game.forced_captures(state) }
    }

    #[inline(always)]
    fn winning_move(&self, game: &Configured<W>, state: &State<W>, side: Color) -> Option<Move> {
        let ThreatTables { goals, attacks, checks, .. } = &self.threats;
        (game.has_variant_endings() && state.stage != Stage::Waiting)
            .then(|| goals.winning_move(game, attacks, checks, state, side))?
    }

    #[inline(always)]
    fn counts_checks(game: &Configured<W>) -> bool {
        game.rules.config.counts_checks
    }

    #[inline(always)]
    fn null_move(&self, game: &Configured<W>, state: &State<W>) -> Option<State<W>> {
        // Where there is no king to mate, or captures are forced, zugzwang is common.
        let is_like_chess = self.threats.attacks.king.is_some()
            && !game.rules.config.must_capture
            && self.material == MaterialRole::Asset;
        (is_like_chess && !pieces_of(&state.board, state.side, &self.non_pawns).is_empty())
            .then(|| game.skip_turn(state))
    }

    #[inline(always)]
    fn see_ge(&self, game: &Configured<W>, weights: &Weights, state: &State<W>, mv: Move, threshold: i32) -> bool {
        // Such a capture wins nothing, and a search that took it for a gain would never come to rest.
        if self.material != MaterialRole::Asset {
            return -i32::from(state.is_noisy(mv)) >= threshold;
        }
        let (board, to) = (&state.board, mv.to());
        let value = |kind| weights.value(kind);
        if let Some(blast) = self.threats.blast.as_ref().filter(|_| state.victim_of(mv).is_some()) {
            return Self::see_of_blast(game, blast, weights, state, mv) >= threshold;
        }
        let victim = state.victim_of(mv).map_or(0, |victim| value(victim.kind()));
        let is_counted = game.rules.config.counts_checks && game.gives_check(state, mv);
        let check =
            if is_counted { LAST_CHECK_VALUE / i32::from(state.checks_left[state.side.index()].max(1)) } else { 0 };
        let sacrifice = board.at(to).filter(|_| mv.kind() == SELF_CAPTURE.kind).map_or(0, |own| value(own.kind()));
        let gain = victim + check + value(mv.piece_after()) - value(mv.piece()) - sacrifice;
        // A second move can take the piece out of harm's way, unless a check forfeits it.
        let can_retreat = state.stage == Stage::FirstOfTwo && !(game.king.is_some() && game.gives_check(state, mv));
        if self.threats.blast.is_some() || can_retreat {
            return gain >= threshold;
        }
        if victim > 0 && game.rules.has_role(state.side, mv.piece(), Role::Petrifies) {
            return victim - value(mv.piece()) >= threshold;
        }
        let origin = Bitboard::of(mv.from()).only_if(mv.dropped().is_none());
        let mut occupied = board.occupied() & !origin & !Bitboard::of(to) & !Bitboard::of(mv.victim().unwrap_or(to));
        let mut side = state.side;
        swap(
            gain - threshold,
            value(mv.piece_after()),
            #[inline(always)]
            || {
                side = !side;
                let occupancy = Occupancy {
                    ours: (board.of_color(side) | board.walls()) & occupied,
                    theirs: (board.of_color(!side) & occupied).with(to),
                };
                let (value, from) = Self::least_valuable_attacker(game, weights, board, side, to, occupancy)?;
                occupied ^= Bitboard::of(from);
                Some(value)
            },
        )
    }

    #[inline(always)]
    fn risks_only_the_mover(&self) -> bool {
        self.material == MaterialRole::Asset && self.threats.blast.is_none()
    }

    #[inline(always)]
    fn trace(&self, game: &Configured<W>, state: &State<W>, trace: &mut impl Trace) -> Phase {
        trace.add(state.side, TEMPO, 1);
        let royals = Color::BOTH.map(|color| game.royals(&state.board, color).first());
        let mut non_pawns = 0;
        for us in Color::BOTH {
            self.trace_pieces(game, &state.board, us, royals[(!us).index()], trace);
            self.trace_king(game, &state.board, us, royals, trace);
            if self.values_hands && !state.hands.is_empty(us) {
                let held = hands::trace(state, us, trace);
                let open =
                    royals[(!us).index()].map_or(0, |king| (self.king_ring(king) & !state.board.occupied()).len());
                trace.add(us, DROP_THREAT, held.min(4) * open as i32);
                non_pawns += held as u32;
            }
            if game.has_variant_endings() {
                self.trace_goals(game, state, us, trace);
            }
            non_pawns += pieces_of(&state.board, us, &self.non_pawns).len();
        }
        Phase::of(non_pawns, self.starting_non_pawns)
    }

    #[inline(always)]
    fn threat_features(
        &self,
        game: &Configured<W>,
        state: &State<W>,
        _: &mut PawnHashTable,
        features: &mut [ThreatFeatures; 2],
    ) {
        self.threats.add_features(game, state, features);
    }

    /// A bit for each right to castle, and one for each of the next six checks that the side needs.
    #[inline(always)]
    fn state_bits(state: &State<W>) -> [u8; 2] {
        let bits = |side: usize| {
            let [towards_last, towards_first] = state.rights[side].rooks;
            let checks = (1 << state.checks_left[side].min(6)) - 1;
            u8::from(towards_last.is_some()) | u8::from(towards_first.is_some()) << 1 | checks << 2
        };
        [bits(0), bits(1)]
    }
}

impl<const W: usize> ConfiguredHeuristics<W> {
    #[inline(always)]
    fn king_ring(&self, king: Square) -> Bitboard<W> {
        self.threats.attacks.rings[king][0]
    }

    #[inline(always)]
    fn trace_pieces(
        &self,
        game: &Configured<W>,
        board: &Board<W>,
        us: Color,
        their_king: Option<Square>,
        trace: &mut impl Trace,
    ) {
        let occupancy = Occupancy::of(board, us);
        let their_king_ring = their_king.map_or(Bitboard::EMPTY, |king| self.king_ring(king));
        for tables in &game.side(us).by_kind {
            let kind = tables.piece.kind();
            let pieces = board.pieces(us, kind);
            let (count, mut centre, mut advance, mut mobility, mut king_attacks) = (pieces.len() as i32, 0, 0, 0, 0);
            for from in pieces {
                // Walking every route would cost more than knowing it is worth.
                let destinations = tables.look_up(&game.lines, board, from, occupancy.occupied(), occupancy.targets());
                centre += i32::from(self.squares[from].centre);
                advance += i32::from(self.squares[from].advance[us.index()]);
                mobility += destinations.len() as i32;
                king_attacks += (destinations & their_king_ring).len() as i32;
            }
            trace.add(us, Term::of(kind, PieceTerm::Mobility), mobility);
            match self.material {
                MaterialRole::Asset => {
                    trace.add(us, Term::of(kind, PieceTerm::KingAttack), king_attacks);
                    trace.add(us, Term::of(kind, PieceTerm::Material), count);
                    trace.add(us, Term::of(kind, PieceTerm::Centre), centre);
                    trace.add(us, Term::of(kind, PieceTerm::Advance), advance);
                }
                MaterialRole::Liability => trace.add(us, LIABILITY, count),
                MaterialRole::Irrelevant => {}
            }
        }
        for square in pieces_of(board, us, &self.promoting[us.index()]) {
            trace.add(us, NEAR_PROMOTION, i32::from(self.near_promotion[us.index()][square]).pow(2));
        }
    }

    #[inline(always)]
    fn trace_king(
        &self,
        game: &Configured<W>,
        board: &Board<W>,
        us: Color,
        royals: [Option<Square>; 2],
        trace: &mut impl Trace,
    ) {
        let Some(king) = royals[us.index()].filter(|_| self.material == MaterialRole::Asset) else { return };
        if self.threats.blast.is_some() {
            let is_attacked =
                |&square: &Square| game.side(!us).pseudo_attackers(board, square).intersects(board.of_color(!us));
            trace.add(
                us,
                EXPOSED_TO_BLAST,
                (self.king_ring(king) & board.of_color(us)).filter(is_attacked).count() as i32,
            );
        }
        trace.add(us, KING_SHELTER, (self.king_ring(king) & board.of_color(us)).len().min(4) as i32);
        if let Some(bare) = royals[(!us).index()].filter(|_| !board.of_color(!us).more_than_one()) {
            let (bound, helpers) = (pieces_of(board, us, &self.colour_bound), pieces_of(board, us, &self.non_pawns));
            trace.add(us, MOP_UP, self.mop_up.count(king, bare, bound, helpers.len()));
        }
    }

    /// The terms of the rules that end a game without mate.
    #[inline(always)]
    fn trace_goals(&self, game: &Configured<W>, state: &State<W>, us: Color, trace: &mut impl Trace) {
        let (board, config) = (&state.board, &game.rules.config);
        let urgency = |steps_left: u32| 12 / steps_left.clamp(1, 13) as i32;
        if !self.flag_pieces[us.index()].is_empty() {
            let mut nearest = 0;
            for square in pieces_of(board, us, &self.flag_pieces[us.index()]) {
                let nearness = i32::from(self.near_flag[us.index()][square]);
                trace.add(us, NEAR_FLAG, nearness);
                nearest = nearest.max(nearness);
            }
            trace.add(us, NEAREST_FLAG_PIECE, if config.flag.count > 1 { 0 } else { nearest * nearest });
        }
        if let Some(rules) = &self.threats.goals.connection {
            connection::trace(game, rules, state, us, trace);
        }
        if config.counts_checks {
            trace.add(us, NEAR_LAST_CHECK, urgency(state.checks_left[us.index()].into()));
        }
        for size in self.threats.goals.extinction.iter().flat_map(|groups| groups.sizes(state, us)) {
            trace.add(us, NEAR_EXTINCTION, urgency(size.saturating_sub(config.extinction.count)));
        }
    }

    /// Nothing is left to capture after an explosion.
    fn see_of_blast(game: &Configured<W>, blast: &Blast<W>, weights: &Weights, state: &State<W>, mv: Move) -> i32 {
        let (board, us) = (&state.board, state.side);
        let lost = blast.victims(board, mv.to()).with(mv.from()) | Bitboard::of(mv.victim().unwrap_or(mv.to()));
        let worth = |piece: Piece| {
            let value =
                if game.description().piece(piece.kind()).royal { ROYAL_VALUE } else { weights.value(piece.kind()) };
            if piece.color() == us { -value } else { value }
        };
        lost.filter_map(|square| board.at(square)).map(worth).sum()
    }

    #[inline(always)]
    fn least_valuable_attacker(
        game: &Configured<W>,
        weights: &Weights,
        board: &Board<W>,
        side: Color,
        target: Square,
        occupancy: Occupancy<W>,
    ) -> Option<(i32, Square)> {
        let mut least = (i32::MAX, Square::default());
        for from in game.side(side).pseudo_attackers(board, target) & occupancy.ours {
            let tables = game.tables_on(board, side, from);
            let kind = tables.piece.kind();
            let value = if Some(kind) == game.king { ROYAL_VALUE } else { weights.value(kind) };
            let is_less = (value < least.0) & game.attacks(board, tables, from, target, occupancy);
            least = select_unpredictable(is_less, (value, from), least);
        }
        (least.0 < i32::MAX).then_some(least)
    }
}
