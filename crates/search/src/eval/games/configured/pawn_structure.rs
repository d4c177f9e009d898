//! The threat features of pawns.

use khanjar_rules::board::{Bitboard, Color, Square, SquareMap, Step};
use khanjar_rules::games::configured::{Board, Configured, Role};

use super::attack_maps::{AttackMaps, AttackTables};
use super::features::{CONNECTED_PAWNS, PASSED_PAWN, PASSER_ESCORT, PASSER_KING, PAWN_MOBILITY, WEAK_PAWNS};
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
    files: SquareMap<Bitboard<W>, W>,
    /// The squares that have a neighbour towards the first file.
    has_left: Bitboard<W>,
    /// For each side, the ranks nearer to its enemy.
    far_halves: [Bitboard<W>; 2],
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
        let far_half = |color| {
            let is_far =
                |&square: &Square| 2 * geometry.relative_rank(color, geometry.rank_of(square)) >= geometry.ranks();
            geometry.squares().filter(is_far).collect()
        };
        let file =
            |square| geometry.squares().filter(|&other| geometry.step_between(square, other).files == 0).collect();
        Self {
            info: SquareInfo::table(geometry),
            squares: Color::BOTH.map(of_side),
            files: SquareMap::new(geometry, file),
            has_left: geometry.landings(Step::new(1, 0)),
            far_halves: Color::BOTH.map(far_half),
        }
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
        let (supported, on_the_right) =
            (ours.pawns & ours.by_pawns, ours.pawns & ours.pawns.shifted(1) & self.has_left);
        let connected = supported | on_the_right | on_the_right.shifted(-1);
        let (mut files, mut mobile) = (0_u32, 0);
        for &kind in &attack_tables.pawns {
            let (tables, mut passers) = (&game.side(us).by_kind[kind.index()], Bitboard::<W>::EMPTY);
            for from in board.pieces(us, kind) {
                files |= 1 << self.info[from].file;
                mobile += u32::from(tables.pseudo_moves[from].leaps.moves.intersects(!board.occupied()));
                let PawnSquare { front_span, steps } = self.squares[us.index()][from];
                passers |= Bitboard::of(from).only_if((steps <= NEAR_PROMOTION) | !front_span.intersects(theirs.pawns));
            }
            for from in passers.only_if(game.rules.has_role(us, kind, Role::PromotesAsPawn)) {
                let PawnSquare { front_span, steps } = self.squares[us.index()][from];
                let (steps, ahead) = (u32::from(steps.saturating_sub(1)), tables.pseudo_moves[from].leaps.moves);
                let of_enemy = &mut features[(!us).index()];
                of_enemy.add(PASSED_PAWN.index([
                    steps,
                    (!ahead.intersects(!board.occupied())).into(),
                    ahead.intersects(theirs.by_any).into(),
                    ahead.intersects(ours.by_any).into(),
                ]));
                let next = self.info[ahead.first().unwrap_or(from)];
                if let Some(king) = theirs.king {
                    of_enemy.add(PASSER_KING.index([steps, self.info[king].distance(next) as u32]));
                }
                let barred = front_span & self.files[from] & (board.of_color(!us) | theirs.by_any & !ours.by_any);
                let escort = ours.king.map_or(i32::MAX, |king| self.info[king].distance(next).max(1) - 1) as u32;
                of_enemy.add(PASSER_ESCORT.index([
                    steps,
                    escort,
                    (!barred.is_empty()).into(),
                    connected.contains(from).into(),
                ]));
            }
        }
        let (isolated, own) = ((files & !(files << 1 | files >> 1)).count_ones(), &mut features[us.index()]);
        own.add(WEAK_PAWNS.index([isolated, ours.pawns.len() - files.count_ones()]));
        own.add(PAWN_MOBILITY.index([mobile]));
        own.add(CONNECTED_PAWNS.index([
            supported.len(),
            on_the_right.len(),
            (connected & self.far_halves[us.index()]).len(),
        ]));
    }
}
