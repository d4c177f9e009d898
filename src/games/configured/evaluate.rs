//! The evaluation terms of a configured game, and its exchanges.

use super::army::pieces_of;
use super::safety::camps;
use super::state::{Board, State};
use super::walk::Camps;
use super::weights::{
    BURDEN, CORNERING, Material, NEAR_EXTINCTION, NEAR_FLAG, NEAR_LAST_CHECK, NEAR_PROMOTION, NEAREST_BEARER, SHELTER,
    TO_MOVE,
};
use super::{Configured, Ruleset};
use crate::board::{Bitboard, Color, Geometry, PieceKind, Square, SquareMap, leaps};
use crate::games::exchange::{RULER_VALUE, swap_off};
use crate::games::{Feature, GameState, Location, Move, Phase, Tally, Term};

/// Beyond this many steps from a goal a piece counts as far away.
const FAR: i32 = 7;

/// What the evaluation wants to know of the squares and of the game.
pub struct Landscape<const W: usize> {
    locations: SquareMap<Location, W>,
    neighbours: SquareMap<Bitboard<W>, W>,
    /// For each side, how many steps nearer than [`FAR`] a square is to the promotion zone, and to the flag.
    near_promotion: [SquareMap<i8, W>; 2],
    near_flag: [SquareMap<i8, W>; 2],
    promoting: [Vec<PieceKind>; 2],
    /// The kinds that are neither pawns nor kings, and how many such pieces the game starts with.
    officers: Vec<PieceKind>,
    officers_at_start: u32,
    pub material: Material,
}

impl<const W: usize> Landscape<W> {
    pub fn new(rules: &Ruleset, geometry: &Geometry) -> Self {
        let nearness = |goal: Bitboard<W>| {
            let distance = |square| goal.map(|target| geometry.distance(square, target)).min().unwrap_or(FAR);
            SquareMap::new(geometry, |square| (FAR - distance(square)).max(0) as i8)
        };
        let kinds = || rules.kinds().map(|(kind, _)| kind);
        let officers: Vec<_> = kinds().filter(|&kind| !rules.is_pawn(kind) && Some(kind) != rules.king()).collect();
        Self {
            locations: Location::table(geometry),
            neighbours: SquareMap::of_leaps(geometry, &leaps::KING),
            near_promotion: rules.laws.sides.each_ref().map(|side| nearness(side.promotion_region.on(geometry))),
            near_flag: rules.laws.sides.each_ref().map(|side| nearness(side.flag_region.on(geometry))),
            promoting: Color::BOTH
                .map(|color| kinds().filter(|&kind| rules.promotions(color, kind).next().is_some()).collect()),
            officers_at_start: rules.start.pieces.iter().filter(|(_, piece)| officers.contains(&piece.kind())).count()
                as u32,
            officers,
            material: Material::of(rules),
        }
    }

    #[inline(always)]
    pub fn officers(&self, board: &Board<W>, color: Color) -> Bitboard<W> {
        pieces_of(board, color, &self.officers)
    }
}

impl<const W: usize> Configured<W> {
    #[inline(always)]
    pub(super) fn count_terms(&self, state: &State<W>, tally: &mut impl Tally) -> Phase {
        tally.add(state.side, TO_MOVE, 1);
        let royals = Color::BOTH.map(|color| self.royals(&state.board, color).first());
        let mut officers = 0;
        for us in Color::BOTH {
            self.count_pieces(&state.board, us, royals[(!us).index()], tally);
            self.count_king(&state.board, us, royals, tally);
            if self.ends_abruptly {
                self.count_goals(state, us, tally);
            }
            officers += self.landscape.officers(&state.board, us).len();
        }
        Phase::of(officers, self.landscape.officers_at_start)
    }

    #[inline(always)]
    fn count_pieces(&self, board: &Board<W>, us: Color, their_king: Option<Square>, tally: &mut impl Tally) {
        let (landscape, camps) = (&self.landscape, camps(board, us));
        let their_court = their_king.map_or(Bitboard::EMPTY, |king| landscape.neighbours[king]);
        for (mover, &pieces) in self.army(us).movers.iter().zip(board.kinds()) {
            let kind = mover.piece.kind();
            for from in pieces & camps.ours {
                // Walking every route would cost more than knowing it is worth.
                let destinations = mover.tabled(&self.lines, from, camps.occupied(), camps.targets());
                tally.add(us, Term::of(kind, Feature::Mobility), destinations.len() as i32);
                match landscape.material {
                    Material::Wealth => {
                        tally.add_piece(us, kind, landscape.locations[from]);
                        tally.add(us, Term::of(kind, Feature::Pressure), (destinations & their_court).len() as i32);
                    }
                    Material::Burden => tally.add(us, BURDEN, 1),
                    Material::Moot => {}
                }
            }
        }
        for square in pieces_of(board, us, &landscape.promoting[us.index()]) {
            tally.add(us, NEAR_PROMOTION, i32::from(landscape.near_promotion[us.index()][square]).pow(2));
        }
    }

    #[inline(always)]
    fn count_king(&self, board: &Board<W>, us: Color, royals: [Option<Square>; 2], tally: &mut impl Tally) {
        let landscape = &self.landscape;
        let Some(king) = royals[us.index()].filter(|_| landscape.material == Material::Wealth) else { return };
        tally.add(us, SHELTER, (landscape.neighbours[king] & board.of_color(us)).len().min(4) as i32);
        if let Some(bare) = royals[(!us).index()].filter(|_| !board.of_color(!us).has_several()) {
            let (near, far) = (landscape.locations[king], landscape.locations[bare]);
            tally.add(us, CORNERING, self.geometry().files() as i32 - near.distance(far) - 2 * i32::from(far.centre));
        }
    }

    /// The terms of the rules that end a game without mate.
    #[inline(always)]
    fn count_goals(&self, state: &State<W>, us: Color, tally: &mut impl Tally) {
        let (board, army, laws) = (&state.board, self.army(us), &self.rules.laws);
        let urgency = |steps_left: u32| 12 / steps_left.clamp(1, 13) as i32;
        if !army.flag_region.is_empty() {
            let mut nearest = 0;
            for square in pieces_of(board, us, &army.flag_bearers) {
                let nearness = i32::from(self.landscape.near_flag[us.index()][square]);
                tally.add(us, NEAR_FLAG, nearness);
                nearest = nearest.max(nearness);
            }
            tally.add(us, NEAREST_BEARER, if laws.flag.count > 1 { 0 } else { nearest * nearest });
        }
        if laws.counts_checks {
            tally.add(us, NEAR_LAST_CHECK, urgency(state.checks_left[us.index()].into()));
        }
        for group in self.endangered(board, us) {
            tally.add(us, NEAR_EXTINCTION, urgency(group.len().saturating_sub(laws.extinction.count)));
        }
    }

    #[inline(never)]
    pub(super) fn exchange_value(&self, state: &State<W>, mv: Move) -> i32 {
        // Such a capture wins nothing, and a search that took it for a gain would never come to rest.
        if self.landscape.material != Material::Wealth {
            return -1;
        }
        let (board, to) = (&state.board, mv.to());
        let value = |kind| self.description.weights.value(kind);
        let gain =
            state.victim_of(mv).map_or(0, |victim| value(victim.kind())) + value(mv.arrives_as()) - value(mv.piece());
        let mut left =
            board.occupied() & !Bitboard::of(mv.from()) & !Bitboard::of(to) & !Bitboard::of(mv.victim().unwrap_or(to));
        let mut side = state.side;
        swap_off(gain, value(mv.arrives_as()), || {
            side = !side;
            let camps = Camps { ours: board.of_color(side) & left, theirs: (board.of_color(!side) & left).with(to) };
            let (stake, from) = self.cheapest_attacker(board, side, to, camps)?;
            left ^= Bitboard::of(from);
            Some(stake)
        })
    }

    fn cheapest_attacker(
        &self,
        board: &Board<W>,
        side: Color,
        target: Square,
        camps: Camps<W>,
    ) -> Option<(i32, Square)> {
        let priced = |from: Square| {
            let mover = self.mover_on(board, side, from);
            let kind = mover.piece.kind();
            let stake = if Some(kind) == self.king { RULER_VALUE } else { self.description.weights.value(kind) };
            self.attacks(mover, from, target, camps).then_some((stake, from))
        };
        (self.army(side).suspects(board, target) & camps.ours).filter_map(priced).min()
    }
}
