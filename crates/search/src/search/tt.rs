//! The transposition table, shared between threads without locks.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use khanjar_rules::Move;

use crate::eval::Score;
use crate::resources::{self, ResourceError};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    /// Its [fingerprint](Move::fingerprint). After a collision of keys it may be illegal.
    pub best_move: Option<Move>,
    /// A win or loss is counted from this position, not from the root.
    pub score: Score,
    pub bound: Bound,
    pub raw_eval: Score,
    pub depth: i32,
}

impl TtEntry {
    /// Whether the score and its bound answer a search with this window.
    #[inline(always)]
    pub fn cuts_off(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Upper => self.score <= alpha,
            Bound::Lower => self.score >= beta,
            Bound::Exact => true,
        }
    }

    /// The score in place of a static evaluation that it shows to be wrong.
    #[inline(always)]
    pub fn refine(entry: Option<Self>, eval: Score) -> Score {
        entry.filter(|entry| !entry.score.is_decisive() && entry.cuts_off(eval, eval)).map_or(eval, |entry| entry.score)
    }
}

pub struct TranspositionTable {
    clusters: Vec<Cluster>,
    /// Counts searches, so that old entries give way.
    generation: u8,
}

#[derive(Default)]
#[repr(align(64))]
struct Cluster([Slot; 4]);

#[derive(Default)]
struct Slot {
    /// From the low end: move, bound (0 in an empty slot), score.
    data: AtomicU64,
    /// From the low end: depth, generation, evaluation, and 32 bits of the key masked with the data, so that
    /// the halves of two different writes match no key.
    meta: AtomicU64,
}

const SCORE_SHIFT: u32 = Move::BITS + 2;

#[inline(always)]
fn key_check(key: u64, data: u64) -> u64 {
    (key ^ data ^ data >> 32) & 0xffff_ffff
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<Self, ResourceError> {
        Ok(Self { clusters: resources::table(megabytes)?, generation: 0 })
    }

    pub fn clear(&mut self) {
        self.clusters.fill_with(Cluster::default);
        self.generation = 0;
    }

    pub fn new_search(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Has the processor fetch what [`probe`](Self::probe) will read, while other work goes on.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        resources::prefetch(resources::entry_for(&self.clusters, key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        // Which slot it is cannot be predicted.
        let (mut data, mut meta) = (0, 0);
        for slot in &resources::entry_for(&self.clusters, key).0 {
            let (its_data, its_meta) = (slot.data.load(Relaxed), slot.meta.load(Relaxed));
            (data, meta) =
                select_unpredictable(its_meta >> 32 == key_check(key, its_data), (its_data, its_meta), (data, meta));
        }
        let best = Move::from_bits(data);
        Some(TtEntry {
            bound: [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)]
                [(data >> Move::BITS) as usize % 4]?,
            best_move: (best.bits() != 0).then_some(best),
            score: Score::from_bits((data >> SCORE_SHIFT) as u16),
            raw_eval: Score::from_bits((meta >> 16) as u16),
            depth: (meta as u8).into(),
        })
    }

    /// Stores an entry over the position's own, or else over the least useful one of its cluster.
    #[inline(always)]
    pub fn store(&self, key: u64, entry: TtEntry) {
        let slots = &resources::entry_for(&self.clusters, key).0;
        let (mut least, mut own_data, mut own_quality) = (i32::MAX, 0, i32::MIN);
        for (index, slot) in (0..).zip(slots) {
            let (data, meta) = (slot.data.load(Relaxed), slot.meta.load(Relaxed));
            let age = self.generation.wrapping_sub((meta >> 8) as u8);
            let quality = i32::from(meta as u8) - 4 * i32::from(age) - i32::from(data == 0);
            let is_own = meta >> 32 == key_check(key, data);
            (own_data, own_quality) = select_unpredictable(is_own, (data, quality), (own_data, own_quality));
            least = least.min(select_unpredictable(is_own, i32::MIN, quality << 2) | index);
        }
        if (entry.bound != Bound::Exact) & (entry.depth + 4 <= own_quality) {
            return;
        }
        let (target, best) = (&slots[least as usize % 4], entry.best_move.unwrap_or(Move::from_bits(own_data)).bits());
        let data = best | (entry.bound as u64) << Move::BITS | u64::from(entry.score.to_bits()) << SCORE_SHIFT;
        let details =
            u64::from(entry.raw_eval.to_bits()) << 16 | u64::from(self.generation) << 8 | entry.depth as u8 as u64;
        target.data.store(data, Relaxed);
        target.meta.store(key_check(key, data) << 32 | details, Relaxed);
    }

    /// Of a thousand slots, how many this search has filled.
    pub fn hashfull(&self) -> u32 {
        let is_fresh =
            |slot: &&Slot| slot.data.load(Relaxed) != 0 && (slot.meta.load(Relaxed) >> 8) as u8 == self.generation;
        self.clusters.iter().flat_map(|cluster| &cluster.0).take(1000).filter(is_fresh).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use khanjar_rules::MoveKind;
    use khanjar_rules::board::{PieceKind, Square};

    use super::*;

    const KEY: u64 = 0x1234_5678_9abc_def0;

    fn entry() -> TtEntry {
        let far = Square::new(675);
        let best = Move::new(PieceKind::new(62), far, far)
            .with_square(MoveKind::own_with_victim(5), far)
            .with_promotion(PieceKind::new(62));
        TtEntry {
            best_move: Some(best),
            score: Score::loss_in(3),
            bound: Bound::Lower,
            raw_eval: Score::from_centipawns(-7),
            depth: 100,
        }
    }

    #[test]
    fn an_entry_comes_back_whole_under_its_own_key_alone() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(KEY, entry());
        assert_eq!([table.probe(KEY), table.probe(KEY + 1), table.probe(0)], [Some(entry()), None, None]);
    }

    #[test]
    fn an_entry_without_a_move_keeps_the_old_one() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(KEY, entry());
        table.store(KEY, TtEntry { best_move: None, bound: Bound::Upper, ..entry() });
        assert_eq!(table.probe(KEY), Some(TtEntry { bound: Bound::Upper, ..entry() }));
    }

    #[test]
    fn a_torn_entry_matches_nothing() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(KEY, entry());
        resources::entry_for(&table.clusters, KEY).0[0].data.fetch_xor(1 << 50, Relaxed);
        assert_eq!(table.probe(KEY), None);
    }
}
