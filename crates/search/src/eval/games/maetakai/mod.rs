//! What the search knows of Maetakai.

mod heuristics;
mod threat_features;

pub use heuristics::{MaetakaiHeuristics, data};
