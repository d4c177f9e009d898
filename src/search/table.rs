//! What earlier searches found, shared between threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::eval::Score;
use crate::games::Move;
use crate::resources::{self, ResourceError};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost = 1,
    AtLeast = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// After a collision of keys this may be illegal.
    pub best: Option<Move>,
    /// A win or loss is counted from this position, not from the root.
    pub score: Score,
    pub bound: Bound,
    pub evaluation: Score,
    pub depth: i32,
}

impl Entry {
    /// Whether the score settles a search for a value between `alpha` and `beta`.
    #[inline(always)]
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::AtMost => self.score <= alpha,
            Bound::AtLeast => self.score >= beta,
            Bound::Exact => true,
        }
    }
}

pub struct Table {
    buckets: Vec<Bucket>,
    /// Counts searches, so that old entries give way.
    generation: u8,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

#[derive(Default)]
struct Slot {
    /// From the low end: move, bound (0 in an empty slot), score.
    result: AtomicU64,
    /// From the low end: depth, generation, evaluation, and 32 bits of the key masked with the result, so that
    /// the halves of two different writes match no key.
    label: AtomicU64,
}

const SCORE_SHIFT: u32 = Move::BITS + 2;

#[inline(always)]
fn signature(key: u64, result: u64) -> u64 {
    (key ^ result ^ result >> 32) & 0xffff_ffff
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Self, ResourceError> {
        Ok(Self { buckets: resources::table(megabytes)?, generation: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.generation = 0;
    }

    pub fn start_search(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Has the processor fetch what [`get`](Self::get) will read, while other work goes on.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        resources::prefetch(resources::entry_for(&self.buckets, key));
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        for slot in &resources::entry_for(&self.buckets, key).0 {
            let (result, label) = (slot.result.load(Relaxed), slot.label.load(Relaxed));
            if label >> 32 == signature(key, result) {
                let best = Move::from_bits(result);
                return Some(Entry {
                    best: (best.bits() != 0).then_some(best),
                    bound: [None, Some(Bound::AtMost), Some(Bound::AtLeast), Some(Bound::Exact)]
                        [(result >> Move::BITS) as usize % 4]?,
                    score: Score::from_bits((result >> SCORE_SHIFT) as u16),
                    evaluation: Score::from_bits((label >> 16) as u16),
                    depth: (label as u8).into(),
                });
            }
        }
        None
    }

    /// Stores an entry over the position's own, or else over the least useful one of its bucket.
    #[inline(always)]
    pub fn put(&self, key: u64, entry: Entry) {
        let slots = &resources::entry_for(&self.buckets, key).0;
        let mut best = entry.best.map_or(0, Move::bits);
        let (mut target, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let (result, label) = (slot.result.load(Relaxed), slot.label.load(Relaxed));
            let age = self.generation.wrapping_sub((label >> 8) as u8);
            let worth = i32::from(label as u8) - 4 * i32::from(age) - i32::from(result == 0);
            if label >> 32 == signature(key, result) {
                if entry.bound != Bound::Exact && entry.depth + 4 <= worth {
                    return;
                }
                best = entry.best.unwrap_or(Move::from_bits(result)).bits();
                target = slot;
                break;
            }
            if worth < least_worth {
                (target, least_worth) = (slot, worth);
            }
        }
        let result = best | (entry.bound as u64) << Move::BITS | u64::from(entry.score.to_bits()) << SCORE_SHIFT;
        let details =
            u64::from(entry.evaluation.to_bits()) << 16 | u64::from(self.generation) << 8 | entry.depth as u8 as u64;
        target.result.store(result, Relaxed);
        target.label.store(signature(key, result) << 32 | details, Relaxed);
    }

    /// Of a thousand slots, how many this search has filled.
    pub fn fullness(&self) -> u32 {
        let is_fresh =
            |slot: &&Slot| slot.result.load(Relaxed) != 0 && (slot.label.load(Relaxed) >> 8) as u8 == self.generation;
        self.buckets.iter().flat_map(|bucket| &bucket.0).take(1000).filter(is_fresh).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{PieceKind, Square};
    use crate::games::MoveKind;

    const KEY: u64 = 0x1234_5678_9abc_def0;

    fn entry() -> Entry {
        let far = Square::new(675);
        let best = Move::new(PieceKind::new(62), far, far).involving(MoveKind::Wound, far).becoming(PieceKind::new(62));
        Entry {
            best: Some(best),
            score: Score::loss_in(3),
            bound: Bound::AtLeast,
            evaluation: Score::estimate(-7),
            depth: 100,
        }
    }

    #[test]
    fn an_entry_comes_back_whole_under_its_own_key_alone() {
        let table = Table::new(1).unwrap();
        table.put(KEY, entry());
        assert_eq!([table.get(KEY), table.get(KEY + 1), table.get(0)], [Some(entry()), None, None]);
    }

    #[test]
    fn an_entry_without_a_move_keeps_the_old_one() {
        let table = Table::new(1).unwrap();
        table.put(KEY, entry());
        table.put(KEY, Entry { best: None, bound: Bound::AtMost, ..entry() });
        assert_eq!(table.get(KEY), Some(Entry { bound: Bound::AtMost, ..entry() }));
    }

    #[test]
    fn a_torn_entry_matches_nothing() {
        let table = Table::new(1).unwrap();
        table.put(KEY, entry());
        resources::entry_for(&table.buckets, KEY).0[0].result.fetch_xor(1 << 50, Relaxed);
        assert_eq!(table.get(KEY), None);
    }
}
