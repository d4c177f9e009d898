//! Magic bitboards: attacks that depend on a few blockers, found with one multiplication.

use super::hashing::mix;
use super::{Bitboard, Geometry, Square, SquareMap, Step};

/// For each origin, a set of destinations indexed by which of its at most `log2(N)` blocker squares are occupied.
///
/// The occupied blockers are brought into one word and hashed by a multiplier. That serves boards of one or two words
/// on every processor alike; `pext` would need two steps and is slow on some. If all blockers lie among the 64 squares
/// from `START` on, and it is not 0, that word is cut out once for many look-ups; otherwise the words are folded.
pub struct MagicTable<const W: usize, const N: usize, const START: u32 = 0>(SquareMap<Magic<W, N>, W>);

#[repr(C, align(16))]
struct Magic<const W: usize, const N: usize> {
    destinations: [Bitboard<W>; N],
    blockers: Bitboard<W>,
    mask_word: u64,
    multiplier: u64,
}

impl<const W: usize, const N: usize, const START: u32> MagicTable<W, N, START> {
    /// Tabulates `destinations(origin, occupied)`, which may ask only about the squares of `blockers(origin)`.
    pub fn new(
        geometry: &Geometry,
        blockers: impl Fn(Square) -> Bitboard<W>,
        destinations: impl Fn(Square, Bitboard<W>) -> Bitboard<W>,
    ) -> Self {
        Self(SquareMap::new(geometry, |from| {
            Magic::new(blockers(from), Self::word, |occupied| destinations(from, occupied))
        }))
    }

    #[inline(always)]
    fn word(set: Bitboard<W>) -> u64 {
        if START == 0 || W == 1 { set.folded() } else { set.words()[0] >> START | set.words()[W - 1] << (64 - START) }
    }

    /// A move of two parts: one of `first` to an empty square, then one of `second(first)`, not back to the origin.
    fn two_steps<S: AsRef<[Step]>>(geometry: &Geometry, first: &[Step], second: impl Fn(Step) -> S) -> Self {
        let onward = SquareMap::<Vec<(Square, Bitboard<W>)>, W>::new(geometry, |from| {
            let via = |&step: &Step| geometry.offset(from, step).map(|via| (via, second(step)));
            let beyond = |(via, steps): (Square, S)| (via, geometry.leaps(via, steps.as_ref()) & !Bitboard::of(from));
            first.iter().filter_map(via).map(beyond).collect()
        });
        Self::new(
            geometry,
            |from| geometry.leaps(from, first),
            |from, occupied| {
                let open = onward[from].iter().filter(|(via, _)| !occupied.contains(*via));
                open.fold(Bitboard::EMPTY, |all, &(_, beyond)| all | beyond)
            },
        )
    }

    /// One of `first` to an empty square, then any of `second`.
    pub fn bent(geometry: &Geometry, first: &[Step], second: &[Step]) -> Self {
        Self::two_steps(geometry, first, |_| second)
    }

    /// One of `steps` to an empty square, then the same again.
    pub fn straight(geometry: &Geometry, steps: &[Step]) -> Self {
        Self::two_steps(geometry, steps, |step| [step])
    }

    #[inline(always)]
    pub fn get(&self, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        let entry = &self.0[from];
        let word =
            if START == 0 { Self::word(occupied & entry.blockers) } else { Self::word(occupied) & entry.mask_word };
        entry.destinations[slot::<N>(word, entry.multiplier)]
    }
}

#[inline(always)]
fn slot<const N: usize>(word: u64, multiplier: u64) -> usize {
    (word.wrapping_mul(multiplier) >> (64 - N.ilog2())) as usize
}

impl<const W: usize, const N: usize> Magic<W, N> {
    fn new(
        blockers: Bitboard<W>,
        word: fn(Bitboard<W>) -> u64,
        destinations: impl Fn(Bitboard<W>) -> Bitboard<W>,
    ) -> Self {
        assert!(
            1 << blockers.len() <= N && word(blockers).count_ones() == blockers.len(),
            "the blockers must fit the table"
        );
        let mut subsets = vec![Bitboard::EMPTY];
        for blocker in blockers {
            subsets.extend(subsets.clone().into_iter().map(|subset| subset.with(blocker)));
        }
        let cases: Vec<_> = subsets.into_iter().map(|subset| (word(subset), destinations(subset))).collect();
        let mut entry = Self { blockers, mask_word: word(blockers), ..Self::default() };
        let mut filled_in_trial = [0; N];
        for trial in 1_u64.. {
            // Multipliers with few bits carry seldom, so they are the likeliest to work.
            entry.multiplier = mix(3 * trial) & mix(3 * trial + 1) & mix(3 * trial + 2);
            let fits = cases.iter().all(|&(word, answer)| {
                let slot = slot::<N>(word, entry.multiplier);
                if std::mem::replace(&mut filled_in_trial[slot], trial) != trial {
                    entry.destinations[slot] = answer;
                }
                entry.destinations[slot] == answer
            });
            if fits {
                break;
            }
        }
        entry
    }
}

impl<const W: usize, const N: usize> Default for Magic<W, N> {
    fn default() -> Self {
        Self { destinations: [Bitboard::EMPTY; N], blockers: Bitboard::EMPTY, mask_word: 0, multiplier: 0 }
    }
}

/// Two leaps with an empty square between them, in either order.
pub struct EitherOrder<const W: usize>([MagicTable<W, 16>; 2]);

impl<const W: usize> EitherOrder<W> {
    pub fn new(geometry: &Geometry, a: &[Step; 4], b: &[Step; 4]) -> Self {
        Self([MagicTable::bent(geometry, a, b), MagicTable::bent(geometry, b, a)])
    }

    #[inline(always)]
    pub fn get(&self, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        self.0[0].get(from, occupied) | self.0[1].get(from, occupied)
    }
}
