//! Files that are read and written in one piece.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::header::Header;
use super::{Fault, Kind, Label};

/// Above the widest network of the most pieces on the largest board.
const MAX_MEGABYTES: u64 = 256;

/// The bytes of a file with this content.
pub fn seal(kind: Kind, game: &Label, content: &[u8]) -> Vec<u8> {
    let mut header = Header::new(kind, game);
    header.extend(content);
    [&header.to_bytes(), content].concat()
}

/// The header and the content of a file that is whole and undamaged.
pub fn unseal(file: &[u8]) -> Result<(Header, &[u8]), Fault> {
    let header = Header::parse(file, file.len() as u64)?;
    let content = &file[Header::SIZE..][..header.length as usize];
    if crc32fast::hash(content) == header.checksum { Ok((header, content)) } else { Err(Fault::Checksum) }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    Ok(bytes_at_most(&File::open(path)?, MAX_MEGABYTES)?)
}

/// The rest of a file. A pipe states no size, so what is read is counted too.
pub fn bytes_at_most(file: &File, megabytes: u64) -> io::Result<Vec<u8>> {
    let (limit, mut bytes) = (megabytes << 20, Vec::new());
    if file.metadata()?.len() > limit || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {megabytes} MB")));
    }
    Ok(bytes)
}

/// Writes a file, and leaves an older one as it is until the new one is whole.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_regular(path)?;
    // A link stays a link, and a private file private.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = draft_of(path);
    let write = || {
        let mut file = File::create(&draft)?;
        if let Ok(old) = path.metadata() {
            // Some file systems have no permissions.
            let _ = file.set_permissions(old.permissions());
        }
        file.write_all(bytes)?;
        file.sync_all()
    };
    write().and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Finds a wrong path before the work is done rather than after.
pub fn check_writable(path: &Path) -> io::Result<()> {
    check_regular(path)?;
    fs::write(draft_of(path), "")?;
    fs::remove_file(draft_of(path))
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
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Err(io::Error::other("it is no regular file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) if is_locked(path) => Err(io::Error::other("another run is writing to it")),
        _ => Ok(()),
    }
}

fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn draft_of(path: &Path) -> PathBuf {
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}.part", std::process::id()));
    draft.into()
}
