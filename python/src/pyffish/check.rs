//! The checks that pyffish marks in a move: those on a true king, and not on a pseudo-royal piece.

use khanjar_rules::games::configured::{Configured, Occupancy};
use khanjar_rules::{AnyRules, Position};

pub fn is_king_checked(position: &Position) -> bool {
    let has_pseudo_royals = position.variant().ruleset().is_some_and(|rules| rules.config.extinction.pseudo_royal);
    position.in_check()
        && match position.variant().rules() {
            AnyRules::Configured1(game) if has_pseudo_royals => is_king_attacked(game, position),
            AnyRules::Configured2(game) if has_pseudo_royals => is_king_attacked(game, position),
            // pyffish has no larger board.
            _ => true,
        }
}

fn is_king_attacked<const W: usize>(game: &Configured<W>, position: &Position) -> bool {
    let (board, us) = (&position.state_in(game).board, position.side());
    let attacks =
        |from, king| game.attacks(board, game.tables_on(board, !us, from), from, king, Occupancy::of(board, !us));
    let mut kings = game.king.into_iter().flat_map(|king| board.pieces(us, king));
    kings.any(|king| board.of_color(!us).any(|from| attacks(from, king)))
}
