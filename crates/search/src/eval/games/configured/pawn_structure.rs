//! The threat features of pawns.

use khanjar_rules::board::{Bitboard, Color, Square, SquareMap};
use khanjar_rules::games::configured::{Board, Configured, Role};

use super::attack_maps::{AttackMaps, AttackTables};
use super::features::{PASSED_PAWN, PASSER_KING, PAWN_MOBILITY, WEAK_PAWNS};
use crate::eval::{SquareInfo, ThreatFeatures};

/// A pawn this near its promotion counts as passed whatever stands before it.
const NEAR_PROMOTION: u8 = 2;

#[derive(Clone, Copy, Default)]
struct PawnSquare<const W: usize> {
    /// The squares further ahead on its file and the two beside it.
    front_span: Bitboard<W>,
    /// The king's steps to the promotion zone.
    steps: u8,
}

pub struct PawnTables<const W: usize> {
    info: SquareMap<SquareInfo, W>,
    squares: [SquareMap<PawnSquare<W>, W>; 2],
}

impl<const W: usize> PawnTables<W> {
    pub fn new(game: &Configured<W>) -> Self {
        let geometry = game.geometry();
        let of_side = |color: Color| {
            SquareMap::new(geometry, |square| {
                let is_ahead = |&other: &Square| {
                    let step = geometry.step_between(square, other);
                    step.files.abs() <= 1 && step.ranks * color.sign() > 0
                };
                let steps = game.side(color).promotion_zone.map(|target| geometry.distance(square, target)).min();
                PawnSquare {
                    front_span: geometry.squares().filter(is_ahead).collect(),
                    steps: steps.map_or(u8::MAX, |steps| steps as u8),
                }
            })
        };
        Self { info: SquareInfo::table(geometry), squares: Color::BOTH.map(of_side) }
    }

    /// Adds the structure of a side's pawns to its own features, and its passed pawns to the enemy's.
    #[inline(always)]
    pub fn add_features(
        &self,
        game: &Configured<W>,
        attack_tables: &AttackTables<W>,
        board: &Board<W>,
        us: Color,
        [ours, theirs]: [&AttackMaps<W>; 2],
        features: &mut [ThreatFeatures; 2],
    ) {
        let (their_pawns, their_king) = (attack_tables.pawns_of(board, !us), attack_tables.king_of(board, !us));
        let (mut files, mut doubled, mut mobile) = (0_u32, 0, 0);
        for &kind in &attack_tables.pawns {
            let (tables, promotes) =
                (&game.side(us).by_kind[kind.index()], game.rules.has_role(us, kind, Role::PromotesAsPawn));
            for from in board.pieces(us, kind) {
                let (file, steps_ahead) = (self.info[from].file, tables.pseudo_moves[from].leaps.moves);
                doubled += files >> file & 1;
                files |= 1 << file;
                let is_free = steps_ahead.intersects(!board.occupied());
                mobile += u32::from(is_free);
                let PawnSquare { front_span, steps } = self.squares[us.index()][from];
                if promotes && (steps <= NEAR_PROMOTION || !front_span.intersects(their_pawns)) {
                    let (steps, of_enemy) = (u32::from(steps.saturating_sub(1)), &mut features[(!us).index()]);
                    let [is_defended, is_supported] = [theirs, ours].map(|maps| steps_ahead.intersects(maps.by_any));
                    of_enemy.push(PASSED_PAWN.index([
                        steps,
                        (!is_free).into(),
                        is_defended.into(),
                        is_supported.into(),
                    ]));
                    if let Some((king, next)) = their_king.zip(steps_ahead.first()) {
                        of_enemy.push(PASSER_KING.index([steps, self.info[king].distance(self.info[next]) as u32]));
                    }
                }
            }
        }
        let isolated = (files & !(files << 1 | files >> 1)).count_ones();
        features[us.index()].push(WEAK_PAWNS.index([isolated, doubled]));
        features[us.index()].push(PAWN_MOBILITY.index([mobile]));
    }
}
