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
    ask_for_huge_pages(table.spare_capacity_mut());
    table.resize_with(length, T::default);
    Ok(table)
}

/// A table of one thread. Zeros that come from the system take no memory or time until they are used.
pub fn zeros<T: Zeroable>() -> Result<Box<T>, ResourceError> {
    let mut table = bytemuck::try_zeroed_box().map_err(|()| ResourceError::ThreadMemory)?;
    ask_for_huge_pages(&mut *table);
    Ok(table)
}

/// With small pages, nearly every probe of a large table misses the TLB. Only Linux takes the hint, and it may refuse.
fn ask_for_huge_pages<T: ?Sized>(_memory: &mut T) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let (size, start) = (size_of_val(_memory), std::ptr::from_mut(_memory).cast::<u8>());
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let length = size.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range is empty or within the borrowed memory, and this advice changes none of its bytes.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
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

/// Starts to bring an entry into the cache, on x86-64 and 64-bit Arm.
#[inline(always)]
pub fn prefetch<T>(entry: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(entry).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above. Rust has no stable intrinsic for it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) std::ptr::from_ref(entry), options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = entry;
}
