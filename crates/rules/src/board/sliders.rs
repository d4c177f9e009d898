//! Rook and bishop moves on boards of up to ten files and eight ranks.

use super::{Bitboard, Geometry, MagicTable, Square, SquareMap, Step, leaps};

/// No square before this, nor 64 or more after it, can block a file or a diagonal.
const INNER_START: u32 = 8;

/// One look-up a line: tables for whole rooks would take megabytes on ten files.
pub struct Sliders<const W: usize> {
    rank: MagicTable<W, 256>,
    file: MagicTable<W, 64, INNER_START>,
    diagonal: MagicTable<W, 64, INNER_START>,
    antidiagonal: MagicTable<W, 64, INNER_START>,
    between: SquareMap<Between<W>, W>,
}

impl<const W: usize> Sliders<W> {
    pub fn new(geometry: &Geometry) -> Self {
        Self {
            rank: line(geometry, Step::new(1, 0)),
            file: line(geometry, Step::new(0, 1)),
            diagonal: line(geometry, Step::new(1, 1)),
            antidiagonal: line(geometry, Step::new(-1, 1)),
            between: SquareMap::new(geometry, |from| Between::around(geometry, from)),
        }
    }

    #[inline(always)]
    pub fn rook(&self, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        self.rank.get(from, occupied) | self.file.get(from, occupied)
    }

    #[inline(always)]
    pub fn bishop(&self, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        self.diagonal.get(from, occupied) | self.antidiagonal.get(from, occupied)
    }

    /// The squares strictly between two on one line; none for two that share no line.
    #[inline(always)]
    pub fn between(&self, from: Square, to: Square) -> Bitboard<W> {
        self.between[from].0.as_flattened()[to.index() % (64 * W)]
    }
}

struct Between<const W: usize>([[Bitboard<W>; 64]; W]);

impl<const W: usize> Between<W> {
    fn around(geometry: &Geometry, from: Square) -> Self {
        let mut table = Self::default();
        for step in leaps::KING {
            let mut passed = Bitboard::EMPTY;
            for to in geometry.ray(from, step) {
                table.0.as_flattened_mut()[to.index()] = passed;
                passed = passed.with(to);
            }
        }
        table
    }
}

impl<const W: usize> Default for Between<W> {
    fn default() -> Self {
        Self([[Bitboard::EMPTY; 64]; W])
    }
}

fn line<const W: usize, const N: usize, const START: u32>(geometry: &Geometry, step: Step) -> MagicTable<W, N, START> {
    let rays = SquareMap::<[Vec<Square>; 2], W>::new(geometry, |from| {
        [step, step.times(-1)].map(|direction| geometry.ray(from, direction).collect())
    });
    // What stands on the last square of a ray hides nothing.
    let blockers = |from: Square| rays[from].iter().flat_map(|ray| ray.iter().rev().skip(1)).copied().collect();
    MagicTable::new(geometry, blockers, |from, occupied| {
        let open = |ray: &[Square]| ray.iter().position(|&to| occupied.contains(to)).map_or(ray.len(), |at| at + 1);
        rays[from].iter().flat_map(|ray| &ray[..open(ray)]).copied().collect()
    })
}
