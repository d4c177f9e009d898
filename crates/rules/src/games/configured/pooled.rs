//! Short-lived lists without allocation. No bound on their length is small enough for the stack.

use std::cell::RefCell;
use std::ops::Deref;
use std::thread::LocalKey;

use crate::board::Square;
use crate::{Move, MoveSink};

type Pool<T> = LocalKey<RefCell<Vec<Vec<T>>>>;

/// Something whose emptied lists each thread keeps for the next use.
pub trait Pooled: Sized + 'static {
    const POOL: &Pool<Self>;
}

thread_local! {
    static MOVES: RefCell<Vec<Vec<Move>>> = const { RefCell::new(Vec::new()) };
    static SQUARE_PAIRS: RefCell<Vec<Vec<(Square, Square)>>> = const { RefCell::new(Vec::new()) };
}

impl Pooled for Move {
    const POOL: &Pool<Self> = &MOVES;
}

impl Pooled for (Square, Square) {
    const POOL: &Pool<Self> = &SQUARE_PAIRS;
}

/// A list that borrows its memory from the thread's pool at the first push, and so costs nothing while it is empty.
pub struct PooledVec<T: Pooled>(Vec<T>);

impl<T: Pooled> PooledVec<T> {
    #[inline(always)]
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.0.capacity() == 0 {
            self.0 = borrow();
        }
        self.0.push(item);
    }

    #[inline(always)]
    pub fn extend(&mut self, items: impl Iterator<Item = T>) {
        if self.0.capacity() == 0 {
            self.0 = borrow();
        }
        self.0.extend(items);
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// Sorts the list, and keeps one of each item.
    pub fn make_distinct(&mut self)
    where
        T: Ord,
    {
        self.0.sort_unstable();
        self.0.dedup();
    }
}

#[inline(never)]
fn borrow<T: Pooled>() -> Vec<T> {
    T::POOL.with_borrow_mut(Vec::pop).unwrap_or_else(|| Vec::with_capacity(256))
}

#[inline(never)]
fn give_back<T: Pooled>(mut list: Vec<T>) {
    list.clear();
    T::POOL.with_borrow_mut(|pool| pool.push(list));
}

impl<T: Pooled> Drop for PooledVec<T> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.0.capacity() > 0 {
            give_back(std::mem::take(&mut self.0));
        }
    }
}

// Not to the `Vec`: memory that it took for itself would pile up in the pool.
impl<T: Pooled> Deref for PooledVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl MoveSink for PooledVec<Move> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        PooledVec::push(self, mv);
    }
}
