//! Threads and large tables, asked for in a way that can fail without harm.

use bytemuck::Zeroable;
#[cfg(feature = "threads")]
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use thiserror::Error;

pub const MAX_THREADS: usize = 1024;
pub const MAX_HASH_MB: usize = 1 << 20;
/// Enough for the deepest search of the largest board. Only the pages in use take memory.
pub const STACK_SIZE: usize = 32 << 20;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ResourceError {
    #[error("the number of threads must be from 1 to {MAX_THREADS}, not {0}")]
    ThreadCount(usize),
    #[error("cannot start {0} threads: {1}")]
    Spawn(usize, String),
    #[error("the hash size must be from 1 to {MAX_HASH_MB} MB, not {0}")]
    HashSize(usize),
    #[error("there is no memory for a hash table of {0} MB")]
    Memory(usize),
    #[error("there is no memory for the tables of so many threads")]
    ThreadMemory,
}

#[cfg(feature = "threads")]
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(feature = "threads")]
pub fn thread_pool(threads: usize) -> Result<ThreadPool, ResourceError> {
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(ResourceError::ThreadCount(threads));
    }
    let mut started = Vec::new();
    let spawn = |thread: ThreadBuilder| {
        started.push(std::thread::Builder::new().stack_size(STACK_SIZE).spawn(|| thread.run())?);
        Ok(())
    };
    let pool = ThreadPoolBuilder::new().num_threads(threads).spawn_handler(spawn).build();
    pool.map_err(|cause| {
        // Until these have ended, the system would refuse the next search its thread too.
        started.into_iter().for_each(|thread| drop(thread.join()));
        ResourceError::Spawn(threads, cause.to_string())
    })
}

/// As many default values as fit into `megabytes`.
pub fn table<T: Default>(megabytes: usize) -> Result<Vec<T>, ResourceError> {
    if !(1..=MAX_HASH_MB).contains(&megabytes) {
        return Err(ResourceError::HashSize(megabytes));
    }
    let length = megabytes.saturating_mul(1 << 20) / size_of::<T>();
    let mut table = try_with_capacity(length).map_err(|_| ResourceError::Memory(megabytes))?;
    table.resize_with(length, T::default);
    Ok(table)
}

/// A table of one thread. Zeros that come from the system take no memory or time until they are used.
pub fn zeros<T: Zeroable>() -> Result<Box<T>, ResourceError> {
    bytemuck::try_zeroed_box().map_err(|()| ResourceError::ThreadMemory)
}

/// An empty list of one thread, with room for `length` items.
pub fn try_with_capacity<T>(length: usize) -> Result<Vec<T>, ResourceError> {
    let mut list = Vec::new();
    list.try_reserve_exact(length).map_err(|_| ResourceError::ThreadMemory)?;
    Ok(list)
}

/// The entry of a table that a hash key belongs to. The key's high bits choose it.
#[inline(always)]
pub fn entry_for<T>(table: &[T], key: u64) -> &T {
    &table[((u128::from(key) * table.len() as u128) >> 64) as usize]
}

/// Starts to bring an entry into the cache, on processors for which Rust has a way.
#[inline(always)]
pub fn prefetch<T>(entry: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(entry).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = entry;
}
