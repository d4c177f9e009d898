//! The parts that kinds of piece play in a game, as far as the evaluation cares.

use khanjar_rules::Description;
use khanjar_rules::board::{Color, Geometry, Piece, PieceKind};
use khanjar_rules::games::configured::{Reachability, Ruleset};

use crate::eval::Weights;

/// A side with more of a kind can spare some, though it must not lose them all.
const MAX_KINGS: usize = 3;
const MIN_PAWNS: usize = 4;
const MAX_PAWN_VALUE: i32 = 200;

/// The most pieces of a kind that either side starts with.
pub fn starting_count(rules: &Ruleset, kind: PieceKind) -> usize {
    let [white, black] = Color::BOTH.map(|color| rules.starting_count(Piece::new(color, kind)));
    white.max(black)
}

/// The king, or else the scarcest and then weakest kind whose loss ends the game.
pub fn king(game: &Description, rules: &Ruleset, weights: &Weights) -> Option<PieceKind> {
    let is_vital = |&kind: &PieceKind| game.piece(kind).royal && (1..=MAX_KINGS).contains(&starting_count(rules, kind));
    let vital = game.kinds().filter(is_vital);
    rules.king().or_else(|| vital.min_by_key(|&kind| (starting_count(rules, kind), weights.value(kind))))
}

/// Whether a kind is so weak and so numerous that only its structure matters, and not each piece's activity.
pub fn is_pawn_like(rules: &Ruleset, weights: &Weights, kind: PieceKind) -> bool {
    let is_numerous = starting_count(rules, kind) >= MIN_PAWNS;
    Some(kind) == rules.pawn() || (weights.value(kind) <= MAX_PAWN_VALUE && (is_numerous || rules.is_pawn(kind)))
}

pub fn is_colour_bound(rules: &Ruleset, geometry: &Geometry, kind: PieceKind) -> bool {
    Reachability::new(geometry, rules.piece(kind).routes.iter().map(|route| &route.leg)).is_colour_bound()
}
