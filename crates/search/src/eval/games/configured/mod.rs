//! What the search knows of a configured game. All of it follows from the rules.

mod attack_maps;
mod connection;
pub mod features;
mod goals;
mod hands;
mod heuristics;
pub mod kinds;
mod material;
pub mod offers;
mod pawn_leaps;
mod pawn_structure;
mod threat_features;
mod weights;

pub use weights::{MaterialRole, estimate_weights};
