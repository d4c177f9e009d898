//! The weights of a configured game's evaluation, estimated from its rules.

use super::survey::Survey;
use super::{Nature, Role, Route, Ruleset, Verdict};
use crate::board::{Color, Geometry, PieceKind};
use crate::games::{Term, Weights};

pub const TO_MOVE: Term = Term::own(0);
/// Counts the square of a piece's nearness to its promotion.
pub const NEAR_PROMOTION: Term = Term::own(1);
/// Counts the square of the nearness of the foremost flag bearer.
pub const NEAREST_BEARER: Term = Term::own(2);
/// Counts the nearness of every flag bearer.
pub const NEAR_FLAG: Term = Term::own(3);
/// Counts 12 when one more check wins, 6 when two do, and so on.
pub const NEAR_LAST_CHECK: Term = Term::own(4);
/// The same for the losses that would make a kind extinct.
pub const NEAR_EXTINCTION: Term = Term::own(5);
/// A piece, in a game that is won by losing them.
pub const BURDEN: Term = Term::own(6);
/// An own piece beside a royal one.
pub const SHELTER: Term = Term::own(7);
/// Against a bare king: how far it is driven from the centre, and how near the other king has come.
pub const CORNERING: Term = Term::own(8);

/// What a side's pieces are to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Material {
    Wealth,
    /// The game is won by losing them.
    Burden,
    /// Every move captures, so the numbers say only whose turn it is.
    Moot,
}

impl Material {
    pub fn of(rules: &Ruleset) -> Self {
        let laws = &rules.laws;
        let wins_by_dying_out = laws.extinction.on_dying_out() == Some(Verdict::Win);
        let is_giveaway = (wins_by_dying_out && laws.extinction.whole_army)
            || (laws.must_capture && (wins_by_dying_out || laws.ending.stalemate == Verdict::Win));
        let only_captures = |route: &Route| route.leg.is_last() && !route.leg.ends.on_empty;
        if rules.pieces.iter().all(|piece| piece.routes.iter().all(only_captures)) {
            Self::Moot
        } else if is_giveaway {
            Self::Burden
        } else {
            Self::Wealth
        }
    }
}

/// `given` holds the (opening, ending) values in centipawns that are known for each kind.
pub fn estimate_weights(rules: &Ruleset, geometry: &Geometry, given: &[[Option<i32>; 2]]) -> Weights {
    let mut weights = Weights::default();
    // The centre is further from the edge on a larger board, but no better.
    let per_step = |weight: i32| weight * 16 / (geometry.files() + geometry.ranks()).max(16) as i32;
    let extinction = &rules.laws.extinction;
    for ((kind, piece), given) in rules.kinds().zip(given) {
        let is_pawn = rules.is_pawn(kind);
        let value = if piece.nature == Nature::King {
            0
        } else {
            estimate_value(rules, geometry, kind) + 20 * i32::from(is_pawn)
        };
        let usual = [value, if is_pawn { value * 5 / 4 } else { value }];
        let [opening, ending] = [0, 1].map(|phase| given[phase].or(given[1 - phase]).unwrap_or(usual[phase]));
        let is_hunted = piece.nature == Nature::King
            || (rules.plays(Color::White, kind, Role::Endangered) && extinction.pseudo_royal);
        let (centre, mobility, pressure) = match (is_hunted, is_pawn) {
            (true, _) => ((per_step(-10), per_step(10)), (0, 0), (0, 0)),
            (_, true) => ((per_step(5), 0), (2, 2), (3, 0)),
            _ if value < 400 => ((per_step(6), per_step(5)), (4, 4), (7, 2)),
            _ => ((per_step(2), per_step(4)), (2, 3), (8, 3)),
        };
        weights.set_piece(kind, [(opening, ending), centre, (0, 0), mobility, pressure, (0, 0)]);
    }
    let near_extinction = match extinction.on_dying_out() {
        Some(Verdict::Win) => 25,
        Some(Verdict::Loss) => -15,
        Some(Verdict::Draw) | None => 0,
    };
    let is_race = !rules.laws.allows_checks || rules.king().is_none();
    weights.set_terms(&[
        (TO_MOVE, 12, 10),
        (NEAR_PROMOTION, 1, 3),
        (NEAREST_BEARER, if is_race { 8 } else { 3 }, 8),
        (NEAR_FLAG, if is_race { 10 } else { 0 }, 6),
        (NEAR_LAST_CHECK, 45, 35),
        (NEAR_EXTINCTION, near_extinction, near_extinction),
        (BURDEN, -50, -50),
        (SHELTER, 10, 0),
        (CORNERING, 10, 12),
    ]);
    weights
}

/// Centipawns, from how many squares a piece reaches on a board that is a quarter full.
///
/// The curve is fitted to the knight, bishop, rook and queen of chess.
fn estimate_value(rules: &Ruleset, geometry: &Geometry, kind: PieceKind) -> i32 {
    let routes = rules.piece(kind).routes.iter().filter(|route| !route.is_initial());
    let survey = Survey::new(geometry, routes.map(|route| &route.leg));
    let fits = |distance: i32, size: usize| 1.0 - distance.abs() as f32 / size as f32;
    let squares: f32 = survey
        .prospects()
        .map(|(step, prospect)| {
            let use_of_it = (prospect.moves + 2.0 * prospect.captures) / 3.0;
            use_of_it * fits(step.files, geometry.files()) * fits(step.ranks, geometry.ranks())
        })
        .sum();
    let is_colour_bound = survey.prospects().all(|(step, _)| (step.files + step.ranks) % 2 == 0);
    let value = squares * (50.0 + 0.9 * squares.min(20.0)) * if is_colour_bound { 0.88 } else { 1.0 };
    (value as i32).clamp(10, 4_000)
}
