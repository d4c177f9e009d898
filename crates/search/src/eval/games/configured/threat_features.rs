//! The threat features of a configured game: what each side has to fear from the other.

use khanjar_rules::board::{Bitboard, Color, Square};
use khanjar_rules::games::configured::{Blast, Board, CheckTables, Configured, MAX_KINDS, Occupancy, State};

use super::attack_maps::{AttackMaps, AttackTables, RankedKind};
use super::features::{
    self, AIM, BLAST, BLOCKER, CHECK, EN_PRISE, KING_HOLES, KING_MOBILITY, KING_PRESSURE, TARGETS, THREAT,
};
use super::goals::Goals;
use super::material::MaterialTables;
use super::pawn_structure::PawnTables;
use super::{hands, offers};
use crate::eval::ThreatFeatures;

/// A piece with long bent routes might give check from anywhere, and each square costs a walk.
const MAX_UNUSUAL_CHECKS: usize = 12;

pub struct ThreatTables<const W: usize> {
    pub attacks: AttackTables<W>,
    pub checks: CheckTables<W>,
    /// Indexed by kind.
    kinds: [RankedKind; MAX_KINDS],
    pawns: PawnTables<W>,
    material: MaterialTables<W>,
    pub goals: Goals<W>,
    pub blast: Option<Blast<W>>,
    drop_regions: [Bitboard<W>; 2],
    has_offers: bool,
}

impl<const W: usize> ThreatTables<W> {
    pub fn new(game: &Configured<W>) -> Self {
        let (attacks, drops) = (AttackTables::new(game), &game.rules.config.drops);
        let mut kinds = [attacks.ranked[0]; MAX_KINDS];
        attacks.ranked.iter().for_each(|&ranked| kinds[ranked.kind.index()] = ranked);
        Self {
            checks: CheckTables::new(game.geometry(), Color::BOTH.map(|color| game.side(color))),
            kinds,
            pawns: PawnTables::new(game),
            material: MaterialTables::new(game, &attacks),
            goals: Goals::new(game, &attacks),
            blast: game.rules.config.blast.then(|| Blast::new(game)),
            drop_regions: drops
                .regions
                .map(|region| region.on(game.geometry()).only_if(drops.allowed && drops.may_check)),
            has_offers: offers::has_offers(&game.rules, attacks.king),
            attacks,
        }
    }

    #[inline(always)]
    pub fn add_features(&self, game: &Configured<W>, state: &State<W>, features: &mut [ThreatFeatures; 2]) {
        let board = &state.board;
        hands::add_features(state, features);
        // Loops, so that each step is compiled once for both sides.
        let mut maps = [AttackMaps::default(), AttackMaps::default()];
        for us in Color::BOTH {
            self.attacks.attacks_of(game, board, us, &mut features[(!us).index()], &mut maps[us.index()]);
        }
        for us in Color::BOTH {
            let maps = [&maps[us.index()], &maps[(!us).index()]];
            if game.has_variant_endings() {
                self.goals.add_features(game, state, us, maps, features);
            }
            if let Some(king) = maps[0].king {
                self.add_king_safety(game, state, us, king, maps, &mut features[us.index()]);
            } else if self.has_offers {
                offers::add_features(&self.attacks, board, us, maps, &mut features[us.index()]);
            }
            self.add_threats(state, us, maps, &mut features[us.index()]);
            self.material.add_features(board, us, maps, &mut features[us.index()]);
            self.pawns.add_features(game, &self.attacks, board, us, maps, features);
        }
    }

    #[inline(always)]
    fn add_king_safety(
        &self,
        game: &Configured<W>,
        state: &State<W>,
        us: Color,
        king: Square,
        [ours, theirs]: [&AttackMaps<W>; 2],
        features: &mut ThreatFeatures,
    ) {
        let (board, [ring, _]) = (&state.board, self.attacks.rings[king]);
        // The last kind is the king.
        let (Some(king_maps), [their_kinds @ .., _]) = (ours.by_kind.last(), &theirs.by_kind[..]) else { return };
        let king_moves = king_maps.destinations;
        let flights = (king_moves & !theirs.by_any).len();
        features.add(KING_MOBILITY.index([flights, (ring & theirs.by_any & !ours.by_non_king).len()]));
        features.add(KING_PRESSURE.index([(ring & theirs.twice).len(), theirs.king_attackers]));

        // A piece that moves there no longer supports the square, and one that is dropped never did.
        let [safe_for_moves, safe_for_drops] =
            [theirs.twice, theirs.by_any].map(|support| !ours.by_any | (!ours.by_non_king & support));
        let drop_squares = self.drop_regions[(!us).index()] & !board.occupied();
        if !state.hands.is_empty(!us) {
            let (holes, kinds) = (ring & drop_squares & !ours.by_non_king, state.hands.kinds(!us).count() as u32);
            features.add(KING_HOLES.index([holes.len(), (holes & theirs.by_any).len(), kinds - 1]));
        }
        let (mut snipers, mut aiming) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let check_squares = self.checks.against(&game.lines, board.occupied(), king, !us);
        for (&RankedKind { kind, is_unusual, .. }, maps) in self.attacks.ranked.iter().zip(their_kinds) {
            let drops = drop_squares.only_if(state.hands.holds(!us, kind));
            let mut checks = check_squares.of(kind) & (maps.destinations | drops);
            snipers |= check_squares.behind_blockers(kind) & board.of_kind(kind);
            if is_unusual {
                let origins = game.side(!us).origins_attacking(kind, king);
                aiming |= origins & board.of_kind(kind);
                let candidates = origins & (maps.destinations | drops) & !checks;
                if !candidates.is_empty() {
                    checks |= Self::unusual_checks(game, board, !us, kind.index(), king, candidates);
                }
            }
            if checks.is_empty() {
                continue;
            }
            for (is_drop, checks, safe) in
                [(0, checks & maps.destinations, safe_for_moves), (1, checks & drops, safe_for_drops)]
            {
                let feature = features::of_kind(kind) + CHECK.index([is_drop, (checks & safe).len(), flights]);
                features.add_if(!checks.is_empty(), feature);
            }
        }

        for from in (snipers | aiming) & board.of_color(!us) {
            let between = game.lines.between(from, king);
            let blockers = between & board.occupied();
            if aiming.contains(from) {
                features.add(AIM.index([(!between.is_empty()).into(), blockers.len()]));
            } else {
                let (blocker, sniper) =
                    (self.kind_on(board, blockers.first().unwrap_or(from)), self.kind_on(board, from));
                let class = u32::from(!blocker.is_pawn) * (1 + u32::from(blocker.value >= sniper.value));
                let (is_pinned, is_twice) =
                    (blockers.intersects(board.of_color(us)), blockers.intersects(theirs.twice));
                features.add_if(!blockers.more_than_one(), BLOCKER.index([class, is_pinned.into(), is_twice.into()]));
            }
        }
    }

    #[inline(always)]
    fn kind_on(&self, board: &Board<W>, square: Square) -> &RankedKind {
        &self.kinds[board.at(square).map_or(0, |piece| piece.kind().index())]
    }

    /// Those of `candidates` from which a kind that hops, is lame or walks would attack `king`.
    #[inline(never)]
    fn unusual_checks(
        game: &Configured<W>,
        board: &Board<W>,
        by: Color,
        kind: usize,
        king: Square,
        candidates: Bitboard<W>,
    ) -> Bitboard<W> {
        let (tables, occupancy) = (&game.side(by).by_kind[kind], Occupancy::of(board, by));
        candidates.take(MAX_UNUSUAL_CHECKS).filter(|&from| game.attacks(board, tables, from, king, occupancy)).collect()
    }

    #[inline(always)]
    fn add_threats(
        &self,
        state: &State<W>,
        us: Color,
        [ours, theirs]: [&AttackMaps<W>; 2],
        features: &mut ThreatFeatures,
    ) {
        let board = &state.board;
        let (attacked, mut by_cheaper) = (board.of_color(us) & theirs.by_any, Bitboard::EMPTY);
        for square in attacked {
            let RankedKind { kind, cheaper, no_dearer, .. } = *self.kind_on(board, square);
            by_cheaper |= theirs.by_cheapest(cheaper) & Bitboard::of(square);
            let attacker = [cheaper, no_dearer].map(|kinds| u32::from(!theirs.by_cheapest(kinds).contains(square)));
            let [is_defended, is_twice] =
                [ours.by_any, theirs.twice].map(|squares| u32::from(squares.contains(square)));
            features.add(features::of_kind(kind) + THREAT.index([attacker[0] + attacker[1], is_defended, is_twice]));
            if let Some(blast) = &self.blast {
                features.add(BLAST.index([features::blast_bucket(self.blast_loss(blast, board, us, square))]));
            }
        }

        let (pieces, hanging) = (ours.pieces(board, us), attacked & !ours.by_any);
        features.add(EN_PRISE.index([
            (pieces & (hanging | by_cheaper)).len(),
            (ours.pawns & !ours.by_pawns & (hanging | theirs.twice & !ours.twice)).len(),
            (attacked & !(hanging | ours.twice | ours.by_pawns)).len(),
        ]));
        let holds_pawn = self.attacks.pawns.first().is_some_and(|&pawn| state.hands.holds(!us, pawn));
        let landings = theirs.pawn_steps | self.drop_regions[(!us).index()].only_if(holds_pawn) & !board.occupied();
        let by_push = self.attacks.pawn_attacks_from(landings & !ours.by_pawns & (theirs.by_any | !ours.by_any), !us);
        features.add(TARGETS.index([(pieces & by_push).len(), (pieces & !ours.by_any).len()]));
    }

    #[inline(never)]
    fn blast_loss(&self, blast: &Blast<W>, board: &Board<W>, us: Color, centre: Square) -> i32 {
        let victims = blast.victims(board, centre).filter_map(|square| board.at(square));
        victims.map(|piece| self.kinds[piece.kind().index()].value * piece.color().sign() * us.sign()).sum()
    }
}
