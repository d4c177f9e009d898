//! Games and positions whose type is known only at run time.

mod any_rules;
mod handle;
mod position;
mod record;
mod stakes;

pub use any_rules::AnyRules;
pub use handle::Variant;
pub use position::Position;
pub use record::Record;
pub use stakes::Stakes;
