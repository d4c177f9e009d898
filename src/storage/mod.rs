//! The binary files that users keep: networks, fitted weights and self-play games.
//!
//! All have one [`header`], and none is ever left half written. `docs/training.md` states the formats.

mod bytes;
mod error;
mod header;
mod log;
mod whole;

pub use bytes::{Bytes, Malformed};
pub use error::{Fault, FileError};
#[cfg(any(test, fuzzing))]
pub use header::with_sound_header;
pub use header::{Kind, Label, RulesId};
pub use log::{LogReader, LogWriter};
pub use whole::{bytes_at_most, check_replaceable, check_writable, read, replace, seal, unseal};
