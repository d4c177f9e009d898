//! The parameters that a tuner can set. Margins are in centipawns.

use khanjar_rules::{Variant, with_rules};

use crate::eval::{EvalData, Heuristics, Searchable};

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $step:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tunables {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Tunables {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Tunables {
            /// The name of each, and a change that should be worth a few Elo.
            pub const STEPS: &[(&str, i32)] = &[$((stringify!($name), $step),)*];

            /// In the order of [`STEPS`](Self::STEPS).
            pub fn values_mut(&mut self) -> impl Iterator<Item = &mut i32> {
                [$(&mut self.$name,)*].into_iter()
            }
        }
    };
}

tunables! {
    /// On either side of the last score. It doubles with each miss.
    aspiration_window = 22, 6;
    /// Delta pruning: a capture in quiescence must come this near to `alpha`.
    delta_margin = 120, 50;

    /// Reverse futility pruning: for each ply, and what a side that is improving needs less.
    rfp_margin = 52, 16;
    rfp_improving = 45, 20;
    razor_margin = 300, 90;
    /// The lead that a null move needs at the horizon.
    null_move_margin = 130, 50;
    /// Futility pruning of all quiet moves, of one whose depth would be reduced, and for each ply.
    futility_base = 75, 35;
    lmr_futility_base = 140, 50;
    futility_per_ply = 90, 25;
    /// The history that is worth a centipawn of that margin.
    futility_history_divisor = 120, 40;
    /// For each ply, of a noisy move that loses its exchange.
    bad_noisy_futility_margin = 110, 40;
    /// Late move pruning skips the quiet moves after (4 + depth²) times this many 16ths.
    lmp_scale = 9, 3;
    lmp_improving_scale = 17, 5;
    /// A quiet move whose history is below minus this, times the depth, is skipped.
    history_pruning_margin = 3_200, 1_000;
    see_quiet_margin = 19, 10;
    see_noisy_margin = 90, 30;
    /// A move that gives check may be the start of a mate.
    see_check_margin = 260, 60;

    /// Late move reductions: what is added to the product of the logarithms of depth and move number, and what
    /// divides the sum.
    lmr_base = 1_200, 400;
    lmr_divisor = 1_250, 250;
    /// The history that is worth one ply less of reduction.
    lmr_history_divisor = 10_000, 2_500;
    /// A singular move that is better by this much more earns two plies.
    double_extension_margin = 38, 12;

    /// What a cutoff adds to its move's history for each ply, and takes from that of the moves tried before it.
    history_bonus = 560, 110;
    /// What each centipawn adds that a quiet move gains in the static evaluation.
    eval_gain_bonus = 5, 2;
    /// Added to the history of a quiet move that forces the reply.
    forcing_order_bonus = 12_000, 4_000;
}

impl Tunables {
    pub fn of(variant: &Variant) -> Self {
        with_rules!(variant, |game| Self::of_game(&**game))
    }

    /// Where captures are forced, long forcing lines decide, and the evaluation stays near 0 until they do.
    pub(super) fn of_game<G: Searchable>(game: &G) -> Self {
        if !EvalData::heuristics(game).forces_captures(game) {
            return Self::default();
        }
        Self {
            aspiration_window: 15,
            delta_margin: 70,
            rfp_margin: 29,
            rfp_improving: 12,
            razor_margin: 500,
            futility_base: 25,
            lmr_futility_base: 55,
            futility_per_ply: 58,
            futility_history_divisor: 400,
            history_pruning_margin: 1_500,
            lmr_base: 950,
            lmr_divisor: 1_400,
            eval_gain_bonus: 1,
            forcing_order_bonus: 8_000,
            ..Self::default()
        }
    }
}
