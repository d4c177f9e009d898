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
#[cfg(feature = "cli")]
mod replace;
mod whole;

pub use error::{Fault, FileError};
#[cfg(any(test, fuzzing))]
pub use header::with_sound_header;
pub use header::{GameIdentity, RulesId};
pub use khanjar_search::Malformed;
pub use kind::Kind;
#[cfg(feature = "cli")]
pub use lock::open_alone;
#[cfg(feature = "cli")]
pub use log::{LogReader, LogWriter, game_of, open_locked};
#[cfg(feature = "cli")]
pub use replace::{check_replaceable, check_writable, replace, save_evaluation};
pub use whole::{bytes_at_most, read, seal, unseal};
