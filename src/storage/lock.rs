//! Giving a file one writer at a time, while anybody may read it.
//!
//! A lock on Windows would shut out readers too. So there a writer shares its file only with them, and takes no lock.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file, unless another run has it open in this way. The system ends that however the run ends.
#[cfg(not(windows))]
pub fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // A device may serve many runs, and a file system without locks is no reason to refuse the work.
    let is_taken = file.metadata()?.is_file() && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// Opens a file, unless another run has it open in this way. The system ends that however the run ends.
#[cfg(windows)]
pub fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match std::os::windows::fs::OpenOptionsExt::share_mode(options, FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

/// Whether a run has the file open by [`open_alone`].
pub fn is_locked(path: &Path) -> bool {
    if cfg!(windows) {
        matches!(open_alone(OpenOptions::new().read(true), path), Ok(None))
    } else {
        File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(std::fs::TryLockError::WouldBlock)))
    }
}
