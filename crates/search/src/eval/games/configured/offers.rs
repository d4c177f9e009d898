//! The threat features of giveaway games, where an offer forces a capture as a check forces an evasion.

use khanjar_rules::board::{Bitboard, Color, PieceKind};
use khanjar_rules::games::configured::{Board, Ruleset};

use super::MaterialRole;
use super::attack_maps::{AttackMaps, AttackTables, RankedKind};
use super::features::{self, CHECK, KIND_FEATURES, KING_ATTACK, KING_MOBILITY, SIDE_FEATURES};
use crate::eval::ThreatFeatures;
use crate::eval::threat_features::FeatureGroup;

// These games have no king, so his numbers are free.
/// The squares that the enemy can go to with an offer, and without one, on the scale of `bucket`.
const ALL_OFFERS: FeatureGroup<2> = KING_MOBILITY;
/// The same of one kind of enemy piece.
const OFFERS: FeatureGroup<2> = KING_ATTACK;
/// A kind that can be made to capture: on how many squares less one, and on how many of those it alone could.
const FORCED_CAPTURER: FeatureGroup<2> = FeatureGroup::new(CHECK.start(), [6, 3]);

pub fn has_offers(rules: &Ruleset, king: Option<PieceKind>) -> bool {
    rules.config.must_capture && MaterialRole::of(rules) == MaterialRole::Liability && king.is_none()
}

/// Whether such a game gives this threat feature a meaning of its own.
pub fn is_offer_feature(feature: usize) -> bool {
    match feature.checked_sub(SIDE_FEATURES) {
        None => (ALL_OFFERS.start()..ALL_OFFERS.end()).contains(&feature),
        Some(index) => (OFFERS.start()..FORCED_CAPTURER.end()).contains(&(index % KIND_FEATURES)),
    }
}

/// Tells a side what the enemy can offer it.
#[inline(always)]
pub fn add_features<const W: usize>(
    tables: &AttackTables<W>,
    board: &Board<W>,
    us: Color,
    [ours, theirs]: [&AttackMaps<W>; 2],
    features: &mut ThreatFeatures,
) {
    let mut reached = Bitboard::EMPTY;
    for (&RankedKind { kind, .. }, maps) in tables.ranked.iter().zip(&theirs.by_kind) {
        let steps = maps.destinations & !board.occupied();
        reached |= steps;
        let counts = [steps & ours.by_any, steps & !ours.by_any].map(|squares| squares.len());
        features.add_if(!board.pieces(!us, kind).is_empty(), features::of_kind(kind) + OFFERS.index(counts));
    }
    features.add(ALL_OFFERS.index([bucket((ours.by_any & reached).len()), bucket((!ours.by_any & reached).len())]));
    for (&RankedKind { kind, is_pawn, .. }, maps) in tables.ranked.iter().zip(&ours.by_kind) {
        let offers = reached & if is_pawn { maps.attacks_so_far } else { maps.destinations };
        let feature = FORCED_CAPTURER.index([offers.len().saturating_sub(1), (offers & !ours.twice).len()]);
        features.add_if(!offers.is_empty(), features::of_kind(kind) + feature);
    }
}

/// 0, 1, 2 to 3, 4 to 7, and so on.
#[inline(always)]
fn bucket(squares: u32) -> u32 {
    u32::BITS - squares.leading_zeros()
}
