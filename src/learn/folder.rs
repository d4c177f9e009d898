//! The files in which a training run keeps all that it has learnt.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::storage::{self, FileError};

const GAMES: &str = "games";

/// Other runs are locked out for as long as this lives.
pub struct TrainingFolder {
    path: PathBuf,
    /// The system lifts its lock when the process ends. The file stays, as to remove it would let two runs lock one each.
    _lock: File,
}

impl TrainingFolder {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        fs::create_dir_all(path).map_err(FileError::at(path))?;
        let lock = storage::open_locked(&path.join("train.lock")).map_err(FileError::at(path))?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// The last network that has passed its gating match.
    pub fn best(&self) -> PathBuf {
        self.path.join("best.net")
    }

    /// The network of the last generation.
    pub fn latest(&self) -> PathBuf {
        self.path.join("latest.net")
    }

    pub fn game_file(&self, seed: u64) -> PathBuf {
        self.path.join(format!("seed-{seed}.{GAMES}"))
    }

    /// Every file of games, whoever put it there, the oldest first.
    pub fn game_files(&self) -> Result<Vec<PathBuf>, FileError> {
        let paths = fs::read_dir(&self.path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.map_err(FileError::at(&self.path))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == GAMES));
        // A run that found the disk full has left an empty one.
        paths.retain(|path| path.metadata().is_ok_and(|file| file.len() > 0));
        paths.sort_by_cached_key(|path| (path.metadata().and_then(|file| file.modified()).ok(), path.clone()));
        Ok(paths)
    }
}
