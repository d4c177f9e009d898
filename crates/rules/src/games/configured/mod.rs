//! A game whose rules are data: any board, any pieces, and the rules of `variants.ini`.
//!
//! A [`Ruleset`] is resolved once, into `tables` for its pieces and into short lists of `mechanics`. The core moves
//! pieces and keeps one king safe, and is inlined into perft and search. Every other rule is a mechanic: a file that
//! adds itself to the lists of `game.rs` if the ruleset calls for it. So a game pays only for what it uses.

mod attacks;
mod check_info;
mod dependencies;
mod game;
mod generate;
mod helpmates;
mod mechanics;
mod morphs;
mod move_buffer;
mod move_kinds;
mod move_list;
mod null_move_counting;
mod play;
mod pooled;
mod rules;
mod ruleset;
mod state;
mod tables;
mod tie_break;
mod walking_attackers;

pub use game::Configured;
pub use mechanics::{Blast, Connection, ExtinctionGroups};
pub use move_kinds::{SELF_CAPTURE, SIDE_CAPTURE, SWAP, UNLOADING};
pub use ruleset::*;
pub use state::{Board, Former, MAX_KINDS, Stage, State, USUAL_KINDS};
pub use tables::{CheckTables, Occupancy, Targets, pieces_of};
