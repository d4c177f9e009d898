//! The value of `VariantPath` and `--variants`: files, separated as in `PATH`.

use std::path::{self, Path, PathBuf};
use std::{env, io};

/// The files of a list. A file that exists is never split, whatever its name holds.
pub fn split(list: &Path) -> Vec<PathBuf> {
    let files: Vec<_> = env::split_paths(list).filter(|file| !file.as_os_str().is_empty()).collect();
    if list.exists() || files.is_empty() { vec![list.to_owned()] } else { files }
}

/// The same list for a process that may have another working directory.
pub fn absolute(list: &Path) -> io::Result<PathBuf> {
    let mut files = split(list).iter().map(path::absolute).collect::<io::Result<Vec<_>>>()?;
    if files.len() == 1 { Ok(files.remove(0)) } else { Ok(env::join_paths(files).map_err(io::Error::other)?.into()) }
}
