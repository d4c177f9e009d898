//! Static evaluation: by a network, or by hand-crafted terms.

mod data;
mod evaluation;
mod evaluator;
pub mod games;
pub mod general;
mod hand_crafted;
mod heuristics;
mod incremental;
mod mop_up;
mod pawn_hash;
mod score;
mod see;
mod signature;
mod terms;
mod threat_features;
mod transfer;

pub use data::{DefaultNetwork, EvalData};
pub use evaluation::Evaluation;
pub use evaluator::{Evaluator, evaluate_position, is_quiet, trace_position};
pub use heuristics::{Heuristics, Searchable};
pub(crate) use incremental::AccumulatorCache;
pub use incremental::each_active_feature;
pub use pawn_hash::PawnHashTable;
pub use score::Score;
pub use see::ROYAL_VALUE;
pub use signature::InputSignature;
pub use terms::{Phase, PieceTerm, SquareInfo, Tapered, Term, Trace, Weights};
pub use threat_features::ThreatFeatures;
pub use transfer::transfer;
