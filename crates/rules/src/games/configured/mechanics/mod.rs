//! The rules that only some games have, one file each.
//!
//! Each has an `install`, which looks at the ruleset and adds the mechanic to the lists that it needs, or does nothing.

mod baring;
mod bikjang;
mod blast;
mod cambodian_moves;
mod capture_matrix;
mod castling;
mod castling_field;
mod castling_moves;
mod castling_wins;
mod chasing;
mod check_counting;
mod checkmate;
mod connection;
mod counting;
mod dropped_castling;
mod drops;
mod en_passant;
mod en_passant_routes;
mod enclosing;
mod extinction;
mod first_moves;
mod flag;
mod flipping;
mod flying_general;
mod forced_capture;
mod forced_drop;
mod full_board;
mod gates;
mod gating;
mod hands;
mod insufficient_material;
mod makpong;
mod move_rule;
mod multimove_en_passant;
mod multimoves;
mod mutual_immunity;
mod no_checks;
mod opposite_castling;
mod pass;
mod pawn_drop_mate;
mod perpetual_check;
mod petrifying;
mod promotion_marks;
mod pseudo_royal;
mod pseudo_royal_loss;
mod repetition;
mod self_capture;
mod several_kings;
mod shatar_mate;
mod shifts;
mod shuttling;
mod side_capture;
mod sittuyin_promotion;
mod stalemate;
mod two_passes;
mod unloading;
mod unmoved;
mod walling;

pub use blast::Blast;
pub use connection::Connection;
pub use extinction::ExtinctionGroups;
pub use multimoves::forced_pass;

use super::game::{Configured, Mechanics};

/// The order here is the order in each list: that of the moves, and the precedence of the endings.
pub fn assemble<const W: usize>(game: &Configured<W>) -> Mechanics<W> {
    let mut mechanics = Mechanics::default();
    for install in [
        hands::install,
        promotion_marks::install,
        side_capture::install,
        self_capture::install,
        unloading::install,
        first_moves::install,
        castling::install,
        castling_moves::install,
        unmoved::install,
        opposite_castling::install,
        dropped_castling::install,
        gates::install,
        en_passant::install,
        cambodian_moves::install,
        sittuyin_promotion::install,
        drops::install,
        pass::install,
        forced_capture::install,
        forced_drop::install,
        flipping::install,
        gating::install,
        blast::install,
        petrifying::install,
        walling::install,
        pseudo_royal::install,
        no_checks::install,
        several_kings::install,
        flying_general::install,
        makpong::install,
        mutual_immunity::install,
        capture_matrix::install,
        extinction::install,
        pseudo_royal_loss::install,
        flag::install,
        castling_wins::install,
        check_counting::install,
        connection::install,
        bikjang::install,
        two_passes::install,
        full_board::install,
        baring::install,
        insufficient_material::install,
        pawn_drop_mate::install,
        shatar_mate::install,
        checkmate::install,
        stalemate::install,
        move_rule::install,
        shuttling::install,
        counting::install,
        perpetual_check::install,
        chasing::install,
        repetition::install,
        multimoves::install,
        multimove_en_passant::install,
    ] {
        let (entries, dependents) = (mechanics.bearing_on_moves(), mechanics.dependents.len());
        install(game, &mut mechanics);
        mechanics.has_unknown_dependencies |=
            mechanics.bearing_on_moves() > entries && mechanics.dependents.len() == dependents;
    }
    mechanics
}
