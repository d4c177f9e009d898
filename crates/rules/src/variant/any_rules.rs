//! The list of all the implementations of [`Rules`](crate::Rules).

use std::sync::Arc;

use crate::games::configured::Configured;
use crate::games::{chess, janus, jchess, jetan, maetakai, sissa_style};

/// Any implementation of [`Rules`](crate::Rules), with its tables built.
pub enum AnyRules {
    Janus(Arc<janus::Janus>),
    JChess(Arc<jchess::JChess>),
    SissaStyle(Arc<sissa_style::SissaStyle>),
    Jetan(Arc<jetan::Jetan>),
    Maetakai(Arc<maetakai::Maetakai>),
    Chess(Arc<chess::Chess>),
    Configured1(Arc<Configured<1>>),
    Configured2(Arc<Configured<2>>),
    Configured4(Arc<Configured<4>>),
    Configured11(Arc<Configured<11>>),
}

/// Evaluates `$work` with `$game` bound to the rules of a position and `$state` to its state, under their own types.
/// The work is compiled once for each game. This is the one dynamic dispatch of a command.
///
/// Given a variant in place of a position, it binds `$game` alone, to an `Arc` of the rules.
#[macro_export]
macro_rules! with_rules {
    ($position:expr, |$game:ident, $state:ident| $work:expr) => {{
        let position = $position;
        $crate::with_rules!(position.variant(), |rules| {
            let ($game, $state) = (&**rules, position.state_in(&**rules));
            $work
        })
    }};
    ($variant:expr, |$game:ident| $work:expr) => {
        match $variant.rules() {
            $crate::AnyRules::Janus($game) => $work,
            $crate::AnyRules::JChess($game) => $work,
            $crate::AnyRules::SissaStyle($game) => $work,
            $crate::AnyRules::Jetan($game) => $work,
            $crate::AnyRules::Maetakai($game) => $work,
            $crate::AnyRules::Chess($game) => $work,
            $crate::AnyRules::Configured1($game) => $work,
            $crate::AnyRules::Configured2($game) => $work,
            $crate::AnyRules::Configured4($game) => $work,
            $crate::AnyRules::Configured11($game) => $work,
        }
    };
}
