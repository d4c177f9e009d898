//! A text file to which a long run adds its results, and from which it can be resumed.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::lock::open_alone;
use super::whole::{MAX_TEXT_MEGABYTES, bytes_at_most};

#[derive(Debug, Error)]
#[error("{}: {cause}", path.display())]
pub struct OutputFileError {
    path: PathBuf,
    cause: Box<dyn std::error::Error + Send + Sync>,
}

impl OutputFileError {
    pub fn new(path: &Path, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}

pub struct OutputFile {
    path: PathBuf,
    file: File,
}

impl OutputFile {
    /// Opens and locks a file, and gives what it holds. It must be new or empty unless the `run` is to be resumed.
    pub fn open(path: &Path, resume: bool, run: &str) -> Result<(Self, Vec<u8>), OutputFileError> {
        let open = || {
            // A handle that appends may not shorten its file on Windows. Reading leaves this one at the end.
            let mut options = OpenOptions::new();
            options.read(true).write(true).append(!cfg!(windows)).create(true);
            let file = open_alone(&mut options, path)?;
            let file = file.ok_or_else(|| io::Error::other(format!("another {run} is writing to it")))?;
            // A pipe or a device holds no earlier results, and on Windows may have no metadata.
            let is_file = file.metadata().is_ok_and(|file| file.is_file());
            let bytes = if is_file { bytes_at_most(&file, MAX_TEXT_MEGABYTES)? } else { Vec::new() };
            if !resume && !bytes.is_empty() {
                let advice = format!("the file is not empty; go on with its {run} by --resume, or name another");
                return Err(io::Error::other(advice));
            }
            if bytes.contains(&0) {
                return Err(io::Error::other("it is not in UTF-8; save it so to resume it"));
            }
            Ok((Self { path: path.to_owned(), file }, bytes))
        };
        open().map_err(|cause| OutputFileError::new(path, cause))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn truncate(&mut self, bytes: usize) -> Result<(), OutputFileError> {
        let cut = self.file.set_len(bytes as u64).and_then(|()| self.file.seek(SeekFrom::End(0)));
        cut.map(drop).map_err(|cause| self.error(cause))
    }

    pub fn append(&mut self, text: &str) -> Result<(), OutputFileError> {
        self.file.write_all(text.as_bytes()).map_err(|cause| self.error(cause))
    }

    pub fn error(&self, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> OutputFileError {
        OutputFileError::new(&self.path, cause)
    }
}
