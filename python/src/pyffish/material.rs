//! pyffish's rule of thumb for insufficient material. It goes by classes of piece, where Khanjar looks for a mate.

use khanjar_rules::Setup;
use khanjar_rules::board::{Color, Geometry, Piece, Square, leaps};
use khanjar_rules::games::configured::{PieceClass, Reachability, Role, Ruleset, Wdl};

pub fn is_insufficient(rules: &Ruleset, geometry: &Geometry, setup: &Setup, color: Color) -> bool {
    if wins_without_mate(rules, setup, color) {
        return false;
    }
    let config = &rules.config;
    let class = |piece: Piece| rules.piece(piece.kind()).class;
    let reaches_king = |piece: Piece| {
        let region = |kind, color: Color| &rules.piece(kind).region[color.index()];
        rules.king().is_none_or(|king| region(piece.kind(), color).intersects(region(king, !color)))
    };
    let is_idle = |piece: Piece| {
        let is_atomic_king =
            config.blast && config.extinction.pseudo_royal && rules.has_role(color, piece.kind(), Role::Extinction);
        class(piece) == PieceClass::King || (piece.color() == color && (is_atomic_king || !reaches_king(piece)))
    };
    let active: Vec<(Square, Piece)> = setup.pieces.iter().copied().filter(|&(_, piece)| !is_idle(piece)).collect();
    let own: Vec<_> = active.iter().map(|&(_, piece)| piece).filter(|piece| piece.color() == color).collect();

    let is_major = |piece: Piece| class(piece) == PieceClass::Major && !is_idle(piece);
    let promotes_to_major = rules.with_role(color, Role::PromotionChoice).any(|kind| is_major(Piece::new(color, kind)));
    let is_pawn = |piece: Piece| rules.has_role(color, piece.kind(), Role::PromotesAsPawn);
    if own.iter().any(|&piece| is_major(piece) || (promotes_to_major && is_pawn(piece))) {
        return false;
    }
    let stalemate_decides = config.ending.stalemate != Wdl::Draw || config.ending.tie_break.is_some();
    if own.is_empty() {
        let king = rules.king().map(|king| Piece::new(color, king));
        let king = king.filter(|&king| setup.pieces.iter().any(|&(_, piece)| piece == king) && reaches_king(king));
        return !(stalemate_decides && king.is_some_and(|king| !moves_as_king(rules, geometry, king)));
    }
    // A minor piece mates only with the help of another, of either side. Those bound to one colour are no help.
    let is_bound = |&(square, piece): &(Square, Piece)| {
        class(piece) == PieceClass::ColourBound && geometry.is_light(square) == geometry.is_light(active[0].0)
    };
    !(stalemate_decides || config.counts_checks || config.makpong) && (active.len() == 1 || active.iter().all(is_bound))
}

fn wins_without_mate(rules: &Ruleset, setup: &Setup, color: Color) -> bool {
    let config = &rules.config;
    let carries_flag = |piece: Piece| piece.color() == color && rules.has_role(color, piece.kind(), Role::FlagPiece);
    config.drops.captures_to_hand
        || setup.hands.iter().any(|piece| piece.color() == color)
        || config.extinction.result().is_some()
        || (config.ending.repetitions > 0 && config.ending.repetition != Wdl::Draw)
        || (!config.sides[color.index()].flag_region.is_empty()
            && setup.pieces.iter().any(|&(_, piece)| carries_flag(piece)))
}

fn moves_as_king(rules: &Ruleset, geometry: &Geometry, piece: Piece) -> bool {
    let legs = rules.piece(piece.kind()).routes.iter().map(|route| &route.leg);
    let steps: Vec<_> = Reachability::new(geometry, legs).moves().collect();
    steps.len() == leaps::KING.len() && steps.iter().all(|step| leaps::KING.contains(step))
}
