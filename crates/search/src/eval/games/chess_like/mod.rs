//! What the search knows of chess, Janus Chess, J-Chess and Sissa Style Chess.

mod heuristics;
mod pawn_structure;
mod tables;
mod terms;
mod threat_features;
mod weights;

pub use weights::{chess, janus, jchess, sissa_style};
