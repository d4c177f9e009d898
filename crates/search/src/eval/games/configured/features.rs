//! The numbers of a configured game's threat features: first those of a side, and then a block for each kind of piece.
//!
//! They mean the same in every game, which lets one [general network](crate::eval::general) serve them all. Unless it
//! has an owner, a feature is in the perspective of the side that it endangers. An owner is 0 for that side itself.

use khanjar_rules::board::PieceKind;

use crate::eval::threat_features::FeatureGroup;

/// The king's flights, and those of his neighbours that are attacked and have no other guard.
pub const KING_MOBILITY: FeatureGroup<2> = FeatureGroup::new(0, [5, 5]);
/// His neighbours that are attacked twice, and the pieces that attack any.
pub const KING_PRESSURE: FeatureGroup<2> = FeatureGroup::new(KING_MOBILITY.end(), [4, 5]);
/// An enemy's passed pawn: its steps to go, and whether the next square is occupied, defended and supported.
pub const PASSED_PAWN: FeatureGroup<4> = FeatureGroup::new(KING_PRESSURE.end(), [6, 2, 2, 2]);
/// Its steps to go again, and the king's distance from the next square.
pub const PASSER_KING: FeatureGroup<2> = FeatureGroup::new(PASSED_PAWN.end(), [4, 6]);
/// The side's pawns that are isolated, and doubled.
pub const WEAK_PAWNS: FeatureGroup<2> = FeatureGroup::new(PASSER_KING.end(), [5, 3]);
/// The side's pawns that can move.
pub const PAWN_MOBILITY: FeatureGroup<1> = FeatureGroup::new(WEAK_PAWNS.end(), [9]);
/// An owner, the moves that its nearest piece needs to reach the flag, and its safe moves towards it.
pub const FLAG: FeatureGroup<3> = FeatureGroup::new(PAWN_MOBILITY.end(), [2, FLAG_DISTANCES, 3]);
/// An owner, and the losses that would make one of its groups extinct, less one.
pub const EXTINCTION: FeatureGroup<2> = FeatureGroup::new(FLAG.end(), [2, 8]);
/// A capture that explodes: what it would destroy, on the scale of `blast_bucket`.
pub const BLAST: FeatureGroup<1> = FeatureGroup::new(EXTINCTION.end(), [6]);
/// An owner, the pieces that an open row lacks, less one, and how many such rows there are.
pub const OPEN_ROWS: FeatureGroup<3> = FeatureGroup::new(BLAST.end(), [2, 3, 6]);
/// The side's pawns, its other pieces but the king, and the enemy's.
pub const MATERIAL: FeatureGroup<3> = FeatureGroup::new(OPEN_ROWS.end(), [4, 4, 4]);
/// See [`by_square_colour`](crate::eval::threat_features::by_square_colour).
pub const COLOUR_BOUND: FeatureGroup<4> = FeatureGroup::new(MATERIAL.end(), [3, 2, 2, 2]);
/// An enemy's passed pawn: its steps to go, its own king's distance, whether its way is barred, and whether it is connected.
pub const PASSER_ESCORT: FeatureGroup<4> = FeatureGroup::new(COLOUR_BOUND.end(), [4, 4, 2, 2]);
/// The side's supported pawns, its phalanxes, and such pawns in the enemy's half.
pub const CONNECTED_PAWNS: FeatureGroup<3> = FeatureGroup::new(PASSER_ESCORT.end(), [5, 3, 3]);
/// The only piece between an enemy slider and the king: whether it is a pawn, worth less than the slider or not; whether
/// it is the king's own; and whether attacked twice.
pub const BLOCKER: FeatureGroup<3> = FeatureGroup::new(CONNECTED_PAWNS.end(), [3, 2, 2]);
/// An enemy that aims at the king by a hop or a bent way: whether along a line, and the pieces between.
pub const AIM: FeatureGroup<2> = FeatureGroup::new(BLOCKER.end(), [2, 4]);
/// The side's pieces that are en prise, its pawns that are, and attacked pieces with one defender.
pub const EN_PRISE: FeatureGroup<3> = FeatureGroup::new(AIM.end(), [3, 3, 3]);
/// Its pieces that a safe move or drop of a pawn would attack, and those that are undefended.
pub const TARGETS: FeatureGroup<2> = FeatureGroup::new(EN_PRISE.end(), [3, 4]);
/// Where the enemy has pieces in hand: the king's empty neighbours with no other guard, those of them that are
/// attacked, and the kinds in that hand, less one.
pub const KING_HOLES: FeatureGroup<3> = FeatureGroup::new(TARGETS.end(), [4, 3, 3]);
pub const SIDE_FEATURES: usize = KING_HOLES.end();

pub const FLAG_DISTANCES: usize = 8;

/// An enemy piece that is no pawn: the squares that it can use, on the scale of `mobility_bucket`.
pub const MOBILITY: FeatureGroup<1> = FeatureGroup::new(0, [12]);
/// The squares that it attacks one step from the king, and two.
pub const KING_ATTACK: FeatureGroup<2> = FeatureGroup::new(MOBILITY.end(), [4, 3]);
/// A kind that can give check: whether by a drop, on how many squares it could not be taken, and the king's flights.
pub const CHECK: FeatureGroup<3> = FeatureGroup::new(KING_ATTACK.end(), [2, 3, 3]);
/// An attacked piece: whether its cheapest attacker is worth less, as much or more; whether it is defended; and
/// whether it is attacked twice.
pub const THREAT: FeatureGroup<3> = FeatureGroup::new(CHECK.end(), [3, 2, 2]);
/// An owner, and how many it has in hand, less one.
pub const HAND: FeatureGroup<2> = FeatureGroup::new(THREAT.end(), [2, HAND_COUNTS]);
pub const KIND_FEATURES: usize = HAND.end();

pub const HAND_COUNTS: usize = 8;

pub const fn feature_count(kinds: usize) -> usize {
    SIDE_FEATURES + kinds * KIND_FEATURES
}

/// Where the block of a kind starts.
#[inline(always)]
pub const fn of_kind(kind: PieceKind) -> usize {
    feature_count(kind.index())
}

#[inline(always)]
pub fn mobility_bucket(squares: u32) -> u32 {
    const BUCKETS: [u8; 26] = [0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 10, 10, 11];
    BUCKETS[(squares as usize).min(BUCKETS.len() - 1)].into()
}

/// By the centipawns that are lost, less those of the enemies that go with them. A king is in the last bucket.
#[inline(always)]
pub fn blast_bucket(loss: i32) -> u32 {
    [0, 200, 450, 900, 10_000].into_iter().map(|bound| u32::from(loss > bound)).sum()
}
