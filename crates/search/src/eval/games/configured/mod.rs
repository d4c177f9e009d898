//! What the search knows of a configured game. All of it is estimated from the rules.

mod connection;
mod hands;
mod heuristics;
mod weights;

pub use hands::feature_count;
pub use weights::estimate_weights;
