//! Sharing work among threads, in a build that has them.

use crate::resources::ResourceError;

/// Runs `work` on a pool of so many threads.
#[cfg(feature = "threads")]
pub fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> Result<R, ResourceError> {
    Ok(crate::resources::thread_pool(threads)?.install(work))
}

#[cfg(not(feature = "threads"))]
pub fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> Result<R, ResourceError> {
    if threads == 1 { Ok(work()) } else { Err(ResourceError::Spawn(threads, "this build has none".to_owned())) }
}

/// Makes each item a job of its own. The closure is dynamic, or rayon would be compiled for each game and path.
pub fn map<T: Sync, R: Send>(items: &[T], work: &(dyn Fn(&T) -> R + Sync)) -> Vec<R> {
    #[cfg(feature = "threads")]
    use rayon::prelude::*;
    #[cfg(feature = "threads")]
    let items = items.par_iter().with_max_len(1);
    #[cfg(not(feature = "threads"))]
    let items = items.iter();
    items.map(work).collect()
}
