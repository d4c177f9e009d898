//! The weights of a configured game's evaluation, estimated from its rules.

use khanjar_rules::board::{Color, Geometry, PieceKind};
use khanjar_rules::games::configured::{PieceClass, PieceRules, Reachability, Role, Route, Ruleset, Wdl};

use crate::eval::{Term, Weights};

pub const TEMPO: Term = Term::game_specific(0);
/// Counts the square of a piece's nearness to its promotion.
pub const NEAR_PROMOTION: Term = Term::game_specific(1);
/// Counts the square of the nearness of the foremost flag piece.
pub const NEAREST_FLAG_PIECE: Term = Term::game_specific(2);
/// Counts the nearness of every flag piece.
pub const NEAR_FLAG: Term = Term::game_specific(3);
/// Counts 12 when one more check wins, 6 when two do, and so on.
pub const NEAR_LAST_CHECK: Term = Term::game_specific(4);
/// The same for the losses that would make a kind extinct.
pub const NEAR_EXTINCTION: Term = Term::game_specific(5);
/// A piece, in a game that is won by losing them.
pub const LIABILITY: Term = Term::game_specific(6);
/// An own piece beside a royal one.
pub const KING_SHELTER: Term = Term::game_specific(7);
/// Against a bare king: how far it is driven from the centre, and how near the other king has come.
pub const MOP_UP: Term = Term::game_specific(8);
/// A piece in hand, beyond its value on the board.
pub const IN_HAND: Term = Term::game_specific(9);
/// For each piece in hand, up to a few, the squares beside the enemy king that are open to a drop.
pub const DROP_THREAT: Term = Term::game_specific(10);
/// Counts the square of the length of each row that can still be completed.
pub const OPEN_ROW: Term = Term::game_specific(11);
/// Two pieces next to each other, where other shapes than rows decide.
pub const CONNECTED_PAIR: Term = Term::game_specific(12);
/// A piece that can be blown up together with its own king.
pub const EXPOSED_TO_BLAST: Term = Term::game_specific(13);

/// What a side's pieces are to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MaterialRole {
    Asset,
    /// The game is won by losing them.
    Liability,
    /// Every move captures or drops, so the numbers say only whose turn it is.
    Irrelevant,
}

impl MaterialRole {
    pub fn of(rules: &Ruleset) -> Self {
        let config = &rules.config;
        let wins_by_dying_out = config.extinction.result() == Some(Wdl::Win);
        let is_giveaway = (wins_by_dying_out && config.extinction.all_pieces)
            || (config.must_capture && (wins_by_dying_out || config.ending.stalemate == Wdl::Win));
        let only_captures = |route: &Route| route.leg.is_last() && !route.leg.ends.on_empty;
        let is_only_placed = |piece: &PieceRules| piece.routes.iter().all(only_captures);
        if config.flips.is_none() && rules.pieces.iter().all(is_only_placed) {
            Self::Irrelevant
        } else if is_giveaway {
            Self::Liability
        } else {
            Self::Asset
        }
    }
}

/// `given` holds the (mg, eg) values in centipawns that are known for each kind.
pub fn estimate_weights(rules: &Ruleset, geometry: &Geometry, given: &[[Option<i32>; 2]]) -> Weights {
    let mut weights = Weights::default();
    // The centre is further from the edge on a larger board, but no better.
    let per_step = |weight: i32| weight * 16 / (geometry.files() + geometry.ranks()).max(16) as i32;
    let extinction = &rules.config.extinction;
    for ((kind, piece), given) in rules.kinds().zip(given) {
        let is_pawn = rules.is_pawn(kind);
        let value = if piece.class == PieceClass::King {
            0
        } else {
            estimate_value(rules, geometry, kind) + 20 * i32::from(is_pawn)
        };
        // With drops a weak piece is worth more, as it can land where it is needed.
        let value = if rules.config.drops.captures_to_hand && value > 0 { 60 + value * 3 / 5 } else { value };
        let usual = [value, if is_pawn { value * 5 / 4 } else { value }];
        let [mg, eg] = [0, 1].map(|phase| given[phase].or(given[1 - phase]).unwrap_or(usual[phase]));
        let is_royal = piece.class == PieceClass::King
            || (rules.has_role(Color::White, kind, Role::Extinction) && extinction.pseudo_royal);
        let (centre, mobility, pressure) = match (is_royal, is_pawn) {
            (true, _) => ((per_step(-10), per_step(10)), (0, 0), (0, 0)),
            (_, true) => ((per_step(5), 0), (2, 2), (3, 0)),
            _ if value < 400 => ((per_step(6), per_step(5)), (4, 4), (7, 2)),
            _ => ((per_step(2), per_step(4)), (2, 3), (8, 3)),
        };
        weights.set_piece(kind, [(mg, eg), centre, (0, 0), mobility, pressure, (0, 0)]);
    }
    let near_extinction = match extinction.result() {
        Some(Wdl::Win) => 25,
        Some(Wdl::Loss) => -15,
        Some(Wdl::Draw) | None => 0,
    };
    let is_race = !rules.config.allows_checks || rules.king().is_none();
    let connecting =
        if rules.config.connect.result == Wdl::Loss { -1 } else { i32::from(rules.config.connect.result == Wdl::Win) };
    weights.set_terms(&[
        (TEMPO, 12, 10),
        (NEAR_PROMOTION, 1, 3),
        (NEAREST_FLAG_PIECE, if is_race { 8 } else { 3 }, 8),
        (NEAR_FLAG, if is_race { 10 } else { 0 }, 6),
        (NEAR_LAST_CHECK, 45, 35),
        (NEAR_EXTINCTION, near_extinction, near_extinction),
        (LIABILITY, -50, -50),
        (KING_SHELTER, 10, 0),
        (MOP_UP, 10, 12),
        (IN_HAND, 15, 15),
        (DROP_THREAT, 8, 8),
        (OPEN_ROW, 4 * connecting, 4 * connecting),
        (CONNECTED_PAIR, 10 * connecting, 10 * connecting),
        (EXPOSED_TO_BLAST, -60, -40),
    ]);
    weights
}

/// Centipawns, from how many squares a piece reaches on a board that is a quarter full.
///
/// The curve is fitted to the knight, bishop, rook and queen of chess.
fn estimate_value(rules: &Ruleset, geometry: &Geometry, kind: PieceKind) -> i32 {
    let routes = rules.piece(kind).routes.iter().filter(|route| !route.is_initial());
    let reachability = Reachability::new(geometry, routes.map(|route| &route.leg));
    let fits = |distance: i32, size: usize| 1.0 - distance.abs() as f32 / size as f32;
    let squares: f32 = reachability
        .chances()
        .map(|(step, chances_of)| {
            let usefulness = (chances_of.moves + 2.0 * chances_of.captures) / 3.0;
            usefulness * fits(step.files, geometry.files()) * fits(step.ranks, geometry.ranks())
        })
        .sum();
    let value = squares * (50.0 + 0.9 * squares.min(20.0)) * if reachability.is_colour_bound() { 0.88 } else { 1.0 };
    (value as i32).clamp(10, 4_000)
}
