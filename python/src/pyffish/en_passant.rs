//! The en passant field. pyffish fills it whether or not the capture is legal.

use khanjar_rules::board::{Bitboard, MAX_WORDS, Piece, Square, Step};
use khanjar_rules::games::configured::{Origins, Reachability, Role, Ruleset};
use khanjar_rules::{Move, MoveKind, Position};

use super::history::History;

/// Those squares that were passed over, or that the FEN names, on which a capture is conceivable.
pub fn squares(history: &History, rules: &Ruleset) -> Bitboard<MAX_WORDS> {
    let (position, written) = (history.position(), &history.written);
    let (geometry, side) = (&position.description().geometry, position.side());
    let only_pawns_capture = rules.with_role(side, Role::TakesEnPassant).all(|kind| Some(kind) == rules.pawn());
    let holds_pawn = |square: Square, step: Step, color| {
        let piece = geometry.offset(square, step).and_then(|square| position.piece_at(square));
        piece.is_some() && piece == rules.pawn().map(|pawn| Piece::new(color, pawn))
    };
    let is_attacked = |&square: &Square| {
        !only_pawns_capture || [-1, 1].into_iter().any(|files| holds_pawn(square, Step::new(files, -side.sign()), side))
    };
    let candidates: Bitboard<MAX_WORDS> = match history.last_move() {
        None => {
            let has_victim = |&square: &Square| {
                let is_passed = |ranks| holds_pawn(square, Step::new(0, -side.sign() * ranks), !side);
                !only_pawns_capture || (position.piece_at(square).is_none() && (is_passed(1) || is_passed(2)))
            };
            written
                .en_passant
                .iter()
                .chain(&written.more_en_passant)
                .copied()
                .filter(is_attacked)
                .filter(has_victim)
                .collect()
        }
        Some((_, mv)) if !is_initial_move(position, rules, mv) => Bitboard::EMPTY,
        Some((_, mv)) if Some(mv.piece()) == rules.pawn() => path(position, mv)
            .filter(|&square| square != mv.to() && Some(square) != mv.wall())
            .filter(is_attacked)
            .collect(),
        // The square of any other piece tells which is to be captured.
        Some((_, mv)) => path(position, mv).collect(),
    };
    if candidates.is_empty() {
        candidates
    } else {
        candidates & rules.config.sides[side.index()].en_passant_region.on(geometry)
    }
}

/// Whether only a piece that has not yet moved can make the move that led to `after`.
fn is_initial_move(after: &Position, rules: &Ruleset, mv: Move) -> bool {
    let (geometry, routes) = (&after.description().geometry, &rules.piece(mv.piece()).routes);
    let is_initial = |origins| matches!(origins, Origins::DoubleStepRegion | Origins::TripleStepRegion);
    if ![MoveKind::NORMAL, MoveKind::DOUBLE_STEP].contains(&mv.kind())
        || mv.promotion().is_some()
        || !routes.iter().any(|route| is_initial(route.origins))
    {
        return false;
    }
    let step = geometry.step_between(mv.from(), mv.to()).times((!after.side()).sign());
    let has_step = |initial| {
        let legs = routes.iter().filter(|route| is_initial(route.origins) == initial).map(|route| &route.leg);
        Reachability::new(geometry, legs).moves().any(|known| known == step)
    };
    has_step(true) && !has_step(false)
}

/// The squares of a move after its origin; for a leap off the lines, only its destination.
fn path(position: &Position, mv: Move) -> impl Iterator<Item = Square> {
    let geometry = &position.description().geometry;
    let (whole, length) = (geometry.step_between(mv.from(), mv.to()), geometry.distance(mv.from(), mv.to()));
    let unit = Step::new(whole.files.signum(), whole.ranks.signum());
    let (step, steps) = if unit.times(length) == whole { (unit, length) } else { (whole, 1) };
    geometry.ray(mv.from(), step).take(steps as usize)
}
