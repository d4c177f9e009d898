//! The counts of subtrees already walked, shared between threads without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use khanjar_rules::board::hashing::mix;

use crate::resources::{self, ResourceError};

/// Two independent hashes of a position. All 128 bits must match, so even 2^50 probes are unlikely to see a collision.
pub type Identity = [u64; 2];

/// The depth is stored above this many bits of count.
const COUNT_BITS: u32 = 120;

pub struct PerftTable(Vec<PerftBucket>);

/// The first entry keeps the deepest count, and the second the latest.
#[derive(Default)]
#[repr(align(64))]
struct PerftBucket([PerftEntry; 2]);

/// The identity, each half masked with a hash of the value, and then the value. A torn entry matches nothing.
#[derive(Default)]
struct PerftEntry([AtomicU64; 4]);

impl PerftTable {
    pub fn new(megabytes: usize) -> Result<Self, ResourceError> {
        resources::table(megabytes).map(Self)
    }

    #[inline(always)]
    pub fn probe(&self, identity: Identity, depth: u32) -> Option<u128> {
        let mut entries = self.bucket(identity, depth).0.iter().map(PerftEntry::load);
        let (_, value) = entries.find(|&(stored, value)| stored == identity && value >> COUNT_BITS == depth.into())?;
        Some(value & ((1 << COUNT_BITS) - 1))
    }

    #[inline(always)]
    pub fn store(&self, identity: Identity, depth: u32, count: u128) {
        let [deepest, latest] = &self.bucket(identity, depth).0;
        let entry = if deepest.load().1 >> COUNT_BITS <= depth.into() { deepest } else { latest };
        if count >> COUNT_BITS == 0 {
            entry.store(identity, u128::from(depth) << COUNT_BITS | count);
        }
    }

    #[inline(always)]
    fn bucket(&self, [key, _]: Identity, depth: u32) -> &PerftBucket {
        resources::entry_for(&self.0, key ^ mix(depth.into()))
    }
}

impl PerftEntry {
    #[inline(always)]
    fn load(&self) -> (Identity, u128) {
        let [key, checksum, low, high] = [0, 1, 2, 3].map(|i| self.0[i].load(Relaxed));
        let mask = mix(low) ^ high;
        ([key ^ mask, checksum ^ mask], u128::from(high) << 64 | u128::from(low))
    }

    #[inline(always)]
    fn store(&self, [key, checksum]: Identity, value: u128) {
        let [low, high] = [value as u64, (value >> 64) as u64];
        let mask = mix(low) ^ high;
        for (word, bits) in self.0.iter().zip([key ^ mask, checksum ^ mask, low, high]) {
            word.store(bits, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_needs_both_hashes_and_its_depth() {
        let table = PerftTable::new(1).unwrap();
        table.store([1, 2], 9, 1 << 100 | 7);
        assert_eq!(table.probe([1, 2], 9), Some(1 << 100 | 7));
        assert_eq!([table.probe([1, 3], 9), table.probe([2, 2], 9), table.probe([1, 2], 8)], [None; 3]);
    }

    #[test]
    fn a_torn_entry_matches_nothing() {
        let table = PerftTable::new(1).unwrap();
        table.store([1, 2], 9, 7);
        table.bucket([1, 2], 9).0[0].0[2].store(8, Relaxed);
        assert_eq!(table.probe([1, 2], 9), None);
    }
}
