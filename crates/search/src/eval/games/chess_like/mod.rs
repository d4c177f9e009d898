//! What the search knows of chess, Janus Chess, J-Chess and Sissa Style Chess.

mod features;
mod heuristics;
mod pawn_structure;
mod structure_features;
mod tables;
mod terms;
mod threat_features;
mod weights;

pub use weights::{chess, janus, jchess, sissa_style};
