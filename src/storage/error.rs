//! Why a file is refused.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::{Kind, Malformed};

#[derive(Debug, Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is no network or self-play file of Khanjar")]
    Foreign,
    #[error("it holds {}, not {}", found.name(), wanted.name())]
    OtherKind { found: Kind, wanted: Kind },
    #[error("it has format version {0}, which needs a newer Khanjar")]
    Newer(u32),
    #[error("it was made for {found}, whose rules are not those of {wanted}")]
    OtherGame { found: String, wanted: String },
    #[error("it was made for other rules of {0} than the present ones")]
    OtherRules(String),
    #[error("a general network serves only games that are read from a file, and {0} is written by hand")]
    HandWritten(String),
    #[error("it is cut short: it has {found} of its {wanted} bytes")]
    Cut { found: u64, wanted: u64 },
    #[error("it is damaged: its checksum is wrong")]
    Checksum,
    #[error("it is damaged: {0}")]
    Malformed(&'static str),
    #[error("another run is writing to it")]
    InUse,
}

impl From<Malformed> for Fault {
    fn from(Malformed(part): Malformed) -> Self {
        Self::Malformed(part)
    }
}

#[derive(Debug, Error)]
#[error("cannot use {}: {fault}", path.display())]
pub struct FileError {
    path: PathBuf,
    fault: Fault,
}

impl FileError {
    /// Whether nothing is wrong with the file but that it belongs to another game.
    pub fn is_of_other_game(&self) -> bool {
        matches!(self.fault, Fault::OtherGame { .. } | Fault::HandWritten(_))
    }

    /// For `map_err`.
    pub fn at<F: Into<Fault>>(path: &Path) -> impl Fn(F) -> Self {
        move |fault| Self { path: path.to_owned(), fault: fault.into() }
    }
}
