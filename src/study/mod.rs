//! Tells an inventor what a game is like, from games that the engine plays against itself.
//!
//! [`Study::run_all`] plays and counts, and [`report`] puts the figures into words, JSON and a page.

mod activity;
mod archive;
mod figures;
mod first_moves;
mod play;
pub mod report;
mod results;
mod settings;
mod start_games;
mod values;
mod wdl;

pub use archive::Archive;
pub use figures::Study;
pub use settings::StudySettings;
