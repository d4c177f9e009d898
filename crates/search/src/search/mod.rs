//! Finding the best move: iterative deepening of a principal variation search, with Lazy SMP.
//!
//! The steps are methods of one `SearchThread`, a file for each. `pvs.rs` numbers those of one node.

mod contempt;
mod correction_history;
mod game_end;
mod history;
mod history_updates;
mod iterative_deepening;
mod mate_search;
mod move_loop;
mod move_picker;
mod multimoves;
mod node;
mod parameters;
mod proof_number;
mod proof_tree;
mod pruning;
mod pvs;
mod quiescence;
mod request;
mod root;
mod searcher;
mod singular;
mod skill;
mod stack;
mod thread;
mod time_manager;
mod tt;
mod tunables;

pub use request::{Clock, Control, Limits, Noise, Request, SearchInfo};
pub use searcher::Searcher;
pub use skill::{Handicap, Skill};
pub use tunables::Tunables;
