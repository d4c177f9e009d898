//! What a game and its pieces are like, as numbers of about 0 to 1.
//!
//! The file of a general network depends on their order. They use only arithmetic that gives the same bits everywhere.

use khanjar_rules::Description;
use khanjar_rules::board::{Color, MAX_WORDS, PieceKind};
use khanjar_rules::games::configured::{Hop, Reachability, Role, Ruleset, Wdl};

use crate::eval::games::configured::{MaterialRole, kinds};
use crate::eval::{EvalData, Weights};

pub const GAME_ATTRIBUTES: usize = 22;
/// The first of a game's attributes are the mechanics under which a piece is worth something else.
const MECHANICS: usize = 5;
const VALUE_KNOTS: [f32; 7] = [60.0, 130.0, 250.0, 400.0, 650.0, 1_100.0, 2_000.0];
/// The first of a piece's own attributes are those that are crossed with the mechanics.
const CROSSED: usize = 3;
const OWN: usize = CROSSED + 12 + VALUE_KNOTS.len();
/// A piece has those of its game too.
pub const PIECE_ATTRIBUTES: usize = GAME_ATTRIBUTES + OWN + MECHANICS * CROSSED;

/// The centipawns of the army of chess.
const USUAL_ARMY: f32 = 3_900.0;

pub struct Attributes {
    pub king: Option<PieceKind>,
    pub game: [f32; GAME_ATTRIBUTES],
    /// Indexed by kind.
    pub pieces: Vec<Vec<f32>>,
}

impl Attributes {
    /// The one that is 1 for every game and piece.
    pub const CONSTANT: usize = MECHANICS;

    pub fn new(description: &Description, rules: &Ruleset) -> Self {
        let weights = &EvalData::of(description).weights;
        let king = kinds::king(description, rules, weights);
        let game = of_game(description, rules, weights, king);
        // Where material is no asset, a piece has nothing in common with its like in other games.
        let shares = f32::from(MaterialRole::of(rules) == MaterialRole::Asset);
        let of_kind = |kind| {
            let own = of_piece(description, rules, weights, kind, Some(kind) == king);
            let crossed =
                game[..MECHANICS].iter().flat_map(|mechanic| own[..CROSSED].iter().map(move |own| mechanic * own));
            game.into_iter().chain(own.iter().map(|own| shares * own)).chain(crossed).collect()
        };
        Self { king, game, pieces: description.kinds().map(of_kind).collect() }
    }
}

fn of_game(game: &Description, rules: &Ruleset, weights: &Weights, king: Option<PieceKind>) -> [f32; GAME_ATTRIBUTES] {
    let (config, material) = (&rules.config, MaterialRole::of(rules));
    let dies_out = config.extinction.result() == Some(Wdl::Loss);
    let army: i32 = rules.start.pieces.iter().map(|(_, piece)| weights.value(piece.kind())).sum();
    let best_promotion = rules.with_role(Color::White, Role::PromotionChoice).map(|kind| weights.value(kind)).max();
    let connecting = f32::from(config.connect.result == Wdl::Win) - f32::from(config.connect.result == Wdl::Loss);
    [
        config.drops.captures_to_hand.into(),
        config.blast.into(),
        (material == MaterialRole::Liability).into(),
        config.counts_checks.into(),
        (config.has_flag() && (!config.allows_checks || king.is_none())).into(),
        1.0,
        (config.has_hands() && !config.drops.captures_to_hand).into(),
        config.must_capture.into(),
        config.has_flag().into(),
        king.is_none().into(),
        f32::from(config.connect.is_active()) * connecting,
        config.flips.is_some().into(),
        (config.walls.rule.is_some() && king.is_none()).into(),
        (dies_out && config.extinction.all_pieces).into(),
        (dies_out && !config.extinction.all_pieces).into(),
        (config.ending.stalemate == Wdl::Loss).into(),
        (config.ending.checkmate == Wdl::Win).into(),
        (material == MaterialRole::Irrelevant).into(),
        king.map_or(0.0, |king| confinement(game, rules, king)),
        best_promotion.map_or(0.0, |value| (1.0 - value as f32 / 900.0).clamp(-0.5, 1.0)),
        (game.geometry.squares().count() as f32 / 64.0).sqrt().min(1.5) * 2.0 - 2.0,
        (army.max(0) as f32 / (2.0 * USUAL_ARMY)).sqrt().min(1.75) - 1.0,
    ]
}

fn of_piece(game: &Description, rules: &Ruleset, weights: &Weights, kind: PieceKind, is_king: bool) -> Vec<f32> {
    let routes = || rules.piece(kind).routes.iter().filter(|route| !route.is_initial());
    let chances: Vec<_> = Reachability::new(&game.geometry, routes().map(|route| &route.leg)).chances().collect();
    let total = |weight: &dyn Fn(i32, i32) -> bool| -> f32 {
        let counted = chances.iter().filter(|(step, _)| weight(step.files, step.ranks));
        counted.map(|(_, chances)| chances.moves + chances.captures).sum()
    };
    let share = |weight: &dyn Fn(i32, i32) -> bool| total(weight) / total(&|_, _| true).max(1.0);
    let divergence: f32 = chances.iter().map(|(_, chances)| (chances.moves - chances.captures).abs()).sum();
    let sure_captures = chances.iter().filter(|(_, chances)| chances.captures >= 1.0).count();
    let value = if is_king { 0.0 } else { weights.value(kind).clamp(0, 3_000) as f32 };
    let promoted = rules.piece(kind).promotes_to.map_or(value, |promoted| weights.value(promoted) as f32);
    let is_vital = !is_king && rules.has_role(Color::White, kind, Role::Extinction);
    let mut attributes = vec![
        value / 400.0,
        (!is_king && kinds::is_pawn_like(rules, weights, kind)).into(),
        is_king.into(),
        rules.is_pawn(kind).into(),
        f32::from(is_vital) / kinds::starting_count(rules, kind).max(1) as f32,
        (rules.config.has_flag() && rules.has_role(Color::White, kind, Role::FlagPiece)).into(),
        ((promoted - value) / 300.0).clamp(-1.0, 1.5),
        confinement(game, rules, kind),
        share(&|_, ranks| ranks > 0) - share(&|_, ranks| ranks < 0),
        (share(&|files, ranks| (files + ranks) % 2 != 0) == 0.0).into(),
        share(&|files, ranks| files.abs().max(ranks.abs()) > 2),
        share(&|files, ranks| files.abs().max(ranks.abs()) == 1),
        divergence / total(&|_, _| true).max(1.0),
        routes().any(|route| route.leg.hop != Hop::Never).into(),
        (sure_captures.min(24) as f32 / 8.0) * f32::from(!is_king),
    ];
    attributes.extend(interpolation(&VALUE_KNOTS, value).map(|weight| weight * f32::from(!is_king)));
    assert_eq!(attributes.len(), OWN);
    attributes
}

/// The share of the board on which a kind may not stand.
fn confinement(game: &Description, rules: &Ruleset, kind: PieceKind) -> f32 {
    let allowed = rules.piece(kind).region[0].on::<MAX_WORDS>(&game.geometry).len();
    1.0 - allowed as f32 / game.geometry.squares().count() as f32
}

/// The weight of each knot in the linear interpolation at `at`. Beyond the ends the last knot has it all.
pub fn interpolation<const N: usize>(knots: &[f32; N], at: f32) -> [f32; N] {
    let upper = knots.iter().position(|&knot| knot > at).unwrap_or(N - 1).max(1);
    let share = ((at - knots[upper - 1]) / (knots[upper] - knots[upper - 1])).clamp(0.0, 1.0);
    let mut weights = [0.0; N];
    (weights[upper - 1], weights[upper]) = (1.0 - share, share);
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_knots_share_the_weight_and_the_ends_keep_it() {
        let at = |at| interpolation(&[0.0, 4.0, 6.0], at);
        assert_eq!(
            [at(1.0), at(4.0), at(-3.0), at(9.0)],
            [[0.75, 0.25, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]
        );
    }
}
