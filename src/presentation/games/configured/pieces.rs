//! What a diagram on an open board does not show of a configured piece.

use khanjar_rules::Description;
use khanjar_rules::board::{Color, PieceKind, Step};
use khanjar_rules::games::configured::{Blockers, Hop, Leg, Origins, Region, Role, Ruleset, Species};

use super::words::{names, squares};

/// Words that follow the name of White's piece.
pub fn explain(game: &Description, rules: &Ruleset, kind: PieceKind) -> Option<String> {
    let (piece, white) = (rules.piece(kind), &rules.config.sides[0]);
    let usual = || piece.routes.iter().filter(|route| !route.is_initial()).map(|route| &route.leg);
    let hops = |hop, captures| {
        usual().any(|leg| leg.hop == hop && if captures { leg.ends.by_capture } else { leg.ends.on_empty })
    };
    let starts_from = |origins| piece.routes.iter().any(|route| route.origins == origins);
    let promotions = names(game, rules.promotions(Color::White, kind));
    let clauses: [(bool, &str); _] = [
        (piece.routes.is_empty(), "never moves"),
        (piece.region[0] != Region::EVERYWHERE, &format!("keeps to {}", squares(game, &piece.region[0]))),
        (usual().any(shoots), "captures without leaving its square"),
        (usual().any(|leg| leg.captures_on_the_way() && !shoots(leg)), "can capture a piece on its way"),
        (hops(Hop::Cannon, true) && !hops(Hop::Cannon, false), "captures by jumping one piece"),
        (hops(Hop::Cannon, false), "moves by jumping one piece"),
        (piece.species == Some(Species::JanggiCannon), "neither jumps nor takes its own kind"),
        (starts_from(Origins::PalaceDiagonals), "also follows the diagonals of a palace"),
        (hops(Hop::Grasshopper, true) || hops(Hop::Grasshopper, false), "jumps a piece and lands just behind it"),
        (usual().any(|leg| leg.blockers == Blockers::AllEmpty), "is blocked by a piece in the way of its leap"),
        (
            starts_from(Origins::AcrossTheRiver) && rules.config.river_rank > 0,
            &format!("steps sideways from rank {}", rules.config.river_rank + 1),
        ),
        (
            starts_from(Origins::DoubleStepRegion) && rules.config.double_step && !white.double_step_region.is_empty(),
            &format!("has a further move from {}", squares(game, &white.double_step_region)),
        ),
        (rules.has_en_passant() && rules.has_role(Color::White, kind, Role::TakesEnPassant), "captures en passant"),
        (!promotions.is_empty(), &format!("promotes on {} ({promotions})", squares(game, &white.promotion_region))),
    ];
    let said: Vec<_> = clauses.iter().filter(|(applies, _)| *applies).map(|&(_, clause)| clause).collect();
    (!said.is_empty()).then(|| said.join("; "))
}

/// Whether a leg captures and goes straight back.
fn shoots(leg: &Leg) -> bool {
    leg.ends.by_capture && matches!(&leg.next[..], [back] if back.step + leg.step == Step::new(0, 0))
}
