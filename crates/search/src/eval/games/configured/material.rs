//! The threat features of material, which tell a won ending from a drawn one.

use khanjar_rules::board::{Bitboard, Color, PieceKind};
use khanjar_rules::games::configured::{Board, Configured, pieces_of};

use super::attack_maps::{AttackMaps, AttackTables};
use super::features::{COLOUR_BOUND, MATERIAL};
use super::kinds;
use crate::eval::ThreatFeatures;
use crate::eval::threat_features::by_square_colour;

pub struct MaterialTables<const W: usize> {
    colour_bound: Vec<PieceKind>,
    light_squares: Bitboard<W>,
}

impl<const W: usize> MaterialTables<W> {
    pub fn new(game: &Configured<W>, attack_tables: &AttackTables<W>) -> Self {
        let is_bound = |&kind: &PieceKind| kinds::is_colour_bound(&game.rules, game.geometry(), kind);
        Self {
            colour_bound: attack_tables.ranked.iter().map(|ranked| ranked.kind).filter(is_bound).collect(),
            light_squares: game.geometry().light_squares(),
        }
    }

    #[inline(always)]
    pub fn add_features(
        &self,
        board: &Board<W>,
        us: Color,
        [ours, theirs]: [&AttackMaps<W>; 2],
        features: &mut ThreatFeatures,
    ) {
        features.add(MATERIAL.index([ours.pawns.len(), ours.pieces(board, us).len(), theirs.pieces(board, !us).len()]));
        let (own, other) = (pieces_of(board, us, &self.colour_bound), pieces_of(board, !us, &self.colour_bound));
        features
            .add_if(!(own | other).is_empty(), COLOUR_BOUND.index(by_square_colour(own, other, self.light_squares)));
    }
}
