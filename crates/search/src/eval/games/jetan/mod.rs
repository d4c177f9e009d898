//! What the search knows of Jetan.

mod heuristics;
mod threat_features;

pub use heuristics::{JetanHeuristics, data};
