//! Writing a file in one piece, without harm to the one that it replaces.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use khanjar_rules::Variant;
use khanjar_search::eval::Evaluation;

use super::header::Header;
use super::lock::is_locked;
use super::{Fault, FileError, GameIdentity, Kind, evaluation};

/// Writes a file, and leaves an older one as it is until the new one is whole.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_regular(path)?;
    // A link stays a link.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Finds a wrong path before the work is done rather than after.
pub fn check_writable(path: &Path) -> io::Result<()> {
    check_regular(path)?;
    AtomicWriteFile::open(path)?.discard()
}

/// As [`check_writable`], for an evaluation. It may take the place of another, but never of hours of games or of
/// some file that was named by mistake.
pub fn check_replaceable(path: &Path) -> Result<(), Fault> {
    check_writable(path)?;
    let Ok(file) = File::open(path) else { return Ok(()) };
    let mut start = Vec::new();
    file.take(Header::SIZE as u64).read_to_end(&mut start)?;
    match Header::parse(&start, u64::MAX) {
        Ok(Header { kind: Kind::Games, .. }) => Err(Fault::OtherKind { found: Kind::Games, wanted: Kind::Network }),
        Err(fault) if !start.is_empty() => Err(fault),
        _ => Ok(()),
    }
}

/// Renaming would put a file in the place of a pipe, a device, or a file that is not to be changed. A run that
/// appends to the old file would go on writing where nobody can read it.
fn check_regular(path: &Path) -> io::Result<()> {
    match path.metadata() {
        _ if path.to_string_lossy().ends_with(std::path::is_separator) => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Err(io::Error::other("it is no regular file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) if is_locked(path) => Err(io::Error::other("another run is writing to it")),
        _ => Ok(()),
    }
}

pub fn save_evaluation(
    path: &Path,
    evaluation: &Evaluation,
    game: &Variant,
    label: &GameIdentity,
) -> Result<(), FileError> {
    replace(path, &evaluation::encode(evaluation, game, label)).map_err(FileError::at(path))
}
