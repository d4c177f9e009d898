//! The binary files that users keep: networks, fitted weights and self-play games.
//!
//! All have one [`header`], and none is ever left half written. `docs/training.md` states the formats.

mod error;
pub mod evaluation;
mod header;
mod kind;
#[cfg(feature = "cli")]
mod lock;
#[cfg(feature = "cli")]
mod log;
mod network;
#[cfg(feature = "cli")]
mod output_file;
#[cfg(feature = "cli")]
mod replace;
mod whole;

pub use error::{Fault, FileError};
#[cfg(any(test, feature = "fuzzing"))]
pub use header::with_sound_header;
pub use header::{GameIdentity, RulesId};
pub use khanjar_search::Malformed;
pub use kind::Kind;
#[cfg(feature = "cli")]
pub use log::{LogReader, LogWriter, game_of, is_of_game, open_locked};
pub use network::StoredNetwork;
#[cfg(feature = "cli")]
pub use output_file::{OutputFile, OutputFileError};
#[cfg(feature = "cli")]
pub use replace::{check_replaceable, check_writable, replace, save_evaluation};
pub use whole::{MAX_TEXT_MEGABYTES, bytes_at_most, read, seal, unseal};
