//! The numbers of the threat features. Each is in the perspective of the side that it describes or endangers.
//!
//! New groups go at the end, where an older network simply lacks them.

use khanjar_rules::games::chess_like::PieceSet;

use super::tables::ChessLikeHeuristics;
use crate::eval::threat_features::FeatureGroup;

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLikeHeuristics<P, W, K> {
    /// An enemy non-pawn piece: its kind, and the squares that it can use.
    pub(super) const MOBILITY: FeatureGroup<2> = FeatureGroup::new(0, [K, 20]);
    /// An enemy non-pawn piece: its kind, and the squares that it attacks one step from the king, and two.
    pub(super) const KING_ATTACK: FeatureGroup<3> = FeatureGroup::new(Self::MOBILITY.end(), [K, 4, 4]);
    /// A kind of non-pawn piece that can give check: on how many squares it could not be taken, and the king's flights.
    pub(super) const CHECK: FeatureGroup<3> = FeatureGroup::new(Self::KING_ATTACK.end(), [K, 3, 3]);
    /// The king's flights, and those of his neighbours that are attacked and have no other guard.
    pub(super) const KING_MOBILITY: FeatureGroup<2> = FeatureGroup::new(Self::CHECK.end(), [5, 5]);
    /// An attacked piece: its kind, that of the cheapest attacker, whether it is defended, and whether attacked twice.
    pub(super) const THREAT: FeatureGroup<4> = FeatureGroup::new(Self::KING_MOBILITY.end(), [K, K, 2, 2]);
    /// An enemy's passed pawn: its steps to go, and whether the next square is occupied, defended and supported.
    pub(super) const PASSED_PAWN: FeatureGroup<4> = FeatureGroup::new(Self::THREAT.end(), [7, 2, 2, 2]);
    /// The side's pawns that are isolated, and doubled.
    pub(super) const WEAK_PAWNS: FeatureGroup<2> = FeatureGroup::new(Self::PASSED_PAWN.end(), [5, 3]);
    /// The side's pawns, its non-pawn pieces, and the enemy's.
    pub(super) const MATERIAL: FeatureGroup<3> = FeatureGroup::new(Self::WEAK_PAWNS.end(), [6, 4, 4]);
    /// See [`by_square_colour`](crate::eval::threat_features::by_square_colour).
    pub(super) const COLOUR_BOUND: FeatureGroup<4> = FeatureGroup::new(Self::MATERIAL.end(), [3, 2, 2, 2]);
    /// An enemy's passed pawn: its steps to go, and the distance of his king and of ours from the next square.
    pub(super) const PASSER_KINGS: FeatureGroup<3> = FeatureGroup::new(Self::COLOUR_BOUND.end(), [5, 5, 6]);
    /// Its steps again, whether a piece stands in its way, whether we alone attack a part of that, and whether it is connected.
    pub(super) const PASSER_PATH: FeatureGroup<4> = FeatureGroup::new(Self::PASSER_KINGS.end(), [5, 2, 2, 2]);
    /// The side's supported pawns, its phalanxes, and such pawns in the enemy's half.
    pub(super) const CONNECTED_PAWNS: FeatureGroup<3> = FeatureGroup::new(Self::PASSER_PATH.end(), [5, 4, 3]);
    /// Its backward pawns, those on half-open files that no pawn can support, and those blocked by a pawn.
    pub(super) const FIXED_PAWNS: FeatureGroup<3> = FeatureGroup::new(Self::CONNECTED_PAWNS.end(), [3, 3, 4]);
    /// The only piece between an enemy and the king: its kind, whether it is the king's own, and whether attacked twice.
    pub(super) const BLOCKER: FeatureGroup<3> = FeatureGroup::new(Self::FIXED_PAWNS.end(), [K, 2, 2]);
    /// The side's non-pawn pieces that are en prise, its pawns that are, and attacked pieces with one defender.
    pub(super) const EN_PRISE: FeatureGroup<3> = FeatureGroup::new(Self::BLOCKER.end(), [3, 3, 3]);
    /// Its non-pawn pieces that a safe pawn push would attack, and those that are undefended.
    pub(super) const TARGETS: FeatureGroup<2> = FeatureGroup::new(Self::EN_PRISE.end(), [3, 4]);
    pub const THREAT_FEATURES: usize = Self::TARGETS.end();
}
