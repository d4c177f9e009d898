//! The count of makruk and its kin, when a player and not the rules has started it.

use khanjar_rules::Setup;
use khanjar_rules::board::Color;
use khanjar_rules::games::configured::{Counting, Ruleset};

/// The half-moves of the board's honour in Cambodian chess.
const CAMBODIAN_LIMIT: u16 = 126;

/// The half-moves played before a position.
pub fn plies_played(setup: &Setup) -> i64 {
    2 * (i64::from(setup.move_number) - 1) + i64::from(setup.side == Color::Black)
}

/// Rewrites a running count for one that began on the half-move `started`: 0 is the rules' own, and less is none.
pub fn restart(rules: &Ruleset, setup: &mut Setup, started: i32) {
    let Some(limit) = setup.count_limit else { return };
    let by_rules = i64::from(setup.clock);
    let by_player = match started {
        0 => by_rules,
        ..0 => 0,
        _ => (plies_played(setup) + 1 - i64::from(started)).max(0),
    };
    let is_bare = |color| setup.pieces.iter().filter(|(_, piece)| piece.color() == color).count() <= 1;
    let has_pawns = setup.pieces.iter().any(|(_, piece)| Some(piece.kind()) == rules.pawn());
    // A Cambodian player may keep the board's honour, if that ends sooner than the pieces'.
    if rules.config.ending.counting == Some(Counting::Cambodian)
        && i64::from(CAMBODIAN_LIMIT) - by_player < i64::from(limit) - by_rules
    {
        setup.count_limit = Some(CAMBODIAN_LIMIT);
    } else if !has_pawns && Color::BOTH.into_iter().any(is_bare) {
        return;
    }
    setup.clock = by_player.try_into().unwrap_or(u32::MAX);
}
